import json

from queenly import Board

LEVEL = "AABBB\nAACCC\nAACCC\nDEDDC\nDDDDC\n"
FIRST = "Region E has only one open square, so its queen goes in row 4, column 2."


def test_one_step_or_the_whole_chain(run):
    assert run("hint", "-", input=LEVEL).stdout == FIRST + "\n"
    chain = run("hint", "-", "--all", input=LEVEL).stdout.splitlines()
    assert chain[0] == "1. " + FIRST
    assert sum("its queen goes" in step for step in chain) == 5


def test_json_is_numbered_as_the_sentence_is(run):
    step = json.loads(run("hint", "-", "--json", "--base", 0, input=LEVEL).stdout)
    assert (step["kind"], step["base"], step["queen"]) == ("forced", 0, [3, 1])
    assert step["sentence"].endswith("row 3, column 1.")


def test_each_level_of_a_file_gets_a_hint_and_a_mistake_is_a_no(run):
    solved = run("solve", "-", input=LEVEL).stdout
    done = run("hint", "-", input="\n".join([LEVEL, "A*" + LEVEL[1:], solved]))
    assert done.returncode == 1
    assert done.stdout.split("\n\n") == [
        f"Board 1 (line 1):\n{FIRST}",
        "Board 2 (line 7):\nThe queen in row 1, column 1, leads to no solution. Take her off.",
        "Board 3 (line 13):\nEvery queen is in place: the puzzle is solved.\n",
    ]


def test_a_board_in_chess_notation_gets_its_hint_in_chess_notation(run):
    done = run("hint", "a2 b4", "--size", 4)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "Rank 3 has only one open square, so its queen goes on d3.\n"


def test_a_solved_level_reads_back_from_every_report(run):
    solved = run("solve", "-", input=LEVEL).stdout
    for options in (["--json"], ["--json", "--output-base", 0], ["--format", "json"]):
        report = run("solve", "-", *options, input=LEVEL).stdout
        assert run("convert", "-", "--format", "grid", input=report).stdout == solved


def test_a_timeout_makes_the_answer_unknown(run):
    # Nothing fits these regions, by an argument of parity that no search sees.
    level = Board(26, regions=[[(row + column) % 26 for column in range(26)] for row in range(26)])
    done = run("hint", "-", "--timeout", 0.05, input=level.format("grid"))
    assert (done.returncode, done.stdout) == (3, "")
    assert "no answer within 0.05 s" in done.stderr


def test_two_queens_in_one_row_are_named_together(run):
    done = run("hint", "-", input=LEVEL.replace("AABBB", "A*AB*BB"))
    assert done.stdout == "The queens in row 1, columns 1 and 3, attack each other along a row.\n"
