"""Arc consistency: after each queen, forward checking, and then AC-3 over the later rows.

To revise the arc from one row to another is to strike out each square of the first on which a
queen would attack all that is left of the second.
"""

from collections import deque
from itertools import permutations

from queenly.board import Square
from queenly.lessons.events import Left, Narrowing, Steps, step
from queenly.lessons.forward_checking import attacked_columns, strike


def search(left: Left) -> Steps:
    if not left:
        yield step("solution")
        return
    row = min(left)
    for column in left[row]:
        queen = row, column
        yield step("place", queen)
        rest = yield from propagate(left, queen)
        if all(rest.values()):
            yield from search(rest)
        yield step("take back", queen)


def propagate(left: Left, queen: Square) -> Narrowing:
    """Do forward checking, and then AC-3."""
    rest = yield from strike(left, queen)
    if not all(rest.values()):
        return rest
    arcs = deque(permutations(rest, 2))
    while arcs:
        row, other = arc = arcs.popleft()
        if struck := revise(rest, row, other):
            yield step("revise", arc=arc, struck=struck)
            if not rest[row]:
                yield step("dead end", line=row)
                break
            arcs += [(r, row) for r in rest if r not in arc]
    return rest


def revise(left: Left, row: int, other: int) -> list[Square]:
    """Strike out what would leave the other row nothing."""
    if len(left[other]) > 3:
        return []  # A queen attacks at most 3 squares of a row.
    struck = []
    for column in list(left[row]):
        hit = attacked_columns((row, column), other)
        if hit.issuperset(left[other]):
            left[row].remove(column)
            struck.append((row, column))
    return struck
