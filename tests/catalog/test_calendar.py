"""Who may see a chart: its state, and what each write does to it."""

import json
import os
import zoneinfo
from datetime import date
from importlib import resources
from itertools import count
from pathlib import Path

import pytest

import catalog
import gempin
from catalog.site_settings import SiteSettings, zone_named

CHARTS = catalog.charts("gyoku", 5)


def moss(number):
    return f"moss-gyoku-5x5-{number:03}"


def states(folder):
    return [(each.state, each.release and each.release.day) for each in catalog.Catalog(folder).entries(retired=True)]


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


FOUR = [("out", None), ("out", 10), ("due", 11), ("held", None)]


@pytest.fixture
def plain(tmp_path, clock):
    folder = catalog.init(tmp_path / "own", "moss").folder
    catalog.add(folder, CHARTS[:4])
    return folder


@pytest.fixture
def own(plain):
    """With the states in FOUR."""
    catalog.release(plain, moss(1))
    catalog.schedule(plain, [moss(2), moss(3)], "today", undated="hold")
    return plain


def test_the_first_date_makes_a_calendar_which_holds_the_rest(plain, cli):
    assert (states(plain), "format = 1" in (plain / "catalog.toml").read_text()) == ([("out", None)] * 4, True)
    ran = cli("catalog", "schedule", moss(2), moss(3), "--start", "today", "--undated", "hold", "--catalog", plain)
    assert ("2 charts in" in ran.err, "format = 2" in (plain / "catalog.toml").read_text()) == (True, True)
    assert cli("catalog", "release", moss(1), "--catalog", plain).code == 0
    listed = cli("catalog", "list", "--json", "--catalog", plain).objects
    assert [each["state"] for each in listed] == ["out", "out", "due", "held"]
    assert cli("catalog", "list", "--state", "due", "--catalog", plain).out.split()[-2:] == ["2027-01-11", "due"]


def test_a_chart_is_held_by_whatever_route_it_enters(own, cli, tmp_path):
    catalog.add(catalog.init(tmp_path / "undated", "fern").folder, [CHARTS[10]])
    catalog.add(own, [CHARTS[11]])
    catalog.add(own, catalog.Catalog().entries("gyoku", 5)[12:13])
    assert cli("catalog", "add", "undated", "--catalog", own, "--json").objects[0]["state"] == "held"
    cli("catalog", "add", "-", "--catalog", own, stdin=cli("catalog", "list", "--json").out.splitlines()[0])
    gempin.compose({"seed": 1, "part": [{"game": "marker", "size": 4, "count": 1, "grade": "easy"}]}, into=own)
    assert states(own) == FOUR + [("held", None)] * 5


@pytest.mark.parametrize("route", ["its folder", "its file", "its list", "Python"])
def test_a_chart_from_a_calendar_keeps_its_date_and_state(own, cli, route):
    other = catalog.init("other", "fern").folder
    if route == "Python":
        catalog.add(other, catalog.Catalog(own))
    else:
        source = {"its folder": own, "its file": own / "charts.jsonl", "its list": "-"}[route]
        cli("catalog", "add", source, "--catalog", other, stdin=cli("catalog", "list", "--json", "--catalog", own).out)
    assert states(other) == FOUR


def test_a_held_chart_stays_held_where_no_chart_has_a_date(own, tmp_path):
    other = catalog.init(tmp_path / "other", "fern").folder
    catalog.add(other, catalog.Catalog(own).entries(state="held"))
    assert states(other) == [("held", None)]


def test_a_chart_that_is_taken_off_the_list_before_it_is_out_never_comes_out(own, clock):
    for number in range(1, 5):
        catalog.replace(own, moss(number), CHARTS[10 + number])
    assert states(own) == [*FOUR[:2], ("held", 11), FOUR[3], *FOUR]
    catalog.retire(own, [moss(6), moss(7)])
    clock.pass_days(5)
    assert states(own)[2:] == [("held", 11), FOUR[3], *FOUR[:2], ("held", 11), FOUR[3]]


@pytest.mark.parametrize(("days", "state"), [(0, ("due", 11)), (1, ("held", None))])
def test_a_restored_chart_keeps_its_date_only_if_that_is_still_to_come(own, clock, days, state):
    catalog.retire(own, map(moss, range(1, 5)))
    clock.pass_days(days)
    catalog.restore(own, map(moss, range(1, 5)))
    assert states(own) == [*FOUR[:2], state, FOUR[3]]


def test_a_correction_that_is_put_off_is_not_given_away_by_the_chart_that_it_corrects(own, clock):
    catalog.replace(own, catalog.replace(own, moss(2), CHARTS[10]).id, CHARTS[11])
    catalog.schedule(own, moss(6), "2027-01-20", force=True)
    clock.pass_days(10)
    assert [states(own)[at][0] for at in (1, 4, 5)] == ["held", "held", "out"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["schedule", moss(4), "--start", "2026-01-11"], "2026-01-11 is in the past"),
        (["schedule", moss(4), "--start", "0027-01-11"], "--force"),
        (["schedule", moss(4), moss(2), "--start", "tomorrow"], "has been out since 2027-01-10"),
        (["schedule", moss(3), "--start", "tomorrow", "--force"], f"replaced by {moss(5)}; name that one"),
        (["release", moss(4), moss(3)], f"replaced by {moss(5)}"),
        (["release", moss(4), moss(5)], "is due on 2027-01-11"),
    ],
)
def test_what_would_leak_or_withdraw_a_chart_is_refused_and_changes_nothing(own, cli, command, said):
    catalog.replace(own, moss(3), CHARTS[10])
    before = states(own)
    ran = cli("catalog", *command, "--catalog", own)
    assert (ran.code, said in ran.err, states(own)) == (2, True, before)


