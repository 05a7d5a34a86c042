"""Typed answers: where the final one is, what its cells hold, and whether it is right."""
