"""Regions in the making, and the geometry of their shapes.

A set of squares is an integer here, with bit `row * size + column` for each.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from string import ascii_uppercase

from queenly.board import Board
from queenly.search.reasoning.positions import Position, members, position_of, union

THICKEST = 3  # A brush is a rectangle at most so thick, with the area of a row and a half at most.


class Canvas:
    """An empty board of one size, with the brushes that fit it and the measures of a region."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.whole = self.rectangle(0, 0, size, size)
        self._left = self.rectangle(0, 0, size, size - 1)  # All but the last column.
        self._upper = self.rectangle(0, 0, size - 1, size)
        # A level whose regions are its rows has every rule but that of the regions.
        self._blank = position_of(Board(size, regions=[[row] * size for row in range(size)]))
        self.brushes: list[list[int]] = [[] for _ in range(size * size)]  # Those over each square.
        for brush in self._rectangles():
            for square in members(brush):
                self.brushes[square].append(brush)

    def rectangle(self, top: int, left: int, height: int, width: int) -> int:
        first_column = ((1 << height * self.size) - 1) // ((1 << self.size) - 1)
        return first_column * ((1 << width) - 1) << top * self.size + left

    def _rectangles(self) -> Iterator[int]:
        size = self.size
        for height, width in product(range(1, size + 1), repeat=2):
            if min(height, width) <= THICKEST and 2 * height * width <= 3 * size:
                for top, left in product(range(size - height + 1), range(size - width + 1)):
                    yield self.rectangle(top, left, height, width)

    def random_solution(self, random: Random) -> tuple[int, ...]:
        """A queen for each row. About one order of the columns in eight has none in conflict."""
        size = self.size
        while True:
            squares = [row * size + at for row, at in enumerate(random.sample(range(size), size))]
            queens = tuple(1 << square for square in squares)
            if not union(queens) & union(self._blank.attacks[square] for square in squares):
                return queens

    def widened(self, squares: int) -> int:
        """The squares, and those that share a side with one."""
        sideways = (squares & self._left) << 1 | (squares >> 1) & self._left
        return squares | sideways | (squares & self._upper) << self.size | squares >> self.size

    def connected(self, squares: int, start: int) -> int:
        """Those of the squares that can be reached from `start` without leaving them."""
        while (reached := self.widened(start) & squares) != start:
            start = reached
        return start

    def corners(self, region: int) -> int:
        """How often the region's border turns, away from the edge of the board."""
        pairs = region ^ region >> 1
        return ((pairs ^ pairs >> self.size) & self._left & self._upper).bit_count()

    def position(self, regions: Sequence[int]) -> Position:
        """The start of the game. A square that has no region yet is open all the same."""
        attacks = list(self._blank.attacks)
        for region in regions:
            for square in members(region):
                attacks[square] |= region ^ 1 << square
        return Position(self.whole, [regions, *self._blank.families[1:]], attacks)

    def level(self, regions: Sequence[int]) -> Board:
        """The level of regions that fill the board, lettered in the order in which they appear."""
        in_order = sorted(regions, key=lambda region: region & -region)
        letters = {i: ascii_uppercase[n] for n, each in enumerate(in_order) for i in members(each)}
        size = self.size
        rows = [[letters[row * size + column] for column in range(size)] for row in range(size)]
        return Board(size, regions=rows)
