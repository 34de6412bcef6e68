"""The pairs of queens that attack each other, under any rules."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from queenly._native import board as native
from queenly.board.rules import QUEENS, Regions, Rules
from queenly.board.squares import Native, Square, Squares

Conflict = tuple[Square, Square]
OnLines = defaultdict[int, list[Square]]  # The queens so far on each line of one kind.


def pairs(size: int, rules: Rules, queens: Squares) -> Iterator[Conflict]:
    """Each pair of queens that share a line, once, in row order of the later queen."""
    straights: list[tuple[int, int, int, int, OnLines]] = [
        (*weights, defaultdict(list)) for weights in rules.straights(size)
    ]
    regions = next((kind for kind in rules.kinds if isinstance(kind, Regions)), None)
    in_regions: OnLines = defaultdict(list)
    leaps, may_repeat = rules.leaps, rules is not QUEENS  # Two squares may share two lines.
    for square in queens:
        row, column = square
        others = []
        for a, b, c, wraps, earlier in straights:
            number = a * row + b * column + c
            on_line = earlier[number % size if wraps else number]
            others += on_line
            on_line.append(square)
        for number in regions.through(size, square) if regions else ():
            others += in_regions[number]
            in_regions[number].append(square)
        for down, across in leaps:
            if (row - down, column - across) in queens:
                others.append((row - down, column - across))
        for other in dict.fromkeys(others) if may_repeat else others:
            yield other, square


def count(size: int, rules: Rules, queens: Squares) -> int:
    """The number of pairs of queens that share a line."""
    if rules.regions:
        return sum(1 for _ in pairs(size, rules, queens))
    return _attacks(size, rules).count(size, *queens.native)


def counts(size: int, rules: Rules, batch: Native) -> list[int]:
    """The number of conflicts of each full board in a batch. The rules must have no regions."""
    return _attacks(size, rules).counts(size, batch)


def first(size: int, rules: Rules, queens: Squares, most: int) -> list[Conflict]:
    """The first `most` conflicts, with little memory however large the board is."""
    if rules.regions:
        return list(islice(pairs(size, rules, queens), most))
    found = _attacks(size, rules).first(size, *queens.native, most)
    return [(queens[one], queens[other]) for one, other in found]


@lru_cache(maxsize=16)
def _attacks(size: int, rules: Rules) -> native.Attacks:
    return native.Attacks(rules.straights(size), rules.leaps, _doubled(size, rules))


def _doubled(size: int, rules: Rules) -> list[Square]:
    """The steps between squares that share both diagonals, as some do on a torus of even size."""
    wraps = any(straight[-1] for straight in rules.straights(size))
    return [(size // 2, size // 2), (size // 2, -size // 2)] if wraps and size % 2 == 0 else []
