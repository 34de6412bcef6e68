"""Grids: one mark a square. One row a line, alone or side by side, or all rows on one line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import isqrt

from queenly.board import MAX_GRID_SIZE, Board, Square
from queenly.errors import QueenlyError
from queenly.notation.drafts import (
    MARKS,
    NO_BOARDS,
    QUEEN_MARKS,
    Block,
    Draft,
    Row,
    Unreadable,
    attempt,
    broken,
    counts_up,
    from_notation,
)
from queenly.notation.formats.marks import meanings
from queenly.notation.hints import Hints
from queenly.notation.naming import a_board, counted
from queenly.notation.spelling import quoted
from queenly.notation.style import Style, cannot_hold

_ENOUGH = 64  # Rows, where grids follow each other with nothing between.


def write(board: Board, style: Style) -> Iterator[str]:
    size, blocked = board.size, style.blocked
    if size > MAX_GRID_SIZE:
        raise cannot_hold(style.notation, f"a board past size {MAX_GRID_SIZE:,}", "json")
    if any(square in board.blocked for square in board.queens if board.blocked):
        raise cannot_hold(style.notation, "a queen on a blocked square", "json")
    if board.blocked and style.queen == blocked:
        raise QueenlyError(
            f"{quoted(blocked)} marks a blocked square, so give the queen another mark."
        )
    for at, row in enumerate(range(size)[:: -1 if style.origin == "lower" else 1]):
        marks = ["."] * size
        for mark, squares in ((blocked, board.blocked), (style.queen, board.queens)):
            for index in squares.in_row(row):
                marks[squares.columns[index]] = mark
        if style.notation == "grid":
            yield "\n" * bool(at) + " ".join(marks)
        else:
            yield ", " * bool(at) + f'"{"".join(marks)}"'


def ends(rows: list[Row], row: Row, *, after_gap: bool) -> bool:
    """Whether these rows are finished grids, so that the next is no part of them."""
    last, width = rows[-1], len((rows[-1].parts or rows[-1:])[0].cells) or 1
    if "axis" in (row.shape, last.shape):
        return row.shape == "axis"
    if has_spaces(last):
        return after_gap and len(rows) > 1 and not last.follows_gap
    if rows[0].shape == "filler" and rows[0].cells[0] in "*#" and len(rows) <= width:
        return False  # It may be a rule, with a row of the grid still to come.
    is_round = any(len(rows) % max(1, width - labels) == 0 for labels in range(3))
    is_due = len(rows) >= width - 2 if after_gap else len(rows) >= _ENOUGH and is_round
    return is_due and (_are_square(rows) or _are_square(_pieces(rows)[-1]))


def has_spaces(row: Row) -> bool:
    """Whether spaces are its empty squares, so that only a frame shows where the grid ends."""
    return row.language == "spaces"


def _pieces(rows: list[Row]) -> list[list[Row]]:
    """The rows, parted at blank lines, unless there is one between every two."""
    starts = [at for at, row in enumerate(rows) if row.follows_gap or not at]
    pieces = [rows[start:stop] for start, stop in pairwise([*starts, len(rows)])]
    return [rows] if len(pieces) == len(rows) else pieces


def _are_square(rows: list[Row]) -> bool:
    real = _unlabelled(_real([row.parts[0] if row.parts else row for row in rows]))
    return bool(real) and len(real) % _width(real) == 0


def are_lists(block: Block) -> bool:
    """Rows of digits that make no square are lists of columns, unless a grid lost some."""
    rows = [row for row in block.rows if row.shape != "axis"]
    if not rows or not all(row.native for row in rows):
        return not rows
    if _unflattened(rows) or _are_square(rows):
        return False
    beside = {block.before.shape, block.after.shape} if len(rows) < 3 else {block.after.shape}
    top = [row for row in _unlabelled(rows)[:2] if sum(c not in " 0._-" for c in row.cells) == 1]
    starts_a_grid = len({row.native for row in top}) == 2 or len(rows) > 2
    is_short_grid = (starts_a_grid and len(rows[0].cells) > 3) or block.before.shape == "marks"
    return bool(beside & {"numbers", "axis"}) or not is_short_grid


def is_tiny(block: Block, hints: Hints) -> bool:
    """Two pairs of 0 and 1 are a 2×2 grid."""
    shapes = ("pair", "square") if hints.size == 2 else ("pair",)
    return len(block.rows) == 2 and all(
        row.shape in shapes and row.cells and not row.key and {*row.numbers} <= {0, 1}
        for row in block.rows
    )


def read(block: Block, hints: Hints) -> list[Draft]:
    if block.family == "squares":
        return [attempt(_board, block.rows, block, hints)] if is_tiny(block, hints) else []
    drafts = []
    rows = [row for row in block.rows if row.shape != "axis"]
    for count, band in groupby(rows, lambda row: len(row.parts)):
        lines = [*band]
        panels = [
            [row.parts[at]._replace(line=row.line, follows_gap=row.follows_gap) for row in lines]
            for at in range(count)
        ]
        found = [draft for panel in panels or [lines] for draft in _stacked(panel, block, hints)]
        drafts += sorted(found, key=lambda draft: draft.rows[0].line)
    return drafts


def read_one_a_line(block: Block, hints: Hints) -> list[Draft]:
    """`.Q.. ...Q Q... ..Q.`, as LeetCode's answers look without their brackets."""
    if not any(row.parts for row in block.rows):
        return read(block, hints) if block.rows[0].language in ("JSON", "list") else []
    lines = ([part._replace(line=row.line) for part in row.parts or [row]] for row in block.rows)
    return [attempt(_board, rows, block, hints) for rows in lines]


