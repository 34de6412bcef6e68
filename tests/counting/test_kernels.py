import csv
import itertools
import random
import runpy

import pytest
from counting.long_counts import members_of
from hypothesis import given
from hypothesis import strategies as st

from queenly import Board, QueenlyError, count, solve
from queenly._native import counting as native
from queenly.counting import kernels
from queenly.counting.division import row_sets
from queenly.counting.division.chunks import Chunk
from queenly.counting.division.halves import Halves
from queenly.counting.division.open_squares import open_squares_of
from queenly.counting.division.shards import Shard
from queenly.counting.kernels.budget import Budget
from queenly.counting.kernels.symmetric import unique_count
from queenly.counting.published import published_count
from queenly.recursion import complete
from queenly.search import count_by_search

every_kernel = pytest.mark.parametrize("kernel", kernels.available())
STOP = native.Stop()


def total(division, kernel):
    counter = (kernels.PLAIN if kernel == "plain" else kernels.choose(kernel)).counter(division)
    return sum(piece.sum for piece in counter.compute(range(len(division))))


def empty(size):
    return native.Puzzle(*open_squares_of(Board(size)))


def random_row_set(size, odd_queens, generator):
    def half(rows, queens):
        return sum(1 << row for row in generator.sample(range(rows), queens))

    return half((size + 1) // 2, odd_queens + size % 2), half(size // 2, odd_queens)


@pytest.mark.native
@pytest.mark.parametrize("kernel", [*kernels.available(), "plain"])
def test_small_boards(kernel):
    for size in range(1, 14):
        assert total(Halves(Board(size)), kernel) == published_count(size)


@every_kernel
@pytest.mark.parametrize("size", range(14, 19))
def test_larger_boards(size, kernel):
    assert total(Halves(Board(size)), kernel) == published_count(size)


def test_unique_counts_up_to_20():
    for size in range(1, 21):
        assert unique_count(size, published_count(size)) == published_count(size, unique=True)
    with pytest.raises(ArithmeticError):
        unique_count(8, 93)


def test_turns_match_the_published_counts(shared):
    with open(shared / "data" / "counts.csv") as file:
        for line in list(csv.DictReader(file))[1:]:
            size = int(line["size"])
            assert native.count_quarter_turn(size, STOP) == int(line["quarter_turn"])
            if size <= 19:
                assert native.count_half_turn(size, STOP) == int(line["half_turn"])


@st.composite
def boards(draw):
    size = draw(st.integers(1, 8))
    squares = st.tuples(st.integers(0, size - 1), st.integers(0, size - 1))
    return Board(size, draw(st.sets(squares, max_size=2)), draw(st.sets(squares, max_size=8)))


SOLUTIONS = {size: [set(enumerate(each)) for each in complete(size)] for size in range(1, 9)}


@pytest.mark.native
@given(boards())
def test_every_kernel_counts_as_the_recursion_does(board):
    fitting = [
        solution
        for solution in SOLUTIONS[board.size]
        if solution >= set(board.queens) and solution.isdisjoint(board.blocked)
    ]
    for kernel in (*kernels.available(), "plain"):
        assert total(Halves(board), kernel) == len(fitting)


@pytest.mark.native
@pytest.mark.parametrize("size", [14, 15, 31, 32])
def test_boards_with_queens_count_as_the_search_does(size):
    generator = random.Random(size)
    queens = generator.sample(list(solve(size, seed=1).queens), size - (12 if size < 30 else 15))
    board = Board(size, queens)
    for kernel in kernels.available():
        assert total(Halves(board), kernel) == count_by_search(board) > 0


@pytest.mark.parametrize("size", [10, 11, 16, 17, 20, 21])
def test_plain_counts_of_row_sets_match_the_yardstick(size, yardstick):
    generator = random.Random(size)
    for odd_queens in range(size // 2 + 1):  # From all black to all white.
        even, odd = random_row_set(size, odd_queens, generator)
        expected = yardstick("rowset", size, f"{row_sets.joined(even, odd):x}")
        for kernel in kernels.available():
            block = native.Block(empty(size), False, [even], kernel)
            assert block.round(odd, [0]).count(0, 16, STOP) == [expected]


@pytest.mark.native
@pytest.mark.parametrize("size", [12, 15, 16])
def test_every_kernel_gives_the_same_terms_by_any_plan(size):
    generator = random.Random(size)
    for odd_queens, _ in itertools.product(range(size // 2 + 1), range(2)):
        even, odd = row_sets.oriented(size, *random_row_set(size, odd_queens, generator))
        expected = native.count_plainly(empty(size), True, even, odd, STOP)
        for kernel, sparse, _ in itertools.product(kernels.available(), (False, True), range(3)):
            allowance = native.Allowance(
                list_bytes=generator.choice([0, 1e8]),
                longest_list=generator.choice([1e9, 100, 5]),
                sparse=sparse,
                tail=generator.randint(1, 5),
                shares_rows=generator.choice([False, True]),
            )
            block = native.Block(empty(size), True, [even], kernel, allowance)
            assert block.round(odd, [0]).count(0, 16, STOP) == [expected]


def test_a_row_set_whose_cells_pass_one_byte(yardstick):
    even, odd = 0b110001000111, 0b111000100011
    expected = yardstick("rowset", 24, f"{row_sets.joined(even, odd):x}")
    for kernel in kernels.available():
        assert native.Block(empty(24), False, [even], kernel).round(odd, [0]).count(
            0, 16, STOP
        ) == [expected]


@pytest.fixture
def one_budget(monkeypatch):
    """Asking the system for its memory takes longer than counting a small chunk."""
    monkeypatch.setattr(Budget, "of", lambda *_: Budget(list_bytes=1e8, table_bytes=1e8))


@pytest.mark.parametrize("size", range(1, 11))
def test_chunks_match_their_definition(size, shared, one_budget):
    expected = runpy.run_path(str(shared / "yardstick" / "chunks.py"))["chunk_sums"](size)
    for kernel in kernels.available():
        sums = {chunk: total(Chunk(size, chunk), kernel) for chunk in range(2**size)}
        assert {chunk: each for chunk, each in sums.items() if each} == expected


@pytest.mark.parametrize("size", [13, 14])
def test_chunks_add_up_to_the_count(size, one_budget):
    kernel = kernels.choose().name
    sums = [total(Chunk(size, chunk), kernel) for chunk in range(4096)]
    assert sum(sums) == published_count(size)


# From the ColorSplit results: github.com/SergeyChere/colorsplit-nqueens.
@pytest.mark.parametrize(
    ("size", "chunk", "expected"),
    [(25, 4086, 48), (25, 4053, 552), (25, 4063, 384), (26, 2046, 19384), (28, 2047, 1968)],
)
def test_published_chunks(size, chunk, expected):
    assert total(Chunk(size, chunk), kernels.choose().name) == expected


@pytest.mark.parametrize("size", [8, 9, 14, 15])
def test_pieces_hold_each_orbit_once(size):
    division, seen = Halves(Board(size)), []
    for index in range(len(division)):
        evens, odds = members_of(division, index)
        for odd, multipliers in odds:
            for even, multiplier in zip(evens, multipliers, strict=True):
                if multiplier:
                    orbit = row_sets.orbit(size, even, odd)
                    assert multiplier == len(orbit)
                    seen += orbit
    halves = itertools.product(range(2 ** ((size + 1) // 2)), range(2 ** (size // 2)))
    assert sorted(seen) == [(e, o) for e, o in halves if e.bit_count() - o.bit_count() == size % 2]


@pytest.mark.parametrize("shards", [1, 2, 7, 16, 1000])
def test_shards_share_out_every_piece_once(shards):
    division = Halves(Board(16))
    numbers = [
        piece for shard in range(shards) for piece in Shard(shard, shards).pieces(len(division))
    ]
    assert sorted(numbers) == list(range(len(division)))
    assert sum(map(division.cost, numbers)) == pytest.approx(1)


@pytest.mark.native
@every_kernel
def test_a_stopped_piece_can_be_counted_again(kernel):
    counter, stop = kernels.choose(kernel).counter(Halves(Board(14))), native.Stop()
    stop.set()
    with pytest.raises(kernels.Stopped):
        list(counter.compute([0], stop))
    [piece], [plain] = counter.compute([0]), kernels.PLAIN.counter(counter.division).compute([0])
    assert piece.sum == plain.sum


@pytest.mark.native
def test_threads_share_lists():
    assert count(15, threads=8) == published_count(15)


def test_choosing_a_kernel():
    assert kernels.available()[-1] == "portable"
    assert kernels.another(kernels.choose().name).name != kernels.choose().name
    with pytest.raises(QueenlyError, match="no kernel named"):
        kernels.choose("sse")
    with pytest.raises(QueenlyError, match="this CPU lacks"):
        kernels.choose(next(name for name in kernels.NEEDS if name not in kernels.available()))
