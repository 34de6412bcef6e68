"""Squares and lines in a player's words."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from queenly.board import Board, Line, Regions, Square
from queenly.notation.naming import chess_name, file_name


def listed(names: Iterable[str], last_word: str = "and") -> str:
    """`A`, `A and B`, `A, B and C`."""
    *others, last = names
    return f"{', '.join(others)} {last_word} {last}" if others else last


class Names(NamedTuple):
    """Rows and columns are numbered from `base`, or are the ranks and files of chess."""

    board: Board
    base: int
    is_chess: bool

    def square(self, square: Square) -> str:
        """`c5`, or `row 4, column 3`."""
        if self.is_chess:
            return chess_name(self.board.size, square)
        return f"row {square[0] + self.base}, column {square[1] + self.base}"

    def on(self, squares: Sequence[Square], last_word: str = "and") -> str:
        """`on c5 or f2`, or `in row 4, column 3 or 5, or in row 7, column 6`."""
        if self.is_chess:
            return "on " + listed(map(self.square, squares), last_word)
        rows = []
        for row, group in groupby(squares, itemgetter(0)):
            columns = [str(column + self.base) for _, column in group]
            noun = "columns" if len(columns) > 1 and last_word == "and" else "column"
            rows.append(f"in row {row + self.base}, {noun} {listed(columns, last_word)}")
        return f", {last_word} ".join(rows)

    def mid_sentence(self, squares: Sequence[Square], last_word: str = "and") -> str:
        """Where these squares are, worded for mid-sentence: a comma follows a column's number."""
        return self.on(squares, last_word) + "," * (not self.is_chess)

    def kind(self, line: Line) -> str:
        chess_words = {"row": "rank", "column": "file"} if self.is_chess else {}
        return chess_words.get(line.kind.name, line.kind.name)

    def lines(self, lines: Sequence[Line]) -> str:
        """`region B`, or `rows 2 and 3`, for lines of one kind."""
        kind = self.kind(lines[0])
        plural = kind + "s" * (len(lines) > 1)
        if "diagonal" in kind:
            return f"the {plural} through " + listed(self._label(line) for line in lines)
        return f"{plural} " + listed(map(self._label, lines[::-1] if kind == "rank" else lines))

    def _label(self, line: Line) -> str:
        kind = self.kind(line)
        if isinstance(line.kind, Regions):
            return line.kind.letter(line.number)
        if "diagonal" in kind:
            name = self.square(line.squares[0])
            return name if self.is_chess else f"({name})"
        if kind == "rank":
            return str(self.board.size - line.number)
        return file_name(line.number) if kind == "file" else str(line.number + self.base)
