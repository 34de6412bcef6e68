"""Looking ahead: a square is struck because a queen there leads, in a few steps, to a dead end."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from queenly.search.reasoning.matching import short_groups
from queenly.search.reasoning.positions import Position, members, union
from queenly.search.reasoning.steps import Deduction, after, forced

MOST_FORCED = 4  # A player can keep about so many imagined queens in mind.
MOST_ROUNDS = 4


def lookahead(position: Position) -> Iterator[Deduction]:
    """The strikes that take the fewest rounds of forced queens to justify."""
    trials = {
        1 << square: (position.with_queen(1 << square), list[Deduction]())
        for square in members(position.open)
    }
    for _ in range(MOST_ROUNDS + 1):
        for find in (_empty_line, _short_group):
            found = []
            for queen, (reached, steps) in trials.items():
                if end := find(reached):
                    needed = _needed(position.with_queen(queen), steps, end)
                    if len(needed) <= MOST_FORCED:
                        found.append(end._replace(struck=queen, consequences=needed))
            if found:
                yield from found
                return
        trials = {
            queen: (further, [*steps, *more])
            for queen, (reached, steps) in trials.items()
            for further, more in [_forced_round(reached)]
            if more
        }


def _forced_round(position: Position) -> tuple[Position, list[Deduction]]:
    """Place each queen that is forced now, unless an earlier one has taken her square."""
    steps = []
    for step in list(forced(position)):
        if step.queen & position.open:
            position = after(position, step)
            steps.append(step)
    return position, steps


def _empty_line(position: Position) -> Deduction | None:
    for family in position.families:
        for line in family:
            if not line & position.open:
                return Deduction("lookahead", [line])
    return None


def _short_group(position: Position) -> Deduction | None:
    steps = [
        Deduction("lookahead", lines, within=within)
        for family, others in permutations(position.families, 2)
        for lines, within in short_groups(family, others, position.open)
    ]
    return min(steps, key=lambda step: len(step.lines), default=None)


def _needed(start: Position, steps: Sequence[Deduction], end: Deduction) -> list[Deduction]:
    """The forced queens without those that play no part in the dead end."""

    def still_ends(steps: Sequence[Deduction]) -> bool:
        left = start.open
        for step in steps:
            if step.lines[0] & left != step.queen:
                return False
            left &= ~(step.queen | start.attacks[step.queen.bit_length() - 1])
        return not union(end.lines) & left & ~union(end.within)

    needed = list(steps)
    for step in reversed(steps):
        if still_ends(fewer := [each for each in needed if each is not step]):
            needed = fewer
    return needed
