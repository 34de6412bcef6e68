"""Summing pieces on one card, under any scheme: proving it, sizing its blocks, pacing its calls."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, product
from time import perf_counter

from queenly._native.counting import Stop, Stopped
from queenly.board import Board
from queenly.counting.division import Division, even_parts
from queenly.counting.division.batches import Backlog, Batch, BatchShape
from queenly.counting.division.parts import Scoresheet
from queenly.counting.division.schemes import SCHEMES
from queenly.counting.kernels.base import Counter, DeviceFailure, DeviceFull, Kernel
from queenly.counting.kernels.cuda.cards import Card, Module, is_out_of_memory
from queenly.counting.kernels.cuda.plans import (
    CardBlock,
    Plan,
    Planner,
    Plans,
    Role,
    guess,
    rivals,
    shallow_planners,
)
from queenly.counting.kernels.cuda.trials import fastest_plans
from queenly.errors import MachineError
from queenly.threads import start_thread

# A card of 80 GB has been measured with blocks of this many members, keys and bytes of tables.
# A key takes 8 bytes, in either colour, and as much again while it is sorted.
MOST_MEMBERS, MOST_KEYS, MOST_TABLE_BYTES, MEASURED_BYTES = 1024, 1e9, 30e9, 80e9

# A call counts some members together, and can be saved after any turn. A row set is one turn.
TURN_SECONDS = 0.5  # A join can't be stopped, so a turn should not take much longer.
TRIAL_TURN_SECONDS = 0.1
# Fewer members than this share their tiles too little, so a turn may take longer to have so many.
# A necklace's first turn also makes up to 16 turns' tallies, which is then a few minutes at most.
SHARING_MEMBERS, LONGEST_TURN_SECONDS = 16, 10
SLOWEST_CARD = 10  # A slow card does the work of so many cores. This sizes a section's first call.

TUNED_CORE_SECONDS = 1000  # A section with less work would not repay the trials.
# Trials save nothing, so none begins after so many seconds: up to size 26, and on larger boards.
TUNING_SECONDS, LONG_TUNING_SECONDS = 20, 200
COMPILED_SHARE = 1e-3  # A lighter section may have no room for any join, and need no module.
PROOF_SIZE, PROOF_PIECES = 12, 2


@dataclass
class _Pace:
    """The seconds that a section's calls have taken so far, and the turns of members in them."""

    seconds: float
    turns: float

    def members_for(self, turn_seconds: float) -> int:
        """How many members a call should have, for each of its turns to take about so long."""
        speed = self.turns / self.seconds
        sharing = min(SHARING_MEMBERS, speed * LONGEST_TURN_SECONDS)
        return int(max(1, sharing, speed * turn_seconds))


