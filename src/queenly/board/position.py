"""`Board`: a position, its conflicts and its symmetries."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from itertools import pairwise, starmap
from typing import TYPE_CHECKING, Any

from queenly._native import board as native
from queenly.board import conflicts
from queenly.board.rules import QUEENS, Rules, checked_rules, level_rules
from queenly.board.squares import NO_SQUARES, Square, Squares, as_native
from queenly.errors import QueenlyError, argument, integer, one_of, shown, worded

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

MAX_SIZE = 10**8
MAX_GRID_SIZE = 5000


class Board:
    """An immutable position: queens, which may be few and may attack each other, and blocked
    squares, which take no queen and stop no attack. A square is `(row, column)`, from 0.

    `rules` say what attacks what: `"queens"` (the default), `"toroidal"`, `"superqueens"` or
    `"regions"`. `regions` makes a level of the region puzzle, and implies those rules. It has a
    row of symbols for each row of the board, as in `["AABB", "ACCB", "DCCB", "DDDB"]`.
    """

    __slots__ = ("_blocked", "_queens", "_rules", "_size")

    def __init__(
        self,
        size: int,
        queens: Iterable[Square] = (),
        blocked: Iterable[Square] = (),
        *,
        rules: str | None = None,
        regions: Iterable[Iterable[object]] | None = None,
    ) -> None:
        self._size = size = checked_size(size)
        self._rules = checked_rules(rules, regions, size)
        given = [_checked_square(size, square) for square in queens]
        self._queens = Squares.of(given)
        if len(self._queens) < len(given):
            twice = next(one for one, other in pairwise(sorted(given)) if one == other)
            raise QueenlyError(f"two queens can't stand on one square, {twice}.")
        self._blocked = Squares.of(_checked_square(size, square) for square in blocked)

    @classmethod
    def from_columns(
        cls,
        columns: Iterable[int | None],
        *,
        size: int | None = None,
        base: int = 0,
        rules: str | None = None,
        regions: Iterable[Iterable[object]] | None = None,
    ) -> Board:
        """A board from each row's column, or `None` for none. `size` defaults to the length."""
        base = checked_base(base)
        if isinstance(columns, str | bytes | Set | Mapping):
            raise TypeError(f"columns must be a sequence of integers, not {shown(columns)}.")
        values: list[Any] = columns.tolist() if hasattr(columns, "tolist") else list(columns)
        size = checked_size(len(values) if size is None else size)
        if len(values) > size:
            raise QueenlyError(f"{shown(values)} has {len(values)} rows, but the size is {size}.")
        its_rules = checked_rules(rules, regions, size)
        if set(map(type, values)) <= {int}:
            with suppress(OverflowError):
                packed = as_native([value - base for value in values] if base else values)
                if native.all_below(size, packed):
                    return trusted(size, Squares(packed), rules=its_rules)
        rows = [row for row, value in enumerate(values) if value is not None]
        given = [_checked_column(size, values[row], base) for row in rows]
        return trusted(size, Squares.from_sorted(rows, given), rules=its_rules)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        size: int | None = None,
        base: int | None = None,
        queen: str | None = None,
        diagonals: int | None = None,
        **reading: Any,
    ) -> Board:
        """The one board in `text`, in any notation, with `read`'s options. It opens no file."""
        from queenly.notation import parse

        return parse(text, size=size, base=base, queen=queen, diagonals=diagonals, **reading)

    @property
    def size(self) -> int:
        return self._size

    @property
    def queens(self) -> Squares:
        return self._queens

    @property
    def blocked(self) -> Squares:
        return self._blocked

    @property
    def rules(self) -> str:
        """The name of the rules that say what attacks what."""
        return self._rules.name

    @property
    def regions(self) -> tuple[str, ...] | None:
        """A level's rows, with a capital for each square's region. `None` under other rules."""
        return self._rules.regions

    @property
    def is_solution(self) -> bool:
        """Whether there is a queen for every row, none attacked and none on a blocked square."""
        return (
            len(self._queens) == self._size
            and self.conflict_count() == 0
            and not any(square in self._queens for square in self._blocked)
        )

    def columns(self, base: int = 0) -> list[int | None]:
        """The column of each row's queen, or `None` for an empty row."""
        base = checked_base(base)
        columns: list[int | None] = [None] * self._size
        for row, column in self._queens:
            if columns[row] is not None:
                raise QueenlyError(f"row {row + base} has two queens, so it has no one column.")
            columns[row] = column + base
        return columns

    def place(self, row: int, column: int) -> Board:
        """A new board with one more queen."""
        square = _checked_square(self._size, (row, column))
        if square in self._queens:
            raise QueenlyError(f"two queens can't stand on one square, {square}.")
        index = bisect_left(self._queens, square)
        return with_squares(self, self._queens.spliced(index, index, square))

    def move(self, row: int, column: int, *, by: str = "row") -> Board:
        """A new board with this row's queen moved to this column.

        With `by="column"`, this column's queen moves to this row, as in `move_costs(by="column")`.
        """
        square = _checked_square(self._size, (row, column))
        if by == "row":
            there = self._queens.in_row(square[0])
            if len(there) == 1:
                return with_squares(self, self._queens.spliced(there.start, there.stop, square))
            number, has_several = square[0], bool(there)
        else:
            one_of(by, ("row", "column"), "by")
            queens = [queen for queen in self._queens if queen[1] == square[1]]
            if len(queens) == 1:
                return self.remove(*queens[0]).place(*square)
            number, has_several = square[1], bool(queens)
        has = "several queens, so it has no one" if has_several else "no"
        raise QueenlyError(f"{by} {number} has {has} queen to move.")

    def remove(self, row: int, column: int) -> Board:
        """A new board without this queen."""
        square = _checked_square(self._size, (row, column))
        if square not in self._queens:
            raise QueenlyError(f"there is no queen on {square} to remove.")
        index = bisect_left(self._queens, square)
        return with_squares(self, self._queens.spliced(index, index + 1))

    def conflicts(self) -> Iterator[tuple[Square, Square]]:
        """Each pair of squares whose queens share a line, whether or not one stands between."""
        if not self.conflict_count():
            return iter(())
        return conflicts.pairs(self._size, self._rules, self._queens)

    def conflict_count(self) -> int:
        """The number of `conflicts()`, in linear time."""
        if self._rules is QUEENS:
            return native.conflict_count(self._size, *self._queens.native)
        return conflicts.count(self._size, self._rules, self._queens)

    def attacked(self) -> Squares:
        """The squares on some queen's lines. Her own is one only if another attacks her."""
        from queenly.board import attacks

        return attacks.attacked(self._table_size("attacked squares"), self._rules, self._queens)

    def move_costs(self, by: str | None = None) -> NDArray[Any]:
        """An n×n array: the `conflict_count()` after moving each row's queen to each square.

        In an empty row, it is the count after placing a queen there. With `by="column"`, queens
        move within their columns instead. That is the default where a row has several queens. Give
        `move` the same `by`.
        """
        from queenly.board import attacks

        require_classic(self, "a table of move costs")
        size, by = self._table_size("move costs"), moves_by(self, by)
        if by == "row":
            return attacks.move_costs(size, self._queens, self.conflict_count())
        transposed = Squares.of((column, row) for row, column in self._queens)
        return attacks.move_costs(size, transposed, self.conflict_count()).T

    def _table_size(self, what: str) -> int:
        if self._size > MAX_GRID_SIZE:
            raise QueenlyError(
                f"{what} are found for sizes up to {MAX_GRID_SIZE:,}, not {self._size:,}."
            )
        return self._size

    def symmetries(self) -> list[Board]:
        """The distinct rotations and reflections, this board first."""
        last = self._size - 1

        def turned(row: int, column: int) -> Square:
            return column, last - row

        def mirrored(row: int, column: int) -> Square:
            return row, last - column

        images = [self]
        for move in (turned, turned, turned, mirrored, turned, turned, turned):
            images.append(_image(images[-1], move))
        return list(dict.fromkeys(images))

    def canonical(self) -> Board:
        """The first of its symmetries in row order: for a solution, the one that `unique` keeps."""
        return min(
            self.symmetries(),
            key=lambda image: (list(image.queens), list(image.blocked), image.regions or ()),
        )

    def format(
        self, notation: str = "grid", *, base: int = 0, queen: str = "Q", origin: str = "upper"
    ) -> str:
        """The board as text, in a notation of `--format`. `origin="lower"` turns a grid over."""
        from queenly.notation import format_board

        return format_board(self, notation, base=base, queen=queen, origin=origin)

    def __str__(self) -> str:
        return self.format() if self._size <= MAX_GRID_SIZE else repr(self)

    def __repr__(self) -> str:
        queens, rules = self._queens, ""
        if not is_classic(self):
            rules = f", regions={list(self.regions)}" if self.regions else f", rules={self.rules!r}"
        if is_full(self) and not self._blocked:
            start = list(queens.columns[:256])
            if len(start) == self._size:
                return f"Board.from_columns({start}{rules})"
            first = str(start[:8])[1:-1]
            return f"Board.from_columns([{first}, ... {self._size - 8:,} more]{rules})"
        parts = [str(self._size)]
        if queens:
            parts.append(f"queens={queens!r}")
        if self._blocked:
            parts.append(f"blocked={self._blocked!r}")
        return f"Board({', '.join(parts)}{rules})"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, Any]:
        from queenly.drawing.notebook import notebook_picture

        return notebook_picture(self)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        if copy is False:
            raise QueenlyError("a board can't become an array without a copy.")
        if not is_full(self):
            row = self.columns().index(None)
            raise QueenlyError(f"row {row} is empty, so it has no column. Use board.columns().")
        return numpy.array(self._queens.columns, dtype=int if dtype is None else dtype)

    def _key(self) -> tuple[object, ...]:
        queens, blocked, rules = self._queens, self._blocked, self._rules
        return (
            self._size,
            queens.packed_rows,
            queens.packed_columns,
            blocked.packed_rows,
            blocked.packed_columns,
            rules.name,
            rules.regions,
        )

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        rules = () if is_classic(self) else (self._rules,)
        return trusted, (self._size, self._queens, self._blocked, *rules)


