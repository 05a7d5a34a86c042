"""The scripts that set a checkout up, and what CI starts from."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.helpers import ROOT, git


def fake_python(folder, name, version):
    """Answers the version check as that Python would, and otherwise says its name."""
    lie = f"import sys; sys.version_info = {version}; "
    (folder / name).write_text(f'#!/bin/sh\n[ "$1" = -c ] && exec {sys.executable} -c "{lie}$2"\necho {name}\n')
    (folder / name).chmod(0o755)


def set_up(folder):
    script = ["/bin/sh", "-c", f"root=.; . {ROOT}/scripts/setup.sh"]
    return subprocess.run(script, env={"PATH": str(folder)}, capture_output=True, text=True)


def test_a_python_that_is_too_new_gives_way_to_one_that_works(tmp_path):
    fake_python(tmp_path, "python3", (3, 15, 0))
    ran = set_up(tmp_path)
    assert ran.returncode == 2
    assert "3.11, 3.12, 3.13 or 3.14" in ran.stderr
    fake_python(tmp_path, "python3.12", (3, 12, 0))
    assert set_up(tmp_path).stderr == "python3.12\n"


@pytest.fixture
def origin(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "origin" / "scripts")
    for path in ROOT.glob(".gitattributes"):
        shutil.copy(path, tmp_path / "origin")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "One"], ["commit", "--allow-empty", "-m", "Two"]):
        git(tmp_path / "origin", *arguments)
    return tmp_path / "origin"


def test_a_clone_that_converts_line_ends_keeps_its_scripts(origin, tmp_path):
    git(tmp_path, "clone", "-c", "core.autocrlf=true", origin, "clone")
    assert b"\r" not in (tmp_path / "clone" / "scripts" / "gempin").read_bytes()


def test_ci_finds_a_commit_to_compare_with_after_a_force_push(origin, tmp_path):
    first, dropped = git(origin, "rev-parse", "HEAD~1", "HEAD").split()
    git(origin, "commit", "--amend", "--allow-empty", "-m", "Three")
    git(tmp_path, "clone", origin.as_uri(), "clone")

    def base(wanted):
        environment = os.environ | {"CATALOG_BASE": wanted}
        return subprocess.check_output([ROOT / ".ci" / "base"], cwd=tmp_path / "clone", env=environment, text=True)

    assert [base(each).strip() for each in (dropped, "1" * 40, "")] == [dropped, first, first]
