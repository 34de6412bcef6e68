"""What every kernel offers."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from queenly._native.counting import Stop
from queenly.counting.division import Division
from queenly.counting.division.batches import Backlog, Batch, BatchShape
from queenly.counting.division.job import DonePiece
from queenly.counting.division.parts import Scoresheet
from queenly.counting.division.schemes import NECKLACES_FROM
from queenly.errors import MachineError

Kind = TypeVar("Kind", bound=Division, covariant=True)


class DeviceFailure(MachineError):
    """A device is of no more use to this count, though others may be."""

    def __init__(self, maker: str, how: str) -> None:
        super().__init__(maker, how)
        self.maker, self._how = maker, how

    def __str__(self) -> str:
        return f"the {self.maker.partition(' ')[2]} {self._how}"

    def ends_the_count(self, is_asked: bool) -> bool:
        """A kernel that the caller named is not quietly replaced."""
        return is_asked


class DeviceFull(DeviceFailure):
    """Even one block is too much for it."""

    def ends_the_count(self, is_asked: bool) -> bool:
        return False


class Counter(ABC, Generic[Kind]):
    """Sums the pieces of one division, on one device, from any number of threads.

    What it keeps between batches only saves time: a sum depends on nothing but the piece.
    """

    patience: float | None = None  # The seconds to wait for it to stop, if it may take longer.

    def __init__(self, division: Kind, name: str) -> None:
        self.division = division
        self.name = self.maker = name

    def shape(self, section: int) -> BatchShape:
        """How it wants this section's pieces batched. Any other shape is only slower."""
        return BatchShape()

    @abstractmethod
    def advance(self, batch: Batch, stop: Stop) -> Iterator[Scoresheet]:
        """Count the batch, going on from its parts. A scoresheet comes each time that it has
        gained, and last when all its pieces are finished. Each piece is on only one sheet.

        Raises `Stopped` soon after `stop` is set.
        """

    def sums(self, batch: Batch, stop: Stop) -> Iterator[dict[int, int]]:
        """The batch's sums by piece, some at a time."""
        told: set[int] = set()
        for sheet in self.advance(batch, stop):
            if sums := {
                number: each for number, each in sheet.sums().items() if number not in told
            }:
                told.update(sums)
                yield sums

    def finish(self, batches: Iterable[Batch], stop: Stop) -> Iterator[DonePiece]:
        for batch in batches:
            start = time.perf_counter()
            for sums in self.sums(batch, stop):
                before, start = start, time.perf_counter()
                seconds = (start - before) / len(sums)
                for number, piece_sum in sums.items():
                    yield DonePiece(number, piece_sum, self.maker, seconds, int(time.time()))

    def compute(self, numbers: Iterable[int], stop: Stop | None = None) -> Iterator[DonePiece]:
        """These pieces, batched as this counter likes, and so in any order."""
        backlog = Backlog(self.division, sorted(numbers))
        return self.finish(backlog.batches(self.shape), stop or Stop())

    def count_alone(self, even: int, odd: int, stop: Stop) -> int:
        """The count of one member of a piece, however large its numbers grow. A CPU's counter
        offers it, for what overflows on other devices."""
        raise NotImplementedError

    def close(self) -> None:
        """Give back what it keeps on its device."""


class Kernel(ABC):
    name: str
    necklaces_from = NECKLACES_FROM  # The size, for a count that no other machine will go on with.

    @abstractmethod
    def counters(
        self, division: Division, threads: int, processes: int = 1
    ) -> list[Counter[Division]]:
        """A counter for each thread that it can keep busy, given so many cores. So many
        processes may be sharing the machine's memory."""

    def counter(self, division: Division) -> Counter[Division]:
        return self.counters(division, 1)[0]

    @abstractmethod
    def memory(self, division: Division) -> int:
        """The bytes of the machine's own memory without which a thread can't count."""
