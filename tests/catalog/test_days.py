"""A calendar's gaps, clashes and end, and choosing charts by their days."""

import pypdf
import pytest

import catalog
import gempin
from tests.support.helpers import MARKER, git

IDS = [f"moss-gyoku-4x4-{number:03}" for number in range(1, 7)]


@pytest.fixture
def own(tmp_path, clock):
    """Today is Sunday the 10th. The first four have Saturdays, the last first, and two are spares."""
    folder = catalog.init(tmp_path / "own", "moss").folder
    catalog.add(folder, catalog.charts("gyoku", 4)[:6])
    catalog.schedule(folder, IDS[3::-1], "2027-01-09", every=7, force=True, undated="hold")
    return folder


def test_the_calendar_marks_gaps_clashes_spares_and_its_last_day(cli, own):
    catalog.retire(own, IDS[2])
    assert (
        "a clash: 2027-01-23 has 2" in cli("catalog", "schedule", IDS[4], "--start", "2027-01-23", "--catalog", own).err
    )
    days = cli("catalog", "calendar", "--json", "--catalog", own).objects
    assert len(days) == 22
    assert [day for day in days if day["flags"]] == [
        {"date": "2027-01-16", "ids": [], "flags": ["gap"]},
        {"date": "2027-01-23", "ids": [IDS[1], IDS[4]], "flags": ["clash"]},
    ]
    shown = cli("catalog", "calendar", "--catalog", own).out
    for words in ("9 out", "GAP", "CLASH", "4x4-005", f"1 held spare: {IDS[5]}", "2027-01-30, which is 20 days after"):
        assert words in shown
    assert max(len(line) for line in shown.splitlines() if "─" in line) < 80
    assert "4x4-004" not in cli("catalog", "calendar", "--dates", "today..", "--catalog", own).out


def test_verify_site_and_the_server_say_when_it_cannot_be_left_to_run(cli, own, clock):
    def faults(days):
        return [fault.text for fault in catalog.verify(own, ahead=days).faults]

    assert (faults(20), faults(21)) == ([], ["the calendar has 20 days left after today: it ends on 2027-01-30"])
    assert "days left" not in cli("site", "site", "--catalog", own).err
    catalog.retire(own, IDS[1])
    assert (faults(12), faults(13)) == ([], ["the calendar has a gap: no Gyokuseki chart on 2027-01-23"])
    assert cli("catalog", "verify", "--ahead", 13, "--catalog", own).code == 1
    clock.pass_days(7)
    gempin.site("site", catalog=own, on_note=(told := []).append)
    assert "13 days left" in told[-1]
    assert not catalog.verify(ahead=1)


@pytest.mark.parametrize(
    ("days", "empty"),
    [
        ({*range(28)} - {1, 2, 23}, "2027-01-11, 2027-01-12 and 2027-02-02"),
        ({0, 21, 28}, "2027-01-17 and 2027-01-24"),
        ({day for day in range(33) if day % 7 not in (2, 3)}, None),
        (range(0, 33, 3), None),
    ],
    ids=["the first and the last week", "weeks on end", "days off", "every third day"],
)
def test_an_empty_day_is_a_fault_wherever_the_game_keeps_to_its_weekday(tmp_path, clock, days, empty):
    folder = catalog.init(tmp_path, "moss").folder
    for added, day in zip(catalog.add(folder, catalog.charts("gyoku", 4)[: len(days)]), days):
        catalog.schedule(folder, added.id, f"today+{day}", undated="hold")
    faults = [fault.text for fault in catalog.verify(folder, ahead=25).faults]
    assert faults == [f"the calendar has a gap: no Gyokuseki chart on {empty}"] * bool(empty)


def test_the_calendar_names_the_chart_with_a_mistyped_year(cli, own):
    catalog.schedule(own, IDS[4], "2072-02-06")
    assert f"to 2072-02-06 ({IDS[4]}); check both, or give --dates" in cli("catalog", "calendar", "--catalog", own).err


@pytest.mark.parametrize(
    ("first", "second", "said"), [(3, 2, "is out"), (4, 5, "are both held"), (2, 2, "is named twice")]
)
def test_a_swap_that_would_harm_or_do_nothing_is_refused(cli, own, first, second, said):
    before = (own / "charts.jsonl").read_bytes()
    ran = cli("catalog", "swap", IDS[first], IDS[second], "--catalog", own)
    assert (ran.code, said in ran.err, (own / "charts.jsonl").read_bytes()) == (2, True, before)


def test_a_rebase_tells_of_the_clash_that_it_makes(own):
    for arguments in (["init", "--initial-branch", "main"], ["add", "."], ["commit", "-m", "a"], ["branch", "side"]):
        git(own, *arguments)
    for branch, spare in zip(("main", "side"), IDS[4:]):
        git(own, "checkout", branch)
        catalog.schedule(own, spare, "2027-02-06")
        git(own, "commit", "--all", "-m", "b")
    assert f"a clash: 2027-02-06 has 2 Gyokuseki charts, {IDS[4]} and {IDS[5]}" in catalog.rebase(own, "main").notes


def test_dates_select_and_order_for_list_report_and_print(cli, own, tmp_path):
    listed = cli("catalog", "list", "--dates", "..2027-01-23", "--json", "--catalog", own)
    assert [each["id"] for each in listed.objects] == IDS[3:0:-1]
    for source in (own, own / "charts.jsonl", "-"):
        rows = cli("report", source, "--dates", "today..2027-01-23", "--json", stdin=listed.out).objects
        assert [(row["id"], row["release"]) for row in rows] == [(IDS[2], "2027-01-16"), (IDS[1], "2027-01-23")]
    cli("print", own, "--dates", "..2027-01-23", "--unreleased", "--sections-by", "month", "--no-rules", "-o", "a.pdf")
    text = pypdf.PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert text.index("January 2027") < text.index("Saturday, 9 January 2027") < text.index("Saturday, 23 January")
    for command in (["report"], ["print", "-o", "b.pdf"]):
        ran = cli(*command, own, MARKER.code, "--dates", "2028-01-01..")
        assert (ran.code, "no chart has a date in that range" in ran.err) == (2, True)
    assert cli("report", own, "missing.txt", "--dates", "today..").code == 2
