"""The package works away from the checkout. Its dependencies come from this environment, to spare a download."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import catalog
from gempin.web.assets import assets_of
from tests.support.helpers import GYOKU, ROOT, git

PACKAGES = ("chartkit", "gyoku", "marker", "proofs", "catalog", "gempin")
OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]


def run(*command, **options):
    ran = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.parametrize("way", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_generates_verifies_and_has_its_data(tmp_path, way):
    source, target = tmp_path / "source", tmp_path / "installed"
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    if way == "wheel":
        run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", tmp_path, source)
        [wanted] = tmp_path.glob("*.whl")
        assert {f"{name}/py.typed" for name in PACKAGES} <= set(zipfile.ZipFile(wanted).namelist())
    else:
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            git(source, *arguments)
        wanted = f"git+{source.as_uri()}"
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", target, wanted)

    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    where = run(sys.executable, "-c", f"for name in {PACKAGES}: print(__import__(name).__file__)", **away)
    assert all(line.startswith(str(target)) for line in where.splitlines())
    made = run(target / "bin" / "gempin", "generate", "marker", "--size", 7, **away)
    assert run(target / "bin" / "gempin", "verify", "-", "gyoku-6x6-060", input=made, **away).count(": unique") == 2
    catalog.add(catalog.init(tmp_path / "own", "moss").folder, [GYOKU])
    run(target / "bin" / "gempin", "site", "site", "--catalog", "own", **away)
    # The folder's name is a hash of all the scripts and styles.
    assert (tmp_path / "site" / assets_of("atlas")).exists()
