"""Lists that give each row's column, or each column's row."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from queenly._native import notation as native
from queenly.board import Board, Squares, as_native, as_numbers, is_full, trusted
from queenly.notation.drafts import GAP, NO_BOARDS, Draft, Group, Row, broken, counts_up, is_whole
from queenly.notation.hints import Hints, from_notation
from queenly.notation.spelling import quoted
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
    """Whether no row has two queens."""
    return is_full(board) or len({*board.queens.rows}) == len(board.queens)


def read(group: Group, hints: Hints) -> list[Draft]:
    rows = [row for row in group.rows if row.native and not _is_axis(row, group)]
    rival = "" if hints.notation in ("columns", "rows") or not rows else _rival(rows, group, hints)
    if rival and not hints.notation:
        either = "this is either a list of columns (" + from_notation("columns") + ") or "
        return [broken(rows[:1], either + rival + ". Say which."), *map(_list, rows[1:])]
    margin = min((row.indent for row in rows), default=0)
    return [_list(row, margin) for row in rows[bool(rival) :]]


def _rival(rows: list[Row], group: Group, hints: Hints) -> str:
    """What else the first list may be: pandas' header `0,1,2,3`, or a size and its columns."""
    first, is_on_top = rows[0].numbers, not group.before.numbers[1:]
    if is_on_top and rows[1:] and counts_up(first) and re.match("[01][,;\t]|0  ", rows[0].text):
        return "a table's header (" + from_notation("csv") + ")"
    may_be_sized = is_on_top and not (hints.size or hints.is_output or hints.notation)
    is_sized = may_be_sized and 4 < len(first) == first[0] + 1 and not rows[0].language
    if is_sized and [*first[:_SLICE]].count(0) >= max(2, first[0] // 3):
        return "a size and its columns from 1 (" + from_notation("sized") + ")"
    return ""


def _is_axis(row: Row, group: Group) -> bool:
    """Whether it numbers the columns of the grid below it, or of a labelled grid above it."""
    length, above, below = len(row.numbers), group.before, group.after
    is_over = row is group.rows[-1] and below.look == "marks" and len(below.cells) >= length
    is_under = row is group.rows[0] and above.look == "marks" and len(above.cells) > length
    is_bare = not row.language and not row.key and row.numbers[0] <= 1
    return (is_over or is_under) and is_bare and counts_up(row.numbers)


def _list(row: Row, margin: int = 0) -> Draft:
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
    length = (size or len(lists[0]) - 1) + 1
    alike = [one[1:] for one in lists if len(one) == length < _SLICE]
    fit = max(sum(b <= min(one) <= max(one) < length - 1 + b for one in alike) for b in (0, 1))
    return length > 4 and 2 * (len(alike) if size else fit) > len(lists) > (0 if size else 1)


def read_sized(group: Group, hints: Hints) -> list[Draft]:
    """`8 0 5 0 0 0 7 0 0`, as some judges have it: 0 is an empty row."""
    return [
        Draft([row], "columns", size, 1, as_native(column or GAP for column in row.numbers[1:]))
        for row in group.rows
        if row.native and (size := row.numbers[0]) == len(row.numbers) - 1
    ]


def read_lone_numbers(group: Group, hints: Hints) -> list[Draft]:
    """Lines such as `2413`, `[3]` or one column. Beside other boards they are totals and labels."""
    rows, size, length = group.rows, hints.size or hints.likely_size, common_length(group.rows)
    if size == 1 or (group.before.draft and group.before.draft.size == 1):
        ones = [row for row in rows if row.numbers[0] <= 1 and group.after.look != "marks"]
        return [Draft([row], "columns", 1, row.numbers[0], row.native) for row in ones]
    for row in (group.before, group.after):  # `0100` looks like a grid's row, and is one of these.
        if row.look not in NO_BOARDS and not (row.text.isdigit() and len(row.text) == length):
            return []
    if length and (len(rows) > 1 or not hints.is_output or size in (None, length)):
        # Among boards, a total or a board's number is short, or else small.
        boards = (r for r in rows if 2 * len(_digits(r)) > length and r.numbers[0] > len(rows))
        return [_run_together(row, length) for row in boards]
    if lists := [row for row in rows if not row.cells and row.text[-1] in "])},;"]:
        return [Draft([row], "columns", columns=row.native) for row in lists]
    values = [row.numbers[0] for row in rows]
    if len(rows) > 3 and (is_whole(values) or not hints.is_output):
        steps = [below.line - above.line for above, below in pairwise(rows)]
        starts = [at for at, step in enumerate(steps, 1) if step > steps[0]]
        parts = [rows[start:stop] for start, stop in pairwise([0, *starts, len(rows)])]
        return [_one_a_line(part) for part in parts]
    if len(rows) > 1 or not rows[0].cells or group.others or hints.is_output:
        return []
    size_alone = Draft(rows, "size", values[0], hints.base or 0)
    return [size_alone if hints.is_start else _run_together(rows[0])]


def _one_a_line(rows: list[Row]) -> Draft:
    values = [row.numbers[0] for row in rows]
    if len(values) >= 2 * max(4, *values):
        return broken(rows, "these may be several boards. Put an empty line after each.")
    note = "each line is read as the column of one queen."
    return Draft(rows, "columns", columns=as_native(values), notes=[note])


def common_length(rows: Sequence[Row]) -> int:
    """The size, if a third of these numbers are boards with their digits run together."""
    sizes = Counter(len(one) for one in map(_digits, rows) if is_whole(one) and len(one) <= 10)
    size, count = (sizes.most_common(1) or [(0, 0)])[0]
    return size if 3 * count >= len(rows) else 0


def _digits(row: Row) -> list[int]:
    return [*map(int, "".join(row.cells))]


def _run_together(row: Row, length: int = 0) -> Draft:
    if length not in (0, own := len(_digits(row))):
        return broken([row], f"{quoted(row.text)} has {own} digits, but the others have {length}.")
    return Draft([row], "columns", columns=as_native(_digits(row)))
