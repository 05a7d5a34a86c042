"""Where the generator may put pins: what a sketch has made final, and what a symmetry ties together."""

from functools import cached_property

from chartkit.bitsets import bits
from chartkit.errors import RequestError
from chartkit.grid import Symmetry, orbit
from chartkit.sketch import Sketch
from marker.chart import Chart, Pin, pin_name
from marker.search import MarkerCandidates


class PinSites:
    def __init__(
        self, window: MarkerCandidates, symmetry: Symmetry | None = None, sketch: Sketch[Chart] | None = None
    ) -> None:
        self.window, self.symmetry, self.sketch = window, symmetry, sketch
        final = sketch.chart.all_pins if sketch else ()
        self.kept = dict.fromkeys(image for pin in final for image in self.images(pin))
        """The sketch's pins and their images, in a fixed order."""
        for pin in final:
            if shut := [each for each in self.images(pin) if each not in final and not self._is_unfinished(each)]:
                raise RequestError(
                    f"`symmetry`: under a {symmetry}, the pin at {pin_name(pin)} needs one at {pin_name(shut[0])}; "
                    "put a pin or a ? there"
                )

    def images(self, site: Pin) -> list[Pin]:
        return orbit(self.symmetry, self.window.shape, site) if self.symmetry else [site]

    def _is_unfinished(self, site: Pin) -> bool:
        return not self.sketch or not self.sketch.unfinished.isdisjoint(site)

    def is_free(self, site: Pin) -> bool:
        """Whether a pin may be put here, and taken away again."""
        return not self.sketch or (site not in self.kept and all(map(self._is_unfinished, self.images(site))))

    def relic_images(self, relic: int) -> list[int]:
        if not self.symmetry:
            return [relic]
        placements = self.window.placements
        return [placements.index[frozenset(panes)] for panes in self.images(placements.panes[relic])]

    def homes(self, relic: int) -> list[Pin]:
        """The free sites for a relic's counted pin. One that is its own image can have it only on its axis."""
        panes = self.window.placements.panes[relic]
        sites = [*((pane,) for pane in panes), *self.window.placements.seams[relic]]
        if self.symmetry:
            copies = len(self.images(panes))
            sites = [site for site in sites if len(self.images(site)) == copies]
        return list(filter(self.is_free, sites)) if self.sketch else sites

    @cached_property
    def relics(self) -> int:
        """Those that a finished chart's solution could have."""
        window = self.window
        if not (self.symmetry or self.sketch):
            return window.fitting
        once, twice = window.tally(self.kept)
        overlapping = window.placements.overlapping
        return sum(
            1 << relic
            for relic in bits(window.fitting & ~twice)
            if not any(overlapping[relic] >> image & 1 for image in self.relic_images(relic)[1:])
            if once >> relic & 1 or self.homes(relic)
        )
