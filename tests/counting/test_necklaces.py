"""The scheme "necklaces-1": its terms, its pieces, and counts that use it."""

import hashlib
import itertools
import json
import math
import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from counting import definition
from counting.long_counts import assert_refused, forge, sql, sums

from queenly import Board, MachineError, QueenlyError, count
from queenly._native import counting as native
from queenly.counting import count_shard, kernels
from queenly.counting.division.batches import Backlog
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces, halves_by_rank, least_turn, reverse
from queenly.counting.division.row_sets import joined, subsets
from queenly.counting.division.schemes import default_scheme, divide
from queenly.counting.division.shards import Shard
from queenly.counting.kernels import budget
from queenly.counting.published import published_count
from queenly.counting.saved.auditing import audit
from queenly.counting.saved.merging import merge

SCHEME = "necklaces-1"
STOP = native.Stop()


def necklaces_of(division, number):
    """The piece's odd half, and its even halves with their necklaces' sizes."""
    section, block, range_ = division.place(number)
    evens, [odd] = (
        division.sections[section].blocks[block],
        division.sections[section].ranges[range_],
    )
    sizes = zip(evens, division.multipliers(evens, odd), strict=True)
    return odd, {even: size for even, size in sizes if size}


def term(size, even, odd):
    return definition.term(size, definition.necklace(size, joined(even, odd)))


def piece_sums(kernel, division):
    return {
        each.number: each.sum for each in kernel.counter(division).compute(range(len(division)))
    }


@pytest.mark.parametrize("size", range(2, 15, 2))
def test_pieces_hold_each_necklace_once_and_none_is_empty(size):
    division, seen = Necklaces(Board(size)), []
    for number in range(len(division)):
        odd, sizes = necklaces_of(division, number)
        assert sizes
        seen += [(definition.necklace(size, joined(even, odd)), sizes[even]) for even in sizes]
    assert sorted(seen) == sorted(definition.sizes(size).items())


@pytest.mark.native
@pytest.mark.parametrize("size", range(2, 13, 2))
def test_each_piece_is_the_sum_of_its_terms_on_every_kernel(size):
    division, expected = Necklaces(Board(size)), {}
    for number in range(len(division)):
        odd, sizes = necklaces_of(division, number)
        expected[number] = sum(sizes[even] * term(size, even, odd) for even in sizes)
    assert sum(expected.values()) == 2 * size * published_count(size)
    for kernel in (*map(kernels.choose, kernels.available()), kernels.PLAIN):
        assert piece_sums(kernel, division) == expected


