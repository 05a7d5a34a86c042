"""Charts, strategies and slow but plain solvers that many tests share."""

import json
import os
import subprocess
import sys
import time
from functools import cache
from itertools import combinations, permutations, product
from pathlib import Path

import pytest
from hypothesis import strategies as st

import gyoku
import marker
from chartkit.games import chart_from_code, chart_from_dict
from chartkit.grid import all_cells, neighbours
from gyoku.about import EXAMPLE as GYOKU, EXAMPLE_SOLUTION as GYOKU_SOLUTION
from gyoku.rules import numbers_seen
from marker.about import EXAMPLE as MARKER, EXAMPLE_SOLUTION as MARKER_SOLUTION
from marker.chart import all_seams, partition_of
from marker.rules import is_connected

__all__ = ["GYOKU", "GYOKU_SOLUTION", "MARKER", "MARKER_SOLUTION"]

ROOT = Path(__file__).parent.parent.parent
GEMPIN = [sys.executable, "-m", "gempin"]

AMBIGUOUS = chart_from_code("g4_05z825416zj6")
IMPOSSIBLE = gyoku.Chart(2, [2, 2], [None, None], [None, None], [None, None])


def _rows(path):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    return [(chart_from_dict(row), row) for row in rows]


VERDICTS = [(chart, row["expect"]) for chart, row in _rows(ROOT / "tests/data/verdicts.jsonl")]


def with_verdict(verdict, game=None):
    return [chart for chart, expect in VERDICTS if expect["verdict"] == verdict and game in (None, chart.game)]


@cache
def janko():
    """Otto Janko's published puzzles, each with its answer. They are his, and are not in this repository."""
    folder = Path(os.environ.get("GEMPIN_JANKO", ROOT.parent / "shared" / "charts"))
    paths = [folder / f"janko-{name}.jsonl" for name in ("gyokuseki", "yonmasu")]
    if not all(path.exists() for path in paths):
        pytest.skip("Otto Janko's puzzles are not here; set GEMPIN_JANKO to their folder")
    return [(chart, row["answer"]) for path in paths for chart, row in _rows(path)]


def wait_for(condition, seconds=60):
    """A guard against a hang, far above any real duration."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def python(script, **options):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120, **options)


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    return subprocess.run(
        ["git", "-C", folder, *identity, *arguments], check=True, capture_output=True, text=True
    ).stdout


def joined_order(panes):
    """The panes, each after one that it touches."""
    order = [min(panes)]
    for pane in order:
        order += [other for other in neighbours(pane) if other in panes and other not in order]
    return order


def board_from(gems, stones):
    marks = iter(stones)
    size = len(gems)
    return tuple("".join("*" if col == gem else next(marks) for col in range(size)) for gem in gems)


@cache
def filled_boards(size):
    fillings = list(product(".o", repeat=size * size - size))
    return [board_from(gems, stones) for gems in permutations(range(size)) for stones in fillings]


def tilings(panes):
    """Every division into connected groups of four, whatever the pins."""
    if not panes:
        yield []
        return
    first = min(panes)
    near = [pane for pane in sorted(panes)[1:] if abs(pane[0] - first[0]) + abs(pane[1] - first[1]) < 4]
    for others in combinations(near, 3):
        if is_connected(group := {first, *others}):
            yield from ([group, *rest] for rest in tilings(panes - group))


@cache
def _boards_by_numbers(size):
    return [(numbers_seen(board), board) for board in filled_boards(size)]


@cache
def _partitions(shape, panes):
    return [partition_of(shape, tiling) for tiling in tilings(set(panes))]


def brute_force(chart):
    if isinstance(chart, marker.Chart):
        partitions = _partitions(chart.shape, frozenset(chart.open_panes))
        return {partition for partition in partitions if marker.is_solution(chart, partition)}
    boards = _boards_by_numbers(chart.size)
    # On 4×4, asking the rule checker about all 98,304 boards for every chart would take too long.
    for place, number in enumerate(chart.numbers if chart.size > 3 else ()):
        boards = [pair for pair in boards if pair[0][place] == number] if number else boards
    return {board for _, board in boards if gyoku.is_solution(chart, board)}


@st.composite
def gyoku_charts(draw, sizes=st.integers(2, 4)):
    """A board's numbers, with some blanked and perhaps one changed."""
    size = draw(sizes)
    stones = draw(st.text(".o", min_size=size * size, max_size=size * size))
    numbers = numbers_seen(board_from(draw(st.permutations(range(size))), stones))
    places = st.integers(0, 4 * size - 1)
    for place in draw(st.lists(places, max_size=2 * size)):
        numbers[place] = None
    for place in draw(st.lists(places, max_size=1)):
        numbers[place] = draw(st.integers(1, size))
    return gyoku.Chart.from_numbers(numbers)


@st.composite
def any_marker_charts(draw, rows=st.integers(2, 4), cols=st.integers(2, 5)):
    shape = draw(rows), draw(cols)
    kinds = draw(
        st.dictionaries(st.sampled_from(all_cells(shape)), st.sampled_from("#oo"), max_size=shape[0] * shape[1] - 1)
    )
    sealed, pins = ([pane for pane, kind in kinds.items() if kind == wanted] for wanted in "#o")
    return marker.Chart(*shape, sealed, pins, sorted(draw(st.sets(st.sampled_from(all_seams(shape)), max_size=12))))


@st.composite
def marker_charts(draw):
    """Mostly a tiling with a pin in each relic and some boundary pins, since random pins rarely have a solution."""
    shape = draw(st.sampled_from([(2, 2), (2, 4), (3, 3), (3, 4), (4, 3), (3, 5), (4, 4), (4, 5)]))
    spare = shape[0] * shape[1] % 4 + draw(st.sampled_from([0, 0, 4])) * (shape[0] * shape[1] > 8)
    sealed = draw(st.permutations(all_cells(shape)))[:spare]
    found = list(tilings(set(all_cells(shape)) - set(sealed)))
    if not found:
        return draw(any_marker_charts())
    seams = all_seams(shape)
    pins = set(draw(st.lists(st.sampled_from(seams), max_size=3)))
    for relic in draw(st.sampled_from(found)):
        inside = [seam for seam in seams if relic.issuperset(seam)]
        if pins.isdisjoint(inside):
            pins.add(draw(st.sampled_from([*inside, *((pane,) for pane in sorted(relic))])))
    return marker.Chart.from_pins(shape, sealed, sorted(pins))
