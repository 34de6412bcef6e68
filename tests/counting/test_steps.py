"""The steps in which members are counted. Checkpoints store them, so their meaning is frozen."""

import itertools
import random
from functools import partial
from types import SimpleNamespace

import pytest

from queenly import Board, count, solutions
from queenly._native import counting as native
from queenly.counting import kernels
from queenly.counting.division import row_sets
from queenly.counting.division.batches import Batch
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces, halves_by_rank
from queenly.counting.division.open_squares import open_squares_of
from queenly.counting.kernels import counters
from queenly.recursion import complete

pytestmark = pytest.mark.native
STOP = native.Stop()


def any_allowance(chance):
    return native.Allowance(
        list_bytes=chance.choice([0, 1e8]),
        longest_list=chance.choice([1e9, 100, 5]),
        table_bytes=chance.choice([0, 1e8]),
        sparse=chance.choice([False, True]),
        tail=chance.randint(1, 5),
        shares_rows=chance.choice([False, True]),
    )


def in_any_strides(start_round, steps, chance):
    """Each stretch of steps with its counts. Now and then a new round takes over."""
    cuts = sorted({0, steps, *chance.sample(range(steps), steps // 3)})
    round_ = start_round()
    for first, end in itertools.pairwise(cuts):
        if chance.random() < 0.2:
            round_ = start_round()
        yield slice(first, end), round_.count(first, end, STOP)


def step_of(size, columns, heavy_rows):
    """The column, within its half, of the queen on the most central even row of these."""
    rows = [row for row in row_sets.central_rows(size, row_sets.EVEN) if row in heavy_rows]
    return columns[rows[0]] // 2 if rows else 0


@pytest.mark.parametrize("size", [8, 9])
def test_a_row_sets_steps_are_their_definition(size):
    expected = {}
    for columns in complete(size):
        white = {row for row in range(size) if (row + columns[row]) % 2 == 0}
        heavy = set(range(size)) - white if 2 * len(white) <= size else white
        even, odd = (row_sets.half_of(sum(1 << row for row in white), each) for each in (0, 1))
        steps = expected.setdefault((odd, even.bit_count()), {}).setdefault(even, [0] * 16)
        steps[step_of(size, columns, heavy)] += 1
    chance, puzzle = random.Random(size), native.Puzzle(*open_squares_of(Board(size)))
    for ((odd, _), by_even), kernel in itertools.product(expected.items(), kernels.available()):
        block = native.Block(puzzle, False, list(by_even), kernel, any_allowance(chance))
        start = partial(block.round, odd, range(len(by_even)))
        for steps, counts in in_any_strides(start, 16, chance):
            assert counts == [sum(each[steps]) for each in by_even.values()]


@pytest.mark.parametrize(("size", "queens"), [(8, 2), (12, 2), (14, 3)])
def test_a_necklaces_steps_are_the_same_by_any_plan_and_kernel(size, queens):
    chance, ranks, last = random.Random(size), halves_by_rank(size // 2, queens), 32 * size
    odd, evens = ranks[0][0], list(itertools.chain(*ranks))
    plain = native.Necklaces(size, queens, True, "portable").round(odd, evens)
    expected = list(zip(*(plain.count(step, step + 1, STOP) for step in range(last)), strict=True))
    assert any(map(any, expected))
    for kernel, _ in itertools.product(kernels.available(), range(4)):
        section = native.Necklaces(size, queens, True, kernel, any_allowance(chance))
        for steps, counts in in_any_strides(partial(section.round, odd, evens), last, chance):
            assert counts == [sum(each[steps]) for each in expected]


def test_a_necklaces_steps_are_frozen():
    round_ = native.Necklaces(10, 2, False, "portable").round(0b00101, [0b00011])
    counts = {step: round_.count(step, step + 1, STOP)[0] for step in range(32 * 10)}
    found = " ".join(f"{step}:{each}" for step, each in counts.items() if each)
    assert found == (
        "96:4 99:4 113:7 114:3 116:4 129:1 147:1 192:9 196:4 211:3 212:2 224:2 243:1 244:1 "
        "256:1 258:1 273:1 276:1 288:1 291:2 304:2 308:1"
    )


def test_a_round_refuses_to_skip_or_repeat_a_step():
    for steps in (0, 4), (5, 6), (4, 4), (4, 257):
        round_ = native.Necklaces(8, 2, False, "portable").round(0b1010, [0b0101])
        round_.count(0, 4, STOP)
        with pytest.raises(ValueError, match="out of order"):
            round_.count(*steps, STOP)


@pytest.mark.parametrize(
    "division", [Necklaces(Board(12)), Halves(Board(13)), Halves(Board(12, [(0, 3)], [(5, 4)]))]
)
def test_any_kernel_goes_on_from_the_parts_of_any_other(division, monkeypatch):
    monkeypatch.setattr(counters, "REPORT_SECONDS", 0)
    chance, total, restarts = random.Random(1), 0, 0
    every = [kernels.choose(name).counter(division) for name in kernels.available()]
    by_section = itertools.groupby(range(len(division)), lambda each: division.place(each).section)
    for section, numbers in by_section:
        left, parts = set(numbers), {}
        while left:
            some = sorted(chance.sample(sorted(left), chance.randint(1, len(left))))
            sheets = chance.choice(every).advance(Batch(section, range(0), some, parts), STOP)
            for sheet in itertools.islice(sheets, chance.randint(1, 2 * division.steps)):
                parts.update((part.number, part) for part in sheet.parts())
                total += sum(each for number, each in sheet.sums().items() if number in left)
                left -= sheet.sums().keys()
            restarts += bool(left & parts.keys())
    assert restarts > 3
    assert total == division.divisor * sum(1 for _ in solutions(division.board))


@pytest.mark.parametrize("board", [Board(10), Board(11), Board(12, [(0, 3)], [(5, 4)])])
@pytest.mark.parametrize("seconds", [0, 1])
def test_row_sets_that_overflow_a_kernel_are_counted_in_parts(board, seconds, monkeypatch):
    overflows = []

    class NarrowBlock(native.Block):
        def round(self, odd, members):
            real_round = super().round(odd, members)

            def count(*steps):
                counts = real_round.count(*steps)
                if max(counts, default=0) > 4:
                    overflows.append(odd)
                    raise OverflowError("a cell of a tally passed 16 bits")
                return counts

            return SimpleNamespace(count=count)

    monkeypatch.setattr(native, "Block", NarrowBlock)
    monkeypatch.setattr(counters, "REPORT_SECONDS", seconds)
    assert count(board, kernel="portable") == sum(1 for _ in solutions(board))
    assert overflows
