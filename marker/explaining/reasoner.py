"""The reasoner for Unique Marker: the pencil board with its techniques, and what its marks come to in words."""

from chartkit.bitsets import bits
from chartkit.explaining.reasoner import Page, Placing
from chartkit.explaining.steps import Step
from chartkit.grid import Cell, cell_names
from chartkit.words import listing, plural
from marker.chart import pin_name
from marker.explaining.pencil_board import PencilBoard
from marker.explaining.techniques import TECHNIQUES, why_broken


class MarkerReasoner(PencilBoard):
    techniques = TECHNIQUES
    contradiction = why_broken

    def in_sight(self, step: Step) -> set[Cell]:
        focus = {pane for each in (step, *step.chain) for pane in each.focus}
        return {*step.cells, *self.panes.cells(self.panes.within(3, self.panes.set_of(focus)))}

    def conclusion(self, page: Page, draws: int, brief: bool) -> str:
        panes, after = self.panes, page.drawn | draws
        linked = panes.beside(panes.links(draws))
        group = panes.group(after, linked & -linked)
        if group.bit_count() == 4 and draws == panes.outline(group) & ~page.drawn:
            return f"Make a relic of {cell_names(panes.cells(group))}"
        parts = []
        for kind, seams in (("link", panes.links(draws)), ("wall", panes.walls(draws))):
            names = [pin_name(seam) for seam in sorted(panes.seam_at[index] for index in bits(seams))]
            verb = "link" if kind == "link" else "draw walls at" if names[1:] else "draw a wall at"
            if names:
                parts.append(f"draw the {plural(len(names), kind)} shown" if brief else f"{verb} {listing(names)}")
        return ", and ".join(parts).capitalize()

    def pieces_settled(self, page: Page) -> int:
        return len(self._whole_groups(page))

    def open_cells(self, page: Page) -> list[Cell]:
        return sorted(set(self.places).difference(*(relic.cells for relic in self.placings(page))))

    def placings(self, page: Page) -> list[Placing]:
        found = [(tuple(self.panes.cells(group)), self.panes.outline(group)) for group in self._whole_groups(page)]
        return [Placing(cells, "", outline, f"the relic {cell_names(cells)}") for cells, outline in found]

    def _whole_groups(self, page: Page) -> list[int]:
        panes, found = self.panes, []
        linked = panes.beside(panes.links(page.drawn))
        while linked:
            group = panes.group(page.drawn, linked & -linked)
            linked &= ~group
            if group.bit_count() == 4:
                found.append(group)
        return found
