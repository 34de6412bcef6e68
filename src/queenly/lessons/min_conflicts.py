"""Min-conflicts: from a greedy start, move a random attacked queen to her least attacked square.

That may be the square on which she stands, so a small board can hold the search for ever. It
therefore gives up after so many picks.
"""

from random import Random

from queenly.board import Square
from queenly.lessons.events import Steps, step
from queenly.lessons.queens import Queens, cheapest
from queenly.lessons.settings import Setting

SETTINGS = (Setting("picks", 100, 0, 10**6, "It gives up after this many picks for each queen"),)


def search(queens: Queens, random: Random, picks: int) -> Steps:
    for row in queens.empty_rows():
        costs = attackers(queens, row)
        square = cheapest(costs, random)
        queens.move(*square)
        yield step("greedy", square, costs=costs)
    yield step("start", columns=queens.in_order())
    for _ in range(picks * queens.size):
        if not queens.conflicts:
            break
        row = random.choice(queens.attacked_rows())
        queen = row, queens.columns[row]
        costs = attackers(queens, row)
        yield step("pick", queen, costs=costs)
        square = cheapest(costs, random)
        queens.move(*square)
        yield step("stay" if square == queen else "move", square)
    yield step("give up" if queens.conflicts else "solution")


def attackers(queens: Queens, row: int) -> dict[Square, int]:
    """Count the queens that attack each square of the row."""
    options = queens.options[row]
    return {(row, c): queens.attackers(row, c) for c in options}
