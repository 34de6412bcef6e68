"""Chess names: `b4 d5`. A draft holds each as its file and its rank, both from 1."""

import re
from collections.abc import Iterator, Sequence

from queenly.board import Board, Square
from queenly.notation.drafts import Block, Draft, Row, from_notation
from queenly.notation.hints import Hints
from queenly.notation.naming import chess_name, file_column

_NAME = re.compile(r"(?:[♕♛]|Q(?=[a-z]))?([a-z]{1,6}|[A-Z]{1,6})([0-9]{1,9})")
SHORT_NAMES = re.compile(r"(?:[♕♛Q]?[a-zA-Z][0-9]{1,2}(?![0-9]))++")  # Run together, or just one.


def write(board: Board) -> Iterator[str]:
    by_file = sorted(board.queens, key=lambda square: (square[1], -square[0]))
    return (" " * bool(at) + chess_name(board.size, square) for at, square in enumerate(by_file))


def spelt(cells: Sequence[str]) -> list[str]:
    """All the cells as names of squares, or nothing."""
    bare = [cell.removesuffix(".") for cell in cells]
    if not all(_NAME.fullmatch(cell) or SHORT_NAMES.fullmatch(cell) for cell in bare):
        return []
    return [name[0] for cell in bare for name in _NAME.finditer(cell)]


def read(block: Block, hints: Hints) -> list[Draft]:
    """A line of names is a board. Lines of one name each are one board if they make a whole one."""
    rows = [row for row in block.rows if not _is_title(row, block, hints)]
    places = [place for row in rows for place in _places(row)]
    size = hints.size or max(map(max, places), default=0)
    is_one_a_line = len(places) == len(rows) and size > 3 and not hints.notation
    starts = range(0, len(rows), size or 1)
    if is_one_a_line and all(len({f for f, _ in places[at : at + size]}) == size for at in starts):
        how = "read as one board, with a queen on each line. For a board a line, give "
        return [
            _board(rows[at : at + size], how + from_notation("algebraic") + ".") for at in starts
        ]
    return [_board([row]) for row in rows]


def _board(rows: list[Row], *notes: str) -> Draft:
    queens = [place for row in rows for place in _places(row)]
    return Draft(rows, "algebraic", base=1, queens=queens, notes=notes)


def _places(row: Row) -> list[Square]:
    names = _NAME.findall(" ".join(row.cells))
    return [(file_column(file) + 1, int(rank)) for file, rank in names]


def _is_title(row: Row, block: Block, hints: Hints) -> bool:
    """Such as `Q3`, `board1` and `CS101 HW3`, or `S1` among answers that are longer."""
    widest = max(26, len(row.cells), hints.size or 0)
    others = [*block.rows[:2], block.rows[-1], block.before, block.after]
    is_alone = hints.is_answer and len(row.cells) == 1
    if is_alone and any(
        len(other.cells or other.numbers) > 3 for other in others if other.shape != "words"
    ):
        return True
    is_question = re.fullmatch("Q[0-9]+", " ".join(row.cells))
    return bool(is_question) or all(file > widest for file, _ in _places(row))
