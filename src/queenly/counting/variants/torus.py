"""The cases of a full torus of odd size, which has far more symmetry than a plain board.

Its lines stay lines when it slides, when it is mirrored, when rows and columns are multiplied by a
number prime to the size, and when `(row, column)` goes to `(row + column, row - column)`, which
exchanges rows and columns with diagonals. So the first queen may stand in the corner, and few
columns of the second row need a count of their own.
"""

from collections.abc import Iterator
from itertools import product
from math import gcd, isqrt

from queenly.counting.variants.layout import Case, Layout
from queenly.counting.variants.symmetry import reduced


def full_torus_cases(layout: Layout, size: int) -> Iterator[Case]:
    """Cases that add up to the solutions of an empty torus, whose size is odd and at least 5."""
    squares = list(product(range(size), repeat=2))
    # Rows 0 and 1 are full, and the half turn below maps the rows farthest from them to each other.
    order = sorted(range(size * size), key=lambda square: abs(square // size - (size + 1) // 2))
    for columns in alike_columns(size):
        second = min(columns)
        attacked = layout.attacked_from(0) | layout.attacked_from(size + second)
        pair = Case(layout.everything & ~attacked, size - 2, weight=size * len(columns))
        # A half turn that exchanges the two queens is all the symmetry that is sure to be left.
        turned = [(1 - row) % size * size + (second - column) % size for row, column in squares]
        yield from reduced(layout, pair, [range(size * size), turned], order, divides_again=False)


def fewest_on_torus(size: int, queens: int) -> int:
    """A lower bound on the ways to put so many queens on an empty torus that has room for them."""
    if queens == size:
        return size * _slopes(size)  # A straight line of queens may start in any column.
    # The slides that leave a placement as it is are a group, whose order divides the number of all
    # slides and, since each moves every square, the number of queens too.
    return size * size // gcd(queens, size * size)


def _slopes(size: int) -> int:
    """How many slopes make a line of queens a solution, on a torus whose size is prime to 6.

    Those are the slopes that are not -1, 0 or 1 modulo any prime factor of the size.
    """
    slopes, rest = size, size
    for factor in range(5, isqrt(size) + 1):
        if rest % factor == 0:
            slopes = slopes // factor * (factor - 3)
            while rest % factor == 0:
                rest //= factor
    return slopes // rest * (rest - 3) if rest > 1 else slopes


def alike_columns(size: int) -> list[frozenset[int]]:
    """The columns of row 1 that a queen in the corner leaves open, in classes under symmetry.

    A second queen has equally many completions in each column of a class.
    """

    def images(column: int) -> frozenset[int]:
        steps = (1, column), (column, 1), (1 + column, 1 - column), (1 - column, 1 + column)
        return frozenset(
            sign * across * pow(down, -1, size) % size  # The step, scaled to go one row down.
            for down, across in steps
            if gcd(down, size) == 1
            for sign in (1, -1)
        )

    return list(dict.fromkeys(map(images, range(2, size - 1))))
