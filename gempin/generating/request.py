"""From what a user asks of `generate` to a request that makes sense."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError, quote
from chartkit.games import KITS
from chartkit.generating.request import Request, RequestError, ShortfallError, Theme
from chartkit.grid import Shape
from chartkit.kit import Kit
from chartkit.puzzle import Solution
from chartkit.sketch import Sketch
from chartkit.solving.candidates import Grade
from chartkit.words import listing
from gempin.analysis.facts import NoSolutionError, require_solution

SKETCH_STEPS = 25
"""Enough for a fault that is plain, and short enough to refuse it at once."""


def make_theme(needs: object = (), avoids: object = (), score: Any = None, **others: Any) -> Theme:
    """`score` is a pair, or text such as `40..90`. The others are as `Theme` takes them."""
    if isinstance(score, str):
        if not (ends := re.fullmatch(r"([0-9]{0,9})\.\.([0-9]{0,9})", score.strip())):
            raise RequestError(f"{quote(score)} is no range of scores; write it like 40..90, 40.. or ..90")
        score = [int(end) if end else None for end in ends.groups()]
    if isinstance(score, list):
        score = tuple(score)
    return Theme(needs=_names(needs), avoids=_names(avoids), score=(None, None) if score is None else score, **others)


def _names(given: object) -> tuple[str, ...]:
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (str(given),)


def make_request(
    kit: Kit,
    size: int | Shape | None,
    grade: Grade | None,
    options: Mapping[str, object],
    start: Solution | Sketch | None,
    theme: Theme,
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
        own = start.shape if isinstance(start, Sketch) else (len(start), len(start[0]))
        if shape is not None and tuple(shape) != own:
            raise RequestError(f"the start is {own[0]}×{own[1]}, which is not the size asked for")
        shape = own
    if shape is None:
        raise RequestError("give a size, or a board or window to start from")
    solution, sketch = (None, start) if isinstance(start, Sketch) else (start, None)
    request = Request((shape[0], shape[1]), grade, given, solution, sketch, theme)
    _check_techniques(kit, request)
    kit.proposer.check_request(request)
    if sketch:
        _check_sketch(sketch)
    return request


def _check_techniques(kit: Kit, request: Request) -> None:
    theme = request.theme
    known = kit.technique_names
    for name in (*theme.needs, *theme.avoids):
        if name not in known:
            raise RequestError(f"{kit.title} has no technique {quote(name)}; it has {listing(known)}")


def _check_sketch(sketch: Sketch) -> None:
    try:
        require_solution(sketch, Budget(steps=SKETCH_STEPS))
    except NoSolutionError as error:
        raise ShortfallError(f"nothing can finish this start: {error}") from error
    except OutOfBudgetError:
        pass  # Only a refusal has to be sure.
