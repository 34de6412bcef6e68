from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain_rules import brute_force, random_board
from search.plain import all_but, completes, plain_solutions, small_boards, sparse_board, with_gaps

from queenly import Board, QueenlyError, solve
from queenly._native import search as native
from queenly.search import count_up_to, solutions_up_to


def assert_agrees_with_plain_search(board, limit):
    expected = plain_solutions(board)
    found = [tuple(solution.columns()) for solution in solutions_up_to(board, limit)]
    assert count_up_to(board, limit) == len(found) == len(set(found)) == min(limit, len(expected))
    assert set(found) <= set(expected)


@given(small_boards(), st.integers(1, 100))
def test_small_boards(board, limit):
    assert_agrees_with_plain_search(board, limit)


@pytest.mark.parametrize("size", [18, 33, 70])
@pytest.mark.parametrize("limit", [2, 10**30])
def test_sparse_boards(size, limit):
    assert_agrees_with_plain_search(sparse_board(size, 1, solutions=2, strays=1), limit)


@pytest.mark.parametrize("rules", ["toroidal", "superqueens", "regions"])
def test_a_board_is_searched_under_its_own_rules(rules):
    chance = Random(1)
    for size in [1, 4, 5, 5, 7, 7]:
        board = random_board(chance, rules, size, 0, size // 2)
        expected = {frozenset(queens) for queens in brute_force(board, None)}
        assert {frozenset(found.queens) for found in solutions_up_to(board, 10**30)} == expected
        assert count_up_to(board, 2) == len(solutions_up_to(board, 2)) == min(len(expected), 2)


def test_a_whole_count_is_the_published_one():
    assert count_up_to(Board(12), 10**6) == 14200


def test_a_board_that_local_search_fills_is_still_counted_whole():
    board = all_but(40, [*solve(40, seed=1).queens, *((row, row) for row in range(40))])
    assert native.Position(board, lambda: None).fill_by_local_search(0, lambda: None)
    assert_agrees_with_plain_search(board, 10**6)


@pytest.mark.parametrize("size", [30, 33, 100, 1000, 100_000])
def test_any_size(size):
    found = solutions_up_to(Board(size), 5)
    assert len(set(found)) == 5
    assert all(solution.is_solution for solution in found)
    assert count_up_to(Board(size), 1) == 1


def test_a_large_board_with_gaps():
    board = with_gaps(1000, 100, seed=1)
    assert all(completes(solution, board) for solution in solutions_up_to(board, 3))


@pytest.mark.parametrize("rules", ["queens", "superqueens"])
def test_out_of_time_is_unknown(rules):
    with pytest.raises(TimeoutError, match="unknown"):
        count_up_to(Board(40, rules=rules), 10**15, timeout=0.01)


@pytest.mark.parametrize(("limit", "error"), [(0, QueenlyError), (2.0, TypeError)])
def test_a_bad_limit_is_named(limit, error):
    with pytest.raises(error, match="limit"):
        count_up_to(Board(8), limit)
