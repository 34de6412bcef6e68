"""The CPU's fast counters, which drive the native joins a few steps at a time.

A member is an even half, which makes a row set or a necklace with an odd half.
"""

import math
from abc import abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from threading import Lock
from time import monotonic
from typing import Generic

from queenly._native import counting as native
from queenly.counting.division import STEPS_OF_A_JOIN, even_parts
from queenly.counting.division.batches import Batch, BatchShape
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.division.parts import Scoresheet
from queenly.counting.kernels import budget as limits
from queenly.counting.kernels import plans
from queenly.counting.kernels.base import Counter, Kind
from queenly.counting.kernels.budget import Budget, Native, Shelf
from queenly.counting.kernels.overflow import necklace_in_parts, row_set_in_parts
from queenly.counting.kernels.plain import sheets_of
from queenly.counting.kernels.plans import Plan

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
        self._plans: dict[int, Plan] = {}  # By section.
        self._members_tuned: dict[int, int] = {}  # How many each was timed on.
        self._tuning = Lock()

    def advance(self, batch: Batch, stop: native.Stop) -> Iterator[Scoresheet]:
        for sheet in sheets_of(self.division, batch):
            plan = self._plan(batch.section, sheet, stop)
            make = partial(self._joins, batch.section, sheet.evens, plan)
            reported = monotonic()
            key = self._shelf_key(batch.section, sheet.evens), plan
            with self._shelf.borrow(key, make) as joins:
                for odd in sheet.odds:
                    for done, waiting in sheet.waiting(odd).items():
                        for members in even_parts(waiting, self._most_members(batch.section)):
                            for _ in self._finish(joins, sheet, odd, members, done, stop):
                                if monotonic() - reported >= REPORT_SECONDS:
                                    yield sheet
                                    reported = monotonic()
            yield sheet

    def _plan(self, section: int, sheet: Scoresheet, stop: native.Stop) -> Plan:
        """The first thread in a section times the plans, and the others wait for it.

        Larger families may want another plan, so a round of twice the members is timed anew.
        """
        if self.division.free_rows < plans.TUNED_FROM:
            return Plan()
        rounds = [(odd, each) for odd in sheet.odds for each in sheet.waiting(odd).values()]
        if not rounds:
            return self._plans.get(section, Plan())
        odd, waiting = max(rounds, key=lambda round_: len(round_[1]))
        members = even_parts(waiting, self._most_members(section))[0]

        def is_tuned() -> bool:
            return len(members) < 2 * self._members_tuned.get(section, 0)

        def rehearse(plan: Plan, stop: native.Stop) -> native.Rehearsal:
            make = partial(self._joins, section, sheet.evens, plan)
            with self._shelf.borrow(object(), make) as joins:  # It takes its share of the memory.
                return joins.rehearse(odd, self._native_members(sheet.evens, members), stop)

        if is_tuned():
            return self._plans[section]
        with self._tuning:
            if stop.is_set():  # Each waiting thread would otherwise set up its own rehearsals.
                raise native.Stopped
            if not is_tuned():
                usual = self._joins(section, sheet.evens, Plan(), 0).plan()
                self._plans[section] = plans.fastest_plan(usual, rehearse, stop)
                self._members_tuned[section] = len(members)
            return self._plans[section]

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
            round_ = joins.round(odd, self._native_members(sheet.evens, members))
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
    def _joins(self, section: int, evens: tuple[int, ...], plan: Plan, list_bytes: float) -> Native:
        """A new native object that counts these even halves."""

    @abstractmethod
    def _shelf_key(self, section: int, evens: tuple[int, ...]) -> Hashable:
        """Batches with the same key share one native object."""

    @abstractmethod
    def _native_members(self, evens: tuple[int, ...], members: Sequence[int]) -> Sequence[int]:
        """These members, as the native object names them."""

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

    def _joins(
        self, section: int, evens: tuple[int, ...], plan: Plan, list_bytes: float
    ) -> native.Block:
        assert self.division.open_squares is not None, "a board with no puzzle has no pieces"
        return self._block(native.Puzzle(*self.division.open_squares), evens, plan, list_bytes)

    def _shelf_key(self, section: int, evens: tuple[int, ...]) -> Hashable:
        return evens

    def _native_members(self, evens: tuple[int, ...], members: Sequence[int]) -> Sequence[int]:
        return members

    def _in_parts(self, joins: object, even: int, odd: int, steps: range, stop: native.Stop) -> int:
        def count(puzzle: native.Puzzle) -> int:
            alone = self._block(puzzle, (even,), Plan(), 0).round(odd, [0])
            return alone.count(steps.start, steps.stop, stop)[0]

        return row_set_in_parts(self.division.open_squares, even, odd, count)

    def _block(
        self, puzzle: native.Puzzle, evens: tuple[int, ...], plan: Plan, list_bytes: float
    ) -> native.Block:
        allowance = plan.allowance(list_bytes, self.budget.table_bytes)
        return native.Block(puzzle, self.division.is_symmetric, evens, self.name, allowance)


class JoinedNecklaces(JoinedCounter[Necklaces, native.Necklaces]):
    """Many necklaces a round. Threads share one native object for each section, with its lists."""

    def shape(self, section: int) -> BatchShape:
        blocks = self.division.sections[section].blocks
        members = min(self._most_members(section), limits.NECKLACES_AT_ONCE)
        most = max(1, members * len(blocks) // sum(map(len, blocks)))
        return BatchShape(most, ahead=len(self.division))

    def _most_members(self, section: int) -> int:
        halves = math.comb(self.division.width, self.division.light_queens(section))
        table = limits.table_bytes(halves)
        fitting = 1 + self.budget.table_bytes / (limits.TABLES_OF_A_NECKLACE * table)
        return int(min(fitting, self.division.most_members(section)))

    def _joins(
        self, section: int, evens: tuple[int, ...], plan: Plan, list_bytes: float
    ) -> native.Necklaces:
        size, queens = self.division.board.size, self.division.light_queens(section)
        allowance = plan.allowance(list_bytes, self.budget.table_bytes)
        return native.Necklaces(size, queens, True, self.name, allowance)

    def _shelf_key(self, section: int, evens: tuple[int, ...]) -> Hashable:
        return section

    def _native_members(self, evens: tuple[int, ...], members: Sequence[int]) -> Sequence[int]:
        return [evens[member] for member in members]

    def _in_parts(
        self, joins: native.Necklaces, even: int, odd: int, steps: range, stop: native.Stop
    ) -> int:
        return necklace_in_parts(joins, even, odd, steps, stop)
