"""The records database. It holds hashes of players' tokens and their nicknames, and never an address."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import starmap
from pathlib import Path
from typing import Annotated, Self

from chartkit.option_fields import Option
from gempin.files.output import check_output
from gempin.options import FileName, path

APPLICATION_ID = 0x47454D50  # "GEMP"

VERSION_1 = (
    # Kept for good, so that a second attempt is known as one.
    """CREATE TABLE opened (
        player TEXT NOT NULL, chart TEXT NOT NULL, pin TEXT NOT NULL, PRIMARY KEY (player, chart, pin)
    ) WITHOUT ROWID""",
    # `spoiled` says why an attempt cannot count. `log` is the hash of the log that finished it.
    """CREATE TABLE attempts (
        token TEXT PRIMARY KEY, player TEXT NOT NULL, chart TEXT NOT NULL, pin TEXT NOT NULL,
        started REAL NOT NULL, spoiled TEXT, log TEXT, millis INTEGER, record INTEGER
    )""",
    "CREATE INDEX attempts_by_player ON attempts (player, chart, pin)",
    "CREATE INDEX attempts_by_age ON attempts (started)",
    # Every verified first solve, so that the next fastest takes over when the best is removed.
    """CREATE TABLE records (
        number INTEGER PRIMARY KEY AUTOINCREMENT, chart TEXT NOT NULL, pin TEXT NOT NULL,
        millis INTEGER NOT NULL, name TEXT, finished REAL NOT NULL
    )""",
    "CREATE INDEX records_by_time ON records (chart, pin, millis, finished)",
)
VERSION_2 = (
    "ALTER TABLE attempts ADD COLUMN play_test INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE records ADD COLUMN play_test INTEGER NOT NULL DEFAULT 0",
)
MIGRATIONS = (VERSION_1, VERSION_2)
"""The statements that lead to each version of the schema, from the one before."""


RecordsFile = Annotated[
    FileName | None,
    Option("The records database.  [default: in your data folder; none for a play-test]", "FILE", read=path),
]


class RecordsError(Exception):
    """The records database cannot be used."""


@dataclass(frozen=True)
class Record:
    """A verified first solve. `chart` is an id, `pin` its fingerprint, and `finished` as `time.time` gives it."""

    number: int
    chart: str
    pin: str
    millis: int
    name: str | None
    finished: float
    play_test: bool
    """Such a time is never public."""


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("gempin", appauthor=False) / "records.sqlite3"


class Records:
    def __init__(self, path: Path | None) -> None:
        """With no path, they are kept in memory alone."""
        self.path = path
        self._lock = threading.Lock()
        if path:
            check_output(path)
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._errors():
            self._db = sqlite3.connect(path or ":memory:", timeout=10, isolation_level=None, check_same_thread=False)
            # A record is confirmed only once it is on the disk. FULL does not wait for the journal's removal,
            # which is the commit, and a plain fsync on macOS does not wait for the drive.
            self._db.execute("PRAGMA synchronous = EXTRA")
            self._db.execute("PRAGMA fullfsync = ON")
        try:
            self._prepare()
        except RecordsError:
            self.close()
            raise

    @classmethod
    def existing(cls, name: FileName | None) -> Self:
        """For reading. A mistyped name must not become a new, empty database."""
        path = Path(name or default_path())
        if not path.exists():
            raise RecordsError(f"there is no records database at {path}")
        return cls(path)

    def _prepare(self) -> None:
        with self.transaction() as db:
            owner, version = (db.execute(f"PRAGMA {key}").fetchone()[0] for key in ("application_id", "user_version"))
            if not owner and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                version = 0
            elif owner != APPLICATION_ID:
                raise RecordsError(f"{self.path} is another program's database")
            elif version > len(MIGRATIONS):
                raise RecordsError(f"{self.path} has schema version {version}, so it needs a newer Gempin")
            for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
                for statement in (*statements, f"PRAGMA user_version = {number}"):
                    db.execute(statement)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise RecordsError(f"{self.path}: {error}") from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._errors(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def all(self, chart: str | None = None) -> list[Record]:
        """Chart by chart, the fastest first. Of equal times the earlier leads."""
        return self._select("?1 IS NULL OR chart = ?1 ORDER BY chart, pin, millis, finished, number", chart)

    def bests(self, chart: str | None = None) -> list[Record]:
        """The first record of each id and pin, and apart from that the first of its play-tests."""
        firsts: dict[object, Record] = {}
        for record in self.all(chart):
            firsts.setdefault((record.chart, record.pin, record.play_test), record)
        return list(firsts.values())

    def best(self, chart: str, pin: str, since: float, play_test: bool) -> Record | None:
        """Of those that were finished at that time or later."""
        query = "chart = ? AND pin = ? AND finished >= ? AND play_test = ? ORDER BY millis, finished, number LIMIT 1"
        return next(iter(self._select(query, chart, pin, since, play_test)), None)

    def _select(self, where: str, *values: object) -> list[Record]:
        with self._lock, self._errors():
            rows = self._db.execute(f"SELECT * FROM records WHERE {where}", values).fetchall()
        return [replace(record, play_test=bool(record.play_test)) for record in starmap(Record, rows)]

    def remove(self, number: int) -> bool:
        with self.transaction() as db:
            return db.execute("DELETE FROM records WHERE number = ?", (number,)).rowcount > 0


def records(chart_id: str | None = None, *, all: bool = False, records: FileName | None = None) -> list[Record]:
    """Each chart's best time, or with `all` every verified one, as `gempin records list` gives them."""
    with closing(Records.existing(records)) as database:
        return database.all(chart_id) if all else database.bests(chart_id)


def remove_records(numbers: Iterable[int], *, records: FileName | None = None) -> list[int]:
    """Remove records by their numbers, and return those that were there. The next fastest time takes a best's place."""
    with closing(Records.existing(records)) as database:
        return list(filter(database.remove, numbers))
