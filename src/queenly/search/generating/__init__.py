"""Random boards: the three kinds of instance that researchers study, and puzzles for people."""

from collections.abc import Iterator
from random import Random

from queenly.board import Board, checked_size
from queenly.errors import QueenlyError, argument, one_of
from queenly.search.generating.instances import INSTANCES, random_instances
from queenly.search.generating.puzzles import random_puzzles
from queenly.search.generating.regions import random_levels
from queenly.search.solving import checked_seed

FAMILIES = (*INSTANCES, "puzzle", "regions")


def generate(
    family: str,
    size: int,
    *,
    seed: int | None = None,
    amount: int | None = None,
    level: str | None = None,
    clues: str | None = None,
) -> Iterator[Board]:
    """An endless iterator of random boards. A `seed` gives the same ones on every machine.

    The families `"completion"`, `"blocked"` and `"diagonals"` have an `amount` of queens that
    don't attack each other, of blocked squares, or of excluded diagonals. They may have any number
    of solutions.

    A `"puzzle"` has exactly one. Its `level` is `"easy"`, `"medium"` (the default) or `"hard"`, and
    its `clues` are `"queens"`, `"blocked"`, `"both"` or `"any"` (the default). `"regions"` gives
    levels of the region puzzle, of sizes 5 to 15, which also have one solution and a `level`. No
    two puzzles are images of each other, so the iterator raises `QueenlyError` when it can find no
    more.
    """
    one_of(family, FAMILIES, "a family")
    size = checked_size(size)
    random = Random(None if seed is None else checked_seed(seed))
    if family in INSTANCES:
        for name, value in (("level", level), ("clues", clues)):
            if value is not None:
                raise QueenlyError(
                    argument(name) + f" is for puzzles, not for the family {family}."
                )
        return random_instances(family, size, amount, random)
    if amount is not None:
        raise QueenlyError(
            "a puzzle has as many clues as it needs, so it takes no " + argument("amount") + "."
        )
    level = "medium" if level is None else level
    if family == "puzzle":
        return random_puzzles(size, level, "any" if clues is None else clues, random)
    if clues is not None:
        raise QueenlyError(
            "a level's regions are its clues, so it takes no " + argument("clues") + "."
        )
    return random_levels(size, level, random)
