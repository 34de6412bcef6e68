import math
import threading
from statistics import fmean, stdev

import pytest
from chance.boards import blocked, without_census
from search import structured

from queenly import Board, QueenlyError, QueenlyWarning, count, solve
from queenly._native.chance import OpenBoard, Stop
from queenly.chance import Estimate, estimate, methods
from queenly.chance.census import witnesses
from queenly.chance.climbs import Climbs
from queenly.chance.random_run import RandomRun
from queenly.counting.published import published_count
from queenly.recursion import complete


def deviations(result, exact):
    return (10 ** (result.log10 - math.log10(exact)) - 1) / result.error


@pytest.mark.native
@pytest.mark.parametrize(
    "board", [Board(6), Board(8, [(0, 2)]), Board(8, [(3, 3)], [(0, 1), (5, 6)]), blocked(8, 0.25)]
)
@pytest.mark.parametrize("is_balanced", [False, True])
def test_even_the_laziest_climbs_have_no_bias(board, is_balanced):
    exact = sum(
        squares >= set(board.queens) and squares.isdisjoint(board.blocked)
        for squares in map(set, map(enumerate, complete(board.size)))
    )
    open_board = OpenBoard(board.size, board.queens.native, board.blocked.native)
    if is_balanced:
        open_board.balance(Stop())
    values = [math.ldexp(*value) for value in open_board.climbs(1, False, 1, 0, 5000, Stop())[0]]
    error = stdev(values) / math.sqrt(len(values))
    assert error < 0.1 * exact
    assert fmean(values) == pytest.approx(exact, abs=3.5 * error)


def test_the_stated_error_is_true():
    sizes = [*range(16, 29)] * 4
    results = [estimate(size, error=0.1, seed=seed) for seed, size in enumerate(sizes)]
    assert all(0 < result.error <= 0.1 for result in results)
    misses = list(map(deviations, results, map(published_count, sizes)))
    assert abs(fmean(misses)) < 0.45
    assert 0.7 < stdev(misses) < 1.3


def test_size_100_agrees_with_zhang_and_ma():
    assert abs(deviations(estimate(100, error=0.05, seed=1), 2.392e117)) < 3


@pytest.mark.parametrize(
    "board",
    [Board(18, [(0, 3), (9, 9)]), blocked(16, 0.15), Board(36, solve(36, seed=1).queens[::2])],
)
def test_constrained_boards_agree_with_the_counter(board, monkeypatch):
    without_census(monkeypatch)
    result = estimate(board, error=0.04, seed=1)
    assert result.exact is None
    assert abs(deviations(result, count(board))) < 3


@pytest.mark.parametrize(
    "target, exact",
    [
        (1, 1),
        (3, 0),
        (12, 14_200),
        (Board(100, [(0, 0), (1, 1)]), 0),
        (Board(100, blocked=[(7, column) for column in range(100)]), 0),
        (solve(2 * 10**6), 1),
        (blocked(24, 0.7), count(blocked(24, 0.7))),
    ],
    ids=lambda value: f"size {value.size}" if isinstance(value, Board) else None,
)
def test_what_is_quick_to_count_is_exact(target, exact):
    result = estimate(target)
    assert (result.exact, result.error) == (exact, 0)
    assert 10**result.log10 == pytest.approx(exact)


def test_a_board_on_which_climbs_disagree_is_unknown(monkeypatch):
    without_census(monkeypatch)
    monkeypatch.setattr(methods, "ATTEMPTS", 2)
    with pytest.raises(TimeoutError, match="has solutions, but it is too tight"):
        estimate(structured.pigeonhole(40, 1, "falling", twin=True), seed=1)


def test_a_band_is_right_or_unknown(monkeypatch):
    wide = structured.band(16, 9)
    exact = count(wide)
    without_census(monkeypatch)
    assert abs(deviations(estimate(wide, error=0.1, seed=1), exact)) < 3
    monkeypatch.setattr(methods, "ATTEMPTS", 1)
    with pytest.raises(TimeoutError, match="too tight"):
        estimate(structured.band(40, 20), seed=1)


def test_a_witness_exposes_solutions_that_climbs_miss():
    # With no weights, climbs leave the hard rows for last, and find a tiny part of the solutions.
    board = structured.pigeonhole(40, 1, "falling", twin=True)
    open_board, run = OpenBoard(40, board.queens.native, board.blocked.native), RandomRun(1, 1)
    climbs = Climbs(open_board, 40, 30, run)
    climbs.add(200)
    assert climbs.mean > 0
    assert not methods._reach(climbs, witnesses(board, 100, run))

    climbs = Climbs(OpenBoard(20, Board(20).queens.native, Board(20).blocked.native), 20, 30, run)
    climbs.add(64)
    assert 0.5 < climbs.value_at(solve(20, seed=1)) / climbs.mean < 2


def test_an_impossible_board_that_the_census_leaves_open_still_says_so(monkeypatch):
    without_census(monkeypatch)
    assert estimate(Board(6, [(0, 0)])).exact == 0


@pytest.mark.native
def test_a_seed_gives_one_result_on_any_threads_and_any_machine():
    results = {estimate(20, error=0.1, seed=5, threads=threads) for threads in (1, 3)}
    assert results == {Estimate(10.58972553300352, 0.043965445114228466)}
    assert estimate(20, error=0.1) != estimate(20, error=0.1)


def stopped_after(share, error):
    def progress(done):
        if share < done < 1:
            raise error

    return progress


def test_when_time_runs_out_the_estimate_so_far_keeps_its_true_error():
    with pytest.warns(QueenlyWarning, match="time ran out"):
        result = estimate(20, error=0.001, seed=1, progress=stopped_after(0.001, TimeoutError))
    assert result.error > 0.01
    assert abs(deviations(result, published_count(20))) < 3


def test_too_little_time_for_any_estimate():
    with pytest.raises(TimeoutError, match="unknown"):
        estimate(20_000, timeout=0.01)


def test_an_interruption_leaves_no_thread():
    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        estimate(50_000, progress=stopped_after(-1, KeyboardInterrupt))
    assert threading.active_count() == before


@pytest.mark.parametrize(
    "result, text",
    [
        (Estimate(math.log10(2.35e17), 0.016), "2.35e17 ± 1.6%"),
        (Estimate(math.log10(9.999e17), 0.0999), "1.00e18 ± 10%"),
        (Estimate(2158.05, 0.0005), "1.1220e2158 ± 0.050%"),
        (Estimate(math.log10(92), 0, 92), "92 (exact)"),
    ],
)
def test_printing(result, text):
    assert str(result) == text


@pytest.mark.parametrize(
    "target, options, kind, words",
    [
        *((8, {"error": bad}, QueenlyError, "0.05 for 5%") for bad in (0, 5, math.nan, 10**400)),
        (8, {"error": "5%"}, TypeError, "must be a number"),
        (8, {"seed": -1}, QueenlyError, "seed"),
        (8, {"threads": 0}, QueenlyError, "threads"),
        (8, {"timeout": 0}, QueenlyError, "timeout"),
        (100_001, {}, TimeoutError, "at most 100,000"),
        (10**8, {}, TimeoutError, "up to 1,000,000"),
    ],
)
def test_refusals(target, options, kind, words):
    with pytest.raises(kind, match=words):
        estimate(target, **options)
