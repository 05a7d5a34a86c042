"""Generated charts are fair with a pencil, and a slog is called one."""

from itertools import islice, product

import pytest

import catalog
import gempin
from catalog.seen import Seen
from catalog.study import Study
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.explaining.deduction import deductions
from chartkit.explaining.fairness import Limits, is_within
from chartkit.games import kit_of
from chartkit.solving.candidates import FAIR_GRADES
from gempin.web.workbench import reports
from tests.support.helpers import GYOKU

SLOG = "g8_00dq53kw0nt7k36gcn024xcpy"
ONE_QUESTION = """gyoku
  2 1 1 5 5 ?
2 . . . . . . 3
1 . . . . . . 3
5 . . . . . . 1
2 . . . . . . 3
2 . . . . . . 3
3 . . . . . . 1
  3 2 4 1 1 3
"""


def chains(chart):
    """The chain of each what-if in `explain`, as JSON."""
    steps = [step.to_dict() for step in gempin.explain(chart).steps]
    return [step["chain"] for step in steps if step["technique"] == "what-if"]


def is_fair(chart, grade):
    most = max(2, chart.shape[0] * chart.shape[1] // 25) if grade == "hard" else 0
    found = chains(chart)
    is_nested = any(step["technique"] == "what-if" for chain in found for step in chain)
    return len(found) <= most and all(len(chain) <= 8 for chain in found) and not is_nested


@pytest.mark.parametrize("grade", FAIR_GRADES)
@pytest.mark.parametrize("game", ["gyoku", "marker"])
@pytest.mark.slow
def test_charts_of_every_size_and_symmetry_are_fair(game, grade):
    requests = [(size, None, 3) for size in range(4, 9)]
    requests += [(size, None, 1) for size in (9, 10, 12, 14, 17, 20)]
    requests += [(size, each, 2) for size, each in product((6, 8), ("half-turn", "quarter-turn", "mirror"))]
    charts = [
        chart
        for size, symmetry, count in requests
        for chart in gempin.generate(game, size, grade=grade, symmetry=symmetry, count=count, seed=size)
    ]
    charts += gempin.generate(game, 8, grade=grade, count=2, seed=77, clues="sparse" if game == "gyoku" else None)
    assert len(charts) == 35
    assert [chart.code for chart in charts if not is_fair(chart, grade)] == []


@pytest.mark.slow
def test_of_the_published_charts_only_one_is_a_slog():
    assert [chart.id for chart in catalog.charts() if gempin.explain(chart).slog] == ["marker-6x6-028"]


@pytest.mark.parametrize(("game", "options"), [("gyoku", {"clues": "sparse"}), ("marker", {})])
def test_the_quick_check_meets_the_very_what_ifs_of_the_explanation(game, options):
    for chart in gempin.generate(game, 6, grade="hard", count=8, seed=1, max_what_ifs=9, max_chain=20, **options):
        found, reasoner = gempin.explain(chart), kit_of(chart).reasoner(chart)
        assert is_within(reasoner, Limits(found.what_ifs, found.longest_chain), Budget())
        if found.what_ifs:
            assert not is_within(reasoner, Limits(what_ifs=found.what_ifs - 1), Budget())
            assert not is_within(reasoner, Limits(chain=found.longest_chain - 1), Budget())


def test_limits_can_be_tightened_and_loosened():
    for chart in gempin.generate("marker", 6, grade="hard", count=5, seed=1, max_what_ifs=1, max_chain=4):
        assert [len(chain) <= 4 for chain in chains(chart)] in ([], [True])
    loose = gempin.generate("gyoku", 7, grade="hard", clues="sparse", count=8, seed=1, max_what_ifs=30, max_chain=30)
    assert not all(is_fair(chart, "hard") for chart in loose)


def test_the_default_limits_give_way_with_a_note_and_the_users_own_never(cli):
    [slog] = gempin.read(SLOG)
    sketch = [line for line in gempin.convert(slog, "text").split("\n") if not line.startswith("//")]
    # The first number is left open, and only the slog's own one makes the chart unique.
    first = next(sign for sign in sketch[1] if sign.isdigit())
    start = "\n".join([sketch[0], sketch[1].replace(first, "?", 1), *sketch[2:]])
    ran = cli("generate", "gyoku", "--from", "-", "--clues", "sparse", stdin=start)
    assert (ran.code, "is a slog" in ran.err) == (0, True)
    assert gempin.explain(gempin.parse(ran.out)[0]).slog
    ran = cli("generate", "gyoku", "--from", "-", "--clues", "sparse", "--max-what-ifs", 2, stdin=start)
    assert (ran.code, ran.out, "at most 2 what-ifs" in ran.err) == (3, "", True)


def test_a_slog_is_called_one_wherever_a_designer_meets_it(cli, tmp_path):
    [told] = cli("explain", SLOG, "--json").objects
    assert (told["what_ifs"], told["longest_chain"]) == (18, max(len(step.get("chain", ())) for step in told["steps"]))
    numbers = "18 what-ifs (the limit is 2)"
    catalog.init(tmp_path / "own", prefix="own")
    for arguments in (["explain"], ["inspect"], ["catalog", "add", "--catalog", "own"]):
        ran = cli(*arguments, SLOG)
        assert (ran.code, numbers in ran.out + ran.err) == (0, True), arguments
        fair = cli(*arguments, GYOKU.code)
        assert "slog" not in fair.out + fair.err
    assert any(numbers in (report.get("slog") or "") for report in reports.analysis(SLOG, None))


def test_a_sketch_with_few_finishes_is_tried_in_full():
    with pytest.raises(gempin.ShortfallError, match="only 6 ways to be finished, and none fits"):
        next(gempin.generate("gyoku", start=ONE_QUESTION, grade="hard"))
    assert gempin.verify(next(gempin.generate("gyoku", start=ONE_QUESTION)))


@pytest.mark.slow
def test_a_theme_that_only_hard_charts_have_is_met_without_asking_for_them():
    theme = {"needs": "gem-groups", "avoids": "what-if", "seed": 13}
    charts = list(gempin.generate("gyoku", 6, count=3, **theme))
    assert [(gempin.explain(chart).grade, chains(chart)) for chart in charts] == [("hard", [])] * 3
    assert list(gempin.generate("gyoku", 6, count=2, jobs=2, **theme)) == charts[:2]


@pytest.mark.parametrize("options", [{"size": 6}, {"size": 9, "grade": "easy"}, {"size": 9, "max_what_ifs": 0}])
def test_whole_relic_is_refused_at_once_where_it_cannot_be_found(options):
    with pytest.raises(gempin.RequestError, match="only just after a what-if"):
        gempin.generate("marker", needs="whole-relic", **options)


def test_near_twins_of_excluded_charts_are_avoided():
    known = Seen()
    for chart in catalog.charts("marker", 4):
        known.add(Study(chart), chart.id)
    for chart in gempin.generate("marker", 4, count=25, seed=1, exclude="published"):
        assert known.like(Study(chart)) == ([], [])


def test_when_time_runs_out_explain_gives_the_grade_and_the_steps_so_far(monkeypatch, cli):
    whole = gempin.explain(GYOKU)

    def cut_short(*arguments):
        yield from islice(deductions(*arguments), 3)
        raise OutOfBudgetError("the time ran out")

    monkeypatch.setattr("chartkit.explaining.deduction.deductions", cut_short)
    ran = cli("explain", GYOKU.code, "--json")
    [told] = ran.objects
    assert (ran.code, told["verdict"], told["grade"], told.get("score")) == (3, "unique", whole.grade, None)
    assert (len(told["steps"]), told["timed_out"]) == (3, True)
    assert "the explanation stopped" in cli("explain", GYOKU.code).out
