import io

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from queenly import Board, QueenlyError, QueenlyWarning, check, grade
from queenly.recursion import complete

SEVEN = [Board.from_columns(columns) for columns in complete(7)]
SIX = [list(columns) for columns in complete(6)]
LISTING = "".join(f"{columns}\n" for columns in SIX)
TRACEBACK = """\
Traceback (most recent call last):
  File "queens.py", line 9, in <module>
    place([0, 2, 4, 1, 3, 5], 6)
  File "queens.py", line 4, in place
    if columns[row] == column:
       ~~~~~~~^^^^^
IndexError: list index out of range
"""


def graded(boards, instance=None, unique=False, notation="columns"):
    text = "".join(board.format(notation) + "\n" for board in boards)
    return grade(text, instance, unique=unique, base=0)


def tallies(result):
    return result.found, result.wrong, result.repeated, result.missing


@given(
    st.lists(
        st.sampled_from(SEVEN) | st.permutations(range(7)).map(Board.from_columns), min_size=1
    ),
    st.booleans(),
    st.sampled_from(["columns", "fen"]),
)
def test_a_grade_agrees_with_plain_sets(boards, unique, notation):
    def key(board):
        return frozenset(board.symmetries() if unique else [board])

    good = [key(board) for board in boards if board in SEVEN]
    missing = set(map(key, SEVEN)) - set(good)
    result = graded(boards, unique=unique, notation=notation)
    assert result.wrong == len(boards) - len(good)
    assert result.repeated == len(good) - len(set(good))
    assert result.missing == len(missing)
    assert key(result.missing_example) in missing if missing else not result.missing_example
    if result.repeated:
        reading, line = result.repeated_example
        assert line < reading.line
        assert key(boards[line - 1]) == key(boards[reading.line - 1]) == key(reading.board)


def test_whole_listings():
    assert graded(SEVEN[::-1]).correct
    assert graded({frozenset(b.symmetries()): b for b in SEVEN}.values(), unique=True).correct
    with pytest.warns(QueenlyWarning, match="from 7 to 4"):
        assert graded([*SEVEN, Board.from_columns([1, 3, 0, 2])]).wrong == 1
    started = [board for board in SEVEN if (0, 1) in board.queens]
    assert graded(started, Board(7, [(0, 1)])).correct
    assert graded(SEVEN, Board(7, [(0, 1)])).wrong == len(SEVEN) - len(started)


@pytest.mark.parametrize("form", ["Solution: {0}\n{1}\n\n", "{1}\n{0}\n\n"])
def test_a_solution_shown_in_two_notations_is_not_repeated(form):
    shown = [form.format(board.columns(), board) for board in SEVEN]
    assert grade("".join(shown)).correct
    assert tallies(grade("".join([*shown, shown[-1]]))) == (40, 0, 1, 0)


