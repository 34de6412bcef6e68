"""Why a board has no solution, in the words of its own notation."""

from queenly.board import Board, checked_place, is_classic, is_empty
from queenly.notation.naming import (
    column_name,
    describe_conflict,
    line_words,
    row_name,
    square_name,
)
from queenly.notation.records import Reading
from queenly.search.bounds import blocked_queen, most_queens
from queenly.search.shortage import Shortage, shortage_of


def broken_rule(reading: Reading) -> str | None:
    """The first fault of the given queens, in words."""
    if pair := next(reading.board.conflicts(), None):
        return describe_conflict(reading, *pair)
    if queen := blocked_queen(reading.board):
        return f"the queen on {square_name(reading, queen)} stands on a blocked square"
    return None


def why_no_solution(reading: Reading, place: int | None = None) -> str:
    """A sentence about a board that is known to have no solution, of `place` queens if given."""
    board = reading.board
    size, place = board.size, checked_place(board, place)
    if fault := broken_rule(reading) or _too_many_queens(board, place):
        return f"no solution exists: {fault}."
    asked = "" if place is None else f" of {place:,} queens"
    if board.rules in ("toroidal", "superqueens"):
        asked += f" under the {board.rules} rules"
    if is_empty(board):
        return f"no solution{asked} exists for size {size}."
    if is_classic(board, place) and (shortage := shortage_of(board)):
        return f"no solution exists: {_describe(reading, shortage)}."
    what = "level" if board.regions else "board"
    return f"no solution{asked} exists that completes this {size}×{size} {what}."


def _too_many_queens(board: Board, place: int | None) -> str | None:
    size, given, most = board.size, len(board.queens), most_queens(board)
    if place is None:
        if most == size:
            return None
        return (
            f"by Pólya's theorem, a torus has one only if neither 2 nor 3 divides its size, "
            f"and {2 if size % 2 == 0 else 3} divides {size:,}"
        )
    if place < given:
        return f"--place {place} counts the given queens too, and this board has {given:,}"
    if place > most:
        what = "torus" if board.rules == "toroidal" else "board"
        return f"a {what} of size {size:,} can't hold more than {most:,} queen{'s' * (most > 1)}"
    return None


def _describe(reading: Reading, shortage: Shortage) -> str:
    name = row_name if shortage.kind == "row" else column_name
    words = dict(zip(("row", "column"), line_words(reading), strict=True))
    return shortage.describe(lambda line: name(reading, line), lambda kind: words.get(kind, kind))
