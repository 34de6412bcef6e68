"""Each kind of listing, at several sizes and in several surroundings, whole and then spoilt."""

import io
import json
import random
import re
import sys
import warnings
from functools import cache
from itertools import islice

import pytest
from notation.cases import A, B, drawn
from notation.kinds import KINDS

import queenly
from queenly import Board, QueenlyError
from queenly.errors import with_flags
from queenly.notation.hints import Hints
from queenly.notation.reading import scan_text
from queenly.notation.records import Aside, Broken, one_by_one
from queenly.notation.style import FORMATS, Style
from queenly.notation.writer import Writer

pytestmark = pytest.mark.filterwarnings("ignore::queenly.QueenlyWarning")
SURROUNDINGS = ["{}", "My results, week 3\n\n{}\nDone.\n", "$ ./queens\n{}\nTime: 0.01 s\n"]


@cache
def solutions(size):
    return list(islice(queenly.solutions(size), 20))


def outcome(text, **hints):
    """The boards or the error, and the notes, all as a command would say them."""
    file = io.BytesIO(text) if isinstance(text, bytes) else io.StringIO(text)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = list(queenly.read(file, **hints))
        except QueenlyError as error:
            result = with_flags(error)
    return result, [with_flags(warning.message) for warning in caught]


def written(boards, notation, **style):
    parts = []
    writer = Writer(parts.append, Style(notation, **style), numbered=True)
    for board in boards:
        writer.add(board)
    writer.close()
    return "".join(parts)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_read(kind):
    chance = random.Random(kind)
    for size, surrounding in zip((4, 7, 9 if "digits" in kind else 11), SURROUNDINGS, strict=True):
        boards = chance.choices(solutions(size), k=3)
        assert outcome(surrounding.format(KINDS[kind](boards)))[0] == boards