@pytest.mark.parametrize("size", [24, 300])
def test_a_large_size_is_graded_without_listing_it(size):
    board = Board.from_columns([*range(1, size, 2), *range(0, size, 2)])
    result = graded([board, board])
    assert (result.found, result.repeated, result.correct) == (1, 1, False)
    assert result.missing == (227_514_171_973_736 - 1 if size == 24 else None)
    assert result.missing_example.is_solution
    assert result.missing_example != board


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: grade("", Board(40, [(0, 0)])), QueenlyError, "up to size 16"),
        (lambda: grade("", Board(8, [(0, 0)]), unique=True), QueenlyError, "unique=True needs"),
        (lambda: grade("", 10**5000), QueenlyError, "size is from 1"),
        (lambda: grade("", 8, output_base=2), QueenlyError, "must be 0 or 1"),
        (lambda: grade("92", count=True), QueenlyError, "needs a target"),
        (lambda: grade("92", 40, count=True), QueenlyError, "no count is known"),
        (lambda: grade("gone.txt", 8), FileNotFoundError, "gone.txt"),
        (lambda: grade(None, 8), TypeError, "source must be"),
        (lambda: grade("", "8"), TypeError, "must be an integer"),
    ],
)
def test_the_teachers_own_mistakes_raise(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "ann"
    path.write_text(LISTING, encoding="utf-8")
    boards = list(map(Board.from_columns, SIX))
    grids = [board.format().replace(" ", "").split() for board in boards]
    files = [path, str(path), io.StringIO(LISTING), io.BytesIO(LISTING.encode("utf-16"))]
    returned = [boards, iter(boards), SIX, set(map(tuple, SIX)), numpy.array(SIX), grids]
    returned.append(map(iter, SIX))
    for source in [LISTING, LISTING.encode(), LISTING.splitlines(), *files, *returned]:
        assert tallies(grade(source, 6)) == (4, 0, 0, 0), source
    assert tallies(grade(SIX[0], 6)) == tallies(grade(boards[0], 6)) == (1, 0, 0, 3)
    assert grade(4, 6, count=True).correct


def test_output_that_names_a_file_is_not_that_file(tmp_path):
    (key := tmp_path / "key.txt").write_text(LISTING, encoding="utf-8")
    assert not grade(f"{key}\n", 6)
    assert not grade(bytes(key), 6)


@pytest.mark.parametrize("target", [6, Board(6), None])
@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize(
    "board", ["[1, 3, 5, 0, 2, 6]", "[1, 3, 5, 0, 2, -1]", "[1, 3, 5, 0, 2, 99]"]
)
def test_a_broken_board_is_a_wrong_one_and_grading_goes_on(board, at, target):
    lines = LISTING.splitlines()
    lines.insert(at, board)
    result = grade("\n".join(lines), target)
    assert tallies(result) == (4, 1, 0, 0)
    assert f"Wrong: the board on line {at + 1} " in result.feedback


@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize("notation", [None, "columns"])
def test_a_line_that_may_hold_a_board_is_in_doubt(at, notation):
    lines = LISTING.splitlines()
    lines.insert(at, "I also found 0 1 2 3 4 5 which is good")
    output = "\n".join([*lines, "Total: 4"] if at < 4 else lines)
    result = grade(output, 6, notation=notation)
    assert (result.verdict, result.correct, tallies(result)) == ("unclear", False, (4, 0, 0, 0))
    assert f'Line {at + 1}: "I also found 0 1' in result.feedback
    assert "notation= with boards_only=True" in result.feedback
    assert grade(output, 6, boards_only=True).verdict == "unclear"
    for judge in grade, check:
        assert judge(output, notation="columns", boards_only=True)
    assert [verdict.verdict for verdict in check(output).failures] == ["unclear"]
    assert check(output, last=True).passed == (at < 4)


@pytest.mark.filterwarnings("ignore::queenly.QueenlyWarning")
def test_a_named_notation_skips_the_others_without_blame():
    output = "".join(f"{board.columns()}\n{board}\n\n" for board in SEVEN)
    assert grade(output, 7, notation="columns").correct


def test_one_value_off_by_one_does_not_change_the_base():
    assert tallies(grade([[1, 3, 5, 6, 2, 4], *SIX], 6)) == (4, 1, 0, 0)


@pytest.mark.parametrize("output", ["", b"", "\n\n", []])
def test_empty_output_has_every_solution_missing(output):
    result = grade(output, 8)
    assert (result.correct, tallies(result)) == (False, (0, 0, 0, 92))
    assert "It is empty." in result.feedback
    assert "every solution is missing" in grade(output).feedback
    assert grade(output, 3).correct


@pytest.mark.parametrize(
    ("output", "size", "missing", "sentence"),
    [
        (LISTING + TRACEBACK, 6, 0, "Line 5: a traceback shows that the program crashed"),
        (TRACEBACK, 6, 4, '"IndexError: list index out of range"'),
        (TRACEBACK, 3, 0, "traceback"),
        (LISTING + "Found 5 solutions\n", 6, 0, '"Found 5 solutions" states a wrong total'),
        (LISTING + "5\n", 6, 0, "a 6×6 board has 4 solutions"),
        ("".join(f"{n}\n{c}\n" for n, c in enumerate(SIX, 1)) + "5\n", 6, 0, 'Line 9: "5" may'),
        ("4\nTime: 1 s\n", 6, 4, "count=True grades a count"),
        ("No solutions\n", 6, 4, '"No solutions" states a wrong total'),
        ("[[I@6d06d69c\n" * 4 + "Total: 4\n", 6, 4, 'Line 1: "[[I@6d06d69c" is how Java'),
        ("hello\nworld\n", 6, 4, 'holds no board. It starts with "hello"'),
    ],
)
@pytest.mark.filterwarnings("ignore::queenly.QueenlyWarning")
def test_what_was_seen_gets_a_sentence(output, size, missing, sentence):
    result = grade(output, size)
    assert (result.correct, result.wrong, result.missing) == (False, 0, missing)
    assert sentence in result.feedback


@pytest.mark.parametrize(
    "output",
    [
        f"6\n{LISTING}",
        f"4\n{LISTING}",
        "".join(f"Solution {n} (0.{n} s): {columns}\n" for n, columns in enumerate(SIX, 1)),
        f"{LISTING}Total: 4 solutions (1 unique solution)\n",
        "".join(f"{number}\n{columns}\n" for number, columns in enumerate(SIX)),
        "".join(f"{columns}\nFound {n} solutions\n" for n, columns in enumerate(SIX, 1)),
    ],
)
@pytest.mark.filterwarnings("ignore::queenly.QueenlyWarning")
def test_other_numbers_do_no_harm(output):
    assert grade(output, 6).correct


@pytest.mark.parametrize("size", range(2, 14))
def test_a_count_is_graded_only_when_asked(size):
    total = [0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712][size - 2]
    for form in "{}", "{:,}\n", "Number of solutions: {}\n":
        right, wrong = (grade(form.format(n), size, count=True) for n in (total, total + 1))
        assert grade(form.format(total), size).correct == (total == 0)
        assert (right.correct, right.count, right.found) == (True, total, 0)
        assert (wrong.correct, wrong.count) == (False, total + 1)
    assert f"{total + 1:,} is wrong" in wrong.feedback


def test_counts_of_classes_and_of_instances():
    assert grade("12", 8, unique=True, count=True)
    assert grade("92", 8, unique=True, count=True).verdict == "incorrect"
    assert grade("12", 8, count=True).verdict == "incorrect"
    assert grade("12 unique solutions", 8, count=True).verdict == "incorrect"
    assert grade("4", Board(8, [(0, 0)]), count=True)


def test_output_that_cannot_be_judged():
    result = grade(b"%PDF-1.4\0\1", 8)
    assert (result.verdict, result.missing) == ("unclear", None)
    assert "binary" in result.error


def test_a_missing_board_is_written_as_the_others_are():
    rows = [Board.from_columns(columns).format("rows", base=1) for columns in SIX]
    assert grade("\n".join(rows[1:]), 6, notation="rows").feedback.endswith(f"Missing: {rows[0]}")
