import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from counting.long_counts import (
    GATED,
    PIECES,
    QUEENLY,
    SIZE,
    TOTAL,
    needs_posix,
    parts,
    saved,
    sql,
    started,
    wait_until,
)

from queenly import Board, QueenlyError, QueenlyWarning, count
from queenly.counting.division.job import Job
from queenly.counting.division.shards import Shard
from queenly.counting.kernels import Stopped, counters
from queenly.counting.running import channels, cluster, remote, worker
from queenly.counting.running.request import Request
from queenly.counting.running.run import run
from queenly.errors import MachineError, with_flags

# Left to itself, Dask listens on every interface, and probes an outside address to find its own.
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


class Meddler(Executor):
    """Runs each task at once, after `meddle` has changed it or raised."""

    def __init__(self, meddle):
        self.meddle = meddle

    def submit(self, function, task):
        future = Future()
        try:
            future.set_result(function(self.meddle(task)))
        except Exception as error:
            future.set_exception(error)
        return future


def test_threads_and_processes(tmp_path):
    spawn = multiprocessing.get_context("spawn")
    for pool in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, spawn)):
        with pool:
            path = tmp_path / f"{type(pool).__name__}.db"
            assert count(SIZE, executor=pool, checkpoint=path) == TOTAL
            assert saved(path) == PIECES
            assert count(Board(8, [(0, 1), (1, 6)]), executor=pool) == 2
            assert count(8, executor=pool, unique=True) == 12
            assert pool.submit(abs, -1).result() == 1


def test_a_stopped_count_frees_a_pool_of_threads():
    calls = iter([None])
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(ZeroDivisionError):
            count(26, executor=pool, progress=lambda _: next(calls, 1) and 1 / 0)
        assert count(8, executor=pool) == 92


@pytest.fixture
def stepwise(monkeypatch):
    """Workers on this process's threads report after every step."""
    monkeypatch.setattr(counters, "REPORT_SECONDS", 0)
    monkeypatch.setattr(worker, "REPORT_SECONDS", 0)
    monkeypatch.setattr("queenly.threads.TICK_SECONDS", 0.001)


@pytest.fixture
def stalled(stepwise, monkeypatch):
    """Each batch stalls after three steps. The event says that one was then told to stop."""
    real, is_stopped = counters.JoinedCounter.advance, threading.Event()

    def stalling(self, batch, stop):
        for step, sheet in enumerate(real(self, batch, stop)):
            while step == 3 and not stop.is_set():
                time.sleep(0.005)
            if step == 3:
                is_stopped.set()
                raise Stopped
            yield sheet

    monkeypatch.setattr(counters.JoinedCounter, "advance", stalling)
    return is_stopped


def test_a_pools_parts_are_saved_while_its_task_runs(stalled, tmp_path, monkeypatch):
    path = tmp_path / "count.db"
    with ThreadPoolExecutor(1) as pool, pytest.raises(ZeroDivisionError):
        count(SIZE, executor=pool, checkpoint=path, progress=lambda _: parts(path) and 1 / 0)
    assert (stalled.is_set(), saved(path)) == (True, 0)
    monkeypatch.undo()
    sql(path, "UPDATE parts SET kernel = 'earlier'")
    assert count(SIZE, executor=Meddler(lambda task: task), checkpoint=path) == TOTAL
    assert sql(path, "SELECT kernel LIKE 'earlier + %' FROM pieces WHERE piece = 0") == [(1,)]


def test_a_task_ends_when_its_clients_heartbeat_does(stalled, monkeypatch):
    monkeypatch.setattr(channels, "SILENCE_SECONDS", 0.1)
    with channels.through_a_folder() as (channel, _):
        report = worker.count_pieces(
            worker.Task("", Job.of(Board(SIZE)), None, 0, channel, [0], {})
        )
    assert (stalled.is_set(), report.is_cut_off) == (True, False)


def test_workers_that_cannot_see_the_folder_hand_their_parts_back(stepwise, monkeypatch, tmp_path):
    monkeypatch.setattr(worker, "SILENT_SECONDS", 0)
    monkeypatch.setattr(worker, "SILENT_FIRST_GAINS", 0)
    real, resumed = counters.JoinedCounter.advance, []

    def slow(self, batch, stop):
        for sheet in real(self, batch, stop):
            yield sheet
            time.sleep(0.001)

    def far_away(task):
        resumed.extend(task.parts)
        elsewhere = task.channel and task.channel._replace(name=str(tmp_path / "absent"))
        return task._replace(channel=elsewhere)

    monkeypatch.setattr(counters.JoinedCounter, "advance", slow)
    assert count(7, executor=Meddler(far_away)) == 40
    assert resumed


def test_a_pool_that_is_shut_down_or_goes_with_threads():
    with ThreadPoolExecutor(1) as pool, pytest.raises(QueenlyError, match="its own workers"):
        count(8, executor=pool, threads=2)
    with pytest.raises(MachineError, match="takes no more work"):
        count(8, executor=pool)


@pytest.mark.parametrize("change", [{"scheme": "other"}, {"pieces": PIECES + 1}])
def test_a_worker_that_divides_the_work_otherwise(change):
    executor = Meddler(lambda task: task._replace(job=task.job._replace(**change)))
    with pytest.raises(MachineError, match="divides the work"):
        count(SIZE, executor=executor)


def test_a_failed_task_keeps_what_others_finished(tmp_path):
    path = tmp_path / "count.db"
    with pytest.raises(MachineError, match="ZeroDivisionError") as caught:
        count(SIZE, checkpoint=path, executor=Meddler(lambda t: 1 / 0 if 1 in t.numbers else t))
    assert 0 < saved(path) < PIECES
    assert "resume" in caught.value.__notes__[0]


