"""The QR code that opens a chart on a site."""

from collections.abc import Sequence
from urllib.parse import quote

import segno

from chartkit.puzzle import Puzzle

MODULE = 1.3
"""Points: the side of one of its squares, which is 0.46 mm."""
QUIET = 4 * MODULE
"""The blank border that a reader needs."""


class QrCode:
    def __init__(self, link: str, chart: Puzzle) -> None:
        address = f"{link}#{quote(chart.id or chart.code, safe='')}"
        self.rows: Sequence[Sequence[int]] = segno.make_qr(address, error="m").matrix
        self.side = len(self.rows) * MODULE + 2 * QUIET
        """With its border."""
