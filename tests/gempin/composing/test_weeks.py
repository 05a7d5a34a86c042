"""A calendar from a weekly recipe."""

import json
import shutil
from collections import Counter, defaultdict
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

import catalog
import gempin
from catalog.days import WEEKDAYS
from gempin.composing import weeks
from gempin.composing.compose import Composer, ComposeRequest
from gempin.composing.recipe import read_recipe
from gempin.composing.weeks import levels_of
from gempin.options import Reading

WEEK = [
    {"game": "gyoku", "size": 5, "grade": "easy", "days": ["mon", "Tue"]},
    {"game": "gyoku", "size": 5, "grade": "medium", "days": ["wed", "fri"], "tags": ["Midweek"]},
    {"game": "marker", "size": 5, "grade": "easy", "days": "mon"},
    {"game": "marker", "size": 5, "score": "70..400", "days": ["sat"]},
]
MONDAYS = {"game": "gyoku", "size": 4, "grade": "easy", "days": ["mon"]}


def write_recipe(path, *parts):
    lines = (["[[part]]", *(f"{key} = {json.dumps(value)}" for key, value in part.items())] for part in parts)
    path.write_text("\n".join(line for part in lines for line in part))
    return path


@pytest.fixture
def own(tmp_path, clock):
    """Today is Sunday, 10 January 2027."""
    return catalog.init(tmp_path / "own", "moss").folder


@pytest.fixture
def few_samples(monkeypatch):
    monkeypatch.setattr(weeks, "SAMPLES", 3)


def days_of(folder):
    return Counter((entry.chart.game, str(entry.release)) for entry in catalog.Catalog(folder).entries())


@pytest.mark.slow
def test_weeks_are_level_and_rise_over_several_runs_and_a_run_adds_only_what_is_lacking(cli, own, tmp_path):
    def fill(dates, seed):
        ran = cli("compose", recipe, "--into", own, "--dates", dates, "--json", "--seed", seed, "-j", 1)
        assert (ran.code, "jump" in ran.err) == (0, False)
        return ran.objects

    recipe = write_recipe(tmp_path / "week.toml", *WEEK)
    made = fill("..2027-01-25", 1)
    assert [each["release"][-2:] for each in made[:7]] == ["11", "11", "12", "13", "15", "16", "18"]
    assert fill("..2027-01-25", 2) == []
    catalog.retire(own, (retired := made.pop(3))["id"])
    assert [each.flags for each in catalog.calendar(own, "2027-01-13")] == [()]
    made += (more := fill("..today+35", 3))
    assert (more[0]["release"], more[0]["tags"], len(made)) == (retired["release"], ["Midweek"], 30)
    assert set(days_of(own).values()) == {1}
    by_part, by_week = defaultdict(list), defaultdict(list)
    for each in sorted(made, key=lambda each: each["release"]):
        by_part[each["part"]].append(each["score"])
        by_week[each["game"], date.fromisoformat(each["release"]).isocalendar().week].append(each["score"])
    assert all(max(scores) <= 2 * min(scores) for scores in by_part.values())
    assert all(before < after for scores in by_week.values() for before, after in pairwise(scores))
    found = gempin.report([own, retired["code"]], tmp_path / "a.html", strict=True)
    assert [row.flags for row in found.rows] == [{}] * 31
    assert "The weeks: Unique Marker" in (tmp_path / "a.html").read_text()


@given(st.lists(st.lists(st.integers(5, 900), min_size=1, max_size=20).map(sorted), min_size=3, max_size=3))
def test_whatever_the_charts_score_each_part_is_level_and_the_week_rises_or_a_note_says_not(samples):
    days = {"easy": WEEKDAYS[:3], "medium": WEEKDAYS[3:5], "hard": WEEKDAYS[5:]}
    recipe = {"part": [{"game": "gyoku", "size": 6, "grade": grade, "days": own} for grade, own in days.items()]}
    notes = []
    levels = levels_of(read_recipe(recipe, Reading()).parts, dict(enumerate(samples)), notes.append)
    for day, part in levels.values():
        assert part.least <= day.least <= day.most <= part.most <= 2 * part.least
    assert notes or all(levels[day].day.most <= levels[day + 1].day.least for day in range(6))


def test_two_runs_at_once_and_one_that_is_stopped_double_no_day(own, few_samples):
    def start(seed):
        return Composer(ComposeRequest({"part": [MONDAYS]}, seed=seed, into=own, dates="..2027-02-28")).run()

    first, second, stopped = start(1), start(1), start(2)
    next(stopped)
    stopped.close()
    assert len(days_of(own)) == 1
    assert sum(1 for pair in zip(first, second) for _ in pair) + len([*first, *second]) <= 6
    assert list(days_of(own).values()) == [1] * 7
    assert catalog.verify(own)


