"""The Python entry points that take what a user would type: names, sizes, paths and text."""

import os
import secrets
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Literal, TypedDict, Unpack, overload

import gyoku
import marker
from catalog.kits import ANY_GAME, kit_named
from catalog.reader import Catalog
from catalog.store import SETTINGS, CatalogError
from chartkit.candidates import Grade
from chartkit.errors import ChartError, quote
from chartkit.grid import Shape, is_integer
from chartkit.puzzle import Puzzle
from chartkit.request import RequestError, Scores, UnreadableRequestError
from chartkit.sketch import Sketch
from chartkit.symmetry import Symmetry
from gempin.files.decoding import check_encoding
from gempin.files.formats import WRITERS, Format, checking_link
from gempin.files.item import Item
from gempin.files.reader import read_content, read_sources
from gempin.files.starts import GivenStart, read_start
from gempin.workers.sharing import Workers
from gempin.workshop.generating import make_charts
from gempin.workshop.requests import make_request, make_theme
from proofs.verdict import DEFAULT_TIMEOUT, verify

Source = Puzzle | str | os.PathLike[str]
"""A chart, or a file, folder, code or id."""

OnNote = Callable[[str], object]
"""It is given each remark that the command would print on standard error."""


class Options(TypedDict, total=False):
    """The keywords of `generate`, for type checkers."""

    count: int
    seed: int | None
    grade: Grade | None
    clues: Literal["all", "sparse"] | None
    sealed: int | None
    start: GivenStart | None
    symmetry: Symmetry | None
    needs: str | Iterable[str]
    avoids: str | Iterable[str]
    score: Scores | str | None
    max_clues: int | None
    timeout: float | None
    exclude: Source | Iterable[Source]
    jobs: int | None
    scheduler: str | None
    catalog: Catalog | None
    encoding: str | None
    on_note: OnNote | None


Size = int | Shape | None
"""A side, or (rows, columns). None takes the size of the start."""


@overload
def generate(
    game: Literal["gyoku"], size: Size = None, **options: Unpack[Options]
) -> Generator[gyoku.Chart, None, None]: ...
@overload
def generate(
    game: Literal["marker"], size: Size = None, **options: Unpack[Options]
) -> Generator[marker.Chart, None, None]: ...
@overload
def generate(game: str, size: Size = None, **options: Unpack[Options]) -> Generator[Puzzle, None, None]: ...
def generate(
    game: str,
    size: Size = None,
    *,
    count: int = 1,
    seed: int | None = None,
    grade: Grade | None = None,
    clues: Literal["all", "sparse"] | None = None,
    sealed: int | None = None,
    start: GivenStart | None = None,
    symmetry: Symmetry | None = None,
    needs: str | Iterable[str] = (),
    avoids: str | Iterable[str] = (),
    score: Scores | str | None = None,
    max_clues: int | None = None,
    timeout: float | None = None,
    exclude: Source | Iterable[Source] = (),
    jobs: int | None = 1,
    scheduler: str | None = None,
    catalog: Catalog | None = None,
    encoding: str | None = None,
    on_note: OnNote | None = None,
) -> Generator[Puzzle, None, None]:
    """Yield `count` charts, each proved unique, as `gempin generate` does with the same seed.

    `start` is a sketch or a chart to finish, or a filled board, a partition or a window: as a value, as text, as
    rows, or by the name of its file, code or id. `catalog`, `encoding` and `on_note` are as for `read`.
    `score` is (least, most), with None for an open end. `timeout` is in seconds, for the whole run. `exclude` holds
    charts, or sources as `read` takes them. `jobs=None` uses all cores.
    Raises RequestError at once if the request makes no sense, and ShortfallError, after the charts that it
    could make, if it cannot be met.

    >>> [chart.shape for chart in generate("marker", (5, 6), count=2, grade="medium", seed=2)]
    [(5, 6), (5, 6)]
    """
    kit = kit_named(game) if isinstance(game, str) else None
    if not kit:
        raise RequestError(f"the game must be {ANY_GAME}, not {quote(game)}")
    if not is_integer(count) or count < 1:
        raise RequestError(f"the count must be 1 or more, not {quote(count)}")
    if seed is not None and not is_integer(seed):
        raise RequestError(f"the seed must be a whole number, not {quote(seed)}")
    if jobs is not None and not (is_integer(jobs) and jobs >= 1):
        raise RequestError(f"jobs must be 1 or more, not {quote(jobs)}")
    if scheduler is not None and not isinstance(scheduler, str):
        raise RequestError(f"the scheduler must be an address, not {quote(scheduler)}")
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise RequestError(f"the timeout must be more than 0 seconds, not {quote(timeout)}")
    tell = on_note or (lambda note: None)
    theme = make_theme(symmetry, needs, avoids, score, max_clues)
    try:
        check_encoding(encoding)
        board = None if start is None else read_start(kit, start, catalog, encoding, tell)
        excluded = list(_excluded_charts(exclude, catalog, encoding))
    except ChartError as error:
        raise UnreadableRequestError(str(error), error.line) from error
    request = make_request(kit, size, grade, {"clues": clues, "sealed": sealed}, board, theme)
    for note in kit.proposer.notes(request):
        tell(note)
    workers = Workers(jobs, scheduler)

    def charts() -> Generator[Puzzle, None, None]:
        with workers:
            chosen = new_seed() if seed is None else seed
            for made in make_charts(kit.name, request, count, chosen, workers, excluded, timeout):
                yield made.chart

    return charts()


