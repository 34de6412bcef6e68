"""How each colour is joined: the first guess, its rivals, and the module that a plan needs."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import StrEnum
from functools import partial
from typing import NamedTuple, Protocol

from queenly._native.counting import Stop
from queenly.counting.kernels.cuda.cards import Card, Module

MOST_TESTED = 6  # The queens after a prefix that a key has room for.
WIDE, NARROW = 4, 2  # The words of a tile that each lane holds.


class Mode(StrEnum):
    """What a join does with the placements that fit. join.cu describes each mode."""

    TALLY = "kTally"
    PROBE = "kProbe"
    SPARSE = "kSparse"


class Role(NamedTuple):
    """One colour's part in a section's joins: its queens, and whether it tallies or probes."""

    size: int
    queens: int  # The queens of the walked class.
    sliced_queens: int
    is_tally: bool
    cell_bits: int = 16

    @property
    def width(self) -> int:
        return (self.size + 1) // 2

    def survival(self, depth: int) -> float:
        """The share of the sliced list that a prefix leaves. It is a fit to counts on CPUs, and
        only steers plans and the sizes of launches, never a sum."""
        return float(
            max(0.3, 1 - 3.6 / self.size) ** (self.sliced_queens * depth * (1 + 0.04 * depth))
        )

    def placements(self, columns: int, queens: int) -> float:
        """About how many ways so many queens of one class have to stand in so many columns."""
        pairs = queens * (queens - 1) / 2
        return float(math.perm(columns, queens) * max(0.3, 1 - 3.1 / self.size) ** pairs)


class Plan(NamedTuple):
    """How a role is joined. `depth` is the number of queens in a prefix."""

    mode: Mode
    depth: int
    lane_words: int
    walked_per_block: int = 12_000

    def module(self, card: Card, role: Role) -> Module:
        options = {
            "MODE": self.mode.value,
            "DEPTH": self.depth,
            "TESTED": role.queens - self.depth,
            "WORDS": self.lane_words,
            "THREADS": card.threads,
            "CELL": f"u{role.cell_bits}",
        }
        return Module("join", tuple(options.items()))


Planner = Callable[[Role], Plan]
Plans = dict[Role, Plan]


Counts = list[int | None]
"""A count for each member, or `None` where a table's cell overflowed."""


class CardBlock(Protocol):
    """Some members' lists on a card, made as a planner says."""

    def count(
        self, odd: int, members: Sequence[int], first_step: int, stop: Stop
    ) -> Iterator[tuple[range, Counts]]:
        """Count these members beside this odd half, from this step (see division/parts.py) to the
        last. Yields the steps that it has just done, with what they counted."""


def tile_bytes(squares: int, lane_words: int) -> int:
    """The shared memory of a tile: for each square, the words of 32 lanes and of a spare one."""
    return squares * 33 * 4 * lane_words


def guess(card: Card, role: Role) -> Plan:
    """Choose a mode and a depth from the expected size of a group."""
    is_lopsided = role.sliced_queens * 4 > role.size + 5 and role.queens > 3
    if is_lopsided and not role.is_tally:
        return _sparse(card, role)
    return _dense(card, role)


def rivals(card: Card, role: Role) -> list[Plan]:
    """The other plans that are worth timing: a step deeper or shallower, and the other probe."""
    first = guess(card, role)
    plans = [_fitted(card, role, first.mode, first.depth + step) for step in (-1, 1)]
    if not role.is_tally:
        plans += [_dense(card, role), _sparse(card, role)]
    return [plan for plan in dict.fromkeys(plans) if plan != first]


def shallow_planners(plans: Collection[Plan]) -> list[Planner]:
    """Planners for a small board, which between them use each mode and width of these plans."""

    def planner(probe: Mode, lane_words: int, role: Role) -> Plan:
        return Plan(Mode.TALLY if role.is_tally else probe, 1, lane_words)

    probes = sorted({plan.mode for plan in plans} - {Mode.TALLY})
    widths = sorted({plan.lane_words for plan in plans})
    return [partial(planner, probe, lane_words) for probe in probes for lane_words in widths]


def _sparse(card: Card, role: Role) -> Plan:
    return _fitted(card, role, Mode.SPARSE, min(role.queens - 3, 3 if role.size < 26 else 4))


def _dense(card: Card, role: Role) -> Plan:
    group, depth = role.placements(role.sliced_queens, role.sliced_queens), 0
    while depth < role.queens - 3 and group * role.survival(depth + 1) >= 10:
        depth += 1
    return _fitted(card, role, Mode.TALLY if role.is_tally else Mode.PROBE, depth)


def _fitted(card: Card, role: Role, mode: Mode, depth: int) -> Plan:
    """The nearest depth that the source allows, with the widest tile that shared memory holds.

    Even a narrow tile of size 29 or more passes 64 KB at depth 0. Each step deeper drops a row.
    """
    least = max(0, role.queens - MOST_TESTED)
    for each in range(max(least, min(depth, role.queens - 1)), role.queens):
        squares = role.width * (role.width - each)
        for lane_words in (WIDE, NARROW):
            survivors = 4096 * lane_words
            if tile_bytes(squares, lane_words) + survivors <= card.shared_bytes:
                return Plan(mode, each, lane_words)
    raise NotImplementedError("no tile of this class fits in shared memory")
