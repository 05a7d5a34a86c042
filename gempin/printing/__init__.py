"""Charts on paper: a PDF booklet, or one SVG picture."""


class FontError(ValueError):
    """A font file that cannot be used."""
