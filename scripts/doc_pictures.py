"""Draw the techniques for docs/techniques.md: `.venv/bin/python -m scripts.doc_pictures`."""

import re
from dataclasses import replace
from pathlib import Path

import gempin
from catalog.kits import chart_from_code, kit_of
from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.deduction import Reasoner, Step, deduce
from chartkit.drawing import Drawing, Label
from chartkit.grid import all_cells, cell_name
from chartkit.puzzle import Puzzle
from chartkit.svg import svg
from gyoku.chart import EMPTY, GEM, STONE
from gyoku.techniques import GyokuReasoner
from marker.chart import partition_of

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"

EXAMPLES = {
    "gem-room": "g4_26s784hca3bc",
    "last-place": "g4_14yap8dy0fbb",
    "fill-sightline": "g4_14nv1e8atk3f",
    "all-fillings": "g4_19gykg3ehkec",
    "gem-groups": "g5_0n8ynv2bcs5shn4",
    "pins-part": "m4x4_001dj8r000epcb",
    "last-relic": "m4x4_e649y20281ezec",
    "shared-panes": "m4x4_00000641r8qj92",
    "stranded-pane": "m4x4_6tyn2340809jxk",
    "odd-area": "m5x5_025ad8hjg280000ce2ve",
    "what-if": "m5x5_hcd8c3mr00gd0001we8c",
}
"""None of them is published."""


def picture(technique: str, chart: Puzzle) -> str:
    """The board before and after the first step that uses the technique. If they look alike, only one."""
    step = next(step for step in gempin.explain(chart).steps if step.technique == technique)
    reasoner = kit_of(chart).reasoner(chart)
    live = reasoner.start
    for finding in deduce(reasoner, live, Budget()):
        fresh = live & finding.strikes
        if finding.technique == technique and step.text.startswith(finding.tell(fresh, fresh)[0].split(", so")[0]):
            boards = [_board(chart, reasoner, each, step) for each in (live, live ^ fresh)]
            return svg(*dict.fromkeys(boards), columns=2)
        live ^= fresh
    raise SystemExit(f"{chart.code} no longer shows {technique}")


def _board(chart: Puzzle, reasoner: Reasoner, live: int, step: Step) -> Drawing:
    draw, shaded = kit_of(chart).draw, step.cells
    if not isinstance(reasoner, GyokuReasoner):
        relics = [reasoner.cells(relic) for relic in bits(reasoner.certain(live))]
        # A relic that is only supposed is outlined too.
        if supposed := re.match(r"(?:The relic|Suppose that) (\S+)", step.text):
            relics.append(tuple(cell for cell in shaded if cell_name(cell) in supposed[1].split("+")))
        return draw(chart, partition_of(chart.shape, relics), shaded)
    left = {
        cell: "".join(mark for mark in (EMPTY, STONE, GEM) if live >> reasoner.candidate(cell, mark) & 1)
        for cell in all_cells(chart.shape)
    }
    span = range(chart.shape[0])
    drawing = draw(chart, [[left[r, c] if len(left[r, c]) == 1 else EMPTY for c in span] for r in span], shaded)
    signs = {EMPTY: "–", EMPTY + STONE: "×"}
    labels = [Label(c + 0.5, r + 0.5, signs[marks], 0.4) for (r, c), marks in left.items() if marks in signs]
    return replace(drawing, figures=(*drawing.figures, *labels))


if __name__ == "__main__":
    for name, code in EXAMPLES.items():
        (FOLDER / f"{name}.svg").write_text(picture(name, chart_from_code(code)), encoding="utf-8")
