"""The pieces of one count: resuming them, choosing what runs them, and saving their sums."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial
from itertools import filterfalse, islice
from typing import TYPE_CHECKING

from queenly.counting import kernels
from queenly.counting.division.job import DonePiece, Job
from queenly.counting.division.schemes import default_scheme
from queenly.counting.division.shards import WHOLE
from queenly.counting.running.checks import SpotChecks, WrongPiece
from queenly.counting.running.local import run_here
from queenly.counting.running.meter import Meter, Progress
from queenly.counting.running.request import Request
from queenly.counting.saved.ledger import Ledger
from queenly.machine import cores

if TYPE_CHECKING:
    from queenly.counting.saved.checkpoint import Checkpoint

MOST_WEIGHED = 10_000  # A shard with more pieces is close to the average one.


class _Enough(Exception):
    """The pieces so far hold as many solutions as the limit asks for."""


class Work:
    """Computes and saves the pieces that are wanted and not done."""

    def __init__(self, request: Request, path: str | None, progress: Progress) -> None:
        self._request, self._path, self._progress = request, path, progress
        self._shard = request.shard or WHOLE
        # An executor's workers may have kernels that this machine lacks.
        self.kernel = kernels.choose(None if request.is_remote else request.kernel)
        self.kernels: set[str] = set()  # Those that found a solution.
        self.threads = request.threads or cores()
        self.job, self.ledger = _resume(request, path)
        self._division = self.job.division
        if path is None and not request.is_remote:
            self._choose_kernel()
            # No other machine will go on with this count, so it may take what suits its kernel.
            suited = default_scheme(request.board, request.chunk, self.kernel.necklaces_from)
            self.job = Job.of(request.board, request.chunk, request.scheme or suited)
            self.ledger, self._division = Ledger(self.job.pieces), self.job.division

    @property
    def has_enough(self) -> bool:
        return self.ledger.so_far >= self._request.enough * self._division.divisor

    def fill(self) -> None:
        path, is_finished = self._path, next(self._left(), None) is None or self.has_enough
        if is_finished and (path is None or os.path.exists(path)):
            return
        with ExitStack() as stack:
            run_pieces, checkpoint = self._runner(stack), None
            if path is not None:
                from queenly.counting.saved.checkpoint import writing

                checkpoint = stack.enter_context(writing(path, self.job, self._request.shard))
                stack.enter_context(_setting_aside(checkpoint))
            meter = Meter(
                self._share,
                self._share_done,
                self._progress,
                is_saved=path is not None,
                seconds=self._division.core_seconds * self._whole / self.threads,
                may_end_early=self._request.limit is not None,
            )
            # A cluster's client is often a shared machine, so there one core checks.
            spare = 1 if self._request.is_remote else self.threads
            checks = stack.enter_context(SpotChecks(self._division, spare))

            def collect(pieces: list[DonePiece]) -> None:
                if checkpoint:
                    checkpoint.save(pieces)
                for piece in pieces:
                    self.ledger.add(piece.number, piece.sum)
                self.kernels.update(piece.kernel for piece in pieces if piece.sum)
                checks.offer(pieces)
                if self.ledger.left and self.has_enough:
                    raise _Enough
                meter.finish(piece.number for piece in pieces)

            if not is_finished:  # Or else the file is all that was needed.
                with suppress(_Enough):
                    self.threads = run_pieces(meter, collect)

    def _runner(
        self, stack: ExitStack
    ) -> Callable[[Meter, Callable[[list[DonePiece]], None]], int]:
        """What runs the pieces that are left, and returns the threads that it had."""
        request, executor = self._request, self._request.executor
        if request.scheduler is not None:
            from queenly.counting.running.cluster import connect

            executor = stack.enter_context(connect(request.scheduler))
        if executor is not None:
            from queenly.counting.running.remote import Dispatch

            return Dispatch(
                executor, self.job, self._left(), request.kernel, self._seconds_left
            ).run
        if self._path is not None:
            self._choose_kernel()
        is_asked = request.kernel is not None
        return partial(
            run_here, self._division, self._left, self.kernel, self.threads, is_asked=is_asked
        )

    def _choose_kernel(self) -> None:
        if self._request.kernel is None:
            self.kernel = kernels.best_for(self._seconds_left / self.threads)

    @property
    def _seconds_left(self) -> float:
        """On one core."""
        return self._division.core_seconds * max(1 - self._share_done, 0) * self._whole

    def _left(self) -> Iterator[int]:
        wanted = self.job.pieces_of(self._shard) if self.ledger.left else ()
        return filterfalse(self.ledger.is_done.__getitem__, wanted)

    def _share(self, number: int) -> float:
        return self._division.cost(number) / self._whole

    @cached_property
    def _whole(self) -> float:
        """The shard's share of the count."""
        if self._shard.of == 1 or self.job.pieces > MOST_WEIGHED * self._shard.of:
            return 1 / self._shard.of
        return sum(map(self._division.cost, self.job.pieces_of(self._shard))) or 1

    @cached_property
    def _share_done(self) -> float:
        done = filter(self.ledger.is_done.__getitem__, self.job.pieces_of(self._shard))
        # The limit spares a fresh run a walk over its hundred million pieces.
        return sum(map(self._share, islice(done, self.ledger.done)))


def _resume(request: Request, path: str | None) -> tuple[Job, Ledger]:
    if path is None or not os.path.exists(path):
        job = Job.of(request.board, request.chunk, request.scheme)
        return job, Ledger(job.pieces)
    from queenly.counting.saved.checkpoint import Checkpoint

    saved = Checkpoint(path)
    is_of_this = (saved.job.board, saved.job.chunk) == (request.board, request.chunk)
    scheme = request.scheme or (saved.job.scheme if is_of_this else None)
    saved.expect(Job.of(request.board, request.chunk, scheme))
    return saved.job, saved.ledger()


@contextmanager
def _setting_aside(checkpoint: "Checkpoint") -> Iterator[None]:
    """A card that is caught once has most likely erred unseen too, so none of its work may stay."""
    try:
        yield
    except WrongPiece as wrong:
        pieces = checkpoint.set_aside(wrong.maker)
        wrong.add_note(f"its pieces ({pieces:,}) are set aside, and will be counted again.")
        raise
