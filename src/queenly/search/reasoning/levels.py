"""How hard a puzzle is: the hardest kind of step that a person needs to solve it.

An easy puzzle needs only `forced` and `confined` steps, and a medium one `crowding` too. Under the
classic rules no line ever lies within another, so there an easy puzzle needs only forced queens.
No step spoils another, so they are taken here in whatever order is quickest.
"""

from queenly.board import Board
from queenly.search.reasoning.positions import Position, position_of, union
from queenly.search.reasoning.steps import confined

LEVELS = ("easy", "medium", "hard")


def level_of(puzzle: Board) -> str:
    """The level of a board that has exactly one solution."""
    return next((level for level in LEVELS[:-1] if yields_to(puzzle, level)), "hard")


def yields_to(puzzle: Board, level: str) -> bool:
    """Whether the steps of an easy or a medium puzzle solve this one, which has a solution."""
    return reasoned(position_of(puzzle), level).is_solved


def reasoned(position: Position, level: str) -> Position:
    """The position after every step that an easy or a medium puzzle may need."""
    if level != "easy":
        return _swept(position, len(position.attacks))
    position = _swept(position, 1)
    while struck := union(step.struck for step in confined(position)):
        position = _swept(position.without(struck), 1)
    return position


def _swept(position: Position, longest: int) -> Position:
    """Strike what all the open squares of a line attack, in lines with up to `longest` of them.

    That is a forced queen where there is one square, and a `confined` or a `crowding` step where
    there are more. Making puzzles spends its time here, so it builds no steps.
    """
    open_squares, families, attacks = position
    before, queens = None, 0
    while open_squares != before:
        before = open_squares
        for family in families:
            for line in family:
                squares = line & open_squares
                if 0 < (count := squares.bit_count()) <= longest:
                    attacked = open_squares ^ squares
                    if count == 1:
                        queens |= squares
                        open_squares ^= squares
                    while squares and attacked:
                        attacked &= attacks[last := squares.bit_length() - 1]
                        squares ^= 1 << last
                    open_squares ^= attacked
    left = [[line for line in family if not line & queens] for family in families]
    return Position(open_squares, left, attacks)
