"""Dividing a count into pieces, whose sums add up to it.

scheme    says what piece number K of a board means. Checkpoints store sums by these numbers, so a
          released scheme never changes: a change is a new scheme, with a new name.
division  one board's pieces under one scheme
section   the pieces that have one number of queens of each colour, as a grid of blocks by ranges
block     some even halves. Its pieces share their walked lists.
range     some odd halves. Its pieces share their sliced lists.
batch     pieces of one section, which a kernel sums in one go
member    one even half of a piece with one of its odd halves: a row set, or a necklace
part      what has been counted so far of a piece that is not finished
shard     one of so many fixed shares of the pieces
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from queenly.board import Board, is_empty
from queenly.counting.division.costs import core_seconds as core_seconds
from queenly.counting.division.open_squares import open_squares_of
from queenly.counting.division.shards import Shard
from queenly.errors import QueenlyError

MAX_SIZE = 32
STEPS_OF_A_JOIN = MAX_SIZE // 2  # One for each column of a half.

Item = TypeVar("Item")


class Section(NamedTuple):
    """The even halves of each block, the odd halves of each range, and the time of them all."""

    blocks: Sequence[tuple[int, ...]]
    ranges: Sequence[tuple[int, ...]]
    cost: float


class Place(NamedTuple):
    """Where a piece lies: the numbers of its section, and of its block and its range in that."""

    section: int
    block: int
    range: int


class Division(ABC):
    """All the work for one board. Each scheme is a subclass.

    Pieces are numbered section by section, and block by block within one.
    """

    scheme: str
    suits = "any board"
    divisor = 1  # How many times the pieces count each solution.
    steps = STEPS_OF_A_JOIN  # The steps in which a member is counted: see parts.py.

    def __init__(self, board: Board) -> None:
        if board.size > MAX_SIZE:
            raise QueenlyError(f"counts go up to size {MAX_SIZE}, not {board.size}.")
        self.board = board
        self.open_squares = open_squares_of(board)
        self.is_symmetric = is_empty(board)
        self.free_rows = self.open_squares.rows.bit_count() if self.open_squares else 0

    @staticmethod
    def takes(board: Board) -> bool:
        """Whether the scheme can count this board. `suits` says the same in words."""
        return True

    @abstractmethod
    def multipliers(self, evens: Sequence[int], odd: int) -> list[int]:
        """How many times each even half's count, beside this odd half, goes into its piece."""

    def members_counted(self, evens: Iterable[int], odd: int, steps: Iterable[int]) -> float:
        """Roughly how many whole members' work it is when each of these has done so many steps."""
        return sum(steps) / self.steps

    def pieces_of(self, shard: Shard) -> Iterator[int]:
        """The shard's pieces, in rising order. This too is frozen with the scheme."""
        return shard.pieces(len(self))

    @abstractmethod
    def _make_sections(self) -> list[Section]:
        """The sections, in the order to run them in: those with the least work come last."""

    @abstractmethod
    def cost(self, number: int) -> float:
        """The piece's rough share of the whole work."""

    @abstractmethod
    def most_members(self, section: int) -> int:
        """How many members a core may count together, so that a stop loses little."""

    @cached_property
    def core_seconds(self) -> float:
        """Roughly how long all the pieces take on one core."""
        return core_seconds(self.free_rows)

    @cached_property
    def sections(self) -> list[Section]:
        return self._make_sections()

    def __len__(self) -> int:
        return self._starts[-1]

    def place(self, number: int) -> Place:
        if not 0 <= number < len(self):
            raise IndexError(f"there is no piece {number}")
        section = bisect_right(self._starts, number) - 1
        within = number - self._starts[section]
        return Place(section, *self._block_and_range(self.sections[section], within))

    def halves(self, number: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The even halves and the odd halves of a piece."""
        place = self.place(number)
        section = self.sections[place.section]
        return section.blocks[place.block], section.ranges[place.range]

    def _pieces_in(self, section: Section) -> int:
        return len(section.blocks) * len(section.ranges)

    def _block_and_range(self, section: Section, number: int) -> tuple[int, int]:
        return divmod(number, len(section.ranges))

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(self._pieces_in, self.sections))]

    @cached_property
    def section_shares(self) -> list[float]:
        whole = sum(section.cost for section in self.sections)
        return [section.cost / whole for section in self.sections]


def even_parts(items: Sequence[Item], most: int) -> list[tuple[Item, ...]]:
    """The items in order, in the fewest parts of at most so many, as equal as can be."""
    parts = -(-len(items) // most)
    ends = (len(items) * i // max(parts, 1) for i in range(parts + 1))
    return [tuple(items[start:end]) for start, end in pairwise(ends)]
