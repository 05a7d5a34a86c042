"""The import contracts catch a judge that borrows from the fast solver or from another judge."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.helpers import ROOT

BORROWINGS = {
    "marker.rules": "marker.placements",
    "proofs.marker_cnf": "marker.placements",
    "proofs.marker_cpsat": "marker.rules",
    "proofs.gyoku_cnf": "proofs.gyoku_cpsat",
    "proofs.verdict": "marker.search",
    "proofs.judges": "gyoku.search",
    "proofs.formulas": "chartkit.solving.candidates",
    "gyoku.rules": "gyoku.explaining.techniques",
    "marker.chart": "marker.search",
    "gyoku.chart": "gyoku.drawing.paper",
    "proofs.conflicts": "chartkit.games",
    "gempin.analysis.facts": "gempin.printing.print_options",
    "gempin.web.common.http": "gempin.web.atlas.edition",
}


def test_each_borrowing_breaks_a_contract(tmp_path):
    for name in ("chartkit", "gyoku", "marker", "proofs", "catalog", "gempin"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__", "static"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for judge, lender in BORROWINGS.items():
        with (tmp_path / f"{judge.replace('.', '/')}.py").open("a") as source:
            source.write(f"import {lender}\n")
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 1
    for judge, lender in BORROWINGS.items():
        assert f"{judge} -> {lender}" in ran.stdout
