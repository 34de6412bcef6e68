import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queenly import Board
from queenly.errors import with_flags
from queenly.notation.formats.regions import holds_levels, level_json, read_levels, write_level

ROWS = ["AABBB", "ACCBB", "ACDDB", "ACDEE", "CCDDE"]
LEVEL = Board(5, regions=ROWS)
PLAIN = "\n".join(ROWS)


def joined(gap, start="", end=""):
    return "\n".join(start + gap.join(row) + end for row in ROWS)


def spelt(symbols, gap=""):
    return "\n".join(gap.join(symbols[ord(each) - ord("A")] for each in row) for row in ROWS)


def levels(text, is_asked=False):
    lines = text.split("\n")
    assert holds_levels(lines, is_asked=is_asked)
    return list(read_levels(lines, is_asked=is_asked))


def boards(text, is_asked=False):
    return [level.board or level.fault for level in levels(text, is_asked)]


@pytest.mark.parametrize("is_asked", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.lower(),
        PLAIN.title(),
        PLAIN.replace("\n", "\n\n"),
        *(joined(gap) for gap in (" ", ",", ", ", ";", "\t")),
        joined('","', '"', '"'),
        joined(",", ",", ",,"),
        "+---+\n" + joined(" | ", "| ", " |\n+---+"),
        "  1 2 3 4 5\n" + "\n".join(f"{n} {' '.join(row)}" for n, row in enumerate(ROWS, 1)),
        "\n".join(f"{5 - n} {' '.join(row)}" for n, row in enumerate(ROWS)) + "\n  a b c d e",
        *(f"{above}\n{PLAIN}\n" for above in ("5", "5 5", "5\n5", "5x5", "1", "n = 5", "# 7")),
        *(f"{title}\n{PLAIN}" for title in ("Level", "QUEENS", "hard", "Level 12", "Made by me\n")),
        *(f"{date}\n{PLAIN}" for date in ("2024-05-01", "1/5/24", "1.", "12)", "(5x5)", "-- 1 --")),
        *(joined("", before) for before in ("- ", "> ", "Row 1: ")),
        joined("-"),
        joined(" ").replace("A C C B B", "A CC B B"),
        PLAIN.replace("AABBB", "AA BBB"),
        PLAIN.replace("ACDEE", "AC DEE"),
        PLAIN.replace("\n", "  # the top\n", 1),
        "board = " + repr(ROWS).replace(", ", ",\n    "),
        "\n".join(repr(tuple(row)) for row in ROWS),
        f"LEVEL ONE\n{PLAIN}",
        json.dumps({"size": 5, "rows": ROWS}),
        f"```\n{PLAIN}\n```\nHave fun!",
        "/".join(ROWS),
        "Aabbb" + PLAIN[5:].lower(),
        PLAIN.replace("\nACDDB", "\n\nACDDB"),
        repr(ROWS),
        json.dumps({"rules": "Regions ", "rows": ROWS}),
        repr([list(row) for row in ROWS]).replace("], ", "]\n ").replace(",", ""),
        repr([list(row) for row in ROWS]),
        joined("', '", "['", "']"),
        json.dumps(ROWS, indent=1),
        json.dumps([list(row) for row in ROWS], indent=1),
        json.dumps([{"level": 3, "rows": ROWS, "solutions": 1}]),
    ],
)
def test_a_level_as_people_write_it(text, is_asked):
    assert boards(text, is_asked) == [LEVEL]


@pytest.mark.parametrize(
    "text",
    [
        spelt("01234"),
        spelt("12345", " "),
        spelt(["8", "9", "10", "11", "12"], ","),
        spelt("#*-+="),
        spelt("🟥🟧🟨🟩🟦"),
        json.dumps([[ord(each) - ord("A") for each in row] for row in ROWS]),
    ],
)
def test_other_symbols_need_the_rules_named(text):
    assert boards(text, is_asked=True) == [LEVEL]
    assert "give --rules regions" in with_flags(levels(text)[0].fault)


@pytest.mark.parametrize("text", [spelt("12344"), spelt("01234", " ")[:-2], spelt("12345")[:-6]])
def test_digits_with_a_slip_are_not_taken_for_lists_of_columns(text):
    assert re.search("--rules regions.*--from columns", with_flags(levels(text)[0].fault))
    assert re.search("too (few|short)", levels(text, is_asked=True)[0].fault)


def test_diagonal_stripes_are_a_level():
    rows = ["ABCDE", "BCDEA", "CDEAB", "DEABC", "EABCD"]
    assert boards("\n".join(rows)) == [Board(5, regions=rows)]


def test_scattered_digits_are_a_level_only_where_a_search_is_to_follow():
    rows = ["0 1 0 2 3", "4 4 1 3 2", "2 0 3 0 1", "1 3 2 4 3", "3 2 4 1 1"]
    assert holds_levels(rows, is_asked=False, is_start=True)
    assert not holds_levels(rows, is_asked=False)


@pytest.mark.parametrize(
    "between", ["\n", "\n\n", "\n5\n", "\nNext\n", "\n\n100\n\n", "\n12345\n", "\n\nLevel 2\n\n"]
)
def test_several_levels(between):
    other = LEVEL.symmetries()[1]
    found = levels(PLAIN + between + "\n".join(other.regions))
    assert [level.board for level in found] == [LEVEL, other]
    assert [level.line for level in found] == [1, 5 + between.count("\n")]


