from collections import Counter
from itertools import islice

import numpy
import pytest
from chance.boards import blocked, without_census

from queenly import Board, QueenlyError, QueenlyWarning, solutions, solve
from queenly.chance import census, densities, sample, sampling
from queenly.recursion import complete


def first(count, target, **options):
    return list(islice(sample(target, **options), count))


def surprise(seen, expected):
    """Pearson's chi-squared, in standard deviations above its mean."""
    seen, expected = numpy.ravel(seen), numpy.ravel(expected)
    freedom = len(seen) - 1
    return (((seen - expected) ** 2 / expected).sum() - freedom) / (2 * freedom) ** 0.5


def assert_uniform(board, each):
    everything = list(solutions(board))
    seen = Counter(first(each * len(everything), board, seed=1))
    assert set(seen) == set(everything)
    assert abs(surprise(list(seen.values()), [each] * len(seen))) < 3.5


@pytest.mark.parametrize("board", [Board(8), Board(9, [(0, 1)], [(4, 4)]), blocked(24, 0.72)])
def test_a_census_is_uniform(board):
    assert_uniform(board, 100)


def test_a_census_too_large_to_keep_is_uniform(monkeypatch):
    monkeypatch.setattr(census, "MAX_KEPT", 1)
    assert_uniform(blocked(24, 0.72), 20)


@pytest.mark.parametrize(
    "board, each", [(Board(8), 100), (Board(9, [(0, 1)], [(4, 4)]), 15)], ids=["walks", "climbs"]
)
def test_the_chains_are_uniform_where_every_solution_can_be_told(board, each, monkeypatch):
    without_census(monkeypatch)
    assert_uniform(board, each)


def test_walks_give_each_square_its_share_and_are_independent(monkeypatch):
    without_census(monkeypatch)
    draws, size = 8000, 13
    columns = numpy.array(first(draws, size, seed=1))
    seen = numpy.array([numpy.bincount(row, minlength=size) for row in columns.T])
    assert surprise(seen, draws * densities(size)) < 3
    # Two independent solutions share a queen as often as the shares imply.
    shared = (columns[1:] == columns[:-1]).sum(axis=1)
    error = shared.std() / draws**0.5
    assert shared.mean() == pytest.approx(((seen / draws) ** 2).sum(), abs=3.5 * error)


@pytest.mark.native
@pytest.mark.parametrize(
    "board",
    [Board(10), Board(70, [(3, 4)], [(0, 0)]), Board(28, solve(28, seed=1).queens[:4], [(20, 5)])],
    ids=["census", "walks", "climbs"],
)
def test_draws_are_solutions_and_the_same_on_any_threads(board):
    drawn = first(6, board, seed=2, threads=1)
    assert drawn == first(6, board, seed=2, threads=3)
    assert len(set(drawn)) == 6
    for one in drawn:
        assert Board(board.size, one.queens, board.blocked).is_solution
        assert set(one.queens) >= set(board.queens)


def test_a_seed_gives_one_result_on_any_machine():
    assert next(sample(8, seed=1)).columns() == [2, 5, 1, 4, 7, 0, 6, 3]
    assert next(sample(16, seed=1)).columns() == [
        11,
        6,
        1,
        10,
        0,
        13,
        3,
        5,
        8,
        15,
        12,
        14,
        2,
        7,
        9,
        4,
    ]
    assert next(sample(30)) != next(sample(30))


@pytest.mark.parametrize("target", [2, Board(50, [(0, 0), (1, 1)]), blocked(30, 0.95)])
def test_an_impossible_board_has_no_samples(target):
    assert list(sample(target)) == []


def test_climbs_that_outgrow_their_ceiling_end_the_draws(monkeypatch):
    without_census(monkeypatch)
    monkeypatch.setattr(sampling, "HEADROOM", 0.05)
    with pytest.raises(TimeoutError, match="too seldom"):
        first(10**4, Board(9, [(0, 1)]), seed=1)


def test_exact_densities():
    expected = numpy.zeros((8, 8))
    for columns in complete(8):
        expected[range(8), columns] += 1 / 92
    assert densities(8) == pytest.approx(expected)
    with pytest.warns(QueenlyWarning, match="no solution"):
        assert not densities(3).any()


@pytest.mark.parametrize("size", [7, 20])
def test_sampled_densities_are_those_of_the_samples(size):
    expected = numpy.zeros((size, size))
    for board in first(50, size, seed=3):
        expected[range(size), board.columns()] += 1 / 50
    assert densities(size, samples=50, seed=3) == pytest.approx(expected)


@pytest.mark.parametrize(
    "target, options, kind, words",
    [
        (30, {}, QueenlyError, "samples=10000"),
        (8, {"samples": 0}, QueenlyError, "from 1"),
        (8, {"samples": 1.5}, TypeError, "integer"),
        (5001, {"samples": 1}, QueenlyError, "at most 5,000"),
    ],
)
def test_densities_refused(target, options, kind, words):
    with pytest.raises(kind, match=words):
        densities(target, **options)


def test_a_timeout_ends_the_draws():
    with pytest.raises(TimeoutError, match="the sample is incomplete"):
        next(sample(10**6, timeout=0.01))


@pytest.mark.parametrize("rules", ["toroidal", "superqueens"])
def test_other_rules_are_refused_at_the_call_but_for_exact_densities(rules):
    board = Board(11, rules=rules)
    with pytest.raises(QueenlyError, match="a sample is only for the classic rules"):
        sample(board)
    with pytest.raises(QueenlyError, match="a sample is only for the classic rules"):
        densities(board, samples=10)
    found = list(solutions(board))
    assert densities(board)[0, 0] == sum((0, 0) in each.queens for each in found) / len(found)
