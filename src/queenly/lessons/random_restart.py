"""Random restarts: climb, and whenever the climb is stuck, start again from a random board."""

from dataclasses import replace
from random import Random

from queenly.lessons.events import Steps, step
from queenly.lessons.hill_climbing import move_costs
from queenly.lessons.queens import Queens, cheapest
from queenly.lessons.settings import Setting
from queenly.lessons.sideways import SIDEWAYS

SETTINGS = (
    Setting("restarts", 1000, 0, 10**6, "The most times that it starts again"),
    replace(SIDEWAYS, default=0),
)


def search(queens: Queens, random: Random, restarts: int, sideways: int) -> Steps:
    yield step("start", columns=queens.fill_at_random(random))
    yield from climb(queens, random, sideways)
    for _ in range(restarts):
        if not queens.conflicts:
            break
        yield step("restart", columns=queens.scatter(random))
        yield from climb(queens, random, sideways)
    yield step("give up" if queens.conflicts else "solution")


def climb(queens: Queens, random: Random, sideways: int) -> Steps:
    """Make best moves, until solved or stuck."""
    equal_moves = 0
    while queens.conflicts:
        costs = move_costs(queens)
        yield step("weigh", costs=costs)
        square = cheapest(costs, random)
        change = queens.change(*square)
        equal_moves = equal_moves + 1 if change == 0 else 0
        if change > 0 or equal_moves > sideways:
            yield step("stuck", costs=costs)
            return
        queens.move(*square)
        yield step("move", square)
