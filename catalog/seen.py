"""The one index of charts that have been seen. It finds a chart's twins and near twins among them."""

from collections import defaultdict
from typing import Generic, TypeVar

from catalog.study import Study
from chartkit.solving.near_twins import Cells, cells_of, differing, turns

T = TypeVar("T")


class Seen(Generic[T]):
    """Each chart is kept under a label of the caller's. It is solved only once one of its game and size is sought."""

    def __init__(self) -> None:
        self._waiting: defaultdict[object, list[tuple[Study, T]]] = defaultdict(list)
        self._labels: list[T] = []
        self._by_twin_key: defaultdict[str, list[int]] = defaultdict(list)
        self._by_half: defaultdict[object, list[tuple[int, Cells]]] = defaultdict(list)

    def add(self, study: Study, label: T) -> None:
        self._waiting[_shelf(study)].append((study, label))

    def like(self, study: Study) -> tuple[list[T], list[T]]:
        """These are the labels of its twins and those of its other near twins, in the order of their coming."""
        for other, label in self._waiting.pop(_shelf(study), ()):
            self._index(other, label)
        twins, near = self._by_twin_key.get(study.twin_key, []), set[int]()
        for turned in turns(study.solution) if study.solution else ():
            cells = cells_of(turned)
            others = (other for half in _halves(study, len(turned), cells) for other in self._by_half.get(half, ()))
            near.update(at for at, other in others if differing(cells, other) <= 1)
        return [self._labels[at] for at in twins], [self._labels[at] for at in sorted(near.difference(twins))]

    def _index(self, study: Study, label: T) -> None:
        self._by_twin_key[study.twin_key].append(at := len(self._labels))
        self._labels.append(label)
        if study.solution:
            for half in _halves(study, len(study.solution), cells := cells_of(study.solution)):
                self._by_half[half].append((at, cells))


def _shelf(study: Study) -> object:
    return study.chart.game, *sorted(study.chart.shape)


def _halves(study: Study, rows: int, cells: Cells) -> list[object]:
    """Where one cell differs, the half without it is the same. So few solutions need comparing."""
    return [(study.chart.game, rows, len(cells), start, cells[start::2]) for start in (0, 1)]
