"""Gyokuseki in the terminal, on paper, and with pencil marks."""
