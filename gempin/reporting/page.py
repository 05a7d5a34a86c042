"""A report as one web page. It shows no answer."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from chartkit.games import kit_of
from chartkit.safe_text import one_line
from chartkit.words import plural
from gempin.printing.web_page import web_page
from gempin.reporting.players import Agreement, agreements
from gempin.reporting.plots import players_plot, shelf_plot
from gempin.reporting.rows import ADVICE, ReportRow
from gempin.reporting.shelves import Shelf, flag_name, flagged, shelves_of

STYLE = Path(__file__).parent / "report.css"
MOST_PAIRS = 48
MOST_WORST = 3
OPEN_UP_TO = 8
"""A longer list of flags is folded away."""


def report_page(rows: Sequence[ReportRow]) -> str:
    return web_page(f"Report on {plural(len(rows), 'chart')}", "\n".join(_Page(rows).parts()), STYLE.read_text("utf-8"))


class _Page:
    def __init__(self, rows: Sequence[ReportRow]) -> None:
        self._rows, self._shelves = rows, shelves_of(rows)
        self._anchors = {id(row): f"chart-{number}" for number, row in enumerate(rows, start=1)}
        self._places = {id(row): place for shelf in self._shelves for place, row in enumerate(shelf.rows, start=1)}
        self._first_by_label: dict[str, ReportRow] = {}
        for row in reversed(rows):
            if row.chart and row.verdict == "unique":
                self._first_by_label |= {row.name: row, row.chart.code: row}

    def parts(self) -> Iterator[str]:
        yield f"<h1>Report on {plural(len(self._rows), 'chart')}</h1>"
        if faulty := [row for row in self._rows if row.score is None]:
            yield f'<h2 class="flag">{plural(len(faulty), "chart")} did not pass</h2>'
            yield _list(
                f"{_text(row.name)}: {_text(': '.join(filter(None, (row.verdict, row.reason))))}" for row in faulty
            )
        if self._shelves:
            yield self._overview()
            yield from self._worst()
        scores = [row.score for row in self._rows if row.score]
        for title, agreement in agreements(self._rows).items():
            yield from self._players(title, agreement)
        for number, shelf in enumerate(self._shelves, start=1):
            yield f'<h2 id="shelf-{number}">{shelf.title}</h2>'
            plot = shelf_plot(shelf, min(scores, default=1), max(scores, default=1))
            yield _image(plot, "png", f"Scores and techniques by position. Scores: {shelf.scores}.", "plot")
            yield self._first_appearances(shelf)
            yield from self._flags(shelf)
            yield from self._pairs(shelf)
        for shelf in self._shelves:
            yield f"<h2>All the charts: {shelf.title}</h2>"
            yield f'<div class="sheet">{"".join(self._card(row, is_home=True) for row in shelf.rows)}</div>'

    def _overview(self) -> str:
        head = "".join(f"<th>{name}</th>" for name in ("Game and size", "Charts", "Grades", "Scores", "Flags"))
        lines = [
            f'<tr><td><a href="#shelf-{number}">{shelf.title}</a><td>{len(shelf.rows)}<td>{shelf.grades}'
            f'<td>{shelf.scores}<td class="{"flag" if shelf.flagged else "fine"}">{shelf.flag_counts}'
            for number, shelf in enumerate(self._shelves, start=1)
        ]
        return f"<table><tr>{head}{''.join(lines)}</table>"

    def _worst(self) -> Iterator[str]:
        if ranked := flagged(self._rows):
            yield "<h2>What to look at first</h2>"
        for flag, rows in ranked.items():
            lead = "The worst of " if len(rows) > MOST_WORST else ""
            yield f'<p><b class="flag">{lead}{plural(len(rows), flag_name(flag))}</b></p>'
            yield _list(f"{self._link(row)}: {_text(row.flags[flag])}" for row in rows[:MOST_WORST])

    def _players(self, title: str, agreement: Agreement) -> Iterator[str]:
        yield f"<h2>Players' times: {title}</h2><p>{agreement.summary[0].upper()}{agreement.summary[1:]}</p>"
        if agreement.timed:
            yield _image(players_plot(agreement), "png", "The players' median time against the score", "plot")
        if agreement.surprises:
            yield _list(f"{self._link(each.row)}: {why}" for each, why in agreement.surprises)

    def _first_appearances(self, shelf: Shelf) -> str:
        firsts = {name: row for row in reversed(shelf.rows) for name in row.techniques}
        named = sorted(firsts.items(), key=lambda first: self._places[id(first[1])])
        links = [f'{name} at <a href="#{self._anchors[id(row)]}">{self._places[id(row)]}</a>' for name, row in named]
        return f"<p><b>First needed:</b> {', '.join(links) or 'nothing'}.</p>"

    def _flags(self, shelf: Shelf) -> Iterator[str]:
        for flag, rows in shelf.flagged.items():
            state = " open" if len(rows) <= OPEN_UP_TO else ""
            lead = f'<b class="flag">{plural(len(rows), flag_name(flag))}.</b> {escape(ADVICE[flag])}'
            reasons = _list(f"{self._link(row)}: {_text(row.flags[flag])}" for row in rows)
            yield f"<details{state}><summary>{lead}</summary>{reasons}</details>"

    def _pairs(self, shelf: Shelf) -> Iterator[str]:
        later = [
            *shelf.flagged.get("twin", ()),
            *(row for row in shelf.flagged.get("near-twin", ()) if "twin" not in row.flags),
        ]
        if not later:
            return
        more = f" (the first {MOST_PAIRS} of {len(later)})" if len(later) > MOST_PAIRS else ""
        yield f'<h3>Twins and near twins, side by side{more}</h3><div class="pairs">'
        for row in later[:MOST_PAIRS]:
            how = _text(row.flags.get("twin") or row.flags["near-twin"])
            cards = self._card(self._first_by_label[row.likest or row.near[0]]) + self._card(row)
            yield f"<div>{cards}<p>{_text(row.name)}: {how}</div>"
        yield "</div>"

    def _link(self, row: ReportRow) -> str:
        return f'<a href="#{self._anchors[id(row)]}">{_text(row.name)}</a>'

    def _card(self, row: ReportRow, is_home: bool = False) -> str:
        """A chart may be shown twice. Links lead to its home, which is the contact sheet."""
        chart = row.chart
        assert chart
        lines = [f"<b>{self._places[id(row)]}.</b> {_text(row.name)}", f"{row.grade}, score {row.score or 'unknown'}"]
        if is_home:
            lines += [_text(text) for text in (chart.title, ", ".join(chart.tags)) if text]
            if row.flags:
                lines.append(f'<b class="flag">{", ".join(map(flag_name, row.flags))}</b>')
        anchor = f' id="{self._anchors[id(row)]}"' if is_home else ""
        picture = _image(kit_of(chart).svg(chart).encode(), "svg+xml", chart.code, "chart")
        return f"<figure{anchor}>{picture}<figcaption>{'<br>'.join(lines)}</figcaption></figure>"


def _text(users_text: str) -> str:
    return f"<bdi>{escape(one_line(users_text))}</bdi>"


def _list(items: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{item}' for item in items)}</ul>"


def _image(content: bytes, kind: str, description: str, style: str) -> str:
    """As an image, a chart is one element. Thousands of inline ones would make the page slow."""
    source = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    lazy = ' loading="lazy"' if style == "chart" else ""
    return f'<img class="{style}"{lazy} alt="{escape(description)}" src="{source}">'
