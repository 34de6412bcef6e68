"""Backtracking: place a queen on any square that no earlier queen attacks.

This is `recursion.py`, with its steps, from any board. A call yields the calls that it makes
and `run` runs them, since Python's own stack would overflow on a board of a thousand rows.
"""

from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import count
from typing import TypeAlias

from queenly.board import QUEENS, Square
from queenly.lessons.events import Event, Steps, step

LineName: TypeAlias = tuple[str, int]
Call: TypeAlias = Iterator["Event | Call"]


def search(size: int, owners: dict[LineName, Square], blocked: Set[Square], top: int = 0) -> Call:
    """Fill the first empty row from `top`. `owners` has the queen on each line that holds one."""
    row = next(row for row in count(top) if ("row", row) not in owners)
    if row == size:
        yield step("solution")
        return
    for column in range(size):
        square = row, column
        attackers = [owners[line] for line in lines(size, square) if line in owners]
        if square in blocked:
            yield step("reject", square)
        elif attackers:
            yield step("reject", square, attacker=min(attackers))
        else:
            owners.update(dict.fromkeys(lines(size, square), square))
            yield step("place", square)
            yield search(size, owners, blocked, row + 1)
            for line in lines(size, square):
                del owners[line]
            yield step("take back", square)


@lru_cache(maxsize=4096)
def lines(size: int, square: Square) -> list[LineName]:
    """Name the square's row, its column and its two diagonals."""
    return [(kind.name, n) for kind in QUEENS.kinds for n in kind.through(size, square)]


def run(first: Call) -> Steps:
    """Yield the events of a call, and of every call that it makes."""
    stack = [first]
    while stack:
        for event in stack[-1]:
            if not isinstance(event, tuple):
                stack.append(event)
                break
            yield event
        else:
            stack.pop()
