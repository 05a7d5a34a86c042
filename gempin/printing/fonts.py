"""Fonts for the booklet. All are embedded, and a letter that none of them has is reported."""

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from gempin.printing import FontError

FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "C:/Windows/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
)
# Widely installed fonts with TrueType outlines, the only kind that ReportLab embeds.
SYSTEM_FONTS = (
    "dejavusans.ttf",
    "notosans-regular.ttf",
    "arial.ttf",
    "ipaexg.ttf",
    "ipagp.ttf",
    "ipag.ttf",
    "takaopgothic.ttf",
    "notosansjp-regular.ttf",
    "droidsansfallbackfull.ttf",
    "arial unicode.ttf",
    "yugothr.ttc",
    "msgothic.ttc",
)


class Fonts:
    def __init__(self, own: Sequence[Path] = ()) -> None:
        # ReportLab comes with these two.
        self.regular, self.bold = _load("Vera.ttf"), _load("VeraBd.ttf")
        self._others = [_load(str(path)) for path in own]
        self._unloaded = _system_fonts()
        self.missing: set[str] = set()

    def runs(self, text: str, bold: bool = False) -> list[tuple[str, str]]:
        """The text in pieces, each with the name of a font that can set it."""
        first = self.bold if bold else self.regular
        letters = [self._letter(letter, first) for letter in unicodedata.normalize("NFC", text)]
        return [(font, "".join(letter for _, letter in run)) for font, run in groupby(letters, lambda pair: pair[0])]

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return sum(pdfmetrics.stringWidth(piece, font, size) for font, piece in self.runs(text, bold))

    def _letter(self, letter: str, first: TTFont) -> tuple[str, str]:
        # Scripts that run from the right would come out backwards.
        if unicodedata.bidirectional(letter) not in ("R", "AL"):
            for font in self._candidates(first):
                if font.face.charToGlyph.get(ord(letter)):
                    return font.fontName, letter
        self.missing.add(letter)
        return first.fontName, "?"

    def _candidates(self, first: TTFont) -> Iterator[TTFont]:
        yield from (first, *self._others)
        for font in self._unloaded:
            self._others.append(font)
            yield font


def _load(path: str) -> TTFont:
    try:
        font = TTFont(f"gempin:{path}", path)
        face: Any = font.face
        content = Path(face.filename).read_bytes()
        if any(table["offset"] + table["length"] > len(content) for table in face.tables):
            raise TTFError("it is cut short")
    except Exception as error:  # On a damaged file, ReportLab raises whatever its parser runs into.
        raise FontError(f"{path} is no whole TrueType font: {error}") from error
    # ReportLab takes fonts with one face name for one font, and a subset keeps the name of the whole.
    digest = hashlib.sha256(content).hexdigest()[:8]
    face.name += f"-{digest}".encode()
    font.fontName = f"gempin:{digest}"
    pdfmetrics.registerFont(font)
    return font


def _system_fonts() -> Iterator[TTFont]:
    paths = {path.name.lower(): path for folder in FOLDERS for path in Path(folder).expanduser().rglob("*.[tT][tT]?")}
    for name in SYSTEM_FONTS:
        try:
            if name in paths:
                yield _load(str(paths[name]))
        except FontError:
            continue  # The next font may do, and a letter that none has is reported.
