"""Summing pieces on one card, under any scheme: proving it, sizing its blocks, pacing its calls."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain, pairwise, product
from time import perf_counter

from queenly._native.counting import Stop, Stopped
from queenly.board import Board
from queenly.counting.division import Division, even_parts
from queenly.counting.division.batches import Backlog, Batch, Shape
from queenly.counting.division.job import DonePiece
from queenly.counting.division.parts import Scoresheet
from queenly.counting.division.schemes import SCHEMES
from queenly.counting.kernels.base import Counter, DeviceFailure, DeviceFull, Kernel
from queenly.counting.kernels.cuda.cards import Card, Module, is_out_of_memory
from queenly.counting.kernels.cuda.plans import (
    Block,
    Plan,
    Planner,
    Plans,
    Role,
    guess,
    rivals,
    shallow_planners,
)
from queenly.counting.kernels.cuda.tuning import fastest_plans

# A card of 80 GB has been measured with blocks of this many members, keys and bytes of tables.
# A key takes 8 bytes, in either colour, and as much again while it is sorted.
MOST_MEMBERS, MOST_KEYS, MOST_TABLE_BYTES, MEASURED_BYTES = 1024, 1e9, 30e9, 80e9

CALL_SECONDS = 0.5  # A call to the card can't be stopped, so none should take much longer.
SLOWEST_CARD = 10  # In CPU cores. It sizes a section's first call.
TRIAL_SECONDS, TRIAL_MEMBERS = 0.1, 16  # Fewer members would share their tiles too little.
TUNED_CORE_SECONDS = 1000  # A section with less work would not repay the trials.
COMPILED_SHARE = 1e-3  # A lighter section may have no room for any join, and need no module.
PROOF_SIZE, PROOF_PIECES = 12, 2


@dataclass
class _Pace:
    """What a section's calls have taken so far."""

    seconds: float
    members: int = 1

    @contextmanager
    def timing(self, members: int) -> Iterator[None]:
        start = perf_counter()
        yield
        self.seconds += perf_counter() - start
        self.members += members

    def members_in(self, seconds: float) -> int:
        return max(1, int(seconds * self.members / self.seconds))


