"""Hill climbing with sideways moves: it crosses a plateau, by moves that are no better or worse."""

from random import Random

from queenly.lessons.events import Steps, step
from queenly.lessons.hill_climbing import move_costs
from queenly.lessons.queens import Queens, cheapest
from queenly.lessons.settings import Setting

SIDEWAYS = Setting("sideways", 100, 0, 10**6, "The most equal moves that may follow each other")
SETTINGS = (SIDEWAYS,)


def search(queens: Queens, random: Random, sideways: int) -> Steps:
    yield step("start", columns=queens.fill_at_random(random))
    equal_moves = 0
    while queens.conflicts:
        costs = move_costs(queens)
        yield step("weigh", costs=costs)
        square = cheapest(costs, random)
        change = queens.change(*square)
        equal_moves = equal_moves + 1 if change == 0 else 0
        if change > 0:
            yield step("stuck", costs=costs)
            return
        if equal_moves > sideways:
            yield step("give up")
            return
        queens.move(*square)
        yield step("move", square)
    yield step("solution")
