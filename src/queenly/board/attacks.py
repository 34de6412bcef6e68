"""How many queens see each square: the table behind `attacked` and `move_costs`."""

from typing import Any

import numpy
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from queenly.board.rules import QUEENS, Leap, Regions, Rules, Straight
from queenly.board.squares import Squares


def attackers(size: int, rules: Rules, queens: Squares) -> NDArray[Any]:
    """For each square, the number of queens on each of its lines, other than one standing on it."""
    rows, columns = queens.array().T
    first, second, *others = (
        _queens_on_straight_lines(size, kind, rows, columns)
        for kind in rules.kinds
        if isinstance(kind, Straight)
    )
    table: NDArray[Any] = numpy.add(first, second, order="C")
    for other in others:
        table += other
    table[rows, columns] -= 2 + len(others)
    for kind in rules.kinds:
        if isinstance(kind, Leap):
            for down, across in (kind.step, (-kind.step[0], -kind.step[1])):
                there = numpy.stack([rows + down, columns + across])
                table[tuple(there[:, ((there >= 0) & (there < size)).all(axis=0)])] += 1
        elif isinstance(kind, Regions):
            letters = numpy.array([list(map(ord, row)) for row in kind.rows])
            table += numpy.bincount(letters[rows, columns], minlength=letters.max() + 1)[letters]
            table[rows, columns] -= 1
    return table


def _queens_on_straight_lines(
    size: int, kind: Straight, rows: NDArray[Any], columns: NDArray[Any]
) -> NDArray[Any]:
    """For each square, the number of queens on its line of this kind, as a view of a short list."""
    counts = numpy.bincount(kind.number(size, rows, columns), minlength=2 * size)
    if kind.wraps:
        counts[size:] = counts[:size]
    a, b, c = kind.weights(size)
    return as_strided(counts[c:], (size, size), (a * counts.itemsize, b * counts.itemsize))


def attacked(size: int, rules: Rules, queens: Squares) -> Squares:
    return Squares.from_mask(attackers(size, rules, queens) > 0)


def move_costs(size: int, queens: Squares, conflicts: int) -> NDArray[Any]:
    """The number of conflicts after each row's queen moves to each square. No row may have two.

    A queen that moves gives up her own conflicts, and takes on those of her new square.
    """
    costs = attackers(size, QUEENS, queens)
    rows, columns = queens.array().T
    change = numpy.full(size, conflicts)
    change[rows] -= costs[rows, columns] + 1  # She sees her whole row, but won't attack herself.
    costs += change[:, None]
    costs[rows, columns] = conflicts
    return costs
