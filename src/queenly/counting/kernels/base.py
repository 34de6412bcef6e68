"""What every kernel offers."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from queenly._native.counting import Stop
from queenly.counting.division import Division
from queenly.counting.division.batches import Backlog, Batch, BatchShape
from queenly.counting.division.job import DonePiece, Gain, device_of
from queenly.counting.division.parts import Part, Scoresheet
from queenly.counting.division.schemes import NECKLACES_FROM
from queenly.errors import MachineError

Kind = TypeVar("Kind", bound=Division, covariant=True)


class DeviceFailure(MachineError):
    """A device is of no more use to this count, though others may be."""

    def __init__(self, counter: str, how: str) -> None:
        super().__init__(counter, how)
        self.counter, self._how = counter, how

    def __str__(self) -> str:
        return f"the {device_of(self.counter)} {self._how}"

    def ends_the_count(self, is_asked: bool) -> bool:
        """A kernel that the caller named is not quietly replaced."""
        return is_asked


class DeviceFull(DeviceFailure):
    """A device has too little memory for even one block."""

    def ends_the_count(self, is_asked: bool) -> bool:
        return False


class Counter(ABC, Generic[Kind]):
    """Sums the pieces of one division, on one device, from any number of threads.

    What it keeps between batches only saves time: a sum depends on nothing but the piece.
    """

    patience: float | None = None  # The seconds to wait for it to stop, if it may take longer.

    def __init__(self, division: Kind, name: str) -> None:
        self.division = division
        self.name = name  # See `kernel_of`.

    def shape(self, section: int) -> BatchShape:
        """How it wants this section's pieces batched. Any other shape is only slower."""
        return BatchShape()

    @abstractmethod
    def advance(self, batch: Batch, stop: Stop) -> Iterator[Scoresheet]:
        """Count the batch, going on from its parts. A scoresheet comes each time that it has
        gained, and last when all its pieces are finished. Each piece is on only one sheet.

        Raises `Stopped` soon after `stop` is set.
        """

    def finish(self, batches: Iterable[Batch], stop: Stop) -> Iterator[Gain]:
        """Count the batches. A piece comes as a part each time that it gains, and last as done."""
        for batch in batches:
            latest = {number: Part(number, (), ()) for number in batch.numbers} | {**batch.parts}
            unfinished, start = set(batch.numbers), time.perf_counter()
            for sheet in self.advance(batch, stop):
                sums = {n: total for n, total in sheet.sums().items() if n in unfinished}
                parts = [part for part in sheet.parts() if _differs(part, latest[part.number])]
                if not sums and not parts:
                    continue
                before, start = start, time.perf_counter()
                seconds = (start - before) / (len(sums) + len(parts))
                for number, total in sums.items():
                    unfinished.remove(number)
                    yield DonePiece(number, total, *self._signature(latest[number], seconds))
                for number, steps, counts, share, *_ in parts:
                    signature = self._signature(latest[number], seconds)
                    latest[number] = Part(number, steps, counts, share, *signature)
                    yield latest[number]
            if unfinished:
                raise AssertionError(f"{self.name} left piece {min(unfinished)} unfinished")

    def _signature(self, before: Part, seconds: float) -> tuple[tuple[str, ...], float, int]:
        """Who has counted a piece, for how long, and when, once this counter has added to it."""
        counted_by = tuple(dict.fromkeys([*before.counted_by, self.name]))
        return counted_by, before.seconds + seconds, int(time.time())

    def compute(self, numbers: Iterable[int], stop: Stop | None = None) -> Iterator[DonePiece]:
        """These pieces from their start, batched as this counter likes, and so in any order."""
        batches = Backlog(self.division, sorted(numbers)).batches(self.shape)
        gains = self.finish(batches, stop or Stop())
        return (gain for gain in gains if isinstance(gain, DonePiece))

    def close(self) -> None:
        """Give back what it keeps on its device."""


def _differs(part: Part, before: Part) -> bool:
    """Whether a part is news. One of a piece that is not begun is none."""
    return part.steps != before.steps and bool(part.share or before.share)


class Kernel(ABC):
    """One way to count, such as an instruction set or the GPUs. It makes the counters."""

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
