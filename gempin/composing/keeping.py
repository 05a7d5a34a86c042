"""`compose --keep`: the part that each kept chart belongs to, and the new charts between them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from catalog.study import Study, proved
from chartkit.errors import RequestError
from chartkit.grid import shape_name
from gempin.composing.chooser import Slot, choose
from gempin.composing.collection import Collection
from gempin.composing.parts import ladder_of, order_of, slots_of_part
from gempin.composing.recipe import Part
from gempin.embargo import timed
from gempin.files.item import Item
from gempin.files.reader import Source, items_of
from gempin.generating.misfit import misfit
from gempin.generating.supply import Flaw, Supply
from gempin.options import Making
from proofs.verdict import DEFAULT_TIMEOUT, decided

GAPS_TRIED = 4


def kept_charts(sources: Source | Iterable[Source], collection: Collection, asked: Making) -> list[list[Study]]:
    """Each part gets its own. It raises RequestError for a chart that is not unique, repeats one, or fits no part."""
    kept: list[list[Study]] = [[] for _ in collection.parts]
    found: dict[str, tuple[Item, Study, list[Part]]] = {}
    for item in timed(items_of(sources, None, asked.encoding)):
        if not item.chart or item.timing:
            why = item.error or "it has a date or a state, which a season has not; in a calendar, give `into` instead"
            raise RequestError(f"`keep`: {item.place}: {why}")
        study = proved(item.chart, timeout=asked.timeout or DEFAULT_TIMEOUT)
        if not decided(study.proof, item.chart):
            raise RequestError(f"`keep`: {item.name} is {study.proof.verdict}; gempin inspect offers fixes")
        if twin := found.get(study.twin_key):
            raise RequestError(f"`keep`: {item.name} is a copy or a twin of {twin[0].name}; delete one")
        found[study.twin_key] = item, study, [part for part in collection.parts if _fits(part, study)]
    # A chart goes back to the part that it came from. Of the others, those with the least choice come first.
    for item, study, fitting in sorted(found.values(), key=lambda each: ("part" not in each[0].keys, len(each[2]))):
        fitting.sort(key=lambda part: (part.index != item.keys.get("part"), not {*part.tags} <= {*study.chart.tags}))
        if not (part := next((part for part in fitting if len(kept[part.index]) < part.count), None)):
            what = f"{study.chart.game} {shape_name(study.chart.shape)}, {study.grade}, score {study.score}"
            why = f"{fitting[0].name} is full; raise its count" if fitting else f"it is {what}; add a part for it"
            raise RequestError(f"`keep`: {item.name} fits no part: {why}, or delete the chart")
        kept[part.index].append(study)
        collection.know(study, Flaw.USELESS, item.keys)
    return kept


def _fits(part: Part, study: Study) -> bool:
    is_alike = (study.chart.game, study.chart.shape) == (part.game, part.request.shape)
    return is_alike and (distances := misfit(part.request, study)) is not None and not any(distances)


def slots_around(kept: Sequence[Study], part: Part, supply: Supply, before: Study | None) -> list[Slot]:
    """A few new charts go into the widest gaps. Many make a row of their own, in which the kept ones take a place."""
    row, lacking = list(kept), part.count - len(kept)
    for new in choose(slots_of_part(part, supply, lacking, before)) if lacking >= len(kept) else ():
        row += [new] if all(len(ladder_of([new, old])) == 2 for old in kept) else []
    while len(row) < part.count and (found := _between(sorted(row, key=order_of), part, supply)):
        row.append(found)
    return [Slot(part, [each]) for each in sorted(row, key=order_of)]


def _between(row: Sequence[Study], part: Part, supply: Supply) -> Study | None:
    for low, high in sorted(pairwise(row), key=lambda pair: (pair[0].score + 1) / (pair[1].score + 1))[:GAPS_TRIED]:
        margin = (high.score - low.score) // 4
        aim = replace(part.request, grade=low.grade).scoring(low.score + margin, high.score - margin)
        if found := supply.flawless(1, aim):
            return found[0]
    return next((study for study, _ in supply.charts(1)), None)
