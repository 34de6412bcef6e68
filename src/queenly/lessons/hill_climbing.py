"""Hill climbing: make a best move within a row, and stop when none is better than staying."""

from random import Random

from queenly.board import Square
from queenly.lessons.events import Steps, step
from queenly.lessons.queens import Queens, cheapest


def search(queens: Queens, random: Random) -> Steps:
    yield step("start", columns=queens.fill_at_random(random))
    while queens.conflicts:
        costs = move_costs(queens)
        yield step("weigh", costs=costs)
        square = cheapest(costs, random)
        if costs[square] >= queens.conflicts:
            yield step("stuck", costs=costs)
            return
        queens.move(*square)
        yield step("move", square)
    yield step("solution")


def move_costs(queens: Queens) -> dict[Square, int]:
    """Count the conflicts that each move would leave."""
    return {
        (row, column): queens.conflicts + queens.change(row, column)
        for row in queens.movable
        for column in queens.elsewhere(row)
    }
