import csv
import json
import math
import threading
from itertools import product
from random import Random

import pytest
from plain_rules import LEVEL, brute_force, random_board

from queenly import Board, MachineError, QueenlyError, count, count_shard
from queenly.counting import published
from queenly.counting.published import published_variant_count
from queenly.counting.variants import nearby, summing
from queenly.counting.variants.torus import alike_columns, fewest_on_torus

RULES = ["queens", "toroidal", "superqueens"]


def placements(rules, height, width, queens):
    """Every placement on an empty rectangle, with each rule spelt out move by move."""
    squares = list(product(range(height), range(width)))

    def attacked(row, column):
        reach = range(-height * width, height * width)
        moves = [move for i in reach for move in [(0, i), (i, 0), (i, i), (i, -i)]]
        if rules == "superqueens":
            moves += [(a, b) for a, b in product(range(-2, 3), repeat=2) if abs(a * b) == 2]
        if rules == "toroidal":
            return {((row + a) % height, (column + b) % width) for a, b in moves}
        return {(row + a, column + b) for a, b in moves}

    attacks = {square: attacked(*square) for square in squares}

    def extend(placed, left):
        if len(placed) == queens:
            yield placed
            return
        for index, square in enumerate(left):
            safe = [other for other in left[index + 1 :] if other not in attacks[square]]
            yield from extend([*placed, square], safe)

    return list(extend([], squares))


def first_of_class(placement, height, width):
    images = [
        [(height - 1 - r if flips else r, width - 1 - c if mirrors else c) for r, c in placement]
        for flips, mirrors in product([False, True], repeat=2)
    ]
    if height == width:
        images += [[(c, r) for r, c in image] for image in images]
    return min(tuple(sorted(image)) for image in images)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    "shape",
    [(1, 1), (1, 4), (5, 1), (2, 2), (3, 3), (3, 6), (4, 4), (5, 5), (6, 4), (5, 7), (6, 6)],
)
def test_empty_rectangles_count_as_brute_force_does(rules, shape):
    for queens in range(max(shape) + 2):
        found = placements(rules, *shape, queens)
        classes = {first_of_class(each, *shape) for each in found}
        assert count(shape, rules=rules, place=queens) == len(found)
        assert count(shape, rules=rules, place=queens, unique=True) == len(classes)
        if queens == min(shape):
            assert count(shape, rules=rules) == len(found)