class CardCounter(Counter[Division]):
    """Counts on one card, and hands to the CPU what a card can't count.

    A subclass gives the joins of its scheme.
    """

    modules: tuple[Module, ...]  # What it launches besides joins.
    patience = 1.5  # On the largest boards, even one member's join may take seconds.
    # The least time between two scoresheets of a batch. The card idles while one is read.
    report_seconds = 2.0

    def __init__(self, division: Division, card: Card, cpu: Kernel, cores: int) -> None:
        super().__init__(division, f"cuda {card.label}")
        self.card, self._cpu_kernel, self._cores = card, cpu, cores
        self._cpu = cpu.counter(division)
        self._is_proved = self._has_used_card = False
        self._free_bytes: int | None = None
        self._most_blocks: dict[int, int] = {}
        self._most_members: dict[int, int] = {}  # In one call, where one block is too many.
        self._plans: dict[int, Plans] = {}
        self._paces: dict[int, _Pace] = {}
        self._latest: tuple[tuple[int, range], CardBlock] | None = None

    @property
    def turns(self) -> int:
        """How many turns a member has: one for a row set, and the board's size for a necklace."""
        return 1

    @abstractmethod
    def roles(self, section: int) -> list[Role]:
        """The role of the colour that tallies, and then that of the one that probes."""

    @abstractmethod
    def table_bytes(self, section: int) -> float:
        """The bytes of the tables that one member needs during a call."""

    @abstractmethod
    def make_block(self, section: int, evens: Sequence[int], planner: Planner) -> CardBlock:
        """A block whose members are these even halves, in this order."""

    def is_cramped(self, section: int) -> bool:
        """Whether memory has run out with a single one of the section's blocks."""
        return section in self._most_members

    def shape(self, section: int) -> BatchShape:
        if section not in self._most_blocks:
            self._most_blocks[section] = self._blocks_that_fit(section)
        return BatchShape(self._most_blocks[section])

    def advance(self, batch: Batch, stop: Stop) -> Iterator[Scoresheet]:
        self.prove(stop)
        ranges = {self.division.place(number).range for number in batch.numbers}
        if not self._guesses(batch.section):
            yield from self._cpu.advance(batch, stop)
        elif len(ranges) == 1 and len(batch.blocks) <= self.shape(batch.section).blocks:
            yield from self._advance_together(batch, stop)
        else:
            for smaller in Backlog(self.division, sorted(batch.numbers)).batches(self.shape):
                yield from self.advance(smaller._replace(parts=batch.parts), stop)

    def close(self) -> None:
        def release() -> None:
            if self.card.lock.acquire(blocking=False):  # A last call may still hold it.
                with suppress(DeviceFailure), self._using_card():
                    self._drop_lists()
                self.card.lock.release()

        if self._has_used_card:
            with suppress(MachineError):  # Another thread leaves the caller's current card alone.
                start_thread(release).join(self.patience)

    @contextmanager
    def _using_card(self) -> Iterator[None]:
        try:
            with self.card.held():
                self._has_used_card = True
                yield
        except (Stopped, DeviceFailure):
            raise
        except Exception as error:
            if is_out_of_memory(error):
                raise DeviceFull(self.name, "has too little memory for this work.") from error
            cause = str(error).strip().partition("\n")[0]
            raise DeviceFailure(self.name, f"failed ({type(error).__name__}: {cause}).") from error

    # Before the first piece.

    def prove(self, stop: Stop) -> None:
        """Compile, and hold the card to the CPU on a small board, in each way that this count may
        use. Only the first call does anything."""
        with self._using_card():
            if not self._is_proved:
                self._prove(stop)
                self._is_proved = True

    def _prove(self, stop: Stop) -> None:
        sections = range(len(self.division.sections))
        planned = {section: list(self._candidates(section)) for section in sections}
        planners = shallow_planners([plan for _, plan in chain(*planned.values())])
        blocked = [] if self.division.is_symmetric else [(0, 1)]
        board = Board(PROOF_SIZE + self.division.board.size % 2, blocked=blocked)
        small = type(self)(SCHEMES[self.division.scheme](board), self.card, self._cpu_kernel, 1)
        soon = [(role, planner(role)) for planner, role in product(planners, small.roles(0))]
        for section, share in enumerate(self.division.section_shares):
            soon += planned[section] if share >= COMPILED_SHARE else []
        joins = [plan.module(self.card, role) for role, plan in soon]
        self.card.compile([*self.modules, *joins], self._cores, stop)

        numbers = range(PROOF_PIECES)
        expected = {piece.number: piece.sum for piece in small._cpu.compute(numbers, stop)}
        small._is_proved = True
        for planner in planners:
            small._plans[0], small._latest = {role: planner(role) for role in small.roles(0)}, None
            if {piece.number: piece.sum for piece in small.compute(numbers, stop)} != expected:
                raise DeviceFailure(self.name, "disagrees with the CPU on a small board.")

    def _candidates(self, section: int) -> Iterator[tuple[Role, Plan]]:
        for role, plan in self._guesses(section).items():
            others = rivals(self.card, role) if self._is_worth_tuning(section) else []
            yield from ((role, each) for each in (plan, *others))

    def _guesses(self, section: int) -> Plans:
        """The first plan for each role. There are none if the section is for the CPU, because a
        class has no queen, or its tile doesn't fit."""
        roles = self.roles(section)
        if all(role.queens and role.sliced_queens for role in roles):
            with suppress(NotImplementedError):
                return {role: guess(self.card, role) for role in roles}
        return {}

    def _is_worth_tuning(self, section: int) -> bool:
        return self._core_seconds(section) >= TUNED_CORE_SECONDS

    def _core_seconds(self, section: int) -> float:
        return self.division.core_seconds * self.division.section_shares[section]

    # Memory.

    def _blocks_that_fit(self, section: int) -> int:
        if self._free_bytes is None:
            with self._using_card():
                self._free_bytes = self.card.free_bytes()
        room, roles = min(self._free_bytes / MEASURED_BYTES, 1), self.roles(section)
        columns = max((self.division.free_rows + 1) // 2, *(role.queens for role in roles))
        keys = max(role.placements(columns, role.queens) for role in roles)
        fitting = room * min(MOST_KEYS / keys, MOST_TABLE_BYTES / self.table_bytes(section))
        blocks = self.division.sections[section].blocks
        return max(1, int(min(fitting, MOST_MEMBERS) * len(blocks) / sum(map(len, blocks))))

    def _drop_lists(self) -> None:
        self._latest = None
        self.card.free_unused()

    def _take_half(self, batch: Batch) -> bool:
        """Halve the section's batches or, once they are one block, its calls. Say if it could."""
        section, [first, *others] = batch.section, batch.blocks
        self._most_blocks[section] = (len(batch.blocks) + 1) // 2
        if others:
            return True
        whole = len(self.division.sections[section].blocks[first])
        members = self._most_members.get(section, whole)
        self._most_members[section] = (members + 1) // 2
        return members > 1

    # Counting.

    def _advance_together(self, batch: Batch, stop: Stop) -> Iterator[Scoresheet]:
        """Count a batch of the card's own shape. What is left after that goes to smaller batches,
        if memory ran out, and otherwise, having overflowed, to the CPU."""
        sheet, is_full = Scoresheet(self.division, batch.numbers, batch.parts), False
        gains, reported = self._fill(sheet, batch, stop), perf_counter()
        try:
            while self._next_gain(gains):
                if perf_counter() - reported >= self.report_seconds:
                    yield sheet
                    reported = perf_counter()
        except DeviceFull:
            if not self._take_half(batch):
                raise
            is_full = True
        if is_full:  # Only here, past the handler, has the error let go of the call's arrays.
            with self._using_card():
                self._drop_lists()
        yield sheet
        if parts := {part.number: part for part in sheet.parts()}:
            rest = batch._replace(numbers=list(parts), parts=parts)
            yield from (self if is_full else self._cpu).advance(rest, stop)

    def _next_gain(self, gains: Iterator[range]) -> range | None:
        """Hold the card for one gain alone, since a reader of scoresheets may never come back."""
        with self._using_card():
            return next(gains, None)

    def _fill(self, sheet: Scoresheet, batch: Batch, stop: Stop) -> Iterator[range]:
        """Enter all that the card can count, and yield the steps of each entry."""
        blocks = self.division.sections[batch.section].blocks
        evens = list(chain(*blocks[batch.blocks.start : batch.blocks.stop]))
        # The block also has the halves of its other batches, so its members have other numbers.
        number_of = {even: number for number, even in enumerate(evens)}
        block, pace = self._block(batch, evens, stop), self._pace(batch.section)
        for odd, first_step, members in self._calls(sheet, batch.section):
            in_block = [number_of[sheet.evens[member]] for member in members]
            overflowed: set[int] = set()
            start = perf_counter()
            for steps, counts in block.count(odd, in_block, first_step, stop):
                pace.seconds += perf_counter() - start
                pace.turns += len(members) * self.turns * len(steps) / self.division.steps
                for member, count in zip(members, counts, strict=True):
                    if count is None:
                        overflowed.add(member)
                    elif member not in overflowed:
                        sheet.add(odd, [member], steps, [count])
                yield steps
                start = perf_counter()

    def _calls(self, sheet: Scoresheet, section: int) -> Iterator[tuple[int, int, Sequence[int]]]:
        """Each call's odd half, first step and members: as many as the pace so far allows."""
        for odd in sheet.odds:
            for first_step, members in sheet.waiting(odd).items():
                while members:
                    most = self._pace(section).members_for(TURN_SECONDS)
                    call = even_parts(members, min(most, self._most_members.get(section, most)))[0]
                    yield odd, first_step, call
                    members = members[len(call) :]

    def _block(self, batch: Batch, evens: Sequence[int], stop: Stop) -> CardBlock:
        """The block of the batch's span, which is kept for the batches that follow."""
        if batch.section not in self._plans:
            self._plans[batch.section] = self._plan(batch.section, batch.numbers[0], stop)
        if self._latest is None or self._latest[0] != (batch.section, batch.blocks):
            self._drop_lists()
            block = self.make_block(batch.section, evens, self._plans[batch.section].__getitem__)
            self._latest = (batch.section, batch.blocks), block
        return self._latest[1]

    def _pace(self, section: int) -> _Pace:
        if section not in self._paces:
            blocks, ranges, _ = self.division.sections[section]
            members = sum(map(len, blocks)) * sum(map(len, ranges))
            seconds = self._core_seconds(section) / members / SLOWEST_CARD
            self._paces[section] = _Pace(seconds, self.turns)
        return self._paces[section]

    def _plan(self, section: int, first_piece: int, stop: Stop) -> Plans:
        """Choose a section's plans: the guesses or, if it is long, the fastest in a few trials."""
        guesses = self._guesses(section)
        if not self._is_worth_tuning(section):
            return guesses
        blocks, ranges, _ = self.division.sections[section]
        members = self._pace(section).members_for(TRIAL_TURN_SECONDS)
        seconds = TUNING_SECONDS if self.division.free_rows <= 26 else LONG_TUNING_SECONDS
        fitting = self.shape(section).blocks
        # The lowest odd halves are unlike the rest, but a chunk may have nothing elsewhere.
        typical, first = (len(blocks) // 2, len(ranges) // 4), self.division.place(first_piece)[1:]
        for block, range_ in typical, first:
            some = blocks[block:][: min(math.ceil(members / len(blocks[block])), fitting)]
            evens = list(chain(*some))
            odd = max(ranges[range_], key=lambda odd: sum(self.division.multipliers(evens, odd)))
            multipliers = self.division.multipliers(evens, odd)
            if wanted := [member for member, each in enumerate(multipliers) if each][:members]:
                self._drop_lists()
                make_block = partial(self.make_block, section, evens)
                return fastest_plans(self.card, guesses, make_block, odd, wanted, seconds, stop)
        return guesses
