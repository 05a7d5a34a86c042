"""Explanations, grades and hints."""

import re
from collections import Counter

import gempin
import gyoku
import marker
from catalog.kits import kit_of
from chartkit.bitsets import bits
from chartkit.budget import Budget
from chartkit.chance import Chance
from chartkit.deduction import deduce
from marker.chart import relics_of
from tests.helpers import AMBIGUOUS, GYOKU, VERDICTS, with_verdict


def test_no_finding_ever_strikes_part_of_a_solution(unique_charts):
    for chart in [*unique_charts, *with_verdict("ambiguous")[::4]]:
        reasoner = kit_of(chart).reasoner(chart)
        solutions = list(reasoner.candidates.search(reasoner.candidates.start, Budget()))
        for finding in deduce(reasoner, reasoner.start, Budget()):
            assert not any(finding.strikes & solution for solution in solutions), chart


def stated_facts(text):
    """What a step's last sentence concludes, read back from its words: (cells, claim)."""
    conclusion = text.rpartition("That cannot be, so ")[2]
    cells = r"((?:r\d+c\d+(?:, | and | or |\+)?)+)"
    patterns = {
        rf"(?:gem is not|no gem) in {cells}": "not *",
        rf"{cells} holds no gem": "not *",
        rf"gem of \w+ \d+ is {cells}\.": "*",
        rf"(?:so|,|and) {cells} (?:holds a stone|hold stones)": "o",
        rf"{cells} holds? no stones?": "not o",
        rf"(?:so|,|and) {cells} (?:is|are) empty": ".",
        rf"{cells} (?:is|are) not empty": "not .",
        rf"only relic left for .* is {cells}\.": "together",
        rf"left for (?:the pin in )?{cells} also holds {cells}, so": "together",
        rf"^(?:The relic )?{cells} (?:would|is not a relic)": "no relic",
    }
    for pattern, claim in patterns.items():
        for found in re.finditer(pattern, conclusion):
            names = re.findall(r"r(\d+)c(\d+)", " ".join(found.groups()))
            yield [(int(row) - 1, int(col) - 1) for row, col in names], claim


def test_what_the_sentences_say_is_true_of_the_solution(unique_charts):
    claims = Counter()
    for chart in unique_charts:
        [solution] = gempin.solve(chart)
        for step in gempin.explain(chart).steps:
            for cells, claim in stated_facts(step.text):
                marks = {solution[row][col] for row, col in cells}
                if claim == "together":
                    assert len(marks) == 1, step
                elif claim == "no relic":
                    assert frozenset(cells) not in relics_of(solution), step
                else:
                    assert claim[-1] not in marks if claim.startswith("not") else marks == {claim}, step
                claims[claim] += 1
    assert len(claims) >= 7, claims


def test_grades_agree_with_the_reasoning_that_each_chart_needs():
    allowed = {"local": ("easy", "medium"), "what-if": ("hard",)}
    for chart, expect in VERDICTS:
        found = gempin.explain(chart)
        assert found.verdict == expect["verdict"]
        assert found.grade in (allowed.get(expect["reasoning"], ("unfair",)) if "reasoning" in expect else (None,))


def test_the_hardest_technique_in_the_steps_matches_the_grade():
    levels = dict.fromkeys(["all-fillings", "stranded-pane"], 1) | dict.fromkeys(
        ["gem-groups", "odd-area", "what-if"], 2
    )
    for chart in with_verdict("unique"):
        found = gempin.explain(chart)
        if found.grade != "unfair":
            hardest = max(levels.get(step.technique, 0) for step in found.steps)
            assert ("easy", "medium", "hard")[hardest] == found.grade, chart
            assert len(found.steps) < 70


def test_turning_or_mirroring_changes_neither_grade_nor_score():
    for chart in with_verdict("unique")[::4]:
        assert len({(found.grade, found.score) for found in map(gempin.explain, chart.twins())}) == 1


def half_played_with_a_mistake(chart, chance):
    """None if the chart has no valid relic that is wrong."""
    game = kit_of(chart).game(chart)
    [solution] = gempin.solve(chart)
    if isinstance(game, gyoku.Game):
        cells = [(row, col) for row in range(chart.size) for col in range(chart.size)]
        wrong = chance.choice([(row, col) for row, col in cells if solution[row][col] != "*"])
        game.tap(wrong)
        for row, col in cells[: len(cells) // 2]:
            if (row, col) != wrong:
                game.choose({"*": "gem", "o": "stone", ".": "clear"}[solution[row][col]])
                game.drag([(row, col)])
        return game
    relics = kit_of(chart).candidates(chart)
    others = [relics.placements.panes[each] for each in bits(relics.start ^ relics.set_of(relics_of(solution)))]
    if not others:
        return None
    game.drag((wrong := chance.choice(others)) * 3)
    for relic in relics_of(solution)[::2]:
        if relic.isdisjoint(wrong):
            game.drag(sorted(relic) * 3)
    return game


def test_hints_alone_finish_every_fair_chart_also_after_a_mistake(unique_charts):
    for chart in unique_charts:
        if gempin.explain(chart).grade == "unfair":
            continue
        mistaken = half_played_with_a_mistake(chart, Chance(chart.code))
        for game in filter(None, (kit_of(chart).game(chart), mistaken)):
            kinds = []
            while not game.solved and len(kinds) < 200:
                hint = game.hint(timeout=None)
                assert set(hint.targets) <= set(hint.cells)
                kinds.append(hint.kind)
                game.follow(hint)
            assert game.solved, chart
            assert kinds.count("mistake") == (game is mistaken) == (kinds[0] == "mistake")


def test_a_hint_names_the_mistake():
    game = gyoku.Game(GYOKU)
    game.tap((0, 0))
    hint = game.hint()
    assert (hint.kind, hint.targets, game.local_reasons) == ("mistake", ((0, 0),), ("hinted",))
    assert hint.text.startswith("Mistake: it cannot be that r1c1 holds a gem. The 2 left of row 1 needs one stone")
    game.clear((0, 0))
    game.drag([(0, 3), (1, 3)])
    assert game.hint().text == "Mistake: it cannot be that r2c4 holds a gem. It is right that r1c4 holds a gem."
    assert gyoku.Game(GYOKU).hint(timeout=1e-9).kind == "timeout"


def test_a_hint_says_when_deduction_runs_out():
    game = gyoku.Game(AMBIGUOUS)
    while (hint := game.hint()).kind == "step":
        game.follow(hint)
    assert hint.kind == "stuck"
    assert "several solutions" in hint.text


def test_a_hint_says_when_the_chart_is_impossible():
    odd = marker.Chart(15, 15, pins=[(row, col) for row in range(0, 15, 2) for col in range(0, 15, 2)])
    for chart in [*with_verdict("impossible"), odd]:
        assert kit_of(chart).game(chart).hint(timeout=None).kind == "impossible", chart
