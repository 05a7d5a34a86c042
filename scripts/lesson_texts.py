"""The words of the site's lessons, in their order. `make_lessons.py` finds the positions for them."""

from typing import NamedTuple

RULES, WHOLE_CHART = "rules", "whole-chart"


class Lesson(NamedTuple):
    name: str
    """A technique, or one of the two above."""
    idea: list[str]
    task: str
    tool: str | None = None
    """The mark that is in hand at the start, wherever it makes the exercise's step."""


TITLES = {RULES: "The rules", WHOLE_CHART: "A whole chart"}
"""A technique's lesson has the title that its game gives it."""

IN_HAND = {
    "*": "Gem is chosen, so tap the cell.",
    "o": "Stone is chosen, so tap the cell.",
    ".": "The pencil is set to Empty, so tap the cell.",
    ".o": "The pencil is set to No gem, so tap the cell.",
    ".*": "The pencil is set to No stone, so tap the cell.",
    "o*": "The pencil is set to Circle, so tap the cell.",
    "wall": "Wall is chosen, so tap the seam (or press W, A, S or D).",
    "link": "Link is chosen, so tap the seam (or press W, A, S or D twice).",
}

WHOLE_CHART_LESSON = Lesson(
    WHOLE_CHART,
    [
        "You now know enough for any easy or medium chart. Take the plainest step that you can see, draw it, and look "
        "again near what has just changed.",
        "Here a wrong mark is refused, and Show me gives the next step. After this, try an easy chart alone.",
    ],
    "Solve it, with any technique.",
)

GYOKU = [
    Lesson(
        RULES,
        [
            "Every row and every column has exactly one dark gem. Any other cell is empty, or holds a pale stone. Gems "
            "and stones are both called circles.",
            "A number looks along its row or column. It counts the circles from its edge up to the gem, the gem "
            "included, and nothing beyond. Empty cells do not count. Tap a number at any time to see what it sees.",
            "r2c3 means row 2, column 3.",
        ],
        "A gem and a stone are missing. Choose Gem or Stone, and tap a cell to finish the chart.",
    ),
    Lesson(
        "gem-room",
        [
            "A 3 sees two stones and then the gem. So the gem cannot be in the first two cells: the stones need that "
            "room. The larger the number, the further it pushes the gem away.",
            "Stones that are already placed pull the gem closer, since a number may not see too many.",
            "Keep track with the pencil. A small cross means that a cell has no gem; it may still get a stone.",
        ],
        "Find a cell that a number rules out for the gem.",
        ".o",
    ),
    Lesson(
        "last-place",
        [
            "Every row and column needs a gem. When all its cells but one are ruled out, the gem goes there.",
            "A cell is ruled out if it has a cross, a stone, or a dash, which means that it is empty.",
        ],
        "Find a row or column with one place left for its gem.",
        "*",
    ),
    Lesson(
        "one-gem",
        ["A row or column has only one gem. So whenever you place one, cross off the rest of its row and column."],
        "Find a cell that shares a row or column with a gem.",
        ".o",
    ),
    Lesson(
        "fill-sightline",
        [
            "Once a line has its gem, count from each of its numbers. If a number needs every cell that is left before "
            "the gem, they all hold stones.",
            "If it has all its stones already, the other cells are empty. A 1 needs no stone at all.",
        ],
        "In a line that has its gem, find a cell that a number settles.",
        "o",
    ),
    Lesson(
        "no-more-stones",
        [
            "You need not wait for the gem. A 1 sees no stone, so there is none up to the nearest place for its gem. "
            "The same goes for any number that already sees all its stones.",
            "A struck ring means no stone. A cell with no gem and no stone is empty.",
        ],
        "Find a cell in front of a number that has all its stones.",
        ".*",
    ),
    Lesson(
        "just-enough-room",
        [
            "Imagine the gem as far from a number as it can still be. If even then the number needs every cell before "
            "it, each of those holds a circle. One that cannot be the gem is a stone.",
            "A half-dark disc means a circle of one kind or the other.",
        ],
        "Find a cell that a number needs wherever its gem is.",
        "o",
    ),
    Lesson(
        "circle-count",
        [
            "The two numbers of a line both count its gem. So add them and take away 1, and you have all the circles "
            "in the line: a 2 and a 3 make four.",
            "If that needs every cell that is left, each holds a circle. If they are all there, the rest is empty.",
        ],
        "Find a line whose two numbers settle a cell.",
        "o",
    ),
    Lesson(
        "all-fillings",
        [
            "When nothing simpler helps, take one line that is nearly settled. Put its gem in each place that is left, "
            "and see where the stones could then go. Draw whatever all those ways share."
        ],
        "Find a cell on which all the ways to fill a line agree. Show me tells you which line.",
        ".o",
    ),
    WHOLE_CHART_LESSON,
    Lesson(
        "gem-groups",
        [
            "Say that two rows can have their gems only in the same two columns. Then they use up both columns, and no "
            "other row has a gem there. It works for three lines or more, and with rows and columns swapped."
        ],
        "Find a cell in a line whose gem is spoken for by others.",
        ".o",
    ),
    Lesson(
        "what-if",
        [
            "On a hard chart, all of that can run out. Then suppose one thing, such as a gem in one of its last two "
            "places, and follow it in your head. If it breaks a rule, the opposite is true.",
            "On a real chart, ⚑ sets a checkpoint, so you can try it on the board and go back.",
        ],
        "Find something that soon breaks a rule, and mark its opposite. Show me tells you where.",
        ".o",
    ),
]

