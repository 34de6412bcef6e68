"""Handing out pieces in batches, each of the shape that its kernel wants."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from queenly.counting.division import Division, Place, even_parts
from queenly.counting.division.parts import Part


class BatchShape(NamedTuple):
    """The most blocks that a batch may have. Its pieces are of one range."""

    blocks: int = 1
    # With 0, the blocks lie in one fixed span of neighbours. Or else they are any that have a piece
    # among the next so many, which keeps a shard's batches as thick as a whole count's.
    ahead: int = 0


Shape = BatchShape


class Batch(NamedTuple):
    section: int
    blocks: range  # The same for the batches that follow, though some blocks may have no piece.
    numbers: list[int]
    parts: Mapping[int, Part] = {}  # What is saved of these pieces, by number.


class Backlog:
    """Pieces still to hand out, to any number of threads. `numbers` must rise, and is read lazily.

    The batches of one span of blocks come one after another, so their lists are made once.
    `fair(number)` is the most pieces like this one that a batch may take from the other threads.
    """

    def __init__(
        self, division: Division, numbers: Iterable[int], fair: Callable[[int], int] | None = None
    ) -> None:
        self._division, self._fair = division, fair
        self._unread = ((division.place(number), number) for number in numbers)
        self._next = next(self._unread, None)
        self._by_block: dict[tuple[int, int], deque[tuple[Place, int]]] = {}
        self._lock = threading.Lock()

    def batches(self, shape: Callable[[int], BatchShape]) -> Iterator[Batch]:
        """`shape(section)` is asked anew for each batch."""
        return iter(lambda: self.take(shape), None)

    def take(self, shape: Callable[[int], BatchShape]) -> Batch | None:
        with self._lock:
            if self._by_block:
                section, block = next(iter(self._by_block))
            elif self._next:
                section, block, _ = self._next[0]
            else:
                return None
            most, blocks = shape(section), range(len(self._division.sections[section].blocks))
            if not most.ahead:
                blocks = span(block, len(blocks), most.blocks)
                self._read_up_to(section, blocks.stop)
            elif not self._by_block:
                read = 0
                while read < most.ahead and self._next and self._next[0].section == section:
                    read += self._read_up_to(section, self._next[0].block + 1)
            return Batch(section, blocks, self._pop(blocks, most.blocks))

    def _read_up_to(self, section: int, block: int) -> int:
        """Return how many pieces that was."""
        read = 0
        while self._next and self._next[0][:2] < (section, block):
            self._by_block.setdefault(self._next[0][:2], deque()).append(self._next)
            self._next, read = next(self._unread, None), read + 1
        return read

    def _pop(self, blocks: range, most: int) -> list[int]:
        firsts = [waiting[0] for (_, block), waiting in self._by_block.items() if block in blocks]
        lowest = min(place.range for place, _ in firsts)
        pieces = [(place, number) for place, number in firsts if place.range == lowest]
        if self._fair:
            most = min(most, self._fair(pieces[0][1]))
        taken = even_parts(pieces, most)[0]
        for place, _ in taken:
            self._by_block[place[:2]].popleft()
            if not self._by_block[place[:2]]:
                del self._by_block[place[:2]]
        return [number for _, number in taken]


def span(block: int, blocks: int, most: int) -> range:
    """The part that holds this block, among the `even_parts` of so many blocks."""
    parts = -(-blocks // most)
    part = ((block + 1) * parts - 1) // blocks
    return range(blocks * part // parts, blocks * (part + 1) // parts)
