"""Unique Marker in words for players, with a worked example that is not published."""

from marker.chart import Chart

TITLE = "Unique Marker"

RULES = (
    "Divide all open panes into relics: groups of four, joined through their sides. Dark panes are sealed and "
    "belong to no relic.",
    "Every relic has exactly one counted pin. A pin in a pane counts for the relic of that pane.",
    "A pin on a seam counts only if the panes on both its sides are in the same relic. Between two relics it "
    "counts for neither.",
)
"""The rules in words, as the site's Help and a prompt give them."""

TECHNIQUE_TITLES = {
    "pins-part": "Two pins part",
    "one-way": "Only one way to grow",
    "too-large": "Too large",
    "whole-relic": "A whole relic",
    "walled-apart": "Walled apart",
    "only-pin": "The only pin in reach",
    "odd-area": "Count the pocket",
    "dead-end": "A dead end",
    "last-relic": "The last shape",
    "shared-panes": "What all shapes share",
    "stranded-pane": "Leave no pane stranded",
    "what-if": "What if?",
}

EXAMPLE = Chart(
    4,
    4,
    sealed=[(0, 1), (0, 2), (1, 1), (3, 0)],
    pins=[(1, 0)],
    seams=[((1, 3), (2, 3)), ((2, 3), (3, 3)), ((3, 1), (3, 2))],
)
EXAMPLE_SOLUTION = ((0, None, None, 1), (0, None, 1, 1), (0, 0, 2, 1), (None, 2, 2, 2))
EXAMPLE_NOTE = (
    "The upper seam pin in the last column lies inside a relic, so it counts. The one below it lies between "
    "two relics: it is a boundary pin, and counts for neither."
)
