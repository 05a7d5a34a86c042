"""One reader for each format. What is particular to a game is in that game's own `formats/`."""
