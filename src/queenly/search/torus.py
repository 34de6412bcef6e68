"""Solutions of a torus of any size: the queens stand on one straight line that winds round it."""

from collections.abc import Callable
from math import gcd
from random import Random

from queenly._native import search as native
from queenly.board import Board, Native

TRIES = 1000


def linear_solution(board: Board, seed: int | None, beat: Callable[[], object]) -> Native | None:
    """Columns `slope * row + start` that keep the given queens and miss the blocked squares.

    They make a solution when the slope, and one more and one less than it, are prime to the size.
    With no seed and nothing in the way, the slope is 2. `None` proves nothing.
    """
    size, queens, chance = board.size, board.queens, Random(seed or 0)
    (row, column), (last_row, last_column) = (queens[0], queens[-1]) if queens else ((0, 0), (0, 0))
    # The slopes that lead from the first queen to the last are `least + k * period`.
    slopes = gcd(last_row - row, size)
    period = size // slopes
    least = (last_column - column) // slopes * pow((last_row - row) // slopes, -1, period) % period
    for attempt in range(TRIES):
        beat()
        is_plain = attempt == 0 and seed is None
        slope = least + (2 % slopes if is_plain else int(chance.random() * slopes)) * period
        start = (column - slope * row) % size if queens or is_plain else int(chance.random() * size)
        is_solution = gcd((slope - 1) * slope * (slope + 1), size) == 1
        keeps_queens = is_solution and all((slope * r + start) % size == c for r, c in queens)
        if keeps_queens and all((slope * r + start) % size != c for r, c in board.blocked):
            return native.linear_form(size, slope, start, beat)
        if queens and slopes == 1:
            break
    return None
