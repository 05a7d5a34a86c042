import pytest

import catalog
from chartkit.budget import Budget
from marker.search import MarkerCandidates


@pytest.mark.parametrize("chart", catalog.charts("marker")[::8], ids=lambda chart: chart.id)
def test_the_search_near_a_change_finds_a_rival_exactly_when_a_full_search_does(chart):
    window = MarkerCandidates.of(chart)
    [answer] = window.search(window.start, Budget())
    for gone in chart.seams:
        live = window.valid(pin for pin in chart.all_pins if pin != gone)
        if answer & ~live:
            continue  # A counted pin.
        for relic in (1 << at for at in range(answer.bit_length()) if answer >> at & 1):
            others = list(window.search(live ^ relic, Budget()))
            found = window.rival(live ^ relic, answer, Budget())
            assert found in [other & ~answer for other in others] if others else not found
