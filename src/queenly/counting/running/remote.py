"""Pieces run by any `concurrent.futures.Executor`: the client, which hands out the tasks."""

import pickle
import uuid
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from dataclasses import dataclass

from queenly.counting.division.batches import Backlog, BatchShape
from queenly.counting.division.job import DonePiece, Gain, Job
from queenly.counting.division.parts import Part
from queenly.counting.running import cluster
from queenly.counting.running.channels import Receive
from queenly.counting.running.meter import Meter
from queenly.counting.running.worker import Task, TaskReport, count_pieces, counters_for
from queenly.errors import MachineError, QueenlyError, note
from queenly.threads import TICK_SECONDS

# Quick batches are joined into a task that hides a scheduler's milliseconds.
MIN_TASK_SECONDS, MAX_TASK_SECONDS = 0.15, 1.5
MAX_TASK_PIECES = 1000
MAX_ATTEMPTS = 3


@dataclass
class _Pending:
    """A task as it was submitted, and what its reports have left of it."""

    future: Future[TaskReport]
    task: Task
    left: Task


class Dispatch:
    """Keeps an executor's workers busy with one job."""

    def __init__(
        self,
        executor: Executor,
        job: Job,
        backlog: Callable[[Callable[[int], int]], Backlog],
        kernel: str | None,
        core_seconds: float,
    ) -> None:
        self._executor, self._queue = executor, 1
        self._backlog = backlog(self._fair_pieces)
        self._blank = Task("", job, kernel, core_seconds, None, [], {})
        self._pending: dict[str, _Pending] = {}
        self._workers: set[object] = set()
        self._shapes = [BatchShape()] * len(job.division.sections)
        self._share_done = self._seconds_done = 0.0

    def run(self, meter: Meter, collect: Callable[[list[Gain]], object]) -> int:
        """Give `collect` every gain as it is reported. Return the threads that took part."""
        self._meter = meter
        try:
            with (
                cluster.watching(self._executor) as known_threads,
                cluster.channel_to(self._executor) as (self._channel, receive),
            ):
                while True:
                    # Most executors don't tell their size, so the queue grows as workers show up.
                    self._queue = 2 * (known_threads() or max(len(self._workers), 4))
                    while len(self._pending) < self._queue and (task := self._next_task()).numbers:
                        self._submit(task)
                    if not self._pending:
                        return len(self._workers)
                    self._listen(receive, collect)
        finally:
            counters_for.cache_clear()
            cluster.briefly(self._cancel)

    def _fair_pieces(self, number: int) -> int:
        return self._meter.fair_pieces(self._queue // 2, number)

    def _next_task(self) -> Task:
        """The next batches. Tasks shrink near the end, so that workers finish together."""
        speed = self._share_done / self._seconds_done if self._seconds_done else 0
        fair_share = self._meter.waiting / self._queue
        room = min(max(fair_share, speed * MIN_TASK_SECONDS), speed * MAX_TASK_SECONDS)
        numbers: list[int] = []
        parts: dict[int, Part] = {}
        for batch in self._meter.begin(self._backlog.batches(self._shapes.__getitem__)):
            numbers += batch.numbers
            parts |= batch.parts
            room -= sum(map(self._meter.share, batch.numbers))
            if room <= 0 or len(numbers) >= MAX_TASK_PIECES:
                break
        return self._blank._replace(numbers=numbers, parts=parts)

    def _submit(self, task: Task) -> None:
        if not task.numbers:
            return
        task = task._replace(name=uuid.uuid4().hex, channel=self._channel)
        try:
            future = self._executor.submit(count_pieces, task)
        except Exception as error:
            raise MachineError(f"the executor or cluster takes no more work: {error}") from error
        self._pending[task.name] = _Pending(future, task, task)

    def _listen(self, receive: Receive, collect: Callable[[list[Gain]], object]) -> None:
        """Take in one tick's reports and results, and submit again what they leave undone."""
        wait([each.future for each in self._pending.values()], TICK_SECONDS, FIRST_COMPLETED)
        gains: list[Gain] = []
        again: list[Task] = []
        failed: list[tuple[_Pending, BaseException | None]] = []
        for report in map(pickle.loads, receive()):
            if (pending := self._pending.get(report.task)) is None:
                continue
            if report.is_first and pending.left != pending.task:
                # Its worker died, and Dask gave the task to another as it was first submitted.
                self._pending.pop(report.task).future.cancel()
                again.append(pending.left)
            else:
                gains += self._take(report, pending)
        for name in [name for name, each in self._pending.items() if each.future.done()]:
            pending = self._pending.pop(name)
            if pending.future.cancelled():
                failed.append((pending, None))
            elif error := pending.future.exception():
                failed.append((pending, error))
            else:
                gains += self._take_result(pending.future.result(), pending)
                again.append(pending.left)
        collect(gains)
        for task in again + [_retried(*each) for each in failed]:
            self._submit(task)

    def _take(self, report: TaskReport, pending: _Pending) -> list[Gain]:
        self._workers.add(report.worker)
        self._shapes = report.shapes or self._shapes
        pending.left = pending.left.after(report.gains)
        return report.gains

    def _take_result(self, report: TaskReport, pending: _Pending) -> list[Gain]:
        if report.is_cut_off:
            self._channel = None
        for each in report.notes:
            note(each)
        for piece in report.gains:
            if isinstance(piece, DonePiece):
                self._share_done += self._meter.share(piece.number)
                self._seconds_done += piece.seconds
        return self._take(report, pending)

    def _cancel(self) -> None:
        for pending in reversed(self._pending.values()):
            with suppress(Exception):
                pending.future.cancel()


def _retried(pending: _Pending, error: BaseException | None) -> Task:
    """The task to submit in place of one that failed, unless its failure ends the count."""
    if error is None:
        raise MachineError("the scheduler was lost, or the executor cancelled the work.")
    if isinstance(error, QueenlyError | MachineError):
        raise error
    if not cluster.is_killed_worker(error):
        raise MachineError(f"a worker failed: {error!r}") from error
    left = pending.left
    if left != pending.task:  # It gets somewhere between deaths.
        return left._replace(attempt=1)
    if left.attempt == MAX_ATTEMPTS:
        raise MachineError(
            f"workers keep dying on piece {left.numbers[0]}. They may need more memory."
        ) from error
    return left._replace(attempt=left.attempt + 1)
