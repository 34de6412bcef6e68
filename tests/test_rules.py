"""The rules as data, against each rule spelt out on its own."""

import copy
import itertools
import pickle
import random

import pytest
from plain_rules import LEVEL, attack, random_board

from queenly import Board, QueenlyError
from queenly.board import (
    RULE_NAMES,
    first_conflicts,
    is_classic,
    is_empty,
    lines,
    lines_through,
    peers,
    require_classic,
    shared_line,
    with_rules,
)
from queenly.errors import with_flags


@pytest.fixture(params=RULE_NAMES)
def boards(request):
    chance = random.Random(request.param)
    return [
        random_board(chance, request.param, size, queens=chance.randint(0, size + 2))
        for size in range(1, 9)
        for _ in range(4)
    ]


def squares_of(board):
    return list(itertools.product(range(board.size), repeat=2))


def test_conflicts_and_attacks_follow_the_rules(boards):
    for board in boards:
        pairs = [pair for pair in itertools.combinations(board.queens, 2) if attack(board, *pair)]
        assert sorted(board.conflicts()) == pairs
        assert board.conflict_count() == len(pairs)
        assert set(first_conflicts(board, 999)) == set(pairs)
        assert len(set(first_conflicts(board, 3)) & set(pairs)) == min(3, len(pairs))
        assert board.attacked() == [
            square
            for square in squares_of(board)
            if any(attack(board, square, queen) for queen in board.queens)
        ]


def test_lines_join_just_the_squares_that_attack(boards):
    for board in boards[::4]:
        every = list(lines(board))
        for square in squares_of(board):
            assert lines_through(board, square) == [x for x in every if square in x.squares]
            attacked = {other for other in squares_of(board) if attack(board, square, other)}
            assert peers(board, square) == attacked
            others = set(squares_of(board)) - {square}
            assert {other for other in others if shared_line(board, square, other)} == attacked
        assert not any(line.is_exact for line in lines(board, board.size - 1))


def test_a_board_keeps_its_rules(boards):
    for board in boards:
        assert pickle.loads(pickle.dumps(board)) == copy.deepcopy(board) == eval(repr(board))
        assert eval(repr(board)) == board
        assert (board == Board(board.size, board.queens, board.blocked)) == is_classic(board)
        for image in board.symmetries():
            assert (image.rules, image.conflict_count()) == (board.rules, board.conflict_count())
            assert image.canonical() == board.canonical()
        for square in board.queens[:1]:
            assert board.remove(*square).place(*square) == board


@pytest.mark.parametrize(
    ("board", "other", "words"),
    [
        (Board(5, rules="toroidal"), (4, 1), "along a diagonal that wraps"),
        (Board(4, rules="toroidal"), (2, 2), "along a diagonal"),
        (Board(5, rules="superqueens"), (1, 2), "by a knight's move"),
        (Board(4, regions=LEVEL), (0, 1), "along a row"),
        (Board(4, regions=LEVEL), (1, 1), "by touching at a corner"),
        (Board(4, regions=["AABB", "AAAB", "DCCB", "DDDB"]), (1, 2), "within region A"),
    ],
)
def test_a_conflict_in_the_rules_own_words(board, other, words):
    assert shared_line(board, (0, 0), other).words == words


@pytest.mark.parametrize(
    "regions",
    [
        [row.lower() for row in LEVEL],
        [list(row) for row in LEVEL],
        ["1122", "1332", "4332", "4442"],
        [[7, 7, 9, 9], [7, 10, 10, 9], [11, 10, 10, 9], [11, 11, 11, 9]],
        ["##..", "#++.", "é++.", "ééé."],
    ],
)
def test_regions_become_capitals(regions):
    board = Board(4, regions=regions)
    assert (board.rules, board.regions) == ("regions", tuple(LEVEL))
    assert not is_empty(board)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"regions": ["AABB"] * 4}, r"too few regions: it has 2 \(A, B\)"),
        ({"regions": ["AABE", *LEVEL[1:]]}, "too many regions: it has 5"),
        ({"regions": ["AAB", *LEVEL[1:]]}, "row 'AAB' is too short"),
        ({"regions": LEVEL[1:]}, "needs 4 rows, not 3"),
        ({"regions": LEVEL, "rules": "toroidal"}, "can't have rules='toroidal'"),
        ({"rules": "regions"}, "needs a level"),
        ({"rules": "torus"}, "'toroidal'"),
    ],
)
def test_bad_rules(given, cause):
    with pytest.raises(QueenlyError, match=cause):
        Board(4, **given)


@pytest.mark.parametrize("given", [{"regions": "AB"}, {"regions": [1, 2]}, {"rules": 1}])
def test_rules_of_a_wrong_type(given):
    with pytest.raises(TypeError):
        Board(2, **given)


def test_stated_rules_are_never_overruled():
    torus = with_rules(Board(5), "toroidal")
    assert torus == Board(5, rules="toroidal") == with_rules(torus, None)
    with pytest.raises(QueenlyError, match="this board's rules are toroidal"):
        with_rules(torus, "queens")


def test_the_gate():
    require_classic(Board(5), "an estimate", place=5)
    with pytest.raises(QueenlyError) as refusal:
        require_classic(Board(5), "an estimate", place=4)
    assert with_flags(refusal.value) == (
        "an estimate is only for the classic rules, not for --place 4, "
        "which the commands count, list, solve, check and draw take."
    )
