"""Charts on paper: a PDF booklet, one SVG picture, bare figures, and illustrated solves."""

import threading

from chartkit.errors import RequestError

PDF_LOCK = threading.Lock()
"""Held while a PDF is made or rendered. PDFium crashes in two threads at once, and ReportLab shares its fonts."""


class FontError(RequestError):
    """A font file that cannot be used."""
