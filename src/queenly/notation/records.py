"""What reading hands over: boards with their lines, broken boards, and the other lines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from queenly.board import Board, Boards, Native, rules_of
from queenly.errors import QueenlyError


class NoBoard(QueenlyError):
    """The input holds nothing like a board."""


class Reading(NamedTuple):
    """A board and how it was written, so that messages can answer in the user's own terms."""

    board: Board
    base: int = 0
    notation: str = "size"  # Or a name of `--from`, "diagram", "instance" or "regions".
    line: int = 1
    queen: str = "Q"
    text: str = ""  # The start of its first line, unless it was read in bulk.

    @property
    def is_bare_size(self) -> bool:
        return self.notation == "size"

    def batch(self, columns: Native, lines: Sequence[int]) -> "Readings":
        boards = Boards(self.board.size, columns, rules_of(self.board))
        return Readings(boards, self.base, lines, self.notation)


class Readings(NamedTuple):
    """Full boards that were all written alike, with the line on which each starts."""

    boards: Boards
    base: int
    lines: Sequence[int]
    notation: str = "columns"

    def reading(self, index: int) -> Reading:
        return Reading(self.boards[index], self.base, self.notation, self.lines[index])


class Broken(NamedTuple):
    """What was meant as one board, and is none."""

    line: int
    cause: str
    text: str = ""  # Of that line.
    is_off_board: bool = False  # It is well formed, but a value lies off the board.
    is_wrong: bool = False  # It is most of a board in the file's own style, so there is no doubt.

    def error(self, name: str) -> QueenlyError:
        return QueenlyError(f"{name}{f', line {self.line}' * bool(self.line)}: " + self.cause)


class Aside(NamedTuple):
    """Words that are no part of a board: a title, a label, a total, a traceback."""

    line: int
    text: str
    words: str  # The part of the line that is meant: all of it, or a board's label, or nothing.
    is_suspect: bool = False  # It looks like a board, or a part of one.


Item = Reading | Readings | Broken | Aside


def one_by_one(items: Iterable[Reading | Readings]) -> Iterator[Reading]:
    for one in items:
        yield from map(one.reading, range(len(one.lines))) if isinstance(one, Readings) else [one]
