"""Certificates on disk, named by a hash of the chart's code so that any copy of the chart finds them."""

import re
from collections.abc import Callable
from pathlib import Path

from catalog.ids import fingerprint
from chartkit.puzzle import Puzzle
from gempin.files.output import write_file
from proofs.certificate import Certificate

HASH_LENGTH = 16


def write_certificate(folder: Path, chart: Puzzle, certificate: Certificate) -> dict[str, str]:
    """Returns the paths of the two files."""
    rows, cols = chart.shape
    # An id is users' text: it must not lead out of the folder.
    name = re.sub(r"[^A-Za-z0-9]+", "-", chart.id or "").strip("-")[:60] or f"{chart.game}-{rows}x{cols}"
    cnf = folder / f"{name}-{fingerprint(chart)[:HASH_LENGTH]}.cnf"
    write_file(proof := cnf.with_suffix(".drat"), certificate.proof)
    write_file(cnf, certificate.cnf)
    return {"cnf": str(cnf), "proof": str(proof)}


def certificate_finder(folder: Path) -> Callable[[Puzzle], Path | None]:
    """It gives a chart's CNF file. The proof is the `.drat` beside it."""
    by_hash = {path.stem[-HASH_LENGTH:]: path for path in sorted(folder.glob("*.cnf"))}
    return lambda chart: by_hash.get(fingerprint(chart)[:HASH_LENGTH])


def read_certificate(cnf: Path, proof: Path) -> Certificate:
    return Certificate(*(path.read_text(encoding="utf-8-sig", errors="replace") for path in (cnf, proof)))
