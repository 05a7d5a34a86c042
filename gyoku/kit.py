"""Gyokuseki's table of contents."""

from chartkit.kit import Kit
from chartkit.request import Option
from chartkit.typed import Spelling
from gyoku import about, edits, notation, pencilled, penpa, propose, sketching
from gyoku.chart import GEM, Chart
from gyoku.draw import draw
from gyoku.game import Game
from gyoku.picture import differences, picture
from gyoku.reasoner import GyokuReasoner
from gyoku.search import GyokuCandidates

KIT = Kit(
    chart=Chart,
    game=Game,
    title=about.TITLE,
    janko_name="gyokuseki",
    rules=about.RULES,
    example=about.EXAMPLE,
    example_solution=about.EXAMPLE_SOLUTION,
    example_note=about.EXAMPLE_NOTE,
    notation=notation,
    penpa=penpa,
    spelling=Spelling(marks="-.?", symbols=dict.fromkeys("●•", GEM)),
    picture=picture,
    draw=draw,
    draw_pencilled=pencilled.draw_pencilled,
    draw_case=pencilled.draw_case,
    key=pencilled.KEY,
    differences=differences,
    candidates=GyokuCandidates.of,
    reasoner=GyokuReasoner,
    sketching=sketching,
    proposer=propose,
    options=(
        Option(
            "clues", "numbers to give in full or sparsely", "Gyokuseki's numbers.  [default: all]", ("all", "sparse")
        ),
    ),
    edits=edits,
)
