"""Generate, prove, grade and convert Gyokuseki and Unique Marker charts."""

from catalog.executors import WorkerError
from catalog.generating import DisputedError
from catalog.solving import Explanation, Solutions, explain, solve
from chartkit.errors import ChartError
from chartkit.request import RequestError, ShortfallError
from gempin.api import convert, generate, parse, read
from gempin.diagnosis import Inspection, inspect
from gempin.fixes import Fix
from proofs import Certificate, CertificateError, Result, recheck, verify

__version__ = "1.0.0"

__all__ = [
    "Certificate",
    "CertificateError",
    "ChartError",
    "DisputedError",
    "Explanation",
    "Fix",
    "Inspection",
    "RequestError",
    "Result",
    "ShortfallError",
    "Solutions",
    "WorkerError",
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
