"""The seconds that one thread needs for a long count, estimated from samples of its work.

In each section, pieces are picked in proportion to their expected cost. A sample is the batch
around such a piece, with one of its odd halves.
"""

import time
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate, chain, groupby
from typing import NamedTuple

from queenly import Board
from queenly._native import counting as native
from queenly.counting import kernels
from queenly.counting.division import Division
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.division.schemes import divide
from queenly.counting.kernels.budget import MOST_LIST_BYTES
from queenly.counting.kernels.plans import Plan

GOLDEN = 0.6180339887
STOP = native.Stop()


class Sample(NamedTuple):
    section: int
    blocks: list[tuple[int, ...]]
    odd: int
    scale: float  # The sample stands for so many times the mean cost of its even halves.

    @property
    def evens(self) -> tuple[int, ...]:
        return tuple(chain(*self.blocks))


def samples(division: Division, count: int) -> Iterator[Sample]:
    """About so many, and at least one of each section."""
    counter, step = kernels.choose().counter(division), len(division) // 100_000 + 1
    every = range(0, len(division), step)
    for section, group in groupby(every, lambda number: division.place(number).section):
        # By range, which sets the cost. Block by block, even steps would meet one range each time.
        numbers = sorted(group, key=lambda number: division.place(number).range)
        share = division.section_shares[section]
        ends = list(accumulate(map(division.cost, numbers)))
        blocks, ranges, _ = division.sections[section]
        wanted, most = max(1, round(count * share)), counter.shape(section).blocks
        for sample in range(wanted):
            number = numbers[bisect(ends, (sample + 0.5) / wanted * ends[-1])]
            _, block, range_ = division.place(number)
            # No necklace has an even half that ranks below its odd one.
            lowest = range_ if isinstance(division, Necklaces) else 0
            first = max(lowest, min(block - most // 2, len(blocks) - most))
            odds = ranges[range_]
            each = division.cost(number) / len(blocks[block]) / len(odds)
            odd = odds[int(sample * GOLDEN % 1 * len(odds))]
            yield Sample(section, list(blocks[first : first + most]), odd, share / wanted / each)


def members(division: Division, evens: tuple[int, ...], odd: int) -> list[int]:
    return [number for number, times in enumerate(division.multipliers(evens, odd)) if times]


def one_thread(size: int, count: int, most: int | None = None) -> float:
    """By the scheme that `count` would take, and under the usual plans.

    A real count uses each walked list hundreds of times, so a first step builds them before the
    clock starts. Necklaces need more lists at each turn, which are built on the clock. With `most`,
    a sample has only so many members, which share less work. Both make the estimate too high.
    """
    division, estimate = divide(Board(size)), 0.0
    counter = kernels.choose().counter(division)
    room = min(counter.budget.list_bytes, MOST_LIST_BYTES)
    for sample in samples(division, count):
        wanted = members(division, sample.evens, sample.odd)
        timed = wanted[len(wanted) // 2 :][:most] if most else wanted
        joins = counter._joins(sample.section, sample.evens, Plan(), room)
        named = counter._native_members(sample.evens, timed)
        joins.round(sample.odd, named).count(0, 1, STOP)
        start = time.process_time()
        joins.round(sample.odd, named).count(0, division.steps, STOP)
        seconds = (time.process_time() - start) * len(wanted) / max(len(timed), 1)
        estimate += seconds / len(sample.evens) * sample.scale
    return estimate
