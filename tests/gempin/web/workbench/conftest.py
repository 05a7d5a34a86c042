import subprocess

import pytest

from tests.support.helpers import GEMPIN


@pytest.fixture
def edit(tmp_path):
    """Starts the real command in an empty folder. The process has the address that it printed."""
    processes = []

    def start(*arguments, port=0):
        command = [*GEMPIN, "edit", "--no-browser", "--port", str(port), *arguments]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
        processes[-1].address = processes[-1].stdout.readline().strip()
        assert processes[-1].address.startswith("http://127.0.0.1:")
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()
