"""The site's files: the static ones, and the list of charts. No solution is among them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catalog.reader import Catalog
from chartkit.games import KITS
from chartkit.puzzle import Puzzle
from gempin.files.output import write_file
from gempin.web import MEDIA_TYPES, static_folder

DATA = "charts.json"
FORMAT = "gempin-site"


@dataclass(frozen=True)
class Card:
    chart: Puzzle
    grade: str
    id: str | None
    """Only a chart with an id has records."""
    retired: bool = False
    replaced_by: str | None = None

    def to_dict(self) -> dict[str, Any]:
        known = {"id": self.id, "code": self.chart.code, "grade": self.grade, "retired": self.retired}
        known["replacedBy"] = self.replaced_by
        return {key: value for key, value in known.items() if value} | self.chart.credits


def cards_of(catalog: Catalog) -> list[Card]:
    """Retired charts have no place in the atlas, but their links still work."""
    entries = catalog.entries(retired=True)
    return [Card(entry.chart, entry.grade, entry.id, entry.retired, entry.replaced_by) for entry in entries]


def site_data(cards: Iterable[Card], *, served: bool) -> bytes:
    """The content of `charts.json`. A site that is not `served` makes no request for records or hints."""
    games = {
        name: {
            "title": kit.title,
            "rules": kit.rules,
            "example": kit.example.code,
            "exampleSolution": kit.example_solution,
            "exampleNote": kit.example_note,
        }
        for name, kit in KITS.items()
    }
    data = {"format": FORMAT, "served": served, "games": games, "charts": [card.to_dict() for card in cards]}
    return json.dumps(data, separators=(",", ":")).encode()


def _static_files() -> dict[str, bytes]:
    files = {
        f"{page}/static/{path.relative_to(static_folder(page)).as_posix()}": path.read_bytes()
        for page in ("common", "atlas")
        for path in sorted(static_folder(page).rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    files["index.html"] = files.pop("atlas/static/index.html")
    return files


def write_site(folder: Path, cards: Iterable[Card]) -> None:
    """Write the site, or refresh one that was written before. No other file is touched."""
    files = {DATA: site_data(cards, served=False)} | _static_files()
    data = folder / DATA
    is_ours = data.is_file() and data.read_bytes().startswith(f'{{"format":"{FORMAT}"'.encode())
    if not is_ours and (taken := [name for name in files if (folder / name).exists()]):
        raise FileExistsError(f"{folder / taken[0]} is not part of a Gempin site, and would be overwritten")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / name, content)
