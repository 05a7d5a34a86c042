"""Gyokuseki in words for players, with a worked example that is not published."""

from gyoku.chart import Chart

TITLE = "Gyokuseki"

RULES = (
    "Put exactly one dark gem in every row and every column. Any other cell may hold a pale stone, or stay empty.",
    "A number says how many circles lie between its edge and the gem of its line, the gem included.",
    "Empty cells, and circles past the gem, add nothing.",
)
"""The rules in words, as the site's Help and a prompt give them."""

TECHNIQUE_TITLES = {
    "gem-room": "Room for the stones",
    "last-place": "The last place",
    "one-gem": "One gem in a line",
    "fill-sightline": "Count up to the gem",
    "no-more-stones": "No more stones",
    "just-enough-room": "Just enough room",
    "circle-count": "Add up both ends",
    "all-fillings": "Try every way",
    "gem-groups": "Lines that share their gems",
    "what-if": "What if?",
}

EXAMPLE = Chart(4, top=[2, 1, 1, 1], right=[1, 2, 3, 3], bottom=[2, 1, 3, 4], left=[2, 1, 1, 2])
EXAMPLE_SOLUTION = ("o..*", "..*o", "*.oo", "o*oo")
EXAMPLE_NOTE = (
    "The 1 left of row 2 sees only the gem: two empty cells come first, and the stone behind the gem is not "
    "counted. The 2 right of that row sees the stone and the gem."
)