def test_a_task_that_kills_workers_is_tried_a_few_times():
    distributed = pytest.importorskip("distributed")
    attempts = []

    def kill(times):
        def meddle(task):
            if 0 in task.numbers:
                attempts.append(task.attempt)
                if task.attempt <= times:
                    raise distributed.KilledWorker("count_pieces", None, 3)
            return task

        return Meddler(meddle)

    assert count(SIZE, executor=kill(remote.MAX_ATTEMPTS - 1)) == TOTAL
    with pytest.raises(MachineError, match="keep dying on piece 0"):
        count(SIZE, executor=kill(100))
    assert attempts == [1, 2, 3, 1, 2, 3]


def test_without_dask_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(QueenlyError, match=r"pip install .*\[cluster\]"):
        cluster.connect("tcp://127.0.0.1:1").__enter__()


@pytest.mark.parametrize("address", ["", "ftp://127.0.0.1:1", "tls://127.0.0.1:1"])
def test_an_address_that_cannot_be_used(address):
    pytest.importorskip("distributed")
    with pytest.raises(QueenlyError) as caught:
        run(Request(Board(8), scheduler=address))
    assert with_flags(caught.value).startswith("--scheduler")


def test_an_address_with_no_scheduler(monkeypatch, tmp_path):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    path = tmp_path / "count.db"
    run(Request(Board(SIZE), checkpoint=path, shard=Shard(0, 2)))
    with pytest.raises(MachineError, match="can't reach a Dask scheduler") as caught:
        run(Request(Board(SIZE), checkpoint=path, scheduler="tcp://127.0.0.1:1"))
    assert "resume" in caught.value.__notes__[0]


def test_a_finished_checkpoint_answers_when_its_cluster_is_gone(tmp_path):
    path = tmp_path / "count.db"
    count(8, checkpoint=path)
    assert run(Request(Board(8), checkpoint=path, scheduler="tcp://127.0.0.1:1")).total == 92


@needs_posix
def test_a_real_cluster_that_loses_each_of_its_parts(tmp_path):
    distributed = pytest.importorskip("distributed")
    path, gate, contact = tmp_path / "count.db", tmp_path / "gate", tmp_path / "scheduler.json"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    quiet["env"] = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(tmp_path), "STEPWISE": "1"}
    gate.write_text("3")  # The steps that each worker may take.
    with ExitStack() as stack:

        def start(*command, **options):
            return stack.enter_context(started(*command, **options))

        def start_worker():
            dask_worker = "distributed.cli.dask_worker", address, "--nthreads", 1, "--no-nanny"
            return start(*GATED, gate, *dask_worker, *LOOPBACK, **quiet)

        def steps_saved():
            return {piece: min(steps) for piece, (steps, _) in parts(path).items()}

        def has_gained_after_one_more_step():
            gate.write_text(str(int(gate.read_text()) + 1))
            return steps_saved() != {piece: 3} or client.poll()

        def wait_for_a_free_worker():
            assert bystander.submit(abs, -1, pure=False).result(timeout=60) == 1

        dask_scheduler = sys.executable, "-m", "distributed.cli.dask_scheduler", "--port", 0
        scheduler = start(*dask_scheduler, "--scheduler-file", contact, *LOOPBACK, **quiet)
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        command = "count", SIZE, "--checkpoint", path, "--scheduler", address

        client = start(*GATED, gate, "queenly", *command)
        assert "no workers" in client.stderr.readline()
        first = start_worker()
        wait_until(lambda: list(steps_saved().values()) == [3])
        [piece] = steps_saved()
        first.kill()
        bystander = stack.enter_context(distributed.Client(address, set_as_default=False))
        wait_until(lambda: not bystander.nthreads())

        # Dask gives the task to the next worker as it was first submitted, with no part.
        second = start_worker()
        wait_until(bystander.nthreads)
        wait_until(has_gained_after_one_more_step)
        assert steps_saved().get(piece, 16) >= 3
        client.kill()
        client.wait()
        wait_for_a_free_worker()

        interrupted = start(*QUEENLY, *command)
        assert "resuming" in interrupted.stderr.readline()
        wait_until(lambda: any(bystander.processing().values()))
        interrupted.send_signal(signal.SIGTERM)
        assert "again to resume" in interrupted.stderr.read()
        assert interrupted.wait() == 143
        wait_for_a_free_worker()

        gate.write_text(str(10**9))
        assert count(SIZE, checkpoint=path, executor=bystander.get_executor(pure=False)) == TOTAL
        assert second.poll() is None
        bystander.close()

        gate.write_text("0")
        orphan = start(*QUEENLY, "count", 9, "--checkpoint", tmp_path / "9.db", *command[-2:])
        wait_until((tmp_path / "9.db").exists)
        scheduler.kill()
        output, errors = orphan.communicate(timeout=120)
        assert (orphan.returncode, output) == (4, "")
        assert "nothing to resume" in errors
        assert "Traceback" not in errors


def test_workers_that_pause_for_lack_of_memory_get_a_note(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "worker_dashboard_address": "127.0.0.1:0",
    }
    options["protocol"] = "tcp://"  # Its transport within a process probes an outside address too.
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with (
        distributed.LocalCluster(
            n_workers=1, processes=False, memory_limit="1MB", local_directory=tmp_path, **options
        ) as local,
        distributed.Client(local, set_as_default=False) as client,
        warnings.catch_warnings(),
    ):
        wait_until(lambda: local.workers[0].status.name == "paused")
        warnings.simplefilter("error", QueenlyWarning)
        with pytest.raises(QueenlyWarning, match="paused 1 worker for lack of memory"):
            count(SIZE, executor=client.get_executor(pure=False), timeout=60)
