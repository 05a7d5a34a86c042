import json
import os
import pty
import signal
import socket
import subprocess
import sys
import time
from itertools import count, islice

import psutil
import pytest

import catalog
import gempin
from gempin.workers import cluster, parallel_map
from gempin.workers.parallel_map import Workers
from tests.support.helpers import GEMPIN, python, wait_for

ENDLESS = ["generate", "marker", "--size", "7", "--count", "1000000", "--seed", "1", "--json"]


def test_results_stream_in_order_from_endless_input():
    with Workers(2) as pool:
        assert list(islice(pool.map(str, count()), 5000)) == [str(number) for number in range(5000)]


def test_a_small_batch_stays_in_this_process_and_a_large_one_does_not(monkeypatch):
    monkeypatch.setattr(parallel_map, "available_cores", lambda: 2)
    with Workers(None) as pool:
        assert set(pool.map(lambda _: os.getpid(), range(50))) == {os.getpid()}
    with Workers(None) as pool:
        assert any(pid != os.getpid() for pid in pool.map(lambda _: time.sleep(0.01) or os.getpid(), count()))


def test_no_process_handles_more_than_its_share(monkeypatch):
    monkeypatch.setattr(parallel_map, "ITEMS_A_PROCESS", 30)
    monkeypatch.setattr(parallel_map, "MAX_BATCH", 5)
    with Workers(1) as pool:
        results = list(pool.map(lambda number: (number, os.getpid()), range(100)))
    assert [number for number, _ in results] == list(range(100))
    assert len({pid for _, pid in results}) >= 3


def test_a_worker_that_dies_is_an_error():
    with Workers(2) as pool, pytest.raises(gempin.WorkerError, match="died"):
        list(pool.map(lambda number: number == 40 and os._exit(1), range(100)))


@pytest.fixture
def spawn():
    """Starts processes, and ends whatever is left of them."""
    started = []

    def heed_hang_ups():
        # If the tests themselves run under nohup, their children would inherit that.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    def start(*command, **options):
        started.append(psutil.Popen(command, text=True, start_new_session=True, preexec_fn=heed_hang_ups, **options))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            for each in (*process.children(recursive=True), process):
                each.kill()
        process.communicate()


def all_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return wait_for(lambda: all(map(is_gone, processes)))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.slow
def test_ctrl_c_keeps_what_is_finished_spares_the_old_file_and_leaves_no_process(spawn, tmp_path, stop):
    (tmp_path / "charts.jsonl").write_text("the old file")
    process = spawn(*GEMPIN, *ENDLESS, "--jobs", "2", "-o", "charts.jsonl", cwd=tmp_path, stderr=subprocess.PIPE)
    wait_for(lambda: any(path.stat().st_size > 8000 for path in tmp_path.glob(".gempin-*")))
    children = process.children(recursive=True)
    os.killpg(process.pid, stop)
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == 128 + stop
    assert "Traceback" not in errors
    assert len(children) >= 2
    assert all_gone(children)
    assert (tmp_path / "charts.jsonl").read_text() == "the old file"
    kept = list(gempin.read(tmp_path / "charts.jsonl.partial"))
    assert kept[:10] == list(gempin.generate("marker", 7, count=10, seed=1))
    assert f"{len(kept)} charts of 1000000" in errors


def test_a_closed_terminal_keeps_what_is_finished(spawn, tmp_path):
    ours, theirs = pty.openpty()
    process = spawn(*GEMPIN, *ENDLESS, "--jobs", "1", "-o", "charts.jsonl", cwd=tmp_path, stdout=theirs, stderr=theirs)
    wait_for(lambda: any(path.stat().st_size for path in tmp_path.glob(".gempin-*")))
    os.close(ours)
    os.close(theirs)
    process.send_signal(signal.SIGHUP)
    assert process.wait(60) == 129
    assert [path.name for path in tmp_path.iterdir()] == ["charts.jsonl"]
    assert list(gempin.read(tmp_path / "charts.jsonl"))


def test_under_nohup_a_hang_up_changes_nothing(spawn):
    process = spawn("nohup", *GEMPIN, *ENDLESS, "--jobs", "1", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    process.stdout.readline()
    process.send_signal(signal.SIGHUP)
    assert all(process.stdout.readline() for _ in range(30))


def test_a_worker_sees_its_parent_die_where_the_parents_id_stays():
    """As on Windows."""
    ran = python(
        "import os, subprocess, time; from gempin.workers.pool import _serve\n"
        "parent = subprocess.Popen(['sleep', '60']); os.getppid = lambda: parent.pid\n"
        "_serve(parent.pid); parent.kill(); parent.wait(); time.sleep(20)"
    )
    assert ran.returncode == 1


@pytest.mark.slow
def test_workers_do_not_outlive_a_killed_parent(spawn):
    process = spawn(*GEMPIN, *ENDLESS, "--jobs", "2", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    process.stdout.readline()
    children = process.children(recursive=True)
    process.kill()
    assert len(children) >= 2
    assert all_gone(children)


@pytest.mark.slow
def test_a_killed_worker_costs_a_clear_error(spawn):
    process = spawn(*GEMPIN, *ENDLESS, "--jobs", "2", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.readline()
    max(process.children(), key=lambda child: child.memory_info().rss).kill()
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == 3
    assert "a worker process died" in errors
    assert "Traceback" not in errors


@pytest.fixture
def scheduler(spawn, tmp_path):
    """Every address is given: left alone, Dask looks its own up through a public host."""
    dask = [sys.executable, "-m", "dask"]
    quiet = {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    spawn(*dask, "scheduler", *local, "--port", "0", "--scheduler-file", "scheduler.json", **quiet)
    path = tmp_path / "scheduler.json"
    wait_for(lambda: path.exists() and path.read_text().endswith("}"))
    address = json.loads(path.read_text())["address"]
    return address, lambda: spawn(*dask, "worker", address, *local, "--nthreads", "1", "--no-nanny", **quiet)


@pytest.mark.slow
def test_dask_gives_the_same_bytes_though_a_worker_is_killed(spawn, scheduler, cli, tmp_path, monkeypatch):
    from distributed import Client

    address, start_worker = scheduler
    doomed, _ = start_worker(), start_worker()
    request = ["generate", "marker", "--size", "6", "--count", "160", "--seed", "4", "--json"]
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)
        process = spawn(*GEMPIN, *request, "--scheduler", address, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        first = process.stdout.readline()
        wait_for(lambda: all(client.processing().values()))
        doomed.kill()
        output = first + process.stdout.read()
    assert process.wait() == 0
    assert output == cli(*request, "--jobs", 1).out
    (tmp_path / "charts.txt").write_text(f"{output}{{broken\n{catalog.charts()[0].code}\n")
    there, here = (cli("verify", "charts.txt", "--json", *options) for options in (["--scheduler", address], []))
    assert (there.code, there.out) == (2, here.out)
    monkeypatch.setattr(cluster, "VERSION", "0.1")
    ran = cli("verify", "gyoku-4x4-001", "--scheduler", address)
    assert ran.code == 3
    assert ran.out == ""
    assert "not 0.1" in ran.err


def test_a_cluster_without_workers_is_an_error_not_a_hang(scheduler, monkeypatch, cli):
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 1)
    ran = cli("verify", "gyoku-4x4-001", "--scheduler", scheduler[0])
    assert ran.code == 3
    assert ran.out == ""
    assert "no worker" in ran.err


def test_an_unreachable_scheduler_is_an_error(monkeypatch, cli):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ran = cli("verify", "gyoku-4x4-001", "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert ran.code == 3
    assert "cannot reach" in ran.err
