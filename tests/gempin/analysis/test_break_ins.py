"""Break-ins, the profile of a solve, and solving without a technique."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import catalog
import gempin
from chartkit.games import KITS
from tests.support.helpers import GYOKU, MARKER
from tests.support.step_checker import check_solve

SOME = catalog.charts()[::9]


def break_in_of(steps):
    """From the JSON alone."""
    names, groups = {}, []
    for step in steps:
        names[step["technique"]] = None
        for panes in (set(map(tuple, mark["seam"])) for mark in step["marks"] if mark.get("is") == "link"):
            groups = [each for each in groups if not each & panes] + [panes.union(*(g for g in groups if g & panes))]
        if any(len(group) == 4 for group in groups) or any(mark.get("may") == "*" for mark in step["marks"]):
            break
    return list(names)


def techniques(steps):
    return {name for step in steps for name in (step.technique, *techniques(step.chain))}


def test_the_break_in_ends_at_the_first_piece(cli):
    results = cli("explain", *(chart.id for chart in SOME), "--json", "--jobs", 1).objects
    rows = cli("report", *(chart.id for chart in SOME), "--json", "--jobs", 1).objects
    assert len(results) == len(SOME)
    for result, row in zip(results, rows, strict=True):
        steps = result["steps"]
        assert min(step["weight"] for step in steps) > 0
        assert min(min(step["weight"], step["open"]) for step in steps) >= 1
        assert {step["open"] for step in steps if step["technique"] == "what-if"} <= {1}
        assert result["break_in"] == row["break_in"] == break_in_of(steps)


@pytest.mark.parametrize(
    ("game", "size", "technique", "more"),
    [
        ("marker", 7, "odd-area", {}),
        ("marker", 6, "dead-end", {"grade": "medium", "symmetry": "half-turn", "needs": "only-pin"}),
        ("marker", None, "too-large", {"start": "marker\no o ? ? ? ?\n" + "? ? ? ? ? ?\n" * 5}),
        ("gyoku", 6, "circle-count", {"avoids": "all-fillings"}),
        ("gyoku", 5, "what-if", {"clues": "sparse"}),
    ],
)
def test_a_break_in_is_a_theme_like_the_others(game, size, technique, more):
    [chart] = gempin.generate(game, size, break_in=technique, seed=1, **more)
    found = gempin.explain(chart)
    assert technique in break_in_of([step.to_dict() for step in found.steps])
    assert (found.slog, found.grade) == (None, more.get("grade", found.grade))
    assert more.get("avoids") not in techniques(found.steps)
    assert more.get("needs", technique) in techniques(found.steps)


def test_a_recipe_takes_it_and_neighbours_open_differently():
    part = {"game": "gyoku", "size": 5, "count": 2, "break_in": "circle-count"}
    assert all("circle-count" in gempin.explain(each).break_in for each in gempin.compose({"seed": 1, "part": [part]}))
    charts = gempin.compose({"seed": 1, "part": [{"game": "marker", "size": 6, "count": 16, "grade": "medium"}]})
    break_ins = [set(gempin.explain(chart).break_in) for chart in charts]
    assert sum(one == other for one, other in pairwise(break_ins)) <= 2


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("gyoku --break-in one-gem", "--break-in: one-gem works from a gem or a relic that is settled"),
        ("marker --break-in whole-relic", "ask for it with --needs"),
        ("marker --break-in odd-aera", "did you mean odd-area?"),
        ("marker --break-in odd-area --avoids odd-area", "cannot both need and avoid"),
        ("marker --break-in what-if --max-what-ifs 0", "--break-in: a chart cannot need a what-if"),
        ("gyoku --break-in what-if --grade medium", "--break-in: no medium Gyokuseki chart needs a what-if"),
    ],
)
def test_a_break_in_that_cannot_be_is_refused_at_once(cli, arguments, told):
    ran = cli("generate", *arguments.split(), "--size", 6)
    assert (ran.code, ran.out, told in ran.err) == (2, "", True), ran.err


@pytest.mark.parametrize(("game", "size"), [("gyoku", 7), ("marker", 10)])
def test_a_hard_chart_with_no_what_if_is_found_or_refused_at_once(game, size):
    [chart] = gempin.generate(game, size, grade="hard", max_what_ifs=0, seed=1)
    assert ((found := gempin.explain(chart)).grade, found.what_ifs) == ("hard", 0)
    for limit in ({"max_what_ifs": 0}, {"max_chain": 0}, {"avoids": "what-if"}):
        with pytest.raises(gempin.RequestError, match=r"what-if.*; try"):
            gempin.generate(game, 4, grade="hard", **limit)


@pytest.mark.parametrize("game", list(KITS))
def test_a_solve_without_any_technique_is_sound_and_whole(game):
    names = KITS[game].technique_names[:-1]
    for chart in [chart for chart in SOME if chart.game == game and max(chart.shape) <= 5][::3]:
        usual = gempin.explain(chart)
        for avoids in (*([name] for name in techniques(usual.steps) & set(names)), names[3:], names):
            found = gempin.explain(chart, avoids=avoids)
            assert check_solve(chart.to_dict(), [step.to_dict() for step in found.steps]), (chart.id, avoids)
            assert techniques(found.steps).isdisjoint(avoids)
            assert found.usual_score == usual.score
        assert found.score > usual.score


def test_the_command_puts_both_scores_side_by_side(cli):
    ran = cli("explain", GYOKU.code, MARKER.code, "--avoids", "gem-room", "--avoids", "one-way")
    for found in (gempin.explain(GYOKU, avoids="gem-room"), gempin.explain(MARKER, avoids="one-way")):
        assert f"score {found.score} without {found.avoids[0]} (usually {found.usual_score})" in ran.out
    [result] = cli("explain", "gyoku-6x6-060", "--avoids", "what-if", "--json").objects
    assert (result.get("score"), result["usual_score"]) == (None, gempin.explain(catalog.load("gyoku-6x6-060")).score)
    assert "the rest needs a what-if" in cli("explain", "gyoku-6x6-060", "--avoids", "what-if").out
    for name in ("gem-rom", "odd-area"):
        ran = cli("explain", GYOKU.code, "--avoids", name)
        assert (ran.code, f"--avoids: '{name}' is not a technique of Gyokuseki" in ran.err) == (2, True)


def test_the_walkthrough_opens_with_the_profile_whose_bars_lead_to_their_steps(browser, tmp_path, check_access):
    solves = [gempin.explain(catalog.load(name)) for name in ("marker-5x5-001", "gyoku-6x6-060")]
    gempin.walkthrough(solves, tmp_path / "solve.html")
    page = browser.new_page()
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.goto((tmp_path / "solve.html").as_uri())
    page.get_by_label("Chart").select_option(index=1)
    steps, shown = solves[1].steps, page.locator("section:not(.away)")
    assert shown.locator(".profile a").count() == len(steps)
    assert shown.locator(".profile .break-in").count() == solves[1].opening
    number = 1 + [step.technique for step in steps].index("what-if")
    tops = [bar.bounding_box()["y"] for bar in shown.locator(".profile rect").all()]
    assert (tops.index(min(tops)), complaints) == (number - 1, [])
    shown.locator(f".narrow[title^='Step {number}: what-if']").click()
    expect(page.locator("figure:not(.away)")).to_contain_text(f"{number}.0. Suppose")
    page.keyboard.press("ArrowRight")
    assert shown.locator("[aria-current=step]").get_attribute("title").startswith(f"Step {number}:")
    check_access(page)
    page.close()


def test_the_last_gem_is_no_narrow_place_though_it_is_the_only_step_open():
    [chart] = gempin.read("g6_106gc93cme0cewrm72")
    solve = gempin.explain(chart)
    assert solve.steps[-1].open == 1
    assert {solve.steps[number - 1].technique for number in solve._profile.narrows} == {
        "no-more-stones",
        "circle-count",
    }
