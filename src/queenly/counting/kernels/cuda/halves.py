"""Counting by row sets on a card: tally the lighter colour, weigh that, probe with the heavier."""

from collections.abc import Iterator, Sequence
from math import comb

import numpy as np

from queenly._native.counting import Stop, Stopped
from queenly.counting.division import STEPS_OF_A_JOIN
from queenly.counting.division.halves import Halves
from queenly.counting.division.open_squares import OpenSquares
from queenly.counting.division.row_sets import EVEN, ODD, half_of, rank, reverse, subsets
from queenly.counting.kernels.cuda.cards import Card, Module
from queenly.counting.kernels.cuda.counter import CardCounter
from queenly.counting.kernels.cuda.joins import (
    BLACK,
    LISTS,
    TILE_CYCLES,
    WHITE,
    Colour,
    divide_up,
    probe_sums,
    read_sums,
    table_cells,
)
from queenly.counting.kernels.cuda.plans import Counts, Planner, Role

WEIGH = Module("weigh")


def roles_of(squares: OpenSquares, even_queens: int) -> dict[int, Role]:
    """Each colour's role, the lighter first, when white has so many queens on even rows."""
    size = len(squares.allowed)
    even_rows, odd_rows = (half_of(squares.rows, parity).bit_count() for parity in (EVEN, ODD))
    odd_queens = half_of(squares.columns, ODD).bit_count() - (even_rows - even_queens)
    queens = {
        WHITE: (even_queens, odd_queens),
        BLACK: (even_rows - even_queens, odd_rows - odd_queens),
    }
    lighter, heavier = sorted(queens, key=lambda colour: sum(queens[colour]))
    return {each: Role(size, *queens[each], each == lighter) for each in (lighter, heavier)}


class Symmetry:
    """White's column halves, numbered by falling rank, as in native/counting/symmetry.h."""

    def __init__(self, squares: OpenSquares, is_weighted: bool, white: Role) -> None:
        self.size, self.is_weighted = white.size, is_weighted
        self._lines = [half_of(squares.columns, parity) for parity in (EVEN, ODD)]
        self.halves = [self._halves(EVEN, white.queens), self._halves(ODD, white.sliced_queens)]

    def row_ranks(self, evens: np.ndarray, odd: int) -> np.ndarray:
        """The rank of each row set that this odd half makes with one of `evens`, which has a row
        for each even half: the half itself, its reverse and its rank."""
        if self.size % 2:
            upside_down = reverse(self.size, ODD, odd) << 16 | evens[:, 1]
            ranks = np.minimum(odd << 16 | evens[:, 0], upside_down)
        else:
            other = rank(self.size, ODD, odd)
            ranks = np.minimum(evens[:, 2], other) << 16 | np.maximum(evens[:, 2], other)
        return np.asarray(ranks, np.uint32)

    def needed(self, parity: int, odd: int) -> int:
        """How many of the column halves have any weight beside this odd half of the rows."""
        ranks = self.halves[parity][:, 1]
        return (
            int((ranks >= rank(self.size, ODD, odd)).sum()) if self._is_cut(parity) else len(ranks)
        )

    def groups(self, colour: int) -> list[np.ndarray]:
        """The colour's own column halves: of its walked class, and of its sliced one."""
        parities = colour, 1 - colour
        return [self.halves[each][:, 0] ^ self._lines[each] * colour for each in parities]

    def _halves(self, parity: int, queens: int) -> np.ndarray:
        """A row for each group: its set, its rank, and whether it is a palindrome."""
        size, sets = self.size, sorted(subsets(self._lines[parity], queens))
        if self._is_cut(parity):
            sets = [each for each in sets if size % 2 == 0 or each <= reverse(size, parity, each)]
            sets.sort(key=lambda each: -rank(size, parity, each))
        rows = [(s, rank(size, parity, s), s == reverse(size, parity, s)) for s in sets]
        return np.array(rows, np.uint32)

    def _is_cut(self, parity: int) -> bool:
        return self.is_weighted and (parity == ODD or self.size % 2 == 0)


