"""The fitted constants that say how long a count takes. None of them ever changes a sum.

They weigh the pieces, for progress and for fair batches. They also say whether a GPU repays its
start, and how much work a stop could lose.
"""

from itertools import pairwise
from math import exp

# One thread of the avx2 kernel on an empty board, in its default scheme, by the rows to fill.
# Up to 22 these are whole counts, up to 28 they are from samples, and 30 is an extrapolation.
_CORE_SECONDS = {20: 7, 22: 150, 24: 5000, 27: 800 * 3600, 28: 4400 * 3600, 30: 300_000 * 3600}

# A cell of a tally costs exp(CROWDING * imbalance ** 2), where the imbalance is how many more
# queens one colour has than the other. Both are fitted to the sections' times at sizes 20 to 24.
ROW_SET_CROWDING, NECKLACE_CROWDING = 0.019, 0.027
# Where one colour has more queens than there is room for, a join ends almost at once.
_CELL_WITH_NO_ROOM = 0.01

MOST_SECONDS_LOST = 900
# What a stop can cost for each member in hand, with 30 rows to fill: its tallies, and one step.
# Each further row triples that. `benchmarks/lost_work.py` measures it.
ROW_SET_SECONDS_LOST, NECKLACE_SECONDS_LOST, _GROWTH_OF_A_LOSS = 10, 30, 3.0
BALANCED_NECKLACE_SECONDS_LOST = 50  # The first two sections have by far the dearest tallies.


def core_seconds(free_rows: int) -> float:
    """Roughly how long one core takes to count a board with so many rows to fill.

    The growth is taken to be steady between two measured sizes, and beyond the first and the last.
    """
    stretches = list(pairwise(_CORE_SECONDS))
    low, high = next((each for each in stretches if free_rows <= each[1]), stretches[-1])
    growth: float = (_CORE_SECONDS[high] / _CORE_SECONDS[low]) ** (1 / (high - low))
    return _CORE_SECONDS[low] * growth ** (free_rows - low)


def cell_cost(crowding: float, imbalance: int, has_room: bool) -> float:
    """The time of one cell of a tally, against one where the colours have equal shares."""
    return exp(crowding * imbalance**2) if has_room else _CELL_WITH_NO_ROOM


def most_members(seconds_lost: float, free_rows: int, is_symmetric: bool) -> int:
    """How many members a core may count together, for a stop to lose at most a quarter of an hour.

    A board with no symmetry has all of its cells to count, which costs as much as one more row.
    """
    each = seconds_lost * _GROWTH_OF_A_LOSS ** (free_rows + (not is_symmetric) - 30)
    return max(1, int(MOST_SECONDS_LOST / each))