@pytest.mark.native
@pytest.mark.parametrize("rules", [*RULES, "regions"])
def test_constrained_boards_count_as_brute_force_does(rules):
    chance, totals = Random(1), set()
    for _ in range(60):
        size = chance.choice([1, 2, 3, 4, 5, 5, 6, 7, 7])
        board = random_board(
            chance, rules, size, chance.choice([0, 0, 1, 2]), chance.randint(0, 2 * size)
        )
        place = chance.choice([None, chance.randint(0, size + 1), size // 2 + 1])
        totals.add(expected := len(brute_force(board, place)))
        assert count(board, place=place) == expected, (board, place)
        assert count(board, place=place, limit=3) == min(expected, 3), (board, place)
    assert len(totals) > 10


@pytest.mark.native
@pytest.mark.parametrize(
    ("rules", "size", "place"),
    [("toroidal", 17, 17), ("toroidal", 12, 10), ("superqueens", 15, 15), ("queens", 24, 4)],
)
def test_symmetry_changes_no_count(rules, size, place):
    """A placement either has a queen in the corner or not, and neither board is symmetric."""
    corner = [(0, 0)]
    halves = Board(size, corner, rules=rules), Board(size, blocked=corner, rules=rules)
    assert count(size, rules=rules, place=place) == sum(count(x, place=place) for x in halves)


@pytest.mark.parametrize("size", [13, 25])
def test_alike_columns_of_a_torus_have_equally_many_completions(size):
    """That holds for any number of queens, so a few do for a size that is not prime."""
    classes = alike_columns(size)
    assert sorted(column for each in classes for column in each) == list(range(2, size - 1))
    for columns in classes:
        boards = (Board(size, [(0, 0), (1, column)], rules="toroidal") for column in columns)
        assert len({count(board, place=5) for board in boards}) == 1


@pytest.mark.parametrize("size", [12, 13])
def test_the_classic_counts_come_out_as_the_last_row_of_fewer_queens(size):
    """Only the counter for other rules takes this board, whose solutions are the classic ones."""
    edge = [square for i in range(size + 1) for square in [(i, size), (size, i)]]
    assert count(Board(size + 1, blocked=edge), place=size) == published.published_count(size)


def test_the_published_counts(shared):
    with open(shared / "data" / "variant-counts.csv", encoding="utf-8") as file:
        for rules, *numbers, _ in list(csv.reader(file))[1:]:
            height, width, queens, expected = map(int, numbers)
            assert published_variant_count(rules, height, width, queens) == expected
            if queens <= {"toroidal": 22, "superqueens": 16}.get(rules, 12):
                assert count((height, width), rules=rules, place=queens) == expected


def test_a_total_that_is_not_the_published_one_is_never_returned(monkeypatch):
    monkeypatch.setitem(published._BY_RULES, "toroidal", (1, 0, 0, 0, 11))
    with pytest.raises(MachineError, match=r"WRONG TOTAL.* 10, .* 11"):
        count(5, rules="toroidal")


def test_large_boards_with_few_queens():
    n = 50
    pairs = math.comb(n * n, 2) - n * (n - 1) * (5 * n - 1) // 3
    assert (count(n, place=1), count(n, place=2)) == (n * n, pairs)
    assert count((2, 200)) == 199 * 198
    assert count(n, place=1, unique=True) == 25 * 26 // 2


def test_a_count_too_large_for_a_case_is_refused_and_never_wraps(monkeypatch):
    monkeypatch.setattr(summing, "MOST_IN_A_CASE", 100)
    with pytest.raises(QueenlyError, match="no exact total"):
        count(8, place=4)
    assert count(8, place=4, limit=50) == 50


@pytest.mark.parametrize(
    ("target", "options", "expected"),
    [
        (13, {"rules": "toroidal", "limit": 4523}, 4523),
        (13, {"rules": "toroidal", "limit": 4525}, 4524),
        (29, {"rules": "toroidal", "limit": 5}, 5),
        (30, {"rules": "superqueens", "limit": 1000, "unique": True}, 1000),
        (12, {"rules": "superqueens", "limit": 23, "unique": True}, 22),
        (300, {"rules": "superqueens", "limit": 1000}, 1000),
        (101, {"rules": "toroidal", "limit": 101 * 98}, 101 * 98),
        (10**6 + 1, {"rules": "toroidal", "limit": 10**11}, 10**11),
        (100, {"rules": "toroidal", "place": 91, "limit": 10**4}, 10**4),
        (300, {"place": 5, "limit": 10**6}, 10**6),
        (300, {"rules": "toroidal", "place": 0, "limit": 2}, 1),
        (20, {"place": 10, "limit": 10**9}, 10**9),
        ((20, 40), {"limit": 10**6}, 10**6),
        (8, {"place": 5, "limit": 10**30}, 46736),
        (10**6, {"rules": "toroidal"}, 0),
        (10**6, {"place": 10**7}, 0),
    ],
)
def test_limits_and_plain_impossibilities(target, options, expected):
    assert count(target, **options) == expected


@pytest.mark.parametrize("size", range(1, 12))
def test_the_lower_bound_on_a_torus_is_never_above_the_count(size):
    for queens in range(size + 1):
        total = count(size, rules="toroidal", place=queens, threads=1)
        assert total == 0 or 1 <= fewest_on_torus(size, queens) <= total


@pytest.mark.parametrize("size", [5, 13, 25, 35, 49, 55, 125, 143, 175, 385])
def test_the_lower_bound_on_a_full_torus_counts_its_straight_lines(size):
    def is_solution(slope):
        columns = [slope * row % size for row in range(size)]
        return Board.from_columns(columns, rules="toroidal").is_solution

    assert fewest_on_torus(size, size) == size * sum(map(is_solution, range(size)))


@pytest.mark.parametrize("rules", [*RULES, "regions"])
def test_varying_one_solution_never_finds_more_than_there_are(monkeypatch, rules):
    monkeypatch.setattr(nearby, "MOST_BACKTRACKED", -1)
    monkeypatch.setattr(nearby, "ROWS_A_STEP", 2)
    monkeypatch.setattr(nearby, "MOST_ROWS", 6)
    chance = Random(2)
    for _ in range(25):
        board = random_board(chance, rules, 7, chance.choice([0, 0, 1]), chance.choice([0, 4]))
        place = chance.choice([2, 3, 5, 6])
        expected = count(board, place=place)
        for limit in 2, expected // 2 + 1, expected + 1:
            assert count(board, place=place, limit=limit) == min(expected, limit), (board, place)


def test_progress_rises_to_1_and_a_timeout_leaves_no_thread():
    shares, before = [], set(threading.enumerate())
    assert count(14, rules="superqueens", threads=3, progress=shares.append) == 5180
    assert (shares == sorted(shares), shares[0], shares.index(1)) == (True, 0, len(shares) - 1)
    with pytest.raises(TimeoutError, match="the number of solutions is unknown"):
        count(Board(22, [(0, 0)], rules="superqueens"), timeout=0.05)
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize(
    ("target", "options", "error", "cause"),
    [
        ((6, 0), {}, QueenlyError, "not 0"),
        ((6, 8, 2), {}, TypeError, "pair"),
        ((6, 8.0), {}, TypeError, "8.0"),
        ((6, 8), {"rules": "regions"}, QueenlyError, "needs a level"),
        (8, {"place": -1}, QueenlyError, "0 or more"),
        (8, {"place": True}, TypeError, "True"),
        (8, {"place": 2, "threads": 0}, QueenlyError, "not 0"),
        (8, {"place": 2, "limit": 0}, QueenlyError, "1 or more"),
        (8, {"place": 9, "timeout": -1}, QueenlyError, "-1"),
        (33, {"rules": "superqueens"}, QueenlyError, "too large to count"),
        (10**6, {"place": 2, "limit": 2}, QueenlyError, "sizes up to 100,000"),
        (101, {"place": 2}, QueenlyError, "10,000 open squares"),
        ((3, 10**6), {"limit": 2}, QueenlyError, "10,000 open squares"),
        (Board(4, regions=LEVEL), {"unique": True}, QueenlyError, "empty board"),
        (Board(5, rules="toroidal"), {"rules": "superqueens"}, QueenlyError, "are toroidal"),
    ],
)
def test_bad_arguments(target, options, error, cause):
    with pytest.raises(error, match=cause):
        count(target, **options)


@pytest.mark.parametrize("puzzle", ["8 --rules toroidal", "8 --place 5", "6x8"])
@pytest.mark.parametrize(
    "option",
    [
        "--checkpoint never.db",
        "--shard 0/2",
        "--kernel portable",
        "--kernel cuda",
        "--chunk 0",
        "--scheme halves-1",
        "--scheduler nowhere",
    ],
)
def test_what_only_the_classic_count_takes_is_refused(run, tmp_path, puzzle, option):
    result = run("count", *puzzle.split(), *option.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "is only for" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_shard_refuses_other_rules(tmp_path):
    with pytest.raises(QueenlyError, match="a shard is only for the classic rules"):
        count_shard(Board(7, rules="toroidal"), (0, 2), tmp_path / "never.db")


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("6x8", "550\n"),
        ("6*8", "550\n"),
        ("8×6 --place 6", "550\n"),
        ("8X8 --kernel portable", "92\n"),
        ("8 --place 8 --kernel portable", "92\n"),
        ("4..7 --rules toroidal", "4 0\n5 10\n6 0\n7 28\n"),
        ("40..41 --place 1", "40 1600\n41 1681\n"),
        ("10 --rules superqueens --unique", "1\n"),
        ("a1 --size 8 --place 2", "42\n"),
    ],
)
def test_the_command(run, words, printed):
    result = run("count", *words.split())
    assert (result.returncode, result.stdout, result.stderr) == (0, printed, "")


def test_json_states_the_puzzle(run):
    record = json.loads(run("count", "6x8", "--place", "3", "--json").stdout)
    assert record.items() >= {"rows": 6, "columns": 8, "rules": "queens", "place": 3}.items()
    record = json.loads(run("count", "7", "--rules", "toroidal", "--json").stdout)
    assert record.items() >= {"size": 7, "rules": "toroidal", "count": "28"}.items()


def test_the_public_levels_get_their_published_counts_in_one_command(run, shared):
    path = shared / "data" / "region-levels.json"
    expected = [level["solutions"] for level in json.loads(path.read_text(encoding="utf-8"))]
    assert list(map(int, run("count", path).stdout.split())) == expected
