import codecs
import csv
import io
import itertools
import json
import re
import warnings
from pathlib import Path

import pytest
from notation.cases import NAUCK, READINGS, REFUSALS, A, B, drawn, start

import queenly
from queenly import Board, QueenlyError, QueenlyWarning

pytestmark = pytest.mark.filterwarnings("ignore::queenly.QueenlyWarning")


def boards(text, **hints):
    file = io.BytesIO(text) if isinstance(text, bytes) else io.StringIO(text, newline="")
    return list(queenly.read(file, **hints))


def notes(text, **hints):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", QueenlyWarning)
        boards(text, **hints)
    return [str(warning.message) for warning in caught]


def short(value):
    return ascii(value[:40]) if isinstance(value, str) else ""


@pytest.mark.parametrize(("text", "expected"), READINGS, ids=short)
def test_reads(text, expected):
    assert boards(text) == expected


@pytest.mark.parametrize("lines", ["1302 0000 2031", "1302 0100 1322 2031", "04752613 00000000"])
def test_digits_that_look_like_a_grids_row_lose_no_board(lines):
    expected = [Board.from_columns([*map(int, line)]) for line in lines.split()]
    assert boards(lines.replace(" ", "\n")) == expected


@pytest.mark.parametrize(("text", "cause"), REFUSALS, ids=short)
def test_refuses(text, cause):
    with pytest.raises(QueenlyError, match=cause):
        boards(text)


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: f"\n\n{text}".encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "carriage returns": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: (text + "\n").replace("\n", "  \n"),
    "indented": lambda text: re.sub(r"(?m)^", "    ", text) if "\t" not in text else text,
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "titled": lambda text: f"Homework 3, by Zoë (8 queens)\n\n{text}\n\nDone.",
    "no final newline": lambda text: text.rstrip("\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_as_they_are_saved(save):
    for text, expected in READINGS:
        if len(text) > 3:
            assert boards(save(text)) == expected, text


@pytest.mark.parametrize(
    "text",
    [
        "Lösung\n" + drawn(empty="·"),
        drawn(empty="·"),
        drawn(empty="–"),
        "1\xa03\xa00\xa02\n",
        "[“.Q..”, “...Q”, “Q...”, “..Q.”]",
        "Titles " * 50_000 + "\n" + drawn(empty="·"),
    ],
    ids=short,
)
def test_code_page_1252(text):
    assert boards(text.encode("cp1252")) == [A]
    assert notes(text.encode("cp1252")) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_text_that_is_mostly_symbols(encoding):
    for text in ("♕a2 ♕b4 ♕c1 ♕d3\n", "♕a2 ♕b4 ♕c1 ♕d3 \n", drawn("♛", "□", "")):
        assert boards(text.encode(encoding)) == [A]


def test_a_json_size_and_base():
    assert boards('{"size": 4.0, "base": 1.0, "queens": [[1.0, 2.0]]}') == [Board(4, [(0, 1)])]
    with pytest.raises(QueenlyError, match="base must be 0 or 1"):
        boards('{"size": 4, "base": 2, "queens": [[1, 2]]}')


def test_a_pipe_may_part_the_text_anywhere():
    class Dripping(io.RawIOBase):
        def __init__(self, data):
            self.data = io.BytesIO(data)

        def read(self, size=-1):
            return self.data.read(1)

    for encoding in ("utf-8", "utf-16"):
        data = (drawn("♛") + "1 3 ? 2").replace("\n", "\r\n").encode(encoding)
        with pytest.raises(QueenlyError, match="line 5"):
            list(queenly.read(Dripping(data)))


@pytest.mark.parametrize("text", ["1 3 0 2\n", drawn(), drawn() + "\n", "[1, 3, 0, 2],", "2413\n"])
def test_reading_is_lazy(text):
    class Endless:
        def read(self, size):
            return text * 100 + "\n"

    assert list(itertools.islice(queenly.read(Endless()), 3)) == [A] * 3


def test_hints():
    assert Board.parse("1 3 0 2", size=8) == start(1, 3, 0, 2)
    assert Board.parse("1 4 7", base=1) == start(0, 3, 6)
    assert Board.parse("1 4 11", size=12) == Board.from_columns([1, 4, 11], size=12)
    assert Board.parse("c(1, 4, 7)", base=0) == start(0, 3, 6)
    assert Board.parse("aa27", size=27) == Board(27, [(0, 26)])
    assert Board.parse("letting blocks = [[1,2]]", size=4) == Board(4, blocked=[(0, 1)])
    assert Board.parse("[[0, 1], [1, 0]]", size=2) == Board.from_columns([1, 0])
    assert Board.parse(drawn("O", "X"), queen="O") == A
    for mark in "@xoK$%7":
        assert Board.parse(drawn(mark), queen=mark) == A


@pytest.mark.parametrize(
    ("text", "hints", "cause"),
    [
        (drawn(), {"size": 8}, "a 4×4 board, but size= says 8"),
        ("8/8/8/8/8/8/8/8", {"size": 4}, "size= says 4"),
        ("letting n = 4\nletting init = []", {"size": 5}, "size= says 5"),
        ("3 1 0 2 4", {"size": 4}, "too many"),
        ("1 3 0 2", {"base": 1}, "0 is not on"),
        ("n = 4\ndiags = [[1, 1]]", {"diagonals": 2}, "only 1"),
        ("b4", {"diagonals": -1}, "0 or more"),
        ("b4", {"base": 2}, "base must be"),
        ("b4", {"queen": "QQ"}, "one character"),
        ("1 3 0 2\n2 0 3 1", {}, "more than one board"),
    ],
    ids=short,
)
def test_hints_that_disagree(text, hints, cause):
    with pytest.raises(QueenlyError, match=cause):
        Board.parse(text, **hints)


def test_wrong_types():
    for call in (
        lambda: Board.parse(8),
        lambda: Board.parse("b4", size=8.0),
        lambda: Board.parse("b4", base=True),
        lambda: queenly.read(3),
    ):
        with pytest.raises(TypeError):
            call()


def test_each_guess_is_noted_once():
    assert notes("1 3 0 2\n2 0 3 1") == notes(drawn()) == notes("1 4 7", size=8, base=0) == []
    size, base = notes("1 4 7\n1 4 6")
    assert "part of an 8×8 board" in size
    assert "counted from 0" in base
    for text, words in [
        (drawn("x"), "blocked"),
        (drawn("Q", "*"), "as empty"),
        ("1 5 8 6 3 7 2 4\n2 4 1 3", "from 8 to 4"),
        ("1 2 4 1 3\n2 3 1 4 2", "first number"),
    ]:
        (note,) = notes(text)
        assert words in note


def test_the_first_board_settles_the_base():
    assert boards("2 4 1 3\n1 1 2 3")[1] == Board.from_columns([0, 0, 1, 2])


def test_parse_never_opens_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "b4 d5").write_text(drawn())
    assert Board.parse("b4 d5") == NAUCK
    assert list(queenly.read("b4 d5")) == [A]


