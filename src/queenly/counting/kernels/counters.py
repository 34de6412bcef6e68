"""The CPU's counters. A member is an even half, which makes a row set or a necklace with an odd."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby

from queenly._native import counting as native
from queenly.counting.division import even_parts
from queenly.counting.division.batches import Batch, Shape
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.division.parts import Scoresheet
from queenly.counting.division.puzzle import Puzzle, split
from queenly.counting.division.row_sets import joined
from queenly.counting.kernels import budget as limits
from queenly.counting.kernels.base import Counter, Kind
from queenly.counting.kernels.budget import Budget, Shelf

MOST_PARTS = 256  # Of a necklace. The largest cell of size 32 needs far fewer.


class CpuCounter(Counter[Kind]):
    """Counts the members of all of a batch's blocks together, an odd half at a time."""

    def __init__(self, division: Kind, maker: str, budget: Budget) -> None:
        super().__init__(division, maker)
        self.budget = budget

    def advance(self, batch: Batch, stop: native.Stop) -> Iterator[Scoresheet]:
        by_range = sorted((self.division.place(number).range, number) for number in batch.numbers)
        for _, pieces in groupby(by_range, lambda each: each[0]):
            sheet = Scoresheet(self.division, [number for _, number in pieces], batch.parts)
            for odd in sheet.odds:
                if members := sorted(chain(*sheet.waiting(odd).values())):
                    sheet.restart(odd, members)
                    counts = self.counts(sheet.evens, odd, members, stop)
                    sheet.add(odd, members, range(self.division.steps), counts)
                yield sheet

    def counts(
        self, evens: tuple[int, ...], odd: int, members: Sequence[int], stop: native.Stop
    ) -> list[int]:
        """The weighted count of each of these members of `evens`, with this odd half."""
        return [self.count_alone(evens[member], odd, stop) for member in members]

    @abstractmethod
    def count_alone(self, even: int, odd: int, stop: native.Stop) -> int: ...


class PlainHalves(CpuCounter[Halves]):
    """The colour split with no join, a row set at a time."""

    def count_alone(self, even: int, odd: int, stop: native.Stop) -> int:
        return self._count_in_parts(self._puzzle, even, odd, stop)

    @property
    def _puzzle(self) -> Puzzle:
        assert self.division.puzzle is not None, "a board with no puzzle has no pieces"
        return self.division.puzzle

    def _count_in_parts(self, puzzle: Puzzle, even: int, odd: int, stop: native.Stop) -> int:
        """One row set's weighted count, in as many parts as keep every number within its bits."""
        try:
            return self._count_whole(puzzle, even, odd, stop)
        except OverflowError:  # A few row sets of the largest boards have a cell past 16 bits.
            parts = split(puzzle, joined(even, odd))
            if len(parts) == 1:
                raise
        return sum(self._count_in_parts(part, even, odd, stop) for part in parts)

    def _count_whole(self, puzzle: Puzzle, even: int, odd: int, stop: native.Stop) -> int:
        weighted = self.division.is_symmetric
        return native.count_plainly(native.Puzzle(*puzzle), weighted, even, odd, stop)


class JoinedHalves(PlainHalves):
    """The filtered join. It keeps the latest blocks' lists for their next pieces."""

    def __init__(self, division: Halves, maker: str, budget: Budget) -> None:
        super().__init__(division, maker, budget)
        self._shelf = Shelf[native.Block](budget.list_bytes)

    def shape(self, section: int) -> Shape:
        if self.division.free_rows < limits.ROW_SETS_BATCHED_FROM:
            return Shape()
        blocks, ranges, _ = self.division.sections[section]
        width = (self.division.free_rows + 1) // 2
        each = 2 * limits.table_bytes(math.comb(width, blocks[0][0].bit_count()) or 1)
        members = min(limits.ROW_SETS_AT_ONCE, 1 + self.budget.table_bytes / each)
        batches = math.ceil(sum(map(len, blocks)) / members)
        most = math.ceil(len(blocks) / batches)
        return Shape(most, ahead=most * len(ranges))

    def counts(
        self, evens: tuple[int, ...], odd: int, members: Sequence[int], stop: native.Stop
    ) -> list[int]:
        def make(list_bytes: float) -> native.Block:
            return self._block(self._puzzle, evens, list_bytes)

        with suppress(OverflowError), self._shelf.borrow(evens, make) as block:
            return block.count(odd, members, stop)
        return super().counts(evens, odd, members, stop)

    def _count_whole(self, puzzle: Puzzle, even: int, odd: int, stop: native.Stop) -> int:
        return self._block(puzzle, (even,), 0).count(odd, [0], stop)[0]

    def _block(self, puzzle: Puzzle, evens: tuple[int, ...], list_bytes: float) -> native.Block:
        allowance = native.Allowance(list_bytes=list_bytes, table_bytes=self.budget.table_bytes)
        weighted = self.division.is_symmetric
        return native.Block(native.Puzzle(*puzzle), weighted, evens, self.maker, allowance)


