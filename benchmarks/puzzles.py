"""How long region levels take to make: `python benchmarks/puzzles.py [SIZE ...]`."""

import sys
from collections.abc import Iterator, Sequence

from harness import QUEENLY, b16, hardware, print_table, run

import queenly

LEVELS = "easy", "medium", "hard"


def mean_seconds(size: int, level: str) -> float:
    """The time of a whole command over the number of its levels, each of which is checked."""
    limit = 10 if size <= 11 else 5
    options = "--size", size, "--level", level, "--limit", limit, "--seed", 1
    made = run(QUEENLY, "generate", "regions", *options)
    boards = [queenly.Board(size, regions=text.split()) for text in made.output.split("\n\n")]
    assert [*map(queenly.count, boards)] == [1] * limit
    return made.seconds / limit


def rows(sizes: Sequence[int]) -> Iterator[tuple[object, ...]]:
    for size in sizes:
        yield size, *(f"{mean_seconds(size, level) / b16():.3f}" for level in LEVELS)


def main(sizes: Sequence[int] = range(5, 16)) -> None:
    print(f"{hardware()}; B16 = {b16():.2f} s\n")
    print_table(["Size", *(f"{level.capitalize()}, × B16" for level in LEVELS)], rows(sizes))


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or range(5, 16))