def trusted(
    size: int, queens: Squares, blocked: Squares = NO_SQUARES, rules: Rules = QUEENS
) -> Board:
    """A board from squares that are known to lie on it, with no checks."""
    board = object.__new__(Board)
    board._size = size
    board._queens = queens
    board._blocked = blocked
    board._rules = rules
    return board


def with_squares(board: Board, queens: Squares, blocked: Squares | None = None) -> Board:
    """A board of the same size and rules, with other squares that are known to lie on it."""
    return trusted(
        board._size, queens, board._blocked if blocked is None else blocked, board._rules
    )


def with_rules(board: Board, name: str | None) -> Board:
    """The board under the rules that a caller named. One that states others is refused."""
    if name is None or name == board.rules:
        return board
    rules = checked_rules(name, board.regions)
    if not is_classic(board):
        raise QueenlyError(
            f"this board's rules are {board.rules}, so it can't have "
            + argument("rules", name)
            + "."
        )
    return trusted(board._size, board._queens, board._blocked, rules)


def rules_of(board: Board) -> Rules:
    """The board's rules as data, of which `board.rules` is only the name."""
    return board._rules


def is_classic(board: Board, place: int | None = None) -> bool:
    """Whether this is the classic puzzle: ordinary queens, and one to place in every row."""
    return board._rules is QUEENS and (place is None or place == board._size)


