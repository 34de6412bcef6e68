"""Solving as a person does, under any rules: the easiest next step, and the level of a puzzle.

No step guesses, so none ever strikes a square of any solution.
"""

from queenly.board import Board
from queenly.errors import QueenlyError, shown
from queenly.search.reasoning.levels import LEVELS, level_of, yields_to
from queenly.search.reasoning.lookahead import lookahead
from queenly.search.reasoning.positions import Position
from queenly.search.reasoning.steps import Deduction, confined, crowding, forced, groups

__all__ = ["LEVELS", "MAX_PUZZLE_SIZE", "check_puzzle", "easiest_step", "level_of", "yields_to"]

MAX_PUZZLE_SIZE = 32  # Past this a square is too small to write in, and a hard puzzle slow to make.


def check_puzzle(number: int, board: object, what_takes: str) -> None:
    """Refuse what is no board, or too large a one. The largest size follows `what_takes`."""
    if not isinstance(board, Board):
        raise TypeError(f"a puzzle must be a Board, not {shown(board)}.")
    if board.size > MAX_PUZZLE_SIZE:
        raise QueenlyError(
            f"puzzle {number} has size {board.size:,}, but {what_takes} {MAX_PUZZLE_SIZE}."
        )


def easiest_step(position: Position) -> Deduction | None:
    """The simplest step of the easiest kind, in a position that has a solution."""

    def effort(step: Deduction) -> tuple[int, int]:
        return len(step.lines) + len(step.consequences), -step.struck.bit_count()

    for find in (forced, confined, crowding, groups, lookahead):
        if step := min(find(position), key=effort, default=None):
            return step
    return None
