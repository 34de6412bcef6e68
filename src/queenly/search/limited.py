"""Solutions up to a limit, in whatever order is quickest: "is there a second one?"."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from queenly._native import search as native
from queenly.board import Board, from_native, is_classic
from queenly.errors import QueenlyError, integer, shown
from queenly.search.general import LineSearch
from queenly.search.solving import (
    MAX_COMPLETE_ROWS,
    Decision,
    check_within_reach,
    deadline,
    settle_quickly,
)

Beat = Callable[[int], object]

FIRST_PART_ROWS = 32
BARREN_BEATS = 10  # A part that gives no new solution for this long makes way for a larger one.


class _Barren(Exception):
    pass


def count_up_to(
    board: Board, limit: int, *, timeout: float | None = None, beat: Beat | None = None
) -> int:
    """The number of solutions under the board's own rules, or `limit` if there are more.

    `TimeoutError` means that the answer is unknown. `beat` is given the number found so far after
    every few milliseconds of work, whatever the clock says, and may raise.
    """
    if not is_classic(board):
        general = LineSearch(board)
        return general.count(checked_limit(limit), _pulse_of(general, timeout, beat))
    return _LimitedSearch(board, limit, timeout, beat, keeps=False).run()


def solutions_up_to(
    board: Board, limit: int, *, timeout: float | None = None, beat: Beat | None = None
) -> list[Board]:
    """The solutions that `count_up_to` counts, in an order that is arbitrary but fixed."""
    if not is_classic(board):
        general = LineSearch(board)
        return general.some(checked_limit(limit), _pulse_of(general, timeout, beat))
    search = _LimitedSearch(board, limit, timeout, beat, keeps=True)
    return [search.solution(index) for index in range(search.run())]


def checked_limit(limit: object) -> int:
    number = integer(limit, "a limit")
    if number < 1:
        raise QueenlyError(f"a limit must be 1 or more, not {shown(number)}.")
    return number


def _pulse_of(
    search: LineSearch, timeout: float | None, beat: Beat | None
) -> Callable[[float], None]:
    check_time = deadline(timeout, "the number of solutions is unknown")

    def pulse(_share: float) -> None:
        check_time()
        if beat:
            beat(search.found)

    return pulse


class _LimitedSearch:
    """A search for up to `limit` solutions of a classic board.

    The complete search is slow to reach the bottom of a large, open board. So local search fills
    it, and ever larger parts of that solution are varied, until one has enough solutions.
    """

    def __init__(
        self, board: Board, limit: int, timeout: float | None, beat: Beat | None, keeps: bool
    ) -> None:
        self._wanted = min(checked_limit(limit), 2**64 - 1)  # More can't be visited in an age.
        self._check_time = deadline(timeout, "the number of solutions is unknown")
        self._beat, self._keeps = beat, keeps
        self._board = board
        self._start_afresh()
        self._position = native.Position(board, self._pulse)

    def run(self) -> int:
        board, position, first = self._board, self._position, Decision()
        rows = board.size - len(board.queens)
        if not position.is_legal:
            return 0
        if rows > FIRST_PART_ROWS and settle_quickly(board, position, 0, self._pulse, first):
            if first.solution is None:
                return 0
            for part in _part_sizes(rows):
                with suppress(_Barren):
                    position.vary(part, self._finds, self._pulse_while_fruitful)
                if self._finds.count == self._wanted:
                    return self._wanted
                self._start_afresh()
            check_within_reach(rows, "too few solutions were found near the first")
            position.vary(rows, self._finds, self._pulse)
        else:
            check_within_reach(rows, "local search found no solution")
            position.complete(self._finds, 0, self._pulse)
        return self._finds.count

    def solution(self, index: int) -> Board:
        return from_native(self._position.solution(self._finds, index))

    def _start_afresh(self) -> None:
        self._finds = native.Finds(self._wanted, self._keeps)
        self._last_count = self._idle_beats = 0

    def _pulse(self) -> None:
        self._check_time()
        if self._beat:
            self._beat(self._finds.count)

    def _pulse_while_fruitful(self) -> None:
        self._pulse()
        count = self._finds.count
        self._idle_beats = self._idle_beats + 1 if count == self._last_count else 0
        self._last_count = count
        if self._idle_beats > BARREN_BEATS:
            raise _Barren


def _part_sizes(free_rows: int) -> Iterator[int]:
    """No rows, which leaves the one solution, and then more and more."""
    yield 0
    rows = FIRST_PART_ROWS
    while rows < min(free_rows, MAX_COMPLETE_ROWS):
        yield rows
        rows *= 2
