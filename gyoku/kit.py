"""Gyokuseki's table of contents."""

from chartkit.kit import Kit
from gyoku import about, answers
from gyoku.chart import Chart
from gyoku.drawing import paper, terminal
from gyoku.explaining import sketches
from gyoku.explaining.reasoner import GyokuReasoner
from gyoku.formats import other_sites, text
from gyoku.game import Game
from gyoku.generating import edits, propose
from gyoku.search import GyokuCandidates

KIT = Kit[Chart](
    chart=Chart,
    game=Game,
    title=about.TITLE,
    rules=about.RULES,
    technique_titles=about.TECHNIQUE_TITLES,
    example=about.EXAMPLE,
    example_solution=about.EXAMPLE_SOLUTION,
    example_note=about.EXAMPLE_NOTE,
    text=text,
    other_sites=other_sites,
    answers=answers,
    text_picture=terminal.text_picture,
    sketch_picture=terminal.sketch_picture,
    sketch_key=terminal.SKETCH_KEY,
    paper_picture=paper.paper_picture,
    pencil_picture=paper.pencil_picture,
    case_picture=paper.case_picture,
    pencil_key=paper.pencil_key,
    differences=terminal.differences,
    candidates=GyokuCandidates.of,
    reasoner=GyokuReasoner,
    sketches=sketches,
    proposer=propose,
    edits=edits,
)
