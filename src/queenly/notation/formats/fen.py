"""FEN: the rows from the top, with slashes between and a number for each run of empty squares."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter

from queenly.board import Board
from queenly.notation.drafts import Draft, Group, Row, Unreadable, attempt
from queenly.notation.hints import Hints
from queenly.notation.spelling import quoted
from queenly.notation.style import cannot_hold, repeated

_FEN = re.compile(
    r"(?:[0-9Qq]++|[1-8pnbrqkPNBRQK]{1,8})/\S++"
    r"(?: [wb](?: [-KQkq]+ [-a-h36]+(?: [0-9]+ [0-9]+)?)?)?"
)


def write(board: Board) -> Iterator[str]:
    if board.size == 1 and not board.queens:
        raise cannot_hold("fen", "an empty board of one square", "grid")
    size, done = board.size, 0
    for row, queens in groupby(board.queens, itemgetter(0)):
        yield from repeated(f"{size}/", row - done)
        ends = [0, *(column + 1 for _, column in queens), size + 1]
        yield "Q".join(f"{end - start - 1 or ''}" for start, end in pairwise(ends))
        done = row + 1
        yield "/" * (done < size)
    yield from repeated(f"{size}/", size - done - 1)
    yield str(size) * (done < size)


def spelt(text: str) -> list[Row]:
    """A FEN, even a damaged one. A date or a path gives nothing."""
    rows = text.split()[0].split("/") if _FEN.fullmatch(text) else []
    is_fen = len(rows) > 3 or {*"".join(rows)} <= {*"0123456789Qq"}
    if all(row.isdigit() for row in rows):
        is_fen = {*rows} == {str(len(rows))}
    return [Row("fen", rows)] * is_fen


def read(group: Group, hints: Hints) -> list[Draft]:
    return [attempt(_board, [row]) for row in group.rows]


def _board(rows: Sequence[Row]) -> Draft:
    queens, size = [], len(rows[0].cells)
    for row, text in enumerate(rows[0].cells):
        column = 0
        for run, piece in re.findall(r"([0-9]{1,9})|(.)", text):
            if piece not in "Qq":
                raise Unreadable(f"only queens are allowed in FEN, not {quoted(piece)}.")
            queens += [(row, column)] * bool(piece)
            column += int(run or 1)
        if column != size:
            raise Unreadable(f"{quoted(text)} has {column:,} squares, but there are {size:,} rows.")
    return Draft(rows, "fen", size, queens=queens)
