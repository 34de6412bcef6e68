"""Grids: one mark a square and one row a line, alone or side by side."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from queenly.board import MAX_GRID_SIZE, Board, Square
from queenly.errors import QueenlyError
from queenly.notation.drafts import MARKS, Draft, Group, Row, Unreadable, attempt, counts_up
from queenly.notation.formats.marks import IF_LISTS, meanings
from queenly.notation.hints import Hints, from_notation
from queenly.notation.naming import counted
from queenly.notation.spelling import quoted
from queenly.notation.style import Style, cannot_hold

_ENOUGH = 64  # Rows, where grids follow each other with nothing between.
_TWO_WAYS = (
    "this may be one grid a line. If they are side by side, give " + from_notation("grid") + "."
)


def write(board: Board, style: Style) -> Iterator[str]:
    size, blocked = board.size, style.blocked
    if size > MAX_GRID_SIZE:
        raise cannot_hold(style.notation, f"a board past size {MAX_GRID_SIZE:,}", "json")
    if any(square in board.blocked for square in board.queens if board.blocked):
        raise cannot_hold(style.notation, "a queen on a blocked square", "json")
    if board.blocked and style.queen == blocked:
        raise QueenlyError(f"{quoted(blocked)} marks a blocked square: choose another queen.")
    for at, row in enumerate(range(size)[:: -1 if style.origin == "lower" else 1]):
        marks = ["."] * size
        for mark, squares in ((blocked, board.blocked), (style.queen, board.queens)):
            for index in squares.in_row(row):
                marks[squares.columns[index]] = mark
        if style.notation == "grid":
            yield "\n" * bool(at) + " ".join(marks)
        else:
            yield ", " * bool(at) + f'"{"".join(marks)}"'


def are_finished(rows: list[Row], *, after_gap: bool) -> bool:
    """Whether the next row is no part of these. A gap ends a grid, unless one follows each row."""
    if after_gap and len(rows) > 1 and not rows[-1].follows_gap:
        return True
    return len(rows) >= _ENOUGH and len(rows) % _width(_unlabelled(rows[-3:])) == 0


def are_lists(group: Group, hints: Hints) -> bool:
    """Rows of digits that make no square are lists of columns, unless a grid lost some."""
    rows = _unlabelled(group.rows)
    if not all(row.native for row in rows) or len(rows) % _width(rows) == 0:
        return False
    if len(rows[0].cells) == [*rows[0].cells].count("1") ** 2 > 9:  # It may be a flattened grid.
        return False
    beside = {group.after.look, group.before.look if len(rows) < 3 else ""}
    one_queen = {row.native for row in rows[:2] if [*row.cells].count("0") + 1 == len(row.cells)}
    starts_a_grid = (len(one_queen) == 2 or len(rows) > 2) and len(rows[0].cells) > 3
    return "numbers" in beside or not (starts_a_grid or group.before.look == "marks")


def is_tiny(group: Group, hints: Hints) -> bool:
    """Whether it is two pairs of 0 and 1, which are a 2×2 grid."""
    looks = ("pair", "square") if hints.size == 2 else ("pair",)
    are_pairs = all(r.look in looks and r.cells[1:] and max(r.numbers) < 2 for r in group.rows)
    return len(group.rows) == 2 and are_pairs and hints.notation in (None, "grid")


def read(group: Group, hints: Hints) -> list[Draft]:
    drafts: list[Draft] = []
    for count, band in groupby(group.rows, lambda row: len(row.parts)):
        lines = [*band]
        if count == len(lines[0].cells) == len(lines) and not hints.notation:
            return [Draft(lines, "grid", fault=Unreadable(_TWO_WAYS))]
        panels = [[r._replace(cells=r.parts[at].cells) for r in lines] for at in range(count)]
        found = (draft for panel in panels or [lines] for draft in _stacked(panel, hints))
        drafts += sorted(found, key=lambda draft: draft.rows[0].line)
    return drafts


def _stacked(rows: list[Row], hints: Hints) -> Iterator[Draft]:
    """Grids one under another."""
    rows, at = _unlabelled(rows), 0
    if (size := _width(rows)) < 4 and len(rows) > size and not rows[size].follows_gap:
        cause = "this grid is not square. Its empty squares need a mark, such as a dot."
        yield Draft(rows, "grid", fault=Unreadable(cause))
        return
    while at < len(rows):
        size = _width(rows[at : at + 5])
        if _is_rule(rows[at : at + size + 1], size, hints):
            at += 1
        else:
            yield attempt(_board, rows[at : at + size], hints)
            at += size


def _is_rule(rows: list[Row], size: int, hints: Hints) -> bool:
    """Whether the first row is one sign repeated, and the rows below make a grid without it."""
    first, *below = ({*row.cells} for row in rows)
    dots = "." * (hints.is_answer and " " not in rows[0].text)
    if len(first) > 1 or not first <= {*"-=~*_+# ", dots} or size == 1:
        return False
    if len(rows) < size:
        return all(len(row) == 1 for row in below)
    is_spare = len(rows) > size and all(len(row) > 1 for row in below)
    return is_spare or len(rows[0].cells) != size


def _width(rows: Sequence[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0] or 1


def _has_labels(rows: Sequence[Row], at: int) -> bool:
    """Whether the cells at this end of the first rows count up or down, in numbers or letters."""
    cells = [row.cells[at][:9] for row in rows[:3] if len(row.cells) > 2]
    values = [int(cell) if cell.isdecimal() else ord(cell[0]) for cell in cells if cell.isalnum()]
    is_count = counts_up(values) or counts_up(values[::-1])
    return len(values) == len(cells) > 1 and is_count and not MARKS.issuperset(cells)


def _unlabelled(rows: list[Row]) -> list[Row]:
    start, stop = int(_has_labels(rows, 0)), -1 if _has_labels(rows, -1) else None
    if not (start or stop):
        return rows
    return [row._replace(cells=row.cells[start:stop], key=row.cells[-1 + start]) for row in rows]


def _board(rows: Sequence[Row], hints: Hints) -> Draft:
    size = _width(rows)
    for row in rows:
        if len(row.cells) != size:
            length = counted(len(row.cells), "square")
            raise Unreadable(f"this row has {length}, but the others have {size}.", row.line)
    if size > MAX_GRID_SIZE:
        raise Unreadable(f"a grid has at most {MAX_GRID_SIZE:,} squares in a row.")
    marks = "".join("".join(row.cells) for row in rows)
    if len(marks) > size * len(rows):  # The queens are numbered past 9.
        marks = "".join("9" if cell[1:] else cell for row in rows for cell in row.cells)
    queens, blocked, notes = meanings(marks, rows, hints)
    if len(rows) != size:
        cause = f"this grid has {counted(len(rows), 'row')} of {size} squares: a board is square."
        raise Unreadable(cause + (IF_LISTS if all(row.native for row in rows) else ""))
    notation = "diagram" if size > 1 and (rows[0].key, rows[-1].key) == (str(size), "1") else "grid"
    mark = hints.queen or min(queens - {*"23456789"}, default="Q")
    squares = _squares(marks, size, queens), _squares(marks, size, blocked)
    return Draft(rows, notation, size, None, b"", *squares, notes, mark)


def _squares(text: str, size: int, marks: set[str]) -> list[Square]:
    found = (place for mark in marks for place in re.finditer(re.escape(mark), text))
    return [divmod(place.start(), size) for place in found]
