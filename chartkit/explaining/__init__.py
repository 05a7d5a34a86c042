"""Solving as a person does: steps, marks and what-ifs."""
