"""Pictures as plain shapes, as SVG and in the terminal."""