def test_a_count_beside_days_keeps_that_many_held_spares(cli, own, tmp_path, few_samples):
    recipe = write_recipe(tmp_path / "r.toml", {"game": "gyoku", "size": 4, "grade": "easy", "count": 1}, MONDAYS)
    command = "compose", recipe, "--into", own, "--dates", "..today+1", "--json"
    assert [each["state"] for each in cli(*command).objects] == ["due", "held"]
    ran = cli("catalog", "swap", "moss-gyoku-4x4-001", "moss-gyoku-4x4-002", "--catalog", own)
    assert ran.out == "moss-gyoku-4x4-001  held\nmoss-gyoku-4x4-002  2027-01-11\n"
    catalog.retire(own, "moss-gyoku-4x4-001")
    assert [each["state"] for each in cli(*command).objects] == ["held"]


def test_a_past_day_is_filled_only_by_force_and_a_file_keeps_the_dates(cli, own, tmp_path, few_samples):
    recipe = write_recipe(tmp_path / "r.toml", MONDAYS)
    ran = cli("compose", recipe, "--into", own, "--dates", "2027-01-01..2027-01-11")
    assert ("left empty: 2027-01-04" in ran.err, list(days_of(own))) == (True, [("gyoku", "2027-01-11")])
    ran = cli("compose", recipe, "--into", own, "--dates", "2027-01-01..", "--force", "--json")
    assert [(each["release"], each["state"]) for each in ran.objects] == [("2027-01-04", "out")]
    cli("compose", recipe, "--dates", "2027-01-18", "--exclude", own, "-o", "next.txt")
    assert "for 2027-01-18" in cli("catalog", "add", "next.txt", "--catalog", own).out


def test_compose_and_report_name_the_same_jumps(cli, own, tmp_path, few_samples):
    short = {"game": "marker", "size": 5, "count": 2, "grade": "easy"}
    catalog.add(own, [catalog.load("marker-5x5-040")])
    ran = cli("compose", write_recipe(tmp_path / "r.toml", short), "--into", own, "--seed", 1)
    rows = gempin.report(own).rows
    jumps = [f"from {before.score} to {row.score}" for before, row in pairwise(rows) if "jump" in row.flags]
    assert (len(jumps), all(jump in ran.err for jump in jumps)) == (ran.err.count("from "), True) != (0, True)
    [hard] = catalog.add(own, [catalog.load("gyoku-4x4-060")])
    catalog.schedule(own, hard.id, "2027-01-18", undated="hold")
    ran = cli("compose", write_recipe(tmp_path / "r.toml", MONDAYS), "--into", own, "--dates", "..2027-01-25")
    flagged = [row.name for row in gempin.report(own, dates="today..").rows if "jump" in row.flags]
    assert (ran.err.count("as a jump"), flagged) == (2, [hard.id, "moss-gyoku-4x4-003"])


def test_where_fair_and_different_charts_run_out_the_days_stay_empty(cli, own, tmp_path, few_samples, monkeypatch):
    monkeypatch.setattr("gempin.generating.supply.MOST_PATIENCE", 8)
    [solution] = gempin.solve(catalog.load("gyoku-4x4-001"))
    recipe = write_recipe(tmp_path / "r.toml", MONDAYS | {"start": "\n".join(map("".join, solution))})
    ran = cli("compose", recipe, "--into", own, "--dates", "..2027-01-25")
    assert (ran.code, len(days_of(own))) == (3, 1)
    assert "left 2 days empty (2027-01-18 and 2027-01-25)" in ran.err


@pytest.mark.parametrize(
    ("parts", "dates", "said"),
    [
        ([MONDAYS | {"days": ["mon", "tues"]}], "..today+9", "part 1: days: 'tues' is not a day; did you mean tue?"),
        ([MONDAYS | {"days": "mon-fri"}], "..today+9", 'list each day, as in ["mon", "tue"]'),
        ([MONDAYS | {"days": []}], "..today+9", "days: it is empty"),
        ([MONDAYS | {"count": 3}], "..today+9", "it has both days and count"),
        ([MONDAYS, MONDAYS | {"size": 5, "days": ["sun", "mon"]}], "..today+9", "part 2: days: part 1 already has mon"),
        ([{"game": "gyoku", "size": 4, "count": 3}], "..today+9", "no part of the recipe has days"),
        ([MONDAYS], None, "part 1 has days, so give --dates"),
        ([MONDAYS], "2027-03-01..2027-02-01", "the range runs backward"),
        ([MONDAYS], "..2026-12-31", "it starts tomorrow, 2027-01-11"),
        ([MONDAYS], "2026-02-01..2026-03-01", "these days are in the past"),
        ([MONDAYS], "2027-02-01..", "give a last day"),
        ([MONDAYS], "..2072-01-01", "is over ten years"),
        ([MONDAYS], "9999-12-25..9999-12-31", "check the years"),
        ([MONDAYS], "2027-02-01..2027-02-30", "2027-02-30 is no date"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(cli, own, tmp_path, parts, dates, said):
    before = shutil.copytree(own, tmp_path / "before")
    ran = cli("compose", write_recipe(tmp_path / "r.toml", *parts), "--into", own, *["--dates", dates] * bool(dates))
    assert (ran.code, said in ran.err) == (2, True), ran.err
    assert all((own / path.name).read_bytes() == path.read_bytes() for path in before.iterdir())
