"""Unique Marker's table of contents."""

from chartkit.kit import Kit
from chartkit.request import Option
from chartkit.typed import Spelling
from marker import about, edits, notation, pencilled, penpa, propose, sketching
from marker.chart import Chart
from marker.draw import draw
from marker.game import Game
from marker.picture import differences, picture
from marker.reasoner import MarkerReasoner
from marker.seams import seam_rule_fault
from marker.search import MarkerCandidates

KIT = Kit(
    chart=Chart,
    game=Game,
    title=about.TITLE,
    other_names=("Yunikumaka", "Yonmasu"),
    janko_name="yonmasu",
    rules=about.RULES,
    example=about.EXAMPLE,
    example_solution=about.EXAMPLE_SOLUTION,
    example_note=about.EXAMPLE_NOTE,
    notation=notation,
    penpa=penpa,
    spelling=Spelling(marks="-.#ox?", lists=("seams",), clue_words=("pins", "sealed"), symbols={"█": "#"}),
    picture=picture,
    draw=draw,
    draw_pencilled=pencilled.draw_pencilled,
    draw_case=pencilled.draw_case,
    key=pencilled.KEY,
    differences=differences,
    candidates=MarkerCandidates.of,
    reasoner=MarkerReasoner,
    sketching=sketching,
    proposer=propose,
    options=(Option("sealed", "sealed panes", "How many of Marker's panes are sealed.  [default: varies]"),),
    edits=edits,
    seam_rule_fault=seam_rule_fault,
)
