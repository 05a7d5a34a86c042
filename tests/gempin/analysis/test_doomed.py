"""A sketch is ambiguous only if no way to finish it is unique."""

import os
from itertools import combinations, product

import pytest

import gempin
import gyoku
import marker
from chartkit.generating.request import ShortfallError
from chartkit.generating.rng import Rng
from chartkit.grid import all_cells
from chartkit.sketch import Sketch
from gyoku.chart import number_places
from gyoku.rules import numbers_seen
from marker.chart import all_seams
from tests.support.helpers import brute_force, filled_boards, tilings

SKETCHES = 120 * int(os.environ.get("GEMPIN_RANDOM_RUNS", 1))
CORNER = "marker\n. o . # ? ? ?\n. . . # ? ? ?\no . . . ? ? ?\n# # # ? ? ? ?\n? ? ? ? ? ? ?\n? ? ? ? ? ? #\n"
BOARDS = list(filled_boards(3))


def gyoku_sketch(rng):
    """With every finish, and a test for a solution that the sketch allows."""
    board, asked = rng.choice(BOARDS), rng.shuffled(range(12))[: 1 + rng.below(2)]
    numbers = [each if at not in asked and rng.happens(0.7) else None for at, each in enumerate(numbers_seen(board))]
    row, col = rng.choice(all_cells((3, 3)))
    fixed = (gyoku.CellMark((row, col), board[row][col]),) if rng.happens(0.3) else ()
    sketch = Sketch(gyoku.Chart.from_numbers(numbers), frozenset(number_places(3)[at] for at in asked), fixed)
    fillings = (dict(zip(asked, each)) for each in product([None, 1, 2, 3], repeat=len(asked)))
    finishes = [gyoku.Chart.from_numbers([each.get(at, old) for at, old in enumerate(numbers)]) for each in fillings]
    return sketch, finishes, lambda solution: not fixed or solution[row][col] == board[row][col]


def marker_sketch(rng):
    shape = rng.choice([(3, 4), (2, 8), (4, 4)])
    asked = frozenset(all_cells(shape)[rng.below(2) : 2])
    sites = [*((pane,) for pane in all_cells(shape)), *all_seams(shape)]
    relics = rng.choice(list(tilings(frozenset(all_cells(shape)))))
    pins = {rng.choice([site for site in sites if set(site) <= set(relic)]) for relic in relics}
    pins = [pin for pin in sorted(pins) if asked.isdisjoint(pin)]
    free = [site for site in sites if not asked.isdisjoint(site)]
    more = (each for count in range(len(free) + 1) for each in combinations(free, count))
    finishes = (marker.Chart.from_pins(shape, (), [*pins, *each]) for each in more)
    return Sketch(marker.Chart.from_pins(shape, (), pins), asked), finishes, lambda _: True


@pytest.mark.parametrize("make", [gyoku_sketch, marker_sketch])
def test_on_random_small_sketches_it_agrees_with_trying_every_finish(make):
    said, missed = 0, 0
    for seed in range(SKETCHES):
        sketch, finishes, is_allowed = make(Rng(seed))
        found = gempin.inspect(sketch)
        can_be_finished = any(len(each) == 1 and is_allowed(*each) for each in map(brute_force, finishes))
        assert not (can_be_finished and found.verdict != "unfinished"), (seed, found.reason)
        assert found.verdict == gempin.explain(sketch, so_far=True).verdict
        said += found.verdict == "ambiguous"
        missed += found.verdict == "unfinished" and not can_be_finished
    # It misses those whose second solution a ? can see, but cannot rule out.
    assert said > max(SKETCHES / 15, missed), (said, missed)


def test_a_finished_corner_with_three_solutions_is_told_at_once(cli):
    sketch = gempin.parse_sketch(CORNER)
    found = gempin.inspect(sketch)
    assert (found.verdict, bool(found), found.fixes) == ("ambiguous", False, [])
    assert {(0, 0), (1, 1)} <= set(found.cells) <= {*product(range(3), range(3)), (2, 3)}
    with pytest.raises(ShortfallError, match=r"it is ambiguous: whatever fills the \?, .* r1c1"):
        gempin.generate("marker", start=sketch)
    ran = cli("inspect", "-", stdin=CORNER)
    assert (ran.code, "ambiguous: whatever fills the ?" in ran.out, ran.out.count("[")) == (1, True, len(found.cells))
    [result] = cli("inspect", "-", "--json", stdin=CORNER).objects
    assert result["cells"] == list(map(list, found.cells))
    mended = gempin.parse_sketch(CORNER.replace(". . . #", "? ? . #"))
    assert gempin.inspect(mended).verdict == "unfinished"
    assert gempin.verify(next(gempin.generate("marker", start=mended, seed=1)))
