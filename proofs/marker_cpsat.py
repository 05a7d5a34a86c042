"""Unique Marker as a CP-SAT model.

The answer is which relics are chosen. Each of the 19 fixed tetrominoes slides over the window, its pins are
added up, and every open pane lies in exactly one chosen relic.
"""

from collections.abc import Set

from chartkit.puzzle import Solution
from marker.chart import Chart, Partition, partition_of, relics_of
from proofs.forms import Model

DRAWINGS = """
    xxxx  x/x/x/x  xx/xx
    xxx/.x.  .x./xxx  x./xx/x.  .x/xx/.x
    xx./.xx  .xx/xx.  x./xx/.x  .x/xx/x.
    xxx/x..  xxx/..x  x../xxx  ..x/xxx  xx/x./x.  xx/.x/.x  x./x./xx  .x/.x/xx
"""
TETROMINOES = [
    [(row, col) for row, line in enumerate(drawing.split("/")) for col, mark in enumerate(line) if mark == "x"]
    for drawing in DRAWINGS.split()
]

SHUT = 9
"""What a sealed pane, or one outside the window, adds to a pin count: too much for any relic."""


def model(chart: Chart) -> Model:
    # The window is laid out in one row of bytes, padded so that no shape wraps around or runs off its end.
    width = chart.cols + 3
    length = width * (chart.rows + 4)
    in_pane = bytearray([SHUT]) * length
    for row, col in chart.open_panes:
        in_pane[row * width + col] = 0
    for row, col in chart.pins:
        in_pane[row * width + col] = 1
    on_seam = {1: bytearray(length), width: bytearray(length)}
    for (row, col), (other_row, _) in chart.seams:
        on_seam[1 if row == other_row else width][row * width + col] = 1

    # Read as one number, a row of bytes adds up a shape's pins at all of its places at once.
    layers = {step: int.from_bytes(counts, "little") for step, counts in (on_seam | {0: in_pane}).items()}
    relics: list[tuple[int, ...]] = []
    for tetromino in TETROMINOES:
        a, b, c, d = offsets = [row * width + col for row, col in tetromino]
        total = sum([layer >> 8 * at for step, layer in layers.items() for at in offsets if at + step in offsets])
        pins = total.to_bytes(length, "little")
        at = -1
        while (at := pins.find(1, at + 1)) >= 0:
            relics.append((at + a, at + b, at + c, at + d))

    def encode(partition: Solution) -> set[int] | None:
        numbers = {relic: number for number, relic in enumerate(relics)}
        wanted = [tuple(sorted(row * width + col for row, col in relic)) for relic in relics_of(partition)]
        return {numbers[relic] for relic in wanted} if all(relic in numbers for relic in wanted) else None

    def decode(true: Set[int]) -> Partition:
        return partition_of(chart.shape, [[divmod(at, width) for at in relics[number]] for number in true])

    over: dict[int, list[int]] = {row * width + col: [] for row, col in chart.open_panes}
    for number, relic in enumerate(relics):
        for at in relic:
            over[at].append(number)
    return Model(len(relics), encode, decode, exactly_one=list(over.values()))
