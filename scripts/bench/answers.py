"""`check` on the replies that cost it most, each just under its limit of 1 MB."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.bench.scale import run

CHARTS = "gyoku-4x4-001", "marker-7x7-001"
SIZE = 999_000
REPEATED = (
    *("o . . *\n", "a\n", "\n", "ab\n", "a ", "a", "1,", "ab ab ", "Row 1 is fine. ", "a a a : ", "r1c1 or "),
    *(
        "<think>",
        "</think>",
        "<answer>",
        "\\boxed{",
        "{",
        "[\n1,",
        "\\text{",
        "\\cdot ",
        "\\\\",
        "**a ",
        "*a ",
        "-",
        "|",
    ),
    *("● ", "ﷺ", "=", ":", " "),
)
"""Each is repeated to the full size, alone and after a grid."""


def rows(share: float = 1) -> Iterator[list[str]]:
    runs = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "reply.txt")
        for order, text in enumerate(REPEATED[:: round(1 / share)]):
            for start in ("", "o . . *\n. . * o\n* . o o\no * o o\nSo "):
                path.write_text(start + text * (SIZE // len(text.encode())), encoding="utf-8")
                runs.append((run("check", CHARTS[order % 2], "--answer", str(path), exit_codes=(0, 1, 2)), text))
    slowest, text = max(runs, key=lambda each: each[0].seconds)
    yield [f"`check`, {len(runs)} replies of 1 MB", "Measured"]
    yield [f"The slowest, `{text!r}`, whole process", f"{slowest.seconds:.2f} s"]
    yield ["The largest process", f"{max(each.megabytes for each, _ in runs):.0f} MB"]
