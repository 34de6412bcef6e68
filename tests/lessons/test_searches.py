"""Each search against the textbook's figures, the plain recursion, and `Board`'s own arithmetic."""

import math
import pickle
from itertools import islice, pairwise, takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queenly import Board, QueenlyError, Step, compare, recursion, steps
from queenly.lessons.algorithms import ALGORITHMS

LOCAL = [name for name, algorithm in ALGORITHMS.items() if algorithm.is_local]
LOOKING = ["forward-checking", "fewest-first", "arc-consistency"]
TEXTBOOK = Board.from_columns([4, 5, 6, 3, 4, 5, 6, 5])


@st.composite
def boards(draw):
    size = draw(st.integers(1, 6))
    square = st.tuples(st.integers(0, size - 1), st.integers(0, size - 1))
    return Board(size, draw(st.sets(square, max_size=2)), draw(st.sets(square, max_size=4)))


def completions(start):
    found = (set(enumerate(columns)) for columns in recursion.complete(start.size))
    return [q for q in found if q.issuperset(start.queens) and q.isdisjoint(start.blocked)]


@pytest.mark.parametrize("by", ["row", "column"])
@pytest.mark.parametrize(
    "name, placed", list(zip(["backtracking", *LOOKING], [113, 88, 75, 20], strict=True))
)
def test_steps_to_the_first_solution_on_eight(name, placed, by):
    before = takewhile(lambda step: step.kind != "solution", steps(8, algorithm=name, by=by))
    assert sum(step.kind == "place" for step in before) == placed
    assert compare(8, algorithms=name)[0]["steps"] == placed


@settings(max_examples=150)
@given(boards(), st.sampled_from(LOOKING), st.sampled_from(["row", "column"]))
def test_looking_ahead_strikes_only_hopeless_squares_and_finds_every_solution(start, name, by):
    expected, found = completions(start), []
    for step in steps(start, algorithm=name, by=by):
        queens = set(step.board.queens)
        possible = [solution for solution in expected if solution >= queens]
        assert step.board.conflict_count() == 0
        assert not any(square in solution for square in step.struck for solution in possible)
        if step.kind == "strike":
            assert all(Board(start.size, [step.square, s]).conflict_count() for s in step.struck)
        elif step.kind == "revise":
            assert {square[by == "column"] for square in step.struck} == {step.arc[0]}
        elif step.kind == "dead end":
            assert not possible
        elif step.kind == "solution":
            found.append(queens)
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected))


def test_the_climbs_have_the_textbooks_rates():
    (climbs,) = compare(8, algorithms="hill-climbing", runs=1000, seed=1)
    assert 115 <= climbs["solved"] <= 170
    assert 3.7 < climbs["steps"] < 4.4
    assert 2.9 < climbs["failed_steps"] < 3.2
    (sideways,) = compare(8, algorithms="sideways", runs=300, seed=1)
    assert 0.91 <= sideways["solved"] / 300 <= 0.98
    assert 16 < sideways["steps"] < 23
    assert 40 < sideways["failed_steps"] < 90
    (restarts,) = compare(8, algorithms="random-restart", runs=150, seed=1)
    assert (restarts["solved"], restarts["failed_steps"]) == (150, None)
    assert 5 < restarts["restarts"] < 7.5
    assert 18 < restarts["steps"] < 27


def test_random_restarts_climb_as_hill_climbing_does_and_restart_only_when_stuck():
    told = list(steps(8, algorithm="random-restart", seed=1))
    climb = list(steps(8, algorithm="hill-climbing", seed=1))
    assert told[: len(climb)] == climb
    assert told[-1].board.is_solution
    for before, step in pairwise(told):
        assert (before.kind == "stuck") == (step.kind == "restart")
        assert step.kind != "restart" or step.board != before.board


@pytest.mark.parametrize("seed", range(3))
def test_first_choice_takes_the_first_better_move_and_is_stuck_only_after_trying_all(seed):
    tried = []
    for before, step in pairwise(steps(8, algorithm="first-choice", seed=seed)):
        now = before.board.conflict_count()
        if step.square:
            assert step.change == before.board.move(*step.square).conflict_count() - now
            assert (step.kind == "move") == (step.change < 0)
            tried = [] if step.kind == "move" else [*tried, step.square]
    assert step.board.is_solution or len(tried) == len(set(tried)) == 56


def test_the_books_board_has_a_queen_in_each_column_and_climbs_within_them():
    board = Board(8, [square[::-1] for square in TEXTBOOK.queens])
    costs = list(steps(board, algorithm="hill-climbing", seed=1))[1].costs
    assert [costs[0, column] for column in range(8)] == [18, 12, 14, 13, 13, 12, 14, 14]
    assert all(board.move_costs()[square] == cost for square, cost in costs.items())
    assert compare(board, algorithms="hill-climbing", seed=1)[0]["failed_steps"] == 5
    assert list(steps(board, algorithm="hill-climbing", by="row")) == []


