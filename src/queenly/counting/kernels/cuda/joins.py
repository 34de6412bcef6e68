"""The host's side of the filtered join: one colour's lists, and the launches that join them."""

import copy
import math
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from queenly.counting.division.open_squares import OpenSquares
from queenly.counting.division.row_sets import EVEN, ODD, central_rows, half_of
from queenly.counting.kernels.cuda.cards import Array, Card, Module
from queenly.counting.kernels.cuda.plans import Mode, Plan, Role, tile_bytes

WHITE, BLACK = 0, 1
LISTS = Module("lists")
NO_GROUP = 0xFFFF
MOST_BRANCHES = 1 << 24  # What a key has room for. A sparse probe never reads them from it.
MOST_SPARSE_BRANCHES = 1 << 30
MOST_PLACEMENTS = 1 << 31  # A place in a list is a C int. The bounds in join.cu rest on this too.
MOST_TILES = 0xFFFF  # A grid's second side. A block goes on to the tiles past it.
STARTS_BYTES = 1 << 28  # The most that one launch of `place_survivors` may write.

# The cycles of a multiprocessor that each thing may take, for keeping launches short. They are
# counted from the source, on the high side, and have not been measured.
LISTING_CYCLES = 30  # One placement that a thread lists.
WALKING_CYCLES = 100  # One walked placement against one tile.
TILE_CYCLES = 20_000  # Slicing a tile, or going over 32 × 32 words or cells.


class ClassRow(NamedTuple):
    """One row of a class, as `ClassRow` in common.cuh."""

    allowed: int
    rising: int  # Its first diagonal of each kind.
    falling: int


class SlicedList(NamedTuple):
    """The placements of the sliced class, as `Sliced` in join.cu."""

    taken: Array
    group_of_word: Array
    safe: Array
    stretch_starts: Array
    words: int
    stretches: int
    groups: int


class Family(NamedTuple):
    """A block's walked lists, and the members of one family among them, as `Walked` in join.cu."""

    classes: Array
    keys: Array
    branch_starts: Array
    width: int
    prefixes: int
    groups: int
    tile_rows: int
    squares: int
    members: Array
    first_squares: Array
    first: int
    end: int
    bundle: int  # The members that one thread block takes.


def set_bits(half: int) -> list[int]:
    """The places of the ones in a half, which is a set of up to 16 rows or columns."""
    return [i for i in range(16) if half >> i & 1]


def divide_up(number: float, step: int) -> int:
    """Divide and round up, to at least 1: CUDA refuses an empty grid."""
    return max(1, math.ceil(number / step))


def table_cells(rows: int, columns: int) -> int:
    """The cells of one member's table, whose rows are padded as by `pitch_of` in common.cuh."""
    return rows * divide_up(columns, 16) * 16


def probe_sums(card: Card, members: int) -> Array:
    """Make the sums that a probe adds to. Each has two words, so that it can't overflow."""
    return card.xp.zeros((members, 2), np.uint64)


def read_sums(sums: Array) -> list[int]:
    """Fetch the two-word sums that `probe_sums` made, as Python's integers."""
    return [high << 64 | low for low, high in sums.tolist()]


