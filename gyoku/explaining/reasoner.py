"""The reasoner for Gyokuseki: the pencil board with its techniques, and what its marks come to in words."""

from chartkit.bitsets import union
from chartkit.explaining.reasoner import Page, Placing
from chartkit.grid import Cell
from chartkit.words import plural
from gyoku.chart import EMPTY, GEM, STONE
from gyoku.explaining.pencil_board import PencilBoard
from gyoku.explaining.techniques import TECHNIQUES, why_broken

CLAIMS = {
    GEM: "put a gem in {}",
    STONE: "put a stone in {}",
    EMPTY: "mark {} as empty",
    STONE + GEM: "note a circle in {}",
    EMPTY + GEM: "there is no stone in {}",
    EMPTY + STONE: "there is no gem in {}",
}


class GyokuReasoner(PencilBoard):
    techniques = TECHNIQUES
    contradiction = why_broken

    def conclusion(self, page: Page, draws: int, brief: bool) -> str:
        cells = dict.fromkeys(CLAIMS, 0)
        for mark in self.marks(page, draws):
            cells[mark.may] |= 1 << mark.cell[0] * self.size + mark.cell[1]
        # What a new gem crosses off needs no list.
        crossed = union(line.cells for line in self.lines if line.cells & cells[GEM])
        crossed &= self.split(draws)[2] & ~cells[STONE] & ~self.split(draws)[1]
        parts = []
        for may, claim in CLAIMS.items():
            if some := cells[may] & ~crossed:
                claim = claim.replace("a stone in", "stones in") if may == STONE and some & some - 1 else claim
                last = "or" if claim.startswith("there") else "and"
                parts.append(claim.format(plural(some.bit_count(), "cell") if brief else self.names(some, last)))
        if crossed:
            parts.append("cross off the rest of its row and column")
        if len(parts) > 1:
            parts[-1] = f"and {parts[-1]}"
        return ", ".join(parts).capitalize()

    def pieces_settled(self, page: Page) -> int:
        empty, stone, gem = self.split(page.live)
        return (gem & ~(empty | stone)).bit_count()

    def open_cells(self, page: Page) -> list[Cell]:
        empty, stone, gem = self.split(page.live)
        return self.at(empty & stone | empty & gem | stone & gem)

    def placings(self, page: Page) -> list[Placing]:
        settled = [mark for mark in self.marks(self.blank, page.drawn) if mark.may in (STONE, GEM)]
        return [Placing(mark.cells, mark.may, self.bits_of(mark), str(mark)) for mark in settled]
