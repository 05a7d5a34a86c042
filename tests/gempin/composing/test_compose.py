"""From a recipe to a collection, and into a catalog."""

import re
import shutil
from dataclasses import dataclass
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

import catalog
import gempin
from catalog.catalogs import BUNDLED
from catalog.writer import Writer
from chartkit.solving.candidates import FAIR_GRADES
from gempin.composing.chooser import choose
from gempin.composing.compose import Composer, ComposeRequest
from gempin.composing.parts import _slots, ladder_of

RECIPE = """seed = 7

[[part]]
game = "gyoku"
size = 5
count = 6
grade = "easy"
tags = ["Warming up"]

[[part]]
game = "marker"
size = "4x6"
count = 5
score = "30..90"
tags = ["Windows", "冬"]
"""


def one_part(**keys):
    return {"seed": 0, "part": [{"game": "gyoku", "size": 5, "count": 3} | keys]}


@pytest.fixture
def recipe(tmp_path):
    (tmp_path / "season.toml").write_text(RECIPE, encoding="utf-8")
    return tmp_path / "season.toml"


def test_parts_keep_their_order_and_their_options_and_rise(cli, recipe):
    ran = cli("compose", recipe, "--json")
    made = ran.objects
    assert (ran.code, [each["part"] for each in made]) == (0, [0] * 6 + [1] * 5)
    assert {(each["grade"], *each["tags"]) for each in made[:6]} == {("easy", "Warming up")}
    assert all(30 <= each["score"] <= 90 and each["tags"] == ["Windows", "冬"] for each in made[6:])
    rows = gempin.report(gempin.parse(ran.out)).rows
    assert [(row.score, row.grade, row.near) for row in rows] == [(each["score"], each["grade"], ()) for each in made]
    assert all(a["score"] <= b["score"] for a, b in pairwise(made) if a["part"] == b["part"])
    assert [chart.code for chart in gempin.compose(recipe)] == [each["code"] for each in made]


@pytest.mark.slow
def test_a_recipe_gives_the_same_bytes_on_any_workers_and_another_seed_other_charts(cli, recipe):
    assert cli("compose", recipe, "-j", 1).out == cli("compose", recipe, "-j", 2).out
    assert (
        cli("compose", recipe, "--seed", 7).out == cli("compose", recipe).out != cli("compose", recipe, "--seed", 8).out
    )


@pytest.mark.parametrize("game", ["gyoku", "marker"])
@pytest.mark.slow
def test_a_part_of_forty_runs_evenly_from_easy_to_hard_and_has_no_flag(game):
    notes = []
    charts = list(gempin.compose(one_part(game=game, count=40), exclude="published", on_note=notes.append))
    rows = gempin.report([*catalog.charts(game, 5), *charts]).rows[-40:]
    assert (rows[0].grade, rows[-1].grade, notes) == ("easy", "hard", [])
    assert all(a.score <= b.score <= 1.3 * a.score for a, b in pairwise(rows))
    assert {flag for row in rows[1:] for flag in row.flags} | (set(rows[0].flags) - {"jump"}) == set()


@dataclass(eq=False)
class Known:
    score: int
    grade: str
    traits: frozenset


@given(st.lists(st.tuples(st.integers(1, 3000), st.sampled_from(FAIR_GRADES)), min_size=1), st.integers(1, 60))
def test_any_stock_gives_a_row_in_which_neither_score_nor_grade_falls(stock, count):
    ladder = ladder_of([Known(*each, frozenset([at % 3])) for at, each in enumerate(stock)])
    chosen = choose(_slots(None, ladder, count))
    assert len(set(chosen)) == len(chosen) == min(count, len(ladder))
    assert all(
        a.score <= b.score and FAIR_GRADES.index(a.grade) <= FAIR_GRADES.index(b.grade) for a, b in pairwise(chosen)
    )


