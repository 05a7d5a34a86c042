"""Certificates on disk, named by a hash of the chart's code so that any copy of the chart finds them."""

import re
from functools import cached_property
from pathlib import Path

from catalog.ids import fingerprint
from chartkit.puzzle import Puzzle
from gempin.files.output import write_file
from proofs.certificate import Certificate

HASH_LENGTH = 16


class CertificateFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, chart: Puzzle, certificate: Certificate) -> dict[str, str]:
        """Returns the paths of the two files."""
        rows, cols = chart.shape
        # An id is users' text: it must not lead out of the folder.
        name = re.sub(r"[^A-Za-z0-9]+", "-", chart.id or "").strip("-")[:60] or f"{chart.game}-{rows}x{cols}"
        cnf = self.folder / f"{name}-{fingerprint(chart)[:HASH_LENGTH]}.cnf"
        paths = {"cnf": cnf, "proof": cnf.with_suffix(".drat")}
        for key, text in (("proof", certificate.proof), ("cnf", certificate.cnf)):
            write_file(paths[key], text)
        return {key: str(path) for key, path in paths.items()}

    def find(self, chart: Puzzle) -> Path | None:
        """The chart's CNF file. The proof is the `.drat` beside it."""
        return self._by_hash.get(fingerprint(chart)[:HASH_LENGTH])

    @cached_property
    def _by_hash(self) -> dict[str, Path]:
        return {path.stem[-HASH_LENGTH:]: path for path in sorted(self.folder.glob("*.cnf"))}


def read_certificate(cnf: Path, proof: Path) -> Certificate:
    return Certificate(*(path.read_text(encoding="utf-8-sig", errors="replace") for path in (cnf, proof)))
