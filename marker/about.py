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