@pytest.mark.parametrize("name", ["hill-climbing", "sideways"])
def test_a_climb_weighs_every_move_and_makes_a_best_one(name):
    told = list(steps(TEXTBOOK, algorithm=name, seed=2))
    assert (told[0].board, sorted(told[1].costs.values())[7:9]) == (TEXTBOOK, [12, 13])
    for step, following in pairwise(told):
        if step.kind == "weigh":
            table = step.board.move_costs()
            assert len(step.costs) == 56
            assert all(table[square] == cost for square, cost in step.costs.items())
        if following.kind == "move":
            assert following.board == step.board.move(*following.square)
            assert following.board.conflict_count() == min(step.costs.values())


@settings(max_examples=80)
@given(boards(), st.sampled_from(LOCAL), st.sampled_from(["row", "column"]), st.integers(0, 9))
def test_a_local_search_keeps_given_queens_and_avoids_blocked_squares(start, name, by, seed):
    told = list(islice(steps(start, algorithm=name, by=by, seed=seed), 25))
    assert told or not completions(start)
    is_start = len({queen[by == "column"] for queen in start.queens}) == start.size
    for step in told:
        for board in (step.board, *step.population):
            assert is_start or set(board.queens) >= set(start.queens)
            assert set(board.queens).isdisjoint(start.blocked)
        assert step.kind != "solution" or step.board.is_solution


@pytest.mark.parametrize("name", LOCAL)
def test_a_local_search_ends_and_its_seed_repeats_it(name):
    fewer = {"genetic": {"generations": 20}, "random-restart": {"restarts": 20}}.get(name)
    assert list(steps(2, algorithm=name, seed=1, settings=fewer))[-1].kind in ("stuck", "give up")
    one, again, other = (list(islice(steps(9, algorithm=name, seed=s), 15)) for s in (5, 5, 6))
    assert one == again != other


def test_min_conflicts_moves_an_attacked_queen_to_her_least_attacked_square():
    for pick, then in pairwise(steps(12, algorithm="min-conflicts", seed=1)):
        if pick.kind == "pick":
            assert pick.square in pick.board.attacked()
            assert then.board.conflict_count() == pick.board.move_costs()[pick.square[0]].min()


def test_min_conflicts_solves_a_thousand():
    step = next(s for s in steps(1000, algorithm="min-conflicts", seed=1) if s.kind == "solution")
    assert step.board.is_solution


def test_annealing_cools_and_takes_its_chances():
    told = list(steps(8, algorithm="annealing", seed=5))[:-1]
    for before, step in pairwise(told):
        change = before.board.move(*step.square).conflict_count() - before.board.conflict_count()
        assert step.temperature <= before.temperature
        assert step.chance == pytest.approx(min(1, math.exp(-change / step.temperature)))
    risks = [step for step in told[1:] if step.chance < 1]
    expected = sum(step.chance for step in risks)
    assert abs(sum(step.kind == "move" for step in risks) - expected) < 3 * math.sqrt(expected)


def test_the_fittest_comes_first_and_lives_on():
    *generations, end = steps(8, algorithm="genetic", seed=3)
    assert end.board.is_solution
    for old, new in pairwise(generations):
        conflicts = [board.conflict_count() for board in new.population]
        assert (len(conflicts), conflicts) == (30, sorted(conflicts))
        assert old.board in new.population


def test_a_step_with_details_is_still_a_tuple_of_four():
    step = list(steps(4, algorithm="forward-checking"))[1]
    assert step == Step("strike", (0, 0), Board(4, [(0, 0)]), None)
    assert len(step) == 4
    assert pickle.loads(pickle.dumps(step)).struck == step.struck != ()


@pytest.mark.parametrize("name", LOCAL)
def test_compare_counts_the_run_that_steps_tells(name):
    kinds = [step.kind for step in steps(5, algorithm=name, seed=4)]
    (record,) = compare(5, algorithms=name, seed=4)
    count = kinds.count("move") + 29 * kinds.count("generation")
    means = record["steps"], record["failed_steps"]
    assert means == ((count, None) if kinds[-1] == "solution" else (None, count))


def test_compare_cuts_off_long_runs_and_leaves_out_boards_that_are_too_large():
    (slow,) = compare(60, algorithms="annealing", runs=50, timeout=0.002)
    assert (slow["runs"], slow["cut_off"], slow["solved"], slow["steps"]) == (3, 3, 0, None)
    assert slow["failed_steps"] is None
    ran, *others = compare(10_001, timeout=0.001)
    assert (ran["algorithm"], ran["cut_off"]) == ("backtracking", 1)
    assert {(r["runs"], r["cut_off"], r["seconds"]) for r in others} == {(0, 0, None)}


@pytest.mark.parametrize(
    "call, error",
    [
        (lambda: steps(8, algorithm="tabu"), QueenlyError),
        (lambda: steps(8, algorithm="genetic", seed=-1), QueenlyError),
        (lambda: steps(10**6, algorithm="min-conflicts"), QueenlyError),
        (lambda: compare(8, runs=0), QueenlyError),
        (lambda: compare(4, runs=10**5000), QueenlyError),
        (lambda: compare(8, algorithms=["tabu"]), QueenlyError),
        (lambda: compare([8, 201], algorithms="fewest-first"), QueenlyError),
        (lambda: steps(Board(5, rules="toroidal")), QueenlyError),
        (lambda: compare([4, Board(5, rules="superqueens")]), QueenlyError),
        (lambda: compare("8"), TypeError),
    ],
)
def test_bad_arguments_are_refused_at_the_call(call, error):
    with pytest.raises(error):
        call()