class RowSetBlock:
    """A `CardBlock` of row sets: even halves whose walked lists stay on the card."""

    def __init__(
        self, card: Card, division: Halves, evens: Sequence[int], planner: Planner
    ) -> None:
        squares, size = division.open_squares, division.board.size
        assert squares is not None
        self._card, self._squares, self._planner, self._is_listed = (
            card,
            squares,
            planner,
            False,
        )
        roles = roles_of(squares, evens[0].bit_count())
        self._symmetry = symmetry = Symmetry(squares, division.is_symmetric, roles[WHITE])
        self._halves = [card.upload(halves) for halves in symmetry.halves]
        self._evens = np.array(
            [(even, reverse(size, EVEN, even), rank(size, EVEN, even)) for even in evens], np.uint32
        )
        self._lighter, self._heavier = (
            Colour(
                card,
                squares,
                colour,
                role,
                [self._own(colour, EVEN, even) for even in evens],
                symmetry.groups(colour),
            )
            for colour, role in roles.items()
        )

    def count(
        self, odd: int, members: Sequence[int], first_step: int, stop: Stop
    ) -> Iterator[tuple[range, Counts]]:
        if stop.is_set():
            raise Stopped
        yield range(first_step, STEPS_OF_A_JOIN), self._count(odd, members, first_step)

    def _count(self, odd: int, members: Sequence[int], first_column: int) -> Counts:
        card, xp, symmetry = self._card, self._card.xp, self._symmetry
        lighter, heavier = self._lighter, self._heavier
        light_odd, heavy_odd = (self._own(each.colour, ODD, odd) for each in (lighter, heavier))
        has_room = heavier.has_room(heavy_odd)
        wanted = [member for member in members if has_room[member]]
        if not wanted:
            return [0] * len(members)
        self._prepare()
        probing = wanted
        if first_column:  # A CPU began these members, and has counted the columns before this one.
            heavier, probing = heavier.only(wanted, first_column), list(range(len(wanted)))
            heavier.list_walked(self._planner(heavier.role))
        rows, columns = (symmetry.needed(each.colour, odd) for each in (lighter, heavier))
        light, heavy = lighter.list_sliced(light_odd, columns), heavier.list_sliced(heavy_odd, rows)
        tallies = xp.zeros(len(wanted) * table_cells(rows, columns), np.uint16)
        weights = xp.empty(len(wanted) * table_cells(columns, rows), np.uint16)
        fits, sums = xp.zeros(len(wanted), np.uint64), probe_sums(card, len(wanted))

        lighter.join(light, rows, wanted, tallies, fits)
        row_ranks = card.upload(symmetry.row_ranks(self._evens[wanted], odd))
        table = tallies, rows, columns, int(lighter.colour == WHITE)
        weighing = symmetry.size if symmetry.is_weighted else 0, row_ranks, *self._halves
        grid = divide_up(columns, 32), divide_up(rows, 32), len(wanted)
        arguments = *table, *weighing, weights, fits
        card.launch(WEIGH, "weigh", grid, 256, arguments, cycles=TILE_CYCLES)
        heavier.join(heavy, columns, probing, weights, sums)
        # Weighing takes the cells off `fits`, so what is left there is what passed 16 bits.
        results = zip(wanted, read_sums(sums), fits.tolist(), strict=True)
        counts = {member: None if lost else count for member, count, lost in results}
        return [counts.get(member, 0) for member in members]

    def _prepare(self) -> None:
        if not self._is_listed:
            for colour in self._lighter, self._heavier:
                colour.list_walked(self._planner(colour.role))
            self._is_listed = True

    def _own(self, colour: int, parity: int, white_half: int) -> int:
        return white_half ^ half_of(self._squares.rows, parity) * colour


class HalvesCounter(CardCounter):
    """A card's counter for the scheme "halves-1", and for chunks."""

    division: Halves
    modules = (LISTS, WEIGH)

    def roles(self, section: int) -> list[Role]:
        assert self.division.open_squares is not None
        even_queens = self.division.sections[section].blocks[0][0].bit_count()
        return list(roles_of(self.division.open_squares, even_queens).values())

    def table_bytes(self, section: int) -> float:
        light, heavy = self.roles(section)
        cells = comb(light.queens + heavy.queens, light.queens)
        return 4 * cells * comb(light.sliced_queens + heavy.sliced_queens, light.sliced_queens)

    def make_block(self, section: int, evens: Sequence[int], planner: Planner) -> RowSetBlock:
        return RowSetBlock(self.card, self.division, evens, planner)