def require_classic(board: Board, what: str, place: int | None = None) -> None:
    """Refuse any other puzzle. `what` is a singular subject, such as "an estimate"."""
    if is_classic(board, place):
        return
    asked: str = "a region level" if board.regions else argument("rules", board.rules)
    if is_classic(board):
        asked = argument("place", place)
    takers = worded(
        "count(), solutions(), solve(), check() and draw()",
        "the commands count, list, solve, check and draw",
    )
    raise QueenlyError(
        what + " is only for the classic rules, not for " + asked + ", which " + takers + " take."
    )


def is_empty(board: Board) -> bool:
    """Whether the board has no queen, no blocked square and no regions, so nothing breaks its
    symmetry. It may be under any other rules."""
    return not board._queens and not board._blocked and board._rules.regions is None


def moves_by(board: Board, by: str | None = None) -> str:
    """Whether `move_costs(by)` moves each queen within her `"row"` or her `"column"`."""
    if by is not None:
        one_of(by, ("row", "column"), "by")
    crowded = []
    for way in (by,) if by else ("row", "column"):
        numbers = board.queens.rows if way == "row" else sorted(board.queens.columns)
        twice = next((one for one, other in pairwise(numbers) if one == other), None)
        if twice is None:
            return way
        crowded.append(f"{way} {twice} has several queens")
    raise QueenlyError(f"{' and '.join(crowded)}, so there is no one queen to move.")


def is_full(board: Board) -> bool:
    """Whether every row has exactly one queen."""
    return len(board.queens) == board.size and not board.queens.packed_rows


def as_board(target: int | Board) -> Board:
    """A verb's target: a board, or a size that stands for the empty board."""
    if isinstance(target, Board):
        return target
    return Board(integer(target, "a target that is not a Board"))


def checked_size(size: object) -> int:
    number = integer(size, "a board's size")
    if not 1 <= number <= MAX_SIZE:
        raise QueenlyError(f"a board's size is from 1 to {MAX_SIZE:,}, not {shown(number)}.")
    return number


def checked_base(base: object) -> int:
    number = integer(base, "base")
    one_of(number, (0, 1), "base")
    return number


def _image(board: Board, move: Callable[[int, int], Square]) -> Board:
    """The board with each of its squares moved, and so its regions too."""
    size, rules = board.size, rules_of(board)
    if regions := board.regions:
        letters = {move(r, c): regions[r][c] for r in range(size) for c in range(size)}
        rules = level_rules(tuple("".join(letters[r, c] for c in range(size)) for r in range(size)))
    queens, blocked = (Squares.of(starmap(move, each)) for each in (board.queens, board.blocked))
    return trusted(size, queens, blocked, rules)


def _checked_column(size: int, value: object, base: int) -> int:
    column = integer(value, "a column") - base
    if not 0 <= column < size:
        raise QueenlyError(
            f"{shown(value)} is no column of a board of size {size}: "
            f"they run from {base} to {size - 1 + base}."
        )
    return column


def _checked_square(size: int, square: Any) -> Square:
    try:
        row, column = square
    except (TypeError, ValueError):
        raise TypeError(f"a square is a (row, column) pair, not {shown(square)}.") from None
    pair = integer(row, "a row"), integer(column, "a column")
    if not (0 <= pair[0] < size and 0 <= pair[1] < size):
        raise QueenlyError(f"{shown(pair)} is not on a board of size {size}.")
    return pair