def are_one_a_line(rows: list[Row]) -> bool:
    squares = [row for row in rows if row.parts and len(row.parts) == _width(row.parts)]
    return 2 * len(squares) >= len(rows)


def _stacked(rows: list[Row], block: Block, hints: Hints) -> list[Draft]:
    """Grids one under another. A blank line parts them, unless they are square only without it."""
    around = [*rows, block.before, block.after]
    is_tiniest = all(row.shape in NO_BOARDS or row.cells in (".", "Q") for row in around)
    if not (rows := _real(rows, 1 if is_tiniest else hints.size)):
        return []
    if has_spaces(rows[0]):
        return [attempt(_board, _on_their_squares(rows), block, hints)]
    if flat := _unflattened(rows) if hints.size in (None, isqrt(len(rows[0].cells))) else []:
        note = f"each row is read as all of {a_board(len(flat[0]))}."
        return [attempt(_board, one, block, hints)._replace(notes=[note]) for one in flat]
    rows = _unlabelled(rows)
    size = _width(rows)
    if size == 1 < len(rows) and hints.size != 1:
        return [broken(rows, "this grid's empty squares need a mark, such as a dot.")]
    return [
        attempt(_board, one[at : at + height], block, hints)
        for one in ([rows] if len(rows) == size else _pieces(rows))
        for height in [len(one) if len(one) % _width(one) else _width(one)]
        for at in range(0, len(one), height)
    ]


