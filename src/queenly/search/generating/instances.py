"""Instances with so many given queens, blocked squares or excluded diagonals.

The three kinds are those of Gent, Jefferson and Nightingale, "Complexity of n-Queens Completion".
"""

from collections.abc import Callable, Iterator
from itertools import count, product
from random import Random
from typing import NamedTuple, TypeVar

from queenly.board import Board, Square, Squares, trusted
from queenly.errors import QueenlyError, argument, integer, shown

DEAD_ENDS_A_ROW = 20  # Taking off one queen at a time can go round in circles on a small board.

Item = TypeVar("Item")


def completion(size: int, amount: int, random: Random) -> Board:
    """Each queen in turn takes a uniformly random open square. At a dead end a uniformly random
    queen is taken off, and at every 20n-th all are."""
    placing, dead_ends = _Placing(size, random), 0
    while len(placing.queens) < amount:
        if placing.add():
            continue
        dead_ends += 1
        if dead_ends % (DEAD_ENDS_A_ROW * size):
            placing.remove()
        else:
            placing = _Placing(size, random)
    return trusted(size, Squares.of(placing.queens))


def blocked(size: int, amount: int, random: Random) -> Board:
    """Every set of `amount` squares is equally likely."""
    chosen = sorted(random.sample(range(size * size), amount))
    rows, columns = [index // size for index in chosen], [index % size for index in chosen]
    return trusted(size, Squares.of(()), Squares.from_sorted(rows, columns))


def diagonals(size: int, amount: int, random: Random) -> Board:
    """Every set of `amount` of the 4n - 2 diagonals is equally likely."""
    import numpy

    is_excluded = numpy.zeros(4 * size - 2, bool)
    is_excluded[random.sample(range(len(is_excluded)), amount)] = True
    rising, falling = is_excluded.reshape(2, -1)
    row, column = numpy.ogrid[:size, :size]
    mask = rising[row + column] | falling[row - column + size - 1]
    return trusted(size, Squares.of(()), Squares.from_mask(mask))


class InstanceFamily(NamedTuple):
    make: Callable[[int, int, Random], Board]
    things: str  # What its amount counts.
    max_size: int
    max_amount: Callable[[int], int]


INSTANCES = {
    "completion": InstanceFamily(completion, "given queens", 10**6, lambda n: n - (n in (2, 3))),
    "blocked": InstanceFamily(blocked, "blocked squares", 2000, lambda n: n * n),
    "diagonals": InstanceFamily(diagonals, "excluded diagonals", 2000, lambda n: 4 * n - 2),
}


def random_instances(name: str, size: int, amount: int | None, random: Random) -> Iterator[Board]:
    make, things, max_size, max_amount = INSTANCES[name]
    if size > max_size:
        raise QueenlyError(f"the family {name} has sizes up to {max_size:,}, not {size:,}.")
    if amount is None:
        raise QueenlyError(f"say how many {things}, with " + argument("amount") + ".")
    number = integer(amount, "an amount")
    if not 0 <= number <= max_amount(size):
        raise QueenlyError(
            f"a board of size {size:,} has room for 0 to {max_amount(size):,} {things}, "
            f"not {shown(number)}."
        )
    return (make(size, number, random) for _ in count())


class _Placing:
    """Queens that don't attack each other, added and removed at random."""

    def __init__(self, size: int, random: Random) -> None:
        self.queens: list[Square] = []
        self._rows, self._columns = list(range(size)), list(range(size))  # The free ones.
        self._sums: set[int] = set()
        self._differences: set[int] = set()
        self._random = random

    def add(self) -> bool:
        """False if no square is open."""
        if (crossing := self._open_crossing()) is None:
            return False
        row, column = _take(self._rows, crossing[0]), _take(self._columns, crossing[1])
        self.queens.append((row, column))
        self._sums.add(row + column)
        self._differences.add(row - column)
        return True

    def remove(self) -> None:
        row, column = _take(self.queens, self._random.randrange(len(self.queens)))
        self._rows.append(row)
        self._columns.append(column)
        self._sums.remove(row + column)
        self._differences.remove(row - column)

    def _open_crossing(self) -> tuple[int, int] | None:
        """Trying at random and choosing from a list are equally fair, but only a list can end."""
        free = len(self._rows)
        for _ in range(free * free):
            if self._is_open(*(crossing := divmod(self._random.randrange(free * free), free))):
                return crossing
        crossings = [(i, j) for i, j in product(range(free), repeat=2) if self._is_open(i, j)]
        return self._random.choice(crossings) if crossings else None

    def _is_open(self, i: int, j: int) -> bool:
        row, column = self._rows[i], self._columns[j]
        return row + column not in self._sums and row - column not in self._differences


def _take(items: list[Item], index: int) -> Item:
    items[index], items[-1] = items[-1], items[index]
    return items.pop()
