import io
import json
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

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


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames or "janko" in item.name:
            item.add_marker(pytest.mark.slow)
