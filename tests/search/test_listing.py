import csv
import pickle
from itertools import islice, pairwise

import pytest
from hypothesis import given
from search.plain import completes, plain_solutions, small_boards, sparse_board, with_gaps

from queenly import Board, QueenlyError, solutions, solve
from queenly.recursion import complete
from queenly.search import batches, count_by_search, listing

FIRST_OF_32 = (
    "1 3 5 2 4 9 11 13 15 6 18 24 26 30 25 31 28 32 27 29 16 19 10 8 17 12 21 7 14 23 20 22"
)


def listed(target, **options):
    return [tuple(board.columns()) for board in solutions(target, **options)]


def transposed(columns):
    return tuple(columns.index(column) for column in range(len(columns)))


def assert_agrees_with_plain_search(board):
    expected = plain_solutions(board)
    assert listed(board) == expected
    assert listed(board, by="column") == sorted(expected, key=transposed)
    assert count_by_search(board) == len(expected)


@pytest.mark.parametrize("size", range(1, 10))
def test_empty_boards_match_the_recursion(size):
    assert listed(size) == list(complete(size))


@given(small_boards())
def test_small_boards(board):
    assert_agrees_with_plain_search(board)


@pytest.mark.parametrize("size", [15, 16, 17, 18, 24, 32])
@pytest.mark.parametrize("seed", range(4))
def test_sparse_boards_on_both_sides_of_the_endgame(size, seed):
    assert_agrees_with_plain_search(sparse_board(size, seed, solutions=seed, strays=4 - seed))


@pytest.mark.parametrize("size", [33, 64, 65, 300])
@pytest.mark.parametrize("free_rows", [0, 1, 2, 9, 16, 17])
def test_large_boards_with_few_gaps(size, free_rows):
    board = with_gaps(size, free_rows, seed=size)
    if size < 300:  # Or the plain search has too many solutions to visit.
        blocked = [(row, column) for row in range(size) for column in range(row % 4, size, 4)]
        board = Board(size, board.queens, set(blocked) - set(solve(size, seed=size).queens))
    assert_agrees_with_plain_search(board)


def test_a_listing_longer_than_its_buffers_is_whole_and_in_order():
    found = listed(12)
    assert len(found) == 14_200
    assert all(one < other for one, other in pairwise(found))


def test_a_listing_stays_in_order_from_one_prefix_to_the_next():
    found = list(islice(solutions(22), 3000))
    assert len({tuple(board.columns()[:6]) for board in found}) > 1
    assert all(one.columns() < other.columns() for one, other in pairwise(found))
    assert all(board.is_solution for board in found)


@pytest.mark.parametrize("by", ["row", "column"])
@pytest.mark.parametrize("size", range(1, 10))
def test_unique_keeps_the_first_of_each_class(size, by):
    seen, firsts = set(), []
    for board in solutions(size, by=by):
        if board not in seen:
            firsts.append(board)
            seen.update(board.symmetries())
    assert list(solutions(size, unique=True, by=by)) == firsts


def test_published_counts(shared):
    with open(shared / "data" / "counts.csv") as file:
        size, total, unique = (int(value) for value in list(csv.reader(file))[13][:3])
    assert count_by_search(Board(size)) == total
    assert sum(map(len, batches(Board(size), unique=True))) == unique


def test_the_first_solution_of_a_large_board():
    assert next(solutions(32)).columns(base=1) == [int(word) for word in FIRST_OF_32.split()]
    assert tuple(next(solutions(19)).columns()) == next(complete(19))


@pytest.mark.parametrize(
    ("text", "size", "total"), [("b4 d5", 8, 2), ("b7 a5 f1", 8, 3), ("a1", 6, 0)]
)
def test_classic_puzzles(text, size, total):
    board = Board.parse(text, size=size)
    found = list(solutions(board))
    assert len(found) == total
    assert all(completes(solution, board) for solution in found)


def test_a_solution_forgets_what_was_blocked():
    (solution,) = solutions(Board(4, blocked=[(0, 1)]))
    assert pickle.loads(pickle.dumps(solution)) == Board.from_columns([2, 0, 3, 1])


@pytest.mark.parametrize(
    ("target", "options", "error", "words"),
    [
        (8.0, {}, TypeError, "8.0"),
        (0, {}, QueenlyError, "not 0"),
        (8, {"by": "diagonal"}, QueenlyError, "diagonal"),
        (Board(8, [(0, 0)]), {"unique": True}, QueenlyError, "empty board"),
        (Board(8, blocked=[(0, 0)]), {"unique": True}, QueenlyError, "empty board"),
        (listing.MAX_LISTED_ROWS + 1, {}, QueenlyError, "1,025 free rows"),
        (10**8, {}, QueenlyError, "at most 1,024"),
    ],
)
def test_arguments_are_checked_at_the_call(target, options, error, words):
    with pytest.raises(error, match=words):
        solutions(target, **options)


@pytest.mark.parametrize(
    "board", [Board(10**6, [(0, 0), (5, 5)]), Board(10**6, [(1, 2)], blocked=[(1, 2)])]
)
def test_illegal_queens_have_no_solution_at_any_size(board):
    assert listed(board) == []
    assert count_by_search(board) == 0


@pytest.mark.long
@pytest.mark.parametrize(("size", "reason"), [(33, "few squares open"), (66, "past 64")])
def test_count_refuses_too_many_free_rows(size, reason):
    with pytest.raises(QueenlyError, match=f"{size - 1} free rows.*{reason}"):
        count_by_search(Board(size, [(0, 1)]))


def test_count_takes_many_free_rows_with_few_open_squares():
    board = sparse_board(listing.MAX_COUNTED_ROWS, 1, solutions=2, strays=1)
    assert count_by_search(board) == len(plain_solutions(board)) >= 2


@pytest.mark.long
def test_count_leaves_giving_up_to_its_caller_up_to_size_32():
    shares = []

    def progress(share):
        shares.append(share)
        if len(shares) > listing.TRIAL_BEATS:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        count_by_search(Board(26, [(0, 1)]), progress)


@pytest.mark.long
def test_progress_rises_to_one():
    shares = []
    assert count_by_search(Board(14), shares.append) == 365_596
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.5 < shares[-2] < shares[-1] == 1


@pytest.mark.parametrize("board", [Board(20), Board(101, rules="toroidal")])
def test_solutions_give_up_when_the_time_is_out(board):
    with pytest.raises(TimeoutError, match="not listed"):
        sum(1 for _ in solutions(board, timeout=0.01))
