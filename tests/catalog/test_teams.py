"""Two git branches that change one catalog, dry runs, and the pre-commit hooks."""

import os
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import replace
from datetime import date
from itertools import count

import pytest

import catalog
import gempin
from tests.support.helpers import AMBIGUOUS, ROOT, git, python

CHARTS = catalog.charts("gyoku", 5)


def moss(number):
    return f"moss-gyoku-5x5-{number:03}"


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Change the catalog")


def set_tags(folder, old, new):
    path = folder / "charts.jsonl"
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.fixture
def folder(tmp_path):
    """On the branch `mine`. Both it and `trunk` have added, tagged and retired charts."""
    own = catalog.init(tmp_path / "own", "moss").folder
    catalog.add(own, CHARTS[:4], tag=["old", "gone"])
    git(tmp_path, "init", "--initial-branch", "trunk")
    commit(own)
    git(own, "branch", "mine")
    catalog.add(own, [CHARTS[10], CHARTS[11]], tag="theirs")
    catalog.retire(own, moss(2))
    set_tags(own, '["old","gone"]', '["old","theirs"]')
    commit(own)
    git(own, "checkout", "mine")
    catalog.add(own, [CHARTS[20], CHARTS[11].mirrored()], tag="mine")
    catalog.replace(own, moss(3), CHARTS[21])
    catalog.add(own, [CHARTS[22]])
    catalog.retire(own, [moss(4), moss(8)])
    set_tags(own, '["old","gone"]', '["old","gone","mine"]')
    commit(own)
    return own


def merge(folder, branch):
    with pytest.raises(subprocess.CalledProcessError):
        git(folder, "merge", branch)


def check_joined(folder):
    entries = catalog.Catalog(folder).entries(retired=True)
    assert [entry.chart for entry in entries] == [CHARTS[at] for at in (0, 1, 2, 3, 10, 11, 20, 21, 22)]
    assert [entry.id for entry in entries] == [moss(number) for number in range(1, 10)]
    assert [entry.id for entry in entries if entry.retired] == [moss(2), moss(3), moss(4), moss(9)]
    assert (entries[0].chart.tags, entries[5].chart.tags) == (("old", "theirs", "mine"), ("theirs", "mine"))
    assert entries[2].replaced_by == moss(8)
    assert catalog.verify(folder, against="trunk")


@pytest.mark.parametrize("when", ["before a merge", "merging trunk", "merging into trunk"])
def test_rebase_keeps_all_that_both_branches_did(folder, cli, when):
    if when == "merging into trunk":
        git(folder, "checkout", "trunk")
    if when != "before a merge":
        merge(folder, "trunk" if when == "merging trunk" else "mine")
        for command in (["verify"], ["list"], ["retire", moss(1)], ["add", CHARTS[30].code]):
            ran = cli("catalog", *command, "--catalog", folder)
            assert (ran.code, "gempin catalog rebase" in ran.out + ran.err) == (1, True), command
    ran = cli("catalog", "rebase", "trunk", "--catalog", folder, "--json")
    assert [(each["was"], each["id"]) for each in ran.objects] == [
        (moss(a), moss(b)) for a, b in ((5, 7), (7, 8), (8, 9))
    ]
    check_joined(folder)
    assert catalog.rebase(folder, "trunk").moved == ()
    commit(folder)
    check_joined(folder)


def test_a_branch_that_was_rebased_and_committed_can_still_be_merged(folder):
    catalog.rebase(folder, "trunk")
    commit(folder)
    merge(folder, "trunk")
    assert catalog.rebase(folder, "trunk").moved == ()
    check_joined(folder)


def test_a_chart_that_both_added_is_dropped_and_a_clash_is_told(folder):
    catalog.add(folder, [replace(CHARTS[10], title="Mine")])
    catalog.replace(folder, moss(1), CHARTS[30])
    commit(folder)
    git(folder, "checkout", "trunk")
    catalog.replace(folder, moss(1), CHARTS[31])
    commit(folder)
    git(folder, "checkout", "mine")
    rebased = catalog.rebase(folder, "trunk")
    assert catalog.Moved(moss(9), moss(5), dropped=True) in rebased.moved
    assert [note.split(";")[0] for note in rebased.notes] == [f"{moss(1)}: both branches set replaced_by"]
    assert catalog.Catalog(folder).load(moss(5)).title == "Mine"
    assert catalog.verify(folder, against="trunk")


