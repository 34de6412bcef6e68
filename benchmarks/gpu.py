"""Proves and times a card, which should take a few minutes. It needs the extra "cuda".

With no table named, it prints all three:
  pieces     holds some pieces to the CPU, at sizes 19 to 28
  counts     times whole counts, at sizes 20 to 24
  estimates  times samples of sizes 24 to 28, and scales them up

With no card, the tests' emulator runs it on small boards. Those times say nothing about a card:
  PYTHONPATH=tests/counting/emulator python benchmarks/gpu.py --sizes 9 10
"""

import argparse
import sys
import time
from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, islice
from statistics import fmean
from typing import TYPE_CHECKING, cast

from harness import hardware, print_table

from queenly import Board, QueenlyError, count
from queenly.counting import kernels
from queenly.counting.division import Division, Place
from queenly.counting.division.batches import Batch, span
from queenly.counting.division.parts import Part, Scoresheet
from queenly.counting.division.schemes import SCHEMES
from queenly.counting.durations import duration
from queenly.counting.kernels import Stop
from queenly.counting.published import published_count
from queenly.machine import cores

if TYPE_CHECKING:
    from queenly.counting.kernels.cuda.counter import CardCounter

# The prototype's seconds by row sets on one H200, as in docs/performance.md. 24 is from samples.
H200_SECONDS = {20: 1.39, 22: 5.35, 24: 65}
PIECE_CORE_SECONDS = 20
MOST_COUNT_SECONDS = 120  # A whole count that would take longer is left to the estimates.
ESTIMATE_SECONDS, SAMPLE_SECONDS = 8, 1  # For each size and scheme, and for each of its samples.

TableRow = Sequence[object]


def divisions(sizes: Sequence[int]) -> Iterator[Division]:
    """Each size under each scheme that takes it."""
    for size in sizes:
        for scheme in SCHEMES.values():
            if scheme.takes(Board(size)):
                yield scheme(Board(size))


def proved_counter(division: Division) -> "CardCounter":
    """The first card's counter, with its kernels compiled."""
    counter = cast("CardCounter", kernels.choose("cuda").counter(division))
    counter.prove(Stop())
    counter.report_seconds = 0  # A sample may then end after any call.
    return counter


