"""Writing a file harms nothing else, and leaves nothing behind."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gempin.files.output import output_file
from tests.support.helpers import GEMPIN, GYOKU


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"])
def test_an_open_descriptor_is_appended_to(tmp_path, name):
    (tmp_path / "link").symlink_to("/dev/stdout")
    (tmp_path / "log").write_text("earlier\n")
    with (tmp_path / "log").open("a") as log:
        subprocess.run(
            [*GEMPIN, "convert", GYOKU.code, "--to", "code", "-o", name], stdout=log, cwd=tmp_path, check=True
        )
        log.write("later\n")
    assert (tmp_path / "log").read_text() == f"earlier\n{GYOKU.code}\nlater\n"


WRITER = """
import sys; from pathlib import Path; from gempin.files.output import output_file
with output_file(Path("out.txt")) as output:
    output.write("theirs"); print(flush=True); sys.stdin.read()
"""


def start_writer(folder):
    process = subprocess.Popen(
        [sys.executable, "-c", WRITER], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    process.stdout.readline()
    return process


def write(path, text):
    with output_file(path) as output:
        output.write(text)


def test_the_next_write_clears_what_killed_writers_left_and_spares_a_live_one(tmp_path):
    with start_writer(tmp_path) as first, start_writer(tmp_path) as live, start_writer(tmp_path) as last:
        for process in (first, last):
            process.kill()
            process.wait()
        assert len(os.listdir(tmp_path)) == 3
        write(tmp_path / "out.txt", "ours")
        assert len(os.listdir(tmp_path)) == 2
        live.stdin.close()
        assert live.wait() == 0
    assert (os.listdir(tmp_path), (tmp_path / "out.txt").read_text()) == (["out.txt"], "theirs")


def test_writers_of_one_file_never_mix(tmp_path):
    def write_and_read(number):
        write(tmp_path / "out.txt", str(number % 10) * 1000)
        return (tmp_path / "out.txt").read_text()

    with ThreadPoolExecutor(6) as threads:
        assert all(text == text[0] * 1000 for text in threads.map(write_and_read, range(300)))
    assert os.listdir(tmp_path) == ["out.txt"]
