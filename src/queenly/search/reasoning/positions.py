"""A board as a person sees it: the squares that are still open, and the lines that need a queen.

A set of squares is an integer here, with bit `row * size + column` for each. So is a line.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from queenly.board import Board, Kind, Line, Rules, Square, Squares, lines, rules_of, trusted


class Position(NamedTuple):
    """The open squares, the lines of each kind that lack a queen, and what each square attacks."""

    open: int
    families: Sequence[Sequence[int]]
    attacks: Sequence[int]

    @property
    def is_solved(self) -> bool:
        return not any(self.families)

    def with_queen(self, queen: int) -> "Position":
        """The position with a queen on the one square of this set."""
        families = [[line for line in family if not line & queen] for family in self.families]
        closed = queen | self.attacks[queen.bit_length() - 1]
        return Position(self.open & ~closed, families, self.attacks)

    def without(self, struck: int) -> "Position":
        return Position(self.open & ~struck, self.families, self.attacks)


def position_of(board: Board) -> Position:
    """The position of a board whose queens break no rule."""
    size, (families, attacks) = board.size, _layout(board.size, rules_of(board))
    queens = as_bits(size, board.queens)
    closed = queens | as_bits(size, board.blocked)
    for row, column in board.queens:
        closed |= attacks[row * size + column]
    left = [[line for line in family if not line & queens] for family in families]
    return Position((1 << size * size) - 1 & ~closed, left, attacks)


def lines_named(board: Board, sets: Sequence[int]) -> list[Line]:
    """The lines of one family that these sets of squares stand for, in order.

    A region that fills a row is that row too, and either name will do.
    """
    families, _ = _layout(board.size, rules_of(board))
    family = next(family for family in families if all(each in family for each in sets))
    return [line for squares, line in family.items() if squares in sets]


@lru_cache(maxsize=16)
def _layout(size: int, rules: Rules) -> tuple[list[dict[int, Line]], list[int]]:
    """The lines of each kind that must hold a queen, and the squares attacked from each square."""
    families: dict[Kind, dict[int, Line]] = {}
    attacks = [0] * size**2
    for line in lines(trusted(size, Squares.of(()), rules=rules)):
        squares = as_bits(size, line.squares)
        if line.is_exact:
            families.setdefault(line.kind, {})[squares] = line
        for square in members(squares):
            attacks[square] |= squares ^ 1 << square
    # Players look at regions first.
    kinds = sorted(families, key=lambda kind: kind.name != "region")
    return [families[kind] for kind in kinds], attacks


def as_bits(size: int, squares: Iterable[Square]) -> int:
    return sum([1 << row * size + column for row, column in squares])


def as_squares(size: int, squares: int) -> tuple[Square, ...]:
    return tuple(divmod(index, size) for index in members(squares))


def members(squares: int) -> Iterator[int]:
    """The index of each bit of a set, from the lowest."""
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
