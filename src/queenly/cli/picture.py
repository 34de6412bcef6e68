"""A board's faults, drawn on a terminal."""

import os
import sys
from collections.abc import Iterator

import click

from queenly.board import Board, Square, Straight, shared_line
from queenly.checking.faults import Faults
from queenly.notation import naming
from queenly.notation.records import Reading

_LARGEST_PICTURE = 26
_STROKES = {(0, 1): "-", (1, 0): "|", (1, 1): "\\", (1, -1): "/"}


def picture(reading: Reading, faults: Faults) -> Iterator[str]:
    """On a terminal, a small board: queens at fault in brackets, and their attacks as lines.

    A level's other squares show their regions, in small letters.
    """
    board = reading.board
    if board.size > _LARGEST_PICTURE or not sys.stdout.isatty():
        return
    cells = {
        (row, column): f" {letter.lower()} "
        for row, letters in enumerate(board.regions or ())
        for column, letter in enumerate(letters)
    }
    cells |= dict.fromkeys(board.blocked, " # " if board.regions else " x ")
    at_fault = set(faults.on_blocked)
    for pair in board.conflicts():
        at_fault |= set(pair)
        if pair in faults.conflicts:
            cells |= _attack(board, *pair)
    cells |= {square: _red("(Q)") if square in at_fault else " Q " for square in board.queens}
    lines = range(board.size)
    rows = [
        f"{naming.row_name(reading, row):>2} " + "".join(cells.get((row, c), " . ") for c in lines)
        for row in lines
    ]
    names = "   " + "".join(f"{naming.column_name(reading, column):>2} " for column in lines)
    yield from (
        ["", *rows, names, ""] if naming.uses_chess_names(reading) else ["", names, *rows, ""]
    )


def _attack(board: Board, one: Square, other: Square) -> dict[Square, str]:
    """The strokes between two queens on a straight line. One that wraps goes the shorter way."""
    line = shared_line(board, one, other)
    if line is None or not isinstance(line.kind, Straight):
        return {}
    ends = sorted((one, other))
    between = [square for square in line.squares if ends[0] < square < ends[1]]
    beyond = [square for square in line.squares if not ends[0] <= square <= ends[1]]
    path = min(between, beyond, key=len) if line.kind.wraps else between
    return dict.fromkeys(path, _red(f" {_STROKES[line.kind.step]} "))


def _red(text: str) -> str:
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return text if is_plain else click.style(text, fg="red", bold=True)
