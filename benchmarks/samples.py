"""The seconds that one thread needs for a long count, estimated from samples of its work.

In each section, pieces are picked in proportion to their expected cost. A sample is the batch
around such a piece, with one of its odd halves.
"""

import json
import subprocess
import time
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate, chain, groupby
from pathlib import Path
from typing import NamedTuple

from queenly import Board
from queenly._native import counting as native
from queenly.counting import kernels
from queenly.counting.division import Division
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.kernels.budget import MOST_LIST_BYTES, Budget

GOLDEN = 0.6180339887
STOP = native.Stop()

# Run by another installation's Python. It times blocks one by one, as commit 604b026 counts them.
BLOCK_BY_BLOCK = """
import json, sys, time
from queenly._native import counting as native
puzzle, kernel, calls = json.load(sys.stdin)
for evens, odd, members in calls:
    block = native.Block(native.Puzzle(*puzzle), True, evens, kernel)
    block.prepare(members, native.Stop())
    start = time.perf_counter()
    block.count(odd, members, native.Stop())
    print(time.perf_counter() - start)
"""


class Sample(NamedTuple):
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
            yield Sample(list(blocks[first : first + most]), odd, share / wanted / each)


def members(division: Division, evens: tuple[int, ...], odd: int) -> list[int]:
    return [number for number, times in enumerate(division.multipliers(evens, odd)) if times]


def by_row_sets(size: int, count: int) -> float:
    """Walked lists are built before the clock starts: a real count uses each hundreds of times."""
    division, estimate = Halves(Board(size)), 0.0
    budget = Budget.of(division, 1, 1)
    allowance = native.Allowance(
        list_bytes=min(budget.list_bytes, MOST_LIST_BYTES), table_bytes=budget.table_bytes
    )
    for sample in samples(division, count):
        puzzle = native.Puzzle(*division.open_squares)
        wanted = members(division, sample.evens, sample.odd)
        block = native.Block(puzzle, True, sample.evens, kernels.choose().name, allowance)
        block.prepare(wanted, STOP)
        start = time.perf_counter()
        block.count(sample.odd, wanted, STOP)
        estimate += (time.perf_counter() - start) / len(sample.evens) * sample.scale
    return estimate


def by_necklaces(size: int, count: int, most: int | None = None) -> float:
    """Lists are built on the clock. With `most`, a sample has only so many necklaces, which then
    share less work than in a real count. Both make the estimate too high."""
    division, estimate = Necklaces(Board(size)), 0.0
    counter = kernels.choose().counter(division)
    for sample in samples(division, count):
        wanted = members(division, sample.evens, sample.odd)
        timed = wanted[len(wanted) // 2 :][:most] if most else wanted
        start = time.perf_counter()
        counter.counts(sample.evens, sample.odd, timed, STOP)
        seconds = (time.perf_counter() - start) * len(wanted) / max(len(timed), 1)
        estimate += seconds / len(sample.evens) * sample.scale
    return estimate


def by_release(python: Path, size: int, count: int, blocks_each: int = 2) -> float:
    """Another installation, on the samples of `by_row_sets`: on a few blocks from across each."""
    division, calls, scales = Halves(Board(size)), [], []
    for sample in samples(division, count):
        step = -(-len(sample.blocks) // blocks_each)
        blocks = sample.blocks[step // 2 :: step]
        calls += [(evens, sample.odd, members(division, evens, sample.odd)) for evens in blocks]
        # Symmetry leaves some even halves out, and these blocks should have their fair share.
        timed = sum(len(wanted) for *_, wanted in calls[-len(blocks) :])
        share = len(members(division, sample.evens, sample.odd)) / len(sample.evens)
        scales += [sample.scale * share / max(timed, 1)] * len(blocks)
    job = json.dumps([division.open_squares, kernels.choose().name, calls])
    lines = subprocess.check_output([python, "-c", BLOCK_BY_BLOCK], input=job, text=True).split()
    return sum(float(line) * scale for line, scale in zip(lines, scales, strict=True))
