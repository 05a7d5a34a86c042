"""Reports, in the terminal, as JSON and as a page."""

import json
import re
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

import catalog
import gempin
from catalog.ids import fingerprint
from chartkit.solving.near_twins import likeness
from gempin.record_store import Records
from tests.support.helpers import AMBIGUOUS, GYOKU

MARKUP = "<script>alert(\"x\")</script> & '宝石'"
SHELF = catalog.charts("gyoku", 5)[::5]


def test_each_flag_is_raised_for_its_cause_and_only_strict_changes_the_exit_code(cli):
    twin = catalog.load("gyoku-4x4-029").mirrored().code
    sources = ["gyoku-4x4-029", "marker-4x4-004", "gyoku-4x4-040", twin, "marker-4x4-005", "marker-6x6-028"]
    ran = cli("report", *sources, "--json")
    assert [(each["flags"], each["near"]) for each in ran.objects] == [
        ([], []),
        ([], []),
        (["near-twin"], ["gyoku-4x4-029"]),
        (["twin", "near-twin"], ["gyoku-4x4-029", "gyoku-4x4-040"]),
        (["jump"], []),
        (["slog"], []),
    ]
    assert (ran.code, cli("report", *sources, "--strict").code, cli("report", *sources[:2], "--strict").code) == (
        0,
        1,
        0,
    )
    assert (bool(gempin.report(sources)), bool(gempin.report(sources, strict=True))) == (True, False)
    said = cli("report", *sources).out
    assert "Unique Marker 4×4: 2 charts (2 easy), scores 12 to 44, 1 jump" in said
    assert "Reorder the charts" in said


def test_the_figures_are_those_of_explain(cli):
    [row], [told] = (cli(command, "marker-7x7-040", "--json").objects for command in ("report", "explain"))
    assert row["techniques"] == Counter(step["technique"] for step in told.pop("steps"))
    assert told.items() <= row.items()


def test_a_chart_that_is_unread_or_not_unique_never_passes(cli, tmp_path):
    ran = cli("report", GYOKU.code, AMBIGUOUS.code, "missing.txt", "--json", "-o", "r.html")
    assert (ran.code, [each["verdict"] for each in ran.objects]) == (2, ["unique", "ambiguous", "invalid"])
    assert "2 charts did not pass" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert cli("report", AMBIGUOUS.code).code == 1
    assert not any([gempin.report([GYOKU, "missing.txt"]), gempin.report(AMBIGUOUS), gempin.report([])])
    assert cli("report", GYOKU.code, "-o", "r.pdf").code == 2


def records_of(path, seconds_by_chart):
    with closing(Records(path)) as records, records.transaction() as db:
        for chart, times in seconds_by_chart.items():
            for seconds in times:
                values = (chart.id, fingerprint(chart), 1000 * seconds)
                db.execute("INSERT INTO records (chart, pin, millis, finished) VALUES (?, ?, ?, 0)", values)
    return path


@pytest.mark.parametrize(("sign", "said"), [(1, "is 1.00, over 12 charts and 36 solves"), (-1, "is -1.00")])
def test_the_rank_correlation_follows_the_order_of_the_times(cli, tmp_path, sign, said):
    times = {chart: [1, 500 + sign * gempin.explain(chart).score, 9999] for chart in SHELF}
    assert said in cli("report", *(c.id for c in SHELF), "--records", records_of(tmp_path / "db", times)).out


def test_a_chart_that_people_find_much_harder_is_named(cli, tmp_path):
    times = {chart: [gempin.explain(chart).score * (5 if chart == SHELF[5] else 1)] * 3 for chart in SHELF}
    arguments = ["report", *(chart.id for chart in SHELF), "--records", records_of(tmp_path / "db", times)]
    said = cli(*arguments, "-o", "r.html").out
    assert (said.count("people find it"), f"{SHELF[5].id}: people find it much harder" in said) == (1, True)
    assert "people find it much harder" in (tmp_path / "r.html").read_text(encoding="utf-8")
    first = cli(*arguments, "--json").objects[0]
    assert (first["solves"], first["median_millis"]) == (3, 1000 * first["score"])


def test_too_few_times_are_said_to_be_and_a_mistyped_database_is_not_made(cli, tmp_path):
    said = cli("report", SHELF[0].id, "--records", records_of(tmp_path / "db", {SHELF[0]: [9]})).out
    assert ("too few times" in said, "correlation" in said) == (True, False)
    assert (cli("report", SHELF[0].id, "--records", "typo").code, (tmp_path / "typo").exists()) == (2, False)


def test_the_page_stands_alone_and_users_text_stays_text(browser, check_access, tmp_path):
    first = replace(catalog.load("gyoku-4x4-029"), id=MARKUP, title=MARKUP, tags=[MARKUP])
    (tmp_path / "set.jsonl").write_text(json.dumps(first.to_dict()))
    gempin.report([tmp_path / "set.jsonl", "gyoku-4x4-040", "marker-4x4-004", "marker-4x4-005"], tmp_path / "r.html")
    page, requests = browser.new_page(bypass_csp=True, viewport={"width": 360, "height": 3000}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "r.html").as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert (page.locator("script").count(), page.locator("#chart-1").text_content().count(MARKUP)) == (0, 3)
    assert [page.locator(f"{each} img").count() for each in (".family", ".sheet:not(.family)")] == [2, 4]
    assert page.evaluate("[...document.querySelectorAll('.plot')].map((plot) => plot.naturalWidth)") == [1500] * 2
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    check_access(page)
    page.close()


def test_flags_are_ranked_and_a_near_twin_says_how_it_is_alike(cli, tmp_path):
    ids = [f"marker-5x5-{number:03}" for number in range(1, 16)]
    found = gempin.report([*ids, "gyoku-4x4-029", "gyoku-4x4-040"], tmp_path / "a.html")
    worst = (tmp_path / "a.html").read_text().partition("What to look at first")[2].partition("<h2")[0]
    assert re.findall(r"<bdi>(marker[^<]*)</bdi></a>: <bdi>[^<]*\((.*?) times", worst)[0] == ("marker-5x5-014", "4.2")
    assert found.rows[-1].flags["near-twin"].startswith("its solution is that of gyoku-4x4-029")


@pytest.mark.parametrize(
    ("other", "how"),
    [(("*o", ".*"), (0, "")), (("o*", "*."), (0, "mirrored")), (("*.", ".*"), (1, ""))],
)
def test_how_two_solutions_are_alike(other, how):
    assert likeness(("*o", ".*"), other) == how
