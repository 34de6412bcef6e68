"""Round trips, the bulk paths against the plain ones, and fuzzing.

QUEENLY_FUZZ=100 makes each property try a hundred times as many inputs.
"""

import io
import json
import os
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from notation.cases import READINGS, REFUSALS, A

import queenly
from queenly import Board, QueenlyError
from queenly.board import Boards
from queenly.notation.hints import Hints
from queenly.notation.reading import bulk, read_text
from queenly.notation.records import Readings, one_by_one
from queenly.notation.style import FORMATS, Style
from queenly.notation.writer import Writer

pytestmark = pytest.mark.filterwarnings("ignore::queenly.QueenlyWarning")
tries = settings(max_examples=100 * int(os.environ.get("QUEENLY_FUZZ", "1")))
FROM = {"rows": "rows"}  # The one notation that can't be told from another.
# The same as the default alphabet, which Hypothesis takes ten seconds to work out.
CHARACTERS = st.characters(exclude_categories=["Cs"])
SAMPLES = [text for text, _ in (*READINGS, *REFUSALS) if len(text) < 1000]


def boards_of(size):
    index = st.integers(0, size - 1)
    squares = st.sets(st.tuples(index, index), max_size=2 * size)
    return st.one_of(
        st.permutations(range(size)).map(Board.from_columns),
        st.lists(index, min_size=size, max_size=size).map(Board.from_columns),
        st.lists(st.none() | index, min_size=size, max_size=size).map(Board.from_columns),
        st.builds(Board, st.just(size), squares),
        st.tuples(squares, squares).map(lambda both: Board(size, both[0], both[1] - both[0])),
    )


def written(boards, style, numbered=False):
    parts = []
    writer = Writer(parts.append, style, numbered)
    for board in boards:
        writer.add(board)
    writer.close()
    return "".join(parts)


sizes = st.integers(1, 12)
listings = sizes.flatmap(lambda size: st.lists(boards_of(size), min_size=1, max_size=4))
styles = st.builds(Style, st.sampled_from(FORMATS), st.integers(0, 1), st.sampled_from("Q#*X♛@o"))


@tries
@given(listings, styles, st.booleans())
def test_every_format_reads_back(boards, style, numbered):
    hints = {"size": boards[0].size, "base": style.base, "queen": style.queen}
    hints["notation"] = "rows" if style.notation == "rows" else None
    try:
        text = written(boards, style, numbered)
    except QueenlyError as error:
        assert style.notation not in ("grid", "leetcode")
        assert "can't hold" in str(error)
        assert not all(board.is_solution for board in boards)
        return
    assert list(queenly.read(io.StringIO(text), **hints)) == boards
    one = boards[0].format(style.notation, base=style.base, queen=style.queen)
    assert Board.parse(one, **hints) == boards[0]


@pytest.mark.parametrize("notation", FORMATS)
@pytest.mark.parametrize("base", [0, 1])
def test_solutions_read_back_with_no_hints(notation, base):
    for size in (4, 5, 8, 11, 27)[: 4 if notation == "dimacs" else 5]:
        boards = [queenly.solve(size, seed=seed) for seed in range(size if size < 9 else 2)]
        text = written(boards, Style(notation, base), numbered=True)
        assert list(queenly.read(io.StringIO(text), notation=FROM.get(notation))) == boards


@pytest.mark.parametrize(
    ("board", "notation", "cause"),
    [
        (Board(4, [(0, 0), (0, 1)]), "columns", "two queens in a row"),
        (Board(4, [(0, 0)], [(1, 1)]), "fen", "blocked squares"),
        (Board(4), "algebraic", "no queens"),
        (Board(4, [(0, 0)], [(0, 0)]), "grid", "a queen on a blocked square"),
        (Board(10**6), "grid", "past size 5,000"),
        (A, "pgn", "a notation must be"),
    ],
)
def test_a_format_says_what_it_cannot_hold(board, notation, cause):
    with pytest.raises(QueenlyError, match=cause):
        board.format(notation)


