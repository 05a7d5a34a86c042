"""Two comments by which a chart's text shows that it was not cut short. A typed chart needs neither."""

import re
from itertools import takewhile

PROMISE, END = '// complete only if "end of chart" follows', "// end of chart"

CUT_SHORT = f'this chart is cut short: it lacks its last line, "{END}"; if it is complete, put that line back'

# A spreadsheet or a word processor may change the quotes and spaces.
PROMISE_LINE = re.compile(r"//\s*complete only if\W*end of chart")
END_LINE = re.compile(r"//\s*end of chart")
HEAD_LINE = re.compile(r"title:|author:|//")


def with_end_mark(text: str) -> str:
    """One chart's text, which starts with its game's name."""
    name, *lines = (line for line in text.rstrip().split("\n") if line not in (PROMISE, END))
    head = list(takewhile(HEAD_LINE.match, lines))
    return "\n".join([name, *head, PROMISE, *lines[len(head) :], END])


def awaits_end(comment: str, awaited: bool) -> bool:
    """Whether the last line is still to come, after this plain line that holds only a comment."""
    return bool(PROMISE_LINE.search(comment)) or (awaited and not END_LINE.search(comment))
