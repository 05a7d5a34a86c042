"""One chart in the text form: typed, or saved from a spreadsheet."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from chartkit.errors import ChartError, quote
from chartkit.formats.text import Row, TextChart
from chartkit.games import ANY_GAME, RUN_TOGETHER, kit_named
from chartkit.grid import MAX_SIDE, Shape
from chartkit.kit import Kit
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from chartkit.words import listing
from gempin.files.headings import CELL_NAME, KEYS, LIST_KEYS, MARK, RULED_LINE, SENTENCE, could_be_next_row, is_heading
from gempin.files.normalising import bare, grid_rows, near, plain, sheet_cells

FileLine = tuple[int, str]
"""A line's number and text."""

LABEL = re.compile(r"(title|author)\s*:")
LIST = re.compile(rf"({'|'.join(LIST_KEYS)})\b\s*:?\s*((none|-)$)?")
SIDE = r"([2-9]|[1-9][0-9])(?:\.0+)?"
SIZE = re.compile(rf'(?:size\W*)?{SIDE}(?:(?: +|"?[,;\t] ?"?| ?x ?| by ){SIDE})?')
NUMBER_CELL = re.compile(r"(^|[,;\t])[0-9]{1,2}(\.0+)?($|[,;\t])")
# The slashes of a link start no comment, even if its colon is mistyped.
COMMENT = re.compile(r"(?<!:)(?<!http)(?<!http.)(?<!https.)//.*")
RUN_IN_DASH = re.compile(rf"(?<={MARK}|—)—|—(?={MARK}|—)", re.IGNORECASE)


def content(raw: str) -> str:
    """What a line says, without its comment or a spreadsheet's padding."""
    return bare(COMMENT.sub("", plain(raw)))


def game_named(text: str) -> Kit | None:
    """The game whose chart this plain line starts."""
    return kit_named(text.removesuffix(":"))


def parse_text(kit: Kit, name: FileLine, body: Sequence[FileLine]) -> Puzzle | Sketch:
    """The chart under a game's name. Headings and a size line may come before its rows."""
    titles, size_line = _preamble(name, body)
    try:
        return _with_dashes(kit, name, _without(body, titles), None)
    except ChartError:
        # Only now, since `2 2` may as well be a row of numbers.
        if not size_line or not (sides := SIZE.fullmatch(content(size_line[1]))):
            raise
    shape = int(sides[1]), int(sides[2] or sides[1])
    chart = _with_dashes(kit, name, _without(body, [*titles, size_line]), shape)
    if chart.shape != shape:
        said, drawn = ("{}×{}".format(*each) for each in (shape, chart.shape))
        raise ChartError(f"the size line says {said} (rows×columns), but the chart is {drawn}", size_line[0])
    return chart


def _preamble(name: FileLine, body: Sequence[FileLine]) -> tuple[list[FileLine], FileLine | None]:
    """What stands between the game's name and the first row: any headings, and perhaps a size line."""
    headings: list[FileLine] = []
    size_line = None
    for number, raw in body:
        text = content(raw)
        if not text or LABEL.match(text):
            continue
        # In a spreadsheet, a size starts right under the name. A row of numbers starts further in.
        is_size = SIZE.fullmatch(text) and _column(raw) == _column(name[1])
        if is_size and not size_line:
            size_line = number, raw
        elif _is_only_a_heading(text):
            headings.append((number, raw))
        else:
            # A heading that could be a row with a slip in it is left in the chart, so that it is reported.
            passed = [(at, own) for at, own in headings if not could_be_next_row(content(own), text, at + 1 == number)]
            return passed, size_line
    return [], size_line


def _is_only_a_heading(text: str) -> bool:
    """`----`, `####` and a line with a number in a cell of its own may all be rows."""
    return is_heading(text) and bool(text.strip("-#")) and not NUMBER_CELL.search(text)


def _column(raw: str) -> int:
    return len(re.findall("[,;\t]", re.split(r'[^\s",;]', raw, maxsplit=1)[0]))


def _without(body: Sequence[FileLine], passed: Sequence[FileLine]) -> list[FileLine]:
    """Empty rows above a line that is passed over go with it: they are no part of the grid."""
    last = max((number for number, _ in passed), default=0)
    return [line for line in body if line[0] > last or (content(line[1]) and line not in passed)]


