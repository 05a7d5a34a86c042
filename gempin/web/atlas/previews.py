"""The picture of a link preview. It is made from a game and a size alone, so it can give no chart away."""

import io
import re
from functools import cache

from chartkit.games import KITS
from chartkit.grid import Shape, all_cells
from gempin.web.assets import PACKAGE

WIDTH, HEIGHT, MARGIN = 1200, 630, 55
TITLE_SIZE = 76


@cache
def preview(game: str, shape: Shape) -> bytes:
    """The game's name beside an empty board, in its colours on the site."""
    from PIL import Image, ImageDraw  # Late, because few sites need it.

    theme = (PACKAGE / "styles" / "theme.js").read_text(encoding="utf-8").partition(f'[data-game="{game}"]')[2]
    colours = dict(reversed(re.findall(r"--(\w+): .*(#\w+)", theme)))
    image = Image.new("RGB", (WIDTH, HEIGHT), colours["ground"])
    pen, cell = ImageDraw.Draw(image), (HEIGHT - 2 * MARGIN) // max(shape)
    left, top = WIDTH - (HEIGHT + shape[1] * cell) // 2, (HEIGHT - shape[0] * cell) // 2
    for row, col in all_cells(shape):
        x, y = left + col * cell, top + row * cell
        pen.rectangle((x - 1, y - 1, x + cell + 1, y + cell + 1), colours["surface"], colours["accent"], 3)
    middle = (WIDTH - HEIGHT + MARGIN) / 2, HEIGHT / 2
    pen.text(middle, KITS[game].title, colours["accent"], anchor="mm", font_size=TITLE_SIZE)
    image.save(content := io.BytesIO(), "PNG")
    return content.getvalue()
