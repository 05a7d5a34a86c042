"""Draw the techniques for docs/techniques.md: `.venv/bin/python -m scripts.doc_pictures`.

It also rewrites the page's quotations and its table of scores. Each technique is shown by the first step that uses
it, in the chart whose code stands in its section. The facts of the first sketch in docs/setting.md are drawn too.
"""

import re
from pathlib import Path
from statistics import median_low

import catalog
import gempin
from catalog.study import Study
from chartkit.drawing.svg import svg
from chartkit.games import KITS
from chartkit.solving.candidates import FAIR_GRADES
from gempin.analysis.frames import frames

PAGE = Path(__file__).parent.parent / "docs" / "techniques.md"
SCORES = "| Shelf | Easy | Medium | Hard |"
EXAMPLE = re.compile(r"\(pictures/([a-z-]+)\.svg\)\n\n> `(\w+)`:.*")


def example(technique: str, code: str) -> tuple[str, str]:
    """The words and the picture. A what-if has those of its whole chain."""
    [chart] = gempin.read(code)
    drawn = list(frames(chart, gempin.explain(chart).steps))
    number = next(frame.number for frame in drawn if frame.technique == technique).removesuffix(".0")
    own = [frame for frame in drawn if f"{frame.number}.".startswith(f"{number}.")]
    return " ".join(frame.text for frame in own), svg(*(frame.picture for frame in own), columns=4)


def scores() -> str:
    lines = [SCORES, "| --- | --- | --- | --- |"]
    for game, (size, _) in dict.fromkeys((chart.game, chart.shape) for chart in catalog.charts()):
        shelf = [[Study(chart).score for chart in catalog.charts(game, size, grade)] for grade in FAIR_GRADES]
        spreads = " | ".join(f"{min(each)}, {median_low(each)}, {max(each)}" for each in shelf)
        lines.append(f"| {KITS[game].title} {size}×{size} | {spreads} |")
    return "\n".join(lines) + "\n"


def facts() -> str:
    guide = (PAGE.parent / "setting.md").read_text(encoding="utf-8")
    return gempin.inspect(gempin.parse_sketch(guide.split("```text\n")[1].split("```")[0]))._repr_svg_() or ""


def files() -> dict[Path, str]:
    found = {PAGE.parent / "pictures" / "facts.svg": facts()}

    def redrawn(match: re.Match[str]) -> str:
        text, found[PAGE.parent / "pictures" / f"{match[1]}.svg"] = example(match[1], match[2])
        return f"(pictures/{match[1]}.svg)\n\n> `{match[2]}`: {text}"

    page = EXAMPLE.sub(redrawn, PAGE.read_text(encoding="utf-8"))
    return found | {PAGE: page[: page.index(SCORES)] + scores()}


if __name__ == "__main__":
    for path, content in files().items():
        path.write_text(content, encoding="utf-8")
