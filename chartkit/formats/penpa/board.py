"""What is drawn on a Penpa+ board, before any game gives it a meaning."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from chartkit.errors import ChartError
from chartkit.grid import Cell, Shape, Site, cell_name, is_inside
from chartkit.words import short_listing

MOST_NAMED = 4

Kind = Literal["number", "circle", "shade", "hole", "edge", "erased", "other"]
"""A shade is black or grey. A hole is a cell that was cut out of the board. An erased thing is a grid line."""


class Thing(NamedTuple):
    kind: Kind
    name: str
    """For messages."""
    text: str = ""
    """Of a number."""
    style: str = ""
    """Equal for circles of one colour, and for numbers with the same circle or none."""
    site: Site = ()
    """The cells that it touches, once it is placed. They may lie outside the board."""


@dataclass(frozen=True)
class PenpaBoard:
    """The board as it is seen, without what was drawn in Penpa+'s Solution mode."""

    shape: Shape
    things: tuple[Thing, ...]
    credits: dict[str, str] = field(default_factory=dict)
    tags: tuple[str, ...] = ()

    def of_kind(self, *kinds: Kind) -> list[Thing]:
        return [thing for thing in self.things if thing.kind in kinds]

    def is_on_board(self, thing: Thing) -> bool:
        return all(is_inside(cell, self.shape) for cell in thing.site)

    def outlines(self, open_cells: Collection[Cell], margin: int = 0) -> list[Thing]:
        """The edges that only frame these cells, or the `margin` of cells around the board.

        An edge beyond that could draw a larger board, and an erased one could cut a corner off.
        """
        rows, cols = self.shape
        penpa = [
            edge
            for edge in self.of_kind("edge")
            if not all(cell in open_cells for cell in edge.site)
            and any(-margin <= row < rows + margin and -margin <= col < cols + margin for row, col in edge.site)
        ]
        redrawn = {edge.site for edge in penpa}
        shaded = {shade.site[0] for shade in self.of_kind("shade")}
        erased = [
            edge
            for edge in self.of_kind("erased")
            if edge.site in redrawn or shaded.intersection(edge.site) or not any(c in open_cells for c in edge.site)
        ]
        return penpa + erased

    def require_alike(self, clues: Sequence[Thing], advice: str) -> None:
        """Clues of one kind in two styles could stand for two different rules."""
        for clue in clues:
            if clue.style != clues[0].style:
                raise ChartError(
                    f"{self.named(clues[0])} and {self.named(clue)} differ in colour, which could change the rules; "
                    f"{advice}"
                )

    def allow_only(self, understood: Iterable[Thing], advice: str) -> None:
        """Anything else could change the rules, so it is refused."""
        known = set(understood)
        if rest := list(dict.fromkeys(self.named(thing) for thing in self.things if thing not in known)):
            shown = short_listing(rest, MOST_NAMED)
            raise ChartError(f"the Penpa+ board holds {shown}, which could change the rules; {advice}")

    def named(self, thing: Thing) -> str:
        return f"{thing.name} {self._where(thing.site)}"

    def _where(self, site: Site) -> str:
        inside = [cell for cell in site if is_inside(cell, self.shape)]
        if len(inside) == len(site):
            first, last = cell_name(site[0]), cell_name(site[-1])
            return {1: f"in {first}", 2: f"between {first} and {last}"}.get(len(site), f"where {first} meets {last}")
        if inside:
            return f"on the frame at {cell_name(inside[0])}"
        row, col = site[0]
        upright, level = "above" if row < 0 else "below", "left of" if col < 0 else "right of"
        if 0 <= col < self.shape[1]:
            return f"{upright} column {col + 1}"
        return f"{level} row {row + 1}" if 0 <= row < self.shape[0] else f"{upright} and {level} the board"
