"""Whatever a user asks for is done, refused or remarked on, from the command line and from Python alike."""

import re
from pathlib import Path

import numpy as np
import pytest

import catalog
import gempin
import gyoku
import marker
from catalog.store import catalogs_under
from gempin.printing import print_charts
from tests.support.helpers import GYOKU, GYOKU_SOLUTION, MARKER, MARKER_SOLUTION, ROOT, python


@pytest.mark.parametrize("folder", ["mine", "data/mine"])
def test_a_user_beside_their_own_catalog_is_told_that_it_is_not_the_one_in_use(cli, folder):
    assert cli("catalog", "list").err == ""
    catalog.init(folder, "moss")
    assert f"add --catalog {folder}\n" in cli("catalog", "list").err
    assert cli("catalog", "verify", "--catalog", folder).err.endswith(f"no fault in {folder}\n")


@pytest.mark.parametrize("command", [["catalog", "verify"], ["site", "out"], ["serve"], ["serve", "--unreleased"]])
def test_beside_a_catalog_of_their_own_a_user_must_say_which_is_meant(cli, command):
    catalog.init("a/b/c/d/mine", "moss")
    Path("a/b/c/d/mine/pins.sha256").unlink()
    ran = cli(*command)
    assert (ran.code, Path("out").exists()) == (2, False)
    assert "--catalog a/b/c/d/mine for yours, or --catalog published for the bundled one" in ran.err


def test_published_names_the_bundled_catalog_unless_the_users_own_has_that_name(cli):
    def checked():
        return cli("catalog", "verify", "--catalog", "published", "--timeout", "1e-9").err

    catalog.init("mine", "moss")
    assert re.fullmatch("340 charts .* 340 faults in the bundled catalog\n", checked())
    assert cli("catalog", "retire", "gyoku-4x4-001", "--catalog", "published").code == 2
    catalog.init("published", "moss")
    assert re.fullmatch("0 charts .* in published\n", checked())


def test_a_checkout_of_gempin_has_no_catalog_of_the_users_own():
    assert [each for each in catalogs_under(ROOT) if each.relative_to(ROOT).parts[0] in ("catalog", "tests")] == []


def test_two_catalogs_are_refused_since_one_would_pass_unread(cli):
    folders = [catalog.init(name, "moss").folder for name in "ab"]
    assert cli("catalog", "verify", "--catalog", folders[0], "--catalog", folders[1]).code == 2


def test_the_bundled_charts_do_not_replace_a_site_of_ones_own_unasked(cli):
    catalog.add(catalog.init(".elsewhere", "moss").folder, [GYOKU])
    assert cli("site", "out", "--catalog", ".elsewhere").code == 0
    ran = cli("site", "out")
    assert (
        ran.code,
        "moss-gyoku-4x4-001 (it is no longer" in ran.err,
        GYOKU.code in Path("out/charts.json").read_text(),
    ) == (
        1,
        True,
        True,
    )


def test_published_is_the_bundled_catalog_unless_a_file_has_that_name(cli):
    assert [chart.id for chart in gempin.read("published")] == [chart.id for chart in catalog.charts()]
    assert len(cli("convert", "published", "--to", "code").out.split()) == 340
    Path("published").write_text(GYOKU.code)
    assert list(gempin.read("published")) == [GYOKU]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("generate gyoku --size 4 --size=5 --seed 1", "--size is given 2 times; only the last, 5, counts"),
        (f"convert {GYOKU.code} --to code -o a --output b -oc", "--output is given 3 times; only the last, c, counts"),
        ("catalog list --grade easy --grade hard", "--grade is given 2 times; only the last, hard, counts"),
    ],
)
def test_an_option_that_is_given_twice_is_remarked_on(cli, arguments, said):
    ran = cli(*arguments.split())
    assert (ran.code, ran.err) == (0, f"gempin: {said}\n")


def test_a_repeatable_option_is_not_remarked_on(cli):
    assert cli("catalog", "list", "--tag", "a", "--tag", "b", "--json", "--json").err == ""


@pytest.mark.parametrize("option", [["--max-clues", 14], ["--symmetry", "mirror"]])
def test_a_run_says_when_its_clues_are_sparse_by_implication(cli, option):
    request = ["generate", "gyoku", "--size", 4, "--seed", 1, *option]
    assert f"{option[0]} implies --clues sparse" in cli(*request).err
    assert cli(*request, "--clues", "sparse").err == ""


