"""Counting by necklaces on a card. Each turn costs one join as white and one as black: tallies if
its first row is light, and probes if it is heavy.

Of the light colour's columns, x is the half that its walked class uses, and y the other. The heavy
colour walks what y leaves, and slices what x leaves.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, chain, pairwise
from math import comb
from typing import NamedTuple

import numpy as np

from queenly._native.counting import Stop, Stopped
from queenly.counting.division import STEPS_OF_A_JOIN
from queenly.counting.division.necklaces import (
    Necklaces,
    halves_by_rank,
    least_turn,
    rank,
    reverse,
    turned,
)
from queenly.counting.division.row_sets import centre_first
from queenly.counting.kernels.cuda.cards import Array, Card, Module
from queenly.counting.kernels.cuda.counter import CardCounter
from queenly.counting.kernels.cuda.joins import (
    BLACK,
    LISTS,
    WHITE,
    Colour,
    divide_up,
    probe_sums,
    read_sums,
    table_cells,
)
from queenly.counting.kernels.cuda.plans import Counts, Planner, Role

GATHER = Module("gather")
GATHER_CYCLES = 200_000  # Of one thread block, whose 1,024 cells each read some dozens of others.
STEPS_OF_A_TURN = 2 * STEPS_OF_A_JOIN
COLOURS = WHITE, BLACK
SET, RANK, HANDEDNESS = range(3)


def roles_of(size: int, light_queens: int) -> list[Role]:
    heavy_queens = size // 2 - light_queens
    return [
        Role(size, light_queens, light_queens, is_tally=True),
        Role(size, heavy_queens, heavy_queens, is_tally=False, cell_bits=32),
    ]


@cache
def column_halves(width: int, queens: int) -> np.ndarray:
    """A row for each half, by falling rank, with the turns of one together: `ColumnHalf` of
    gather.cu. A handedness is 2, 1 or 0, and makes 2 with that of the mirror image."""
    rows = []
    for halves in reversed(halves_by_rank(width, queens)):
        their_rank = rank(width, halves[0])
        for mine, half in sorted((least_turn(width, half), half) for half in halves):
            mirrored = least_turn(width, reverse(width, half))
            rows.append((half, their_rank, (mine < mirrored) + (mine <= mirrored)))
    return np.array(rows, np.uint32)


class Turn(NamedTuple):
    """The joins of one colour at one turn, in the order of their members."""

    odd: int
    members: list[int]
    necklaces: list[int]  # Each member's place among the even halves being counted.


class Tallies(NamedTuple):
    """The light colour's tallies as white, or as black: one half of `Tallies` in gather.cu."""

    cells: Array
    x_grouping: Array
    y_grouping: Array
    rows: int
    columns: int


class LightTurns:
    """The tallies of some necklaces' light turns, numbered by turn and then by member.

    A turn is tallied when a probe first needs it. So a long call has something to save early, and
    one that is resumed late in its necklaces leaves out most of the tallies.
    """

    def __init__(
        self,
        colours: list[Colour],
        turns: list[Turn],
        shapes: list[list[int]],
        join: Callable[[Colour, Turn, int, int, Array, Array], None],
    ) -> None:
        self._colours, self._turns, self._join, self._xp = colours, turns, join, colours[0].card.xp
        self._slots = [(each, by) for by, turn in enumerate(turns) for each in turn.necklaces]
        self._number_of = {slot: number for number, slot in enumerate(self._slots)}
        self._untallied = set(range(len(turns)))
        self.overflowed: set[int] = set()  # The tallies in which a cell passed 16 bits.
        self.tallies = [
            Tallies(
                self._xp.zeros((len(self._slots), table_cells(rows, columns)), np.uint16),
                colour.walked_grouping,
                colour.sliced_grouping,
                rows,
                columns,
            )
            for colour, (rows, columns) in zip(colours, shapes, strict=True)
        ]

    def sources(self, necklace: int, by: int) -> list[int]:
        """The tallies that a heavy turn's probe needs, made now if they are not yet: that of the
        next light row, and those of the light rows just before the heavy one."""
        size = len(self._turns)
        later = (self._number_of.get((necklace, (by + step) % size)) for step in range(size))
        found = [next(each for each in later if each is not None)]
        while (before := (necklace, (by - len(found)) % size)) in self._number_of:
            found.append(self._number_of[before])
        for _, light_turn in map(self._slots.__getitem__, found):
            if light_turn in self._untallied:
                self._untallied.remove(light_turn)
                self._tally(light_turn)
        return found

    def _tally(self, by: int) -> None:
        turn = self._turns[by]
        first = self._number_of[turn.necklaces[0], by]
        for colour, (all_cells, _, _, rows, columns) in zip(
            self._colours, self.tallies, strict=True
        ):
            cells = all_cells[first : first + len(turn.members)]
            fits = self._xp.zeros(len(turn.members), np.uint64)
            self._join(colour, turn, rows, columns, cells, fits)
            is_lost = (cells.sum(axis=1, dtype=np.uint64) != fits).tolist()
            self.overflowed.update(number for number, lost in enumerate(is_lost, first) if lost)