class PlainNecklaces(CpuCounter[Necklaces]):
    """A necklace at a time, by the portable join's sparse probes, with no list kept."""

    def count_alone(self, even: int, odd: int, stop: native.Stop) -> int:
        return self._count_in_parts(self._alone(odd.bit_count()), even, odd, stop)

    @staticmethod
    def _count_in_parts(section: native.Necklaces, even: int, odd: int, stop: native.Stop) -> int:
        """What a part holds depends on the plan, so one object must count them all."""

        def count(part: int, parts: int) -> int:
            try:
                return section.count(odd, [even], stop, part, parts)[0]
            except OverflowError:  # A few necklaces of the largest boards have a cell past 16 bits.
                if parts == MOST_PARTS:
                    raise
            return count(part, 2 * parts) + count(part + parts, 2 * parts)

        return count(0, 1)

    def _alone(self, queens: int) -> native.Necklaces:
        allowance = native.Allowance(sparse=True, head=0)
        return native.Necklaces(self.division.board.size, queens, True, 1, "portable", allowance)


class JoinedNecklaces(PlainNecklaces):
    """Many necklaces a call. Threads share one native object for each section, with its lists."""

    def __init__(self, division: Necklaces, maker: str, budget: Budget) -> None:
        super().__init__(division, maker, budget)
        self._shelf = Shelf[native.Necklaces](budget.list_bytes)

    def shape(self, section: int) -> Shape:
        blocks = self.division.sections[section].blocks
        members = self._at_once(self.division.light_queens(section))
        most = max(1, members * len(blocks) // sum(map(len, blocks)))
        return Shape(most, ahead=len(self.division))

    def counts(
        self, evens: tuple[int, ...], odd: int, members: Sequence[int], stop: native.Stop
    ) -> list[int]:
        queens, counts = odd.bit_count(), []
        with self._shelf.borrow(queens, lambda room: self._make(queens, room)) as section:
            # Blocks differ in size, so a batch may be a little larger than was asked for.
            for some in even_parts([evens[member] for member in members], self._fitting(queens)):
                try:
                    counts += section.count(odd, some, stop)
                except OverflowError:  # A new object would need a thread's memory a second time.
                    counts += [self._count_in_parts(section, even, odd, stop) for even in some]
        return counts

    def _fitting(self, queens: int) -> int:
        """How many necklaces a thread has the memory for."""
        table = limits.table_bytes(math.comb(self.division.width, queens))
        return int(min(1 + self.budget.table_bytes / (limits.TABLES_OF_A_NECKLACE * table), 1e9))

    def _at_once(self, queens: int) -> int:
        return min(self._fitting(queens), limits.NECKLACES_AT_ONCE)

    def _make(self, queens: int, list_bytes: float) -> native.Necklaces:
        # On average, half of the even halves rank below the odd one.
        members = min(self._at_once(queens), math.comb(self.division.width, queens) / 2)
        allowance = native.Allowance(list_bytes=list_bytes)
        size = self.division.board.size
        return native.Necklaces(size, queens, True, members, self.maker, allowance)

    def _alone(self, queens: int) -> native.Necklaces:
        return native.Necklaces(self.division.board.size, queens, True, 1, self.maker)