def test_force_allows_both_and_the_same_dates_again_need_none(own, clock):
    clock.pass_days(3)
    catalog.schedule(own, [moss(2), moss(3)], "2027-01-10")
    catalog.schedule(own, [moss(4), moss(2)], "2027-01-05", every=10, force=True)
    assert states(own) == [FOUR[0], ("due", 15), ("out", 11), ("out", 5)]


def test_an_edit_by_hand_cannot_bring_a_chart_out_by_mistake(own, clock):
    edit(own / "charts.jsonl", ',"release":"2027-01-10"', "")
    edit(own / "charts.jsonl", '"release":"2027-01-11"', '"release":"2027-01-11","retired":true')
    clock.pass_days(1)
    assert [state for state, _ in states(own)] == ["out", "held", "held", "held"]


def test_the_day_is_that_of_the_catalogs_timezone(plain):
    with (plain / "catalog.toml").open("a") as settings:
        settings.write('[site]\ntimezone = "Pacific/Kiritimati"\n')
    assert catalog.schedule(plain, moss(1), "today", undated="hold") == {moss(1): date(2027, 1, 11)}
    with pytest.raises(ValueError, match="in the past"):
        catalog.schedule(plain, moss(2), "2027-01-10")


def test_a_migration_that_is_killed_at_any_step_changes_no_state(plain, monkeypatch):
    edit(plain / "charts.jsonl", '"grade"', '"release":"2027-01-11","grade"')
    files, real = {path: path.read_bytes() for path in plain.iterdir()}, os.replace
    for step in count():
        for path, content in files.items():
            path.write_bytes(content)
        left = [real] * step
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", lambda *paths, left=left: left.pop()(*paths))
            try:
                catalog.add(plain, [CHARTS[10]])
            except IndexError:
                pass
            else:
                break
        assert states(plain)[:4] == [("due", 11), *[("out", None)] * 3]
        assert states(plain)[4:] in ([], [("held", None)])
        for path in plain.glob("unfinished*"):
            path.unlink()
    assert step > 3


def test_every_unknown_key_is_named_with_its_line_and_the_nearest_right_one(plain, cli):
    lines = [json.loads(line) for line in (plain / "charts.jsonl").read_text().splitlines()]
    for line, key in zip(lines[1:], ("Release", "date", "titel")):
        line[key] = "2027-02-01"
    (plain / "charts.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    with (plain / "catalog.toml").open("a") as settings:
        settings.write('timezone = "Asia/Tokyo"\n[Site]\ntitle = "Mine"\n[site]\n# tz = 1\ntz = "UTC"\n')
    assert [f"{Path(each.file).name}:{each.line}: {each.text}" for each in catalog.verify(plain).faults] == [
        "catalog.toml:4: timezone must come below a line that says [site]",
        "catalog.toml:5: 'Site' is not one of its keys; did you mean site?",
        "catalog.toml:9: [site] has no key 'tz'; did you mean timezone?",
        "charts.jsonl:2: it has the unknown key 'Release'; did you mean release?",
        "charts.jsonl:3: it has the unknown key 'date'; did you mean release?",
        "charts.jsonl:4: it has the unknown key 'titel'; did you mean title?",
    ]
    for command in (["site", "out", "--catalog", plain], ["print", plain, "-o", "out.svg"]):
        assert cli(*command).code
    assert not list(plain.parent.glob("out*"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_settings_that_are_not_utf_8_say_how_to_save_them(plain, encoding):
    path = plain / "catalog.toml"
    path.write_text(path.read_text() + '[site]\ntitle = "Zoë"\n', encoding=encoding)
    with pytest.raises(catalog.CatalogError, match="is not UTF-8; in your editor, save the file with the encoding"):
        catalog.Catalog(plain)


def test_the_format_changes_and_all_else_in_the_settings_stays_as_it_was_typed(plain):
    typed = '\ufeffsite.intro = """\r\nformat = 1"""\r\n"format"=1 # mine\r\nprefix = "moss"\r\nseam_rule = true'
    (plain / "catalog.toml").write_bytes(typed.encode())
    catalog.schedule(plain, moss(1), "today", undated="hold")
    assert (plain / "catalog.toml").read_bytes() == typed.replace('"=1', '"=2').encode()


@pytest.mark.parametrize(
    ("name", "advice"),
    [("PST", "Area/City"), ("localtime", "Area/City"), ("GMT+1", "Area/City"), ("paris", "mean Europe/Paris?")],
)
def test_only_a_place_is_suggested_for_an_unknown_timezone(name, advice):
    with pytest.raises(ValueError, match=advice):
        zone_named(name)


def test_timezones_come_from_the_package_and_not_from_the_system(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia" / "Seoul").write_bytes(resources.files("tzdata").joinpath("zoneinfo", "UTC").read_bytes())
    zoneinfo.reset_tzpath([tmp_path])
    try:
        assert SiteSettings(timezone="Asia/Seoul").start_of(date(1970, 1, 2)) == 15 * 3600
    finally:
        zoneinfo.reset_tzpath()