def at_shares(division: Division, shares: Sequence[float]) -> list[int]:
    """The pieces that lie at these shares of the whole cost."""
    numbers = range(0, len(division), len(division) // 100_000 + 1)
    ends = list(accumulate(map(division.cost, numbers)))
    return [numbers[bisect(ends, share * ends[-1])] for share in shares]


def affordable_pieces(division: Division) -> list[int]:
    """From each of the three heaviest sections, the costliest piece that a CPU soon counts."""
    numbers = range(0, len(division), len(division) // 20_000 + 1)
    cheap = [n for n in numbers if division.cost(n) * division.core_seconds <= PIECE_CORE_SECONDS]
    cheap.sort(key=division.cost, reverse=True)

    def has_work(number: int) -> bool:
        section, block, range_ = division.place(number)
        blocks, ranges, _ = division.sections[section]
        return any(any(division.multipliers(blocks[block], odd)) for odd in ranges[range_])

    by_section = ((n for n in cheap if division.place(n).section == each) for each in range(3))
    return [number for some in by_section for number in islice(filter(has_work, some), 1)]


def pieces(sizes: Sequence[int] = range(19, 29)) -> Iterator[TableRow]:
    """Hold the card to the CPU, whose cores work ahead on the same pieces."""

    def on_cpu(division: Division, number: int) -> int:
        return next(kernels.choose().counter(division).compute([number])).sum

    with ThreadPoolExecutor(min(cores(), 8)) as pool:
        work = [
            (
                each,
                {number: pool.submit(on_cpu, each, number) for number in affordable_pieces(each)},
            )
            for each in divisions(sizes)
        ]
        for division, expected in work:
            counter = kernels.choose("cuda").counter(division)
            sums = {piece.number: piece.sum for piece in counter.compute(expected)}
            counter.close()
            if sums != {number: future.result() for number, future in expected.items()}:
                sys.exit(f"WRONG at size {division.board.size}: the CPU does not give {sums}.")
            yield (
                division.board.size,
                division.scheme,
                len(sums),
                f"{sum(sums.values()):,}",
                "agree" if sums else "not compared: no piece is short enough",
            )


def counts(sizes: Sequence[int] = range(20, 25)) -> Iterator[TableRow]:
    """Time whole counts, in a process that has started the card and compiled its kernels."""
    latest = (0, 0.0)
    for division in divisions(sizes):
        size, scheme = division.board.size, division.scheme
        if latest[1] * 4 ** (size - latest[0]) > MOST_COUNT_SECONDS:
            return
        proved_counter(division)
        start = time.perf_counter()
        total = count(size, kernel="cuda", scheme=scheme)
        seconds, before = time.perf_counter() - start, H200_SECONDS.get(size)
        if total != published_count(size):
            sys.exit(f"WRONG at size {size}: {total} is not the published count.")
        latest, ratio = (size, seconds), f"{seconds / before:.2f}" if before else ""
        yield size, scheme, f"{total:,}", f"{seconds:.2f} s", ratio


def seconds_per_share(counter: "CardCounter", number: int) -> float:
    """The seconds of a whole count at the pace of this piece's batch, once its lists are made."""
    division = counter.division
    section, block, range_ = division.place(number)
    blocks = span(block, len(division.sections[section].blocks), counter.shape(section).blocks)
    numbers = []
    for each in blocks:
        place = Place(section, each, range_)
        found = bisect_left(range(len(division)), place, key=division.place)
        if found < len(division) and division.place(found) == place:
            numbers.append(found)
    first = Batch(section, blocks, numbers[:1])
    next(counter.advance(first, Stop()))  # This tunes the plans, and makes the lists.
    batch = Batch(section, blocks, numbers)
    unbegun = {part.number: part for part in Scoresheet(division, numbers, {}).parts()}
    start, shares = time.perf_counter(), {}
    for sheet in counter.advance(batch, Stop()):
        parts = sheet.parts()
        shares |= dict.fromkeys(sheet.sums(), 1.0)
        shares |= {each.number: share_done(division, each, unbegun[each.number]) for each in parts}
        # A necklace's tallies come early, so only the time of whole members means anything.
        is_between_calls = all(set(each.steps) <= {0, division.steps} for each in parts)
        if is_between_calls and time.perf_counter() - start > SAMPLE_SECONDS:
            break
    seconds = time.perf_counter() - start
    return seconds / sum(division.cost(each) * share for each, share in shares.items())


def share_done(division: Division, part: Part, unbegun: Part) -> float:
    """The share of the piece's steps that are done, leaving out members that count for nothing."""
    before = sum(unbegun.steps)
    return (sum(part.steps) - before) / (division.steps * len(part.steps) - before)


def in_words(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds < 60 else duration(seconds)


def estimates(sizes: Sequence[int] = range(24, 29)) -> Iterator[TableRow]:
    """Estimate whole counts from a few batches, at even steps through the cost."""
    for division in divisions(sizes):
        counter = proved_counter(division)
        start, paces = time.perf_counter(), []
        for number in at_shares(division, (0.375, 0.875, 0.125, 0.625)):
            paces.append(seconds_per_share(counter, number))
            if time.perf_counter() - start > ESTIMATE_SECONDS:
                break
        counter.close()
        spread = f"{in_words(min(paces))} to {in_words(max(paces))}"
        yield division.board.size, division.scheme, in_words(fmean(paces)), len(paces), spread


TABLES = {
    "pieces": (pieces, ("n", "Scheme", "Pieces", "Their sum", "Card and CPU")),
    "counts": (counts, ("n", "Scheme", "Count", "Every card", "Over the prototype on an H200")),
    "estimates": (estimates, ("n", "Scheme", "One card, about", "Samples", "Their range")),
}


def main(*words: str) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument(
        "--sizes", nargs="+", type=int, choices=range(8, 33), metavar="N", help="from 8 to 32"
    )
    options = parser.parse_args(words)
    if unknown := set(options.tables) - set(TABLES):
        parser.error(f"there is no table named {min(unknown)}")
    try:
        cards = kernels.cards()
    except QueenlyError as reason:
        print(f"Not measured: {reason}\n")
        return
    print(f"{', '.join(card.name for card in cards)}; {hardware()}\n")
    for name in options.tables or TABLES:
        rows, header = TABLES[name]
        print_table(header, rows(options.sizes) if options.sizes else rows())


if __name__ == "__main__":
    main(*sys.argv[1:])
