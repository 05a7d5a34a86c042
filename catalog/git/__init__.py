"""A catalog in git: its earlier versions, and joining two branches of it."""