def _width(rows: Sequence[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0] or 1


def _real(rows: list[Row], size: int | None = None) -> list[Row]:
    """Without rules and ornaments. A filler is a row if it is spelt like the others."""
    if size == 1:
        return [row for row in rows if row.shape == "marks" or len(row.cells) == 1]
    certain = [row for row in rows if row.shape == "marks"]
    fillers = [row for row in rows if row.shape == "filler"]
    if not certain:  # Fillers alone are rules, unless they make a square.
        counts = Counter(row.cells for row in fillers)
        square = [row for row in fillers if counts[row.cells] % len(row.cells) == 0]
        is_board = len(square) > 2 and (len(square[0].cells) > 3 or square[0].cells == "...")
        return square if is_board or {size} == {len(row.cells) for row in square} else []
    width = _width(certain)
    if width == 1:  # A lone dot or star is an ornament.
        return [row for row in certain if row.cells[1:] or row.cells[0] not in MARKS - QUEEN_MARKS]
    used = {".", *(cell for row in certain for cell in row.cells)} if fillers else set()

    def with_fillers(marks: set[str], short: str = "") -> list[Row]:
        wanted = {row.cells for row in fillers if len(row.cells) == width and row.cells[0] in marks}
        return [row for row in rows if row.shape == "marks" or row.cells in (*wanted, short)]

    ways = with_fillers(used), certain, with_fillers({*used, "*"})
    # In a damaged grid, three dots are no ellipsis but the short row to report.
    return next((way for way in ways if len(way) % width == 0), with_fillers(used, "..."))


def _has_labels(rows: Sequence[Row], at: int = 0) -> bool:
    """Whether the cells at this end of the first rows count up or down, in numbers or letters."""
    cells = [row.cells[at][:9] for row in rows[:3] if len(row.cells) > 2]
    values = [int(cell) if cell.isdecimal() else ord(cell[0]) for cell in cells if cell.isalnum()]
    is_count = counts_up(values) or counts_up(values[::-1])
    return len(values) == len(cells) > 1 and is_count and not MARKS.issuperset(cells)


def _unlabelled(rows: list[Row]) -> list[Row]:
    start, stop = int(_has_labels(rows)), -1 if _has_labels(rows, -1) else None
    if not (start or stop):
        return rows
    return [row._replace(cells=row.cells[start:stop], key=row.cells[-1 + start]) for row in rows]


def _on_their_squares(rows: list[Row]) -> list[Row]:
    """Where spaces are the empty squares, a square may be several of them wide."""
    size, width = len(rows), _width(rows)
    places = [at for row in rows for at, cell in enumerate(row.cells) if cell != " "]
    step = max(1, (width - 1) // size if width % size == 1 else width // size)
    margin = width - (size - 1) * step - 1
    starts = [
        s for s in range(margin + 1) if all(at in range(s, s + size * step, step) for at in places)
    ]
    if not starts or margin > step + 1 or (margin and step == 1 and len(places) != size):
        return rows
    start = min(starts, key=lambda start: abs(2 * start - margin))
    return [
        row._replace(cells=row.cells[start::step][:size]) if len(row.cells) == width else row
        for row in rows
    ]


def _unflattened(rows: list[Row]) -> list[list[Row]]:
    """A row of n × n marks, n of them queens, is a whole grid."""
    size = isqrt(len(rows[0].cells))
    if size < 4 or any(
        len(row.cells) != size * size or row.cells.count("1") + row.cells.count("Q") != size
        for row in rows
    ):
        return []
    return [
        [row._replace(cells=row.cells[at : at + size]) for at in range(0, size * size, size)]
        for row in rows
    ]


def _board(rows: Sequence[Row], block: Block, hints: Hints) -> Draft:
    size = _width(rows)
    for row in rows:
        if len(row.cells) != size:
            others = "the rows below" if row is rows[0] else "the rows above"
            raise Unreadable(
                f"this row has {counted(len(row.cells), 'square')}, but {others} have {size}.",
                row.line,
            )
    if size > MAX_GRID_SIZE:
        raise Unreadable(f"a grid has at most {MAX_GRID_SIZE:,} squares in a row.")
    marks = "".join(map(_marks, rows))
    queens, blocked, notes = meanings(marks, rows, block.after, hints)
    if len(rows) != size:
        cause = (
            f"this grid has {counted(len(rows), 'row')} of {size} squares, but a board is square."
        )
        advice = " If these are lists, give " + from_notation("columns") + "."
        raise Unreadable(cause + (advice if all(row.native for row in rows) else ""))
    is_diagram = size > 1 and (rows[0].key, rows[-1].key) == (str(size), "1")
    return Draft(
        rows,
        "diagram" if is_diagram else "grid",
        size,
        queens=_squares(marks, size, queens),
        blocked=_squares(marks, size, blocked),
        notes=notes,
        mark=hints.queen or min(queens - {*"23456789"}, default="Q"),
    )


def _marks(row: Row) -> str:
    """One character a square, even where the queens are numbered past 9."""
    text = "".join(row.cells)
    return text if len(text) == len(row.cells) else "".join("9" if c[1:] else c for c in row.cells)


def _squares(text: str, size: int, marks: set[str]) -> list[Square]:
    found = []
    for mark in marks:
        at = -1
        while (at := text.find(mark, at + 1)) >= 0:
            found.append(divmod(at, size))
    return found
