"""All that `import gempin` offers."""

from chartkit import Cell, Grade, Puzzle, Shape, Solution, Step
from chartkit.errors import ChartError, OutOfBudgetError
from chartkit.request import RequestError, Scores, ShortfallError
from chartkit.sketch import Sketch
from chartkit.symmetry import Symmetry
from chartkit.version import VERSION
from gempin.api import OnNote, Size, Source, convert, generate, parse, parse_sketch, read
from gempin.files.formats import Format
from gempin.files.starts import GivenStart
from gempin.print_api import FileName, print_charts
from gempin.printing.edition import FigureFormat
from gempin.workbench.running import edit
from gempin.workers.executor import WorkerError
from gempin.workshop.diagnosis import Inspection, inspect
from gempin.workshop.explaining import Explanation, explain, walkthrough
from gempin.workshop.fixes import Fix
from gempin.workshop.solving import Solutions, solve
from proofs import Basis, Certificate, CertificateError, Result, Verdict, recheck, verify
from proofs.verdict import DisputedError

__version__ = VERSION

__all__ = [
    "Basis",
    "Cell",
    "Certificate",
    "CertificateError",
    "ChartError",
    "DisputedError",
    "Explanation",
    "FigureFormat",
    "FileName",
    "Fix",
    "Format",
    "GivenStart",
    "Grade",
    "Inspection",
    "OnNote",
    "OutOfBudgetError",
    "Puzzle",
    "RequestError",
    "Result",
    "Scores",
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
    "convert",
    "edit",
    "explain",
    "generate",
    "inspect",
    "parse",
    "parse_sketch",
    "print_charts",
    "read",
    "recheck",
    "solve",
    "verify",
    "walkthrough",
]
