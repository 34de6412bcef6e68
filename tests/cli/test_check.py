import json
import os
import subprocess
import sys

import pytest

from queenly import Board, check, grade
from queenly.recursion import complete

SIX = [" ".join(map(str, columns)) for columns in complete(6)]


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["15863724"], 0, ["A solution"]),
        (["1 2 3 4"], 1, ["6 conflicts", "(1, 1) and (2, 2) attack", "1 more conflict"]),
        (["1 2 3 4", "--output-base", "0"], 1, ["(0, 0) and (1, 1) attack"]),
        (["c5 f2"], 1, ["c5 and f2 attack each other along a diagonal", "6 empty ranks"]),
        (["b4 d5", "--partial"], 0, ["No conflicts"]),
        (["b4 b5", "--partial"], 1, ["along file b"]),
        (["[2, 4, null, 3]"], 1, ["Row 3 is empty"]),
        (
            ["2 0 3 1", "--against", "letting n = 4 letting blocks = [[1,3]]"],
            1,
            ["(0, 2) is on a b"],
        ),
        (["a6 b4 c1 d5 e8 f2 g7 h3", "--against", "b4 d5"], 0, ["A solution"]),
        (["a6 b4 c1 d5 e8 f2 g7 h3", "--against", "b4 d6"], 1, ["given queen on d6 is missing"]),
        (["1Q2/3Q/Q3/2Q1", "--against", "8"], 1, ["size is 4, not 8"]),
    ],
)
def test_one_board(run, arguments, status, words):
    result = run("check", *arguments)
    assert result.returncode == status
    assert all(word in result.stdout for word in words), result.stdout
    assert "\x1b" not in result.stdout


def test_many_boards(run):
    text = "\n".join([*SIX, "0 2 4 1 3 5", *SIX])
    result = run("check", "-", input=text)
    assert result.returncode == 1
    assert "board 5, line 5: not a solution" in result.stdout
    assert "8 of 9 boards are solutions" in result.stdout
    found = records(run("check", "-", "--json", input=text))
    assert [(r["line"], r["conflicts"], r["solution"]) for r in found] == [
        (line, int(line == 5), line != 5) for line in range(1, 10)
    ]
    assert {(r["target"], r["size"], r["queens"]) for r in found} == {("-", 6, 6)}


def test_a_class_is_graded_past_damaged_files(run, tmp_path):
    files = {"ann": SIX, "bob": [SIX[0], "1 3 ? 0 2 4"], "cy": [*SIX[:3], SIX[0], "0 2 4 1 3 5"]}
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines))
    arguments = ["check", "--all", "--size", 6, *files, "gone.txt", "."]
    result = run(*arguments)
    ann, bob, cy, _, _, summary = result.stdout.splitlines()
    assert summary == "1 correct, 1 incorrect, 1 unclear, 2 unreadable."
    assert result.returncode == 2
    assert ann.startswith("ann: correct")
    assert f"1 wrong (line 5), 1 repeated (line 4), 1 missing ({SIX[3]})" in cy
    assert bob.startswith("bob: unclear: 1 of 4 solutions") and 'Line 2: "1 3 ? 0 2 4"' in bob
    assert "gone.txt: No such file" in result.stderr
    found = records(run(*arguments, "--json"))
    assert [(r["correct"], r["missing"]) for r in found[:4]] == [
        (True, 0),
        (False, 3),
        (False, 1),
        (False, None),
    ]
    assert "No such file" in found[3]["error"]


@pytest.mark.parametrize(
    "output",
    [
        "\n".join(SIX),
        "\n".join([*SIX[1:], SIX[1], "0 1 2 3 4 5", "0 1 2 3 4 9", "Total: 7"]),
        f"{SIX[0]}\nTraceback (most recent call last):\nKeyError: 3\n",
    ],
)
def test_the_library_gives_what_the_command_prints(run, output):
    result, report = grade(output, 6), check(output)
    listed = run("check", output, "--all", "--size", 6)
    assert (listed.stdout, listed.returncode) == (result.feedback + "\n", int(not result))
    [record] = records(run("check", output, "--all", "--size", 6, "--json"))
    assert record == {"target": output, **result.as_dict()}
    assert record["feedback"] == result.feedback
    checked = run("check", output)
    assert (checked.stdout, checked.returncode) == (report.feedback + "\n", int(not report))
    found = records(run("check", output, "--json"))
    assert found == [{"target": output, **verdict.as_dict()} for verdict in report]
    assert [record["feedback"] for record in found] == [verdict.feedback for verdict in report]


def test_an_unreadable_board_stops_no_other(run):
    result = run("check", "-", input="1 3 0 2\n2 0 ? 1\n0 1 2 3\n")
    assert result.returncode == 2
    assert "standard input, line 2: " in result.stderr
    assert "board 3, line 3: not a solution" in result.stdout


def test_the_last_board(run):
    trace = "0 0 0 0\n1 3 0 0\n1 3 0 2\n"
    assert [run("check", "-", *flag, input=trace).returncode for flag in ([], ["--last"])] == [1, 0]


def test_a_file_of_several_puzzles(run, tmp_path):
    puzzles = [Board(4, [(0, 1)]), Board(5, [(0, 0), (1, 2)])]
    (tmp_path / "sheet").write_text("\n\n".join(map(str, puzzles)))
    right = run("check", "-", "--against", "sheet", input="1 3 0 2\n0 2 4 1 3\n")
    assert (right.returncode, right.stdout) == (0, "standard input: all 2 answers are right.\n")
    found = records(run("check", "2 0 3 1", "--against", "sheet", "--json"))
    assert [(r["puzzle"], r["passed"]) for r in found] == [(1, False), (2, False)]
    assert "one instance" in run("check", "1 3 0 2", "--against", "sheet", "--all").stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--count", "92"], "--count needs --size"),
        (["--count", "--all", "92"], "give one of them"),
        (["--all", "--size", 8, "gone"], '"gone" is not a size, a board or a file'),
        (["gone"], '"gone" is not a size, a board or a file'),
        (["92", "--size", 8], "To judge a count, use --count"),
        (["--all", "--last", "2413"], "--last takes one board"),
        (["--unique", "2413", "--against", "b4"], "--unique needs an empty board"),
    ],
)
def test_bad_input(run, arguments, words):
    result = run("check", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr


def test_no_solutions_is_the_right_listing_of_size_3(run):
    assert run("check", "--all", "--size", 3, "-", input="No solutions\n").returncode == 0
    assert run("check", "--all", "--size", 4, "-", input="No solutions\n").returncode == 1


def test_the_classic_listing(run, shared):
    path = shared / "data/eight/boards-by-column.txt"
    assert run("check", "--all", path).returncode == 0
    parts = path.read_text().split("\n\n")
    result = run("check", "--all", "-", input="\n\n".join(parts[:72] + parts[74:]))
    assert (parts[72], result.returncode) == ("37", 1)
    assert Board.parse(parts[73]).format(queen="#").split() == result.stdout.split()[-64:]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_shows_the_board(no_colour):
    ours, theirs = os.openpty()
    environment = {**os.environ, "NO_COLOR": no_colour, "TERM": "xterm"}
    command = [sys.executable, "-m", "queenly", "check", "c5 f2 a1"]
    subprocess.run(command, stdout=theirs, env=environment, check=False)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        shown = ""
        while "  h" not in shown:
            shown += terminal.read(4096).decode()
    assert (shown.count("(Q)"), shown.count(" Q "), shown.count("\\")) == (2, 1, 2)
    assert ("\x1b" in shown) == (not no_colour)
