"""Lists that give each row's column, or each column's row."""

import re
from collections.abc import Iterator

from queenly._native import notation as native
from queenly.board import Board, Squares, as_native, as_numbers, is_full, trusted
from queenly.notation.drafts import (
    GAP,
    NO_BOARDS,
    Block,
    Draft,
    Row,
    broken,
    counts_up,
    from_notation,
    is_whole,
)
from queenly.notation.hints import Hints
from queenly.notation.style import Style, cannot_hold, repeated

_SLICE = 1 << 16


def write(board: Board, style: Style, separator: str, gap: str) -> Iterator[str]:
    line = "column" if style.notation == "rows" else "row"
    if style.notation == "rows":
        board = trusted(board.size, Squares.of((column, row) for row, column in board.queens))
    if is_full(board):
        for start in range(0, board.size, _SLICE):
            columns = as_native(board.queens.columns[start : start + _SLICE])
            yield separator * bool(start) + native.join(columns, 1, style.base, "", separator)
        return
    if not has_one_a_row(board):
        raise cannot_hold(style.notation, f"two queens in a {line}", "algebraic")
    done = 0
    for row, column in board.queens:
        yield from repeated(gap + separator, row - done)
        done = row + 1
        yield f"{column + style.base}{separator * (done < board.size)}"
    yield from repeated(gap + separator, board.size - done - 1)
    yield gap * (done < board.size)


def has_one_a_row(board: Board) -> bool:
    """At most one."""
    return is_full(board) or len({*board.queens.rows}) == len(board.queens)


def read(block: Block, hints: Hints) -> list[Draft]:
    rows = [row for row in block.rows if row.native and not _is_footer(row, block.before)]
    margin = min((row.indent for row in rows), default=0)
    if rows and _may_be_a_header(rows[0], block) and hints.notation not in ("columns", "rows"):
        header, board = from_notation("csv"), from_notation("columns")
        cause = "this is either a table's header (" + header + ") or a board (" + board + ")."
        return [] if hints.notation else [broken(rows, cause + " Say which.")]
    return [_list(row, margin) for row in rows]


def _may_be_a_header(row: Row, block: Block) -> bool:
    """pandas names a table's columns `0,1,2,3`."""
    is_on_top = block.before.shape in NO_BOARDS and block.after.shape == "numbers"
    return is_on_top and row.shape == "axis" and bool(re.match("0(?:[,;\t]|  )", row.text))


def _is_footer(row: Row, above: Row) -> bool:
    """The numbers of the columns, under a grid whose rows have labels."""
    return row.shape == "axis" and above.shape == "marks" and len(above.cells) > len(row.numbers)


def _list(row: Row, margin: int) -> Draft:
    """Blank cells before a list are a margin only if its fellows have it too, and it is whole."""
    if row.indent and not (row.indent == margin and is_whole(row.numbers)):
        return broken([row], "this row starts with a blank cell. For an empty row, write NA.")
    return Draft([row], "columns", base=1 if row.language == "R" else None, columns=row.native)


def are_numbered(drafts: list[Draft], size: int | None) -> bool:
    """Whether each list starts with its own number, as `cat -n` leaves them.

    The numbers count up from 0 or 1, and most lists fit a board without them. Only a known size
    lets one line show that.
    """
    lists = [as_numbers(draft.columns) for draft in drafts[:5] if draft.columns]
    if not lists or lists[0][0] not in (0, 1) or not counts_up([one[0] for one in lists]):
        return False
    if size:
        return size > 3 and 2 * sum(len(one) == size + 1 for one in lists) > len(lists)
    size = len(lists[0]) - 1
    fit = (
        sum(
            len(one) == size + 1 and base <= min(one[1:]) <= max(one[1:]) < size + base
            for one in lists
        )
        for base in (0, 1)
    )
    return 3 < size < _SLICE and len(lists) > 1 and 2 * max(fit) > len(lists)


def read_sized(block: Block, hints: Hints) -> list[Draft]:
    """`8 0 5 0 0 0 7 0 0`, as some judges have it: 0 is an empty row."""
    return [
        Draft([row], "columns", size, 1, as_native(column or GAP for column in row.numbers[1:]))
        for row in block.rows
        if row.native and (size := row.numbers[0]) == len(row.numbers) - 1
    ]


def seem_sized(block: Block, hints: Hints) -> bool:
    """Each list starts with its length, and they have several empty rows or several sizes."""
    first, lists = block.rows[0], [row.numbers for row in block.rows]
    is_like_above = len(block.before.numbers) == len(first.numbers)
    if hints.size or hints.is_output or first.language or is_like_above:
        return False
    if not all(4 < len(one) == one[0] + 1 < _SLICE and GAP not in one for one in lists):
        return False
    has_empty_rows = any([*one].count(0) >= max(2, one[0] // 3) for one in lists)
    return has_empty_rows or len({*map(len, lists)}) > 1