MARKER = [
    Lesson(
        RULES,
        [
            "Divide the pale panes into relics. A relic is four panes that are joined through their sides, and it has "
            "exactly one counted pin. The dark panes are sealed, and belong to no relic.",
            "A pin in a pane always counts. A pin on a seam, between two panes, counts only if both are in the same "
            "relic. Otherwise it lies on a boundary and counts for neither. A counted pin lights up.",
            "To place a relic, drag across its four panes, or tap them so that each touches one that you have. Until "
            "then they are your draft. Tap one again to take it out, or press Drop draft.",
            "r2c3 means row 2, column 3.",
        ],
        "Two relics are missing. Drag across four panes, or tap them neighbour by neighbour.",
    ),
    Lesson(
        "pins-part",
        [
            "Two pins cannot count in one relic. So two neighbours that each have a pin are in different relics. So "
            "are the two panes of a seam pin, if one of them has a pin of its own.",
            "Keep track with the pencil. A wall on a seam says that two relics meet there. Its opposite is a link, a "
            "double bar, which says that both panes are in one relic.",
        ],
        "Find a seam that would put two pins in one relic.",
        "wall",
    ),
    Lesson(
        "one-way",
        [
            "Every pane must grow into a relic of four. If walls and sealed panes leave it one neighbour, it takes "
            "that one.",
            "Draw a link for that. Linked panes are a group, and a group too may have only one way to grow.",
        ],
        "Find a pane or a group with only one way out.",
        "link",
    ),
    Lesson(
        "too-large",
        ["A relic has four panes. If joining two groups would make five or more, there is a wall between them."],
        "Find two groups that are too large together.",
        "wall",
    ),
    Lesson(
        "whole-relic",
        ["Four linked panes are a whole relic. So it has a wall on every side, and you can place it."],
        "Find four linked panes, and drag across them or tap them.",
    ),
    Lesson(
        "walled-apart",
        ["A wall says that two groups are in different relics. So if they also touch elsewhere, that is a wall too."],
        "Find two groups with a wall between them, and another seam where they touch.",
        "wall",
    ),
    Lesson(
        "only-pin",
        [
            "A pane without a pin must share a relic with one, so the pin is at most three steps away. If walls and "
            "other pins leave just one in reach, go to it. With several ways there, link what they all share."
        ],
        "Find a pane that can reach only one pin.",
        "link",
    ),
    Lesson(
        "odd-area",
        [
            "Look for a pocket of panes with just one opening, and count them. If they come out in fours, no relic "
            "can pass through, and the opening is a wall. If they do not, one must, and it is a link."
        ],
        "Find a pocket with one opening, and count it.",
        "wall",
    ),
    Lesson(
        "dead-end",
        [
            "Before you link two panes, see whether they could become a relic. If they could reach no pin together, "
            "or could not grow to four without a second one, they stay apart."
        ],
        "Find two neighbours that could not become a relic together.",
        "wall",
    ),
    Lesson(
        "last-relic",
        [
            "Take a pane that is hemmed in, and list the relics that could still hold it: four panes, one counted "
            "pin, and no wall inside. These are its shapes. If just one is left, place it."
        ],
        "Find a pane with one shape left, and place that relic.",
    ),
    Lesson(
        "shared-panes",
        [
            "A pane may have several shapes left. A seam that lies inside all of them is a link, and one that lies on "
            "the edge of all of them is a wall. Corners are good places to try."
        ],
        "Find a seam on which all the shapes of a pane agree.",
        "wall",
    ),
    Lesson(
        "stranded-pane",
        [
            "A shape can be a good relic and still be wrong: it may leave a pane beside it with no shape of its own. "
            "Leave such shapes out, and draw what the others share."
        ],
        "Find a seam on which the shapes that strand no pane agree.",
        "wall",
    ),
    WHOLE_CHART_LESSON,
    Lesson(
        "what-if",
        [
            "On a hard chart, all of that can run out. Then suppose one wall or link, and follow it in your head. If "
            "it leaves some pane with no relic, the opposite is true.",
            "On a real chart, ⚑ sets a checkpoint, so you can try it on the board and go back.",
        ],
        "Find a wall or a link that soon fails, and draw the opposite.",
        "wall",
    ),
]

COURSES = {"gyoku": GYOKU, "marker": MARKER}
