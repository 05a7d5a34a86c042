"""All that `import gempin` offers."""

from catalog.executors import WorkerError
from catalog.generating import DisputedError
from catalog.solving import Explanation, Solutions, explain, solve
from chartkit.errors import ChartError, OutOfBudgetError
from chartkit.request import RequestError, ShortfallError
from chartkit.version import VERSION
from gempin.api import convert, generate, parse, read
from gempin.diagnosis import Inspection, inspect
from gempin.fixes import Fix
from proofs import Certificate, CertificateError, Result, recheck, verify

__version__ = VERSION

__all__ = [
    "Certificate",
    "CertificateError",
    "ChartError",
    "DisputedError",
    "Explanation",
    "Fix",
    "Inspection",
    "OutOfBudgetError",
    "RequestError",
    "Result",
    "ShortfallError",
    "Solutions",
    "WorkerError",
    "__version__",
    "convert",
    "explain",
    "generate",
    "inspect",
    "parse",
    "read",
    "recheck",
    "solve",
    "verify",
]
