"""`generate`, which takes what a user would type: names, sizes, paths and text."""

import secrets
from collections.abc import Generator, Iterable, Iterator
from typing import Literal, TypedDict, Unpack, overload

import gyoku
import marker
from catalog.reader import AnyChart, Catalog, Size
from catalog.store import CatalogError, is_catalog
from chartkit.errors import ChartError, quote
from chartkit.games import ANY_GAME, kit_named
from chartkit.generating.request import RequestError, Scores, UnreadableRequestError
from chartkit.grid import is_integer
from chartkit.puzzle import Puzzle
from chartkit.solving.candidates import Grade
from chartkit.symmetry import Symmetry
from gempin.files.decoding import check_encoding
from gempin.files.reading import OnNote, Source, each_source, read
from gempin.files.starts import GivenStart, read_start
from gempin.generating.batch import make_charts
from gempin.generating.request import make_request, make_theme
from gempin.workers.parallel_map import Workers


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
    max_what_ifs: int | None
    max_chain: int | None
    timeout: float | None
    exclude: Source | Iterable[Source]
    jobs: int | None
    scheduler: str | None
    catalog: Catalog | None
    encoding: str | None
    on_note: OnNote | None


@overload
def generate(
    game: Literal["gyoku"], size: Size = None, **options: Unpack[Options]
) -> Generator[gyoku.Chart, None, None]: ...
@overload
def generate(
    game: Literal["marker"], size: Size = None, **options: Unpack[Options]
) -> Generator[marker.Chart, None, None]: ...
@overload
def generate(game: str, size: Size = None, **options: Unpack[Options]) -> Generator[AnyChart, None, None]: ...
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
    max_what_ifs: int | None = None,
    max_chain: int | None = None,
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
    Charts are fair, unless `max_what_ifs` or `max_chain` allows more. If only a slog fits, `on_note` hears of it.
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
    check_run(seed, jobs, scheduler, timeout)
    tell = on_note or (lambda note: None)
    theme = make_theme(
        needs, avoids, score, symmetry=symmetry, max_clues=max_clues, max_what_ifs=max_what_ifs, max_chain=max_chain
    )
    try:
        check_encoding(encoding)
        board = None if start is None else read_start(kit, start, catalog, encoding, tell)
        excluded = list(excluded_charts(exclude, catalog, encoding))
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
                if made.is_slog:
                    tell(f"no fair chart was found for this request, so {made.chart.code} is a slog; explain says why")
                if made.is_near_twin:
                    tell(f"too few different charts were found, so {made.chart.code} is a near twin of an earlier one")
                yield made.chart

    return charts()


def check_run(seed: object, jobs: object, scheduler: object, timeout: object) -> None:
    if seed is not None and not is_integer(seed):
        raise RequestError(f"the seed must be a whole number, not {quote(seed)}")
    if jobs is not None and not (is_integer(jobs) and jobs >= 1):
        raise RequestError(f"jobs must be 1 or more, not {quote(jobs)}")
    if scheduler is not None and not isinstance(scheduler, str):
        raise RequestError(f"the scheduler must be an address, not {quote(scheduler)}")
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise RequestError(f"the timeout must be more than 0 seconds, not {quote(timeout)}")


def excluded_charts(sources: object, catalog: Catalog | None, encoding: str | None) -> Iterator[Puzzle]:
    """Of a catalog's folder, the retired charts too, since the catalog would refuse their twins."""
    for source in each_source(sources):
        if isinstance(source, Puzzle):
            yield source
        elif is_catalog(source):
            try:
                yield from (entry.chart for entry in Catalog(source).entries(retired=True))
            except CatalogError as error:
                raise ChartError(f"{source}: {error}") from error
        else:
            yield from read(source, catalog=catalog, encoding=encoding)


def new_seed() -> int:
    """Too many to try, since whoever finds it can make the same charts. JavaScript still holds it exactly."""
    return secrets.randbits(53)
