import gc
import io
import json
import sys
from dataclasses import dataclass
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, settings

from catalog import site_settings
from gempin.cli import run
from tests.support.helpers import janko, with_verdict

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(params=["own", "janko"])
def unique_charts(request):
    return with_verdict("unique") if request.param == "own" else [chart for chart, _ in janko()]


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def gempin(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        code = run([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())

    return gempin


@dataclass
class Clock:
    now: float = datetime(2027, 1, 10, 12, tzinfo=UTC).timestamp()

    def time(self):
        return self.now

    def pass_days(self, days):
        self.now += days * 24 * 3600


@pytest.fixture
def clock(monkeypatch):
    """The time by which catalogs tell the day. It stands still at noon on 2027-01-10."""
    monkeypatch.setattr(site_settings, "time", clock := Clock())
    return clock


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames or "janko" in item.name:
            item.add_marker(pytest.mark.slow)
    # Otherwise the collector walks through every loaded library, again and again.
    gc.freeze()
    gc.set_threshold(100_000)
