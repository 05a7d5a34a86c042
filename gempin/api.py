"""All that `import gempin` offers. This is the only list, and `as` tells a type checker that a name is public."""

from catalog.catalogs import AnyChart as AnyChart, Size as Size
from chartkit import Cell as Cell, Grade as Grade, Puzzle as Puzzle, Shape as Shape, Solution as Solution, Step as Step
from chartkit.errors import ChartError as ChartError, OutOfBudgetError as OutOfBudgetError, RequestError as RequestError
from chartkit.generating.request import Scores as Scores, ShortfallError as ShortfallError
from chartkit.grid import Symmetry as Symmetry
from chartkit.kit import BrokenRule as BrokenRule
from chartkit.sketch import Sketch as Sketch
from gempin.analysis.explanation import Explanation as Explanation, explain as explain, score as score
from gempin.analysis.fixes import Fix as Fix
from gempin.analysis.inspection import Inspection as Inspection, inspect as inspect
from gempin.analysis.solutions import Solutions as Solutions, solve as solve
from gempin.answers.check import AnswerVerdict as AnswerVerdict, Checked as Checked, check as check
from gempin.composing.collection import Composed as Composed
from gempin.composing.compose import compose as compose
from gempin.composing.recipe import GivenRecipe as GivenRecipe
from gempin.engine import Game as Game, new_game as new_game, picture as picture, resume as resume
from gempin.files.reader import (
    OnNote as OnNote,
    Source as Source,
    parse as parse,
    parse_sketch as parse_sketch,
    read as read,
)
from gempin.files.starts import GivenStart as GivenStart
from gempin.files.writers import Format as Format, convert as convert
from gempin.generating.generate import generate as generate
from gempin.options import FileName as FileName
from gempin.printing.print_charts import print_charts as print_charts
from gempin.printing.print_options import FigureFormat as FigureFormat, SectionsBy as SectionsBy
from gempin.printing.walkthrough import walkthrough as walkthrough
from gempin.record_store import (
    Record as Record,
    RecordsError as RecordsError,
    records as records,
    remove_records as remove_records,
)
from gempin.reporting.report import CollectionReport as CollectionReport, report as report
from gempin.reporting.rows import Flag as Flag, ReportRow as ReportRow
from gempin.terminal.kept import Played as Played
from gempin.terminal.play import play as play
from gempin.web.atlas.publishing import site as site
from gempin.web.atlas.serving import app as app, serve as serve
from gempin.web.workbench.edit import edit as edit
from gempin.workers.pool import WorkerError as WorkerError
from proofs import Basis as Basis, Result as Result, Verdict as Verdict, verify as verify
from proofs.certificate import Certificate as Certificate, CertificateError as CertificateError, recheck as recheck
from proofs.verdict import DisputedError as DisputedError
