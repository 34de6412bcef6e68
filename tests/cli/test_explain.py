import re

import pytest

TEXTBOOK = "4 5 6 3 4 5 6 5"
TWO = """\
A square is (row, column), from 1. Each indent is one call deeper.

place (1, 1)
    reject (2, 1): same column as the queen on (1, 1)
    reject (2, 2): same diagonal as the queen on (1, 1)
take back (1, 1)
place (1, 2)
    reject (2, 1): same diagonal as the queen on (1, 2)
    reject (2, 2): same column as the queen on (1, 2)
take back (1, 2)

0 solutions, 2 queens placed, 6 squares tried.
"""


def test_a_whole_trace(run):
    done = run("explain", 2, "--base", 1)
    assert (done.returncode, done.stdout, done.stderr) == (0, TWO, "")


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([8], "\n92 solutions, 2,056 queens placed, 15,720 squares tried.\n"),
        ([4], f"solution 1:\n{' ' * 16}. Q . .\n"),
        ([4, "--by", "column"], "\n    reject (0, 1): same row as the queen on (0, 0)\n"),
        (["b4 d5"], "reject b8: same file as the queen on b4\n"),
        (["a1 h8"], "No search is needed: h8 and a1 attack each other along a diagonal.\n"),
        (["x...\n....\n....\n...."], "\nreject (0, 0): it is blocked\n"),
        ([10**6, "--limit", 2], "2 steps (--limit). So far:\n0 solutions, 1 queen placed, 2 sq"),
    ],
)
def test_what_the_trace_says(run, arguments, words):
    done = run("explain", *arguments)
    assert done.returncode == 0, done.stderr
    assert words in done.stdout


def test_a_limit_that_cuts_nothing_goes_unmentioned(run):
    assert run("explain", 2, "--base", 1, "--limit", 8).stdout == TWO


@pytest.mark.parametrize(
    "target, algorithm, words",
    [
        (4, "forward-checking", "    strike out 6 squares: (0, 0) attacks (1, 0) (1, 1) (2, 0) "),
        (4, "forward-checking", "        dead end: row 2 has no square left\n    take back (1, 2)"),
        (8, "Fewest-First", "solution 1, after 75 queens placed:"),
        ("b4 d5", "fewest-first", "choose rank 8: it has 3 squares left"),
        ("b4 d5", "arc-consistency", "revise rank 7 → rank 6: strike out g7, which would leave"),
        (TEXTBOOK, "hill-climbing", "weigh 56 moves: the best 8 leave 12 conflicts\n    18  14 "),
        (TEXTBOOK, "hill-climbing", "stuck: no move leaves fewer than 1 conflict\n\nNot solved: 5"),
        (8, "sideways", "\nSolved: "),
        (4, "sideways", "from 0.\nA number is the conflicts after moving there, and * marks the"),
        (4, "genetic", "from 0.\nEach board has its conflicts in brackets.\n\n"),
        (3, "sideways", "give up: its run of equal moves has reached the limit of 100, with 1 c"),
        (8, "random-restart", "\nrestart 2: a new random board, with 6 conflicts\n    "),
        (8, "random-restart", "\nSolved: 9 moves made, 2 restarts.\n"),
        (8, "first-choice", "\nrefuse (4, 7) → (4, 0): no better; still 3 conflicts\n"),
        (8, "min-conflicts", "put a queen on (0, 2): 0 attackers"),
        (8, "annealing", "1 worse, chance 28.6% at temperature 0.799; still 5 conflicts"),
        (4, "genetic", "generation 0: the fittest of 30 has "),
        ("a1 h8", "genetic", "diagonal, and given queens move only if every rank has one."),
        ("Q...\nxxxx\n....\n...x", "annealing", "No search is needed: all of row 1 is blocked."),
    ],
)
def test_each_search_shows_what_it_is_about(run, target, algorithm, words):
    done = run("explain", target, "--algorithm", algorithm, "--seed", 1, "--first")
    assert done.returncode == 0, done.stderr
    assert words in done.stdout


