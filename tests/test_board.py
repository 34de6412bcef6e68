import itertools
import pickle

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from queenly import Board, QueenlyError, solutions
from queenly.board import Boards, Squares
from queenly.checking.faults import SHOWN, find_faults

SOLUTION = Board.from_columns([1, 3, 0, 2])


@st.composite
def boards(draw):
    size = draw(st.integers(1, 9) | st.sampled_from([64, 65, 128, 129, 10**6]))
    index = st.integers(0, min(size - 1, 8)) | st.just(size - 1)
    squares = st.sets(st.tuples(index, index), max_size=20)
    return Board(size, draw(squares), draw(squares))


def attack(one, other):
    rows, columns = abs(one[0] - other[0]), abs(one[1] - other[1])
    return rows == 0 or columns == 0 or rows == columns


@given(boards())
def test_conflicts_are_the_pairs_on_a_common_line(board):
    expected = [pair for pair in itertools.combinations(board.queens, 2) if attack(*pair)]
    assert sorted(board.conflicts()) == expected
    assert board.conflict_count() == len(expected)
    first = sorted(expected, key=lambda pair: pair[::-1])[:SHOWN]
    assert find_faults(board).conflicts == first


@pytest.mark.parametrize(
    ("columns", "pairs"),
    [([0, 1, 2, 3], 6), ([0] * 5, 10), ([0] * 8, 28), ([0] * 10**6, 499_999_500_000)],
)
def test_conflict_counts(columns, pairs):
    board = Board.from_columns(columns)
    assert board.conflict_count() == pairs
    assert next(board.conflicts())[0] == (0, 0)


def test_is_solution():
    assert SOLUTION.is_solution
    assert Board(4, SOLUTION.queens, [(0, 0)]).is_solution
    assert not Board(4, SOLUTION.queens, [(0, 1)]).is_solution
    assert not Board(4, SOLUTION.queens[:3]).is_solution
    assert not Board.from_columns([0, 1, 2, 3]).is_solution


@given(boards())
def test_a_board_is_a_value(board):
    twin = Board(board.size, reversed(board.queens), board.blocked)
    assert (twin, hash(twin)) == (board, hash(board))
    assert pickle.loads(pickle.dumps(board)) == eval(repr(board)) == board
    assert list(board.queens) == sorted(board.queens)
    with pytest.raises(AttributeError):
        board.size = 3


@given(boards())
def test_symmetries(board):
    last = board.size - 1

    def image(squares, swap, flip_rows, flip_columns):
        squares = [square[::-1] if swap else square for square in squares]
        return [(last - r if flip_rows else r, last - c if flip_columns else c) for r, c in squares]

    moves = itertools.product((False, True), repeat=3)
    expected = {Board(last + 1, image(board.queens, *m), image(board.blocked, *m)) for m in moves}
    found = board.symmetries()
    assert (found[0], len(found), set(found)) == (board, len(expected), expected)


def test_columns():
    assert Board.from_columns(numpy.array([2, 4, 1, 3], dtype="u1"), base=1) == SOLUTION
    assert Board.from_columns(iter([None, 3]), size=4) == Board(4, [(1, 3)])
    assert Board(4, [(1, 3)]).columns(base=1) == [None, 4, None, None]
    assert numpy.asarray(SOLUTION).tolist() == SOLUTION.columns() == [1, 3, 0, 2]
    assert Board(4, SOLUTION.queens[1:]).place(0, 1) == SOLUTION


def test_a_large_board_is_abridged():
    board = Board.from_columns(range(10**5))
    assert len(repr(board)) < 100
    assert str(board) == repr(board)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Board(0), QueenlyError),
        (lambda: Board(10**8 + 1), QueenlyError),
        (lambda: Board(4, [(4, 0)]), QueenlyError),
        (lambda: Board(4, blocked=[(0, -1)]), QueenlyError),
        (lambda: SOLUTION.place(0, 1), QueenlyError),
        (lambda: Board.from_columns([2, 4, 1, 3]), QueenlyError),
        (lambda: Board.from_columns([0, 2**70]), QueenlyError),
        (lambda: Board.from_columns([0, 1, 2], size=2), QueenlyError),
        (lambda: SOLUTION.place(0, 0).columns(), QueenlyError),
        (lambda: numpy.asarray(Board(4)), QueenlyError),
        (lambda: Board(8.0), TypeError),
        (lambda: Board(True), TypeError),
        (lambda: Board(4, ["b4"]), TypeError),
        (lambda: Board.from_columns("1302"), TypeError),
        (lambda: Board.from_columns([0.0, 1.0]), TypeError),
    ],
)
def test_bad_input(call, error):
    with pytest.raises(error):
        call()