def spoilt(line, at, chance):
    """The line, damaged at one of its board's own characters."""
    return chance.choice(
        [
            line[:at] + chance.choice(["?", "z", "", "??", "oops", "77", " "]) + line[at + 1 :],
            line[:at] + chance.choice("?z0") + line[at:],
            line[: max(at + 1, len(line) // 2)].removesuffix(line[-1]) or "?",
            re.sub("[0-9]|Q(?![a-z])", "?", line),
            f"see {line} above",
        ]
    )


LISTINGS = KINDS | {
    f"our {notation}": lambda boards, notation=notation: written(boards, notation)
    for notation in FORMATS
    if notation != "rows"
}


@pytest.mark.parametrize("kind", LISTINGS)
def test_no_silent_misread(kind):
    """A spoilt board may change, but is never lost without a note or an error."""
    chance, write = random.Random(kind), LISTINGS[kind]
    for _ in range(8):
        size = chance.choice([4, 5, 6])
        boards = chance.choices(solutions(size), k=3)
        moved = [Board.from_columns([(c + 1) % size for c in b.columns()]) for b in boards]
        lines, others = (write(listing).split("\n") for listing in (boards, moved))
        places = [
            (number, at)
            for number, (line, other) in enumerate(zip(lines, others, strict=True))
            for at, (mine, theirs) in enumerate(zip(line, other, strict=False))
            if mine != theirs
        ]
        number, at = chance.choice(places)
        usual_notes = outcome("\n".join(lines))[1]
        lines[number] = spoilt(lines[number], at, chance)
        result, notes = outcome("\n".join(lines))
        is_told = isinstance(result, str) or len(notes) > len(usual_notes)
        assert is_told or len(result) >= len(boards), lines[number]


@pytest.mark.parametrize("kind", ["labels", "C", "clingo"])
def test_a_board_cut_to_its_start_is_not_lost(kind):
    *lines, last = KINDS[kind](solutions(6)[:3]).splitlines()
    boards, notes = outcome("\n".join([*lines[: -1 if kind == "clingo" else None], last[:2]]))
    assert len(boards) == 2
    assert "is skipped" in notes[0]


@pytest.mark.parametrize(
    "text",
    ["2\n2 4 1 3\n3 1 4 2", "4\n2 4 1 3\n3 1 4 2\n2", "1\n2413\n2\n3142", "0\n1302\n1\n2031"],
)
def test_a_size_a_total_and_a_numbering_need_no_note(text):
    assert outcome(text) == ([A, B], [])


def test_only_what_looks_like_a_board_is_suspect():
    text = "Results\n1 3 0 2\n# was 2 0 3 1\n3\n2 0 3 1\nDone"
    asides = [item for item in scan_text(text, Hints()) if isinstance(item, Aside)]
    assert [aside.line for aside in asides if aside.is_suspect] == [3]


@pytest.mark.parametrize("remark", ["(0.{} s)", "(nodes {}, 0.8 s)", "[try {}]"])
def test_a_remark_before_a_list_is_no_line_of_its_own(remark):
    boards = solutions(8) * 2
    lines = (f"Solution {k} {remark.format(k**2)}: {b.columns()}" for k, b in enumerate(boards, 1))
    assert outcome("\n".join(lines)) == (boards, [])


@pytest.mark.parametrize("kind", ["compact 0 and 1", "labels", "pandas, wrapped", "a pair a line"])
@pytest.mark.parametrize("title", ["0.0123", "Solution", "n=6", "6 x 6"])
def test_a_title_spoils_no_listing(kind, title):
    items = list(scan_text(f"{title}\n{KINDS[kind](solutions(6))}", Hints(is_output=True)))
    assert not any(item.is_suspect for item in items if isinstance(item, Aside))
    boards = one_by_one(item for item in items if not isinstance(item, Aside))
    assert [reading.board for reading in boards] == solutions(6)


def test_grids_at_uneven_distances():
    text = drawn() + "\n" + drawn().replace("\n", "\n\n") + "1\n" + drawn() * 2
    assert outcome(text)[0] == [A] * 4


def test_a_row_under_no_header_is_not_lost():
    assert "line 2" in outcome("Ann,2,4,1,3\nBob,?,?,?,?")[1][0]


def test_one_numbered_line_is_never_guessed_to_be_a_solution():
    assert outcome("1 2 4 1 3")[0] == [Board.from_columns([1, 2, 4, 1, 3])]
    assert outcome("1 2 4 1 3", size=4)[0] == [A]


def test_a_ring_of_stars_around_no_queen_is_blocked():
    (board,) = outcome("******\n" + "*....*\n" * 4 + "******")[0]
    assert (board.size, len(board.blocked)) == (6, 20)


@pytest.mark.parametrize("notation", ["grid", "leetcode"])
def test_the_tiniest_boards_read_back(notation):
    full, empty = Board(1, [(0, 0)]), Board(1)
    for boards in ([empty], [full, empty, full], [Board(2), Board(2, [(0, 1)])], [Board(3)]):
        assert outcome(written(boards, notation))[0] == boards
    assert outcome(written([full] * 2, notation, queen="1"), size=1, queen="1")[0] == [full] * 2


def test_cases_in_the_wild(shared):
    path = shared / "data/notations-in-the-wild.json"
    for case in json.loads(path.read_text(encoding="utf-8")):
        result, _ = outcome(case["text"], **case.get("options", {}))
        if "error" in case or (case.get("or_error") and isinstance(result, str)):
            assert re.search("line [0-9]|no board", result), case["name"]
        else:
            assert result == [Board(**board) for board in case["boards"]], case["name"]


STARS = "......\n.**...\n......\n....*.\n......\n......"
STARRED = [(1, 1), (1, 2), (3, 4)]
SIZED = "6 0 0 1 0 0 5"
ABREAST = ".Q..  .Q..  .Q..  .Q..\n" * 4


@pytest.mark.parametrize(
    ("text", "way_out", "hints", "boards"),
    [
        (STARS, "--queen '*'", {"queen": "*"}, [Board(6, STARRED)]),
        (drawn("Q", "x"), "--blocked x", {"blocked": "x"}, None),
        (STARS.replace("*", "@"), "--blocked", {"blocked": "@"}, [Board(6, blocked=STARRED)]),
        (SIZED, "--from sized", {"notation": "sized"}, [Board(6, [(2, 0), (5, 4)])]),
        (
            SIZED,
            "--from columns",
            {"notation": "columns"},
            [Board.from_columns([6, 0, 0, 1, 0, 0, 5])],
        ),
        (ABREAST, "--from grid", {"notation": "grid"}, [Board.from_columns([1] * 4)] * 4),
        (drawn("3", "0"), "--from columns", {"notation": "columns"}, None),
        ("a2\nb4\nc1\nd3", "--from algebraic", {"notation": "algebraic"}, None),
    ],
)
def test_each_ambiguity_names_its_way_out(text, way_out, hints, boards):
    result, notes = outcome(text)
    assert way_out in " ".join([str(result), *notes])
    told, _ = outcome(text, **hints)
    assert isinstance(told, list)
    assert told == boards if boards else told != result


@pytest.mark.parametrize("text", [",4,1,3,2\n3,1,4,2,5", "3\t1\t4\t2\n\t4\t1\t3", ";;1;3"])
def test_a_blank_first_cell_shifts_nothing(text):
    assert "starts with a blank cell" in outcome(text)[0]


@pytest.mark.parametrize("between", ["", " ", ","])
def test_a_digit_as_the_queen(between):
    assert outcome(drawn("2", "0", between), queen="2")[0] == [A]


def test_stars():
    for unclear in ("**..\n....\n..**\n....", "*...\n....\n...*\n...."):
        assert "--blocked '*'" in outcome(unclear)[1][0]
    assert outcome(drawn("*")) == ([A], [])
    assert outcome(STARS)[0] == [Board(6, blocked=STARRED)]
    assert outcome(drawn("*"), blocked="*") == ([Board(4, blocked=A.queens)], [])
    assert outcome(drawn("X", "X") + "\n" + drawn("Q", "X"))[0] == [Board(4), A]


def test_one_notation_and_no_other():
    text = "1 3 0 2\n" + drawn(board=B)
    boards, (note,) = outcome(text, notation="grid")
    assert boards == [B]
    assert "line 1" in note
    assert "no board" in outcome("a2 b4 c1 d3", notation="csv")[0]
    assert outcome("2 0 3 1", notation="rows")[0] == [A]
    assert outcome("q1=3 q2=1 q3=4 q4=2", notation="rows")[0] == [A]
    assert "no board" in outcome('{"n": 4, "blocks": [[0, 1]]}', notation="pairs")[0]
    assert outcome("NA 1 NA 1", notation="rows", base=0)[0] == [Board(4, [(1, 1), (1, 3)])]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('{"n": 6, "holes": [[0, 1], [2, 2]]}', "holes"),
        ('{"n": 4, "blocks": [[0, 0]], "bad_positions": [[0, 1]]}', "bad_positions"),
        ('{"n": 6, "taken": [{"row": 0, "col": 1}]}', "taken"),
        ('{"n": 6, "walls": ["a1", "b2", "c3", "d4"]}', "walls"),
        ('{"n": 6, "spot": [0, 1]}', "spot"),
        ("letting n = 6\nletting taken be {(1, 2), (3, 3)}", "taken"),
        ("letting n = 6\nletting init = []\nletting extra = [2, 4]", "extra"),
        ("n = 6;\nfixed = [| 1, 2 | 3, 3 |];", "fixed"),
        ("num(1..6). hole(1,2).", "hole"),
        ("Forbidden squares:\n(0, 1)\n(2, 2)", "Forbidden"),
    ],
)
def test_an_unknown_key_is_named(text, key):
    assert f'what "{key}' in outcome(text)[0]


