"""Counts under other rules, as whole commands, against the backtracking of `variants.c`."""

from collections.abc import Iterator
from statistics import median

from harness import QUEENLY, hardware, print_table, run, yardstick_program

# The arguments of `queenly count`, and those of the yardstick for the same count.
COUNTS = {
    "19 --rules toroidal": "toroidal 19",
    "18 --rules superqueens": "superqueens 18",
    "13 --place 9": "queens 13 13 9",
}
RUNS = 5  # Of each command, which is short enough for one slow start to show.


def seconds_of(expected: str, *arguments: object) -> float:
    """The median time of a count, every run of which must print the `expected` total."""
    runs = [run(QUEENLY, "count", *arguments) for _ in range(RUNS)]
    assert {each.output.strip() for each in runs} == {expected}
    return median(each.seconds for each in runs)


def rows() -> Iterator[tuple[str, ...]]:
    yardstick = yardstick_program("variants")
    for ours, theirs in COUNTS.items():
        total, baseline = run(yardstick, *theirs.split()).output.split()
        one = seconds_of(total, *ours.split(), "--threads", 1)
        every = seconds_of(total, *ours.split())
        yield (
            f"`count {ours}`",
            f"{int(total):,}",
            f"{float(baseline):.1f}",
            f"{one:.3f}",
            f"{float(baseline) / one:.1f}×",
            f"{every:.3f}",
        )


def main() -> None:
    print(f"{hardware()}\n")
    header = "Command", "Count", "Yardstick, s", "One thread, s", "Speed-up", "All cores, s"
    print_table(header, rows())


if __name__ == "__main__":
    main()
