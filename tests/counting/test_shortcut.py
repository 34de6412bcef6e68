"""Which method counts a classic board: the complete search, the counter over lines or a kernel."""

import itertools

import pytest

import queenly
from queenly import Board, count
from queenly.counting import kernels
from queenly.counting.running import shortcut
from queenly.counting.running.request import Request
from queenly.counting.running.run import run


@pytest.fixture
def stopped_clock(monkeypatch):
    monkeypatch.setattr(shortcut, "monotonic", lambda: 0)


def test_a_mostly_blocked_board_is_searched_unless_a_kernel_is_named(stopped_clock):
    kept = {square for seed in range(6) for square in queenly.solve(15, seed=seed).queens}
    board = Board(15, blocked=set(itertools.product(range(15), repeat=2)) - kept)
    best = kernels.choose().name
    searched, joined = run(Request(board)), run(Request(board, kernel=best))
    assert (searched.kernel, joined.kernel) == ("search", best)
    assert searched.total == joined.total >= 6


def test_a_limit_changes_neither_the_method_nor_the_count_of_a_tight_board(stopped_clock):
    """To visit these solutions row by row takes minutes."""
    board = next(queenly.generate("completion", 200, amount=166, seed=1))
    plain, limited = run(Request(board, timeout=60)), run(Request(board, limit=10**9))
    assert plain == limited
    assert plain.total == 735_465


@pytest.mark.parametrize("limit", [None, 10**9, 100_000])
def test_a_large_board_with_many_solutions_is_counted_over_lines(monkeypatch, stopped_clock, limit):
    monkeypatch.setattr(shortcut, "PLENTY", 1)
    monkeypatch.setattr(shortcut, "BRISK_PACE", 0)
    monkeypatch.setattr(shortcut, "NEAR_LIMIT", 1)
    board = Board.from_columns(queenly.solve(40, seed=1).columns()[:-18], size=40)
    expected = queenly.search.count_up_to(board, 10**9)
    outcome = shortcut.search_if_quicker(Request(board, limit=limit, threads=2), lambda _: None)
    assert expected > 100_000
    assert min(expected, limit or expected) <= outcome.total <= expected
    assert (outcome.kernel, outcome.threads) == ("lines", 2)


def test_a_search_that_falls_behind_hands_over_to_the_kernels(monkeypatch):
    monkeypatch.setattr(shortcut, "monotonic", itertools.count(step=1000).__next__)
    board, shares = Board(14, blocked=[(0, 0)]), []
    outcome = run(Request(board, limit=10**6), shares.append)
    assert outcome.kernel == kernels.choose().name
    assert outcome.total == 365_596 - count(Board(14, [(0, 0)]))
    assert shares == sorted(shares)


def test_a_limit_too_far_for_search_gets_the_kernels_which_stop_at_it():
    shares = []
    outcome = run(Request(Board(21), limit=10**9), shares.append)
    assert (outcome.total, outcome.kernel) == (10**9, kernels.choose().name)
    assert shares[-2] < 0.5