class Colour:
    """One colour's walked lists for a block of even halves, and its joins.

    Halves are this colour's own rows. `groups` has the column halves that are wanted, in order, of
    the walked class and of the sliced one.
    """

    def __init__(
        self,
        card: Card,
        squares: OpenSquares,
        colour: int,
        role: Role,
        evens: Sequence[int],
        groups: Sequence[np.ndarray],
    ) -> None:
        self.card, self.squares, self.colour, self.role = card, squares, colour, role
        self.size, self.width = role.size, role.width
        self.classes = [self._class_of(EVEN, even) for even in evens]
        self.walked_grouping, self.sliced_grouping = map(self._grouping, groups)
        self._even_moments = np.array(
            [_moments([2 * row.rising for row in each]) for each in self.classes]
        )
        self._widest = self._widest_spread()

    def only(self, members: list[int], first_column: int) -> "Colour":
        """The same colour for a block of just these members, with the queen of its most central
        walked row in `first_column` or later. Its lists are yet to be made."""
        part = copy.copy(self)
        part.classes = [
            [central._replace(allowed=central.allowed & -1 << first_column), *others]
            for central, *others in (self.classes[member] for member in members)
        ]
        part._even_moments = self._even_moments[members]
        return part

    def has_room(self, odd: int) -> np.ndarray:
        """For each member, whether the colour's rows and columns are spread widely enough for its
        queens to have a diagonal each. The native `Colour::has_room` is the same test."""
        both = self._even_moments + _moments([2 * i + 1 for i in set_bits(odd)])
        queens = self.role.queens + self.role.sliced_queens
        return np.asarray(3 * (_spread(*both.T) + self._widest) >= queens**2 * (queens**2 - 1))

    def list_walked(self, plan: Plan) -> None:
        """List every member's walked placements, by prefix and, unless sparse, by group."""
        card, xp, self.plan = self.card, self.card.xp, plan
        self._prefixes = self.width**plan.depth
        branches = self._prefixes * len(self.classes)
        if branches > (MOST_SPARSE_BRANCHES if plan.mode is Mode.SPARSE else MOST_BRANCHES):
            raise MemoryError("the block has too many branches")
        self._class_table = self._upload_classes(self.classes)
        common = (
            self._class_table,
            plan.depth,
            self._prefixes,
            self.width,
            self.walked_grouping,
            branches,
        )
        lengths = xp.zeros(branches + 1, np.uint32)
        grid = (divide_up(branches, 64),)
        cycles = 64 * self._listing_cycles(self.role.queens, plan.depth)
        launch = partial(card.launch, LISTS, "list_walked", grid, 64, cycles=cycles)
        launch((*common, lengths[1:], None))
        total = int(lengths.sum(dtype=np.uint64))
        if total >= MOST_PLACEMENTS:
            raise MemoryError("the block has too many placements")
        self._branch_starts = xp.cumsum(lengths, dtype=np.uint32)
        self._branch_length = total / max(1, int(xp.count_nonzero(lengths)))
        self._keys = xp.empty(total + 1, np.uint64)
        launch((*common, self._branch_starts, self._keys))
        if plan.mode is not Mode.SPARSE:
            self._keys[:total].sort()
        self._lay_out_tiles(plan.depth)

    def list_sliced(self, odd: int, groups: int) -> SlicedList:
        """List the sliced placements of the first so many groups. Each group is padded to whole
        words, with placements that attack every square."""
        card, xp = self.card, self.card.xp
        depth = min(5, max(0, self.role.sliced_queens - 2))
        prefixes, squares = self.width**depth, self._upload_classes([self._class_of(ODD, odd)])
        grid = (divide_up(prefixes, 128),)
        common = squares, depth, prefixes, self.width, self.sliced_grouping, groups
        lengths = xp.zeros(groups + 1, np.uint32)
        cycles = 128 * self._listing_cycles(self.role.sliced_queens, depth)
        launch = partial(card.launch, LISTS, "list_sliced", grid, 128, cycles=cycles)
        launch((*common, lengths[1:], None, None))
        starts = xp.cumsum((lengths + 31) // 32, dtype=np.uint32)
        words = int(starts[-1])
        if 32 * words >= MOST_PLACEMENTS:
            raise MemoryError("the sliced list has too many placements")
        taken = xp.full(32 * words + 1, 2**64 - 1, np.uint64)
        group_of_word = xp.empty(words + 1, np.uint16)
        launch((*common, starts * 32, taken, group_of_word))

        rows = 1 + max(max(family, default=0) for family in self._tile_rows)
        safe = xp.empty(rows * self.width * words + 1, np.uint32)
        any_row = self.classes[0][0]
        arguments = taken, words, self.width, any_row.rising + any_row.falling, safe
        squares_grid = divide_up(words, 32), rows
        card.launch(LISTS, "slice_squares", squares_grid, 32, arguments, cycles=TILE_CYCLES)
        if self.plan.mode is Mode.SPARSE:
            step = 128 if self.plan.depth > 3 else 32
            starts = card.upload(np.append(np.arange(0, words, step), words).astype(np.uint32))
        return SlicedList(taken, group_of_word, safe, starts, words, len(starts) - 1, groups)

    def join(
        self, sliced: SlicedList, needed: int, members: list[int], tables: Array, sums: Array
    ) -> None:
        """Join the first `needed` groups of each member with the sliced list.

        A tally adds its fits to the member's table, and their number to its entry in `sums`. A
        probe weighs its fits by the member's table, and adds them to `probe_sums`.
        """
        card = self.card
        assert 8 * tables.itemsize == self.role.cell_bits
        numbers = card.upload(np.array(members, np.uint32))
        first_squares = card.upload(self._first_squares[members])
        lists = self._class_table, self._keys, self._branch_starts, self.width, self._prefixes
        most = divide_up(self.plan.walked_per_block, max(1, round(self._branch_length)))
        card.synchronize()  # The other streams don't wait for the one that made the lists.
        try:
            end = 0
            for family, slots in groupby(members, self._families.__getitem__):
                count = len(list(slots))
                first, end = end, end + count
                rows = self._tile_rows[family]
                tile = sum(row << 4 * i for i, row in enumerate(rows)), len(rows) * self.width
                bundle = divide_up(count, divide_up(count, most))
                walked = Family(*lists, needed, *tile, numbers, first_squares, first, end, bundle)
                with card.next_stream():
                    self._join_family(sliced, walked, tables, sums)
        finally:
            card.synchronize()  # No array may be freed while a launch still reads it.

    def _join_family(self, sliced: SlicedList, family: Family, tables: Array, sums: Array) -> None:
        card, plan = self.card, self.plan
        launch = partial(card.launch, plan.module(card, self.role))
        padding = 0 if plan.mode is Mode.SPARSE else sliced.groups / 2
        words = sliced.words * self.role.survival(plan.depth) + padding
        tiles = min(divide_up(words, 32 * plan.lane_words), MOST_TILES)
        bundles = divide_up(family.end - family.first, family.bundle)
        shared = tile_bytes(family.squares, plan.lane_words)
        filtering = TILE_CYCLES + sliced.words * (plan.depth + 1)
        walking = TILE_CYCLES + WALKING_CYCLES * family.bundle * self._branch_length
        cycles = filtering / tiles + walking
        at_once = min(self._prefixes, STARTS_BYTES // (4 * sliced.stretches + 4))
        starts = card.xp.empty(at_once * (sliced.stretches + 1), np.uint32)
        for prefix in range(0, self._prefixes, at_once):
            prefixes = min(at_once, self._prefixes - prefix)
            common = sliced, family, prefix, starts
            launch("place_survivors", (prefixes,), card.threads, common, cycles=filtering)
            grid, arguments = (prefixes, tiles, bundles), (*common, tiles, tables, sums)
            launch("join", grid, card.threads, arguments, cycles=cycles, shared=shared)

    def _listing_cycles(self, queens: int, depth: int) -> float:
        """The cycles of one thread that lists all the placements with one prefix."""
        return LISTING_CYCLES * (1 + self.role.placements(self.width - depth, queens - depth))

    def _lay_out_tiles(self, depth: int) -> None:
        """A family's tile holds the rows after its prefix. Each member tests some of those."""
        order = [row // 2 for row in central_rows(self.size, EVEN)]
        self._families = [tuple(row.rising for row in each[:depth]) for each in self.classes]
        self._tile_rows: dict[tuple[int, ...], list[int]] = {}
        first_squares = []
        for family, rows in zip(self._families, self.classes, strict=True):
            later = order[order.index(family[-1]) + 1 :] if family else order
            self._tile_rows[family] = later
            firsts = [later.index(row.rising) * self.width for row in rows[depth:]]
            first_squares.append(int.from_bytes(bytes(firsts), "little"))
        self._first_squares = np.array(first_squares, np.uint64)

    def _grouping(self, sets: np.ndarray) -> Array:
        numbers = np.full(1 << self.width, NO_GROUP, np.uint16)
        numbers[sets] = range(len(sets))
        return self.card.upload(numbers)

    def _class_of(self, parity: int, half: int) -> list[ClassRow]:
        odd_columns = parity ^ self.colour
        return [
            ClassRow(
                half_of(self.squares.allowed[row] & self.squares.columns, odd_columns),
                (row + odd_columns) // 2,
                (self.size - 1 - row + odd_columns) // 2,
            )
            for row in central_rows(self.size, parity)
            if half >> row // 2 & 1
        ]

    def _upload_classes(self, classes: Sequence[list[ClassRow]]) -> Array:
        table = np.zeros((len(classes), 1 + 16 * 3), np.int32)
        table[:, 0] = queens = len(classes[0])
        table[:, 1 : 1 + 3 * queens] = np.reshape(classes, (len(classes), -1))
        return self.card.upload(table)

    def _widest_spread(self) -> int:
        """The greatest spread of this colour's columns: each half keeps to its two ends."""
        ends = []
        for parity in EVEN, ODD:
            lines = [2 * i + parity for i in set_bits(half_of(self.squares.columns, parity))]
            count = self.role.queens if parity == self.colour else self.role.sliced_queens
            ends.append(
                [lines[:low] + lines[len(lines) - count + low :] for low in range(count + 1)]
            )
        return int(max(_spread(*_moments(even + odd)) for even in ends[EVEN] for odd in ends[ODD]))


def _moments(lines: Sequence[int]) -> tuple[int, int, int]:
    return len(lines), sum(lines), sum(line * line for line in lines)


def _spread(count: Any, total: Any, squares: Any) -> Any:
    """The sum, over pairs of lines, of their distance squared."""
    return count * squares - total * total
