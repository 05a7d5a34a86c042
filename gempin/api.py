"""All that `import gempin` offers."""

from catalog.catalogs import AnyChart, Size
from chartkit import Cell, Grade, Puzzle, Shape, Solution, Step
from chartkit.errors import ChartError, OutOfBudgetError, RequestError
from chartkit.generating.request import Scores, ShortfallError
from chartkit.grid import Symmetry
from chartkit.kit import BrokenRule
from chartkit.sketch import Sketch
from chartkit.version import VERSION
from gempin.analysis.explanation import Explanation, explain, score
from gempin.analysis.fixes import Fix
from gempin.analysis.inspection import Inspection, inspect
from gempin.analysis.solutions import Solutions, solve
from gempin.answers.check import AnswerVerdict, Checked, check
from gempin.composing.collection import Composed
from gempin.composing.compose import compose
from gempin.composing.recipe import GivenRecipe
from gempin.engine import Game, new_game, picture, resume
from gempin.files.reader import OnNote, Source, parse, parse_sketch, read
from gempin.files.starts import GivenStart
from gempin.files.writers import Format, convert
from gempin.generating.generate import generate
from gempin.options import FileName
from gempin.printing.print_charts import print_charts
from gempin.printing.print_options import FigureFormat, SectionsBy
from gempin.printing.walkthrough import walkthrough
from gempin.record_store import Record, RecordsError, records, remove_records
from gempin.reporting.report import CollectionReport, report
from gempin.reporting.rows import Flag, ReportRow
from gempin.terminal.kept import Played
from gempin.terminal.play import play
from gempin.web.atlas.publishing import site
from gempin.web.atlas.serving import app, serve
from gempin.web.workbench.edit import edit
from gempin.workers.pool import WorkerError
from proofs import Basis, Certificate, CertificateError, Result, Verdict, recheck, verify
from proofs.verdict import DisputedError

__version__ = VERSION

__all__ = [
    "AnswerVerdict",
    "AnyChart",
    "Basis",
    "BrokenRule",
    "Cell",
    "Certificate",
    "CertificateError",
    "ChartError",
    "Checked",
    "CollectionReport",
    "Composed",
    "DisputedError",
    "Explanation",
    "FigureFormat",
    "FileName",
    "Fix",
    "Flag",
    "Format",
    "Game",
    "GivenRecipe",
    "GivenStart",
    "Grade",
    "Inspection",
    "OnNote",
    "OutOfBudgetError",
    "Played",
    "Puzzle",
    "Record",
    "RecordsError",
    "ReportRow",
    "RequestError",
    "Result",
    "Scores",
    "SectionsBy",
    "Shape",
    "ShortfallError",
    "Size",
    "Sketch",
    "Solution",
    "Solutions",
    "Source",
    "Step",
    "Symmetry",
    "Verdict",
    "WorkerError",
    "__version__",
    "app",
    "check",
    "compose",
    "convert",
    "edit",
    "explain",
    "generate",
    "inspect",
    "new_game",
    "parse",
    "parse_sketch",
    "picture",
    "play",
    "print_charts",
    "read",
    "recheck",
    "records",
    "remove_records",
    "report",
    "resume",
    "score",
    "serve",
    "site",
    "solve",
    "verify",
    "walkthrough",
]
