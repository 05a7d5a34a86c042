"""`inspect`: what is wrong with a chart, and what would mend it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, Literal

import marker
from catalog.study import Study
from chartkit.budget import Budget
from chartkit.drawing.picture import EARLIER, SEARCHED, Picture
from chartkit.drawing.svg import svg
from chartkit.errors import OutOfBudgetError, quote
from chartkit.explaining.steps import Mark
from chartkit.games import kit_of
from chartkit.grid import Cell, Site, as_int, is_integer
from chartkit.puzzle import ChartT, Puzzle, Solution
from chartkit.sketch import Sketch, as_sketch
from chartkit.solving.candidates import Grade
from gempin.analysis.facts import (
    Facts,
    NoSolutionError,
    doomed_cells,
    facts_from,
    facts_of,
    searched,
    solving,
    why_doomed,
)
from gempin.analysis.fixes import Fix, fixes, window_fixes
from gempin.analysis.frames import sketch_with_marks
from marker.generating.windows import why_undividable
from proofs.conflicts import conflict
from proofs.judges import judges_of
from proofs.verdict import DEFAULT_TIMEOUT, DisputedError, Verdict, decided

SOLUTION_CAP = 1000
FIX_COUNT = 3
SEARCH_STEPS = 20_000
REOPENING_STEPS = 100


@dataclass
class Inspection(Generic[ChartT]):
    """Which fields are filled depends on the verdict."""

    verdict: Verdict | Literal["unfinished"]
    """`unfinished` is for a sketch that has a solution. One that is `ambiguous` is so however it is finished."""
    reason: str | None = None
    """Why the chart is impossible, undecided or disputed, or the sketch ambiguous."""
    cells: tuple[Cell, ...] = ()
    """The open cells, or those where an impossible chart fails, or those that doom an ambiguous sketch."""
    fixes: list[Fix[ChartT]] = field(default_factory=list)
    solution_count: int | None = None
    count_complete: bool = False
    """Whether `solution_count` is all of them."""
    conflict: tuple[str, ...] = ()
    """A minimal set of numbers that conflict, or of panes that cannot be covered."""
    grade: Grade | None = None
    removable: list[str] = field(default_factory=list)
    """The numbers or pins of a unique chart that could go, each on its own."""
    seam_rule_matters: bool | None = None
    seam_rule_fault: str | None = None
    timed_out: bool = False
    """True if the time ran out after the verdict, so that the rest is incomplete."""
    facts: tuple[Mark, ...] = ()
    """The marks that hold in every solution of an ambiguous chart or a sketch."""
    facts_by_reasoning: tuple[Mark, ...] = ()
    """As much of the facts as reasoning reaches. The rest is true, but needs search."""
    facts_complete: bool = False
    sketch: Sketch[ChartT] | None = field(default=None, repr=False, compare=False)
    """What the facts are about."""
    solutions: tuple[Solution, ...] = field(default=(), repr=False, compare=False)
    """The one solution of a unique chart, or two of an ambiguous one."""
    sites: tuple[tuple[Cell, ...], ...] = field(default=(), repr=False)
    """Where the removable clues stand, or those at fault. Each is a cell, which may lie beside the board, or a seam."""
    slog: str | None = field(default=None, repr=False)
    """Why a unique chart is not fair with a pencil."""

    @property
    def facts_by_search(self) -> tuple[Mark, ...]:
        """The facts that reasoning does not reach, or reaches only in part."""
        return searched(self.facts, self.facts_by_reasoning)

    def _repr_svg_(self) -> str | None:
        picture = facts_picture(self)
        return svg(picture) if picture else None

    def __bool__(self) -> bool:
        return self.verdict == "unique"


def facts_picture(found: Inspection) -> Picture | None:
    """The facts in their two inks, if there were any to look for."""
    layers = [(found.facts_by_reasoning, EARLIER), (found.facts_by_search, SEARCHED)]
    return sketch_with_marks(found.sketch, layers, []) if found.sketch else None


def inspect(
    chart: ChartT | Sketch[ChartT], *, max_fixes: int = FIX_COUNT, timeout: float | None = DEFAULT_TIMEOUT
) -> Inspection[ChartT]:
    """Prove a chart and diagnose it, within `timeout` seconds. Up to `max_fixes` are offered, each proved unique.

    A sketch gets its facts. A bare window that cannot be divided gets the nearest windows that can.

    >>> import gyoku
    >>> inspect(gyoku.Chart.from_code("g4_05z825416zj6")).fixes[0].edits
    ('add a 1 above column 1',)
    """
    if not is_integer(max_fixes := as_int(max_fixes)) or max_fixes < 0:
        raise ValueError(f"max_fixes must be 0 or more, not {quote(max_fixes)}")
    budget = Budget(seconds=timeout)
    window = as_sketch(chart).chart
    if isinstance(window, marker.Chart) and not window.all_pins and (reason := why_undividable(window)):
        found = Inspection[Any]("impossible", reason, timed_out=True)
        with suppress(OutOfBudgetError):
            found.fixes.extend(islice(window_fixes(window, budget), max_fixes))
            found.timed_out = False
        return found
    *_, found = (
        inspecting_sketch(chart, budget) if isinstance(chart, Sketch) else inspecting(Study(chart, budget), max_fixes)
    )
    return found


def inspecting(study: Study, max_fixes: int) -> Iterator[Inspection[Any]]:
    """This is the work of `inspect`. It yields what it has each time that there is more, and first the verdict."""
    chart, budget, result = study.chart, study.budget, study.proof
    found = Inspection(result.verdict, result.reason, solutions=result.solutions)
    yield found
    try:
        if result:
            yield from _unique(study, found)
        elif result.verdict in ("ambiguous", "impossible"):
            solutions = list(result.solutions)
            if solutions:
                yield from _ambiguous(chart, solutions, found, budget)
            else:
                _impossible(chart, found, budget)
            yield found
            for _, fix in zip(range(max_fixes), fixes(chart, solutions, budget)):
                found.fixes.append(fix)
                yield found
    except OutOfBudgetError:
        found.timed_out = True
    except DisputedError as error:
        found = Inspection("disputed", str(error))
    yield found


def _unique(study: Study, found: Inspection) -> Iterator[Inspection]:
    chart, budget, kit = study.chart, study.budget, kit_of(study.chart)
    if kit.seam_rule_fault:
        found.seam_rule_fault, found.seam_rule_matters = study.seam_fault, not study.seam_fault
    found.grade = study.grade
    yield found
    slog = study.slog
    budget.spend(0)  # It raises if the time has run out.
    found.slog = slog
    yield found
    for name, site, rest in kit.edits.removals(chart):
        fewer = Study(kit.edits.with_clues(chart, rest), budget)
        if decided(fewer.proof, fewer.chart) and fewer.solution == study.solution:
            found.removable.append(name)
            found.sites += (site,)


def inspecting_sketch(sketch: Sketch, budget: Budget) -> Iterator[Inspection[Any]]:
    found = Inspection("unfinished")
    try:
        with solving(sketch, budget) as opened:
            _note(found, sketch, facts_from(opened, budget))
            cells = doomed_cells(opened, budget)
        if cells:
            found.verdict, found.reason, found.cells = "ambiguous", why_doomed(cells), cells
    except NoSolutionError as error:
        found = Inspection("impossible", str(error), error.cells)
        yield found
        found.sites = tuple(_at_fault(sketch, error.cells, budget))
    except OutOfBudgetError as error:
        found = Inspection("undecided", str(error))
    yield found


def _at_fault(sketch: Sketch, cells: tuple[Cell, ...], budget: Budget) -> Iterator[Site]:
    """Reopens each clue without which the sketch still fails at these cells. The rest are enough to break it."""
    kit = kit_of(sketch.chart)
    for site in [*(removal.site for removal in kit.edits.removals(sketch.chart)), *(m.cells for m in sketch.fixed)]:
        looser = kit.sketches.reopened(sketch, site)
        try:
            with solving(looser, budget.part(REOPENING_STEPS)):
                pass
        except NoSolutionError as error:
            if not cells or error.cells == cells:
                sketch = looser
                continue
        except OutOfBudgetError:
            pass  # It may be needed, so it stays.
        yield site


def _note(found: Inspection, sketch: Sketch, facts: Facts) -> None:
    found.sketch, found.facts, found.facts_by_reasoning = sketch, facts.marks, facts.reasoned
    found.facts_complete, found.timed_out = facts.complete, not facts.complete
    # Until all the facts are in, a cell that seems open may not be.
    if facts.complete:
        found.cells = facts.open_cells


def _ambiguous(chart: Puzzle, solutions: list[Solution], found: Inspection, budget: Budget) -> Iterator[Inspection]:
    """Finds the facts, counts the solutions, and adds those that it meets to `solutions`."""
    kit = kit_of(chart)
    found.cells = tuple(kit.differences(*solutions))
    found.solution_count = 2
    try:
        # Half of the time is kept back for the fixes.
        half = Budget(seconds=(left := budget.as_timeout()) and left / 2)
        _note(found, as_sketch(chart), facts_of(as_sketch(chart), half))
    except OutOfBudgetError:
        found.timed_out = True
    except NoSolutionError as error:
        raise DisputedError(f"the provers find two solutions, and the search for facts none: {error}") from error
    yield found
    candidates = kit.candidates(chart)
    met: list[int] = []
    with suppress(OutOfBudgetError):  # The count then stands as a lower bound.
        search = candidates.search(candidates.start, budget.part(SEARCH_STEPS))
        met.extend(islice(search, SOLUTION_CAP))
        found.count_complete = next(search, None) is None
    found.solution_count = max(2, len(met))
    solutions += map(candidates.solution, met)


def _impossible(chart: Puzzle, found: Inspection, budget: Budget) -> None:
    if objection := judges_of(chart).objection(chart):
        found.cells = objection.cells
    else:
        blame = kit_of(chart).edits.blame(chart, conflict(chart, budget))
        found.reason, found.conflict, found.cells = blame.text, blame.parts, blame.cells
        found.sites = blame.sites
