"""First-choice hill climbing: try the moves in random order, and make the first that is better.

It weighs only a few moves at each step, where plain hill climbing weighs them all.
"""

from collections.abc import Iterator
from random import Random

from queenly.board import Square
from queenly.lessons.events import Steps, step
from queenly.lessons.queens import Queens


def search(queens: Queens, random: Random) -> Steps:
    yield step("start", columns=queens.fill_at_random(random))
    while queens.conflicts:
        for square in random_moves(queens, random):
            change = queens.change(*square)
            if change < 0:
                queens.move(*square)
                yield step("move", square, change=change)
                break
            yield step("refuse", square, change=change)
        else:
            yield step("stuck")
            return
    yield step("solution")


def random_moves(queens: Queens, random: Random) -> Iterator[Square]:
    """Yield each move once, in random order."""
    moves = sum(len(options) - 1 for options in queens.options)
    tried: set[Square] = set()
    while len(tried) < moves:
        row = random.choice(queens.movable)
        square = row, random.choice(queens.elsewhere(row))
        if square not in tried:
            tried.add(square)
            yield square
