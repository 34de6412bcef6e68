"""The counter against the yardstick, and how its cost grows.

python benchmarks/counting.py [TABLE ...]
"""

import argparse
import sys
from collections.abc import Iterator
from functools import cache

from harness import QUEENLY, hardware, print_table, run, yardstick
from samples import one_thread

from queenly import Board
from queenly.counting import kernels
from queenly.counting.division.schemes import default_scheme

Row = tuple[object, ...]

# The yardstick counts one row set in so many: 10 to 20 seconds' worth.
STRIDES = {20: 20, 21: 250, 22: 600, 24: 15000}
SAMPLES = {23: 40, 24: 8, 25: 8, 26: 4, 27: 6, 28: 4, 29: 3, 30: 2}
# A whole batch of these sizes takes up to hours, so a sample has only so many necklaces.
NECKLACES_TIMED = {26: 8, 28: 4, 30: 1}


def best(repeats: int, *command: object) -> float:
    return min(run(*command).seconds for _ in range(repeats))


@cache
def sampled(size: int) -> float:
    return one_thread(size, SAMPLES[size], NECKLACES_TIMED.get(size))


def seconds_or_hours(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds < 36_000 else (seconds / 3600, "h")
    return f"{float(f'{value:.3g}'):,g} {unit}"


def against_yardstick(kernel: str, size: int, seconds: float, memory: str) -> Row:
    plain = yardstick("colour", size, STRIDES[size])
    times = seconds_or_hours(seconds), seconds_or_hours(plain)
    return kernel, size, *times, f"{plain / seconds:.0f}×", memory


def speed() -> Iterator[Row]:
    yield "Kernel", "n", "One thread", "`yardstick colour`", "Ratio", "Memory"
    fastest, *others = kernels.available()
    for kernel, size in (*((each, 20) for each in others), *((fastest, n) for n in (20, 21, 22))):
        command = QUEENLY, "count", size, "--threads", 1, "--kernel", kernel
        runs = [run(*command) for _ in range(3 if (kernel, size) == (fastest, 20) else 1)]
        done = min(runs, key=lambda each: each.seconds)
        yield against_yardstick(kernel, size, done.seconds, f"{done.megabytes:.0f} MB")
    yield against_yardstick(fastest, 24, sampled(24), "")


def scaling() -> Iterator[Row]:
    yield "n", "One thread", "Two threads", "Ratio", "`--unique`, one thread"
    for size in (18, 20, 21):
        repeats = 2 if size < 21 else 1
        one, two = (best(repeats, QUEENLY, "count", size, "--threads", each) for each in (1, 2))
        unique = ""
        if size < 21:
            seconds = best(repeats, QUEENLY, "count", size, "--threads", 1, "--unique")
            unique = f"{seconds / one - 1:+.0%}"
        yield size, f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}×", unique


def start() -> Iterator[Row]:
    yield "Command", "Time", "More than the row above"
    before = best(20, sys.executable, "-c", "pass")
    yield "`python -c pass`", f"{before:.3f} s", ""
    for size in (8, 16):
        seconds = best(20, QUEENLY, "count", size)
        yield f"`queenly count {size}`", f"{seconds:.3f} s", f"{seconds - before:.3f} s"
        before = seconds


def growth() -> Iterator[Row]:
    yield "n", "Scheme", "Core-hours"
    for size in SAMPLES:
        hours = float(f"{sampled(size) / 3600:.2g}")
        yield size, f"`{default_scheme(Board(size))}`", f"{hours:,.10g}"


def main(*words: str) -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="*")
    options = parser.parse_args(words)
    tables = {table.__name__: table for table in (speed, scaling, start, growth)}
    if not set(options.names) <= set(tables):
        parser.error(f"the tables are {', '.join(tables)}")
    print(hardware(), end="\n\n")
    for name in options.names or tables:
        rows = tables[name]()
        print_table(next(rows), rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