def each_source(sources: object) -> Iterator[Source]:
    """One source, or any nest of lists of them, as one after another."""
    if isinstance(sources, Puzzle | str | os.PathLike):
        yield sources
    elif isinstance(sources, Iterable) and not isinstance(sources, bytes):
        for source in sources:
            yield from each_source(source)
    else:
        raise RequestError(f"a source is a chart, a file, a folder, a code or an id, not {quote(sources)}")


def _excluded_charts(sources: object, catalog: Catalog | None, encoding: str | None) -> Iterator[Puzzle]:
    """Of a catalog's folder, the retired charts too, since the catalog would refuse their twins."""
    for source in each_source(sources):
        if isinstance(source, Puzzle):
            yield source
        elif os.path.isfile(os.path.join(source, SETTINGS)):
            try:
                yield from (entry.chart for entry in Catalog(source).entries(retired=True))
            except CatalogError as error:
                raise ChartError(f"{source}: {error}") from error
        else:
            yield from read(source, catalog=catalog, encoding=encoding)


def new_seed() -> int:
    return secrets.randbelow(10**9)


def read(
    *sources: str | os.PathLike[str],
    catalog: Catalog | None = None,
    encoding: str | None = None,
    on_note: OnNote | None = None,
) -> Iterator[Puzzle]:
    """Yield the charts of files, folders, codes, Penpa+ links and ids.

    An id is looked up in `catalog`, or else in the bundled one. Files are in `encoding`, or else in UTF-8, 16
    or 32 or in Windows-1252, and `on_note` is told of a title that rests on that guess. Raises ChartError at the first
    bad chart.

    >>> [chart.game for chart in read("gyoku-4x4-001", "m4x4_6740dg010ag9ac")]
    ['gyoku', 'marker']
    """
    items = read_sources([os.fspath(source) for source in sources], catalog, encoding=encoding)
    return (_chart(item, on_note) for item in items)


def parse(content: str | bytes, *, encoding: str | None = None, on_note: OnNote | None = None) -> list[Puzzle]:
    """The charts in a file's content, in any format that `read` takes. `encoding` is that of bytes."""
    return [_chart(item, on_note) for item in read_content(content, "<text>", encoding)]


def parse_sketch(content: str | bytes, *, encoding: str | None = None) -> Sketch:
    """The one sketch in a file's content, for `inspect`, `explain` and `generate`. Raises ChartError otherwise.

    >>> len(parse_sketch("marker\\no . ? ?\\n. . ? ?").unfinished)
    4
    """
    items = read_content(content, "<text>", encoding)
    if len(items) == 1 and items[0].sketch:
        return items[0].sketch
    fault = next((item for item in items if not item.chart and not item.sketch), None)
    found = "a finished chart" if len(items) == 1 else f"{len(items)} charts or sketches"
    raise _error(fault) if fault else ChartError(f"expected one sketch, not {found}")


def _error(item: Item) -> ChartError:
    return ChartError(f"{item.place}: {item.error}", item.line)


def _chart(item: Item, on_note: OnNote | None) -> Puzzle:
    if item.chart is None:
        raise _error(item)
    if item.note and on_note:
        on_note(f"{item.place}: {item.note}")
    return item.chart


def convert(
    chart: Puzzle,
    to: Format,
    *,
    answer_check: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> str:
    """The chart in another format. Raises ChartError if the format cannot hold it.

    With `answer_check`, a Penpa+ link also holds the answer, so the chart must be proved unique within `timeout`.
    """
    if to not in WRITERS:
        raise ValueError(f"the format must be one of {', '.join(WRITERS)}, not {quote(to)}")
    if not answer_check:
        return WRITERS[to](chart)
    if to != "penpa":
        raise ValueError("only a Penpa+ link has an answer check")
    return checking_link(chart, verify(chart, timeout=timeout))
