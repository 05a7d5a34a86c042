"""Unique Marker in each file format."""
