"""Lists that give each row's column, or each column's row."""

import re
from collections.abc import Iterator

from queenly._native import notation as native
from queenly.board import Board, Squares, as_native, as_numbers, is_full, trusted
from queenly.errors import argument
from queenly.notation.drafts import (
    GAP,
    SIZE,
    Block,
    Draft,
    Row,
    broken,
    counts_up,
    is_order,
    is_whole,
)
from queenly.notation.hints import Hints
from queenly.notation.style import Style, cannot_hold, repeated

_SLICE = 1 << 16
_NUMBERED = r"(?:[^\W\d_]{2,}\.? )*0*[01](?:[\s,;]+[0-9]{1,4}){4,500}"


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
    return [_list(row, margin) for row in rows]


def _is_footer(row: Row, above: Row) -> bool:
    """The numbers of the columns, under a grid whose rows have labels."""
    return row.shape == "axis" and above.shape == "marks" and len(above.cells) > len(row.numbers)


def _list(row: Row, margin: int) -> Draft:
    """Blank cells before a list are a margin only if its fellows have it too, and it is whole."""
    if row.indent and not (row.indent == margin and is_whole(row.numbers)):
        return broken([row], "this row starts with a blank cell. For an empty row, write NA.")
    return Draft([row], "columns", base=1 if row.language == "R" else None, columns=row.native)


def numbering(drafts: list[Draft], hints: Hints) -> tuple[bool, list[str]]:
    """Whether the lines are numbered with no header, as `cat -n` leaves them, and a note on it."""
    first, lists = drafts[0].rows[0], [as_numbers(draft.columns) for draft in drafts[:5]]
    size = len(lists[0]) - 1
    if first.language or hints.size not in (None, size) or not re.fullmatch(_NUMBERED, first.text):
        return False, []
    lists = [one for one in lists if len(one) == size + 1]
    if size < 4 or sum(is_order(one[1:]) - is_order(one) for one in lists) <= 0:
        return False, []
    if hints.size or (lists[1:] and counts_up([one[0] for one in lists])):
        return True, [
            "the first number of each row is read as its label. If not, give " + SIZE + "."
        ]
    doubt = "the first number is read as a column. If it is a label, give "
    return False, [doubt + argument("size", size) + "."]


def unnumbered(draft: Draft, length: int) -> Draft:
    numbers = as_numbers(draft.columns)
    return draft._replace(columns=as_native(numbers[1:])) if 0 < len(numbers) == length else draft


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
    return has_empty_rows or (len({*map(len, lists)}) > 1 and not any(map(is_order, lists)))
