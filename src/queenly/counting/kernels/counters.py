"""The CPU's fast counters, which drive the native joins a few steps at a time.

A member is an even half, which makes a row set or a necklace with an odd half.
"""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from time import monotonic
from typing import Generic

from queenly._native import counting as native
from queenly.counting.division import STEPS_OF_A_JOIN, even_parts
from queenly.counting.division.batches import Batch, BatchShape
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.division.parts import Scoresheet
from queenly.counting.kernels import budget as limits
from queenly.counting.kernels.base import Counter, Kind
from queenly.counting.kernels.budget import Budget, Native, Shelf
from queenly.counting.kernels.overflow import necklace_in_parts, row_set_in_parts
from queenly.counting.kernels.plain import sheets_of

# A scoresheet is handed over this often. With 0, it is handed over after every single step.
REPORT_SECONDS = 1.0
# With fewer rows to fill, a whole join takes a few seconds at most, and is quicker in one call.
SINGLE_STEPS_FROM = 25


class JoinedCounter(Counter[Kind], Generic[Kind, Native]):
    """Counts the members of all of a batch's blocks together, an odd half at a time."""

    def __init__(self, division: Kind, name: str, budget: Budget) -> None:
        super().__init__(division, name)
        self.budget = budget
        self._shelf = Shelf[Native](budget.list_bytes)

    def advance(self, batch: Batch, stop: native.Stop) -> Iterator[Scoresheet]:
        for sheet in sheets_of(self.division, batch):
            reported = monotonic()
            with self._borrow(batch.section, sheet.evens) as joins:
                for odd in sheet.odds:
                    for done, waiting in sheet.waiting(odd).items():
                        for members in even_parts(waiting, self._most_members(batch.section)):
                            for _ in self._finish(joins, sheet, odd, members, done, stop):
                                if monotonic() - reported >= REPORT_SECONDS:
                                    yield sheet
                                    reported = monotonic()
            yield sheet

    def _finish(
        self,
        joins: Native,
        sheet: Scoresheet,
        odd: int,
        members: Sequence[int],
        done: int,
        stop: native.Stop,
    ) -> Iterator[None]:
        """Count all the steps after the first `done`, and pause each time that the sheet gains."""
        last_step = self.division.steps
        while done < last_step:
            round_ = self._round(joins, sheet.evens, odd, members)
            with suppress(OverflowError):  # A few cells of the largest boards pass 16 bits.
                while done < last_step:
                    steps = self._next_steps(done)
                    sheet.add(odd, members, steps, round_.count(steps.start, steps.stop, stop))
                    done = steps.stop
                    yield
                return
            del round_  # It holds a thread's share of the memory.
            if len(members) > 1:
                for member in members:
                    yield from self._finish(joins, sheet, odd, [member], done, stop)
                return
            steps = _rest_of_the_join(done)
            count = self._in_parts(joins, sheet.evens[members[0]], odd, steps, stop)
            sheet.add(odd, members, steps, [count])
            done = steps.stop
            yield

    def _next_steps(self, done: int) -> range:
        if REPORT_SECONDS and self.division.free_rows < SINGLE_STEPS_FROM:
            return _rest_of_the_join(done)
        return range(done, done + 1)

    @abstractmethod
    def _most_members(self, section: int) -> int:
        """How many members one round may have."""

    @abstractmethod
    def _borrow(self, section: int, evens: tuple[int, ...]) -> AbstractContextManager[Native]:
        """The native object that counts these even halves, which threads share."""

    @abstractmethod
    def _round(
        self, joins: Native, evens: tuple[int, ...], odd: int, members: Sequence[int]
    ) -> native.Round: ...

    @abstractmethod
    def _in_parts(self, joins: Native, even: int, odd: int, steps: range, stop: native.Stop) -> int:
        """One member's count in these steps, however large its numbers grow."""


def _rest_of_the_join(done: int) -> range:
    return range(done, done - done % STEPS_OF_A_JOIN + STEPS_OF_A_JOIN)


