"""A sign that Gempin prints means the same when it is typed back, or is refused."""

import pytest

import gempin
import gyoku
import marker
from chartkit.drawing.terminal import ASCII
from gyoku.drawing.terminal import SIGNS
from tests.support.helpers import GYOKU, GYOKU_SOLUTION

SKETCH = "gyoku\n  ? ?\n? {} . ?\n? . . ?\n  ? ?\n"


def fixed_by(sign, delimiter=" "):
    text = SKETCH.format(sign).replace("  ", " ").replace(" ", delimiter)
    try:
        return [mark.may for mark in gempin.parse_sketch(text).fixed]
    except gempin.ChartError:
        return None


@pytest.mark.parametrize("delimiter", [" ", ","])
@pytest.mark.parametrize(("may", "sign"), SIGNS.items())
def test_each_sign_of_a_gyokuseki_picture(may, sign, delimiter):
    wanted = [may] if len(may) == 1 else None
    assert fixed_by(sign, delimiter) == fixed_by(sign.translate(ASCII), delimiter) == wanted


def test_a_game_prints_a_cell_that_is_known_to_be_empty_as_a_sketch_spells_it():
    game = gyoku.Game(GYOKU)
    game.note((0, 0))
    assert fixed_by(str(game).split("│")[1].strip()) == ["."]


def test_a_filled_board_may_be_typed_in_the_signs_of_the_pictures():
    board = "\n".join(" ".join(SIGNS[mark] for mark in row) for row in GYOKU_SOLUTION)
    assert next(gempin.generate("gyoku", start=board)) == GYOKU


def test_each_sign_of_a_marker_picture():
    assert gempin.parse("marker\n● . █\n. . █") == [marker.Chart(2, 3, [(0, 2), (1, 2)], [(0, 0)])]
    for sign in "◆*━┃═║╍┄[":
        with pytest.raises(gempin.ChartError, match="is no pane"):
            gempin.parse(f"marker\no {sign}\n. .")
