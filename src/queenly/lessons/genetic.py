"""A genetic algorithm. An individual is a list of columns, and the fewer conflicts, the fitter.

Selection: each parent is the fittest of a few, drawn at random. Crossover: a child has one
parent's rows down to a random cut, and the other's from there. Mutation: a child may have one
queen moved at random. The fittest individual lives on unchanged.
"""

from random import Random

from queenly.lessons.events import Steps, step
from queenly.lessons.queens import Queens
from queenly.lessons.settings import Setting

SETTINGS = (
    Setting("population", 30, 2, 1000, "The boards in each generation"),
    Setting("tournament", 3, 1, 1000, "A parent is the fittest of this many boards", "population"),
    Setting("mutation", 0.8, 0, 1, "The chance that a child has one queen moved at random"),
    Setting("generations", 1000, 0, 10**6, "It gives up after this many generations"),
)


def search(
    queens: Queens,
    random: Random,
    population: int,
    tournament: int,
    mutation: float,
    generations: int,
) -> Steps:
    def conflicts(columns: list[int]) -> int:
        return Queens(queens.options, enumerate(columns)).conflicts

    def parent() -> list[int]:
        return ranked[min(random.sample(range(population), tournament))]

    ranked = [queens.fill_at_random(random)]
    while len(ranked) < population:
        ranked.append([random.choice(o) for o in queens.options])
    ranked.sort(key=conflicts)
    yield step("start", population=ranked)
    for _ in range(generations):
        if conflicts(ranked[0]) == 0:
            break
        children = [breed(parent(), parent(), queens, random, mutation) for _ in ranked[1:]]
        ranked = sorted([*children, ranked[0]], key=conflicts)
        yield step("generation", population=ranked)
    yield step("give up" if conflicts(ranked[0]) else "solution")


def breed(
    mother: list[int], father: list[int], queens: Queens, random: Random, mutation: float
) -> list[int]:
    """Make one child, by crossover and mutation."""
    cut = random.randrange(1, queens.size)
    child = mother[:cut] + father[cut:]
    if random.random() < mutation:
        row = random.choice(queens.movable)
        child[row] = random.choice(queens.options[row])
    return child