class JoinedHalves(JoinedCounter[Halves, native.Block]):
    """The filtered join on row sets. It keeps the latest blocks' lists for their next pieces."""

    def shape(self, section: int) -> BatchShape:
        if self.division.free_rows < limits.ROW_SETS_BATCHED_FROM:
            return BatchShape()
        blocks, ranges, _ = self.division.sections[section]
        batches = math.ceil(sum(map(len, blocks)) / self._most_members(section))
        most = math.ceil(len(blocks) / batches)
        return BatchShape(most, ahead=most * len(ranges))

    def _most_members(self, section: int) -> int:
        blocks = self.division.sections[section].blocks
        if self.division.free_rows < limits.ROW_SETS_BATCHED_FROM:
            return max(map(len, blocks))
        width = (self.division.free_rows + 1) // 2
        each = 2 * limits.table_bytes(math.comb(width, blocks[0][0].bit_count()) or 1)
        fitting = min(limits.ROW_SETS_AT_ONCE, 1 + self.budget.table_bytes / each)
        return int(min(fitting, self.division.most_members(section)))

    def _borrow(self, section: int, evens: tuple[int, ...]) -> AbstractContextManager[native.Block]:
        assert self.division.open_squares is not None, "a board with no puzzle has no pieces"
        puzzle = native.Puzzle(*self.division.open_squares)
        return self._shelf.borrow(evens, lambda room: self._block(puzzle, evens, room))

    def _round(
        self, joins: native.Block, evens: tuple[int, ...], odd: int, members: Sequence[int]
    ) -> native.Round:
        return joins.round(odd, members)

    def _in_parts(self, joins: object, even: int, odd: int, steps: range, stop: native.Stop) -> int:
        def count(puzzle: native.Puzzle) -> int:
            alone = self._block(puzzle, (even,), 0).round(odd, [0])
            return alone.count(steps.start, steps.stop, stop)[0]

        return row_set_in_parts(self.division.open_squares, even, odd, count)

    def _block(
        self, puzzle: native.Puzzle, evens: tuple[int, ...], list_bytes: float
    ) -> native.Block:
        allowance = native.Allowance(list_bytes=list_bytes, table_bytes=self.budget.table_bytes)
        return native.Block(puzzle, self.division.is_symmetric, evens, self.name, allowance)


class JoinedNecklaces(JoinedCounter[Necklaces, native.Necklaces]):
    """Many necklaces a round. Threads share one native object for each section, with its lists."""

    def shape(self, section: int) -> BatchShape:
        blocks = self.division.sections[section].blocks
        members = min(self._most_members(section), limits.NECKLACES_AT_ONCE)
        most = max(1, members * len(blocks) // sum(map(len, blocks)))
        return BatchShape(most, ahead=len(self.division))

    def _most_members(self, section: int) -> int:
        table = limits.table_bytes(self._halves(section))
        fitting = 1 + self.budget.table_bytes / (limits.TABLES_OF_A_NECKLACE * table)
        return int(min(fitting, self.division.most_members(section)))

    def _halves(self, section: int) -> int:
        return math.comb(self.division.width, self.division.light_queens(section))

    def _borrow(
        self, section: int, evens: tuple[int, ...]
    ) -> AbstractContextManager[native.Necklaces]:
        def make(list_bytes: float) -> native.Necklaces:
            # On average, half of the even halves rank below the odd one.
            members = min(
                self._most_members(section), limits.NECKLACES_AT_ONCE, self._halves(section) / 2
            )
            size, queens = self.division.board.size, self.division.light_queens(section)
            allowance = native.Allowance(list_bytes=list_bytes)
            return native.Necklaces(size, queens, True, members, self.name, allowance)

        return self._shelf.borrow(section, make)

    def _round(
        self, joins: native.Necklaces, evens: tuple[int, ...], odd: int, members: Sequence[int]
    ) -> native.Round:
        return joins.round(odd, [evens[member] for member in members])

    def _in_parts(
        self, joins: native.Necklaces, even: int, odd: int, steps: range, stop: native.Stop
    ) -> int:
        return necklace_in_parts(joins, even, odd, steps, stop)
