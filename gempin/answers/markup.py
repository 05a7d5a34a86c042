"""A reply as plain text: LaTeX, HTML, Markdown and JSON are undone, and each line keeps its number."""

import re

ROW_END = "\r"
"""It ends a row, but not a line of the reply."""

LATEX_SIGNS = {"cdot": "·", "circ": "○", "bullet": "●", "ast": "*", "star": "*", "blacksquare": "■", "times": "×"}
JSON_CELL = r"""\s*+(?:[\w.-]++|"[^"\n\[]*+"|'[^'\n\[]*+')"""
JSON_ROW = rf"\[(?= *+\n)(?:{JSON_CELL},){{1,40}}{JSON_CELL}\s*+\]"
END_TOKEN = r"</s>|<eos>|<end_of_turn>|<\|[\w▁]{1,30}\|>"
RULED_LINE = r"(?:\*{3}|(?=.*(?:--|__|==|:-|\|-\||[─━]))[-:|+=_ \u2500-\u257f]++)"
PLAIN = {
    r"(?<=[a-z]{2}[.!]\n)(\s*+)(?:```\w*+|\\\[|\$\$)\s*+\Z": r"\1:",  # A block that opens as the reply ends
    r"\\(?:text(?:bf|tt|it)?|math(?:bf|rm|tt|sf|it)) ?\{([^{}\n]*+)\}": r"\1",
    r"\\begin\{\w++\*?\}(?:\{[lcr| ]*+\})?": f":{ROW_END}",
    rf"\\end\{{\w++\*?\}}\.?|\\\\(?:\[\w++\]|(?! *+\n))|\\n|<br ?/?>|\], ?\[|\), ?\(|{END_TOKEN}": ROW_END,
    r"\\(?:hline|left|right(?!\w)|q?quad|[\\,;! \[\]()])|</?[a-z_]{1,14}>": " ",
    r"\\(?=[#*_.-])|(?m:^\|[| ]++$(?=\n\|[ :]*+-+[:|-]))": "",  # An escape, and a table's empty heading
    r"<--?|--?>": "→",
    # A gem is a * too. So bold type is undone here only if it starts with a letter or a digit that is no stone.
    r"(\*\*|__)((?![oO]+(?![^\W_]))[^\W_][^*_\n]*+|[^\s*](?=\*\*(?!\S)))\1": r"\2",
}
EMPHASIS = r"(?<![^\s|,])(\*\*|__|\$\$|(?!\*\*\*)[*_$])(?![\s|,])({})(?<![\s|,])\1(?=\.?(?![^\s|,]))"


def without_markup(text: str, width: int) -> str:
    """A fence or a ruled line becomes a blank line, unless it is a row of `width` empty cells."""
    text = re.sub(rf"\\({'|'.join(LATEX_SIGNS)})(?![a-zA-Z])", lambda found: LATEX_SIGNS[found[1]], text)
    if "\\\\" in text:
        text = text.replace("&", ",").replace("$", "")
    text = re.sub(JSON_ROW, lambda row: row[0].replace("\n", " ") + "\n" * row[0].count("\n"), text)
    for pattern, plain in PLAIN.items():
        text = re.sub(pattern, plain, text)
    return re.sub(rf"(?m)^ *+(?![-_]{{{width}}} *+$)(?:```\w*+|~~~\w*+|\$\$|{RULED_LINE}) *+$", "", text)


def without_emphasis(grid: str) -> str:
    """Of cells and rows, and then of the whole. It may take gems away, so it is for a grid that is not read with it."""
    return re.sub(r"\A\s*" + EMPHASIS.format("(?s:.+)"), r"\2", re.sub(EMPHASIS.format(".{1,200}?"), r"\2", grid))
