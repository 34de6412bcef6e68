import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from queenly.cli.commands.list import command
from queenly.search import listing


def lines_of(text):
    return [line.strip() for line in text.splitlines() if line.strip()]


def test_the_classic_grids(run, shared):
    expected = (shared / "data" / "eight" / "boards-by-column.txt").read_text()
    assert lines_of(run("list", 8, "--by", "column", "--queen", "#").stdout) == lines_of(expected)


def test_the_classic_vectors(run, shared):
    expected = (shared / "data" / "eight" / "vectors.txt").read_text()
    assert run("list", 8, "--base", 1, "--format", "columns").stdout == expected


def test_grids_are_numbered(run):
    assert lines_of(run("list", 4).stdout)[::5] == ["1", "2"]


def test_a_table_of_the_first_ten(run):
    table = lines_of(run("list", 8, "--base", 1, "--limit", 10, "--format", "markdown").stdout)
    assert len(table) == 2 + 10
    assert table[-1] == "| 2 | 7 | 3 | 6 | 8 | 5 | 1 | 4 |"


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["2 7", "--base", 1], 2),
        (["1 5", "--base", 1], 1),
        (["--unique", 8], 12),
        ([1], 1),
        ([6, "--limit", 10**30], 4),
        ([12, "--limit", 5000], 5000),
        ([30, "--limit", 3], 3),
    ],
)
def test_how_many_are_listed(run, arguments, total):
    done = run("list", *arguments, "--format", "json")
    assert (done.returncode, len(json.loads(done.stdout))) == (0, total)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([2], "size 2"),
        (["1 4 7", "--base", 1], "completes this 8×8 board"),
        (["a1 c3"], "c3 and a1 attack each other"),
    ],
)
def test_no_solution_is_explained(run, arguments, reason):
    done = run("list", *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert reason in done.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([8, "--limit", 0], "--limit"),
        ([8, "--timeout", 0], "timeout"),
        (["b4", "--unique"], "empty board"),
        ([5000], "at most"),
    ],
)
def test_bad_input(run, arguments, reason):
    done = run("list", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr


def test_a_slow_listing_says_so_once_and_goes_on(monkeypatch):
    monkeypatch.setattr(listing, "SLOW_BEATS", 2)
    done = CliRunner().invoke(command, ["30", "--limit", "1", "--format", "columns"])
    assert done.stderr.count("use `solve`") == 1
    assert done.stdout.startswith("0 2 4 1 3 8 10 12 14 6 ")


@pytest.mark.parametrize(
    "puzzle",
    [[20], [200], [101, "--rules", "toroidal"], [30, "--place", 5], [20, "--rules", "superqueens"]],
)
def test_a_timeout_ends_a_listing_as_unknown_whether_or_not_solutions_come(run, puzzle):
    done = run("list", *puzzle, "--timeout", 0.02, "--format", "columns")
    assert done.returncode == 3
    assert "there may be solutions that were not listed" in done.stderr
    assert all(len(line.split()) == puzzle[0] for line in done.stdout.splitlines())


def test_a_listing_that_ends_in_time_is_whole(run):
    done = run("list", 7, "--rules", "toroidal", "--timeout", 100, "--format", "json")
    assert (done.returncode, len(json.loads(done.stdout))) == (0, 28)


def test_a_closed_pipe_ends_an_endless_listing_quietly():
    arguments = [sys.executable, "-m", "queenly", "list", "20"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"1"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