@pytest.mark.parametrize("notation", FORMATS)
def test_a_file_of_several_puzzles(notation):
    puzzles = [Board(6, [(0, 1), (5, 5)]), Board(6, [(3, 0)]), Board(6, [(2, 2), (4, 1), (5, 3)])]
    if notation in ("grid", "leetcode", "json", "dimacs", "essence", "asp", "minizinc"):
        puzzles += [Board(6), Board(6), Board(6, blocked=STARRED), Board(6, [(0, 0)], STARRED)]
    hints = Hints(
        size=6 if notation == "algebraic" else None,
        notation="rows" if notation == "rows" else None,
        is_start=True,
    )
    items = scan_text(written(puzzles, notation), hints)
    boards = one_by_one(item for item in items if not isinstance(item, Aside))
    assert [reading.board for reading in boards] == puzzles


@pytest.mark.parametrize("notation", ["json", "dimacs", "essence", "asp", "minizinc"])
def test_an_instance_holds_any_board(notation):
    for board in (Board(1), Board(1, [(0, 0)]), Board(3, [(0, 0), (0, 2)], [(0, 0), (2, 2)])):
        assert outcome(board.format(notation), size=1 if board.size == 1 else None)[0] == [board]


def test_another_formula_is_no_board():
    text = A.format("dimacs")
    assert "no rule" in outcome(text.replace("-1 -2 0", "-1 -7 0"))[0]
    assert "missing" in outcome(text.rpartition("\n")[0])[0]


