"""Users' text on its way out, made safe for a terminal or a one-line format."""

import re

# Control characters, line separators, the marks that reorder text, and what XML cannot hold.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text on one line, with anything that a terminal would obey spelt out as an escape."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """The text for a format that gives it one line."""
    return printable(re.sub(r"[\t-\r\x85\u2028\u2029]+", " ", text)).strip()
