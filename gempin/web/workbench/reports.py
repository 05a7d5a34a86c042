"""What the page is told about a drawing. Slow work yields what it has so far, again and again."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any, Literal

from catalog.study import Study
from chartkit.budget import Budget
from chartkit.errors import ChartError, OutOfBudgetError
from chartkit.explaining.steps import Mark
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch, as_sketch
from gempin.analysis.explanation import explain, explanation_of
from gempin.analysis.facts import Facts, NoSolutionError, facts_of, first_facts
from gempin.analysis.inspection import FIX_COUNT, Inspection, inspecting, inspecting_sketch
from gempin.files.writers import WRITERS, checking_link
from gempin.generating.generate import GenerateRequest, generated
from gempin.generating.wishes import Wishes
from gempin.validation import validated
from gempin.web.workbench.drawings import drawing_keys, read_drawing
from proofs.verdict import verify

Report = dict[str, Any]
"""Keys to add to those that came before."""

PROBE_SECONDS = 2.0
FINISHES = 4


def analysis(text: str, timeout: float | None) -> Iterator[Report]:
    drawing, budget = read_drawing(text), Budget(seconds=timeout)
    # On a large board the verdict can take long, and these marks need not wait for it.
    with suppress(NoSolutionError):
        yield _facts_keys(first_facts(as_sketch(drawing), budget), ())
    if isinstance(drawing, Sketch):
        for found in inspecting_sketch(drawing, budget):
            yield _inspection_keys(found)
        if found.verdict == "unfinished":
            yield {"verdictIfFinal": Study(drawing.chart, budget).proof.verdict}
        return
    has_solve = False
    for found in inspecting(study := Study(drawing, budget), FIX_COUNT):
        yield _inspection_keys(found)
        if found.grade and not has_solve:
            has_solve = True
            yield from _solve(study)


def _facts_keys(reasoned: Sequence[Mark], searched: Sequence[Mark]) -> Report:
    return {"reasoned": [mark.to_dict() for mark in reasoned], "searched": [mark.to_dict() for mark in searched]}


def _inspection_keys(found: Inspection) -> Report:
    keys = {
        "verdict": found.verdict,
        "reason": found.reason,
        "cells": found.cells,
        "sites": found.sites,
        "solutions": found.solutions,
        "count": found.solution_count,
        "countComplete": found.count_complete,
        "grade": found.grade,
        "slog": found.slog,
        "seamRuleMatters": found.seam_rule_matters,
        "seamRuleFault": found.seam_rule_fault,
        "removable": list(found.removable),
        "fixes": [fix.to_dict() for fix in found.fixes],
        "timedOut": found.timed_out,
    }
    if found.sketch or found.verdict in ("impossible", "disputed"):
        keys |= _facts_keys(found.facts_by_reasoning, found.facts_by_search) | {"factsComplete": found.facts_complete}
    return keys


def _solve(study: Study) -> Iterator[Report]:
    """The chart is proved unique."""
    facts = facts_of(as_sketch(study.chart), study.budget)
    yield _facts_keys(facts.reasoned, facts.searched) | {"factsComplete": facts.complete}
    solve = explanation_of(study)
    study.budget.spend(0)  # It raises if the time has run out.
    techniques = Counter(step.technique for step in solve.steps)
    yield {"score": solve.score, "techniques": techniques, "profile": solve._profile and solve._profile.to_dict()}


def probes(text: str, trials: Sequence[str]) -> Iterator[Report]:
    """What each trial, which is the drawing with one more edit, would do to it."""
    now = _quick_facts(text)
    for order, trial in enumerate(trials):
        yield {str(order): _probe(trial, now)}


def _quick_facts(text: str) -> Facts | Literal["impossible", "slow"]:
    try:
        facts = facts_of(as_sketch(read_drawing(text)), Budget(seconds=PROBE_SECONDS))
    except (NoSolutionError, ChartError):
        return "impossible"
    except OutOfBudgetError:
        return "slow"
    return facts if facts.complete else "slow"


def _probe(text: str, now: Facts | str) -> Report:
    then = _quick_facts(text)
    if isinstance(then, str):
        return {"outcome": "no-help" if then == now == "impossible" else then}
    if not then.open_cells and isinstance(chart := read_drawing(text), Puzzle) and verify(chart, timeout=PROBE_SECONDS):
        return {"outcome": "unique"}
    if isinstance(now, str):
        return {"outcome": "mends" if now == "impossible" else now}
    return {"outcome": "forces", "gained": len(then.beyond(now)), "lost": len(now.beyond(then))}


def solve_so_far(text: str, timeout: float | None) -> Iterator[Report]:
    found = explain(read_drawing(text), so_far=True, timeout=timeout)
    yield {"steps": [step.to_dict() for step in found.steps], "ending": found.reason or found.ending}


def finishes(text: str, theme: Mapping[str, Any], timeout: float | None) -> Iterator[Report]:
    drawing = read_drawing(text)
    kit = kit_of(as_sketch(drawing).chart)
    options = {each.name: theme[each.name] for each in fields(Wishes) if theme.get(each.name) not in (None, "")}
    options |= {"game": kit.name, "start": drawing, "count": FINISHES, "timeout": timeout}
    found = []
    for study in generated(validated(GenerateRequest, options)):
        study.budget = Budget(seconds=timeout)
        found.append(drawing_keys(study.chart) | {"grade": study.grade, "score": study.score, "slog": study.slog})
        yield {"charts": list(found)}


def forms(text: str, timeout: float | None) -> Iterator[Report]:
    """A sketch has only its text."""
    if isinstance(chart := read_drawing(text), Puzzle):
        yield {form: WRITERS[form](chart) for form in ("code", "penpa")}
        if result := verify(chart, timeout=timeout):
            yield {"checkingLink": checking_link(chart, result)}
