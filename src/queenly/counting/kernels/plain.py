"""The CPU's plain counters: slow second opinions, which count each member whole and alone."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import chain, groupby

from queenly._native import counting as native
from queenly.counting.division import Division
from queenly.counting.division.batches import Batch
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.division.parts import Scoresheet
from queenly.counting.kernels.base import Counter, Kind
from queenly.counting.kernels.overflow import necklace_in_parts, row_set_in_parts


def sheets_of(division: Division, batch: Batch) -> Iterator[Scoresheet]:
    """A scoresheet for each range that has pieces in the batch."""
    by_range = sorted((division.place(number).range, number) for number in batch.numbers)
    for _, pieces in groupby(by_range, lambda each: each[0]):
        yield Scoresheet(division, [number for _, number in pieces], batch.parts)


class PlainCounter(Counter[Kind]):
    def advance(self, batch: Batch, stop: native.Stop) -> Iterator[Scoresheet]:
        for sheet in sheets_of(self.division, batch):
            for odd in sheet.odds:
                members = list(chain(*sheet.waiting(odd).values()))
                sheet.restart(odd, members)
                counts = [self.count_alone(sheet.evens[member], odd, stop) for member in members]
                sheet.add(odd, members, range(self.division.steps), counts)
                yield sheet

    @abstractmethod
    def count_alone(self, even: int, odd: int, stop: native.Stop) -> int:
        """The count of one member of a piece, however large its numbers grow."""


class PlainHalves(PlainCounter[Halves]):
    """The colour split with no join."""

    def count_alone(self, even: int, odd: int, stop: native.Stop) -> int:
        def count(puzzle: native.Puzzle) -> int:
            return native.count_plainly(puzzle, self.division.is_symmetric, even, odd, stop)

        return row_set_in_parts(self.division.open_squares, even, odd, count)


class PlainNecklaces(PlainCounter[Necklaces]):
    """The portable join's sparse probes, one necklace at a time and with no list kept."""

    def count_alone(self, even: int, odd: int, stop: native.Stop) -> int:
        size, allowance = self.division.board.size, native.Allowance(sparse=True)
        section = native.Necklaces(size, odd.bit_count(), True, "portable", allowance)
        return necklace_in_parts(section, even, odd, range(self.division.steps), stop)