def test_rebase_refuses_what_it_cannot_join_and_changes_nothing(folder, cli):
    git(folder, "branch", "older", "trunk~")
    merge(folder, "trunk")
    before = (folder / "charts.jsonl").read_bytes()
    for ref, said in (("no-such-ref", "no-such-ref"), ("older", "neither of its two sides")):
        ran = cli("catalog", "rebase", ref, "--catalog", folder)
        assert (ran.code, said in ran.err, (folder / "charts.jsonl").read_bytes()) == (2, True, before)


KILLED = """
import os, signal, catalog
steps = iter(range({step}))
real = os.replace
def dying(*arguments):
    if next(steps, None) is None:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*arguments)
os.replace = dying
catalog.rebase({folder!r}, "trunk")
"""


@pytest.mark.parametrize("in_a_merge", [False, True])
@pytest.mark.slow
def test_a_rebase_killed_at_any_step_loses_nothing(folder, tmp_path_factory, in_a_merge):
    if in_a_merge:
        merge(folder, "trunk")
    for step in count():
        copy = shutil.copytree(folder.parent, tmp_path_factory.mktemp("copy") / "repository") / "own"
        if python(KILLED.format(step=step, folder=str(copy))).returncode == 0:
            break
        assert in_a_merge or catalog.verify(copy)
        catalog.rebase(copy, "trunk")
        check_joined(copy)
        assert not list(copy.glob("unfinished*"))
    assert step == 5


def test_a_dry_run_says_all_that_add_would_and_writes_nothing(folder, cli):
    arguments = ["catalog", "add", "gyoku-4x4-029", "gyoku-4x4-040", "gyoku-4x4-040", AMBIGUOUS.code, "--json"]
    (folder / ".lock").unlink(missing_ok=True)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    dry = cli(*arguments, "--catalog", folder, "--dry-run")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    real = cli(*arguments, "--catalog", folder)
    assert (dry.code, dry.out) == (real.code, real.out)
    assert "a near twin" in dry.err


def test_several_ids_are_retired_and_restored_all_or_not_at_all(folder, cli):
    assert cli("catalog", "retire", moss(1), moss(99), "--catalog", folder).code == 2
    assert len(catalog.Catalog(folder)) == 5
    assert cli("catalog", "retire", moss(1), moss(2), moss(3), "--catalog", folder).code == 0
    assert (len(catalog.Catalog(folder)), catalog.Catalog(folder).entry(moss(3)).replaced_by) == (3, moss(7))
    assert cli("catalog", "restore", moss(1), moss(3), "--catalog", folder).code == 0
    assert len(catalog.Catalog(folder)) == 5


HOOKS = """repos:
  - repo: {repository}
    rev: v1
    hooks:
      - id: gempin-verify
        files: ^drafts/
      - id: gempin-catalog-verify
        args: [--catalog, own]
"""


