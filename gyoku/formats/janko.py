"""Gyokuseki in janko.at's form."""

from chartkit.errors import ChartError
from chartkit.formats.text import JankoChart, Row
from gyoku.chart import EMPTY, Chart, Numbers
from gyoku.formats.spreadsheet import BLANK
from gyoku.formats.text import number_words, read_number

NAME = "gyokuseki"


def to_janko(chart: Chart) -> list[str]:
    left, right, top, bottom = (" ".join(number_words(n)) for n in (chart.left, chart.right, chart.top, chart.bottom))
    return ["rlabels", left, right, "clabels", top, bottom]


def from_janko(sections: JankoChart) -> Chart:
    size, cols = sections.shape
    if size != cols:
        raise ChartError(f"a Gyokuseki board is square, not {size}×{cols}", sections.line)
    for row in sections.rows.get("problem", []):
        if set(row.cells) - {BLANK, EMPTY}:
            raise ChartError("a Gyokuseki chart cannot hold given marks", row.line)
    left, right = (_numbers(row, size) for row in sections.take("rlabels", 2, size))
    top, bottom = (_numbers(row, size) for row in sections.take("clabels", 2, size))
    return Chart(size, top, right, bottom, left, **sections.labels)


def _numbers(row: Row, size: int) -> Numbers:
    return [read_number(cell, size, row.line) for cell in row.cells]
