"""What rules out a solution without any search."""

from queenly.board import Board, Square


def is_hopeless(board: Board) -> bool:
    """Whether the given queens attack each other, or one stands on a blocked square."""
    return board.conflict_count() > 0 or blocked_queen(board) is not None


def blocked_queen(board: Board) -> Square | None:
    """The first queen that stands on a blocked square, if any does."""
    fewer, more = sorted((board.queens, board.blocked), key=len)
    return next((square for square in fewer if square in more), None)


def most_queens(board: Board) -> int:
    """A bound on the queens that fit, from the board's size and rules alone."""
    return most_on_torus(board.size) if board.rules == "toroidal" else board.size


def most_on_torus(size: int) -> int:
    """The most queens that fit a torus. It is `size` just when that is prime to 6 (Pólya).

    Rows, columns, sums and differences each take all values but those that stay empty. Adding them
    up, and their squares, rules out a full board for an even size or a multiple of 3, and a single
    empty row too for a multiple of 3 or 4.
    """
    if size % 3 == 0 or size % 4 == 0:
        return size - 2
    return size - 1 if size % 2 == 0 else size


def is_ruled_out(board: Board, place: int | None = None) -> bool:
    """Whether the given queens, or the number of queens to place, leave no solution."""
    queens = board.size if place is None else place
    return not len(board.queens) <= queens <= most_queens(board) or is_hopeless(board)
