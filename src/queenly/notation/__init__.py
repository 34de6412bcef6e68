"""Boards as text. The readers and writers load on first use, so a bare size needs neither.

`reading/` has the steps from text to boards, and `formats/` each notation's reader and writer.
"""

import os
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from queenly.board import Board
from queenly.errors import QueenlyError, shown
from queenly.notation.hints import Hints
from queenly.notation.records import Reading, one_by_one
from queenly.notation.spelling import quoted
from queenly.notation.style import Style

__all__ = ["Hints", "Reading", "Style", "format_board", "parse", "read"]


def read(
    source: str | os.PathLike[str] | IO[Any],
    *,
    size: int | None = None,
    base: int | None = None,
    queen: str | None = None,
    diagonals: int | None = None,
    notation: str | None = None,
    blocked: str | None = None,
    rules: str | None = None,
) -> Iterator[Board]:
    """A lazy iterator of the boards in a path or an open file, in any notation.

    `size` and `base` (0 or 1) say what the text leaves unsaid, and `notation` reads that notation
    and no other. `queen` and `blocked` each name one more mark in grids. `diagonals` excludes only
    the first so many of an instance's diagonals. `rules` are those of boards that state none.
    """
    from queenly.notation.reading import boards_in, scan_file, scan_path

    hints = Hints(size, base, queen, diagonals, notation=notation, blocked=blocked, rules=rules)
    if isinstance(source, str | os.PathLike):
        items, name = scan_path(source, hints), os.fsdecode(source)
    elif hasattr(source, "read"):
        name = source.name if isinstance(getattr(source, "name", None), str) else "the file"
        items = scan_file(source, hints, name)
    else:
        raise TypeError(f"source must be a path or an open file, not {shown(source)}.")
    return (reading.board for reading in one_by_one(boards_in(items, hints, name)))


def parse(text: str, **hints: Any) -> Board:
    """The one board in `text`, with the options of `read`."""
    from queenly.notation.reading import read_text

    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {shown(text)}.")
    first, *more = islice(one_by_one(read_text(text, Hints(**hints))), 2)
    if more:
        raise QueenlyError(f"{quoted(text)} holds more than one board. Use queenly.read.")
    return first.board


def format_board(board: Board, notation: str, *, base: int, queen: str, origin: str) -> str:
    """One board as text, with no final newline."""
    from queenly.notation.writer import board_text

    return board_text(board, Style(notation, base, queen, origin))
