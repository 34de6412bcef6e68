"""The scheme "necklaces-1", for empty boards of even size. docs/counting.md explains it.

A necklace is given by the two halves of the light colour's rows. A block is the even halves of one
rank, and a range is one odd half that stands for its rank. A piece is their necklaces. No odd half
ranks above its even half, so a section is a triangle: block B has the ranges 0 to B.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, count, product
from math import isqrt
from typing import NamedTuple

from queenly.board import Board, is_empty
from queenly.counting.division import (
    STEPS_OF_A_JOIN,
    Division,
    Section,
    costs,
    even_parts,
    row_sets,
)
from queenly.counting.division.row_sets import EVEN, ODD
from queenly.counting.division.shards import Shard


class Move(NamedTuple):
    """A symmetry of necklaces that leaves the even rows even."""

    by: int
    is_reversed: bool
    is_complemented: bool

    def of(self, width: int, parity: int, half: int) -> int:
        by = self.by
        if self.is_complemented:
            half ^= (1 << width) - 1
        if self.is_reversed:  # About row 0, which stays where it is.
            half, by = reverse(width, half), (by - (parity == EVEN)) % width
        return turned(width, half, by)


def turned(width: int, half: int, by: int) -> int:
    """The lines seen from line `by`, with those before it moved to the end."""
    return (half | half << width) >> by & (1 << width) - 1


def reverse(width: int, half: int) -> int:
    return row_sets.reverse(2 * width, ODD, half)


def least_turn(width: int, half: int) -> int:
    return min(turned(width, half, by) for by in range(width))


def rank(width: int, half: int) -> int:
    """The least image of a half under turning, reversing and complementing."""
    both = half, half ^ (1 << width) - 1
    return min(least_turn(width, side) for each in both for side in (each, reverse(width, each)))


@cache
def moves(width: int, queens: int) -> list[Move]:
    """The symmetries that keep the number of queens in a half."""
    complements = (False, True) if 2 * queens == width else (False,)
    return [Move(*each) for each in product(range(width), (False, True), complements)]


@cache
def halves_by_rank(width: int, queens: int) -> list[tuple[int, ...]]:
    """For each rank, from the lowest, its halves in rising order."""
    unseen, orbits = set(row_sets.subsets((1 << width) - 1, queens)), []
    while unseen:
        half = unseen.pop()
        orbit = {move.of(width, ODD, half) for move in moves(width, queens)}
        unseen -= orbit
        orbits.append(tuple(sorted(orbit)))
    return sorted(orbits, key=lambda orbit: rank(width, orbit[0]))


class Necklaces(Division):
    """A section for each number of light queens."""

    scheme = "necklaces-1"
    suits = "an empty board of even size"

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.width, self.divisor = board.size // 2, 2 * board.size
        self.steps = 2 * board.size * STEPS_OF_A_JOIN

    @staticmethod
    def takes(board: Board) -> bool:
        return board.size % 2 == 0 and is_empty(board)

    def light_queens(self, section: int) -> int:
        """How many queens the light colour has in each half of its rows, in this section."""
        return self.width // 2 - section

    def multipliers(self, evens: Sequence[int], odd: int) -> list[int]:
        """The row sets in each necklace, or 0 if a lesser even half gives the same necklace."""
        width, every = self.width, moves(self.width, odd.bit_count())
        images = [move.of(width, ODD, odd) for move in every]
        keeping = [move for move, image in zip(every, images, strict=True) if image == odd]
        same_rank, sizes = set(images), []
        for even in evens:
            # The even halves that this necklace ever has beside this odd half.
            partners = {move.of(width, EVEN, even) for move in keeping}
            if even in same_rank:  # A turn by one row swaps the halves, and so gives more.
                swapped = turned(width, even, 1)
                partners.update(
                    move.of(width, EVEN, odd)
                    for move in every
                    if move.of(width, ODD, swapped) == odd
                )
            swaps = 1 if even in same_rank else 2
            complements = 1 if 2 * odd.bit_count() == width else 2
            size = len(same_rank) * len(partners) * swaps * complements
            sizes.append(size if even == min(partners) else 0)
        return sizes

    def cost(self, number: int) -> float:
        section, block, range_ = self.place(number)
        share = len(self.sections[section].blocks[block]) * self._range_costs[section][range_]
        return share * self.section_shares[section]

    def most_members(self, section: int) -> int:
        each = costs.BALANCED_NECKLACE_SECONDS_LOST if section < 2 else costs.NECKLACE_SECONDS_LOST
        return costs.most_members(each, self.free_rows, self.is_symmetric)

    def members_counted(self, evens: Iterable[int], odd: int, steps: Iterable[int]) -> float:
        """How many members' worth of work these steps have done.

        Only a turn whose first row is heavy has work in its steps: a join for each colour.
        """
        counted = 0.0
        for even, done in zip(evens, steps, strict=True):
            heavy = row_sets.joined(even, odd) ^ (1 << self.board.size) - 1
            joins, column = divmod(done, STEPS_OF_A_JOIN)
            turn, colour = divmod(joins, 2)
            this_turn = (heavy >> turn & 1) * (colour + min(column / self.width, 1)) / 2
            counted += ((heavy % (1 << turn)).bit_count() + this_turn) / heavy.bit_count()
        return counted

    def pieces_of(self, shard: Shard) -> Iterator[int]:
        """A shard takes runs of neighbouring blocks, since their necklaces are quicker together."""
        runs = count()
        for section, first in zip(self.sections, self._starts, strict=False):
            for blocks in even_parts(range(len(section.blocks)), max(self.width // 2, 1)):
                ranges = [each for each in range(blocks[-1] + 1) if shard.has(next(runs))]
                for block in blocks:
                    row = first + _triangle(block)
                    yield from (row + each for each in ranges if each <= block)

    def _pieces_in(self, section: Section) -> int:
        return _triangle(len(section.blocks))

    def _block_and_range(self, section: Section, number: int) -> tuple[int, int]:
        block = (isqrt(8 * number + 1) - 1) // 2
        return block, number - _triangle(block)

    def _make_sections(self) -> list[Section]:
        sections = []
        for queens in range(self.width // 2, -1, -1):
            blocks = halves_by_rank(self.width, queens)
            cost = self._section_cost(sum(map(len, blocks)), queens)
            sections.append(Section(blocks, [block[:1] for block in blocks], cost))
        return sections

    def _section_cost(self, halves: int, queens: int) -> float:
        """The section's rough time: row sets, times as many cells, times a cell's cost."""
        imbalance = self.board.size - 4 * queens
        each_cell = costs.cell_cost(costs.NECKLACE_CROWDING, imbalance, imbalance <= self.width)
        return halves**4 * each_cell / (2 if imbalance == 0 else 1)

    @cached_property
    def _range_costs(self) -> list[list[float]]:
        """For each section and range, the share of the section that one even half takes."""
        shares = []
        for section in self.sections:
            sizes = [len(block) for block in section.blocks]
            # Column halves that rank below the odd half weigh nothing, and are left out.
            left = list(accumulate(reversed(sizes)))[::-1]
            times = [size * halves**2 for size, halves in zip(sizes, left, strict=True)]
            whole = sum(cost * halves for cost, halves in zip(times, left, strict=True))
            shares.append([cost / whole for cost in times])
        return shares


def _triangle(rows: int) -> int:
    return rows * (rows + 1) // 2