class CardCounter(Counter[Division]):
    """A subclass gives the joins of its scheme."""

    modules: tuple[Module, ...]  # What it launches besides joins.
    patience = 1.5  # On the largest boards, even one member's call may take seconds.

    def __init__(self, division: Division, card: Card, cpu: Kernel, cores: int) -> None:
        super().__init__(division, f"cuda {card.label}")
        self.card, self._cpu_kernel, self._cores = card, cpu, cores
        self._cpu = cpu.counter(division)
        self._is_proved = False
        self._free_bytes: int | None = None
        self._most_blocks: dict[int, int] = {}
        self._most_members: dict[int, int] = {}  # In one call, where one block is too many.
        self._plans: dict[int, Plans] = {}
        self._paces: dict[int, _Pace] = {}
        self._latest: tuple[tuple[int, range], Block] | None = None

    @property
    def steps(self) -> int:
        """A block's `count` is so many calls to the card, and can stop between them."""
        return 1

    @abstractmethod
    def roles(self, section: int) -> list[Role]: ...

    @abstractmethod
    def table_bytes(self, section: int) -> float:
        """Of one member, in one call."""

    @abstractmethod
    def make_block(self, section: int, evens: Sequence[int], planner: Planner) -> Block: ...

    def is_cramped(self, section: int) -> bool:
        """Whether memory has run out with a single one of its blocks."""
        return section in self._most_members

    def shape(self, section: int) -> Shape:
        if section not in self._most_blocks:
            self._most_blocks[section] = self._blocks_that_fit(section)
        return Shape(self._most_blocks[section])

    def finish(self, batches: Iterable[Batch], stop: Stop) -> Iterator[DonePiece]:
        if not self._is_proved:
            with self._using_card():
                self._prove(stop)
            self._is_proved = True
        for batch in batches:
            finish = super().finish if self._guesses(batch.section) else self._cpu.finish
            yield from finish([batch], stop)

    def advance(self, batch: Batch, stop: Stop) -> Iterator[Scoresheet]:
        raise NotImplementedError

    def sums(self, batch: Batch, stop: Stop) -> Iterator[dict[int, int]]:
        waiting, section = batch.numbers, batch.section
        has_one_range = len({self.division.place(number).range for number in waiting}) == 1
        while waiting and has_one_range and len(batch.blocks) <= self.shape(section).blocks:
            with self._using_card():
                sums = self._some_sums(batch._replace(numbers=waiting), stop)
            if sums:
                yield sums
            waiting = waiting[len(sums) :]
        for smaller in Backlog(self.division, waiting).batches(self.shape):
            yield from self.sums(smaller, stop)

    def close(self) -> None:
        if self.card.lock.acquire(blocking=False):  # A last call may still hold it.
            with suppress(DeviceFailure), self._using_card():
                self._drop_lists()
            self.card.lock.release()

    @contextmanager
    def _using_card(self) -> Iterator[None]:
        try:
            with self.card.held():
                yield
        except (Stopped, DeviceFailure):
            raise
        except Exception as error:
            if is_out_of_memory(error):
                raise DeviceFull(self.maker, "has too little memory for this work.") from error
            cause = str(error).strip().partition("\n")[0]
            raise DeviceFailure(self.maker, f"failed ({type(error).__name__}: {cause}).") from error

    # Before the first piece.

    def _prove(self, stop: Stop) -> None:
        """Compile, and count pieces of a small board in each way that may be used."""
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
                raise DeviceFailure(self.maker, "disagrees with the CPU on a small board.")

    def _candidates(self, section: int) -> Iterator[tuple[Role, Plan]]:
        for role, plan in self._guesses(section).items():
            others = rivals(self.card, role) if self._is_worth_tuning(section) else []
            yield from ((role, each) for each in (plan, *others))

    def _guesses(self, section: int) -> Plans:
        """Empty if the section is for the CPU: a class has no queen, or its tile doesn't fit."""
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

    def _some_sums(self, batch: Batch, stop: Stop) -> dict[int, int]:
        """Of the batch's first pieces, or of none if the block or its calls had to be halved."""
        section, [first, *others] = batch.section, batch.blocks
        members = self._most_members.get(
            section, len(self.division.sections[section].blocks[first])
        )
        try:
            return self._first_sums(batch, stop)
        except Exception as error:
            self.card.synchronize()  # Launches still read the arrays that the error keeps alive.
            if not is_out_of_memory(error) or (not others and members == 1):
                raise
        self._drop_lists()
        self._most_blocks[section] = (len(batch.blocks) + 1) // 2
        if not others:
            self._most_members[section] = (members + 1) // 2
        return {}

    # Counting.

    def _first_sums(self, batch: Batch, stop: Stop) -> dict[int, int]:
        """Of as many of the batch's pieces as keep each call short."""
        section = self.division.sections[batch.section]
        blocks = section.blocks[batch.blocks.start : batch.blocks.stop]
        evens = list(chain(*blocks))
        spans = dict(zip(batch.blocks, pairwise([0, *accumulate(map(len, blocks))]), strict=True))
        odds = section.ranges[self.division.place(batch.numbers[0]).range]
        if batch.section not in self._plans:
            self._plans[batch.section] = self._plan(batch.section, batch.numbers[0], stop)
        if self._latest is None or self._latest[0] != (batch.section, batch.blocks):
            self._drop_lists()
            block = self.make_block(batch.section, evens, self._plans[batch.section].__getitem__)
            self._latest = (batch.section, batch.blocks), block

        pace = self._pace(batch.section)
        pieces = pace.members_in(CALL_SECONDS * self.steps) * len(blocks) / len(evens)
        numbers = batch.numbers[: math.ceil(pieces)]
        piece_of = {
            member: number
            for number in numbers
            for member in range(*spans[self.division.place(number).block])
        }
        sums = dict.fromkeys(numbers, 0)
        for odd in odds:
            times = self._wanted(evens, piece_of, odd)
            calls = even_parts(list(times), self._most_members.get(batch.section, len(evens)))
            with pace.timing(len(times)):
                counts = [each for call in calls for each in self._latest[1].count(odd, call, stop)]
            for (member, multiplier), count in zip(times.items(), counts, strict=True):
                if count is None:
                    count = self._cpu.count_alone(evens[member], odd, stop)
                sums[piece_of[member]] += multiplier * count
        return sums

    def _wanted(self, evens: Sequence[int], members: Iterable[int], odd: int) -> dict[int, int]:
        """Those of the members that count beside this odd half, each with its multiplier."""
        members = list(members)
        multipliers = self.division.multipliers([evens[member] for member in members], odd)
        return {member: each for member, each in zip(members, multipliers, strict=True) if each}

    def _pace(self, section: int) -> _Pace:
        if section not in self._paces:
            blocks, ranges, _ = self.division.sections[section]
            members = sum(map(len, blocks)) * sum(map(len, ranges))
            self._paces[section] = _Pace(self._core_seconds(section) / members / SLOWEST_CARD)
        return self._paces[section]

    def _plan(self, section: int, first_piece: int, stop: Stop) -> Plans:
        """The plans that count some typical members fastest."""
        guesses = self._guesses(section)
        if not self._is_worth_tuning(section):
            return guesses
        blocks, ranges, _ = self.division.sections[section]
        members = max(self._pace(section).members_in(TRIAL_SECONDS * self.steps), TRIAL_MEMBERS)
        fitting = self.shape(section).blocks
        # The lowest odd halves are unlike the rest, but a chunk may have nothing elsewhere.
        typical, first = (len(blocks) // 2, len(ranges) // 4), self.division.place(first_piece)[1:]
        for block, range_ in typical, first:
            some = blocks[block:][: min(math.ceil(members / len(blocks[block])), fitting)]
            evens = list(chain(*some))
            odd = max(ranges[range_], key=lambda odd: sum(self.division.multipliers(evens, odd)))
            if wanted := list(self._wanted(evens, range(len(evens)), odd)):
                self._drop_lists()
                make_block = partial(self.make_block, section, evens)
                return fastest_plans(self.card, guesses, make_block, odd, wanted, stop)
        return guesses
