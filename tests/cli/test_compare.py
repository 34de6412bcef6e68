import json

import pytest
from matplotlib.figure import Figure


def rows(done):
    assert done.returncode == 0, done.stderr
    return [line.split() for line in done.stdout.splitlines()]


def test_a_table_over_a_range_and_its_plot(run, tmp_path):
    names = ["--algorithm", "backtracking", "--algorithm", "arc-consistency"]
    table = rows(run("compare", "3..4", 8, *names, "-o", "plot.png"))
    assert [row[:4] for row in table] == [
        ["size", "algorithm", "solved", "steps"],
        ["3", "backtracking", "0%", "-"],
        ["3", "arc-consistency", "0%", "-"],
        ["4", "backtracking", "100%", "8"],
        ["4", "arc-consistency", "100%", "5"],
        ["8", "backtracking", "100%", "113"],
        ["8", "arc-consistency", "100%", "20"],
    ]
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_json_has_a_record_for_each_search(run):
    lines = run("compare", 5, "--runs", 2, "--seed", 1, "--json").stdout.splitlines()
    assert len(lines) == 11
    for record in map(json.loads, lines):
        assert {"size", "algorithm", "runs", "solved", "steps", "seconds"} <= set(record)
        assert (record["size"], record["runs"]) == (5, 2)


def test_a_long_search_is_cut_off_and_marked(run):
    table = rows(run("compare", 40, "--algorithm", "backtracking", "--timeout", 0.01))
    assert table[1][2:4] + table[1][-2:] == ["0%", "-", "cut", "off"]


def test_failed_runs_have_a_column_and_settings_a_remark(run):
    names = ["--algorithm", "genetic", "--algorithm", "backtracking"]
    head, bred, tried = rows(run("compare", 3, *names, "--set", "generations=2"))
    assert (head[-1], bred[-2:], tried[-1]) == ("failed_steps", ["58", "generations=2"], "5")
    assert rows(run("compare", 4, "--algorithm", "backtracking"))[0][-1] == "seconds"


def test_a_search_that_is_too_large_is_marked_in_a_table_that_lines_up(run):
    head, _, line, *_ = run("compare", 10**6, "--timeout", 0.001).stdout.splitlines()
    assert head == "     size  algorithm         solved       steps   seconds  failed_steps"
    assert line[:57] == "1,000,000  forward-checking       -           -         -"
    assert line.endswith("not run: its largest size is 200")


def test_a_seed_that_is_drawn_for_a_plot_is_told(run, monkeypatch):
    def steps(done):
        return json.loads(done.stdout)["steps"]

    monkeypatch.setattr("queenly.drawing.comparison.plot_comparison", lambda _: Figure((1, 1)))
    command = "compare", 6, "--algorithm", "random-restart", "--runs", 5, "--json"
    first = run(*command, "-o", "a.svg")
    assert steps(run(*command, "--seed", first.stderr.removeprefix("Note: seed "))) == steps(first)


def test_boards_are_numbered(run):
    table = rows(run("compare", "b4 d5", "a1", "--algorithm", "fewest-first"))
    assert [row[:2] for row in table] == [["board", "size"], ["1", "8"], ["2", "8"]]


def test_sizes_in_one_argument_get_a_note(run):
    assert "read as one board" in run("compare", "4,6", "--algorithm", "backtracking").stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["9..8"],
        ["0..4"],
        ["1..99999"],
        [8, "--timeout", 0],
        [8, "-o", "a.txt"],
        [],
        [8, 10**6, "--algorithm", "min-conflicts"],
        [8, "--set", "heat=1"],
        [5, "--rules", "toroidal"],
        ["5..7", "--rules", "toroidal"],
    ],
)
def test_bad_input_is_refused_before_any_output(run, arguments):
    done = run("compare", *arguments)
    assert (done.returncode, done.stdout) == (2, "")


def test_fewer_queens_are_refused_with_the_reason(run):
    done = run("compare", 4, 8, "--place", 4)
    assert (done.returncode, done.stdout) == (2, "")
    assert "only for the classic rules, not for --place 4" in done.stderr
