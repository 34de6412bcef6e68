"""The lines of one board, as its rules give them."""

from collections.abc import Iterator
from typing import NamedTuple

from queenly.board import conflicts
from queenly.board.position import Board, rules_of
from queenly.board.rules import DIAGONALS, Kind, Regions, Straight
from queenly.board.squares import Square
from queenly.errors import QueenlyError, argument, integer, shown


class Line(NamedTuple):
    """Squares that hold at most one queen, or exactly one if `is_exact`."""

    kind: Kind
    number: int
    size: int
    is_exact: bool

    @property
    def squares(self) -> list[Square]:
        """The line's squares, in row order. They are worked out at each use."""
        return self.kind.squares(self.size, self.number)

    @property
    def words(self) -> str:
        """How two queens on this line attack each other, such as "by a knight's move"."""
        if isinstance(self.kind, Regions):
            return f"within region {self.kind.letter(self.number)}"
        return self.kind.words


def lines(board: Board, place: int | None = None) -> Iterator[Line]:
    """Every line of the board, kind by kind. With fewer queens to `place`, no line is exact."""
    size, is_filled = board.size, place in (None, board.size)
    for kind in rules_of(board).kinds:
        for number in kind.numbers(size):
            yield Line(kind, number, size, kind.is_exact and is_filled)


def lines_through(board: Board, square: Square, place: int | None = None) -> list[Line]:
    """The board's lines that pass through this square."""
    size, is_filled = board.size, place in (None, board.size)
    return [
        Line(kind, number, size, kind.is_exact and is_filled)
        for kind in rules_of(board).kinds
        for number in kind.through(size, square)
    ]


def peers(board: Board, square: Square) -> set[Square]:
    """The other squares that a queen on this square attacks."""
    return {each for line in lines_through(board, square) for each in line.squares} - {square}


def shared_line(board: Board, one: Square, other: Square) -> Line | None:
    """The first line that has both squares, if any does.

    On a torus it is a plain diagonal where one joins them, so it wraps only if the attack must.
    """
    size, kinds = board.size, rules_of(board).kinds
    if any(isinstance(kind, Straight) and kind.wraps for kind in kinds):
        kinds = (*DIAGONALS, *kinds)
    for kind in kinds:
        for number in kind.through(size, one):
            if number in kind.through(size, other):
                return Line(kind, number, size, kind.is_exact)
    return None


def checked_place(board: Board, place: object) -> int | None:
    """A caller's number of queens, or `None` where it is the usual one for each row."""
    if place is None:
        return None
    number = integer(place, "the number of queens to place")
    if number < 0:
        raise QueenlyError(argument("place") + f" must be 0 or more queens, not {shown(number)}.")
    return None if number == board.size else number


def first_conflicts(board: Board, most: int) -> list[tuple[Square, Square]]:
    """The first few conflicts, with little memory however large the board is."""
    return conflicts.first(board.size, rules_of(board), board.queens, most)
