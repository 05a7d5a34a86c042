"""One chart in the text form: typed, or saved from a spreadsheet."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from catalog.registry import NAMES, Kit, is_code, kit_named
from chartkit.errors import ChartError, quote
from chartkit.grid import MAX_SIDE
from chartkit.puzzle import Puzzle
from chartkit.typed import Row, Typed
from gempin.files.headings import FIELDS, PANE_NAME, RULE, is_prose
from gempin.files.typing_habits import bare, grid_rows, near, plain, sheet_cells

Line = tuple[int, str]
"""A line's number and text."""

LABEL = re.compile(r"(title|author)\s*:")
CODE = re.compile(r"(?<![0-9a-z])[a-z][0-9]{1,3}(?:x[0-9]{1,3})?_[0-9a-z]*")
RUN_IN_DASH = re.compile(r"(?<=[-.#oxOX—])—|—(?=[-.#oxOX—])")


def content(raw: str) -> str:
    """What a line says, without its comment or a spreadsheet's padding."""
    # The slashes of a link start no comment.
    return bare(re.split("(?<!:)//", plain(raw))[0])


def game_named(text: str) -> Kit | None:
    """The game whose chart this plain line starts."""
    return kit_named(text.removesuffix(":"))


def codes_in(text: str) -> list[str]:
    """The codes on a plain line, whatever else it holds: a list's bullet, a link, a remark."""
    found = [] if LABEL.match(text) else CODE.findall(text.replace("\\_", "_"))
    return [code for code in found if is_code(code)]


def parse_text(kit: Kit, name: Line, body: Sequence[Line]) -> Puzzle:
    """A word processor makes a long dash of two short ones, so one among panes is read both ways."""
    doubled = [(number, raw if ":" in raw else RUN_IN_DASH.sub("--", raw)) for number, raw in body]
    if doubled == list(body):
        return _parse(kit, name, body)
    try:
        other = _parse(kit, name, doubled)
    except ChartError:
        return _parse(kit, name, body)
    try:
        _parse(kit, name, body)
    except ChartError:
        return other
    line = next(new[0] for new, old in zip(doubled, body) if new != old)
    raise ChartError("a long dash may be one open pane or two: write . for each", line)


def _parse(kit: Kit, name: Line, body: Sequence[Line]) -> Puzzle:
    typed = Typed(name[0])
    labels, grid = _sort_lines(body, typed)
    typed.rows, delimiter = grid_rows(grid)
    if not typed.filled_rows:
        raise ChartError("the chart has no rows")
    if delimiter:
        typed.is_sheet = True
        # A picture that starts in a later column has its name there too.
        indent = next(at for at, cell in enumerate(sheet_cells(name[1], delimiter)) if cell.strip())
        if indent and min(col for _, col in typed.filled) >= indent:
            typed.rows = [replace(row, cells=row.cells[indent:]) for row in typed.rows]
    else:
        _refuse_ruled_lines(typed.rows[: MAX_SIDE + 2])
    for number, raw in labels:
        key, value = _label(raw, delimiter if delimiter != "\t" or delimiter in name[1] else None)
        if key in typed.labels:
            raise ChartError(f"the {key} is given twice", number)
        if value:
            typed.labels[key] = value
    return kit.notation.from_text(typed)


def _refuse_ruled_lines(rows: Sequence[Row]) -> None:
    """`----` or `####` is a row only if it is written, and spaced, as the other rows are."""
    for row in rows:
        if len(row.cells) == 1 and RULE.fullmatch(row.cells[0]):
            others = [other for other in rows if other is not row]
            is_spelt_apart = any(len(o.cells) > 1 or ("." in o.cells[0] and "-" in row.cells[0]) for o in others)
            others_touch = len(others) > 1 and others[-1].line - others[0].line < len(others)
            if is_spelt_apart or (others_touch and all(abs(other.line - row.line) > 1 for other in others)):
                raise ChartError("this may be a row, or a line drawn across: put spaces in it, or remove it", row.line)


def _sort_lines(body: Sequence[Line], typed: Typed) -> tuple[list[Line], list[Line]]:
    """Returns the labels and the plain lines of the grid, and gives `typed` its seams."""
    labels: list[Line] = []
    grid: list[Line] = []
    for number, raw in body:
        text = content(raw)
        key = re.match(r"([a-z]+)\s*:|seams\b", text)
        if LABEL.match(text):
            if any(bare(row) for _, row in grid):
                raise stray(number, raw)
            labels.append((number, raw))
            grid.clear()
        elif (key and key[0].startswith("seams")) or (not key and PANE_NAME.search(text)):
            typed.seams.append(Row(number, (re.sub(r"^seams\s*:?\s*((none|-)$)?", "", text),)))
        elif key or (is_prose(text) and not re.match(r"[-.#0-9]\W|[-.#ox]{2}\W", text)):
            raise stray(number, raw)
        elif not typed.seams:
            grid.append((number, plain(raw).split("//")[0]))
        elif text:
            raise ChartError("the chart's rows must come before its seams", number)
    return labels, grid


def stray(number: int, raw: str) -> ChartError:
    """The error for a line that has no place where it stands."""
    text = content(raw)
    if LABEL.match(text):
        return ChartError("a title or an author must come right after the game's name", number)
    if ":" in text and (meant := near(text.split(":")[0].strip(), FIELDS)):
        return ChartError(f"{quote(text.split(':')[0])} is out of place, or a misspelling of {meant}", number)
    if game := meant_game(text):
        return ChartError(f"{quote(bare(raw))} starts no chart: write {game} alone on its line", number)
    if is_prose(text):
        return ChartError(f"{quote(bare(raw))} is no part of a chart; a comment starts with //", number)
    return ChartError(f"{quote(bare(raw))} may be part of a chart, but no line with gyoku or marker starts one", number)


def meant_game(text: str) -> str | None:
    """The game that a plain line misspells, or names along with something else."""
    joined = text.replace(" ", "")
    name = next((name for name in NAMES if joined.startswith(name)), None) or near(joined, tuple(NAMES))
    return NAMES[name].name if name else None


def _label(raw: str, delimiter: str | None) -> tuple[str, str]:
    """The key and the value, which keeps its letters exactly as they were typed."""
    if delimiter:
        cells = sheet_cells(raw, delimiter)
        used = [index for index, cell in enumerate(cells) if cell.strip()]
        cells = cells[used[0] : used[-1] + 1]
        # The key may have a cell of its own.
        has_own_cell = plain(cells[0]).strip().endswith(":")
        raw = cells[0] + delimiter.join(cells[1:]) if has_own_cell else delimiter.join(cells)
    colon = next(at for at, letter in enumerate(raw) if ":" in unicodedata.normalize("NFKC", letter))
    return bare(plain(raw[:colon])).strip(), raw[colon + 1 :].strip()
