"""The options that several requests share."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from catalog.catalogs import Catalog, bundled
from catalog.contents import Folder
from catalog.date_range import Dates, date_range
from catalog.entry import Undated
from catalog.site_settings import SiteSettings
from catalog.store import PUBLISHED, catalogs_under
from chartkit.errors import RequestError, quote
from chartkit.option_fields import Option
from gempin.files.decoding import check_encoding
from gempin.files.reader import OnNote, Source, each_source
from proofs.verdict import DEFAULT_TIMEOUT

FileName = str | os.PathLike[str]
"""The path of a file or a folder."""


def path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise ValueError(f"it must be a path, not {quote(given)}")
    return Path(given)


def sources(given: object) -> list[Source]:
    return list(each_source(given))


def seconds(given: object) -> float | None:
    if given is not None and not (isinstance(given, int | float) and given > 0):
        raise ValueError(f"it must be more than 0 seconds, not {quote(given)}")
    return None if given == math.inf else given


def opened(given: Catalog | Folder | None) -> Catalog | None:
    return given if given is None or isinstance(given, Catalog) else Catalog(path(given))


def site_of(given: Catalog | Folder | None) -> SiteSettings | None:
    """What says which day it is, if a catalog was named."""
    return None if (catalog := opened(given)) is None else catalog.site


def or_bundled(given: Catalog | Folder | None) -> Catalog:
    """Without a catalog, a user who stands beside their own must say which they mean."""
    if (catalog := opened(given)) is not None:
        return catalog
    if own := next(catalogs_under(Path()), None):
        advice = f"`catalog` {own} for yours, or `catalog` {PUBLISHED} for the bundled one"
        raise RequestError(f"say which catalog you mean: {advice}")
    return bundled()


Timeout = Annotated[float | None, Option("The time limit for each chart; inf for none.", "SECONDS", read=seconds)]
Jobs = Annotated[int | None, Option("Processes to use.  [default: all cores, if it pays]", "J", least=1, most=256)]
Scheduler = Annotated[str | None, Option("Run on the Dask cluster with this scheduler.", "ADDRESS")]
Encoding = Annotated[
    str | None,
    Option("Of the files to read, such as cp1250.  [default: UTF or Windows-1252]", "NAME", read=check_encoding),
]
WHICH_CATALOG = "Your catalog, or published.  [default: $GEMPIN_CATALOG, or the one that you are in]"
CatalogOption = Annotated[Catalog | Folder | None, Option(WHICH_CATALOG, "DIR", read=opened)]
DatesOption = Annotated[
    Dates | None, Option("Only the charts of these days, in their order.", "FIRST..LAST", read=date_range)
]
UndatedOption = Annotated[
    Undated | None,
    Option(
        "With a catalog's first date: hold its charts that have none, or keep them public.", choices=("hold", "keep")
    ),
]
Unreleased = Annotated[bool, Option("Of a calendar, also take the charts that are not out.")]


@dataclass(frozen=True, kw_only=True)
class Reading:
    encoding: Encoding = None
    on_note: OnNote | None = None

    def tell(self, note: str) -> None:
        if self.on_note:
            self.on_note(note)


@dataclass(frozen=True, kw_only=True)
class Proving:
    catalog: CatalogOption = None
    timeout: Timeout = DEFAULT_TIMEOUT
    jobs: Jobs = 1


@dataclass(frozen=True, kw_only=True)
class Making(Reading):
    seed: Annotated[int | None, Option("The same seed gives the same charts.  [default: a secret one]", "S")] = None
    exclude: Annotated[
        Source | Iterable[Source],
        Option("Avoid these charts, their twins and near twins.", "SOURCE", read=sources, repeats=True),
    ] = ()
    timeout: Annotated[
        float | None, Option("The time limit for the whole run. What is made by then is kept.", "SECONDS", read=seconds)
    ] = None
    jobs: Jobs = 1
    scheduler: Scheduler = None
