"""The pairs of queens that attack each other, under any rules."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from queenly._native import board as native
from queenly.board.rules import QUEENS, Rules
from queenly.board.squares import Square, Squares

Conflict = tuple[Square, Square]


def pairs(size: int, rules: Rules, queens: Squares) -> Iterator[Conflict]:
    """Each pair once, however many lines it shares, in row order of its later queen."""
    earlier: defaultdict[tuple[int, int], list[Square]] = defaultdict(list)
    for square in queens:
        others: dict[Square, None] = {}
        for index, kind in enumerate(rules.kinds):
            for number in kind.through(size, square):
                others.update(dict.fromkeys(earlier[index, number]))
                earlier[index, number].append(square)
        for other in others:
            yield other, square


def count(size: int, rules: Rules, queens: Squares) -> int:
    """The number of `pairs`."""
    return sum(1 for _ in pairs(size, rules, queens))


def first(size: int, rules: Rules, queens: Squares, most: int) -> list[Conflict]:
    """The first few of `pairs`, with little memory however large the board is."""
    if rules is not QUEENS:
        return list(islice(pairs(size, rules, queens), most))
    found = native.first_conflicts(size, *queens.native, most)
    return [(queens[one], queens[other]) for one, other in found]
