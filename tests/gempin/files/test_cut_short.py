"""What Gempin writes can be cut at any byte, and never reads as another chart."""

from dataclasses import replace

import pytest

import gempin
import gyoku
from gempin.files.reader import read_content
from tests.support.helpers import GYOKU, MARKER

# Its text ends in a number of two digits.
LARGE = gyoku.Chart(12, *([[None] * 11 + [12]] * 4))


@pytest.mark.parametrize("form", ["text", "janko", "json", "code", "penpa"])
def test_a_cut_is_refused_or_leaves_only_whole_charts(cli, form):
    window = replace(MARKER, title="Zoë // end of chart", seams=() if form == "janko" else MARKER.seams)
    charts = [window, LARGE, replace(GYOKU, id="end of chart")]
    lines = "\n".join(gempin.convert(chart, "json") for chart in charts)
    written = cli("convert", "-", "--to", form, stdin=lines).out.encode()
    assert gempin.parse(written) == charts
    for length in range(len(written)):
        found = [item.chart for item in read_content(written[:length], encoding="utf-8") if item.chart]
        assert found == charts[: len(found)], written[:length]


def test_generated_text_that_is_cut_is_refused_also_as_a_start_and_inside_a_file(cli):
    whole = cli("generate", "marker", "--size", 5, "--seed", 1).out
    cut = whole[: whole.index("seams")]
    for ran in (
        cli("verify", "-", stdin=cut),
        cli("verify", "-", stdin=cut + whole),
        cli("generate", "marker", "--from", "-", stdin=cut),
    ):
        assert (ran.code, "cut short" in ran.err) == (2, True)


def test_written_text_can_be_edited_by_hand_and_saved_by_other_programs():
    text = gempin.convert(MARKER, "text")
    bare = "\n".join(line for line in text.split("\n") if not line.startswith("//"))
    quoted = "\r\n".join(
        '"{}",,'.format(line.replace('"', '""')) if "//" in line else line for line in text.split("\n")
    )
    assert gempin.parse(bare) == gempin.parse(text.upper().replace('"', "”")) == gempin.parse(quoted) == [MARKER]
    assert len(gempin.parse(text.replace("seams:", "seams: r3c1-r4c1"))[0].seams) == len(MARKER.seams) + 1
    with pytest.raises(gempin.ChartError, match="cut short"):
        gempin.parse(quoted.rpartition("\r\n")[0])


def test_utf_16_without_a_byte_order_mark_reads_once_its_encoding_is_named():
    content = gempin.convert(GYOKU, "text").translate(str.maketrans("1234", "１２３４")).encode("utf-16-le")
    assert gempin.parse(content, encoding="utf-16-le") == gempin.parse(b"\xff\xfe" + content) == [GYOKU]