@pytest.mark.slow
def test_the_hooks_pass_and_fail_under_pre_commit(folder, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in ("chartkit", "gyoku", "marker", "proofs", "catalog", "gempin"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, source)
    git(source, "init")
    commit(source)
    git(source, "tag", "v1")
    project = folder.parent
    (project / ".pre-commit-config.yaml").write_text(HOOKS.format(repository=source))
    (project / "drafts").mkdir()
    # The libraries come from this environment, to spare a download. To pip, 0 turns that NO_ option on.
    offline = {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_IGNORE_INSTALLED": "1"}
    offline |= {"PYTHONPATH": sysconfig.get_path("purelib"), "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("home"))}

    def outcomes(chart, staged_only=False):
        (project / "drafts" / "one.txt").write_text(chart.code)
        git(project, "add", "--all")
        command = [sys.executable, "-m", "pre_commit", "run", *([] if staged_only else ["--all-files"])]
        said = subprocess.run(command, cwd=project, env=os.environ | offline, capture_output=True, text=True).stdout
        return [line[-6:] for line in said.splitlines() if "......" in line] or said

    assert outcomes(CHARTS[0]) == ["Passed", "Passed"]
    set_tags(folder, '"grade":"easy"', '"grade":"hard"')
    assert outcomes(AMBIGUOUS) == ["Failed", "Failed"]
    set_tags(folder, '"grade":"hard"', '"grade":"easy"')
    commit(project)
    git(project, "rm", "own/pins.sha256")
    assert outcomes(CHARTS[0], staged_only=True) == ["Passed", "Failed"]


def test_a_correction_gets_the_date_that_the_other_branch_gave_its_chart(folder, clock):
    git(folder, "checkout", "trunk")
    catalog.schedule(folder, moss(3), "2027-02-01", undated="hold")
    commit(folder)
    git(folder, "checkout", "mine")
    catalog.rebase(folder, "trunk")
    clock.pass_days(30)
    assert [(each.chart, each.release) for each in catalog.Catalog(folder).entries(retired=True, state="out")] == [
        (CHARTS[21], date(2027, 2, 1))
    ]


@pytest.mark.parametrize("when", ["before a merge", "in a merge", "in a clone", "named by its remote"])
def test_rebase_refuses_to_move_an_id_of_the_default_branch(folder, cli, tmp_path, when):
    git(folder, "checkout", "trunk")
    ref, default = "mine", "trunk"
    if when == "in a merge":
        merge(folder, "mine")
    elif when != "before a merge":
        if when == "named by its remote":
            git(folder, "branch", "--move", default := "live")
        git(tmp_path, "clone", ".", "clone")
        folder, ref, default = tmp_path / "clone" / "own", "origin/mine", f"origin/{default}"
    before = (folder / "charts.jsonl").read_bytes()
    ran = cli("catalog", "rebase", ref, "--catalog", folder)
    assert (ran.code, (folder / "charts.jsonl").read_bytes()) == (2, before)
    assert f"gempin catalog rebase {default} " in ran.err


def test_what_the_default_branch_has_not_pushed_gives_way_to_its_remote(folder, tmp_path):
    git(folder, "checkout", "trunk")
    git(tmp_path, "clone", ".", "clone")
    clone = tmp_path / "clone" / "own"
    for each, chart in ((clone, CHARTS[30]), (folder, CHARTS[31])):
        catalog.add(each, [chart])
        git(each, "commit", "--all", "--message", "Add a chart")
    git(clone, "fetch")
    assert catalog.rebase(clone, "origin/trunk").moved == (catalog.Moved(moss(7), moss(8)),)


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("into", ["mine", "trunk"])
def test_edits_made_in_a_conflicted_merge_are_kept(folder, style, into):
    git(folder, "config", "merge.conflictStyle", style)
    git(folder, "checkout", into)
    merge(folder, "trunk" if into == "mine" else "mine")
    path = folder / "charts.jsonl"
    edited = [CHARTS[at] for at in (1, 2, 10, 20)]
    text = path.read_text()
    for chart in edited:
        text = text.replace(f'"code":"{chart.code}"', f'"code":"{chart.code}","title":"Edited"')
    path.write_text(text)
    catalog.rebase(folder, "trunk")
    check_joined(folder)
    assert [each.chart for each in catalog.Catalog(folder).entries(retired=True) if each.chart.title] == edited


@pytest.mark.parametrize(
    ("line", "said"),
    [("my note", "is no chart"), (gempin.convert(CHARTS[40], "json"), "neither branch has")],
    ids=["words", "a chart"],
)
def test_an_edit_that_cannot_be_kept_stops_the_rebase(folder, line, said):
    merge(folder, "trunk")
    path = folder / "charts.jsonl"
    path.write_text(text := f"{line}\n{path.read_text()}")
    with pytest.raises(catalog.CatalogError, match=f"line 1 of .* {said}"):
        catalog.rebase(folder, "trunk")
    assert path.read_text() == text


def test_taking_one_sides_file_loses_nothing_of_the_other(folder):
    merge(folder, "trunk")
    git(folder, "checkout", "--theirs", "charts.jsonl")
    catalog.rebase(folder, "trunk")
    check_joined(folder)


def test_a_hook_in_a_linked_worktree_compares_each_catalog_with_its_own_past(folder, tmp_path, monkeypatch):
    catalog.add(catalog.init(tmp_path / "other", "fern").folder, CHARTS[:1])
    commit(folder)
    git(folder, "worktree", "add", tmp_path / "linked")
    monkeypatch.setenv("GIT_DIR", git(tmp_path / "linked", "rev-parse", "--absolute-git-dir").strip())
    assert catalog.verify(tmp_path / "linked" / "own", against="HEAD")
    assert not catalog.verify(tmp_path / "linked" / "own", against="trunk")


def test_a_shallow_clone_is_named_as_the_cause(folder, cli, tmp_path):
    git(tmp_path, "clone", "--depth", "1", "--no-single-branch", tmp_path.as_uri(), "shallow")
    for command in (["verify", "--against", "HEAD~1"], ["rebase", "origin/trunk"]):
        ran = cli("catalog", *command, "--catalog", "shallow/own")
        assert (ran.code, "this clone is shallow" in ran.err, "fetch-depth: 0" in ran.err) == (2, True, True)


@pytest.fixture
def fork(tmp_path, clock):
    """Makes a commit with each function on its own branch, and stays on `mine`."""
    own = catalog.init(tmp_path / "own", "moss").folder
    catalog.add(own, CHARTS[:3])
    git(tmp_path, "init", "--initial-branch", "trunk")

    def branches(theirs, ours):
        commit(own)
        git(own, "branch", "mine")
        for branch, change in (("trunk", theirs), ("mine", ours)):
            git(own, "checkout", branch)
            change()
            commit(own)

    return own, branches


def timings(folder):
    return [(each.state, each.release and each.release.day) for each in catalog.Catalog(folder).entries()]


@pytest.mark.parametrize("is_migrated", [False, True])
def test_a_first_date_typed_on_a_branch_does_not_release_what_the_other_holds(fork, is_migrated):
    own, branches = fork

    def ours():
        set_tags(own, '"grade"', '"release":"2027-01-20","grade"')
        if is_migrated:
            catalog.schedule(own, moss(1), "2027-01-20")

    branches(lambda: catalog.schedule(own, moss(3), "today", undated="hold"), ours)
    catalog.rebase(own, "trunk")
    assert timings(own) == [("due", 20), ("held", None), ("out", 10)]


def test_an_id_of_the_default_branch_does_not_get_a_twin_of_its_chart(fork):
    own, branches = fork
    branches(lambda: catalog.add(own, [CHARTS[9]]), lambda: catalog.add(own, [CHARTS[9].mirrored()]))
    git(own, "checkout", "trunk")
    with pytest.raises(catalog.CatalogError, match="the default branch"):
        catalog.rebase(own, "mine")


@pytest.mark.parametrize("settled", ["both", "ours", "theirs", "all of ours", "all of theirs"])
def test_a_correction_follows_its_chart_however_the_conflict_was_settled(fork, settled):
    own, branches = fork
    catalog.schedule(own, moss(1), "2027-01-15", undated="hold")
    branches(
        lambda: (catalog.schedule(own, moss(1), "2027-01-25"), catalog.add(own, [CHARTS[9]])),
        lambda: catalog.replace(own, moss(1), CHARTS[8]),
    )
    merge(own, "trunk")
    if settled.startswith("all"):
        git(own, "checkout", f"--{settled.split()[-1]}", ".")
    else:
        lines = [line for line in (own / "charts.jsonl").read_text().splitlines(True) if line.startswith("{")]
        first = [line for line in lines if line.startswith(f'{{"id":"{moss(1)}"')]
        dropped = {"ours": first[1], "theirs": first[0]}.get(settled)
        (own / "charts.jsonl").write_text("".join(line for line in lines if line != dropped))
    catalog.rebase(own, "trunk")
    assert timings(own) == [*[("held", None)] * 3, ("due", 25)]
    assert catalog.Catalog(own).entry(moss(1)).replaced_by == moss(5)


def test_a_date_that_is_typed_in_a_conflict_wins_over_both_branches(fork):
    own, branches = fork
    branches(
        lambda: catalog.schedule(own, moss(1), "2027-01-15", undated="hold"),
        lambda: catalog.schedule(own, moss(1), "2027-01-16", undated="hold"),
    )
    merge(own, "trunk")
    set_tags(own, "2027-01-16", "2027-01-30")
    assert (catalog.rebase(own, "trunk").notes, timings(own)[0]) == ((), ("due", 30))
