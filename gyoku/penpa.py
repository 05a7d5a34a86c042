"""Gyokuseki in Penpa+: numbers around a square board."""

from chartkit.errors import ChartError
from chartkit.grid import all_cells
from chartkit.penpa import writer
from chartkit.penpa.drawn import Drawn
from chartkit.puzzle import Solution
from gyoku.about import RULES
from gyoku.chart import GEM, STONE, Chart, number_places

FILLS = {GEM: writer.BLACK_CIRCLE, STONE: writer.WHITE_CIRCLE}
ADVICE = "a Gyokuseki chart has only numbers, right beside its board, and an answer belongs in Solution mode"


def link(chart: Chart, board: Solution | None = None) -> str:
    numbers = {place: number for place, number in zip(number_places(chart.size), chart.numbers) if number}
    answer = None
    if board:
        marks = {(row, col): board[row][col] for row, col in all_cells(chart.shape)}
        answer = writer.Answer(circles={cell: FILLS[mark] for cell, mark in marks.items() if mark in FILLS})
    return writer.link(chart, " ".join(RULES), writer.Tool("blwh", "sol_circle"), answer, numbers=numbers)


def recognises(drawn: Drawn) -> bool:
    return any(not drawn.is_on_board(number) for number in drawn.of_kind("number"))


def from_drawn(drawn: Drawn) -> Chart:
    size, cols = drawn.shape
    if size != cols:
        raise ChartError(f"numbers beside the board make this a Gyokuseki, whose board is square, not {size}×{cols}")
    places = [(place,) for place in number_places(size)]
    numbers = {number.site: number for number in drawn.of_kind("number") if number.site in places}
    corners = [((row, col),) for row in (-1, size) for col in (-1, size)]
    trim = [thing for thing in drawn.of_kind("shade", "hole") if thing.site in corners]
    drawn.allow_only([*numbers.values(), *trim, *drawn.outlines(set(all_cells(drawn.shape)), margin=1)], ADVICE)
    drawn.require_alike(list(numbers.values()), "draw the numbers alike")
    for number in numbers.values():
        if not 1 <= int(number.text) <= size:
            raise ChartError(f"{drawn.named(number)} must be from 1 to {size}")
    return Chart.from_numbers([int(numbers[at].text) if at in numbers else None for at in places], **drawn.credits)
