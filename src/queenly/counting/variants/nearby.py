"""Meets a limit on a large board by varying one solution.

Backtracking seldom reaches the bottom of a large, open board, but local search fills it at once.
Ever more of that solution's queens are then taken off, and the ways to put them back are counted.
"""

from itertools import product
from math import isqrt
from random import Random

from queenly.board import Board, is_empty
from queenly.counting.running.meter import Progress
from queenly.counting.variants.layout import (
    MAX_SIZE,
    MAX_SQUARES,
    Case,
    is_torus,
    layout_of,
    unattacked,
)
from queenly.counting.variants.request import VariantRequest
from queenly.counting.variants.summing import CaseSum
from queenly.counting.variants.torus import fewest_on_torus
from queenly.errors import QueenlyError
from queenly.search.solving import solve

MOST_BACKTRACKED = 32  # With more queens to place, backtracking may need hours for one solution.
MOST_ROWS = isqrt(MAX_SQUARES)  # The queens go back within so many rows, and as many columns.
ROWS_A_STEP = 4


def count_nearby(request: VariantRequest, enough: int, progress: Progress) -> int | None:
    """The count, or any number from `enough` up to it, or `None` if this method can't tell."""
    board, to_place = request.board, request.queens - len(request.board.queens)
    if not request.is_square or (request.fits_the_counter and to_place <= MOST_BACKTRACKED):
        return None
    is_empty_torus = is_torus(request.rules) and is_empty(board)
    at_least = fewest_on_torus(board.size, to_place) if is_empty_torus else 1
    needs_variations = enough > at_least and to_place > 0
    if needs_variations and board.size > MAX_SIZE:
        raise QueenlyError(
            "under other rules or with fewer queens, a count up to a limit takes sizes up to "
            f"{MAX_SIZE:,}, not {board.size:,}."
        )
    solution = solve(board, place=request.queens, timeout=request.timeout)
    if solution is None:
        return 0
    return _count_variations(request, solution, enough, progress) if needs_variations else at_least


def _count_variations(
    request: VariantRequest, solution: Board, enough: int, progress: Progress
) -> int | None:
    board, rules, size = request.board, request.rules, request.board.size
    added = sorted(set(solution.queens).difference(board.queens))
    loose = Random(0).sample(added, min(len(added), MOST_ROWS))
    # The loose queens' own rows and columns come first, and then any that are empty.
    rows = [row for row, _ in loose] + sorted(set(range(size)).difference(solution.queens.rows))
    columns = [column for _, column in loose]
    columns += sorted(set(range(size)).difference(solution.queens.columns))
    window = product(rows[:MOST_ROWS], columns[:MOST_ROWS])
    squares = unattacked(board, set(solution.queens).difference(loose), window)
    for side in range(ROWS_A_STEP, min(len(rows), MOST_ROWS + 1), ROWS_A_STEP):
        within = set(product(rows[:side], columns[:side])).intersection(squares)
        layout = layout_of(rules, size, size, unattacked(board, loose[side:], sorted(within)))
        part = CaseSum(layout, [Case(layout.everything, len(loose[:side]))])
        total = part.total(request.threads, enough, lambda _: progress(0.0))
        if total >= enough:
            return total
    return None
