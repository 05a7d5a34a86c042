"""Telling what became of a catalog, and of the charts that were offered to it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from catalog.catalogs import Catalog
from catalog.comparison import compare
from catalog.days import Timetable
from catalog.writer import Addition
from chartkit.errors import quote
from chartkit.words import plural, printable, short_listing
from gempin.cli import console
from gempin.cli.batch import Batch
from gempin.cli.console import EXITS, Exit
from gempin.files.item import Item

MOST_NAMED = 20
KEPT = "a new chart keeps only its title, author, tags, release date and state"


class Tally:
    def __init__(self, batch: Batch, dry_run: bool = False) -> None:
        self._batch, self._dry_run = batch, dry_run
        self._added = "would be added" if dry_run else "added"
        self._dropped: Counter[str] = Counter()

    def report(self, item: Item, added: Addition, more: dict[str, Any] | None = None) -> None:
        """`more` holds further JSON keys for a chart that was added."""
        self._batch.count(self._added if added else "refused", max(EXITS[added.verdict], Exit(not added)))
        dropped = _dropped(item, added) if added else []
        self._dropped.update(dropped)
        if self._batch.as_json:
            keys = {"id": added.id, "grade": added.grade, "state": added.state, "dropped": dropped} | (more or {})
            if added.release:
                keys["release"] = added.release.isoformat()
            if added.slog:
                keys["slog"] = added.slog
            if added.differs:
                keys["differs"] = added.differs
            outcome = {"verdict": added.verdict, "added": bool(added), "near": added.near}
            console.say_json(item.to_dict() | outcome | (keys if added else {"error": added.refusal}))
        elif added:
            timing = f", for {added.release}" if added.release else ", and held" if added.state == "held" else ""
            console.say(f"{added.id}: {added.grade}, {self._added} from {printable(item.name)}{timing}")
        else:
            console.warn(f"{item.name}: refused: {added.refusal}")
        if added.warning:
            console.warn(f"{added.id}: a near twin: {added.warning}")
        if added.slog:
            console.warn(f"{added.id}: a slog: {added.slog}")
        for difference in added.differs:
            console.warn(f"{added.id} is not like the chart that it replaces: {difference}")

    def finish(self) -> Exit:
        for key, charts in list(self._dropped.items())[:MOST_NAMED]:
            console.note(f"{quote(key)} was dropped from {plural(charts, 'chart')}: {KEPT}")
        if len(self._dropped) > MOST_NAMED:
            console.note(f"so were {len(self._dropped) - MOST_NAMED} more keys, which --json names")
        if self._dry_run:
            console.note("this was a dry run, so nothing was written")
        return self._batch.finish()


def _dropped(item: Item, added: Addition) -> list[str]:
    """What can be worked out again is not lost, and nor is what `compose` says of a chart's place."""
    kept = {"id": added.id, "code": added.chart.code, "grade": added.grade}
    lost = [key for key, value in item.keys.items() if value not in (None, [], kept.get(key))]
    return [key for key in lost if key not in ("score", "part")]


@contextmanager
def telling_of_changes(folder: Path) -> Iterator[Catalog]:
    """Around an edit, to say what it did that was not asked for in so many words. It gives the catalog as it was."""
    before = Catalog(folder)
    try:
        yield before
    finally:
        old, new = ({each.id: each for each in one.entries(retired=True)} for one in (before, Catalog(folder)))
        known = set(Timetable(old.values()).clashes())
        for clash in (each for each in Timetable(new.values()).clashes() if each not in known):
            console.note(f"{clash}; catalog schedule moves one to another day")
        changes = compare(old, new)
        if withdrawn := [each.id for each in changes if each.change == "withdrawn"]:
            told = short_listing(withdrawn, 5)
            console.note(f"no longer out: {told}; where a site or a commit has them, site and --against need --force")
        if any(new[each.id].state == "held" for each in changes):
            tell_of_held(folder)


def tell_of_held(folder: Path) -> None:
    if held := Catalog(folder).entries(state="held"):
        console.note(
            f"{plural(len(held), 'chart')} in {folder} {'is' if len(held) == 1 else 'are'} held, with no date and "
            "unseen by players; catalog schedule gives dates, and catalog release brings charts out without one"
        )
