"""What attacks what: each set of rules, as data.

A *line* is a set of squares that holds at most one queen, and an *exact* line must hold one. A set
of rules is a list of kinds of line. Conflicts, pictures, SAT models, hints and the general search
all follow from that list.

Each kind of line numbers its lines, and answers three questions: which `numbers` there are, which
of them pass `through` a square, and which `squares` one of them has.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from queenly.board.regions import checked_regions
from queenly.board.squares import Square
from queenly.errors import QueenlyError, argument, one_of, shown


class Straight(NamedTuple):
    """Lines that cross the board by repeating one step, and may wrap round its edges.

    Rows and columns have their own numbers. A rising diagonal is number `row + column`, and a
    falling one `size - 1 + row - column`. Those that wrap take these numbers modulo the size.
    """

    name: str
    words: str
    step: Square
    is_exact: bool = False
    wraps: bool = False

    def weights(self, size: int) -> tuple[int, int, int]:
        """The `a`, `b` and `c` for which a square is on line `a * row + b * column + c`."""
        down, across = self.step
        a, b = abs(across), (-down * across if across else 1)
        return a, b, (size - 1 if b < 0 else 0)

    def number(self, size: int, row: Any, column: Any) -> Any:
        """The number of the line through a square. It also takes NumPy arrays of them."""
        a, b, c = self.weights(size)
        number = a * row + b * column + c
        return number % size if self.wraps else number

    def numbers(self, size: int) -> Iterable[int]:
        return range(2 * size - 1 if all(self.step) and not self.wraps else size)

    def through(self, size: int, square: Square) -> Iterable[int]:
        return (self.number(size, *square),)

    def squares(self, size: int, number: int) -> list[Square]:
        a, b, c = self.weights(size)
        if b == 0:
            return [(number, column) for column in range(size)]
        squares = ((row, (number - c - a * row) * b) for row in range(size))
        if self.wraps:
            return [(row, column % size) for row, column in squares]
        return [(row, column) for row, column in squares if 0 <= column < size]


class Leap(NamedTuple):
    """Lines of just two squares that are one `step` apart, such as by a knight's move.

    A line's number is `row * size + column` of its upper square.
    """

    name: str
    words: str
    step: Square
    is_exact: bool = False

    def numbers(self, size: int) -> Iterable[int]:
        return (number for number in range(size * size) if self._fits(size, *divmod(number, size)))

    def through(self, size: int, square: Square) -> Iterable[int]:
        (row, column), (down, across) = square, self.step
        starts = (row - down, column - across), square
        return [start[0] * size + start[1] for start in starts if self._fits(size, *start)]

    def squares(self, size: int, number: int) -> list[Square]:
        (row, column), (down, across) = divmod(number, size), self.step
        return [(row, column), (row + down, column + across)]

    def _fits(self, size: int, row: int, column: int) -> bool:
        down, across = self.step
        return 0 <= row < size - down and 0 <= column < size and 0 <= column + across < size


class Regions(NamedTuple):
    """The regions of a level, as rows of capitals. Region A is number 0, B is 1, and so on."""

    rows: tuple[str, ...]
    name: str = "region"
    words: str = "within a region"
    is_exact: bool = True

    def numbers(self, size: int) -> Iterable[int]:
        return [ord(letter) - ord("A") for letter in sorted(set("".join(self.rows)))]

    def through(self, size: int, square: Square) -> Iterable[int]:
        return (ord(self.rows[square[0]][square[1]]) - ord("A"),)

    def squares(self, size: int, number: int) -> list[Square]:
        letter = self.letter(number)
        return [divmod(i, size) for i, each in enumerate("".join(self.rows)) if each == letter]

    @staticmethod
    def letter(number: int) -> str:
        return chr(ord("A") + number)


Kind = Straight | Leap | Regions


class Rules(NamedTuple):
    """A set of rules: its name, its kinds of line, and for a level each square's region."""

    name: str
    kinds: tuple[Kind, ...]
    regions: tuple[str, ...] | None = None

    @property
    def leaps(self) -> list[Square]:
        """The steps of the lines that have two squares."""
        return [kind.step for kind in self.kinds if isinstance(kind, Leap)]

    def straights(self, size: int) -> list[tuple[int, int, int, int]]:
        """Each kind of straight line as native code takes it: its weights, and whether it wraps."""
        kinds = [kind for kind in self.kinds if isinstance(kind, Straight)]
        return [(*kind.weights(size), int(kind.wraps)) for kind in kinds]

    def __reduce__(self) -> tuple[Any, ...]:
        return checked_rules, (self.name, self.regions)


ROWS = Straight("row", "along a row", (0, 1), is_exact=True)
COLUMNS = Straight("column", "along a column", (1, 0), is_exact=True)
DIAGONALS = (
    Straight("rising diagonal", "along a diagonal", (1, -1)),
    Straight("falling diagonal", "along a diagonal", (1, 1)),
)
WRAPPED_DIAGONALS = tuple(
    kind._replace(words="along a diagonal that wraps", is_exact=True, wraps=True)
    for kind in DIAGONALS
)
KNIGHTS_MOVES = tuple(
    Leap("knight's move", "by a knight's move", step) for step in ((1, -2), (1, 2), (2, -1), (2, 1))
)
CORNERS = tuple(Leap("corner", "by touching at a corner", step) for step in ((1, -1), (1, 1)))

QUEENS = Rules("queens", (ROWS, COLUMNS, *DIAGONALS))
TOROIDAL = Rules("toroidal", (ROWS, COLUMNS, *WRAPPED_DIAGONALS))
SUPERQUEENS = Rules("superqueens", (ROWS, COLUMNS, *DIAGONALS, *KNIGHTS_MOVES))


def level_rules(regions: tuple[str, ...]) -> Rules:
    """The rules of the level with these regions, which are trusted."""
    return Rules("regions", (ROWS, COLUMNS, Regions(regions), *CORNERS), regions)


_BY_NAME = {rules.name: rules for rules in (QUEENS, TOROIDAL, SUPERQUEENS)}
RULE_NAMES = (*_BY_NAME, "regions")


def checked_rules(name: object, regions: object = None, size: int | None = None) -> Rules:
    """The rules that a caller's `rules=` and `regions=` ask for. `None` is the classic rules."""
    if name is not None:
        if not isinstance(name, str):
            raise TypeError(f"rules must be a name, such as 'toroidal', not {shown(name)}.")
        one_of(name, RULE_NAMES, "rules")
    if regions is not None:
        if name not in (None, "regions"):
            raise QueenlyError(
                "a level has the rules of its regions, so it can't have "
                + argument("rules", name)
                + "."
            )
        return level_rules(checked_regions(regions, size))
    if name == "regions":
        raise QueenlyError(
            argument("rules", name) + " needs a level, which gives the region of each square."
        )
    return _BY_NAME[name or "queens"]
