"""What a user asks of a chart, as `generate` and a recipe's part take it, and whether that makes sense."""

from dataclasses import dataclass, fields
from typing import Annotated, Literal

from catalog.catalogs import Catalog, Size
from chartkit.budget import Budget
from chartkit.errors import ChartError, OutOfBudgetError, RequestError, UnreadableRequestError, quote
from chartkit.games import KITS, kit_named
from chartkit.generating.request import Request, ShortfallError, Theme
from chartkit.grid import Shape, is_integer, parse_shape
from chartkit.option_fields import Option
from chartkit.sketch import Sketch
from chartkit.solving.candidates import FAIR_GRADES, Grade
from chartkit.words import advice_for
from gempin.analysis.facts import NoSolutionError, doomed_cells, solving, why_doomed
from gempin.files.starts import GivenStart, Start, read_start
from gempin.options import Reading
from gempin.validation import option_of
from marker.generating.windows import OUTLINES, shaped

USUAL_SIZE = 6, 6

SKETCH_STEPS = 25
"""Enough for a fault that is plain, and short enough to refuse it at once."""


def game_name(given: object) -> str:
    if kit := kit_named(str(given)):
        return kit.name
    raise ValueError(f"{quote(given)} is not a game; {advice_for(given, KITS, {})}")


def shape_of(given: object) -> Shape:
    sides = parse_shape(given) if isinstance(given, str) else (given, given) if is_integer(given) else given
    if not (isinstance(sides, tuple | list) and len(sides) == 2 and all(map(is_integer, sides))):
        raise ValueError(f"{quote(given)} is no size; give one side, or rows and columns as in 6x8")
    return sides[0], sides[1]


@dataclass(frozen=True, kw_only=True)
class Wishes(Theme):
    grade: Annotated[Grade | None, Option("Exactly this grade.  [default: any of them]", choices=FAIR_GRADES)] = None
    clues: Annotated[
        Literal["all", "sparse"] | None,
        Option("Gyokuseki's numbers.  [default: all]", choices=("all", "sparse"), game="gyoku"),
    ] = None
    sealed: Annotated[
        int | None, Option("How many of Marker's panes are sealed.  [default: varies]", "N", game="marker")
    ] = None
    shape: Annotated[
        str | None,
        Option("The outline of Marker's window. It leaves the pins free.", choices=[*OUTLINES], game="marker"),
    ] = None
    start: Annotated[
        GivenStart | None, Option("Finish your own sketch, chart, board, partition or window.", "FILE", flag="from")
    ] = None


@dataclass(frozen=True)
class ChartRequest(Wishes):
    game: Annotated[str, Option(read=game_name)]
    size: Annotated[
        Size | str, Option("4 to 20. Marker also takes ROWSxCOLUMNS.  [default: 6]", "N", read=shape_of)
    ] = None

    def for_generator(self, reading: Reading, catalog: Catalog | None = None) -> Request:
        """Raises RequestError if it makes no sense, and ShortfallError if it plainly cannot be met."""
        kit = KITS[self.game]
        try:
            start = None if self.start is None else read_start(kit, self.start, catalog, reading.encoding, reading.tell)
        except ChartError as error:
            raise UnreadableRequestError(f"`start`: {error}", error.line) from error
        options, asked = self._own_options(), None if self.size is None else shape_of(self.size)
        if self.shape and (other := "start" if start else "sealed" if self.sealed is not None else None):
            raise RequestError(f"`shape`: it already says which panes are sealed, so leave `{other}` out")
        start = kit.sketches.loosened(shaped(self.shape, asked)) if self.shape else start
        if self.shape in ("arch", "heart") and self.symmetry not in (None, "mirror"):
            raise RequestError(f"`symmetry`: the {self.shape} has only mirror symmetry")
        solution, sketch = (None, start) if isinstance(start, Sketch) else (start, None)
        theme = Theme(**{each.name: getattr(self, each.name) for each in fields(Theme)})
        request = Request(_size(asked, start), self.grade, options, solution, sketch, theme)
        for key in ("needs", "avoids", "break_in"):
            kit.check_techniques(key, getattr(self, key))
        for late in (each for each in kit.techniques if each.needs_a_piece and each.name in self.break_in):
            why = "works from a gem or a relic that is settled, and the break-in ends at the first"
            raise RequestError(f"`break_in`: {late.name} {why}; ask for it with `needs`")
        kit.proposer.check_request(request)
        if sketch and not self.shape:
            _check_sketch(sketch)
        return request

    def _own_options(self) -> dict[str, object]:
        given = {}
        for each in fields(self):
            if (owner := option_of(each.type).game) and getattr(self, each.name) is not None:
                if owner != self.game:
                    raise RequestError(f"`{each.name}`: only {KITS[owner].title} has that")
                given[each.name] = getattr(self, each.name)
        return given


def _size(asked: Shape | None, start: Start | None) -> Shape:
    if start is None:
        return asked or USUAL_SIZE
    own = start.shape if isinstance(start, Sketch) else (len(start), len(start[0]))
    if asked not in (None, own):
        raise RequestError(f"`size`: the start is {own[0]}×{own[1]}, which is not the size asked for")
    return own


def _check_sketch(sketch: Sketch) -> None:
    try:
        with solving(sketch, Budget(steps=SKETCH_STEPS)) as opened:
            cells = doomed_cells(opened, Budget())
        if cells:
            raise ShortfallError(f"`start`: it is ambiguous: {why_doomed(cells)}; put a clue or a ? there")
    except NoSolutionError as error:
        raise ShortfallError(f"`start`: nothing can finish it: {error}") from error
    except OutOfBudgetError:
        pass  # Only a refusal has to be sure.
