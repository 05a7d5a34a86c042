"""`generate`."""

import secrets
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Annotated, Any, Concatenate, Literal, ParamSpec, Protocol, cast, overload

import gyoku
import marker
from catalog.catalogs import AnyChart, Catalog
from catalog.seen import Seen
from catalog.store import CatalogError, is_catalog
from catalog.study import Study
from chartkit.errors import ChartError, OutOfBudgetError, UnreadableRequestError
from chartkit.games import KITS
from chartkit.generating.request import ShortfallError
from chartkit.option_fields import Option
from chartkit.puzzle import Puzzle
from gempin.files.reader import each_source, read
from gempin.generating.supply import Flaw, Run, Supply, with_proof
from gempin.generating.wishes import ChartRequest
from gempin.options import CatalogOption, Making, opened
from gempin.validation import takes
from gempin.workers.parallel_map import Workers

P = ParamSpec("P")


@dataclass(frozen=True, kw_only=True)
class GenerateRequest(Making, ChartRequest):
    count: Annotated[int, Option("How many charts.", "K", least=1)] = 1
    catalog: CatalogOption = None


class _ByGame(Protocol[P]):
    """So that a type checker knows the charts' game from its name."""

    @overload
    def __call__(
        self, game: Literal["gyoku"], *more: P.args, **keys: P.kwargs
    ) -> Generator[gyoku.Chart, None, None]: ...
    @overload
    def __call__(
        self, game: Literal["marker"], *more: P.args, **keys: P.kwargs
    ) -> Generator[marker.Chart, None, None]: ...
    @overload
    def __call__(self, game: str, *more: P.args, **keys: P.kwargs) -> Generator[AnyChart, None, None]: ...


def _by_game(function: Callable[Concatenate[str, P], Any]) -> _ByGame[P]:
    return cast(_ByGame[P], function)


@_by_game
@takes(GenerateRequest)
def generate(asked: GenerateRequest) -> Generator[Puzzle, None, None]:
    """Yield `count` charts, each proved unique, as `gempin generate` does with the same seed.

    `start` is a sketch or a chart to finish, or a filled board, a partition or a window: as a value, as text, as
    rows, or by the name of its file, code or id. `catalog`, `encoding` and `on_note` are as for `read`.
    `score` is (least, most), with None for an open end. `exclude` holds charts or sources. `jobs=None` uses all cores.
    Charts are fair, unless `max_what_ifs` or `max_chain` allows more. If only a slog fits, `on_note` hears of it.
    Raises RequestError at once if the request makes no sense, and ShortfallError, after the charts that it
    could make, if it cannot be met.

    >>> [chart.shape for chart in generate("marker", (5, 6), count=2, grade="medium", seed=2)]
    [(5, 6), (5, 6)]
    """
    return (study.chart for study in generated(asked))


def generated(asked: GenerateRequest) -> Generator[Study, None, None]:
    """This is the work of `generate`, for a caller who wants to know more of each chart."""
    catalog = opened(asked.catalog)
    request, excluded = asked.for_generator(asked, catalog), excluded_charts(asked, catalog)
    for note in KITS[asked.game].proposer.notes(request):
        asked.tell(note)

    def studies() -> Generator[Study, None, None]:
        seed, made = new_seed() if asked.seed is None else asked.seed, 0
        run = Run(asked.game, request, seed, asked.timeout and time.time() + asked.timeout, ("proof",))
        try:
            with Workers(asked.jobs, asked.scheduler) as workers:
                for study, flaw in (supply := Supply(run, workers, excluded)).charts(asked.count):
                    code, made = with_proof(run, study).chart.code, made + 1
                    if flaw == Flaw.SLOG:
                        asked.tell(f"no fair chart was found for this request, so {code} is a slog; explain says why")
                    if flaw == Flaw.NEAR_TWIN and not request.start:
                        asked.tell(f"too few different charts were found, so {code} is a near twin of an earlier one")
                    yield study
        except OutOfBudgetError:
            raise ShortfallError(out_of_time(asked, made, asked.count)) from None
        if supply.shortfall:
            raise supply.shortfall

    return studies()


def out_of_time(asked: Making, made: int, count: int) -> str:
    return f"the time limit of {asked.timeout:g} s ran out after {made} of {count} charts"


def excluded_charts(asked: Making, catalog: Catalog | None = None) -> Seen[Flaw]:
    """Of a catalog's folder, the retired charts too, since the catalog would refuse their twins."""
    charts: list[Puzzle] = []
    try:
        for source in each_source(asked.exclude):
            if isinstance(source, Puzzle):
                charts.append(source)
            elif is_catalog(source):
                charts += (entry.chart for entry in Catalog(source).entries(retired=True))
            else:
                charts += read(source, catalog=catalog, encoding=asked.encoding)
    except (ChartError, CatalogError) as error:
        raise UnreadableRequestError(f"`exclude`: {error}", getattr(error, "line", None)) from error
    seen = Seen[Flaw]()
    for chart in charts:
        seen.add(Study(chart), Flaw.USELESS)
    return seen


def new_seed() -> int:
    """Too many to try, since whoever finds it can make the same charts. JavaScript still holds it exactly."""
    return secrets.randbits(53)
