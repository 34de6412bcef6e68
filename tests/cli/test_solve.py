import json
import subprocess

import pytest

from queenly import Board, read, solve

HARD = ["0 2 4 1 3 8 10 12 14 5 7 18 6 21 9", "--size", 46]


def test_a_grid_up_to_size_64_and_then_columns(run):
    assert run("solve", 64).stdout == f"{solve(64)}\n"
    assert run("solve", 65, "--seed", 7).stdout == solve(65, seed=7).format("columns") + "\n"


def test_a_puzzle(run):
    done = run("solve", "b4 d5", "--format", "algebraic")
    assert done.returncode == 0
    assert done.stdout in ("a6 b4 c1 d5 e8 f2 g7 h3\n", "a7 b4 c2 d5 e8 f1 g3 h6\n")


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        (["a1", "--size", 6], 1, "no solution exists"),
        (["a1 a5"], 1, "attack each other along file a"),
        ([*HARD, "--timeout", 0.05], 3, "may or may not exist"),
        ([10**8 + 1], 2, "100,000,000"),
        ([8, "--timeout", 0], 2, "timeout"),
        ([8, "--seed", -1], 2, "seed"),
        ([8, "--json", "--format", "fen"], 2, "only one"),
    ],
)
def test_every_other_end_has_its_status_and_reason(run, arguments, status, reason):
    done = run("solve", *arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert reason in done.stderr


def test_json_has_a_line_for_each_target_whatever_becomes_of_it(run, tmp_path):
    instance = tmp_path / "four.param"
    instance.write_text("letting n = 4\nletting blocks = [[1,2]]\n")
    targets = [str(instance), str(tmp_path / "absent.param"), str(tmp_path), "3", "100"]
    done = run("solve", *targets, "--json")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 2
    assert [record["target"] for record in records] == targets
    assert [r["status"] for r in records] == ["solved", "error", "error", "impossible", "solved"]
    assert (records[0]["base"], records[0]["columns"]) == (1, [3, 1, 4, 2])
    assert records[3]["columns"] is None
    assert Board.from_columns(records[4]["columns"]).is_solution
    assert all(record["seconds"] >= 0 for record in records)


def test_json_for_an_unknown_answer(run):
    done = run("solve", *HARD, "--timeout", 0.05, "--json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (3, "unknown")


def test_several_solutions_make_one_document(run):
    done = run("solve", 4, 2, 5, "--format", "json")
    assert done.returncode == 1
    assert json.loads(done.stdout) == [solve(4).columns(), solve(5).columns()]
    assert "2: no solution exists" in done.stderr


def test_notes_stay_out_of_the_lines_of_an_array(cli):
    merged = {"capture_output": False, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    lines = cli("solve", 4, 2, 5, "--format", "json", **merged).stdout.splitlines()
    assert sum(line.startswith("Note:") for line in lines) == 3


def test_json_gives_the_method_and_its_nodes(run):
    done = run("solve", 8, "b4 d5", 3, "--json")
    closed, local, complete = map(json.loads, done.stdout.splitlines())
    assert (closed["method"], closed["nodes"]) == ("closed form", 0)
    assert local["nodes"] >= 6
    assert (complete["method"], complete["nodes"] > 0) == ("complete search", True)


def test_a_shortage_is_told_in_the_terms_of_the_input(run):
    instance = "letting n = 4\nletting blocks = [[2,1],[2,2],[2,3],[4,1],[4,2],[4,3]]\n"
    done = run("solve", "-", input=instance)
    assert "these 2 rows have only 1 open column between them: 2, 4." in done.stderr
    assert " rank " in run("solve", "b2", "--size", 3).stderr


def test_a_file_of_several_puzzles(run, tmp_path):
    puzzles = [Board(6, [(0, 1)]), Board(6, [(0, 0)]), Board(5, [(2, 2)], [(0, 1), (0, 0)])]
    path = tmp_path / "puzzles.txt"
    path.write_text("\n\n".join(map(str, puzzles)), encoding="utf-8")
    done = run("solve", path)
    assert (done.returncode, done.stdout) == (1, f"{solve(puzzles[0])}\n\n{solve(puzzles[2])}\n")
    assert "puzzles.txt, board 2 (line 8): no solution exists" in done.stderr
    assert "solved" not in done.stderr
    records = map(json.loads, run("solve", path, "--json").stdout.splitlines())
    places = [(record["board"], record["line"], record["status"]) for record in records]
    assert places == [(1, 1, "solved"), (2, 8, "impossible"), (3, 15, "solved")]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([10**8, "--format", "grid"], "past size 5,000"),
        ([5001, "--format", "leetcode"], "past size 5,000"),
        ([201, "--format", "dimacs"], "past size 200"),
        ([5, "--rules", "toroidal", "--format", "asp"], "only for the classic rules"),
        ([8, "--place", 4, "--format", "dimacs"], "leaves rows empty"),
    ],
)
@pytest.mark.parametrize(("command", "search"), [("solve", "decide"), ("list", "any_batches")])
def test_a_format_is_refused_before_the_search(
    run, monkeypatch, command, search, arguments, reason
):
    monkeypatch.setattr(f"queenly.cli.commands.{command}.{search}", None)
    done = run(command, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        ([10**8, "--rules", "toroidal"], 1, "Pólya's theorem"),
        ([9, "--rules", "superqueens"], 1, "under the superqueens rules exists for size 9"),
        (["a1 b5", "--size", 5, "--rules", "toroidal"], 1, "along a diagonal that wraps"),
        (["a1 b3", "--size", 10, "--rules", "superqueens"], 1, "by a knight's move"),
        ([12, "--rules", "toroidal", "--place", 11], 1, "more than 10 queens"),
        (["b4 d5", "--place", 1], 1, "counts the given queens too"),
        ([3, "--place", 3], 1, "no solution exists for size 3"),
        (["AABB\nACCB\nDCCB\nDDDB"], 1, "4×4 level"),
        ([10**8, "--rules", "superqueens"], 3, "sizes up to 10,000,000"),
        (["a1 b3 c8", "--size", 251, "--rules", "toroidal", "--timeout", 0.02], 3, "within 0.02 s"),
    ],
)
def test_no_solution_under_other_rules(run, arguments, status, reason):
    done = run("solve", *arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert reason in done.stderr


@pytest.mark.parametrize(("size", "place"), [(8, 0), (8, 3), (100, 0), (100, 99)])
def test_fewer_queens_read_back(run, tmp_path, size, place):
    (tmp_path / "out.txt").write_text(run("solve", size, "--place", place, "--base", 0).stdout)
    assert list(read(tmp_path / "out.txt", base=0)) == [solve(size, place=place)]


def test_json_names_the_rules_and_the_number_of_queens(run):
    record = json.loads(run("solve", 5, "--rules", "toroidal", "--place", 2, "--json").stdout)
    assert (record["rules"], record["place"]) == ("toroidal", 2)
    assert record["columns"] == [0, 2, None, None, None]
