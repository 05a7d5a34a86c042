"""The site's files: the static ones, and the list of charts on one day. No published solution is among them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from catalog.reader import Catalog
from catalog.site_settings import SiteSettings
from chartkit.budget import Budget
from chartkit.errors import OutOfBudgetError
from chartkit.games import KITS
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import GRADES
from gempin.analysis.explanation import score_of
from gempin.files.output import write_file
from gempin.web import MEDIA_TYPES, index_page, static_folder
from gempin.workers.parallel_map import Workers

DATA, SCORES = "charts.json", "scores.json"
FORMAT = "gempin-site"
SCORING_STEPS = 300_000


@dataclass(frozen=True)
class Card:
    chart: Puzzle
    grade: str
    id: str | None
    """Only a chart with an id has records."""
    retired: bool = False
    replaced_by: str | None = None
    release: date | None = None

    def to_dict(self) -> dict[str, Any]:
        known: dict[str, Any] = {"id": self.id, "code": self.chart.code, "grade": self.grade, "retired": self.retired}
        known |= {"replacedBy": self.replaced_by, "release": self.release and self.release.isoformat()}
        return {key: value for key, value in {**known, "tags": self.chart.tags}.items() if value} | self.chart.credits


@dataclass(frozen=True)
class Edition:
    """All that players may know of a catalog on one day. Every file and route is made from this alone."""

    cards: Sequence[Card]
    settings: SiteSettings = field(default_factory=SiteSettings)
    day: date | None = None

    @classmethod
    def of(cls, catalog: Catalog, day: date) -> "Edition":
        """Retired charts have no place in the atlas, but their links still work."""
        settings = catalog.site
        entries = [entry for entry in catalog.entries(retired=True) if entry.state_on(day) == "out"]
        released = {entry.id for entry in entries}
        cards = []
        for entry in entries:
            replaced_by = entry.replaced_by if entry.replaced_by in released else None
            cards.append(Card(entry.chart, entry.grade, entry.id, entry.retired, replaced_by, entry.release))
        return cls(cards, settings, day)

    def data(self, *, served: bool) -> bytes:
        """The content of `charts.json`. A site that is not `served` makes no request for records or hints."""
        games = {
            name: {
                "title": kit.title,
                "rules": kit.rules,
                "techniques": kit.technique_titles,
                "example": kit.example.code,
                "exampleSolution": kit.example_solution,
                "exampleNote": kit.example_note,
            }
            for name, kit in KITS.items()
        }
        data = {"format": FORMAT, "served": served, "games": games, "charts": [card.to_dict() for card in self.cards]}
        is_dated = any(card.release for card in self.cards)
        own = {"title": self.settings.title, "intro": self.settings.intro, "day": is_dated and str(self.day)}
        return json.dumps(data | {key: value for key, value in own.items() if value}, separators=(",", ":")).encode()

    def scores(self, known: Mapping[str, int | None]) -> bytes:
        """The content of `scores.json`, which the page asks for only to sort by."""
        return json.dumps({card.chart.code: known[card.chart.code] for card in self.cards}).encode()


def score_of_card(card: Card) -> int | None:
    """None for a chart that is not unique, or is too much work. It is sorted last."""
    try:
        return score_of(card.chart, Budget(steps=SCORING_STEPS)) if card.grade in GRADES else None
    except OutOfBudgetError:
        return None


def _static_files() -> dict[str, bytes]:
    return {"index.html": index_page("atlas")} | {
        f"{page}/static/{path.relative_to(static_folder(page)).as_posix()}": path.read_bytes()
        for page in ("common", "atlas")
        for path in sorted(static_folder(page).rglob("*"))
        if path.suffix in MEDIA_TYPES
    }


def write_edition(folder: Path, edition: Edition, jobs: int | None = 1) -> None:
    """Write the site, or refresh one that was written before. No other file is touched."""
    with Workers(jobs) as workers:
        scores = dict(zip((card.chart.code for card in edition.cards), workers.map(score_of_card, edition.cards)))
    files = {DATA: edition.data(served=False), SCORES: edition.scores(scores)} | _static_files()
    data = folder / DATA
    is_ours = data.is_file() and data.read_bytes().startswith(f'{{"format":"{FORMAT}"'.encode())
    if not is_ours and (taken := [name for name in files if (folder / name).exists()]):
        raise FileExistsError(f"{folder / taken[0]} is not part of a Gempin site, and would be overwritten")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / name, content)