def test_the_same_chart_twice_in_a_booklet_is_remarked_on(cli):
    ran = cli("print", GYOKU.code, MARKER.code, GYOKU.code, GYOKU.mirrored().code, "-o", "a.pdf")
    assert (ran.code, ran.err.count("printed twice"), ran.err.count("turned or mirrored")) == (0, 2, 1)


@pytest.mark.parametrize("start", ["gyoku-4x4-001", "a.txt", Path("a.txt"), "own/moss-gyoku-4x4-001"], ids=str)
def test_a_start_is_whatever_the_command_takes(cli, start):
    chart, own = catalog.load("gyoku-4x4-001"), None
    Path("a.txt").write_text(chart.code)
    if "/" in str(start):
        catalog.add(catalog.init("own", "moss").folder, [chart])
        own, start = catalog.Catalog("own"), start.split("/")[1]
    assert list(gempin.generate("gyoku", start=start, catalog=own)) == [chart]
    assert gempin.parse(cli("generate", "gyoku", "--from", start, *["--catalog", "own"] * bool(own)).out) == [chart]


def test_a_start_that_is_not_there_is_named(cli):
    with pytest.raises(gempin.RequestError, match=r"gone\.txt: there is no such file"):
        gempin.generate("gyoku", start="gone.txt")


@pytest.mark.parametrize("option", [{"format": "png"}, {"cell": 20}, {"dpi": 72}])
def test_an_option_of_the_figures_needs_figures(tmp_path, option):
    with pytest.raises(gempin.RequestError, match="goes only with `each`"):
        gempin.print_charts(GYOKU, tmp_path / "a.pdf", **option)


def test_an_option_that_has_no_effect_on_what_is_printed_is_remarked_on(cli):
    assert (
        "--title and --paper had no effect"
        in cli("print", GYOKU.code, "-o", "a.svg", "--title", "A", "--paper", "a5").err
    )
    assert "`dpi` had no effect" in gempin.print_charts(GYOKU, each="figures", dpi=72)[0]


def test_a_huge_png_is_refused_before_any_proof(cli, monkeypatch):
    monkeypatch.setattr(print_charts, "proved", None)
    ran = cli("print", GYOKU.code, "--each", "figures", "--format", "png", "--cell", 50, "--dpi", 1200)
    assert (ran.code, list(Path().iterdir())) == (2, [])
    assert "182 million pixels, and the limit is 50 million" in ran.err


MALFORMED = [None, 7, 1.5, "", "....", b"....", [], [None] * 4, [7] * 4, [[[]] * 4] * 4, [[{}] * 4] * 4, iter(int, 1)]


@pytest.mark.parametrize(
    ("rules", "chart", "solution"), [(gyoku, GYOKU, GYOKU_SOLUTION), (marker, MARKER, MARKER_SOLUTION)]
)
def test_a_malformed_answer_is_no_solution(rules, chart, solution):
    near = [
        solution[:-1],
        [*solution, solution[0]],
        dict.fromkeys(solution),
        set(solution),
        [[row] for row in solution],
    ]
    assert [rules.is_solution(chart, answer) for answer in MALFORMED + near] == [False] * len(MALFORMED + near)
    as_lists = [list(row) for row in solution]
    assert all(rules.is_solution(chart, answer) for answer in (solution, as_lists, np.array(as_lists, dtype=object)))


@pytest.mark.parametrize(
    ("module", "package", "arguments"),
    [
        ("click", "click", "--help"),
        ("pysat", "python-sat", "verify gyoku-4x4-001"),
        ("ortools", "ortools", "generate gyoku --size 4"),
        ("psutil", "psutil", "verify gyoku-4x4-001 gyoku-4x4-002 --jobs 2"),
        ("PIL", "pillow", "print gyoku-4x4-001 --each figures --format png"),
        ("starlette", "starlette", "serve"),
    ],
)
def test_a_missing_dependency_is_named(tmp_path, module, package, arguments):
    script = f"import sys; sys.modules[{module!r}] = None; from gempin.cli import run; exit(run({arguments.split()}))"
    ran = python(script, cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert f"needs the package {package}," in ran.stderr
    assert "bug" not in ran.stderr