class NecklaceBlock:
    """A `CardBlock` with the walked lists of all the even halves of some ranks: light and heavy,
    white and black.

    Even one necklace needs every turn of its even half, so a block is never less than a rank. On a
    cramped card it keeps no list, and makes those of each turn anew.
    """

    def __init__(
        self,
        card: Card,
        division: Necklaces,
        evens: Sequence[int],
        planner: Planner,
        is_cramped: bool = False,
    ) -> None:
        squares, size, queens = (
            division.open_squares,
            division.board.size,
            evens[0].bit_count(),
        )
        assert squares is not None
        self._card, self._evens, self._planner, self._is_cramped = card, evens, planner, is_cramped
        self._listed: set[Colour] = set()
        self._size, self._width, self._all = size, division.width, (1 << division.width) - 1
        ys = column_halves(division.width, queens)
        xs = ys[ys[:, HANDEDNESS] > 0]
        self._rank_of: dict[int, int] = dict(ys[:, :HANDEDNESS].tolist())
        # Only cells whose colour has column 0 are computed. Each pair is (walked, sliced).
        self._light_halves = (xs[xs[:, SET] % 2 == 1], ys), (xs, ys[ys[:, SET] % 2 == 1])
        self._heavy_halves = (ys[ys[:, SET] % 2 == 0], xs), (ys, xs[xs[:, SET] % 2 == 0])
        self._probed = [[card.upload(each) for each in pair] for pair in self._heavy_halves]
        self._members: list[dict[int, int]] = []
        both: list[list[Colour]] = []
        halves = self._light_halves, self._heavy_halves
        for role, pairs, flip in zip(roles_of(size, queens), halves, (0, self._all), strict=True):
            rows = centre_first(size, [even ^ flip for even in evens])
            groups = [[each[:, SET] ^ flip for each in pair] for pair in pairs]
            self._members.append({half: member for member, half in enumerate(rows)})
            both.append([Colour(card, squares, each, role, rows, groups[each]) for each in COLOURS])
        self._light, self._heavy = both

    def count(
        self, odd: int, members: Sequence[int], first_step: int, stop: Stop
    ) -> Iterator[tuple[range, Counts]]:
        """Yield a heavy turn at a time. A necklace's counts add up to its term over its size."""
        evens, least_rank = [self._evens[member] for member in members], self._rank_of[odd]
        later_turns = range(first_step // STEPS_OF_A_TURN, self._size)
        probes = {by: self._turn(by, odd, evens, is_heavy=True) for by in later_turns}
        probes = {by: turn for by, turn in probes.items() if turn.members}
        last_step = self._size * STEPS_OF_A_TURN
        if not probes:
            yield range(first_step, last_step), [0] * len(evens)
            return
        light = LightTurns(
            self._light,
            [self._turn(by, odd, evens, is_heavy=False) for by in range(self._size)],
            [_needed(halves, least_rank) for halves in self._light_halves],
            partial(self._join, stop),
        )
        # The steps between two turns that probe are empty, so they go with the first of the two.
        ends = first_step, *(by * STEPS_OF_A_TURN for by in list(probes)[1:]), last_step
        for (by, turn), (start, end) in zip(probes.items(), pairwise(ends), strict=True):
            sources = [light.sources(each, by) for each in turn.necklaces]
            ranks = [least_rank << 16 | self._rank_of[evens[each]] for each in turn.necklaces]
            done = max(start - by * STEPS_OF_A_TURN, 0)
            sums = self._probe(turn, done, least_rank, light.tallies, sources, ranks, stop)
            counts: Counts = [0] * len(evens)
            for necklace, turns_sum, its_sources in zip(turn.necklaces, sums, sources, strict=True):
                counts[necklace] = turns_sum if light.overflowed.isdisjoint(its_sources) else None
            yield range(start, end), counts

    def _join(
        self,
        stop: Stop,
        colour: Colour,
        turn: Turn,
        rows: int,
        columns: int,
        tables: Array,
        sums: Array,
        first_column: int = 0,
    ) -> None:
        if stop.is_set():
            raise Stopped
        members = turn.members
        if self._is_cramped or first_column:
            colour, members = colour.only(members, first_column), list(range(len(members)))
            colour.list_walked(self._planner(colour.role))
        elif colour not in self._listed:
            colour.list_walked(self._planner(colour.role))
            self._listed.add(colour)
        colour.join(colour.list_sliced(turn.odd, columns), rows, members, tables, sums)

    def _turn(self, by: int, odd: int, evens: Sequence[int], is_heavy: bool) -> Turn:
        """The necklaces in which this colour has row `by`. An odd turn is seen upside down, which
        puts the walked class back on the even rows."""
        width, flip = self._width, self._all * is_heavy
        odd = turned(width, odd ^ flip, by // 2)
        seen = [turned(width, even ^ flip, (by + 1) // 2) for even in evens]
        chosen = [each for each, even in enumerate(seen) if (odd if by % 2 else even) & 1]
        if by % 2:
            odd, seen = reverse(width, odd), [reverse(width, even) for even in seen]
        pairs = sorted((self._members[is_heavy][seen[each]], each) for each in chosen)
        if is_heavy:
            has_room = self._heavy[WHITE].has_room(odd)
            pairs = [pair for pair in pairs if has_room[pair[0]]]
        return Turn(odd, [member for member, _ in pairs], [each for _, each in pairs])

    def _probe(
        self,
        turn: Turn,
        steps_done: int,
        least_rank: int,
        tallies: list[Tallies],
        sources: list[list[int]],
        row_ranks: list[int],
        stop: Stop,
    ) -> Counts:
        """Each member's sum over the rest of the turn's steps, unless a weight passed 20 bits."""
        card, xp, slots = self._card, self._card.xp, len(turn.members)
        lists = row_ranks, [0, *accumulate(map(len, sources))], list(chain(*sources))
        uploaded = [card.upload(np.array(each, np.uint32)) for each in lists]
        sums, too_large = probe_sums(card, slots), xp.zeros(slots, np.uint64)
        first_colour, first_column = divmod(steps_done, STEPS_OF_A_JOIN)
        for colour in COLOURS[first_colour:]:
            rows, columns = _needed(self._heavy_halves[colour], least_rank)
            ys, xs = self._probed[colour]
            weights = xp.empty(slots * table_cells(rows, columns), np.uint32)
            probed = xs, ys, *uploaded, columns, rows, int(colour == BLACK), self._width
            grid = divide_up(rows, 32), divide_up(columns, 32), slots
            arguments = tuple(chain(*tallies)), probed, weights, too_large
            card.launch(GATHER, "gather", grid, 256, arguments, cycles=GATHER_CYCLES)
            self._join(stop, self._heavy[colour], turn, rows, columns, weights, sums, first_column)
            first_column = 0
            del weights, arguments  # The next colour's weights take their room.
        results = zip(read_sums(sums), too_large.tolist(), strict=True)
        return [None if is_lost else count for count, is_lost in results]


def _needed(both_halves: Sequence[np.ndarray], least_rank: int) -> list[int]:
    """How many of the halves in each list rank high enough to weigh anything."""
    return [int((halves[:, RANK] >= least_rank).sum()) for halves in both_halves]


class NecklacesCounter(CardCounter):
    """A card's counter for the scheme "necklaces-1"."""

    division: Necklaces
    modules = (LISTS, GATHER)

    @property
    def turns(self) -> int:
        return self.division.board.size

    def roles(self, section: int) -> list[Role]:
        return roles_of(self.division.board.size, self.division.light_queens(section))

    def table_bytes(self, section: int) -> float:
        """A necklace has two tallies for each light row, and the weights of one turn. Only the xs
        of one handedness count, which is a little over half of them."""
        width, queens = self.division.width, self.division.light_queens(section)
        cells = 0.6 * comb(width, queens) ** 2
        return 2 * (4 * queens) * cells * queens / width + 4 * cells

    def make_block(self, section: int, evens: Sequence[int], planner: Planner) -> NecklaceBlock:
        return NecklaceBlock(self.card, self.division, evens, planner, self.is_cramped(section))