def test_each_format():
    assert {notation: A.format(notation, base=1) for notation in FORMATS[:9]} == {
        "grid": ". Q . .\n. . . Q\nQ . . .\n. . Q .",
        "columns": "2 4 1 3",
        "csv": "row 1,row 2,row 3,row 4\n2,4,1,3",
        "markdown": "| row 1 | row 2 | row 3 | row 4 |\n|--:|--:|--:|--:|\n| 2 | 4 | 1 | 3 |",
        "json": "[2, 4, 1, 3]",
        "leetcode": '[".Q..", "...Q", "Q...", "..Q."]',
        "algebraic": "a2 b4 c1 d3",
        "fen": "1Q2/3Q/Q3/2Q1",
        "rows": "3 1 4 2",
    }
    assert A.format(queen="#", origin="lower") == ". . # .\n# . . .\n. . . #\n. # . ."
    assert json.loads(written([A, A], Style("json"))) == [[1, 3, 0, 2]] * 2
    assert json.loads(written([], Style("leetcode"))) == []


@pytest.mark.parametrize("notation", FORMATS)
def test_batches_are_written_as_their_boards_are(notation):
    for size in (4, 11) if notation == "dimacs" else (4, 11, 101):
        boards = [queenly.solve(size, seed=seed) for seed in range(3)]
        parts, style = [], Style(notation, base=1)
        writer = Writer(parts.append, style, numbered=True)
        for batch in ([], boards[:2], boards[2:]):
            writer.add_batch(Boards.of(size, batch))
        writer.close()
        assert ("".join(parts), writer.count) == (written(boards, style, numbered=True), 3)


def test_a_long_line_is_written_whole():
    columns = list(range(200_000))[::-1]
    assert Board.from_columns(columns).format("json") == json.dumps(columns)


def outcome(text):
    found = []
    try:
        for reading in one_by_one(read_text(text, Hints())):
            found.append(reading)
    except QueenlyError as error:
        found.append(str(error))
    return found


@st.composite
def mutants(draw, texts):
    text = draw(texts)
    pieces = st.sampled_from([*'0123456789 \n\t,;|.-:=[](){}Qx#a/"', "", "n = ", "1000000"])
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(text)))
        piece = draw(pieces | st.text(CHARACTERS, max_size=2) | st.sampled_from(SAMPLES))
        text = text[:at] + piece + text[at + draw(st.integers(0, 3)) :]
    return text


@st.composite
def column_files(draw):
    size = draw(st.integers(4, 6))
    frame = draw(
        st.sampled_from(["{1}", "[{1}]", "  {1}, ", "Solution {0}: {1}", "| {1} |", "{0}. {1}"])
    )
    between = draw(st.sampled_from([" ", ", ", "\t", ";", " | "]))
    rows = st.permutations(range(size)) | st.lists(
        st.integers(0, size), min_size=size, max_size=size
    )
    lines = enumerate(draw(st.lists(rows, min_size=2, max_size=8)))
    return "\n".join(frame.format(index, between.join(map(str, row))) for index, row in lines)


@tries
@given(mutants(column_files()))
def test_bulk_reading_agrees_with_line_by_line(text):
    with mock.patch.multiple(bulk, lists_like=lambda *_: (), grids_like=lambda *_: ()):
        expected = outcome(text)
    assert outcome(text) == expected


@pytest.mark.parametrize("notation", ["columns", "csv", "markdown", "json", "grid"])
def test_our_own_lists_are_read_in_bulk(notation):
    items = list(read_text(written(queenly.solutions(8), Style(notation)), Hints()))
    assert sum(len(item.lines) for item in items if isinstance(item, Readings)) >= 70


hints = st.fixed_dictionaries(
    {},
    optional={
        "size": st.integers(1, 9),
        "base": st.integers(0, 1),
        "queen": st.sampled_from("@x0-:/"),
        "diagonals": st.integers(0, 3),
    },
)


@tries
@given(mutants(st.sampled_from(SAMPLES)).map(str.encode) | st.binary(), hints)
def test_every_input_ends_in_boards_or_in_our_own_error(data, hints):
    try:
        boards = list(queenly.read(io.BytesIO(data), **hints))
    except QueenlyError as error:
        assert str(error).isprintable()
        return
    assert boards
    for board in boards:
        assert board == Board(board.size, board.queens, board.blocked)
        assert board.size == hints.get("size", board.size)
