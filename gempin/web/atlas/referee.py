"""Which finishes count: the rules for public records, apart from HTTP."""

import hashlib
import json
import secrets
import sqlite3
import time
import unicodedata
from collections.abc import Callable, Sequence

from catalog.ids import fingerprint
from chartkit.playing.game import MAX_RECORD_SECONDS, Replay
from chartkit.playing.moves import Move, length_in_log
from chartkit.puzzle import Puzzle
from chartkit.words import UNSAFE
from gempin.record_store import Record, Records
from gempin.web.atlas import routes
from gempin.web.atlas.edition import Edition
from gempin.web.common.replays import RefusedError, replay_of

MAX_NAME = 24
FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that show as nothing."""

KEPT_SECONDS = 2 * MAX_RECORD_SECONDS
"""An attempt outlives its chance of a record, so that a late finish is told why. One with a record is kept."""

# Faster than anyone's hands, and than a key's auto-repeat.
LEAST_SECONDS = 1.0
SECONDS_A_TAP, SECONDS_A_KEY, SECONDS_A_DRAGGED_CELL = 0.08, 0.02, 0.02

OWN_RECORD = "SELECT record FROM attempts WHERE player = ? AND chart = ? AND pin = ?"

REFUSALS = {
    "second-attempt": "Only your first attempt at a chart can set a public record.",
    "resumed": "The attempt was resumed.",
    "checked": "The attempt used Check.",
    "hinted": "The attempt used a hint.",
    "expired": "The attempt took more than 24 hours.",
    "unsolved": "The moves do not solve the chart.",
    "too-fast": "The time is too short for a person to have made the moves.",
    "late-start": "The server heard of this attempt too late to time it.",
}


class Referee:
    """`clock` gives wall time, since an attempt outlasts a restart of the server."""

    def __init__(
        self, edition: Edition, records: Records, clock: Callable[[], float] = time.time, is_play_test: bool = False
    ) -> None:
        """A play-test and the public site may share a database, but neither shows the other's times."""
        self._records, self._is_play_test = records, is_play_test
        self.clock = clock
        self.know(edition)

    def know(self, edition: Edition) -> None:
        """Of any other chart, it gives no sign."""
        cards = {card.id: card for card in edition.cards if card.id}
        self._out_since = {key: edition.settings.start_of(card.release) for key, card in cards.items() if card.release}
        self._fingerprints = {chart_id: fingerprint(card.chart) for chart_id, card in cards.items()}
        self._charts = {chart_id: card.chart for chart_id, card in cards.items()}

    def _chart(self, chart_id: str) -> Puzzle:
        if (chart := self._charts.get(chart_id)) is None:
            raise RefusedError(404, "unknown-chart", "This server has no chart with that id.")
        return chart

    def bests(self, chart_id: str | None = None) -> dict[str, routes.Best]:
        found = map(self._best, sorted(self._fingerprints) if chart_id is None else [chart_id])
        return {best.chart: _public(best) for best in found if best}

    def _best(self, chart_id: str) -> Record | None:
        """No time from before a chart was out counts."""
        pin, since = self._fingerprints.get(chart_id, ""), self._out_since.get(chart_id, 0)
        return self._records.best(chart_id, pin, since, self._is_play_test)

    def start(self, body: routes.Start) -> routes.Started:
        player, chart_id = body.player, body.chart
        token, now = secrets.token_urlsafe(24), self.clock()
        key = _hashed(player), chart_id, fingerprint(self._chart(chart_id))
        with self._records.transaction() as db:
            db.execute("DELETE FROM attempts WHERE started < ? AND record IS NULL", (now - KEPT_SECONDS,))
            spoiled = None if _open(db, key, "resumed") else "second-attempt"
            db.execute(
                "INSERT INTO attempts (token, player, chart, pin, started, spoiled, play_test) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                (_hashed(token), *key, now, spoiled, self._is_play_test),
            )
            own = db.execute(f"SELECT millis, name FROM records WHERE number IN ({OWN_RECORD})", key).fetchone()
        return {
            "attempt": token,
            "eligible": not spoiled,
            "reason": spoiled,
            "best": self.bests(chart_id).get(chart_id),
            "own": {"millis": own[0], "name": own[1]} if own else None,
        }

    def standing(self, body: routes.Attempt) -> routes.Standing:
        with self._records.transaction() as db:
            spoiled = self._attempt(db, body.player, body.attempt)["spoiled"]
        return {"eligible": not spoiled, "reason": spoiled}

    def finish(self, body: routes.Finish, now: float) -> routes.Verdict:
        """`now` is when the request arrived. The same finish again gets the same verdict.

        The browser's clock can only lengthen the time: a slow start must give no head start.
        """
        player, token, log = body.player, body.attempt, body.log
        with self._records.transaction() as db:
            chart_id = self._attempt(db, player, token)["chart"]
        replay = replay_of(self._chart(chart_id), log)
        digest = _hashed(json.dumps(log))
        with self._records.transaction() as db:
            attempt = self._attempt(db, player, token)
            if attempt["log"] is None:
                self._judge(db, attempt, replay, digest, now, body.millis)
                attempt = self._attempt(db, player, token)
        if attempt["log"] != digest:
            raise RefusedError(409, "used-attempt", "That attempt has already been finished.")
        best = self._best(chart_id)
        return {
            "verified": attempt["spoiled"] is None,
            "reason": attempt["spoiled"],
            "message": REFUSALS.get(attempt["spoiled"]),
            "millis": attempt["millis"],
            "is_best": best is not None and best.number == attempt["record"],
            "best": _public(best) if best else None,
        }

    def _judge(
        self, db: sqlite3.Connection, attempt: sqlite3.Row, replay: Replay, digest: str, now: float, own_millis: int
    ) -> None:
        seconds, least = now - attempt["started"], least_seconds(replay.game.log)
        faults = (
            not replay.solved and "unsolved",
            attempt["spoiled"],
            *replay.game.local_reasons,
            max(seconds, own_millis / 1000) > MAX_RECORD_SECONDS and "expired",
            seconds < least and ("too-fast" if own_millis < 1000 * least else "late-start"),
        )
        spoiled, millis, record = next(filter(None, faults), None), max(round(1000 * seconds), own_millis), None
        if not spoiled:
            values = attempt["chart"], attempt["pin"], millis, now, attempt["play_test"] or self._is_play_test
            record = db.execute(
                "INSERT INTO records (chart, pin, millis, finished, play_test) VALUES (?, ?, ?, ?, ?)", values
            ).lastrowid
        db.execute(
            "UPDATE attempts SET spoiled = ?, log = ?, millis = ?, record = ? WHERE token = ?",
            (spoiled, digest, millis, record, attempt["token"]),
        )

    def sign(self, body: routes.Name) -> routes.Signed:
        """The record of one attempt, or else the player's record on a chart, whenever that was set."""
        values: Sequence[object]
        if body.attempt is not None:
            with self._records.transaction() as db:
                attempt = self._attempt(db, body.player, body.attempt)
            chart_id, which, values = attempt["chart"], "?", (attempt["record"],)
        elif (chart_id := body.chart) is not None:
            which, values = OWN_RECORD, (_hashed(body.player), chart_id, fingerprint(self._chart(chart_id)))
        else:
            raise RefusedError(400, "bad-request", 'Give an "attempt" or a "chart".')
        name = " ".join(unicodedata.normalize("NFC", body.name).split())
        visible = any(unicodedata.category(letter)[0] in "LNPS" and letter not in FILLERS for letter in name)
        if len(name) > MAX_NAME or not visible or UNSAFE.search(name):
            raise RefusedError(400, "bad-name", f"A nickname has 1 to {MAX_NAME} characters, and no control codes.")
        with self._records.transaction() as db:
            if not db.execute(f"UPDATE records SET name = ? WHERE number IN ({which})", (name, *values)).rowcount:
                raise RefusedError(409, "no-record", "That attempt has no verified time.")
        return {"name": name, "best": self.bests(chart_id).get(chart_id)}

    def note_hint(self, player: str, chart: Puzzle) -> None:
        """The server remembers a hint itself: a log can leave it out."""
        wanted = fingerprint(chart)
        with self._records.transaction() as db:
            for chart_id in (each for each, its in self._fingerprints.items() if its == wanted):
                _open(db, (_hashed(player), chart_id, wanted), "hinted")

    def _attempt(self, db: sqlite3.Connection, player: str, token: str) -> sqlite3.Row:
        cursor = db.cursor()
        cursor.row_factory = sqlite3.Row
        query = "SELECT * FROM attempts WHERE token = ? AND player = ?"
        attempt: sqlite3.Row | None = cursor.execute(query, (_hashed(token), _hashed(player))).fetchone()
        if attempt is None or self._fingerprints.get(attempt["chart"]) != attempt["pin"]:
            raise RefusedError(404, "unknown-attempt", "The server does not know that attempt, or it has expired.")
        return attempt


def _open(db: sqlite3.Connection, key: tuple[str, str, str], reason: str) -> bool:
    """Note that a player has seen a chart, and spoil their attempt at it if one is running. True the first time."""
    running = "player = ? AND chart = ? AND pin = ? AND log IS NULL AND spoiled IS NULL"
    db.execute(f"UPDATE attempts SET spoiled = ? WHERE {running}", (reason, *key))
    return db.execute("INSERT OR IGNORE INTO opened VALUES (?, ?, ?)", key).rowcount > 0


def least_seconds(log: Sequence[Move]) -> float:
    """The shortest time in which a person could make these moves."""
    keys = sum(move[0] == "press" for move in log)
    cells = sum(length_in_log(move) for move in log if move[0] in ("drag", "place"))
    hands = SECONDS_A_KEY * keys + SECONDS_A_TAP * (len(log) - keys) + SECONDS_A_DRAGGED_CELL * cells
    return max(LEAST_SECONDS, hands)


def _public(record: Record) -> routes.Best:
    return {"millis": record.millis, "name": record.name}


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
