"""The profile of a solve: how it opens, and where it holds a solver up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any, NamedTuple

from chartkit.drawing.picture import FAINT, NEW, SUPPOSED, Box, Picture
from chartkit.explaining.steps import Step
from chartkit.words import listing, plural

MOST_NARROWS = 3
PICTURE_WIDTH, PICTURE_HEIGHT = 10, 1


class Bar(NamedTuple):
    number: int
    """Of its step, from 1."""
    height: float
    """Its weight, as a share of the greatest."""
    label: str
    is_break_in: bool
    is_narrow: bool


@dataclass(frozen=True)
class Profile:
    steps: Sequence[Step]
    opening: int
    """How many of the steps are the break-in."""

    @property
    def break_in(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(step.technique for step in self.steps[: self.opening]))

    @property
    def narrows(self) -> list[int]:
        """The heaviest steps. Of equals, a technique that the solve seldom uses is the harder to think of."""
        usual = median(step.weight for step in self.steps)
        heavy = [(number, step) for number, step in enumerate(self.steps, start=1) if step.weight > usual]
        # At the very end, few steps are open only because few are left.
        heavy = [(number, step) for number, step in heavy if len(self.steps) - number >= step.open]
        uses = Counter(step.technique for step in self.steps)
        heavy.sort(key=lambda each: (-each[1].weight, uses[each[1].technique], each[1].open))
        return sorted(number for number, _ in heavy[:MOST_NARROWS])

    @property
    def bars(self) -> list[Bar]:
        most, narrows = max(1, *(step.weight for step in self.steps)), self.narrows
        return [
            Bar(number, step.weight / most, _label(number, step), number <= self.opening, number in narrows)
            for number, step in enumerate(self.steps, start=1)
        ]

    @property
    def text(self) -> str:
        narrows = [f"{number} ({self.steps[number - 1].technique})" for number in self.narrows]
        where = f" Narrowest at step{'s' * (len(narrows) > 1)} {listing(narrows)}." if narrows else ""
        return f"Break-in, in {plural(self.opening, 'step')}: {listing(self.break_in)}.{where}"

    def picture(self) -> Picture:
        """For paper: the break-in is underlined in blue, and the narrowest steps are red."""
        width, base = PICTURE_WIDTH / len(self.steps), 0.9 * PICTURE_HEIGHT
        boxes = [Box(0, base + 0.03, width * self.opening, 0.07, SUPPOSED.paint)]
        for bar in self.bars:
            paint = NEW.paint if bar.is_narrow else FAINT
            boxes.append(Box(width * (bar.number - 1), base * (1 - bar.height), 0.8 * width, base * bar.height, paint))
        return Picture(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, tuple(boxes))

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "bars": [bar._asdict() for bar in self.bars]}


def _label(number: int, step: Step) -> str:
    choice = "the only one open" if step.open == 1 else f"one of {step.open} open"
    return f"Step {number}: {step.technique}, weight {step.weight}, {choice}"