def test_a_folder_or_a_missing_file_is_refused_at_once(tmp_path):
    for path in (tmp_path, tmp_path / "missing.txt"):
        with pytest.raises(OSError, match=re.escape(path.name)):
            queenly.read(path)


def test_errors_name_the_file_and_line(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("1 3 0 2\n\n2 0 3 1\n" * 50_000 + "2 0 3 9\n")
    readings = queenly.read(path)
    assert list(itertools.islice(readings, 100_000)) == [A, B] * 50_000
    with pytest.raises(QueenlyError, match=r"boards\.txt, line 150001: 9 is not on a 4×4 board"):
        next(readings)


@pytest.mark.parametrize("frame", ["{}", "[{}]", "Solution 1: {}"])
@pytest.mark.parametrize("between", [" ", ", ", "\t", ";"])
def test_one_long_line(frame, between):
    columns = [*range(2, 70_001, 2), *range(1, 70_001, 2)]
    text = frame.format(between.join(map(str, columns)))
    assert Board.parse(text) == Board.from_columns(columns, base=1)


def test_reference_cases(shared):
    cases = json.loads((shared / "data/notations.json").read_text(encoding="utf-8"))
    assert len(cases) > 50
    for case, save in itertools.product(cases, SAVED.values()):
        text, hints = save(case["text"].lstrip("\ufeff").replace("\r", "")), case.get("options", {})
        if "error" in case:
            with pytest.raises(QueenlyError):
                boards(text, **hints)
        else:
            expected = [Board(**board) for board in case["boards"]]
            assert boards(text, **hints) == expected, text


def test_csplib(shared):
    for folder in ("blocked", "diagonals"):
        with open(shared / "data/csplib" / folder / "answers.csv") as answers:
            names = {row["file"] for row in csv.DictReader(answers)}
        assert names
        for name in sorted(names)[:: 3 if folder == "blocked" else 1]:  # They are all alike.
            path = shared / "data/csplib" / folder / name
            n, *numbers = map(int, re.findall(r"\d+", path.read_text()))
            squares = itertools.product(range(n), repeat=2)
            if folder == "blocked":
                blocked = [
                    (row - 1, column - 1) for row, column in zip(*[iter(numbers)] * 2, strict=True)
                ]
            else:
                lines = set(zip(numbers[1::2], numbers[2::2], strict=True))
                blocked = [(r, c) for r, c in squares if {(r + c, 1), (r - c + n - 1, 0)} & lines]
            assert list(queenly.read(path)) == [Board(n, blocked=blocked)]


def test_the_examples_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/notations.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?m)^\| [^|]+ \| `(.+?)` \| (?:none|inferred|0|1) \|", manual)
    assert len(examples) > 20
    for example in examples:
        text = example.replace(" ⏎ ", "\n").replace("\\|", "|")
        board = Board.parse(text, notation="rows" if text == A.format("rows") else None)
        assert board in (A, Board(4, blocked=[(0, 0)])), example
