"""Solving as a person does, under any rules: the easiest next step, and the level of a puzzle.

No step guesses, so none ever strikes a square of any solution.
"""

from queenly.search.reasoning.levels import LEVELS, level_of, yields_to
from queenly.search.reasoning.lookahead import lookahead
from queenly.search.reasoning.positions import Position
from queenly.search.reasoning.steps import Deduction, confined, crowding, forced, groups

__all__ = ["LEVELS", "MAX_PUZZLE_SIZE", "easiest_step", "level_of", "yields_to"]

MAX_PUZZLE_SIZE = 32  # Past this a square is too small to write in, and a hard puzzle slow to make.


def easiest_step(position: Position) -> Deduction | None:
    """The simplest step of the easiest kind, in a position that has a solution."""

    def effort(step: Deduction) -> tuple[int, int]:
        return len(step.lines) + len(step.consequences), -step.struck.bit_count()

    for find in (forced, confined, crowding, groups, lookahead):
        if step := min(find(position), key=effort, default=None):
            return step
    return None
