"""What the local searches work on: one queen in each row, free to move along it."""

from collections.abc import Iterable, Sequence
from random import Random

from queenly.board import Square


class Queens:
    """The queens of a local search, with their number of conflicts kept up to date.

    `options` has the columns that each row's queen may take: only one, if she must stay.
    The queens on each line are kept counted, so no question about a square needs a loop.
    """

    def __init__(self, options: Sequence[Sequence[int]], queens: Iterable[Square] = ()) -> None:
        self.options = options
        self.size = size = len(options)
        self.movable = [row for row in range(size) if len(options[row]) > 1]
        self.columns: dict[int, int] = {}
        self.conflicts = 0
        self._down, self._rising, self._falling = [0] * size, [0] * 2 * size, [0] * 2 * size
        for row, column in queens:
            self.move(row, column)

    def attackers(self, row: int, column: int) -> int:
        """Count the queens of other rows that attack this square."""
        seen = self._down[column] + self._rising[row + column] + self._falling[row - column]
        return seen - 3 if self.columns.get(row) == column else seen

    def attacked_rows(self) -> list[int]:
        """List the rows whose queens are attacked, and can move."""
        return [row for row in self.movable if self.attackers(row, self.columns[row])]

    def change(self, row: int, column: int) -> int:
        """Count the conflicts that would be added, if the row's queen moved to this column."""
        return self.attackers(row, column) - self.attackers(row, self.columns[row])

    def elsewhere(self, row: int) -> list[int]:
        """List the columns to which the row's queen can move."""
        return [column for column in self.options[row] if column != self.columns[row]]

    def empty_rows(self) -> list[int]:
        return [row for row in range(self.size) if row not in self.columns]

    def fill_at_random(self, random: Random) -> list[int]:
        """Put a queen anywhere in each empty row, and return every row's column."""
        for row in self.empty_rows():
            self.move(row, random.choice(self.options[row]))
        return self.in_order()

    def scatter(self, random: Random) -> list[int]:
        """Move each queen that can move to a random column, and return every row's column."""
        for row in self.movable:
            self.move(row, random.choice(self.options[row]))
        return self.in_order()

    def in_order(self) -> list[int]:
        return [self.columns[row] for row in range(self.size)]

    def move(self, row: int, column: int) -> None:
        """Move the row's queen to this column, or put one there if the row is empty."""
        if row in self.columns:
            self.conflicts -= self.attackers(row, self.columns[row])
            self._count(row, self.columns.pop(row), -1)
        self.conflicts += self.attackers(row, column)
        self._count(row, column, 1)
        self.columns[row] = column

    def _count(self, row: int, column: int, more: int) -> None:
        self._down[column] += more
        self._rising[row + column] += more
        self._falling[row - column] += more


def cheapest(costs: dict[Square, int], random: Random) -> Square:
    """Return a square of least cost, chosen at random on a tie."""
    least = min(costs.values())
    return random.choice([square for square, cost in costs.items() if cost == least])
