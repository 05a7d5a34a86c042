"""Gyokuseki in each file format."""