def _with_dashes(kit: Kit, name: FileLine, body: Sequence[FileLine], shape: Shape | None) -> Puzzle | Sketch:
    """A word processor makes a long dash of two short ones, so one among panes is read both ways."""
    doubled = [(number, raw if ":" in raw else RUN_IN_DASH.sub("--", raw)) for number, raw in body]
    charts, errors = [], []
    for lines in [body] if doubled == body else [body, doubled]:
        try:
            charts.append(_parse(kit, name, lines, shape))
        except ChartError as error:
            errors.append(error)
    if not charts:
        raise errors[0]
    if len(charts) == 1:
        return charts[0]
    line = next(new[0] for new, old in zip(doubled, body) if new != old)
    raise ChartError("a long dash may be one open pane or two: write . for each", line)


def _parse(kit: Kit, name: FileLine, body: Sequence[FileLine], shape: Shape | None) -> Puzzle | Sketch:
    typed = TextChart(name[0], shape)
    labels, grid = _sort_lines(kit, body, typed)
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
    return kit.text.from_text(typed)


def _refuse_ruled_lines(rows: Sequence[Row]) -> None:
    """`----` or `####` is a row only if it is written, and spaced, as the other rows are."""
    for row in rows:
        if len(row.cells) == 1 and len(row.cells[0]) > 2 and RULED_LINE.fits(row.cells[0]):
            others = [other for other in rows if other is not row]
            is_spelt_apart = any(len(o.cells) > 1 or ("." in o.cells[0] and "-" in row.cells[0]) for o in others)
            others_touch = len(others) > 1 and others[-1].line - others[0].line < len(others)
            if is_spelt_apart or (others_touch and all(abs(other.line - row.line) > 1 for other in others)):
                raise ChartError("this may be a row, or a line drawn across: put spaces in it, or remove it", row.line)


def _sort_lines(kit: Kit, body: Sequence[FileLine], typed: TextChart) -> tuple[list[FileLine], list[FileLine]]:
    """Returns the labels and the plain lines of the grid, and gives `typed` its lists."""
    labels: list[FileLine] = []
    grid: list[FileLine] = []
    for number, raw in body:
        text = content(raw)
        key = re.match(r"[a-z]+\s*:", text)
        listed = LIST.match(text)
        if LABEL.match(text):
            if any(bare(row) for _, row in grid):
                raise stray(number, raw)
            labels.append((number, raw))
            grid.clear()
        elif listed or (not key and CELL_NAME.fits(text)):
            # A line of cells with no key goes on with the list before it.
            name = listed[1] if listed else [*LIST_KEYS[:1], *typed.lists][-1]
            if name not in kit.text.SPELLING.lists:
                raise ChartError(f"a {kit.title} chart has no {name}", number)
            typed.lists.setdefault(name, []).append(Row(number, (text[listed.end() if listed else 0 :],)))
        elif key or (SENTENCE.fits(text) and not re.match(rf"({MARK}|[0-9])\W|{MARK}{{2}}\W", text)):
            raise stray(number, raw)
        elif not typed.lists:
            grid.append((number, COMMENT.sub("", plain(kit.text.SPELLING.spelt(raw)))))
        elif text:
            raise ChartError(f"the chart's rows must come before its {listing(list(typed.lists))}", number)
    return labels, grid


def stray(number: int, raw: str) -> ChartError:
    """The error for a line that has no place where it stands."""
    text = content(raw)
    if LABEL.match(text):
        return ChartError("a title or an author must come right after the game's name", number)
    if ":" in text and (meant := near(text.split(":")[0].strip(), KEYS)):
        return ChartError(f"{quote(text.split(':')[0])} is out of place, or a misspelling of {meant}", number)
    if game := meant_game(text):
        return ChartError(f"{quote(bare(raw))} starts no chart: write {game} alone on its line", number)
    if SENTENCE.fits(text):
        return ChartError(f"{quote(bare(raw))} is no part of a chart; a comment starts with //", number)
    return ChartError(f"{quote(bare(raw))} may be part of a chart, but no line with {ANY_GAME} starts one", number)


def meant_game(text: str) -> str | None:
    """The game that a plain line misspells, or names along with something else."""
    joined = text.replace(" ", "")
    name = next((name for name in RUN_TOGETHER if joined.startswith(name)), None) or near(joined, tuple(RUN_TOGETHER))
    return RUN_TOGETHER[name].name if name else None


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
