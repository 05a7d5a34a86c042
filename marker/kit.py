"""Unique Marker's table of contents."""

from chartkit.kit import Kit
from marker import about, answers
from marker.chart import Chart
from marker.drawing import paper, terminal
from marker.explaining import sketches
from marker.explaining.reasoner import MarkerReasoner
from marker.formats import other_sites, text
from marker.game import Game
from marker.generating import edits, propose
from marker.seam_rule import seam_rule_fault
from marker.search import MarkerCandidates

KIT = Kit[Chart](
    chart=Chart,
    game=Game,
    title=about.TITLE,
    other_names=("Yunikumaka", "Yonmasu"),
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
    candidates=MarkerCandidates.of,
    reasoner=MarkerReasoner,
    sketches=sketches,
    proposer=propose,
    edits=edits,
    seam_rule_fault=seam_rule_fault,
)
