"""Chess names: `b4 d5`. A draft holds each as its file and its rank, both from 1."""

import re
from collections.abc import Iterator, Sequence

from queenly.board import Board, Square
from queenly.notation.drafts import Draft, Group, Row
from queenly.notation.hints import Hints, from_notation
from queenly.notation.naming import chess_name, file_column

_NAME = re.compile(r"(?:[♕♛]|Q(?=[a-z]))?([a-z]{1,6}|[A-Z]{1,6})([0-9]{1,9})")
SHORT_NAMES = re.compile(r"(?:[♕♛Q]?[a-zA-Z][0-9]{1,2}(?![0-9]))++")  # Run together, or just one.
_ONE_A_LINE = "each line is read as a queen. For boards, give " + from_notation("algebraic") + "."


def write(board: Board) -> Iterator[str]:
    by_file = sorted(board.queens, key=lambda square: (square[1], -square[0]))
    return (" " * bool(at) + chess_name(board.size, square) for at, square in enumerate(by_file))


def spelt(cells: Sequence[str]) -> list[str]:
    """All the cells as names of squares, or nothing."""
    bare = [cell.removesuffix(".") for cell in cells]
    if not all(_NAME.fullmatch(cell) or SHORT_NAMES.fullmatch(cell) for cell in bare):
        return []
    return [name[0] for cell in bare for name in _NAME.finditer(cell)]


def read(group: Group, hints: Hints) -> list[Draft]:
    """A line of names is a board. Lines of one name each are one board if they make a whole one."""
    rows, places = group.rows, [place for row in group.rows for place in _places(row)]
    size = hints.size or max(map(max, places))
    is_one_a_line = len(places) == len(rows) > 3 and not hints.notation
    starts = range(0, len(rows), size)
    if is_one_a_line and all(len({f for f, _ in places[at : at + size]}) == size for at in starts):
        return [_board(rows[at : at + size], _ONE_A_LINE) for at in starts]
    return [_board([row]) for row in rows]


def _board(rows: list[Row], *notes: str) -> Draft:
    queens = [place for row in rows for place in _places(row)]
    return Draft(rows, "algebraic", base=1, queens=queens, notes=notes)


def _places(row: Row) -> list[Square]:
    names = _NAME.findall(" ".join(row.cells))
    return [(file_column(file) + 1, int(rank)) for file, rank in names]


def is_title(row: Row, hints: Hints) -> bool:
    """Whether names such as `Q3`, `board1` and `CS101 HW3` lie past every likely board."""
    widest = hints.size or hints.likely_size or max(26, len(row.cells))
    is_question = len(row.cells) == 1 and re.fullmatch("Q[0-9]+", row.cells[0])
    is_past = all(file > widest for file, _ in _places(row))
    return bool(is_question) or (is_past and (len(row.cells) == 1 or widest > 25))
