"""How far the player got with each chart, and the files of unfinished games."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chartkit import Puzzle
from chartkit.atomic_write import write_atomically
from chartkit.words import printable
from gempin.engine import Game

AIDS = {"checked": "Check", "hinted": "hints"}


@dataclass
class Played:
    """This says how far the player got with a chart. `aids` holds "checked" and "hinted", as far as they were used."""

    chart: Puzzle
    solved: bool = False
    seconds: float = 0
    aids: tuple[str, ...] = ()
    save: str | None = None
    """It is None if the chart was never opened."""

    @property
    def name(self) -> str:
        """This is safe to show in a terminal."""
        return printable(self.chart.title or self.chart.id or self.chart.code)

    def __str__(self) -> str:
        aids = " and ".join(AIDS[each] for each in self.aids) or "no help"
        how = f"{'solved in' if self.solved else 'unfinished after'} {clock(self.seconds)}, with {aids}"
        return f"{self.name}: {how if self.save else 'not opened'}"


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def kept_file(chart: Puzzle) -> Path:
    from platformdirs import user_data_path

    return user_data_path("gempin") / "games" / f"{hashlib.sha256(chart.code.encode()).hexdigest()[:32]}.json"


def keep(played: Played, game: Game[Any, Any]) -> None:
    played.solved, played.seconds, played.save = game.solved, game.elapsed, game.save()
    played.aids = tuple(reason for reason in game.local_reasons if reason in AIDS)
    if game.solved:
        kept_file(game.chart).unlink(missing_ok=True)
    elif game.can_undo or game.can_redo:
        kept_file(game.chart).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(kept_file(game.chart), played.save.encode())
