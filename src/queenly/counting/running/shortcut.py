"""Chooses how a classic board with clues, or with a limit, is counted.

Three methods give the same number:

- The complete search visits each solution, on one thread. It reasons most about dead ends, so it
  is by far the quickest on a tight board, and it meets a small limit at once.
- The counter over lines, in `variants`, does less at each step, and does it on all cores.
- The kernels visit no solution, so they win where there are very many, up to size 32.

Every count starts with the complete search, whether it has a limit or not, and leaves it only once
another method is expected to end sooner.
"""

from contextlib import suppress
from functools import cached_property
from time import monotonic

from queenly.counting.division import MAX_SIZE, core_seconds
from queenly.counting.running.meter import Progress
from queenly.counting.running.request import Request
from queenly.counting.running.run import Outcome
from queenly.counting.variants.layout import Case, open_layout
from queenly.counting.variants.summing import MAX_CORE_SECONDS, CaseSum, too_long
from queenly.machine import cores
from queenly.search import count_up_to

PLENTY = 100_000  # A search that has found so many shows its pace.
# Where it finds so many a beat, dead ends cost it little, and one thread over lines is quicker.
BRISK_PACE = 5_000
# With clues the kernels lose their symmetry and their best scheme. On boards with 18 to 23 free
# rows, they took from 2 to 14 times as long as on an empty board of that many.
SLOWER_WITH_CLUES = 6
# The first piece of an open board holds billions of solutions. It is about this share of the
# work, and takes a few minutes at most.
PIECE_SHARE, MAX_PIECE_SECONDS = 1 / 3000, 200
NEAR_LIMIT = 0.1  # A search that has this share of its limit goes on to the end.


class _KernelsAreQuicker(Exception):
    pass


class _LinesAreQuicker(Exception):
    pass


def search_if_quicker(request: Request, progress: Progress) -> Outcome | None:
    """The count, or at least its limit, unless the kernels should take over."""
    choice = _Choice(request, progress)
    enough = None if request.limit is None else int(request.enough)
    with suppress(_KernelsAreQuicker):
        try:
            outcome = Outcome(count_up_to(request.board, enough or 2**64, beat=choice), "search", 1)
        except _LinesAreQuicker:
            assert choice.over_lines is not None
            total = choice.over_lines.total(choice.threads, enough, progress)
            outcome = Outcome(total, "lines", choice.threads)
        # Short of its limit, a count of classes needs more than the number of solutions.
        if not request.unique or outcome.total == enough:
            return outcome
    return None


class _Choice:
    """The beat of the complete search, which ends it by raising when it should make way."""

    def __init__(self, request: Request, progress: Progress) -> None:
        self._request, self._board, self._progress = request, request.board, progress
        self.threads = request.threads or cores()
        self._free_rows = max(self._board.size - len(self._board.queens), 0)
        self._start, self._beats = monotonic(), 0
        self._kernel_seconds = float("inf")  # Of one core.
        if self._board.size <= MAX_SIZE:
            slowness = 1 if request.is_empty else SLOWER_WITH_CLUES
            self._kernel_seconds = slowness * core_seconds(self._free_rows)

    @cached_property
    def over_lines(self) -> CaseSum | None:
        layout = None if self._request.is_empty else open_layout(self._board)
        return CaseSum(layout, [Case(layout.everything, self._free_rows)]) if layout else None

    @cached_property
    def _lines_seconds(self) -> float:
        return self.over_lines.core_seconds() if self.over_lines else float("inf")

    def __call__(self, found: int) -> None:
        self._beats += 1
        seconds, share = monotonic() - self._start, found / self._request.enough
        self._progress(min(share, 0.999))
        if found >= PLENTY and share < NEAR_LIMIT:
            self._weigh_the_others(found, seconds, share)
        if seconds > self._kernel_seconds / self.threads:
            raise _KernelsAreQuicker

    def _weigh_the_others(self, found: int, seconds: float, share: float) -> None:
        if self._lines_seconds <= min(self._kernel_seconds, MAX_CORE_SECONDS):
            is_brisk = found * self.threads >= BRISK_PACE * self._beats
            if is_brisk or seconds * self.threads > self._lines_seconds:
                raise _LinesAreQuicker
        elif self._board.size <= MAX_SIZE:
            # The kernels stop at a limit too, but not before their first piece.
            first_piece = min(self._kernel_seconds * PIECE_SHARE, MAX_PIECE_SECONDS)
            if self._request.limit is None or seconds > share * first_piece:
                raise _KernelsAreQuicker
        elif self._request.limit is None:
            size, rows = self._board.size, self._free_rows
            raise too_long(f"this board of size {size:,}, with {rows:,} free rows,")
