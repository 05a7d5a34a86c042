"""What `generate --from` reads: a designer's own filled board, partition or window."""

import io
import json
import re
from collections.abc import Sequence
from typing import IO, Any

from catalog.kits import kit_named
from chartkit.errors import ChartError, quote
from chartkit.kit import Kit
from chartkit.puzzle import Solution
from chartkit.typed import Row
from gempin.files.decoding import chunks
from gempin.files.item import MAX_CHART, TOO_LARGE
from gempin.files.typing_habits import FENCE, bare, grid_rows, plain

HEADING = re.compile(r"\W*([A-Z][a-z]{2}|[a-z]{3,} \w)")
"""A capitalised word, or a word and then more. `aabb` alone is a row of a partition."""


def read_start(kit: Kit, stream: IO[bytes]) -> Solution:
    text = ""
    for piece in chunks(stream):
        text += piece
        if len(text) > MAX_CHART:
            raise ChartError(TOO_LARGE)
    if text.lstrip().startswith(("[", "{")):
        return start_from(kit, _json_board(text))
    grid: list[tuple[int, str]] = []
    for number, raw in enumerate(text.translate(str.maketrans(dict(kit.spelling.drawn))).split("\n"), start=1):
        line = plain(raw).split("//")[0]
        if named := kit_named(bare(line)):
            if named is not kit:
                raise ChartError(f"this is a start for {named.name}, not for {kit.name}", number)
            if any(bare(row) for _, row in grid):
                raise ChartError("a start is one board, and here another begins", number)
            grid.clear()
        elif not FENCE.fullmatch(bare(line)) and (grid or (line.strip(" ") and not HEADING.match(raw))):
            grid.append((number, line))
    rows, _ = grid_rows(grid)
    if not rows:
        raise ChartError("there is no board in it")
    return kit.notation.read_start(rows)


def start_from(kit: Kit, board: str | Sequence[Any]) -> Solution:
    """A start from text, or from rows in the form that `solve --json` prints."""
    if isinstance(board, str):
        return read_start(kit, io.BytesIO(board.encode(errors="surrogatepass")))
    if not isinstance(board, list | tuple) or not board or not all(isinstance(r, str | list | tuple) for r in board):
        raise ChartError(f"a board is a list of rows, not {quote(board)}")
    cells = [row.replace(" ", "") if isinstance(row, str) else row for row in board]
    return kit.notation.read_start([Row(0, tuple("#" if c is None else str(c) for c in row)) for row in cells])


def _json_board(text: str) -> Any:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ChartError(f"bad JSON: {error}", getattr(error, "lineno", None)) from None
    if not isinstance(data, dict):
        return data
    solutions = data.get("solutions")
    if not isinstance(solutions, list) or not solutions:
        raise ChartError('a JSON start is a list of rows, or a result of `solve --json` with "solutions"')
    return solutions[0]
