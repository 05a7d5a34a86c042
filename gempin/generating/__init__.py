"""Generating: from what a user asks to charts that are proved unique."""
