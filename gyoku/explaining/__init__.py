"""Solving Gyokuseki with a pencil: its marks and techniques."""