@pytest.mark.parametrize("command", ["explain", "compare"])
def test_a_textbooks_digits_get_a_note(run, command):
    done = run(command, 24748552, "--algorithm", "genetic")
    assert f'queenly {command} "2 4 7 4 8 5 5 2"' in done.stderr


def test_a_seed_is_drawn_and_shown_so_that_the_search_can_be_repeated(run):
    first = run("explain", 8, "--algorithm", "sideways").stdout
    seed = re.search(r"seed (\d+)", first)[1]
    assert run("explain", 8, "--algorithm", "sideways", "--seed", seed).stdout == first


def test_a_seed_that_is_drawn_for_a_file_is_told(run, tmp_path):
    said = run("explain", 4, "--algorithm", "hill-climbing", "-o", "a.html").stderr
    assert f"4×4, {said.removeprefix('Note: ').strip()}</h1>" in (tmp_path / "a.html").read_text(
        "utf-8"
    )
    assert run("explain", 4, "-o", "a.html").stderr == ""


def test_the_title_has_the_settings_that_were_changed(run):
    settings = ["--set", "Temperature = 2.0", "--set", "cold=0.05", "--set", "cooling=.5"]
    trace = run("explain", 3, "--algorithm", "annealing", "--seed", 1, *settings).stdout
    assert trace.startswith("Simulated annealing on 3×3, seed 1, temperature=2, cooling=0.5. ")


@pytest.mark.parametrize(
    "typed, read",
    [
        ("generations=10,000", "generations=10000"),
        ("mutation=0,125", "mutation=0.125"),
        ("mutation=1,0", "mutation=1"),
        ("mutation=0,7 %", "mutation=0.007"),
    ],
)
def test_a_setting_is_read_as_people_write_numbers(run, typed, read):
    trace = run("explain", 4, "--algorithm", "genetic", "--limit", 1, "--set", typed).stdout
    assert f", {read}. " in trace


def test_the_books_board_is_climbed_within_columns_unless_told(run):
    command = "explain", TEXTBOOK, "--base", 0, "--from", "rows", "--algorithm", "hill-climbing"
    assert "\n    18  12* 14  13  13  12* 14  14\n" in run(*command).stdout
    assert "only if every row has one" in run(*command, "--by", "row").stdout


@pytest.mark.parametrize(
    "name, start",
    [
        ("a.html", b"<!doctype"),
        ("a.gif", b"GIF89a"),
        ("a.svg", b"<?xml"),
        ("a.PNG", b"\x89PNG"),
        ("a.pdf", b"%PDF"),
    ],
)
def test_a_file_cut_short_is_noted(run, tmp_path, name, start):
    done = run("explain", 4, "--limit", 5, "-o", name)
    assert (done.returncode, done.stdout) == (0, "")
    assert "cut short after 5 steps (--limit)" in done.stderr
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([4, "-o", "a.txt"], ".html"),
        ([4, "--algorithm", "tabu"], "min-conflicts"),
        ([4, "--algorithm", "sideways", "--set", "limit=4"], "The settings are: sideways."),
        ([4, "--set", "sideways"], "one name and one number"),
        ([4, "--set", "cold=1,temperature=2"], "not 'cold=1,temperature=2'"),
        ([4, "--set", "cold=1", "--set", "cold=2"], "set twice"),
        ([5, "--rules", "toroidal"], "only for the classic rules"),
        ([8, "--place", 3], "only for the classic rules, not for --place 3"),
        ([4, "--seed", -1], "a seed is from 0"),
        ([201, "--algorithm", "arc-consistency"], "at most 200"),
        ([65, "-o", "a.html"], "at most 64"),
        ([33, "-o", "a.gif"], "at most 32"),
        ([21, "-o", "a.svg"], "at most 20"),
        ([8, "--limit", 500_001, "-o", "a.html"], "at most 500,000"),
        ([8, "--limit", 10_001, "-o", "a.gif"], "at most 10,000"),
    ],
)
def test_refusals(run, tmp_path, arguments, words):
    done = run("explain", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
    assert not list(tmp_path.iterdir())
