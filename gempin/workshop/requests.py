"""From what a user asks of `generate` to a request that makes sense."""

from collections.abc import Mapping

from catalog.kits import KITS
from chartkit.candidates import Grade
from chartkit.errors import quote
from chartkit.grid import Shape
from chartkit.kit import Kit
from chartkit.puzzle import Solution
from chartkit.request import Request, RequestError


def make_request(
    kit: Kit, size: int | Shape | None, grade: Grade | None, options: Mapping[str, object], start: Solution | None
) -> Request:
    """`options` holds those of any game, with None for one that is not given."""
    given = {name: value for name, value in options.items() if value is not None}
    for owner in KITS.values():
        for option in (option for option in owner.options if option.name in given):
            option.check(given[option.name])
            if owner is not kit:
                raise RequestError(f"only {owner.title} has {option.subject}")
    shape = (size, size) if isinstance(size, int) else size
    if shape is not None and not (isinstance(shape, tuple | list) and len(shape) == 2):
        raise RequestError(f"the size must be a number or (rows, columns), not {quote(size)}")
    if start is not None:
        own = len(start), len(start[0])
        if shape is not None and tuple(shape) != own:
            raise RequestError(f"the start is {own[0]}×{own[1]}, which is not the size asked for")
        shape = own
    if shape is None:
        raise RequestError("give a size, or a board or window to start from")
    request = Request((shape[0], shape[1]), grade, given, start)
    kit.proposer.check_request(request)
    return request
