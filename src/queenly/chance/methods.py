"""Which method suits a board: a census, walks or climbs."""

import math
from collections.abc import Iterator

from queenly._native.chance import OpenBoard
from queenly.board import Board
from queenly.chance.census import NO_SOLUTIONS, Census, free_rows, take_census, witnesses
from queenly.chance.climbs import Climbs
from queenly.chance.random_run import RandomRun
from queenly.search.limited import count_up_to
from queenly.search.listing import is_hopeless

ALWAYS_EXACT_ROWS = 15  # At most 2,279,184 solutions on an empty board.

MAX_SIZE = 10**6
MAX_CLIMBED_ROWS = 100_000  # The time of a given error grows with their square.
MAX_BLOCKED_BITS = 2**33  # A row with a blocked square takes a bit for each of its squares.

# Each attempt gives the census and the climbs four times the work of the one before.
ATTEMPTS = 4
MAX_ATTEMPTS = 7  # With a timeout to end them.
FIRST_BEATS = 40
FIRST_EFFORT = 24
MAX_FIRST_EFFORT = 96  # Past that, a larger board has longer shuffles and not more looks.

# Trial climbs must show at most this spread. A few come first, to end a hopeless trial early.
MAX_TRIAL_SPREAD = 1.0
EARLY_CLIMBS, MAX_EARLY_SPREAD = 16, 4.0
MAX_WITNESS_VALUE = 10  # In mean values.


def if_roomy(board: Board) -> OpenBoard | None:
    """The board for walks, if it is roomy and has too many solutions for a census."""
    if free_rows(board) <= ALWAYS_EXACT_ROWS or is_hopeless(board) or _past_limit(board):
        return None
    open_board = _opened(board)
    return open_board if open_board.is_roomy else None


def attempts(
    board: Board, run: RandomRun, trial: int, expected: float
) -> Iterator[Census | Climbs]:
    """Ever costlier ways to the answer, for as long as the caller finds fault with them.

    Climbs on a tight board come after a `trial` of so many, in which they agreed. `expected` is
    about how many the caller will then make. It ends with a `TimeoutError`.
    """
    open_board = if_roomy(board)
    is_tight = open_board is None
    first_effort = min(FIRST_EFFORT + free_rows(board) // 4, MAX_FIRST_EFFORT)
    for attempt in range(MAX_ATTEMPTS if run.has_deadline else ATTEMPTS):
        run.start_over()
        beats = FIRST_BEATS * 4**attempt
        if is_tight and (census := _census(board, beats, run)):
            yield census
        if limit := _past_limit(board, MAX_CLIMBED_ROWS):
            raise TimeoutError(f"unknown: {limit}")
        if open_board is None:
            open_board = _opened(board)
            run.run_tasks([open_board.balance], 0)
        climbs = Climbs(open_board, board.size, first_effort * 4**attempt, run)
        run.plan(trial + expected)
        if not is_tight or (_agree(climbs, trial) and _reach(climbs, witnesses(board, beats, run))):
            yield climbs
    run.start_over()
    if not count_up_to(board, 1, beat=lambda _: run.tick()):
        yield NO_SOLUTIONS
    raise TimeoutError(
        "unknown: this board has solutions, but it is too tight for random climbs to agree on "
        "them, and the search could not list them all."
    )


def _census(board: Board, beats: int, run: RandomRun) -> Census | None:
    if is_hopeless(board):
        return NO_SOLUTIONS
    if free_rows(board) > MAX_CLIMBED_ROWS:
        return None
    return take_census(board, math.inf if free_rows(board) <= ALWAYS_EXACT_ROWS else beats, run)


def _agree(climbs: Climbs, trial: int) -> bool:
    climbs.add(EARLY_CLIMBS)
    if climbs.spread > MAX_EARLY_SPREAD:
        return False
    climbs.add(trial - EARLY_CLIMBS)
    return climbs.spread <= MAX_TRIAL_SPREAD


def _reach(climbs: Climbs, solutions: list[Board]) -> bool:
    """Climbs can agree and yet all miss a whole kind of solution. This looks for such a kind."""
    limit = MAX_WITNESS_VALUE * climbs.mean
    return bool(solutions) and all(climbs.value_at(solution) <= limit for solution in solutions)


def _opened(board: Board) -> OpenBoard:
    return OpenBoard(board.size, board.queens.native, board.blocked.native)


def _past_limit(board: Board, max_rows: int = MAX_SIZE) -> str | None:
    size = board.size
    if size > MAX_SIZE:
        return f"random methods take sizes up to {MAX_SIZE:,}, not {size:,}."
    if free_rows(board) > max_rows:
        return (
            f"this board has {free_rows(board):,} free rows, and estimates, like samples of a "
            f"tight board, take at most {max_rows:,}."
        )
    if min(len(board.blocked), size) * size > MAX_BLOCKED_BITS:
        most = MAX_BLOCKED_BITS // size
        return f"at size {size:,}, random methods take at most {most:,} blocked squares."
    return None
