"""Writing a chart in each format. The readers are in `formats/`."""

import json
from collections.abc import Callable
from typing import Any, Literal

from chartkit.errors import RefusedChartError, RequestError, quote
from chartkit.games import kit_of
from chartkit.puzzle import Puzzle, Solution
from chartkit.words import one_line
from gempin.files.end_mark import with_end_mark
from proofs.verdict import DEFAULT_TIMEOUT, Result, verify

Format = Literal["json", "text", "code", "janko", "penpa", "prompt"]
"""What a chart can be written as."""

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


def json_line(data: Any) -> str:
    # ASCII alone, so that no terminal, locale or code page can alter it.
    return json.dumps(data, separators=(",", ":"))


def to_text(chart: Puzzle) -> str:
    lines = [chart.game, *(f"{key}: {one_line(text)}" for key, text in chart.credits.items())]
    if chart.id:
        lines.append(f"// {one_line(chart.id)}")
    return with_end_mark("\n".join([*lines, *kit_of(chart).text.to_text(chart)]))


def to_janko(chart: Puzzle) -> str:
    sites = kit_of(chart).other_sites
    rows, cols = chart.shape
    lines = ["begin", f"puzzle {sites.JANKO_NAME}", *(f"{key} {one_line(text)}" for key, text in chart.credits.items())]
    lines += [f"size {rows}"] if rows == cols else [f"rows {rows}", f"cols {cols}"]
    return "\n".join([*lines, *sites.to_janko(chart), "end"])


def to_prompt(chart: Puzzle) -> str:
    """A JSON line. Its `prompt` has no title, which could give a hint or an instruction."""
    kit = kit_of(chart)
    task = f"{kit.answers.task(chart)} End your reply with those lines, between <answer> and </answer>."
    prompt = "\n\n".join([f"Solve this {kit.title} puzzle.", "\n".join(kit.rules), task])
    return json_line(chart.to_dict() | {"code": chart.code, "prompt": prompt})


def to_answer(chart: Puzzle, solution: Solution) -> str:
    """A solution, written as the prompt asks."""
    return f"<answer>\n{kit_of(chart).answers.write(solution)}\n</answer>"


def checking_link(chart: Puzzle, result: Result) -> str:
    """A Penpa+ link that holds the answer. `result` is the chart's own."""
    if not result:
        message = f"only a unique chart can have an answer check, and this one is {result.verdict}"
        raise RefusedChartError(message, (result.verdict,))
    return kit_of(chart).other_sites.to_penpa(chart, result.solutions[0])


WRITERS: dict[str, Callable[[Puzzle], str]] = {
    "json": lambda chart: json_line(chart.to_dict()),
    "text": to_text,
    "code": lambda chart: chart.code,
    "janko": to_janko,
    "penpa": lambda chart: kit_of(chart).other_sites.to_penpa(chart),
    "prompt": to_prompt,
}


def convert(chart: Puzzle, to: Format, *, answer_check: bool = False, timeout: float | None = DEFAULT_TIMEOUT) -> str:
    """The chart in another format. Raises ChartError if the format cannot hold it.

    With `answer_check`, a Penpa+ link also holds the answer, so the chart must be proved unique within `timeout`.
    """
    if to not in WRITERS:
        raise ValueError(f"the format must be one of {', '.join(WRITERS)}, not {quote(to)}")
    if not answer_check:
        return WRITERS[to](chart)
    if to != "penpa":
        raise RequestError("`answer_check` goes only with `to` penpa")
    return checking_link(chart, verify(chart, timeout=timeout))
