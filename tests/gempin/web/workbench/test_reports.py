"""What the page is told."""

import threading

import pytest

import gempin
import proofs.verdict
from chartkit.budget import Budget, cancelled_by
from chartkit.errors import CancelledError
from gempin.web.workbench import reports
from tests.support.helpers import AMBIGUOUS, GYOKU, GYOKU_SOLUTION, MARKER

ROW_OF_THREE = "gyoku\n  ? ? ? ?\n3 . . . . {}\n? . . . . ?\n? . . . . ?\n? . . . . ?\n  ? ? ? ?"


def whole(parts):
    return {key: value for part in parts for key, value in part.items()}


def test_a_unique_chart_gets_what_inspect_and_explain_give():
    report, found = whole(reports.analysis(GYOKU.code, None)), gempin.explain(GYOKU)
    assert (report["verdict"], report["grade"], report["score"]) == ("unique", found.grade, found.score)
    assert sum(report["techniques"].values()) == len(found.steps)
    assert report["removable"] == gempin.inspect(GYOKU).removable
    assert len(report["sites"]) == len(report["removable"]) > 0
    assert "".join(mark["may"] for mark in report["reasoned"]) == "".join(GYOKU_SOLUTION)


def test_facts_come_before_the_verdict_and_fixes_after_it():
    first, second, *_, last = reports.analysis(AMBIGUOUS.code, None)
    assert "verdict" not in first
    assert first["reasoned"]
    assert (second["verdict"], len(second["solutions"]), second["fixes"]) == ("ambiguous", 2, [])
    assert len(last["fixes"]) == 3


def test_nothing_says_unique_if_one_judge_disagrees(monkeypatch):
    def dispute(*_):
        raise gempin.DisputedError("CP-SAT disagrees")

    monkeypatch.setattr(proofs.verdict, "_ask_cp_sat", dispute)
    sketch = gempin.convert(GYOKU, "text").replace(".", "o", 1)
    told = [*reports.analysis(GYOKU.code, None), *reports.analysis(sketch, None), *reports.forms(GYOKU.code, None)]
    told += reports.probes(AMBIGUOUS.code, [GYOKU.code])
    assert "unique" not in repr(told)
    assert "checkingLink" not in whole(told)


def test_the_clues_at_fault_in_a_sketch_are_those_of_one_clash():
    text = "gyoku\n  4 ? 1 ?\n3 . . . . 3\n? . . . . ?\n4 . . . . 4\n2 . . . . ?\n  ? ? ? ?"
    report = whole(reports.analysis(text, None))
    assert report["verdict"] == "impossible"
    assert sorted(report["sites"]) == [((0, -1),), ((0, 4),)]
    window = "marker\no # ? ?\no . # ?\n# ? ? ?\n? ? o #\n# # # #"
    assert whole(reports.analysis(window, None))["sites"] == (((0, 0),), ((1, 0),))


def test_a_sketch_whose_clues_are_enough_says_so():
    sketch = gempin.convert(MARKER, "text").replace(".", "?")
    report = whole(reports.analysis(sketch, None))
    assert (report["verdict"], report["verdictIfFinal"]) == ("unfinished", "unique")


def test_probes_count_what_a_clue_forces_or_frees():
    told = whole(reports.probes(ROW_OF_THREE.format("?"), [ROW_OF_THREE.format(n) for n in "23-"]))
    # With a 2 opposite, the row is o o * o. That settles its four cells, and bars a gem from three below.
    assert told["0"] == {"outcome": "forces", "gained": 7, "lost": 0}
    assert (told["1"]["outcome"], told["2"]["gained"]) == ("impossible", 0)
    assert whole(reports.probes(ROW_OF_THREE.format(2), [ROW_OF_THREE.format("?")]))["0"]["lost"] == 7
    told = whole(reports.probes(ROW_OF_THREE.format(3), [ROW_OF_THREE.format(4), ROW_OF_THREE.format(1), GYOKU.code]))
    assert [each["outcome"] for each in told.values()] == ["no-help", "mends", "unique"]


def test_finishes_keep_the_sketch_and_fit_the_theme():
    *_, last = reports.finishes(ROW_OF_THREE.format(2), {"grade": "easy", "clues": "sparse", "score": ""}, None)
    charts = list(gempin.read(*(each["code"] for each in last["charts"])))
    assert len(set(charts)) == reports.FINISHES
    assert all((chart.left[0], chart.right[0], gempin.explain(chart).grade) == (3, 2, "easy") for chart in charts)
    assert all(None in chart.numbers for chart in charts)


def test_cancelled_work_ends_in_an_error_and_no_verdict():
    cancelled = threading.Event()
    with cancelled_by(cancelled):
        assert gempin.verify(GYOKU)
        cancelled.set()
        for work in (gempin.verify, gempin.inspect, gempin.explain):
            with pytest.raises(CancelledError):
                work(GYOKU)
    Budget().spend()


def test_a_pin_whose_removal_mends_an_impossible_chart_is_ringed():
    rows = ["o . . . o .", ". . . o o .", ". . # # . .", ". . # # o .", "o . . . o .", ". . . . . o"]
    [chart] = gempin.parse("\n".join(["marker", *rows, "seams: r2c1-r2c2 r2c2-r3c2 r5c5-r6c5 r6c2-r6c3"]))
    found = gempin.inspect(chart)
    assert (found.fixes[0].edits, ((5, 5),) in found.sites) == (("remove the pin in r6c6",), True)
    assert ((0, 0),) not in found.sites
