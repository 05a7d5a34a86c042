"""What the encodings really emit is the rules, at every size. docs/proof.md says what this shows.

GEMPIN_EVERY_WINDOW=1 tries all 256 layouts of pins in every window, and not only in the largest.
"""

import os
from itertools import compress, product

import pytest

import gyoku
import marker
from chartkit.generating.rng import Rng
from marker.rules import relic_fault
from proofs import gyoku_cnf, gyoku_cpsat, marker_cnf, marker_cpsat
from tests.support import exact_gyoku
from tests.support.exact_marker import LAYOUTS, SHAPES, Window, is_pinned, sites_of

SIZES = range(2, 21)
EVERY_WINDOW = bool(os.environ.get("GEMPIN_EVERY_WINDOW"))


def check_gyoku(size, encode=gyoku_cnf.encode, model=gyoku_cpsat.model):
    """Every number, and a blank, in every place; and then numbers mixed at random."""
    rng, choices = Rng(size), [None, *range(1, size + 1)]
    numbers = [
        *([each] * 4 * size for each in choices),
        *([rng.choice(choices) for _ in range(4 * size)] for _ in "ab"),
    ]
    for chart in map(gyoku.Chart.from_numbers, numbers):
        formula, constraints = encode(chart), model(chart)
        if not any(chart.numbers):
            in_cnf = exact_gyoku.meanings(range(1, formula.answers + 1), formula.decode)
            in_model = exact_gyoku.meanings(range(constraints.variables), constraints.decode)
        exact_gyoku.check_cnf(chart, formula, in_cnf)
        exact_gyoku.check_model(chart, constraints, in_model)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.slow
def test_gyokuseki_allows_exactly_the_fillings_that_the_rules_do(size):
    check_gyoku(size)


def test_the_layouts_pin_every_shape_in_every_way_and_the_rule_checker_counts_as_the_test_does():
    """A shape in another place sees the same layouts, in another order."""
    assert len(SHAPES) == 19
    for shape in SHAPES:
        sites = sites_of(shape)
        ways = {tuple(is_pinned(site, layout) for site in sites) for layout in LAYOUTS}
        assert ways == set(product((False, True), repeat=len(sites)))
        for way in ways:
            chart = marker.Chart.from_pins((4, 4), [], list(compress(sites, way)))
            assert (relic_fault(chart, set(shape)) is None) == (sum(way) == 1)


def check_layouts(window, layouts, encode=marker_cnf.encode, model=marker_cpsat.model):
    for layout in layouts:
        window.check([site for site in window.sites if is_pinned(site, layout)], encode, model)


@pytest.mark.parametrize("quarter", range(4))
@pytest.mark.slow
def test_a_relic_is_offered_exactly_when_it_is_valid_wherever_it_lies_and_however_it_is_pinned(quarter):
    check_layouts(Window(20, 20), LAYOUTS[quarter::4])


def check_windows(rows, encode=marker_cnf.encode, model=marker_cpsat.model):
    """Each width, with pins at random, and every other one with sealed panes too."""
    for cols in SIZES:
        rng = Rng(rows, cols)
        every = list(product(range(rows), range(cols)))
        window = Window(rows, cols, [pane for pane in every[1:] if (rows + cols) % 2 and rng.happens(0.15)])
        window.check([site for site in window.sites if rng.happens(0.08)], encode, model)
        if EVERY_WINDOW:
            check_layouts(Window(rows, cols), LAYOUTS, encode, model)


@pytest.mark.parametrize("rows", SIZES)
@pytest.mark.slow
def test_windows_of_every_size_offer_exactly_the_valid_relics(rows):
    check_windows(rows)


def broken(make, damage, applies):
    def made(chart):
        result = make(chart)
        if applies(chart):
            damage(result)
        return result

    return made


def within_a_number(formula):
    """It loses only the fillings with a stone in each of the first 16 cells of one row."""
    part = formula.parts.get(("left", 16))
    if part and part.stop - part.start > 20:
        formula.clauses[part.start] = [-(17 * 17 + 16 * 17 + col) for col in range(1, 17)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda formula: formula.clauses.append(formula.blocking({1 + 18 * step for step in range(17)})),
        lambda formula: formula.clauses.append((-1, -19)),
        lambda formula: formula.clauses.append((-16, -(17 * 17 + 17))),
        lambda formula: formula.clauses.append((formula.variables, 2 * 17 * 17 + 1)),
        lambda formula: formula.clauses.__setitem__(-1, (1, -1)),
        within_a_number,
    ],
    ids=["one board", "two lines", "one line", "a shared helper", "a lost clause", "within a number"],
)
def test_a_wrong_clause_only_at_size_17_is_caught(damage):
    encode = broken(gyoku_cnf.encode, damage, lambda chart: chart.size == 17)
    check_gyoku(3, encode)
    with pytest.raises(AssertionError):
        check_gyoku(17, encode)


def test_a_wrong_sum_only_at_size_17_is_caught():
    model = broken(gyoku_cpsat.model, lambda found: found.sums.append((1, [2, 4], 1)), lambda chart: chart.size == 17)
    with pytest.raises(AssertionError):
        check_gyoku(17, model=model)


def test_a_shape_that_is_left_out_only_in_windows_over_15_wide_is_caught(monkeypatch):
    grow, placements = marker_cnf._grow_relics, marker_cpsat.placements

    def is_kept(panes, cols):
        return cols <= 15 or len({row for row, _ in panes}) > 1

    def fewer_grown(chart, *others):
        return [each for each in grow(chart, *others) if is_kept([chart.open_panes[at] for at in each], chart.cols)]

    def fewer_placed(shape):
        return [each for each in placements(shape) if is_kept(each.panes, shape[1])]

    for module, name, fewer in ((marker_cnf, "_grow_relics", fewer_grown), (marker_cpsat, "placements", fewer_placed)):
        with monkeypatch.context() as patch:
            patch.setattr(module, name, fewer)
            check_layouts(Window(4, 15), LAYOUTS[:3])
            with pytest.raises(AssertionError):
                check_windows(4)


@pytest.mark.parametrize(
    "damage",
    [
        lambda formula: formula.clauses.append(formula.blocking({1})),
        lambda formula: formula.clauses.append((-formula.variables, 1)),
        lambda formula: formula.clauses.pop(0),
        lambda formula: formula.clauses.pop(),
    ],
    ids=["one partition", "a far seam", "a lost seam", "a lost pane"],
)
def test_a_wrong_clause_only_in_wide_windows_is_caught(damage):
    with pytest.raises(AssertionError):
        check_windows(3, broken(marker_cnf.encode, damage, lambda chart: chart.cols == 18))