@pytest.mark.native
@pytest.mark.parametrize("size", [6, 8, 10, 12])
def test_each_term_is_the_definitions_by_any_plan_and_in_any_parts(size):
    chance = random.Random(size)
    ways = itertools.product(range(size // 4 + 1), kernels.available(), (False, True), range(2))
    for queens, kernel, sparse, _ in ways:
        allowance = native.Allowance(
            list_bytes=chance.choice([0, 1e8]),
            longest_list=chance.choice([1e9, 100, 5]),
            sparse=sparse,
            tail=chance.randint(1, 5),
            shares_rows=chance.choice([False, True]),
        )
        section = native.Necklaces(size, queens, True, kernel, allowance)
        ranks, parts = halves_by_rank(size // 2, queens), chance.randint(1, 3)
        for first, odds in enumerate(ranks):
            odd, evens = chance.choice(odds), list(itertools.chain(*ranks[first:]))
            shares = [
                section.round(odd, evens, part, parts).count(0, 32 * size, STOP)
                for part in range(parts)
            ]
            terms = [sum(each) for each in zip(*shares, strict=True)]
            assert terms == [term(size, even, odd) for even in evens]


@pytest.mark.parametrize(("size", "queens"), [(14, 2), (14, 3), (16, 3), (16, 4), (18, 3), (18, 4)])
def test_unweighted_necklaces_match_the_yardstick(size, queens, yardstick):
    chance, halves = random.Random(size), list(itertools.chain(*halves_by_rank(size // 2, queens)))
    even, odd = chance.choice(halves), chance.choice(halves)
    turns = [definition.turned(size, joined(even, odd), by) for by in range(size)]
    # The left-right mirror swaps the colours, so the light rows hold as many as black as as white.
    expected = 2 * sum(yardstick("rowset", size, f"{rows:x}") for rows in turns)
    for kernel in kernels.available():
        section = native.Necklaces(size, queens, False, kernel)
        assert section.round(odd, [even]).count(0, 32 * size, STOP) == [expected]


@pytest.mark.parametrize("kernel", kernels.available())
@pytest.mark.parametrize("size", [14, 16, 18])
def test_whole_counts(size, kernel):
    assert count(size, scheme=SCHEME, kernel=kernel) == published_count(size)


@pytest.mark.parametrize(
    ("size", "pieces", "expected"),
    [
        (14, 18, "a49a6d43a184ada9"),
        (24, 1907, "0827ea964e54d58b"),
        (32, 156768, "0d54246a0086a763"),
    ],
)
def test_necklaces_1_is_frozen(size, pieces, expected):
    division = Necklaces(Board(size))
    some = [necklaces_of(division, each) for each in range(0, pieces, pieces // 100 + 1)]
    numbers = list(division.pieces_of(Shard(2, 7)))
    digest = hashlib.sha256(repr((some, numbers)).encode()).hexdigest()[:16]
    assert (len(division), digest) == (pieces, expected)


@pytest.mark.parametrize("shards", [1, 2, 7, 1000])
def test_shards_share_out_every_piece_once_in_rising_order(shards):
    division = Necklaces(Board(20))
    shares = [list(division.pieces_of(Shard(number, shards))) for number in range(shards)]
    assert all(share == sorted(share) for share in shares)
    assert sorted(itertools.chain(*shares)) == list(range(len(division)))
    assert sum(map(division.cost, range(len(division)))) == pytest.approx(1)


def test_the_default_goes_by_the_board_alone():
    assert [size for size in range(1, 33) if default_scheme(Board(size)) == SCHEME][-5:] == [
        *range(24, 33, 2)
    ]
    others = default_scheme(Board(8)), default_scheme(Board(24, [(0, 0)]))
    assert {*others, default_scheme(Board(26), chunk=5)} == {"halves-1"}


def test_a_count_that_overflows_is_made_again_in_parts(monkeypatch):
    real, made = native.Necklaces, []

    class Narrow:
        def __init__(self, size, queens, *others):
            self.section = real(size, queens, *others)
            made.append(queens)

        def round(self, odd, evens, part=0, parts=1):
            real_round = self.section.round(odd, evens, part, parts)

            def count(first, end, stop):
                if parts < 4 and part % 2 == 0 and evens[0] % 2 and first <= 100 < end:
                    raise OverflowError("a cell of a tally passed 16 bits")
                return real_round.count(first, end, stop)

            return SimpleNamespace(count=count)

    monkeypatch.setattr(native, "Necklaces", Narrow)
    assert count(12, scheme=SCHEME, threads=1) == 14200
    assert made == [3, 2, 1, 0]  # Each holds a thread's tables, so the parts take no other.
    assert sum(piece_sums(kernels.PLAIN, Necklaces(Board(12))).values()) == 24 * 14200


def test_the_command(run):
    lines = run("count", 12, "--scheme", SCHEME, "--unique", "--json").stdout
    assert json.loads(lines).items() >= {("count", "1787"), ("scheme", SCHEME)}
    assert json.loads(run("count", 12, "--json").stdout)["scheme"] == "halves-1"
    assert_refused(run("count", "8..9", "--scheme", SCHEME), "even size, not size 9")
    assert_refused(run("count", 26, "--chunk", 5, "--scheme", SCHEME), "can't go with --chunk")
    assert_refused(run("count", 8, "--scheme", "beads"), SCHEME)
    with pytest.raises(QueenlyError, match="not a board with queens or blocked squares"):
        count(Board(8, [(0, 0)]), scheme=SCHEME)


def test_an_executor():
    with ThreadPoolExecutor(2) as pool:
        assert count(14, scheme=SCHEME, executor=pool) == 365596


def test_a_checkpoint_resumes_in_its_own_scheme(tmp_path):
    path = tmp_path / "count.db"
    count_shard(14, (0, 2), path, scheme=SCHEME)
    before = sums(path)
    with pytest.raises(QueenlyError, match=f"count with scheme=.{SCHEME}"):
        count(14, checkpoint=path, scheme="halves-1")
    assert count(14, checkpoint=path) == 365596 == sum(sums(path).values()) / 28
    assert before.items() < sums(path).items()
    assert sql(path, "PRAGMA user_version") == [(3,)]
    report = audit(path, sample=5)
    assert (report.total, report.facts["scheme"]) == (365596, SCHEME)


def test_shards_merge_unless_their_schemes_differ(tmp_path, run):
    *paths, other, whole = (tmp_path / f"{name}.db" for name in (0, 1, 2, "other", "whole"))
    for number, path in enumerate(paths):
        count_shard(14, (number, 3), path, scheme=SCHEME)
    assert merge(paths[:2]).problems[0].endswith("Shards to finish: 2/3.")
    assert merge(paths, whole).total == 365596
    assert sql(whole, "PRAGMA user_version") == [(3,)]
    count_shard(14, (2, 3), other)
    assert_refused(run("merge", *paths[:2], other), f'{other} as "halves-1". The pieces of two')
    with pytest.raises(QueenlyError, match="Merge each scheme's files apart"):
        merge(paths, other)


def test_a_total_with_a_remainder_is_refused(tmp_path):
    path = tmp_path / "count.db"
    count(12, checkpoint=path, scheme=SCHEME)
    forge(path, 0, sums(path)[0] + 1)
    with pytest.raises(MachineError, match="no multiple of 24"):
        count(12, checkpoint=path)
    for result in merge([path]), audit(path):
        assert result.total is None
        assert "no multiple of 24" in result.problems[0]


@pytest.fixture
def free_memory(monkeypatch):
    monkeypatch.setattr(budget, "cores", lambda: 1)
    monkeypatch.setattr(budget, "spare_addresses", lambda: math.inf)
    return lambda free: monkeypatch.setattr(budget, "spare_memory", lambda: free)


@pytest.mark.parametrize(
    ("size", "scheme", "least"), [(27, "halves-1", 40), (28, "halves-1", 40), (28, SCHEME, 100)]
)
@pytest.mark.parametrize("shards", [1, 50])
def test_batches_are_thick_if_memory_allows(free_memory, size, scheme, least, shards):
    division = divide(Board(size), scheme=scheme)

    def members(free):
        free_memory(free)
        backlog = Backlog(division, division.pieces_of(Shard(0, shards)))
        batches = itertools.islice(backlog.batches(kernels.choose().counter(division).shape), 10)
        places = [division.place(number) for batch in batches for number in batch.numbers]
        return sum(len(division.sections[0].blocks[place.block]) for place in places) / 10

    assert members(1e11) >= least > 2 * members(0)


@pytest.mark.parametrize("size", [28, 30, 32])
def test_the_least_memory_holds_a_necklace_whose_light_rows_are_neighbours(size):
    width, queens = size // 2, size // 4
    halves = subsets((1 << width) - 1, queens)
    xs = sum(least_turn(width, x) <= least_turn(width, reverse(width, x)) for x in halves)
    # The bytes of one turn's cells that hold column 0, as white and as black.
    light, heavy = (4 * xs * len(halves) * each / width for each in (queens, width - queens))
    # One probe meets every light turn. Gathering takes one more, and weights have three bytes.
    tables = light + (2 * queens + 1) * heavy + 1.5 * heavy / 2
    assert tables + 10**6 * budget.WORKING_MEGABYTES[32] <= budget.least_bytes(divide(Board(size)))


def test_batched_row_sets_and_a_machine_with_no_memory_to_spare(free_memory, monkeypatch):
    monkeypatch.setattr(budget, "ROW_SETS_BATCHED_FROM", 0)
    monkeypatch.setattr("queenly.counting.division.halves._SHAPES", {32: (2, 3)})
    for division in Halves(Board(12)), Halves(Board(13)), Necklaces(Board(12)):
        expected = piece_sums(kernels.PLAIN, division)
        for free in 0, 1e9:
            free_memory(free)
            assert piece_sums(kernels.choose(), division) == expected


def test_the_lists_of_objects_in_use_stay_within_their_share():
    shelf, rooms = budget.Shelf(100), []

    def make(room):
        rooms.append(room)
        return native.Necklaces(8, 2, True, "portable")

    with shelf.borrow(1, make), shelf.borrow(2, make):
        for key in 3, 3, 2, 4:
            with shelf.borrow(key, make):
                pass
    with shelf.borrow(5, make):
        assert rooms == [100, 50, 25, 25, 100]


@pytest.mark.native
@pytest.mark.parametrize("kind", ["row sets", "necklaces"])
def test_a_thread_that_moves_on_leaves_no_workspace_behind(kind):
    def make(_):
        if kind == "necklaces":
            return native.Necklaces(8, 2, False, "portable")
        return native.Block(
            native.Puzzle(*Halves(Board(8)).open_squares), False, [0b0101], "portable"
        )

    def count(each):
        members, steps = ([0b0101], 256) if kind == "necklaces" else ([0], 16)
        return each.round(0b1010, members).count(0, steps, native.Stop())

    shelf = budget.Shelf(100)
    with shelf.borrow("old", make) as old:
        expected = count(old)
        assert old.free_idle_workspaces() == 1
        assert count(old) == expected != [0]
        with shelf.borrow("new", make):
            assert old.free_idle_workspaces() == 0
