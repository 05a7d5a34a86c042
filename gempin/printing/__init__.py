"""Charts on paper: a PDF booklet, one SVG picture, bare figures, and illustrated solves."""


class FontError(ValueError):
    """A font file that cannot be used."""
