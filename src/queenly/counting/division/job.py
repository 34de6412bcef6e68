"""What is being counted, and its finished pieces."""

from collections.abc import Iterator
from typing import NamedTuple

from queenly import __version__
from queenly.board import Board, is_empty
from queenly.counting.division import Division
from queenly.counting.division.parts import Part
from queenly.counting.division.schemes import SCHEMES, divide
from queenly.counting.division.shards import Shard
from queenly.counting.published import mismatch, published_count
from queenly.errors import MachineError
from queenly.notation.naming import counted


class Job(NamedTuple):
    """A board, or one chunk of an empty one, and how its work is divided."""

    board: Board
    chunk: int | None
    scheme: str
    pieces: int

    @classmethod
    def of(cls, board: Board, chunk: int | None = None, scheme: str | None = None) -> "Job":
        division = divide(board, chunk, scheme)
        return cls(board, chunk, division.scheme, len(division))

    @property
    def division(self) -> Division:
        return divide(self.board, self.chunk, self.scheme)

    @property
    def is_known(self) -> bool:
        """Whether this release divides the work just so."""
        return self.scheme in SCHEMES and len(self.division) == self.pieces

    def pieces_of(self, shard: Shard) -> Iterator[int]:
        return self.division.pieces_of(shard)

    def fault(self, pieces_sum: int) -> str | None:
        """Why this can't be the sum of all the pieces, if it can't."""
        divisor = self.division.divisor
        if pieces_sum % divisor:
            return (
                f"WRONG TOTAL: the pieces add up to {pieces_sum}, which is no multiple of "
                f"{divisor}. Trust none of it until the fault is found."
            )
        return mismatch(pieces_sum // divisor, self.published_total)

    def total(self, pieces_sum: int) -> int:
        """The count, given the sum of all the pieces."""
        if fault := self.fault(pieces_sum):
            raise MachineError(fault)
        return pieces_sum // self.division.divisor

    @property
    def published_total(self) -> int | None:
        is_whole = self.chunk is None and is_empty(self.board)
        return published_count(self.board.size) if is_whole else None

    @property
    def subject(self) -> str:
        """What is counted, in words."""
        size, queens, blocked = self.board.size, len(self.board.queens), len(self.board.blocked)
        if queens or blocked:
            parts = [counted(queens, "queen")] * bool(queens)
            parts += [counted(blocked, "blocked square")] * bool(blocked)
            return f"a board of size {size} with {' and '.join(parts)}"
        return f"size {size}" if self.chunk is None else f"chunk {self.chunk} of size {size}"


class DonePiece(NamedTuple):
    """A finished piece, with its sum and how it was counted."""

    number: int
    sum: int
    counted_by: tuple[str, ...]  # The name of every counter that worked on it, in any run.
    seconds: float  # Of one thread or card, over all the runs that worked on it.
    finished: int  # Unix time.
    version: str = __version__


Gain = DonePiece | Part
"""What a count hears of a piece that has got further. It replaces all earlier news of the piece."""


def kernel_of(counter: str) -> str:
    """A counter's name is its kernel's and then, after a space, its device's, if that is no CPU."""
    return counter.partition(" ")[0]


def device_of(counter: str) -> str:
    """The device in a counter's name, which is empty for a CPU."""
    return counter.partition(" ")[2]