@pytest.mark.parametrize(
    "first_row", ["A-A*BBB", "A- A* B B B", "Ax,AQ,B,B,B", "AX aq B B B", "a×a♛bbb", "A❌A👑BBB"]
)
def test_queens_and_struck_squares_follow_their_letters(first_row):
    played = Board(5, [(0, 1)], [(0, 0)], regions=ROWS)
    assert boards("\n".join([first_row, *ROWS[1:]])) == [played]
    if len(first_row) == 7:
        assert boards("/".join([first_row, *ROWS[1:]])) == [played]


@st.composite
def played_levels(draw):
    size = draw(st.sampled_from([3, 4, 5, 8, 17, 26]))
    random = draw(st.randoms(use_true_random=True))
    letters = [chr(ord("A") + index % size) for index in range(size * size)]
    random.shuffle(letters)
    squares = st.sets(st.tuples(*[st.integers(0, size - 1)] * 2), max_size=40)
    rows = [letters[start : start + size] for start in range(0, size * size, size)]
    return Board(size, draw(squares), draw(squares), regions=rows)


@settings(max_examples=25)
@given(played_levels())
def test_what_is_written_reads_back(board):
    for lines in (list(write_level(board)), [level_json(board)]):
        assert [level.board for level in read_levels(lines * 2, is_asked=False)] == [board] * 2


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (PLAIN.replace("E", "D"), 1, "too few regions: it has 4"),
        ("Easy\n" + PLAIN.replace("EE", "EF"), 2, "too many regions: it has 6"),
        (PLAIN.replace("ACDDB", "ACDD"), 3, "too short: it has 4 squares, but the others have 5"),
        (PLAIN[1:], 1, "too short"),
        ("AAB\n" + PLAIN, 1, "too short"),
        (PLAIN + "E", 5, "too long"),
        (PLAIN[:-6], 1, "too few rows: 4"),
        (PLAIN[:-6] + "\n\n" + PLAIN, 1, "too few rows: 4"),
        (json.dumps(ROWS)[:-1], 1, "not valid JSON"),
        (joined(",", end=",a note"), 1, "is no row of a level"),
        (PLAIN + "\n\n" + joined(" ", end=" note"), 7, "is no row of a level"),
        (PLAIN + "\nCCDDE", 1, "too many rows: 6"),
        ("FFFFF\n" + PLAIN, 1, "too many rows: 6"),
        ("6\n" + PLAIN, 1, "the level below has 5 rows"),
        ("5 4\n" + PLAIN, 1, "the level below has 5 rows"),
        (PLAIN.replace("ACDDB", "AQDDB"), 1, "Put * after a letter"),
        (PLAIN.replace("ACDDB", "A [C] D D B"), 3, "is no row of a level"),
        (PLAIN + "\n\nb4 d5", 7, "is no row of a level"),
        (PLAIN + "\n\nQ....\n..Q..\n....Q\n.Q...\n...Q.", 7, "Put * after a letter"),
        (json.dumps({"rows": ROWS, "queens": [[0, 0]]}), 1, 'the key "queens"'),
        (json.dumps({"rows": ROWS, "rules": "toroidal"}), 1, 'the rules "toroidal"'),
        (json.dumps({"size": 6, "rows": ROWS}), 1, "the level below has 5 rows"),
        (PLAIN.replace("CCDDE", "CCDD0"), 1, "it has 6 ('0', A, B, C, D, E)"),
        (json.dumps({"colours": ROWS}), 1, "a list of rows"),
        (json.dumps([ROWS, ROWS[1:]]), 1, "too few rows"),
    ],
)
def test_a_fault_names_its_cause(text, line, cause):
    (broken,) = [level for level in levels(text) if level.fault]
    assert (broken.line, broken.board) == (line, None)
    assert cause in broken.fault


@pytest.mark.parametrize("is_asked", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        ".Q..\n...Q\nQ...\n..Q.",
        "xQ..\n...Q\nQ.x.\n..Q.",
        "OXOO\nOOOX\nXOOO\nOOXO",
        "ABAA\nAAAB\nBAAA\nAABA",
        "0 2 4 1 3\n0 3 1 4 2\n1 3 0 2 4\n1 4 2 0 3\n2 0 3 1 4",
        '[[".Q..","...Q","Q...","..Q."]]',
        "a2 b4 c1 d3",
        "this line says four\nwords that mean none",
    ],
)
def test_other_boards_are_left_to_their_readers(text, is_asked):
    assert not holds_levels(text.split("\n"), is_asked=is_asked)


def test_the_public_levels_are_recognised(shared):
    text = (shared / "data" / "region-levels.json").read_text()
    published = [level["rows"] for level in json.loads(text)]
    assert [board.regions for board in boards(text)] == list(map(tuple, published))
    assert all(holds_levels(rows, is_asked=False) for rows in published)
    numbered = (
        [" ".join(str(ord(each) - 64) for each in row) for row in rows] for rows in published
    )
    assert all(holds_levels(rows, is_asked=False, is_start=True) for rows in numbered)
