"""What an executor's worker does: count one task's pieces, and report on them as it goes."""

import os
import pickle
import socket
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from time import monotonic
from typing import NamedTuple

from queenly import __version__
from queenly.counting import kernels
from queenly.counting.division.batches import Backlog, BatchShape
from queenly.counting.division.job import Gain, Job
from queenly.counting.division.parts import Part
from queenly.counting.running.channels import Channel
from queenly.counting.running.local import successors
from queenly.counting.running.resources import threads_for
from queenly.errors import MachineError
from queenly.machine import cores
from queenly.threads import run_threads

REPORT_SECONDS = 2
# With no channel, only a task's end can bring news. The next task then has to make its tallies
# again, so a task runs for this long, or for so many times as long as its first gain took.
SILENT_SECONDS, SILENT_FIRST_GAINS = 60, 10

_setting_up = threading.Lock()


class Task(NamedTuple):
    """Some pieces for a worker to count, with all that it needs to know."""

    name: str  # It is unique, which also keeps an executor from answering out of a cache.
    job: Job
    kernel: str | None
    core_seconds: float  # Of the whole run, by which a worker knows if a card is worth starting.
    channel: Channel | None
    numbers: list[int]
    parts: Mapping[int, Part]
    attempt: int = 1

    def after(self, gains: Iterable[Gain]) -> "Task":
        """What is left of the task once these gains are made."""
        latest: dict[int, Gain] = {**self.parts, **{gain.number: gain for gain in gains}}
        numbers = [n for n in self.numbers if n not in latest or isinstance(latest[n], Part)]
        parts = {n: part for n in numbers if isinstance(part := latest.get(n), Part)}
        return self._replace(numbers=numbers, parts=parts)


class TaskReport(NamedTuple):
    """News of a task. The last is the task's result, and repeats all that the others said."""

    task: str
    is_first: bool  # A second first one shows that the executor has started the task over.
    worker: tuple[str, int, int]  # Its machine, process and thread.
    gains: list[Gain]
    shapes: list[BatchShape]  # How this worker wants each section batched.
    notes: list[str]
    is_cut_off: bool  # The worker can't use the task's channel.


class _HandBack(Exception):
    """The task ends before its pieces do."""


def count_pieces(task: Task) -> TaskReport:
    """Count the task's pieces, until they are done or the client no longer waits for them."""
    job = task.job
    if not job.is_known:
        raise MachineError(
            f'the client divides the work as "{job.scheme}" in {job.pieces} pieces, and the worker '
            f"on {socket.gethostname()} can't. It has queenly {__version__}: install the client's "
            "release everywhere."
        )
    with _setting_up:
        counters = counters_for(job, task.kernel, task.core_seconds)
    return _Run(task, counters).count()


class _Counters:
    """One process's counters for a job. Its threads take its cards in turn."""

    def __init__(self, job: Job, name: str | None, core_seconds: float) -> None:
        kernel = kernels.best_for(core_seconds / cores()) if name is None else kernels.choose(name)
        threads_for(kernel.memory(job.division), 1)  # It refuses if there is too little for one.
        self.usable = kernel.counters(job.division, cores(), processes=cores())
        self._turns: dict[int, int] = {}

    def turn(self) -> int:
        """This thread's number among those that have asked."""
        return self._turns.setdefault(threading.get_ident(), len(self._turns))


counters_for = lru_cache(maxsize=1)(_Counters)


class _Run:
    """One go at a task. A second thread counts, so that this one is free to talk to the client."""

    def __init__(self, task: Task, counters: _Counters) -> None:
        self._task, self._counters = task, counters
        self._gains: dict[int, Gain] = {}
        self._unsent: dict[int, Gain] = {}
        self._shapes: list[BatchShape] = []
        self._notes: list[str] = []
        self._start = self._sent_at = monotonic()
        self._first_gain_seconds: float | None = None
        self._has_reported = self._is_cut_off = False

    def count(self) -> TaskReport:
        with suppress(_HandBack):
            self._collect([])  # The client may have gone while the task was in a queue.
            while not self._count_on_one_device():
                pass
        return self._report(self._gains, self._notes)

    def _count_on_one_device(self) -> bool:
        """Return whether the task is done, which it is not if the device has failed."""
        counters, left = self._counters.usable, self._task.after(self._gains.values())
        counter = counters[self._counters.turn() % len(counters)]
        backlog = Backlog(counter.division, sorted(left.numbers), left.parts)
        try:
            self._shapes = list(map(counter.shape, range(len(counter.division.sections))))
            work = partial(counter.finish, backlog.batches(counter.shape))
            run_threads([work], self._collect, kernels.Stop(), counter.patience)
        except kernels.DeviceFailure as failure:
            if failure.ends_the_count(self._task.kernel is not None):
                raise
            counter.close()
            self._counters.usable, news = successors(counters, failure, 1)
            self._notes.append(news)
            return False
        return True

    def _collect(self, gains: list[Gain]) -> None:
        for gain in gains:
            self._gains[gain.number] = self._unsent[gain.number] = gain
        if self._task.channel is not None:
            self._talk(self._task.channel)
        elif gains:
            seconds = monotonic() - self._start
            self._first_gain_seconds = self._first_gain_seconds or seconds
            if seconds >= max(SILENT_SECONDS, SILENT_FIRST_GAINS * self._first_gain_seconds):
                raise _HandBack

    def _talk(self, channel: Channel) -> None:
        is_due = monotonic() >= self._sent_at + REPORT_SECONDS
        try:
            if not channel.is_wanted():
                raise _HandBack
            if is_due and (self._unsent or not self._has_reported):
                channel.send(pickle.dumps(self._report(self._unsent, [])))
                self._unsent, self._sent_at, self._has_reported = {}, monotonic(), True
        except OSError:
            self._is_cut_off = True
            raise _HandBack from None

    def _report(self, gains: dict[int, Gain], notes: list[str]) -> TaskReport:
        return TaskReport(
            self._task.name,
            not self._has_reported,
            (socket.gethostname(), os.getpid(), threading.get_ident()),
            list(gains.values()),
            self._shapes,
            notes,
            self._is_cut_off,
        )
