"""The seed, threads, time limit and progress of one sample or estimate."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import TypeVar

from queenly._native.chance import Stop
from queenly.machine import checked_threads, cores
from queenly.search.solving import checked_seed, deadline
from queenly.threads import run_tasks

TASKS_A_THREAD = 16  # Enough to move the progress bar, and to keep every thread busy to the end.

Progress = Callable[[float], object]
Result = TypeVar("Result")


def chosen_seed(seed: int | None) -> int:
    """The caller's seed, or else a fresh one, short enough for any reader of JSON."""
    return int.from_bytes(os.urandom(6)) if seed is None else checked_seed(seed)


class RandomRun:
    """One call of a random method. It hands out numbered streams of random numbers to threads.

    `doubt` ends the message of a timeout, and says what is left unknown.
    """

    def __init__(
        self,
        seed: int | None,
        threads: int | None,
        progress: Progress | None = None,
        timeout: float | None = None,
        doubt: str = "the number of solutions is unknown",
    ) -> None:
        self.seed = chosen_seed(seed)
        self.threads = cores() if threads is None else checked_threads(threads)
        self.has_deadline = timeout is not None
        self._check_time = deadline(timeout, doubt)
        self._progress = progress
        self._streams_used = 0
        self.start_over()

    def plan(self, left: float) -> None:
        """Let progress follow the climbs, of which so many more are expected."""
        self._planned = self._done + left

    def start_over(self, share: float = 0) -> None:
        """Hold progress at this share, until there is a plan."""
        self._share, self._done, self._planned = share, 0.0, 0.0

    def tick(self) -> None:
        """Report the progress, or raise `TimeoutError` if the time is up."""
        self._check_time()
        if self._progress:
            self._progress(min(self._done / self._planned, 0.999) if self._planned else self._share)

    def run_streams(
        self, work: Callable[[int, int, int, Stop], Result], count: int
    ) -> list[Result]:
        """The results, in order, of `work(seed, first, end, stop)` over so many unused streams."""
        tasks = min(count, TASKS_A_THREAD * self.threads)
        cuts = [self._streams_used + count * task // tasks for task in range(tasks + 1)]
        self._streams_used += count
        parts = [partial(work, self.seed, first, end) for first, end in pairwise(cuts)]
        return self.run_tasks(parts, count / tasks)

    def run_tasks(self, tasks: Sequence[Callable[[Stop], Result]], worth: float) -> list[Result]:
        """Each task adds `worth` to the progress. However this ends, no thread outlives it."""
        before = self._done

        def tick(ended: int) -> None:
            self._done = before + worth * ended
            self.tick()

        return run_tasks(tasks, self.threads, Stop(), tick)
