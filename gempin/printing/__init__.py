"""Charts on paper: a PDF booklet, or one SVG picture."""
