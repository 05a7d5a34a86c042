import pytest

import catalog
import gempin
from chartkit.budget import Budget
from chartkit.explaining.deduction import deductions
from chartkit.explaining.findings import Findings
from chartkit.explaining.reasoner import ANY
from chartkit.games import kit_of

LARGE = "m10x10_00n50jq1v63p3egnj7fgbc45c0ktt20w0010p84020010h4202000000g0400t0a0000973a"


@pytest.mark.parametrize("chart", [*catalog.charts()[19::40], *gempin.read(LARGE)], ids=lambda chart: chart.code[:12])
def test_the_findings_that_are_kept_are_those_that_would_be_found_afresh(chart):
    reasoner = kit_of(chart).reasoner(chart)
    kept = Findings(reasoner, reasoner.blank, ANY)
    for step in deductions(reasoner, reasoner.blank, Budget()):
        fresh = Findings(reasoner, kept.page, ANY)
        assert kept.looks == fresh.looks
        for index, technique in enumerate(reasoner.techniques):
            one, other = ([(each.weight, each.draws, each.at) for each in side.of(index)] for side in (kept, fresh))
            assert one == other, technique.name
        kept.draw(step.draws)
