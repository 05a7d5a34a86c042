"""Unique Marker in janko.at's form, which has no seam pins."""

from chartkit.errors import ChartError
from chartkit.formats.text import JankoChart
from marker.chart import Chart
from marker.formats.text import from_rows, grid_lines

NAME = "yonmasu"


def to_janko(chart: Chart) -> list[str]:
    if chart.seams:
        raise ChartError(f"janko.at's Yonmasu has no seam pins, and this chart has {len(chart.seams)}")
    return ["problem", *grid_lines(chart, "-", "x")]


def from_janko(sections: JankoChart) -> Chart:
    if others := sorted(sections.rows.keys() - {"problem"}):
        raise ChartError(f'a Yonmasu has no "{others[0]}"', sections.line)
    return from_rows(sections.take("problem", *sections.shape), [], sections.labels)
