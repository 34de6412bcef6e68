"""Boards as a document: each notation's text for one board, and what stands around it."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from queenly._native import notation as native
from queenly.board import Board, Boards, is_classic, is_full
from queenly.notation.formats import algebraic, columns, fen, grid
from queenly.notation.style import SOLVER_FORMATS, Style, cannot_hold, repeated

_WIDEST_IN_BULK = 1 << 16


class Layout(NamedTuple):
    """What stands around the boards of a document, and between the numbers of a list."""

    opening: str = ""
    before: str = ""
    separator: str = " "
    after: str = "\n"
    between: str = ""
    closing: str = ""
    gap: str | None = None  # What stands for an empty row, in a notation that lists numbers.


_ARRAY = Layout("[\n  ", "[", ", ", "]", ",\n  ", "\n]\n")
_LAYOUTS = {
    "columns": Layout(gap="NA"),
    "rows": Layout(gap="NA"),
    "csv": Layout(separator=",", gap=""),
    "markdown": Layout(before="| ", separator=" | ", after=" |\n", gap=""),
    "json": _ARRAY._replace(gap="null"),
    "leetcode": _ARRAY,
    "algebraic": Layout(),
    "fen": Layout(),
}
_PARAGRAPHS = Layout(between="\n")
_TABLES = ("csv", "markdown")


class Writer:
    """Writes one document, a board or a batch of solutions at a time."""

    def __init__(self, write: Callable[[str], Any], style: Style, numbered: bool = False) -> None:
        self.count = 0
        self._write, self._style = write, style
        self._layout = _LAYOUTS.get(style.notation, _PARAGRAPHS)
        self._numbered = numbered and style.notation == "grid"
        self._first_size = self._sparse_boards = 0

    def add(self, board: Board) -> None:
        parts = _parts(board, self._style)
        if self._style.notation in ("columns", "rows", "json"):
            self._refuse_a_grid_by_accident(board)
        self._begin(board.size)
        for part in parts:
            self._write(part)
        self.count += 1

    def add_batch(self, boards: Boards) -> None:
        layout, style = self._layout, self._style
        states_rules = style.notation == "json" and boards.rules.name != "queens"
        is_plain = layout.gap is not None and style.notation != "rows" and not states_rules
        if not is_plain or boards.size > _WIDEST_IN_BULK:
            for board in boards:
                self.add(board)
        elif boards:
            self._begin(boards.size)
            joint = layout.after + layout.between + layout.before
            text = native.join(boards.native, boards.size, style.base, layout.separator, joint)
            for part in (layout.before, text, layout.after):
                self._write(part)
            self.count += len(boards)
            self._sparse_boards = 0

    def close(self) -> None:
        if self._layout.closing:
            self._write(self._layout.closing if self.count else "[]\n")

    def _refuse_a_grid_by_accident(self, board: Board) -> None:
        axis = board.queens.rows if self._style.notation == "rows" else board.queens.columns
        is_sparse = is_full(board) and board.size > 1 and max(axis) + self._style.base <= 1
        self._sparse_boards = self._sparse_boards + 1 if is_sparse else 0
        if self._sparse_boards == board.size:
            what = "boards that make a square of 0 and 1, which is a grid"
            raise cannot_hold(self._style.notation, what, "csv")

    def _begin(self, size: int) -> None:
        if not self.count:
            self._first_size = size
            for part in chain([self._layout.opening], _header(size, self._style)):
                self._write(part)
        elif size != self._first_size and self._style.notation in _TABLES:
            sizes = f"boards of sizes {self._first_size} and {size} in one table"
            raise cannot_hold(self._style.notation, sizes, "columns")
        is_like_a_number = size == 1 and self._style.queen.isdigit()  # Which it would read back as.
        number = f"{self.count + 1}\n\n" if self._numbered and not is_like_a_number else ""
        self._write((self._layout.between if self.count else "") + number)


def board_text(board: Board, style: Style) -> str:
    return "".join(chain(_header(board.size, style), _parts(board, style))).removesuffix("\n")


def _header(size: int, style: Style) -> Iterator[str]:
    if style.notation in _TABLES:
        layout = _LAYOUTS[style.notation]
        for row in range(size):
            yield f"{layout.separator if row else layout.before}row {row + style.base}"
        yield layout.after
        if style.notation == "markdown":
            yield from chain("|", repeated("--:|", size), "\n")


def _parts(board: Board, style: Style) -> Iterator[str]:
    """A board's text, in parts of modest length. A board that it can't hold is refused at once."""
    notation, layout = style.notation, _LAYOUTS.get(style.notation, _PARAGRAPHS)
    is_bare = len(board.queens) < board.size < 4  # So short a list would not show the size.
    is_list = is_classic(board) and not (board.blocked or is_bare)
    is_object = notation == "json" and not (is_list and columns.has_one_a_row(board))
    if is_object or notation in SOLVER_FORMATS or (notation == "grid" and board.regions):
        parts = _instance_parts(board, style)
    elif board.regions and not board.is_solution:  # A solution's queens may stand alone.
        raise cannot_hold(notation, "a level's regions", "grid")
    elif notation in ("grid", "leetcode"):
        parts = grid.write(board, style)
    elif board.blocked:
        raise cannot_hold(notation, "blocked squares", "json")
    elif notation == "fen":
        parts = fen.write(board)
    elif not board.queens and notation != "json":
        raise cannot_hold(notation, "a board with no queens", "grid")
    elif notation == "algebraic":
        parts = algebraic.write(board)
    else:
        parts = columns.write(board, style, layout.separator, layout.gap or "")
    return parts if is_object else chain([layout.before + next(parts)], parts, [layout.after])


def _instance_parts(board: Board, style: Style) -> Iterator[str]:
    from queenly.notation.formats import dimacs, instances, regions  # These are slow to load.

    if style.notation == "dimacs":
        return dimacs.write(board, style.place)
    if board.regions and style.notation in ("grid", "json"):
        lines = [*regions.write_level(board)][:: -1 if style.origin == "lower" else 1]
        return iter(["\n".join(lines) if style.notation == "grid" else regions.level_json(board)])
    return instances.write(board, style)
