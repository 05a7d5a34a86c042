"""Gyokuseki as janko.at and Penpa+ hold it."""

from chartkit.errors import ChartError
from chartkit.formats.penpa import to_link
from chartkit.formats.penpa.board import PenpaBoard
from chartkit.formats.text import JankoChart
from chartkit.grid import all_cells
from chartkit.puzzle import Solution
from gyoku.about import RULES
from gyoku.chart import EMPTY, GEM, STONE, Chart, number_places
from gyoku.formats.text import BLANK, number_words, read_number

JANKO_NAME = "gyokuseki"

FILLS = {GEM: to_link.BLACK_CIRCLE, STONE: to_link.WHITE_CIRCLE}
ADVICE = "a Gyokuseki chart has only numbers, right beside its board, and an answer belongs in Solution mode"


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
    rows = (row for keyword in ("rlabels", "clabels") for row in sections.take(keyword, 2, size))
    left, right, top, bottom = ([read_number(cell, size, row.line) for cell in row.cells] for row in rows)
    return Chart(size, top, right, bottom, left, **sections.labels)


def to_penpa(chart: Chart, board: Solution | None = None) -> str:
    numbers = {place: number for place, number in zip(number_places(chart.size), chart.numbers) if number}
    answer = None
    if board:
        marks = {(row, col): board[row][col] for row, col in all_cells(chart.shape)}
        answer = to_link.Answer(circles={cell: FILLS[mark] for cell, mark in marks.items() if mark in FILLS})
    return to_link.link(chart, " ".join(RULES), to_link.Tool("blwh", "sol_circle"), answer, numbers=numbers)


def recognises_penpa(penpa: PenpaBoard) -> bool:
    return any(not penpa.is_on_board(number) for number in penpa.of_kind("number"))


def from_penpa(penpa: PenpaBoard) -> Chart:
    size, cols = penpa.shape
    if size != cols:
        raise ChartError(f"numbers beside the board make this a Gyokuseki, whose board is square, not {size}×{cols}")
    places = [(place,) for place in number_places(size)]
    numbers = {number.site: number for number in penpa.of_kind("number") if number.site in places}
    corners = [((row, col),) for row in (-1, size) for col in (-1, size)]
    trim = [thing for thing in penpa.of_kind("shade", "hole") if thing.site in corners]
    penpa.allow_only([*numbers.values(), *trim, *penpa.outlines(set(all_cells(penpa.shape)), margin=1)], ADVICE)
    penpa.require_alike(list(numbers.values()), "draw the numbers alike")
    for number in numbers.values():
        if not 1 <= int(number.text) <= size:
            raise ChartError(f"{penpa.named(number)} must be from 1 to {size}")
    return Chart.from_numbers([int(numbers[at].text) if at in numbers else None for at in places], **penpa.credits)
