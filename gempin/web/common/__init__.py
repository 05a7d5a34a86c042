"""What the atlas and the workbench share: HTTP, hints, and in `static/` the board and the games."""
