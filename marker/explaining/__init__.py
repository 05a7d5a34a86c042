"""Solving Unique Marker with a pencil: its marks and techniques."""
