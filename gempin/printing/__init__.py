"""Charts on paper: a PDF booklet, one SVG picture, bare figures, and illustrated solves."""

from chartkit.request import RequestError


class FontError(RequestError):
    """A font file that cannot be used."""
