"""What searches find within so much work: every solution of a board, or a few.

Work is measured in *beats*: a search makes one every few milliseconds' worth of steps.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import count
from typing import NamedTuple

from queenly._native.search import Position
from queenly.board import Board, Boards, from_native
from queenly.chance.random_run import RandomRun
from queenly.search import batches, count_by_search
from queenly.search.limited import count_up_to, solutions_up_to

# With so few free rows, listing solutions in order is the quickest search.
MAX_ORDERED_ROWS = 20

# With more, another order may be far quicker, and its solutions are kept if they are so few.
MAX_KEPT = 100_000
MAX_KEPT_QUEENS = 2**25

WITNESSES = 5


class Census(NamedTuple):
    total: int
    parts: Callable[[], Iterable[Sequence[Board]]]  # Every solution, in the same order each time.


NO_SOLUTIONS = Census(0, list)


class _OutOfReach(Exception):
    pass


def free_rows(board: Board) -> int:
    return board.size - len(board.queens)


def _budget(beats: float, run: RandomRun) -> Callable[..., None]:
    spent = count(1)

    def beat(*_: float) -> None:
        run.tick()
        if next(spent) > beats:
            raise _OutOfReach

    return beat


def witnesses(board: Board, beats: float, run: RandomRun) -> list[Board]:
    """A few solutions found by other means than climbs, within so many beats of search."""
    found, beat = [], _budget(beats, run)
    with suppress(_OutOfReach):
        found += solutions_up_to(board, 1, beat=beat)
        for seed in range(1, WITNESSES):
            position = Position(board, beat)
            if position.fill_by_local_search(seed, beat):
                found.append(from_native(position.columns()))
    return found


def take_census(board: Board, beats: float, run: RandomRun) -> Census | None:
    """All of the board's solutions, or `None` if they take more than so many beats of search."""
    beat = _budget(beats, run)

    @cache
    def kept() -> list[list[Board]]:
        return [solutions_up_to(board, total, beat=lambda _: run.tick())]

    is_ordered = free_rows(board) <= MAX_ORDERED_ROWS
    try:
        total = count_by_search(board, beat) if is_ordered else count_up_to(board, 2**64, beat=beat)
    except _OutOfReach:
        return None
    if is_ordered or total > min(MAX_KEPT, MAX_KEPT_QUEENS // board.size + 1):
        return Census(total, lambda: batches(board))
    return Census(total, kept)


def pick(census: Census, size: int, indices: Sequence[int], run: RandomRun) -> Boards:
    """The solutions with these places in the census, from one pass over it."""
    wanted = sorted(set(indices), reverse=True)
    found: dict[int, Board] = {}
    start = 0
    for part in census.parts():
        run.tick()
        end = start + len(part)
        while wanted and wanted[-1] < end:
            index = wanted.pop()
            found[index] = part[index - start]
        if not wanted:
            break
        start = end
    return Boards.of(size, (found[index] for index in indices))
