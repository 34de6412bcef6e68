"""What has gone wrong on a board that has no solution."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from queenly.board import Board, Square, Squares, shared_line, with_squares
from queenly.hinting.names import Names
from queenly.search import solve
from queenly.search.solving import deadline


class Mistake(NamedTuple):
    """The squares to blame, which are none if the puzzle itself has no solution."""

    sentence: str
    squares: Sequence[Square] = ()


def find_mistake(board: Board, names: Names, timeout: float | None) -> Mistake:
    """A broken rule, or else the fewest queens or struck squares that leave no solution."""
    check_time = deadline(timeout, "this board has no solution, but the cause is unknown")

    def is_hopeless(queens: Sequence[Square], struck: Sequence[Square]) -> bool:
        check_time()
        return (
            solve(with_squares(board, Squares.of(queens), Squares.of(struck)), timeout=timeout)
            is None
        )

    if mistake := _broken_rule(board, names):
        return mistake
    # A level's only clues are its regions. On other boards a blocked square may be a clue.
    clues = () if board.regions else board.blocked
    if is_hopeless((), clues):
        advice = " If you struck some of its squares, one of them was needed." * bool(clues)
        return Mistake(f"This puzzle has no solution.{advice}")
    if not is_hopeless(board.queens, clues):
        clues = board.blocked
        if is_hopeless((), clues):
            return _wrong_strikes(_culprits(clues, lambda some: is_hopeless((), some)), names)
    return _wrong_queens(_culprits(board.queens, lambda some: is_hopeless(some, clues)), names)


def _broken_rule(board: Board, names: Names) -> Mistake | None:
    for one, other in board.conflicts():
        line = shared_line(board, one, other)
        assert line is not None
        where = names.mid_sentence([one, other])
        return Mistake(f"The queens {where} attack each other {line.words}.", (one, other))
    for queen in board.queens:
        if queen in board.blocked:
            where = names.mid_sentence([queen])
            return Mistake(f"The queen {where} stands on a struck square.", [queen])
    return None


def _culprits(
    suspects: Sequence[Square], is_hopeless: Callable[[Sequence[Square]], bool]
) -> Sequence[Square]:
    """One suspect that leaves no solution, or else some that do so only together."""
    for suspect in suspects:
        if is_hopeless([suspect]):
            return [suspect]
    culprits = list(suspects)
    for suspect in suspects:
        if is_hopeless(fewer := [each for each in culprits if each != suspect]):
            culprits = fewer
    return culprits


def _wrong_queens(queens: Sequence[Square], names: Names) -> Mistake:
    where = names.mid_sentence(queens)
    if len(queens) == 1:
        return Mistake(f"The queen {where} leads to no solution. Take her off.", queens)
    advice = "At least one of them is wrong."
    return Mistake(f"The queens {where} together lead to no solution. {advice}", queens)


def _wrong_strikes(struck: Sequence[Square], names: Names) -> Mistake:
    where, that = names.on(struck, "or"), "that square is" if len(struck) == 1 else "all those are"
    return Mistake(f"A queen is needed {where}, but {that} struck.", struck)