def test_neighbours_differ_where_the_stock_has_a_choice():
    stock = [Known(100 + at // 4, "easy", frozenset([at % 2])) for at in range(200)]
    assert all(a.traits != b.traits for a, b in pairwise(choose(_slots(None, stock, 20))))


def test_a_new_part_s_easy_start_is_no_jump(cli, tmp_path):
    (tmp_path / "r.toml").write_text('[[part]]\ngame = "gyoku"\nsize = 5\ncount = 20\n' * 2)
    cli("compose", "r.toml", "--seed", 1, "-o", "season.jsonl")
    rows = gempin.report("season.jsonl").rows
    assert rows[20].score * 4 < rows[19].score
    assert "jump" not in rows[20].flags
    for own in rows[:20], rows[20:]:
        assert [row.grade for row in own] == sorted((row.grade for row in own), key=FAIR_GRADES.index)


@pytest.mark.slow
def test_where_charts_run_out_it_says_what_gave_way_and_goes_on_to_the_next_part():
    recipe = {"part": [*one_part(size=4, grade="hard", count=20)["part"], *one_part()["part"]]}
    made, notes = [], []
    with pytest.raises(gempin.ShortfallError, match=r"part 1 \(Gyokuseki 4×4\) got 1\d of 20"):
        made.extend(gempin.compose(recipe, on_note=notes.append))
    assert [chart.size for chart in made][-4:] == [4, 5, 5, 5]
    assert len({chart.twin_key for chart in made}) == len(made)
    assert any("near twins" in note for note in notes)


def test_a_start_lies_beside_the_recipe_which_may_be_saved_in_any_usual_way(tmp_path):
    (tmp_path / "window.txt").write_text("# . . . .\n" + ". . . . .\n" * 4)
    text = '[[part]]\r\ngame = "marker"\r\nstart = "window.txt"\r\ncount = 2\r\ntags = "Zoë"\r\n'
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (tmp_path / "r.toml").write_bytes(text.encode(encoding))
        assert [(each.sealed, each.tags) for each in gempin.compose(tmp_path / "r.toml")] == [(((0, 0),), ("Zoë",))] * 2


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"grad": "easy"}, "'grad' is not a key of a part; did you mean grade?"),
        ({"max-clues": 9}, "did you mean max_clues?"),
        ({"from": "x"}, "did you mean start?"),
        ({"grade": "hrad"}, "grade: 'hrad' is not one of its choices; did you mean hard?"),
        ({"game": "gyoko"}, "game: 'gyoko' is not a game; did you mean gyoku?"),
        ({"needs": ["gem-group"]}, "needs: 'gem-group' is not a technique of Gyokuseki; did you mean gem-groups?"),
        ({"count": "3"}, "count: it must be a whole number"),
        ({"count": 10**9}, "from 1 to 10,000"),
        ({"count": None}, "count: it is missing"),
        ({"size": 21}, "size: sides from 4 to 20"),
        ({"size": "big"}, "size: 'big' is no size"),
        ({"size": 5.5}, "size: 5.5 is no size"),
        ({"sealed": 4}, "sealed: only Unique Marker"),
        ({"score": "90..40"}, "score: no score is"),
        ({"score": 50}, "score: 50 is no range of scores"),
        ({"grade": "easy", "max_clues": 2}, "max_clues: "),
        ({"tags": [1]}, "tags: it must be a list of text"),
        ({"seed": 1}, "above the first"),
        ({"start": "nowhere.txt"}, "start: nowhere.txt"),
    ],
)
def test_a_mistake_is_named_by_part_and_key_before_any_work(keys, said):
    with pytest.raises(gempin.RequestError) as raised:
        gempin.compose({"part": [*one_part()["part"], *one_part(**keys)["part"]]})
    assert str(raised.value).startswith("part 2: ")
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "one or more parts"),
        ('[part]\ngame = "gyoku"', "double brackets"),
        ("[[parts]]", "did you mean part?"),
        ('game = "gyoku"', "below a [[part]] line"),
        ("[[part]]\ngame = “gyoku”", "line 2"),
    ],
)
def test_a_file_that_is_no_recipe_says_why(cli, tmp_path, text, said):
    (tmp_path / "r.toml").write_text(text, encoding="utf-8")
    ran = cli("compose", "r.toml", "-o", "out.txt")
    assert (ran.code, said in ran.err, (tmp_path / "out.txt").exists()) == (2, True, False)


def test_topping_up_adds_only_what_is_lacking(cli, recipe, tmp_path):
    own = catalog.init(tmp_path / "own", "moss").folder
    files = {path: path.read_bytes() for path in own.iterdir()}
    planned = cli("compose", recipe, "--into", own, "--dry-run", "--json").objects
    assert {path: path.read_bytes() for path in own.iterdir()} == files
    assert cli("compose", recipe, "--into", own, "--json").objects == planned
    assert [chart.id for chart in catalog.Catalog(own)] == [each["id"] for each in planned]
    assert "nothing to add" in cli("compose", recipe, "--into", own).err
    catalog.retire(own, "moss-marker-4x6-002")
    [new] = gempin.compose(recipe, into=own)
    assert (new.id, new.tags) == ("moss-marker-4x6-006", ("Windows", "冬"))
    assert not any(
        row.near for row in gempin.report([e.chart for e in catalog.Catalog(own).entries(retired=True)]).rows
    )


def test_an_interrupted_run_leaves_a_sound_catalog_which_the_next_one_finishes(recipe, tmp_path, monkeypatch):
    own, real = catalog.init(tmp_path / "own", "moss").folder, Writer.add

    def add(writer, offers, *others, **options):
        if offers[0][0].chart.game == "marker":
            raise KeyboardInterrupt
        return real(writer, offers, *others, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Writer, "add", add)
        with pytest.raises(KeyboardInterrupt):
            gempin.compose(recipe, into=own)
    assert (len(catalog.Catalog(own)), bool(catalog.verify(own))) == (6, True)
    assert [chart.game for chart in gempin.compose(recipe, into=own)] == ["marker"] * 5


def test_a_time_limit_is_a_shortfall(cli, recipe):
    ran = cli("compose", recipe, "--timeout", 0.001)
    assert (ran.code, "time limit of 0.001 s ran out after 0 of 11" in ran.err) == (3, True)


