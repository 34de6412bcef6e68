"""Counting one member in parts, when a cell of its tally would pass 16 bits.

That happens to a few row sets and necklaces of the largest boards.
"""

from collections.abc import Callable

from queenly._native import counting as native
from queenly.counting.division.open_squares import OpenSquares, split
from queenly.counting.division.row_sets import joined

MOST_PARTS = 256  # Of a necklace. The largest cell of size 32 needs far fewer.


def row_set_in_parts(
    puzzle: OpenSquares | None, even: int, odd: int, count: Callable[[native.Puzzle], int]
) -> int:
    """Add up `count` over as many shares of the row set's squares as keep it from overflowing."""
    assert puzzle is not None, "a board with no puzzle has no pieces"
    try:
        return count(native.Puzzle(*puzzle))
    except OverflowError:
        parts = split(puzzle, joined(even, odd))
        if len(parts) == 1:
            raise
    return sum(row_set_in_parts(part, even, odd, count) for part in parts)


def necklace_in_parts(
    section: native.Necklaces, even: int, odd: int, steps: range, stop: native.Stop
) -> int:
    """The necklace's count in these steps, over shares of its light colour's sliced placements.

    What a share holds depends on the plan, so one native object must count them all.
    """

    def count(part: int, parts: int) -> int:
        try:
            return section.round(odd, [even], part, parts).count(steps.start, steps.stop, stop)[0]
        except OverflowError:
            if parts == MOST_PARTS:
                raise
        return count(part, 2 * parts) + count(part + parts, 2 * parts)

    return count(0, 1)
