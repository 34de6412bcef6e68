"""Handing out pieces in batches, each of the shape that its kernel wants."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import filterfalse
from typing import NamedTuple

from queenly.counting.division import Division, Place, even_parts
from queenly.counting.division.parts import Part


class BatchShape(NamedTuple):
    """The most blocks that a batch may have. Its pieces are of one range."""

    blocks: int = 1
    # With 0, the blocks lie in one fixed span of neighbours. Or else they are any that have a piece
    # among the next so many, which keeps a shard's batches as thick as a whole count's.
    ahead: int = 0


class Batch(NamedTuple):
    """Pieces of one section and one range, which a kernel counts together."""

    section: int
    blocks: range  # The same for the batches that follow, though some blocks may have no piece.
    numbers: list[int]
    parts: Mapping[int, Part] = {}  # What is saved of these pieces, by number.


class Backlog:
    """Pieces still to hand out, to any number of threads. `numbers` must rise, and is read lazily.

    `parts` are what is saved of some of them. Those pieces go first, and those that stopped at the
    same step stay together, since a kernel shares its work only among members that are in step.
    `fair(number)` is the most pieces like this one that a batch may take from the other threads.
    """

    def __init__(
        self,
        division: Division,
        numbers: Iterable[int],
        parts: Mapping[int, Part] | None = None,
        fair: Callable[[int], int] | None = None,
    ) -> None:
        self._parts = dict(parts or {})
        in_step = defaultdict(list)
        for number in sorted(self._parts):
            in_step[_stopping_point(division, self._parts[number])].append(number)
        groups = *in_step.values(), filterfalse(self._parts.__contains__, numbers)
        self._queues = deque(_Queue(division, group, fair) for group in groups)
        self._lock = threading.Lock()

    def batches(self, shape: Callable[[int], BatchShape]) -> Iterator[Batch]:
        """The batches that one thread gets. `shape(section)` is asked anew for each."""
        return iter(lambda: self._take(shape), None)

    def _take(self, shape: Callable[[int], BatchShape]) -> Batch | None:
        with self._lock:
            while self._queues:
                if batch := self._queues[0].take(shape):
                    begun = filter(self._parts.__contains__, batch.numbers)
                    return batch._replace(parts={number: self._parts[number] for number in begun})
                self._queues.popleft()
            return None


def _stopping_point(division: Division, part: Part) -> tuple[int, int, int, int]:
    """The section, the range, the odd half and the step at which the piece's batch stopped."""
    place, (evens, _) = division.place(part.number), division.halves(part.number)
    unfinished = [
        (member // len(evens), -steps)
        for member, steps in enumerate(part.steps)
        if steps < division.steps
    ]
    return place.section, place.range, *min(unfinished)


class _Queue:
    """Cuts rising numbers into batches. Those of one span of blocks come one after another, so
    that their lists are made once."""

    def __init__(
        self, division: Division, numbers: Iterable[int], fair: Callable[[int], int] | None
    ) -> None:
        self._division, self._fair = division, fair
        self._unread = ((division.place(number), number) for number in numbers)
        self._next = next(self._unread, None)
        self._by_block: dict[tuple[int, int], deque[tuple[Place, int]]] = {}

    def take(self, shape: Callable[[int], BatchShape]) -> Batch | None:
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
        """Read the pieces that lie before this block, and return how many they were."""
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
