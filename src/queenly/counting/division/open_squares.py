"""A board as the kernels take it: the lines still to fill, and a mask of squares for each row."""

from typing import NamedTuple

from queenly.board import Board


class OpenSquares(NamedTuple):
    """The squares that may still take a queen. Bit i of a mask is row i, or column i."""

    rows: int  # The mask of the rows that have no queen.
    columns: int
    allowed: tuple[int, ...]  # For each row, the mask of its open squares.


def open_squares_of(board: Board) -> OpenSquares | None:
    """What is left to do on a board, or `None` if it plainly has no solution."""
    size = board.size
    rows = columns = (1 << size) - 1
    allowed = [columns] * size
    for row, column in board.blocked:
        allowed[row] &= ~(1 << column)
    for row, column in board.queens:
        if not (rows >> row & 1 and allowed[row] >> column & 1):
            return None
        rows ^= 1 << row
        columns ^= 1 << column
        for other in range(size):
            queen, distance = 1 << column, abs(other - row)
            allowed[other] &= ~(queen | queen << distance | queen >> distance)
    reachable = 0
    for row in range(size):
        if rows >> row & 1:
            if not allowed[row]:
                return None
            reachable |= allowed[row]
    return OpenSquares(rows, columns, tuple(allowed)) if reachable == columns else None


def split(whole: OpenSquares, row_set: int) -> list[OpenSquares]:
    """Up to four boards that share out a row set's solutions, and so shrink both its tallies.

    Each takes half of the squares of the white row that has the most, and half of the black one's.
    """
    lines = range(len(whole.allowed))
    parts = [whole.allowed]
    for black, rows in enumerate((row_set, whole.rows & ~row_set)):
        choices = {
            row: [1 << c for c in lines[(row + black) % 2 :: 2] if whole.allowed[row] >> c & 1]
            for row in lines
            if rows >> row & 1
        }
        row, squares = max(choices.items(), key=lambda item: len(item[1]), default=(0, []))
        if len(squares) > 1:
            halves = sum(squares[::2]), sum(squares[1::2])
            parts = [(*part[:row], half, *part[row + 1 :]) for part in parts for half in halves]
    return [whole._replace(allowed=part) for part in parts]
