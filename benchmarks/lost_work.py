"""The most work that a stop can cost one thread, in each section of a long count.

python benchmarks/lost_work.py [--members 8] [--gigabytes 16] [SIZE[:I/K] ...]

A stop loses the step in hand, and the tallies that later steps need, which are never saved. Both
grow with the members of a round. So this times two steps of a few members of the section's largest
round, and scales them up. A few members share less work than many, so the result errs high.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice, takewhile
from typing import NamedTuple

from harness import hardware, print_table

from queenly import Board
from queenly.counting import kernels
from queenly.counting.division import STEPS_OF_A_JOIN, Division, even_parts
from queenly.counting.division.batches import Backlog, Batch
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.division.parts import Scoresheet
from queenly.counting.division.row_sets import joined
from queenly.counting.division.schemes import divide
from queenly.counting.division.shards import WHOLE, Shard
from queenly.counting.durations import duration
from queenly.counting.kernels import budget, counters, plans

LEAST_SHARE = 0.001  # In a lighter section, the heavy colour has no room, and no join is made.
MOST_PIECES = 100_000  # Of a section, to look for its largest round among.
LONGEST_STEP = 1.5  # A join's outermost column takes up to so many times as long as the next one.


class Round(NamedTuple):
    batch: Batch
    odd: int
    members: Sequence[int]


def largest_round(counter: counters.JoinedCounter, numbers: list[int]) -> Round:
    division = counter.division
    batches = Backlog(division, numbers).batches(counter.shape)
    batch = max(batches, key=lambda batch: sum(map(division.cost, batch.numbers)))
    sheet = Scoresheet(division, batch.numbers, {})
    odd = max(sheet.odds, key=lambda odd: len(sheet.waiting(odd).get(0, [])))
    members = even_parts(sheet.waiting(odd)[0], counter._most_members(batch.section))
    return Round(batch, odd, max(members, key=len))


def two_steps(counter: counters.JoinedCounter, round_: Round, first_step: int) -> list[float]:
    """The core-seconds of the first step after a resume, and of the next."""
    division, (batch, odd, members) = counter.division, round_
    sheet = Scoresheet(division, batch.numbers, {})
    for each in sheet.odds:
        for member in sheet.waiting(each).get(0, []):
            is_timed = each == odd and member in members
            sheet.add(each, [member], range(first_step if is_timed else division.steps), [0])
    parts = {part.number: part for part in sheet.parts()}
    sheets = counter.advance(batch._replace(numbers=list(parts), parts=parts), kernels.Stop())
    times = [time.process_time()] + [time.process_time() for _ in islice(sheets, 2)]
    return [times[1] - times[0], times[2] - times[1]]


def sources(size: int, light_rows: int, turn: int) -> set[int]:
    """The light turns whose tallies a necklace needs at this turn: none, if that is light too."""

    def is_light(row: int) -> bool:
        return bool(light_rows >> row % size & 1)

    if is_light(turn):
        return set()
    before = takewhile(is_light, count(turn - 1, -1))
    return {row % size for row in (next(filter(is_light, count(turn))), *before)}


def tallies_held(size: int, necklaces: list[int], first_turn: int, turn: int) -> int:
    """How many tallies a round that began at `first_turn` has made by `turn`, and still needs."""

    def needed(light_rows: int, turns: range) -> set[int]:
        return set(chain(*(sources(size, light_rows, each) for each in turns)))

    made = set(chain(*(needed(each, range(first_turn, turn + 1)) for each in necklaces)))
    return sum(len(made & needed(each, range(turn, size))) for each in necklaces)


def most_lost(counter: counters.JoinedCounter, round_: Round, sample_size: int) -> float:
    division, (batch, odd, members) = counter.division, round_
    sample = round_._replace(members=members[:sample_size])
    if not isinstance(division, Necklaces):
        return two_steps(counter, sample, 0)[0] * len(members) / len(sample.members)
    size, evens = division.board.size, Scoresheet(division, batch.numbers, {}).evens
    necklaces = [joined(evens[member], odd) for member in members]
    timed = necklaces[:sample_size]
    # At this turn every member has a probe, and the odd half's light rows are as central as can be.
    turn = min(
        (row for row in range(1, size, 2) if not odd >> row // 2 & 1),
        key=lambda row: sum(
            ((light - row) % size - size / 2) ** 2
            for light in range(size)
            if joined(0, odd) >> light & 1
        ),
    )
    first, second = two_steps(counter, sample, 2 * turn * STEPS_OF_A_JOIN)
    tally = max(first - second, 0) / tallies_held(size, timed, turn, turn)
    held = max(tallies_held(size, necklaces, 0, each) for each in range(size))
    return held * tally + LONGEST_STEP * second * len(members) / len(timed)


def rows(name: str, sample_size: int, gigabytes: float) -> Iterator[Sequence[object]]:
    size, _, shard = name.partition(":")
    division: Division = divide(Board(int(size)))
    room = budget.Budget(budget.LISTS_SHARE * 2e9, budget.TABLES_SHARE * gigabytes * 1e9)
    kind = counters.JoinedNecklaces if isinstance(division, Necklaces) else counters.JoinedHalves
    by_section: dict[int, list[int]] = {}
    for number in division.pieces_of(Shard(*map(int, shard.split("/"))) if shard else WHOLE):
        numbers = by_section.setdefault(division.place(number).section, [])
        if len(numbers) < MOST_PIECES:
            numbers.append(number)
    for section, numbers in by_section.items():
        if division.section_shares[section] >= LEAST_SHARE:
            counter = kind(division, kernels.choose().name, room)
            round_ = largest_round(counter, numbers)
            seconds = most_lost(counter, round_, sample_size)
            timed = min(sample_size, len(round_.members))
            yield (
                name.replace(":", ", shard "),
                section,
                len(round_.members),
                timed,
                duration(seconds),
            )


def main(counts: Sequence[str] = ("26",), members: int = 8, gigabytes: float = 16) -> None:
    counters.REPORT_SECONDS = 0  # A scoresheet then comes after every step.
    plans.TUNED_FROM = 33  # Rehearsals would be scaled up as if they were tallies.
    print(f"{hardware()}, {kernels.choose().name}, as with {gigabytes:g} GB a core\n")
    header = "Count", "Section", "Members of its largest round", "Members timed", "Most work lost"
    print_table(header, chain.from_iterable(rows(each, members, gigabytes) for each in counts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("counts", nargs="*", default=["26", "28", "30:0/100"])
    parser.add_argument("--members", type=int, default=8, help="how many to time")
    parser.add_argument("--gigabytes", type=float, default=16, help="of free memory for each core")
    main(**vars(parser.parse_args()))
