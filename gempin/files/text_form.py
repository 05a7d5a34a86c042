"""Charts as text: typed, saved from a spreadsheet, or as codes on lines of their own."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from catalog.registry import Kit, chart_from_code, is_code, kit_named
from chartkit.errors import ChartError, quote
from chartkit.puzzle import Puzzle
from chartkit.typed import Row, Typed
from gempin.files.decoding import Line
from gempin.files.item import MAX_CHART, TOO_LARGE, Item
from gempin.files.json_form import Splitter
from gempin.files.typing_habits import (
    DELIMITERS,
    FENCE,
    FIELDS,
    PANE_NAME,
    bare,
    delimiter_of,
    is_prose,
    misspelt_game,
    near,
    plain,
    sheet_cells,
)

LABEL = re.compile(r"(title|author)\s*:")
NAMELESS = "this may be part of a chart, but no line with gyoku or marker starts one"


@dataclass
class Block:
    """The lines from a game's name to the start of the next chart. With no `kit`, lines outside any chart."""

    kit: Kit | None
    line: int = 0
    name_delimiter: str | None = None
    body: list[tuple[int, str]] = field(default_factory=list)
    size: int = 0
    heading: tuple[int, str] | None = None
    """The first line of prose since the last line of the chart."""
    failed: bool = False
    """Its error has been reported, so the rest of it is dropped."""

    @property
    def is_empty(self) -> bool:
        return not any(bare(text) for _, text in self.body)


def read_text(lines: Iterable[Line]) -> Iterator[Item]:
    block = Block(None)
    started = False
    for number, raw in lines:
        if raw is None:
            yield from _fail(block, TOO_LARGE, number)
            continue
        text = bare(plain(raw).split("//")[0])
        if FENCE.fullmatch(text):
            continue
        if kit := kit_named(text.removesuffix(":")):
            # The game's name twice over is a heading, and then the chart.
            if not (block.kit is kit and block.is_empty):
                yield from _finish(block)
            block, started = Block(kit, number, next((each for each in DELIMITERS if each in raw), None)), True
        elif is_code(text) or text.startswith("{"):
            yield from _finish(block)
            block, started = Block(None), True
            yield from _one_line_chart(text, raw, number)
        elif text or (raw.strip(" ") and "//" not in plain(raw)):
            yield from _add(block, number, raw, text)
    yield from _finish(block)
    if started and block.heading and not block.failed:
        yield Item(
            error=f"{quote(block.heading[1])} is no part of a chart; a comment starts with //", line=block.heading[0]
        )


def _one_line_chart(text: str, raw: str, number: int) -> Iterator[Item]:
    if text.startswith("{"):
        yield from Splitter(iter([raw]), number).items()
    else:
        yield Item.parsed(lambda: chart_from_code(text), number)


def _add(block: Block, number: int, raw: str, text: str) -> Iterator[Item]:
    if block.failed:
        return
    if text and not LABEL.match(text) and is_prose(text):
        block.heading = block.heading or (number, bare(raw))
        if misspelt_game(text):
            block.heading = number, bare(raw)
    elif not text and (block.heading or not block.kit):
        return
    elif block.heading and (game := misspelt_game(plain(block.heading[1]))):
        line, name = block.heading
        yield from _finish(block)
        yield from _fail(block, f"{quote(name)} is no game (is it a misspelling of {game}?)", line)
    elif not block.kit:
        if not (block.heading and re.fullmatch("-{3,}", text) and block.heading[0] == number - 1):
            yield from _fail(block, NAMELESS, number)
    elif block.heading:
        yield from _fail(
            block, f"{quote(block.heading[1])} is no part of a chart; a comment starts with //", block.heading[0]
        )
    else:
        block.body.append((number, raw))
        block.size += len(raw) + 1
        if block.size > MAX_CHART:
            yield from _fail(block, TOO_LARGE, block.line)


def _fail(block: Block, error: str, line: int) -> Iterator[Item]:
    if not block.failed:
        block.failed, block.body = True, []
        yield Item(error=error, line=line)


def _finish(block: Block) -> Iterator[Item]:
    if block.kit and not block.failed:
        kit = block.kit
        yield Item.parsed(lambda: _parse(kit, block), block.line)


def _parse(kit: Kit, block: Block) -> Puzzle:
    typed = Typed(block.line)
    labels: list[tuple[int, str]] = []
    grid: list[tuple[int, str]] = []
    for number, raw in block.body:
        text = plain(raw).split("//")[0]
        key = re.match(r"([a-z]+)\s*:|seams\b", bare(text))
        if LABEL.match(bare(text)):
            if any(bare(row) for _, row in grid):
                raise ChartError("a title or an author must come right after the game's name", number)
            labels.append((number, raw))
            grid.clear()
        elif (key and key[0].startswith("seams")) or (not key and PANE_NAME.search(text)):
            typed.seams.append(Row(number, (re.sub(r"^seams\s*:?", "", bare(text)),)))
        elif key:
            meant = near(key[1], FIELDS)
            raise ChartError(
                f"{quote(key[0])} is unknown" + f" (is it a misspelling of {meant}:?)" * bool(meant), number
            )
        elif not typed.seams:
            grid.append((number, text))
        elif bare(text):
            raise ChartError("the chart's rows must come before its seams", number)
    typed.rows, delimiter = grid_rows(grid)
    typed.is_sheet = delimiter is not None
    for number, raw in labels:
        key_name, value = _label(raw, delimiter if delimiter != "\t" or block.name_delimiter else None)
        if key_name in typed.labels:
            raise ChartError(f"the {key_name} is given twice", number)
        if value:
            typed.labels[key_name] = value
    if not typed.filled_rows:
        raise ChartError("the chart has no rows")
    return kit.notation.from_text(typed)


def grid_rows(grid: list[tuple[int, str]]) -> tuple[list[Row], str | None]:
    """Plain lines as rows of cells, and their delimiter if they come from a spreadsheet."""
    delimiters = {delimiter_of(text) for _, text in grid if bare(text)}
    delimiter = delimiters.pop() if len(delimiters) == 1 else None
    # Tabs only before and after each row are indentation.
    if delimiter == "\t" and all(len(bare(text).split()) == 1 for _, text in grid if bare(text)):
        delimiter = None if any(len(bare(text)) > 1 for _, text in grid) else delimiter
    if delimiter is None:
        return [Row(number, tuple(bare(text).split())) for number, text in grid if bare(text)], None
    rows = [Row(number, tuple(cell.strip() for cell in sheet_cells(text, delimiter))) for number, text in grid]
    return [row for row in rows if len(row.cells) > 1 or any(row.cells)], delimiter


def _label(raw: str, delimiter: str | None) -> tuple[str, str]:
    """The key and the value, which keeps its letters exactly as they were typed."""
    if delimiter:
        cells = sheet_cells(raw, delimiter)
        used = [index for index, cell in enumerate(cells) if cell.strip()]
        cells = cells[used[0] : used[-1] + 1]
        # The key may have a cell of its own.
        raw = cells[0] + delimiter.join(cells[1:]) if plain(cells[0]).strip().endswith(":") else delimiter.join(cells)
    colon = next(at for at, letter in enumerate(raw) if ":" in unicodedata.normalize("NFKC", letter))
    return bare(plain(raw[:colon])).strip(), raw[colon + 1 :].strip()
