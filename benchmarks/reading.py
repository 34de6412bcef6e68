"""Reading, checking and writing boards in bulk: `python benchmarks/reading.py`."""

import tempfile
import timeit
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from harness import QUEENLY, b16, hardware, print_table, run

from queenly import Board

ROUNDS = 3  # The best is kept.


def commands(folder: Path) -> Iterator[tuple[object, ...]]:
    listing, line, grids, out = (folder / name for name in ("15", "line", "12", "out"))
    run(QUEENLY, "list", 15, "--format", "columns", to=listing)
    run(QUEENLY, "solve", 10**7, to=line)
    run(QUEENLY, "list", 12, to=grids)
    for job, *words in [
        ("`check`, 2,279,184 solutions of n = 15", "check", listing),
        ("`check --all`, the same", "check", "--all", listing),
        ("`convert --format csv`, the same", "convert", listing, "--format", "csv"),
        ("`check`, one line of ten million columns", "check", line),
        ("`check --all`, 14,200 grids of n = 12", "check", "--all", grids),
    ]:
        runs = (run(QUEENLY, *words, to=out) for _ in range(ROUNDS))
        best = min(runs, key=attrgetter("seconds"))
        yield job, f"{best.seconds:.2f}", f"{best.seconds / b16():.2f}", f"{best.megabytes:.0f}"


def fitness() -> Iterator[tuple[object, ...]]:
    for size in (8, 100):
        columns = [row * row % size for row in range(size)]
        board = Board.from_columns(columns)
        calls = board.conflict_count, lambda c=columns: Board.from_columns(c).conflict_count()
        seconds = (min(timeit.repeat(call, number=10_000, repeat=3)) / 10_000 for call in calls)
        yield size, *(f"{1e6 * each:.2f}" for each in seconds)


def main() -> None:
    header = ["Job", "Seconds", "× B16", "MB"]
    print(f"{hardware()}; B16 = {b16():.2f} s\n")
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, commands(Path(folder)))
    print_table(["Size", "`conflict_count()`, µs", "With `from_columns`, µs"], fitness())


if __name__ == "__main__":
    main()
