"""A board's open squares and its lines, numbered as the native counter wants them."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, reduce
from itertools import product
from math import gcd
from operator import or_
from typing import NamedTuple

from queenly.board import Board, Leap, Rules, Square, Straight, rules_of

MAX_SQUARES = 10_000  # The counter keeps a bit for each pair of them.
# Within these, a board's open squares are found in about a second at most.
MAX_SIZE, MAX_FREE_ROWS = 100_000, 256


class Case(NamedTuple):
    """A part of a count: `weight` times the ways to put so many `queens` on the `open` squares."""

    open: int  # One bit for each square.
    queens: int
    weight: int = 1


class Layout:
    """Squares numbered from 0, and the numbers of the lines `through` each.

    Each of the first `families` lines of a square is from one family, such as the rows or the
    columns, whose lines hold every square exactly once.
    """

    def __init__(self, through: Sequence[Sequence[int]], families: int) -> None:
        self.through, self.families = through, families
        self.everything = (1 << len(through)) - 1

    def attacked_from(self, square: int) -> int:
        """The squares that share a line with this one, itself included."""
        return reduce(or_, (self._squares_on[line] for line in self.through[square]))

    def has_room(self, squares: int, queens: int) -> bool:
        """Whether these squares meet as many lines of the first family as there are queens."""
        return sum(bool(squares & self._squares_on[line]) for line in self._first_family) >= queens

    @cached_property
    def _first_family(self) -> set[int]:
        return {lines[0] for lines in self.through}

    @cached_property
    def _squares_on(self) -> dict[int, int]:
        squares: dict[int, int] = {}
        for square, lines in enumerate(self.through):
            bit = 1 << square
            for line in lines:
                squares[line] = squares.get(line, 0) | bit
        return squares


def layout_of(rules: Rules, height: int, width: int, squares: Sequence[Square]) -> Layout:
    """The layout of these squares of a board with so many rows and columns."""
    # A rectangle has the lines of the square that holds it, except that a diagonal which wraps
    # goes round until it comes back, and so meets every gcd(height, width)-th square of a row.
    kinds = [
        (kind, gcd(height, width) if _wraps(kind) else max(height, width))
        for kind in sorted(rules.kinds, key=lambda kind: isinstance(kind, Leap))
    ]
    numbers: dict[tuple[int, int], int] = {}
    through = [
        [
            numbers.setdefault((index, line), len(numbers))
            for index, (kind, size) in enumerate(kinds)
            for line in kind.through(size, square)
        ]
        for square in squares
    ]
    return Layout(through, sum(not isinstance(kind, Leap) for kind in rules.kinds))


def open_layout(board: Board) -> Layout | None:
    """The layout of the squares that are neither blocked nor attacked, unless it is too large."""
    size, rules, queens = board.size, rules_of(board), board.queens
    if size > MAX_SIZE or size - len(queens) > MAX_FREE_ROWS:
        return None
    rows = sorted(set(range(size)).difference(queens.rows))
    columns = sorted(set(range(size)).difference(queens.columns))
    squares = unattacked(board, queens, product(rows, columns))
    return layout_of(rules, size, size, squares) if len(squares) <= MAX_SQUARES else None


def unattacked(board: Board, queens: Collection[Square], squares: Iterable[Square]) -> list[Square]:
    """Those of the squares that the board does not block, and that these queens do not attack."""
    size, blocked = board.size, board.blocked
    left = [square for square in squares if square not in blocked]
    for kind in rules_of(board).kinds if queens else ():
        taken = {line for queen in queens for line in kind.through(size, queen)}
        left = [square for square in left if taken.isdisjoint(kind.through(size, square))]
    return left


def is_torus(rules: Rules) -> bool:
    return any(map(_wraps, rules.kinds))


def _wraps(kind: object) -> bool:
    return isinstance(kind, Straight) and kind.wraps
