"""Simulated annealing: try a random move. Make it if it is no worse, and otherwise with a
chance of exp(-change / temperature), while the temperature falls.

The schedule is geometric. With the default settings it takes about 140 n² tries to cool.
"""

from math import exp
from random import Random

from queenly.lessons.events import Steps, step
from queenly.lessons.queens import Queens
from queenly.lessons.settings import BySize, Setting

SLOWLY = BySize("1 - 1/(50 n²)", lambda size: 1 - 1 / (50 * size**2))
SETTINGS = (
    Setting("temperature", 0.8, 0.001, 1000, "The temperature at the start"),
    Setting("cooling", SLOWLY, 0.001, 0.999999999, "Each try multiplies the temperature by this"),
    Setting("cold", 0.05, 0.001, 1000, "The temperature at which it gives up", "temperature"),
)


def search(
    queens: Queens, random: Random, temperature: float, cooling: float, cold: float
) -> Steps:
    columns = queens.fill_at_random(random)
    yield step("start", columns=columns, temperature=temperature)
    while queens.conflicts and temperature > cold:
        row = random.choice(queens.movable)
        square = row, random.choice(queens.elsewhere(row))
        change = queens.change(*square)
        chance = exp(-max(change, 0) / temperature)
        odds = {"change": change, "chance": chance}
        if random.random() < chance:
            queens.move(*square)
            yield step("move", square, temperature=temperature, **odds)
        else:
            yield step("refuse", square, temperature=temperature, **odds)
        temperature *= cooling
    yield step("give up" if queens.conflicts else "solution")
