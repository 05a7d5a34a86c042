"""A program that was written against a release keeps working, and a type checker can follow it."""

import re
import subprocess
import sys

import pytest

import catalog
from tests.support import interface
from tests.support.helpers import ROOT

RELEASES = sorted((ROOT / "tests/data/releases").glob("*.txt"))


def test_every_release_keeps_its_names_parameters_options_and_json_keys():
    now = interface.promises()
    broken = {path.stem: sorted(set(path.read_text().splitlines()) - now) for path in RELEASES}
    assert broken == {"1.0.0": [], "1.2.0": []} | {path.stem: [] for path in RELEASES}


@pytest.mark.slow
def test_a_users_program_passes_strict_type_checking(tmp_path):
    program = ROOT / "tests/data/typed_program.py"
    checked = subprocess.run([sys.executable, "-m", "mypy", "--strict", program], cwd=tmp_path, capture_output=True)
    assert checked.returncode == 0, checked.stdout.decode()
    subprocess.run([sys.executable, program], cwd=tmp_path, check=True)


def test_the_type_checker_knows_the_published_ids():
    gyoku, marker = (ROOT / "catalog/published_ids.pyi").read_text().split("MarkerId")
    for game, listed in (("gyoku", gyoku), ("marker", marker)):
        assert re.findall(r'"(.*?)"', listed) == [entry.id for entry in catalog.Catalog().entries(game, retired=True)]
