"""The benchmark measures real work. No test asserts a time."""

import pytest

from scripts.bench import baseline, commands, editing, ratios
from tests.support.helpers import VERDICTS


def test_the_baseline_is_a_correct_solver():
    for chart, expect in VERDICTS:
        assert baseline.is_unique(chart) == (expect["verdict"] == "unique"), chart


@pytest.mark.slow
def test_every_kind_of_row_is_measured(monkeypatch):
    # The larger sizes take the same path here, and the tests of fairness generate them all.
    monkeypatch.setattr(ratios, "GENERATED", [row for row in ratios.GENERATED if row[1] <= 8])
    head, *rows = ratios.rows(rounds=1, share=0.02)
    assert {len(row) for row in rows} == {len(head)}


@pytest.mark.slow
def test_every_edit_gets_its_facts():
    _, numbers, pins = editing.rows(share=0.02)
    assert (numbers[1], int(pins[1]) > 1) == ("32", True)


@pytest.mark.slow
def test_each_command_and_engine_is_timed():
    assert len(list(commands.rows(share=0.02))) == 1 + 5 + 8
    assert len(list(commands.engine_rows(share=0.02))) == 3
