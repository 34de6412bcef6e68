"""The scheme "halves-1": a piece is the row sets of a block of even halves and a range of odd."""

from collections.abc import Iterator, Sequence

from queenly.counting.division import Division, Section, costs, even_parts, row_sets
from queenly.counting.division.row_sets import EVEN, ODD

# For boards with up to so many rows to fill: the even halves and the odd halves of a piece. The
# first is as many as have lists that fit in memory, and the second keeps a piece to minutes.
_SHAPES = {20: (256, 1), 22: (128, 1), 24: (40, 8), 26: (10, 16), 28: (2, 16), 32: (1, 4)}


class Halves(Division):
    """Any board's row sets, with a section for each number of white queens."""

    scheme = "halves-1"

    def multipliers(self, evens: Sequence[int], odd: int) -> list[int]:
        if self.is_symmetric:
            return row_sets.orbit_sizes(self.board.size, evens, odd)
        return [1] * len(evens)

    def cost(self, number: int) -> float:
        place = self.place(number)
        section, power = self.sections[place.section], 1 + self._cuts()
        before, after = (1 - i / len(section.ranges) for i in (place.range, place.range + 1))
        share = (before**power - after**power) / len(section.blocks)
        return share * self.section_shares[place.section]

    def most_members(self, section: int) -> int:
        return costs.most_members(costs.ROW_SET_SECONDS_LOST, self.free_rows, self.is_symmetric)

    def _cuts(self) -> int:
        """How many of the other three halves symmetry cuts down as the odd half's rank rises."""
        return 0 if not self.is_symmetric else 1 if self.board.size % 2 else 3

    def _make_sections(self) -> list[Section]:
        block, range_ = next(shape for most, shape in _SHAPES.items() if self.free_rows <= most)
        sections = []
        # Most of the work is where the colours share the queens evenly.
        for evens, odds in sorted(self._halves(), key=lambda pair: self._imbalance(*pair)):
            blocks = even_parts(row_sets.centre_first(self.board.size, evens), block)
            cost = self._section_cost(evens, odds)
            sections.append(Section(blocks, even_parts(odds, range_), cost))
        return sections

    def _section_cost(self, evens: list[int], odds: list[int]) -> float:
        """The section's rough time: row sets, times about as many cells, times a cell's cost."""
        imbalance = self._imbalance(evens, odds)
        each_cell = costs.cell_cost(costs.ROW_SET_CROWDING, imbalance, self._has_room(evens, odds))
        is_halved = self.is_symmetric and imbalance == 0  # The two colours mirror each other.
        return (len(evens) * len(odds)) ** 2 * each_cell * (2 if is_halved else 1)

    def _has_room(self, evens: list[int], odds: list[int]) -> bool:
        return 2 * self._imbalance(evens, odds) <= self.free_rows

    def _imbalance(self, evens: list[int], odds: list[int]) -> int:
        return abs(2 * (evens[0].bit_count() + odds[0].bit_count()) - self.free_rows)

    def _halves(self) -> Iterator[tuple[list[int], list[int]]]:
        """For each number of white queens: the even halves, and the odd halves by rising rank."""
        if self.open_squares is None:
            return
        size = self.board.size
        even_rows, odd_rows = (
            row_sets.half_of(self.open_squares.rows, each) for each in (EVEN, ODD)
        )
        # The parity law: the odd columns that white leaves go to black queens on even rows.
        surplus = (
            row_sets.half_of(self.open_squares.columns, ODD).bit_count() - even_rows.bit_count()
        )
        for queens in range(even_rows.bit_count() + 1):
            odds = row_sets.subsets(odd_rows, queens + surplus)
            if self.is_symmetric:
                odds = [odd for odd in odds if row_sets.leads(size, odd)]
                odds.sort(key=lambda odd: row_sets.rank(size, ODD, odd))
            if odds:
                yield row_sets.subsets(even_rows, queens), odds
