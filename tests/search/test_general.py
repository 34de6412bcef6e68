"""Listing, solving and counting under other rules and with fewer queens."""

import csv
import json
import random
import signal
import sys
from collections import Counter
from itertools import islice, pairwise, permutations, product
from operator import getitem

import pytest
from plain_rules import LEVEL, brute_force, random_board

from queenly import Board, QueenlyError, count, decide, solutions, solve
from queenly.board import RULE_NAMES, Squares, with_squares
from queenly.search import count_by_search
from queenly.search.bounds import most_on_torus
from queenly.search.general import LineSearch
from queenly.search.listing import tally

pytestmark = pytest.mark.native

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def cases(rules):
    chance = random.Random(rules)
    for _ in range(150):
        size = chance.choice([1, 2, 3, 4, 5, 5, 6, 7, 7])
        queens, blocked = chance.choice([0, 0, 1, 2]), chance.randint(0, size * size // 3)
        place = chance.choice([None, chance.randint(0, size + 1), size - 1])
        yield random_board(chance, rules, size, queens, blocked), place


def queens_of(boards):
    return [tuple(board.queens) for board in boards]


def by_column(queens):
    return sorted(square[::-1] for square in queens)


def assert_solves(solution, board, place=None):
    assert (solution.size, solution.rules, solution.regions) == (
        board.size,
        board.rules,
        board.regions,
    )
    assert len(solution.queens) == (board.size if place is None else place)
    assert solution.conflict_count() == 0
    assert all(square in solution.queens for square in board.queens)
    assert not any(square in solution.queens for square in board.blocked)


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_every_search_agrees_with_brute_force(rules):
    solvable = 0
    for board, place in cases(rules):
        expected, search = brute_force(board, place), LineSearch(board, place)
        assert queens_of(solutions(board, place=place)) == expected
        listed = queens_of(solutions(board, place=place, by="column"))
        assert listed == sorted(expected, key=by_column)
        assert count_by_search(board, place=place) == len(expected)
        assert sum(search.count(part=(part, 3)) for part in range(3)) == len(expected)
        assert search.count(2) == len(set(search.some(2))) == min(2, len(expected))
        assert sorted(queens_of(search.some(10**30))) == expected
        uses = Counter(square for queens in expected for square in queens)
        squares = product(range(board.size), repeat=2)
        assert list(memoryview(tally(board, place)).cast("q")) == [uses[x] for x in squares]
        for found in solve(board, place=place), solve(board, place=place, seed=1), search.any():
            assert tuple(found.queens) in expected if expected else found is None
            if found:
                assert_solves(found, board, place)
        solvable += bool(expected)
    assert solvable > 30


@pytest.mark.parametrize(
    ("rules", "size", "place"),
    [("toroidal", 7, None), ("toroidal", 6, 4), ("superqueens", 11, None), ("queens", 5, 3)],
)
def test_unique_keeps_the_first_of_each_class(rules, size, place):
    board = Board(size, rules=rules)
    every = list(solutions(board, place=place))
    firsts = [each for each in every if each == each.canonical()]
    assert list(solutions(board, place=place, unique=True)) == firsts
    by_columns = queens_of(solutions(board, place=place, unique=True, by="column"))
    assert [tuple(by_column(queens)) for queens in by_columns] == queens_of(firsts)


def test_a_level_has_no_classes():
    with pytest.raises(QueenlyError, match="regions break symmetry"):
        solutions(Board(4, regions=LEVEL), unique=True)


@pytest.mark.parametrize(("rules", "place"), [("superqueens", None), ("queens", 17)])
def test_looking_ahead_loses_no_solution(rules, place):
    board = random_board(random.Random(1), rules, 18, blocked=160 if place is None else 235)
    expected = sorted(queens_of(LineSearch(board, place).some(10**6)))
    assert queens_of(solutions(board, place=place)) == expected != []


def grown_level(chance, size):
    """A level of connected regions, which spread at random from one square each."""
    squares = list(product(range(size), repeat=2))
    owner = {square: region for region, square in enumerate(chance.sample(squares, size))}
    while len(owner) < len(squares):
        (row, column), (down, across) = chance.choice(list(owner)), chance.choice(STEPS)
        if 0 <= row + down < size and 0 <= column + across < size:
            owner.setdefault((row + down, column + across), owner[row, column])
    return Board(size, regions=[[owner[r, c] for c in range(size)] for r in range(size)])


def test_narrowing_loses_no_solution():
    chance = random.Random(0)
    apart = [x for x in permutations(range(8)) if all(abs(a - b) > 1 for a, b in pairwise(x))]
    for level in (grown_level(chance, 8) for _ in range(30)):
        expected = [list(x) for x in apart if len(set(map(getitem, level.regions, x))) == 8]
        assert [each.columns() for each in solutions(level)] == expected
        assert sum(LineSearch(level).count(part=(part, 3)) for part in range(3)) == len(expected)


def test_a_large_level_with_too_many_regions_in_some_rows_is_refuted():
    """Rows 0 to 9 have 11 regions to themselves, which a search alone would take an age to see."""
    top = [[column // 2 for column in range(22)]] * 10
    level = Board(22, regions=top + [[min(11 + row, 21)] * 22 for row in range(12)])
    decision = decide(level, timeout=60)
    assert (decision.status, decision.nodes < 10_000) == ("impossible", True)


def test_a_level_that_no_single_matching_refutes():
    """Either every queen takes her own row's region, or none does: and 6 columns are too few."""
    rows = [[(row + (column % 5 == 0)) % 26 for column in range(26)] for row in range(26)]
    level = Board(26, regions=rows)
    assert solve(level, timeout=60) is None
    assert count(level, timeout=60) == 0


def test_no_large_level_stalls_the_question_whether_it_is_unique():
    chance = random.Random(0)
    for level in (grown_level(chance, 24) for _ in range(25)):
        decision = decide(level, timeout=60)
        assert decision.nodes < 100_000
        assert (count(level, limit=2, timeout=60) > 0) == (decision.status == "solved")


def test_the_first_solutions_in_order_of_a_larger_board():
    first = list(islice(solutions(Board(24, rules="superqueens")), 3))
    assert queens_of(first) == sorted(set(queens_of(first)))
    assert all(board.is_solution for board in first)


@pytest.mark.parametrize("size", range(1, 11))
def test_the_bound_for_a_torus_is_the_most_that_fit(size, monkeypatch):
    most = most_on_torus(size)
    monkeypatch.setattr("queenly.search.general.is_ruled_out", lambda *_: False)
    board = Board(size, [(0, 0)], rules="toroidal")  # A torus can be slid, so this loses nothing.
    assert (LineSearch(board, most).count(1), LineSearch(board, most + 1).count(1)) == (1, 0)


@pytest.mark.parametrize(
    ("board", "place", "seed", "method"),
    [
        (Board(100_003, rules="toroidal"), None, None, "closed form"),
        (Board(35, [(3, 4)], [(4, 6)], rules="toroidal"), None, None, "closed form"),
        (Board(1001, [(0, 0), (7, 21)], rules="toroidal"), 500, 5, "closed form"),
        (Board(35, [(1, 2), (30, 25)], rules="toroidal"), 4, None, "closed form"),
        (Board(23, [(0, 0), (1, 2), (2, 7)], rules="toroidal"), None, 1, "complete search"),
        (Board(1000, rules="toroidal"), 900, None, "local search"),
        (Board(20_000, [(5, 5)], [(0, 1)], rules="superqueens"), None, None, "local search"),
        (Board(1000), 999, None, "closed form"),
        (Board(1000, [(9, 9)]), 999, None, "local search"),
    ],
)
def test_large_boards(board, place, seed, method):
    decision = decide(board, place=place, seed=seed)
    assert decision.method == method
    assert_solves(decision.solution, board, place)
    assert solve(board, place=place, seed=seed) == decision.solution


def test_polyas_theorem_answers_at_any_size():
    decision = decide(Board(10**8, rules="toroidal"))
    assert (decision.status, decision.method) == ("impossible", "theorem")
    assert list(solutions(Board(10**8, rules="toroidal"))) == []
    assert solve(Board(7, rules="toroidal")).columns() == [0, 2, 4, 6, 1, 3, 5]


def test_giving_up_is_no_verdict():
    bent = Squares.of([(0, 0), (1, 2), (2, 7)])
    decision = decide(with_squares(Board(1001, rules="toroidal"), bent))
    assert (decision.status, "up to 256" in decision.doubt) == ("unknown", True)
    with pytest.raises(TimeoutError, match=r"within 0\.02 s"):
        solve(with_squares(Board(251, rules="toroidal"), bent), timeout=0.02)
    with pytest.raises(QueenlyError, match="up to 256"):
        solutions(Board(257, rules="superqueens"))


def test_progress_rises_and_can_end_the_search():
    shares = []

    def beat(share):
        shares.append(share)
        if len(shares) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        LineSearch(Board(12), 9).count(beat=beat)
    assert 0 < shares[0] < shares[1] < shares[4] < 1


def test_published_counts(shared):
    with (shared / "data" / "variant-counts.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["rows"] == row["columns"]]
    small = [row for row in rows if int(row["rows"]) <= (13 if row["place"] == row["rows"] else 8)]
    assert len(small) > 30
    for row in small:
        search = LineSearch(Board(int(row["rows"]), rules=row["rules"]), int(row["place"]))
        assert search.count() == int(row["count"]), row


def test_published_levels(shared):
    for level in json.loads((shared / "data" / "region-levels.json").read_text()):
        board = Board(len(level["rows"]), regions=level["rows"])
        assert LineSearch(board).count() == level["solutions"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
@pytest.mark.parametrize(
    "search",
    [
        lambda: solve(Board(251, [(0, 0), (1, 2), (2, 7)], rules="toroidal")),
        lambda: solve(Board(10**7, rules="superqueens")),
        lambda: next(solutions(Board(101, rules="toroidal"))),
        lambda: count_by_search(Board(20), place=15),
    ],
    ids=["complete", "local", "list", "count"],
)
def test_ctrl_c_ends_a_search(search):
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            search()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