@pytest.mark.parametrize("huge", [10**5000, -(10**5000)], ids=["positive", "negative"])
@pytest.mark.parametrize(
    "call",
    [
        Board,
        lambda huge: Board(4, [(0, huge)]),
        lambda huge: Board(4, blocked=[(huge, 0)]),
        lambda huge: Board.from_columns([0, huge]),
        lambda huge: Board.from_columns([0, huge], size=1),
        lambda huge: Board.from_columns([0], size=huge),
        lambda huge: SOLUTION.columns(huge),
        lambda huge: SOLUTION.move(0, huge),
        lambda huge: SOLUTION.remove(huge, 0),
    ],
)
def test_a_number_too_long_to_print_is_refused_in_few_words(call, huge):
    with pytest.raises(QueenlyError, match=r"about -?10\*\*5000"):
        call(huge)


@st.composite
def small_boards(draw):
    size = draw(st.integers(1, 6))
    squares = st.sets(st.tuples(*[st.integers(0, size - 1)] * 2), max_size=8)
    return Board(size, draw(squares), draw(squares))


def squares_of(board):
    return itertools.product(range(board.size), repeat=2)


@given(small_boards())
def test_place_remove_and_attacked(board):
    for square in squares_of(board):
        change = board.remove if square in board.queens else board.place
        assert change(*square) == Board(board.size, set(board.queens) ^ {square}, board.blocked)
    assert board.attacked() == [
        square
        for square in squares_of(board)
        if any(attack(square, queen) for queen in board.queens if queen != square)
    ]


@given(small_boards())
def test_moves_and_their_costs(board):
    board = Board(board.size, dict(board.queens).items(), board.blocked)
    costs, columns = board.move_costs(), dict(board.queens)
    for row, column in squares_of(board):
        after = (board.move if row in columns else board.place)(row, column)
        assert after == Board(board.size, {**columns, row: column}.items(), board.blocked)
        assert costs[row, column] == after.conflict_count()


def test_the_textbook_board_for_hill_climbing():
    board = Board.from_columns([4, 5, 6, 3, 4, 5, 6, 5])
    costs = board.move_costs()
    assert (board.conflict_count(), costs.min(), (costs == 12).sum()) == (17, 12, 8)
    as_in_the_book = Board(8, [(row, column) for column, row in board.queens])
    assert as_in_the_book.move_costs().tolist() == costs.T.tolist()


def test_moves_within_columns_can_be_asked_for():
    board = Board.from_columns([0, 2, 3, 1, 4])
    costs = board.move_costs(by="column")
    for row, column in board.queens:
        for to in range(5):
            assert costs[to, column] == board.remove(row, column).place(to, column).conflict_count()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board(4).move(1, 1), "row 1 has no queen"),
        (lambda: SOLUTION.place(1, 0).move(1, 1), "row 1 has several queens"),
        (lambda: SOLUTION.place(1, 0).move_costs(), "row 1 has several queens"),
        (lambda: SOLUTION.move(0, 4), "not on a board"),
        (lambda: SOLUTION.remove(0, 0), r"no queen on \(0, 0\)"),
        (lambda: Board(5001).attacked(), "up to 5,000"),
        (lambda: Board(5001).move_costs(), "up to 5,000"),
    ],
)
def test_impossible_moves(call, cause):
    with pytest.raises(QueenlyError, match=cause):
        call()


@pytest.mark.parametrize("size", [1, 5, 8])
def test_canonical_is_what_unique_keeps(size):
    assert {board.canonical() for board in solutions(size)} == set(solutions(size, unique=True))


@given(small_boards())
def test_a_class_has_one_canonical_board(board):
    assert {image.canonical() for image in board.symmetries()} == {board.canonical()}
    assert board.canonical() in board.symmetries()


def test_boards_in_bulk():
    each = list(solutions(6))
    boards = Boards.of(6, each)
    assert (list(boards), len(boards), boards[-1]) == (each, 4, each[-1])
    for part in slice(1, 3), slice(3, 1), slice(9), slice(None, None, -2):
        assert list(boards[part]) == each[part]
    assert boards.array().tolist() == [board.columns() for board in each]
    assert list(Boards(6, boards.native)) == list(boards)
    assert Boards.of(2, map(Board.from_columns, [[0, 0], [0, 1]])).conflict_counts() == [1, 1]


@given(small_boards())
def test_squares_pass_to_native_code_and_numpy(board):
    mask = numpy.zeros((board.size, board.size), bool)
    mask[tuple(board.queens.array().T)] = True
    assert Squares.from_mask(mask) == Squares.from_native(*board.queens.native) == board.queens


def test_a_move_within_a_column_costs_what_the_table_says():
    board = Board(8, zip([4, 5, 6, 3, 4, 5, 6, 5], range(8), strict=True))
    costs = [[board.move(r, c, by="column").conflict_count() for c in range(8)] for r in range(8)]
    assert costs == board.move_costs(by="column").tolist()
    assert Board(3, [(2, 1)]).move(0, 1, by="column") == Board(3, [(0, 1)])


@pytest.mark.parametrize(
    ("column", "by", "cause"),
    [(0, "column", "column 0 has several"), (1, "column", "has no queen"), (0, "file", "by must")],
)
def test_a_move_within_a_column_needs_one_queen_there(column, by, cause):
    with pytest.raises(QueenlyError, match=cause):
        Board(3, [(0, 0), (1, 0)]).move(2, column, by=by)