def test_the_published_recipe_is_met_and_never_alters_a_pinned_chart(tmp_path):
    assert list(gempin.compose(BUNDLED / "recipe.toml", into=BUNDLED, dry_run=True)) == []
    copy = shutil.copytree(BUNDLED, tmp_path / "copy")
    catalog.retire(copy, "gyoku-5x5-001")
    assert [chart.id for chart in gempin.compose(copy / "recipe.toml", into=copy, seed=1)] == ["gyoku-5x5-061"]
    assert (copy / "pins.sha256").read_text().startswith((BUNDLED / "pins.sha256").read_text())


@pytest.mark.slow
def test_a_harder_part_goes_on_from_where_the_easier_one_ended():
    parts = [{"game": "marker", "size": 5, "count": 14, "grade": grade} for grade in ("easy", "medium")]
    assert gempin.report(gempin.compose({"seed": 3, "part": parts}), strict=True)


def test_without_a_seed_a_secret_one_is_drawn_and_said_and_kept_out_of_the_catalog(cli, tmp_path):
    (tmp_path / "r.toml").write_text('[[part]]\ngame = "marker"\nsize = 5\ncount = 2\ngrade = "easy"')
    for command in (["compose", "r.toml"], ["generate", "marker", "--size", 5, "--count", 2]):
        runs = [cli(*command) for _ in range(3)]
        seeds = [int(re.match(r"seed (\d+)\n", ran.err)[1]) for ran in runs]
        assert (len({ran.out for ran in runs}), 2**40 < max(seeds) < 2**53) == (3, True)
        assert cli(*command, "--seed", seeds[0]).out == runs[0].out
    own = catalog.init("own", "moss").folder
    (tmp_path / "week.toml").write_text('[[part]]\ngame = "gyoku"\nsize = 5\ngrade = "easy"\ndays = ["mon"]\n')
    week = "week.toml", "--dates", "..today+7"
    for arguments, is_said in {
        ("r.toml", "--into", own, "--dry-run"): True,
        (*week, "--into", own, "--dry-run"): True,
        (*week, "--into", own): False,
        ("r.toml", "--into", own): False,
        week: False,
    }.items():
        ran = cli("compose", *arguments)
        assert (ran.code, bool(re.search(r"[0-9]{11}", ran.err + ran.out))) == (0, is_said), arguments


@pytest.mark.parametrize(("keys", "has_jumps"), [({"count": 4}, True), ({"count": 4, "score": "30..45"}, False)])
def test_compose_names_a_jump_exactly_when_report_flags_one(keys, has_jumps):
    notes = []
    found = gempin.report(gempin.compose(one_part(game="marker", **keys), on_note=notes.append), strict=True)
    assert (any("jump" in note for note in notes), not found) == (has_jumps, has_jumps)


def test_two_runs_at_once_add_what_the_recipe_asks_for_and_no_more(recipe, tmp_path):
    own = catalog.init(tmp_path / "own", "moss").folder
    first, second = (Composer(ComposeRequest(recipe, seed=seed, into=own)).run() for seed in (1, 2))
    next(first)
    assert [len(list(run)) for run in (second, first)] == [5, 5]
    assert [chart.game for chart in catalog.Catalog(own)] == ["gyoku"] * 6 + ["marker"] * 5


def test_a_run_with_nothing_to_add_finishes_a_killed_write(cli, recipe, tmp_path):
    own = catalog.init(tmp_path / "own", "moss").folder
    gempin.compose(recipe, into=own)
    whole = (own / "charts.jsonl").read_text()
    (own / "charts.jsonl").rename(own / "unfinished-write.charts")
    (own / "charts.jsonl").write_text("".join(whole.splitlines(keepends=True)[:6]))
    assert "nothing to add" in cli("compose", recipe, "--into", own).err
    assert ((own / "charts.jsonl").read_text(), list(own.glob("unfinished*"))) == (whole, [])


@pytest.mark.parametrize("command", ["generate", "compose"])
def test_near_twins_of_excluded_charts_are_never_given_out(cli, tmp_path, monkeypatch, command):
    """This window has only a few solutions."""
    monkeypatch.setattr("gempin.generating.supply.MOST_PATIENCE", 20)
    (tmp_path / "window.txt").write_text("# . . #\n. . . .\n. . . .\n# . . #\n")
    (tmp_path / "r.toml").write_text('[[part]]\ngame = "marker"\nstart = "window.txt"\ncount = 6')
    old = list(gempin.generate("marker", start="window.txt", count=3, seed=1))
    (tmp_path / "old.txt").write_text("\n".join(chart.code for chart in old))
    asked = ["marker", "--from", "window.txt", "--count", 6] if command == "generate" else ["r.toml"]
    ran = cli(command, *asked, "--exclude", "old.txt", "--seed", 2, "--json")
    rows = gempin.report([*old, *(gempin.read(*(each["code"] for each in ran.objects)))]).rows
    assert not {chart.code for chart in old} & {code for row in rows[len(old) :] for code in row.near}
    assert ran.code == 3
