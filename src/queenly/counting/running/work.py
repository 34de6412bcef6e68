"""The pieces of one count: running those that are left, and recording what they gain."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import filterfalse
from typing import TYPE_CHECKING

from queenly.counting.division.batches import Backlog
from queenly.counting.division.job import DonePiece, Gain, kernel_of
from queenly.counting.division.shards import WHOLE
from queenly.counting.running.checks import SpotChecks, WrongPiece
from queenly.counting.running.local import run_here
from queenly.counting.running.meter import Meter, Progress
from queenly.counting.running.planning import parts_of, plan, read_saved
from queenly.counting.running.request import Request
from queenly.counting.saved.ledger import Ledger
from queenly.errors import MachineError

if TYPE_CHECKING:
    from queenly.counting.running.saving import Saver


class _Enough(Exception):
    """The pieces so far hold as many solutions as the limit asks for."""


class Work:
    """Computes and saves the pieces that are wanted and not done."""

    def __init__(self, request: Request, progress: Progress) -> None:
        saved = read_saved(request)
        self.choices = plan(request, saved)
        self.ledger = saved.ledger if saved else Ledger(self.choices.job.pieces)
        self.threads = self.choices.threads  # After `fill`, those that took part.
        self.kernels: set[str] = set()  # Those that found a solution.
        self._request, self._shard = request, request.shard or WHOLE
        self._division = self.choices.job.division
        self._meter = Meter(
            lambda number: self._division.cost(number) / self.choices.shard_share,
            progress,
            done=self.choices.share_done,
            parts=self.ledger.parts.values(),
            is_saved=request.path is not None,
            may_end_early=request.limit is not None,
        )
        self._saver: Saver | None = None
        if request.path is not None:
            from queenly.counting.running import saving

            self._saver = saving.Saver(request.path, request.shard, self.ledger, self._meter)

    @property
    def has_enough(self) -> bool:
        return self.ledger.so_far >= self._request.enough * self._division.divisor

    @contextmanager
    def saying_what_is_saved(self) -> Iterator[None]:
        """Add to whatever stops the count a note of how much the checkpoint holds."""
        try:
            yield
        except (KeyboardInterrupt, MachineError, MemoryError, OSError) as error:
            if self._saver and self._has_file and not isinstance(error, WrongPiece):
                error.add_note(self._saver.summary())
            raise

    def fill(self) -> None:
        """Count until the ledger has every piece that is wanted, or enough for the limit."""
        is_finished = next(self._left(), None) is None or self.has_enough
        if is_finished and (self._saver is None or self._has_file):
            return
        with ExitStack() as stack:
            run_pieces = self._runner(stack)
            if self._saver:
                stack.enter_context(self._saver.writing(self.choices.job))
            # A cluster's client is often a shared machine, so there one core checks.
            spare = 1 if self._request.is_remote else self.threads
            checks = stack.enter_context(SpotChecks(self._division, spare))
            self._meter.report()
            if not is_finished:  # Or else the file is all that was needed.
                with suppress(_Enough):
                    self.threads = run_pieces(self._meter, partial(self._record, checks))

    def _runner(self, stack: ExitStack) -> Callable[[Meter, Callable[[list[Gain]], None]], int]:
        """What runs the pieces that are left, and returns the threads that it had."""
        request, choices, executor = self._request, self.choices, self._request.executor
        if request.scheduler is not None:
            from queenly.counting.running.cluster import connect

            executor = stack.enter_context(connect(request.scheduler))
        if executor is not None:
            from queenly.counting.running.remote import Dispatch

            job, seconds = choices.job, choices.core_seconds
            return Dispatch(executor, job, self._backlog, request.kernel, seconds).run
        is_asked = request.kernel is not None
        return partial(
            run_here, self._division, self._backlog, choices.kernel, self.threads, is_asked=is_asked
        )

    def _record(self, checks: SpotChecks, gains: list[Gain]) -> None:
        for gain in gains:
            if not self.ledger.is_done[gain.number]:
                if self._saver:  # First, so that Ctrl-C can't leave it in the ledger alone.
                    self._saver.hold([gain])
                self.ledger.enter(gain)
                self._meter.record(gain)
                if isinstance(gain, DonePiece):
                    self.kernels.update(map(kernel_of, gain.counted_by[-1:] if gain.sum else ()))
                    checks.offer(gain)
        if self._saver:
            self._saver.save_if_due()
        checks.raise_any_fault()
        if self.ledger.left and self.has_enough:
            raise _Enough
        self._meter.report()

    @property
    def _has_file(self) -> bool:
        return self._request.path is not None and os.path.exists(self._request.path)

    def _left(self) -> Iterator[int]:
        wanted = self._division.pieces_of(self._shard) if self.ledger.left else ()
        return filterfalse(self.ledger.is_done.__getitem__, wanted)

    def _backlog(self, fair: Callable[[int], int]) -> Backlog:
        parts = parts_of(self._division, self._shard, self.ledger)
        return Backlog(self._division, self._left(), parts, fair)
