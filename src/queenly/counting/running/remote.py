"""Pieces run by any `concurrent.futures.Executor`, as short tasks of a few neighbours each."""

import os
import socket
import threading
import uuid
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from queenly import __version__
from queenly.counting import kernels
from queenly.counting.division.batches import Backlog, BatchShape
from queenly.counting.division.job import DonePiece, Job
from queenly.counting.running import cluster
from queenly.counting.running.local import successors
from queenly.counting.running.meter import Meter
from queenly.counting.running.resources import threads_for
from queenly.counting.running.threads import TICK_SECONDS
from queenly.errors import MachineError, QueenlyError, note
from queenly.machine import cores

# Long enough to hide a scheduler's milliseconds, and short enough to abandon.
MIN_TASK_SECONDS, MAX_TASK_SECONDS = 0.15, 1.5
MAX_TASK_PIECES = 1000
MAX_ATTEMPTS = 3

# The flags of this process's runs, by which tasks on its own threads end with their run.
_stops: dict[str, kernels.Stop] = {}
_setting_up = threading.Lock()


class Task(NamedTuple):
    run: str  # With `attempt`, it keeps an executor from answering out of a cache.
    job: Job
    kernel: str | None
    core_seconds: float  # Of the whole run, by which a worker knows if a card is worth starting.
    numbers: list[int]
    attempt: int = 1


class Reply(NamedTuple):
    worker: tuple[str, int, int]
    pieces: list[DonePiece]
    shapes: list[BatchShape]  # How this worker wants each section batched.
    notes: list[str]


def count_pieces(task: Task) -> Reply:
    """What a worker runs."""
    job = task.job
    if not job.is_known:
        raise MachineError(
            f'the client divides the work as "{job.scheme}" in {job.pieces} pieces, and the worker '
            f"on {socket.gethostname()} can't. It has queenly {__version__}: install the client's "
            "release everywhere."
        )
    with _setting_up:
        worker = _worker(job, task.kernel, task.core_seconds)
    pieces, shapes = worker.compute(task.numbers, _stops.get(task.run))
    return Reply(
        (socket.gethostname(), os.getpid(), threading.get_ident()),
        pieces,
        shapes,
        worker.take_notes(),
    )


class _Worker:
    """One process's counters for a job. Its threads take its cards in turn."""

    def __init__(self, job: Job, name: str | None, core_seconds: float) -> None:
        self._division, self._is_asked = job.division, name is not None
        kernel = kernels.best_for(core_seconds / cores()) if name is None else kernels.choose(name)
        threads_for(kernel.memory(job.division), 1)  # It refuses if there is too little for one.
        self._counters = kernel.counters(job.division, cores(), processes=cores())
        self._turns: dict[int, int] = {}
        self._notes: list[str] = []

    def compute(
        self, numbers: list[int], stop: kernels.Stop | None
    ) -> tuple[list[DonePiece], list[BatchShape]]:
        turn = self._turns.setdefault(threading.get_ident(), len(self._turns))
        while True:
            counters = self._counters
            counter = counters[turn % len(counters)]
            try:
                pieces = list(counter.compute(numbers, stop))
                return pieces, list(map(counter.shape, range(len(self._division.sections))))
            except kernels.DeviceFailure as failure:
                if failure.ends_the_count(self._is_asked):
                    raise
                counter.close()
                self._counters, news = successors(counters, failure, 1)
                self._notes.append(news)

    def take_notes(self) -> list[str]:
        notes, self._notes = self._notes, []
        return notes


_worker = lru_cache(maxsize=1)(_Worker)


class Dispatch:
    """Keeps an executor's workers busy with one job."""

    def __init__(
        self,
        executor: Executor,
        job: Job,
        numbers: Iterable[int],
        kernel: str | None,
        core_seconds: float,
    ) -> None:
        self._executor, self._queue = executor, 1
        self._backlog = Backlog(job.division, numbers, self._fair_pieces)
        self._blank = Task(uuid.uuid4().hex, job, kernel, core_seconds, [])
        self._pending: dict[Future[Reply], Task] = {}
        self._workers: set[object] = set()
        self._shapes = [BatchShape()] * len(job.division.sections)
        self._share_done = self._seconds_done = 0.0

    def run(self, meter: Meter, collect: Callable[[list[DonePiece]], object]) -> int:
        """Give `collect` every piece as it ends. Return the threads that took part."""
        self._meter = meter
        _stops[self._blank.run] = kernels.Stop()
        try:
            with cluster.watching(self._executor) as known_threads:
                while True:
                    # Most executors don't tell their size, so the queue grows as workers show up.
                    self._queue = 2 * (known_threads() or max(len(self._workers), 4))
                    while len(self._pending) < self._queue and (batch := self._batch()):
                        self._submit(self._blank._replace(numbers=batch))
                    if not self._pending:
                        return len(self._workers)
                    self._receive(collect)
        finally:
            _stops[self._blank.run].set()  # It stays, for a task that is only now starting.
            _worker.cache_clear()
            cluster.briefly(self._cancel)

    def _fair_pieces(self, number: int) -> int:
        return self._meter.fair_pieces(self._queue // 2, number)

    def _batch(self) -> list[int]:
        """The next task's pieces. Tasks shrink near the end, so that workers finish together."""
        speed = self._share_done / self._seconds_done if self._seconds_done else 0
        fair_share = self._meter.waiting / self._queue
        room = min(max(fair_share, speed * MIN_TASK_SECONDS), speed * MAX_TASK_SECONDS)
        batch = []
        for each in self._meter.begin(self._backlog.batches(self._shapes.__getitem__)):
            batch += each.numbers
            room -= sum(map(self._meter.share, each.numbers))
            if room <= 0 or len(batch) >= MAX_TASK_PIECES:
                break
        return batch

    def _submit(self, task: Task) -> None:
        try:
            self._pending[self._executor.submit(count_pieces, task)] = task
        except Exception as error:
            raise MachineError(f"the executor or cluster takes no more work: {error}") from error

    def _receive(self, collect: Callable[[list[DonePiece]], object]) -> None:
        wait(self._pending, TICK_SECONDS, FIRST_COMPLETED)
        pieces: list[DonePiece] = []
        failed: list[tuple[Task, BaseException | None]] = []
        for future in [future for future in self._pending if future.done()]:
            task = self._pending.pop(future)
            if future.cancelled():
                failed.append((task, None))
            elif error := future.exception():
                failed.append((task, error))
            else:
                worker, done, self._shapes, notes = future.result()
                self._workers.add(worker)
                pieces += done
                for each in notes:
                    note(each)
        collect(pieces)
        self._share_done += sum(self._meter.share(piece.number) for piece in pieces)
        self._seconds_done += sum(piece.seconds for piece in pieces)
        for task, error in failed:
            self._retry_or_raise(task, error)

    def _retry_or_raise(self, task: Task, error: BaseException | None) -> None:
        if error is None:
            raise MachineError("the scheduler was lost, or the executor cancelled the work.")
        if isinstance(error, QueenlyError | MachineError):
            raise error
        if not cluster.is_killed_worker(error):
            raise MachineError(f"a worker failed: {error!r}") from error
        if task.attempt == MAX_ATTEMPTS:
            raise MachineError(
                f"workers keep dying on piece {task.numbers[0]}. They may need more memory."
            ) from error
        self._submit(task._replace(attempt=task.attempt + 1))

    def _cancel(self) -> None:
        for future in reversed(self._pending):
            with suppress(Exception):
                future.cancel()