def test_every_queen_reads_back_or_is_refused():
    marks = [*map(chr, range(33, 127)), *"…│─²Ｑ“→、×·♞👑é\u0307ﬁ½٣—█"]
    boards = [A, Board(4, [(0, 0), (0, 1), (0, 2), (0, 3)]), Board(4, [(3, 0)])]
    refused = ""
    for mark in marks:
        try:
            texts = [written(boards, notation, queen=mark) for notation in ("grid", "leetcode")]
        except QueenlyError:
            refused += mark
            continue
        assert [outcome(text, queen=mark)[0] for text in texts] == [boards, boards], mark
    assert refused == "\"'(),.;[\\]`{|}…│“→、\u0307ﬁ½"


def test_a_workbook_reads_as_its_csv():
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    for row in (["Week 3"], [], ["name", "q1", "q2", "q3", "q4"], ["Lee; A", 2, 4.0, 1, "3"]):
        book.active.append(row)
    second = book.create_sheet()
    for row in (["q0", "q1", "q2", "q3"], [3, 1, 4, 2]):
        second.append(row)
    book.save(file)
    assert outcome(file.getvalue())[0] == [A, B]
    assert "binary" in outcome(file.getvalue()[:500])[0]


def test_a_stray_nul_is_no_sign_of_utf_16():
    assert "binary" in outcome(b"name,q1,q2,q3,q4\nA\0n,2,4,1,3\nBob,3,1,4,2\n")[0]


def test_the_limit_of_a_grid_holds():
    assert "at most 5,000" in outcome(("." * 5001 + "\n") * 3)[0]


@pytest.mark.parametrize("notation", ["columns", "rows", "csv", "markdown", "json", "fen"])
def test_a_huge_board_is_written_in_parts(notation):
    lengths = []
    Writer(lambda part: lengths.append(len(part)), Style(notation)).add(Board(400_000, [(9, 9)]))
    assert 3 * max(lengths) < sum(lengths) > 400_000


def test_a_wrong_first_board_does_not_settle_the_others():
    for first in ("4 3 1 2", "1 3 0 4"):
        items = list(scan_text(f"{first}\n1 3 0 2\n2 0 3 1", Hints(is_output=True)))
        assert items[0].is_off_board
        assert [item.board for item in items[1:]] == [A, B]


def test_scanning_goes_on():
    text = (
        "Solutions:\n1 3 0 2\n2 0 ? 1\n2 0 3 9\n[2, 0, 3\n[2, 0, 3, 1]\n"
        + drawn().replace("Q . . .", "Q . .")
        + '\n[[I@6d06d69c\nTraceback (most recent call last):\n  File "q.py", line 3\n'
        + "    f([1, 3, 0, 2])\nIndexError: list index out of range\n92\n"
    )
    items = list(scan_text(text, Hints(size=4, is_output=True)))
    assert [(item.line, item.is_off_board) for item in items if isinstance(item, Broken)] == [
        *((3, False), (4, True), (5, False), (9, False))
    ]
    assert [item.line for item in items if isinstance(item, Aside)] == [1, *range(12, 18)]
    assert [item.board for item in items if hasattr(item, "board")] == [A, B]


@pytest.mark.parametrize("kind", ["grids", "labelled grids", "ruled", "compact grids", "lists"])
def test_bulk_reading_agrees_with_the_five_steps(kind, monkeypatch):
    lines = KINDS[kind](solutions(7) * 2).split("\n")
    texts = [
        "\n".join([*lines[:at], new, *lines[at + 1 :]]) for at, new in ((0, lines[0]), (-9, "?"))
    ]
    texts.append("\n".join([*lines[:-20], *lines[-21:]]))

    def items(text):
        found = [item for item in scan_text(text, Hints()) if not isinstance(item, Aside)]
        return [reading._replace(text="") for reading in one_by_one(found)]

    expected = [items(text) for text in texts]
    bulk = sys.modules["queenly.notation.reading.bulk"]
    for name in ("lists_like", "grids_like"):
        monkeypatch.setattr(bulk, name, lambda *_: ())
    assert [items(text) for text in texts] == expected


def test_a_table_of_squares_loses_none_and_gains_no_board():
    table = "row,column\n0,1\n1,3\n2,0\n3,2\n"
    assert outcome(table + ",\n,\n") == ([A], [])
    for old, new in ("0,1", "about 0,1"), ("3,2", "3,inf"):
        assert any(f'"{new}" is skipped' in note for note in outcome(table.replace(old, new))[1])
    assert "header does not show a board" in outcome(table.replace("\n", ",seen\n"))[0]
