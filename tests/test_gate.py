"""Every command and public function answers for a board's own rules, or refuses in one sentence.

None may quietly answer for the classic rules. A new name or command fails here until it is listed.
"""

import inspect
import json
import re
import socket
from concurrent.futures import Executor
from functools import cached_property
from pathlib import Path

import numpy
import pytest
from plain_rules import attack

import queenly
from queenly import Board, QueenlyError
from queenly.cli.frame import group
from queenly.drawing import figures
from queenly.notation.style import FORMATS

LEVEL = ["AABBC", "ADBBC", "DDBCC", "DDEEC", "DEEEE"]


class Puzzle:
    """An empty board with other rules or fewer queens, and its published or evident count."""

    def __init__(self, board, total, place=None):
        self.board, self.total, self.classic = board, total, Board(board.size)
        self.place = {} if place is None else {"place": place}
        self.options = ["--rules", board.rules, *(["--place", place] if self.place else [])]
        self.target = ["\n".join(LEVEL) if board.regions else board.size, *self.options]

    @cached_property
    def solutions(self):
        return list(queenly.solutions(self.board, **self.place))

    @cached_property
    def impostor(self):
        """A classic solution that is none of this puzzle's."""
        boards = (self.with_queens(each.queens) for each in queenly.solutions(self.classic))
        return next(board for board in boards if board not in self.solutions)

    def with_queens(self, queens):
        return Board(self.board.size, queens, rules=self.board.rules, regions=self.board.regions)


RULES = {
    "toroidal": Puzzle(Board(7, rules="toroidal"), 28),
    "superqueens": Puzzle(Board(10, rules="superqueens"), 4),
    "regions": Puzzle(Board(5, regions=LEVEL), 6),
}
PUZZLES = {**RULES, "fewer": Puzzle(Board(4), 24, place=3)}
each_of_the_rules = pytest.mark.parametrize("puzzle", RULES.values(), ids=RULES)
each_puzzle = pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)

# These are given no board. Checkpoints and records of searches hold only the classic puzzle.
WITHOUT_A_BOARD = {"audit", "generate", "info", "merge", "plot_comparison"}
# Each of these has a test below.
ANSWERING_FUNCTIONS = {
    *("check", "count", "decide", "densities", "draw", "grade", "heatmap", "hint", "hints"),
    *("play_page", "read", "solutions", "solve", "worksheet"),
}
ANSWERING_COMMANDS = {"check", "convert", "count", "draw", "hint", "list", "solve"}

REFUSED_CALLS = {
    "compare": queenly.compare,
    "count checkpoint": lambda board, **place: queenly.count(board, checkpoint="a.db", **place),
    "count chunk": lambda board, **place: queenly.count(board, chunk=0, **place),
    "count executor": lambda board, **place: queenly.count(board, executor=Executor(), **place),
    "count kernel": lambda board, **place: queenly.count(board, kernel="cuda", **place),
    "count scheme": lambda board, **place: queenly.count(board, scheme="halves-1", **place),
    "count_shard": lambda board: queenly.count_shard(board, (0, 2), "a.db"),
    "densities samples": lambda board, **place: queenly.densities(board, samples=9, **place),
    "draw costs": lambda board: queenly.draw(board, costs=True),
    "estimate": queenly.estimate,
    "explain": queenly.explain,
    "heatmap samples": lambda board, **place: queenly.heatmap(board, samples=9, **place),
    "move_costs": Board.move_costs,
    "sample": lambda board: next(queenly.sample(board)),
    "steps": lambda board: next(queenly.steps(board)),
}
REFUSED_COMMANDS = [
    "compare",
    "convert --format asp",
    "convert --format essence",
    "convert --format minizinc",
    "count --checkpoint a.db",
    "count --checkpoint a.db --shard 0/2",
    "count --chunk 0",
    "count --kernel cuda",
    "count --scheme halves-1",
    "draw --costs -o a.png",
    "draw --heatmap --samples 9 -o a.png",
    "estimate",
    "explain",
    "explain -o a.html",
    "sample",
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def is_one_sentence(message):
    return "\n" not in message and message.endswith(".") and not re.search(r"\. \w", message)


def as_json(boards):
    return "\n".join(board.format("json") for board in boards)


def read_back(text, puzzle):
    Path("out.txt").write_text(text, encoding="utf-8")
    return list(queenly.read("out.txt", base=0, size=puzzle.board.size))


def test_every_function_and_command_is_listed():
    functions = {name for name in queenly.__all__ if inspect.isfunction(getattr(queenly, name))}
    refusing = {name.split()[0] for name in REFUSED_CALLS}
    assert functions <= WITHOUT_A_BOARD | ANSWERING_FUNCTIONS | refusing
    refusing = {command.split()[0] for command in REFUSED_COMMANDS}
    assert set(group.list_commands(None)) <= WITHOUT_A_BOARD | ANSWERING_COMMANDS | refusing


@each_of_the_rules
@pytest.mark.parametrize("name", REFUSED_CALLS)
def test_a_function_refuses_other_rules(name, puzzle, tmp_path):
    with pytest.raises(QueenlyError, match="only for the classic rules") as refusal:
        REFUSED_CALLS[name](puzzle.board)
    assert is_one_sentence(str(refusal.value))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", REFUSED_CALLS)
def test_a_function_refuses_fewer_queens(name):
    with pytest.raises((QueenlyError, TypeError), match=r"classic rules|keyword argument 'place'"):
        REFUSED_CALLS[name](Board(6), place=4)


@each_puzzle
@pytest.mark.parametrize("command", REFUSED_COMMANDS)
def test_a_command_refuses(run, command, puzzle, tmp_path):
    done = run(*command.split(), *puzzle.target)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    if not (puzzle.place and re.search("No such option.*--place", done.stderr)):
        cause = done.stderr.strip().partition(" Use --format ")[0]  # The way out may follow.
        assert is_one_sentence(cause), done.stderr
        assert re.search("only for the classic rules|can't hold a level", cause)


@each_puzzle
def test_a_cluster_is_refused_before_it_is_called(run, puzzle):
    with socket.create_server(("127.0.0.1", 0)) as scheduler:
        address = f"tcp://127.0.0.1:{scheduler.getsockname()[1]}"
        done = run("count", *puzzle.target, "--scheduler", address)
        assert (done.returncode, "only for the classic rules" in done.stderr) == (2, True)
        scheduler.setblocking(False)
        with pytest.raises(BlockingIOError):
            scheduler.accept()


@each_puzzle
def test_solutions_solve_decide_and_count(puzzle):
    board, place = puzzle.board, puzzle.place
    assert len(set(puzzle.solutions)) == puzzle.total != queenly.count(puzzle.classic)
    for each in puzzle.solutions:
        assert each == puzzle.with_queens(each.queens)
        assert not any(attack(board, one, other) for one in each.queens for other in each.queens)
    assert queenly.solve(board, **place) in puzzle.solutions
    assert queenly.decide(board, seed=1, **place).solution in puzzle.solutions
    assert queenly.count(board, **place) == puzzle.total
    assert queenly.count(board, limit=999, **place) == puzzle.total


@each_puzzle
def test_the_commands_list_solve_and_count(run, puzzle):
    listed = run("list", *puzzle.target, "--format", "json").stdout
    assert read_back(listed, puzzle) == puzzle.solutions
    (solved,) = read_back(run("solve", *puzzle.target, "--format", "json").stdout, puzzle)
    assert solved in puzzle.solutions
    for options in [], ["--limit", 999], ["--threads", 2, "--timeout", 99]:
        assert run("count", *puzzle.target, *options).stdout == f"{puzzle.total}\n"


@each_puzzle
def test_check_and_grade(puzzle):
    board, place, right = puzzle.board, puzzle.place, puzzle.solutions
    assert queenly.check(right, **place)
    assert not queenly.check(puzzle.impostor, **place)
    assert not queenly.check(Board(board.size, puzzle.impostor.queens), against=board, **place)
    assert queenly.grade(right, board, **place).correct
    assert not queenly.grade(right[1:], board, **place).correct
    assert not queenly.grade(list(queenly.solutions(puzzle.classic)), board, **place).correct


@each_puzzle
def test_the_command_check(run, puzzle):
    def status(boards, *options):
        return run("check", "-", *puzzle.options, *options, input=as_json(boards)).returncode

    assert (status(puzzle.solutions), status([puzzle.impostor])) == (0, 1)
    assert (status(puzzle.solutions, "--all"), status(puzzle.solutions[1:], "--all")) == (0, 1)


@each_of_the_rules
@pytest.mark.parametrize("notation", FORMATS)
def test_read_and_format(puzzle, notation):
    """A format that can't state the rules is read back by naming them."""
    board = puzzle.solutions[0]
    try:
        Path("out.txt").write_text(board.format(notation), encoding="utf-8")
    except QueenlyError as refusal:
        assert re.search("only for the classic rules|level", str(refusal))
        return
    said = {"notation": "rows"} if notation == "rows" else {}
    said |= {} if notation == "json" else {"rules": board.rules}
    try:
        assert list(queenly.read("out.txt", base=0, **said)) == [board]
    except QueenlyError as refusal:  # These formats hold a level's queens, but not its regions.
        assert board.regions and notation not in ("json", "dimacs")
        assert "needs a level" in str(refusal)


@each_puzzle
def test_the_command_convert(run, puzzle):
    from pysat.formula import CNF
    from pysat.solvers import Solver

    formula = run("convert", *puzzle.target, "--format", "dimacs").stdout
    with Solver(bootstrap_with=CNF(from_string=formula)) as solver:
        assert len(list(solver.enum_models())) == puzzle.total


@each_of_the_rules
def test_hint_and_hints(run, puzzle):
    solution = puzzle.solutions[0]
    nearly = solution.remove(*solution.queens[-1])
    assert [each.queen for each in queenly.hints(nearly)] == [solution.queens[-1]]
    assert queenly.hint(puzzle.impostor).kind == "mistake"
    told = run("hint", "-", "--json", input=puzzle.impostor.format("json")).stdout
    assert json.loads(told)["kind"] == "mistake"


@each_of_the_rules
def test_play_page_and_worksheet(puzzle):
    """Each needs a solution, which this board has only under the classic rules."""
    for make in queenly.play_page, queenly.worksheet:
        with pytest.raises(QueenlyError, match=r"no solution|only for the classic rules"):
            make([puzzle.impostor])


@each_of_the_rules
def test_draw(puzzle):
    def pixels(board):
        return figures.render(queenly.draw(board, title=""), "png", dpi=30)

    assert pixels(puzzle.impostor) != pixels(Board(puzzle.board.size, puzzle.impostor.queens))


@each_puzzle
def test_heatmap_and_densities(puzzle):
    expected = numpy.zeros((puzzle.board.size,) * 2)
    for square in (square for each in puzzle.solutions for square in each.queens):
        expected[square] += 1
    shown = queenly.heatmap(puzzle.board, **puzzle.place).axes[0].images[0].get_array()
    assert shown.tolist() == expected.tolist()
    if not puzzle.place:
        assert queenly.densities(puzzle.board) == pytest.approx(expected / puzzle.total)


@each_puzzle
@pytest.mark.parametrize("option", ["--solutions", "--heatmap"])
def test_the_command_draw(run, monkeypatch, puzzle, option):
    def words(figure, _extension):
        return " ".join([figure.get_suptitle(), *(ax.get_title() for ax in figure.axes)]).encode()

    monkeypatch.setattr(figures, "render", words)
    assert run("draw", *puzzle.target, option, "-o", "a.png").returncode == 0
    assert re.search(rf"\b{puzzle.total}\b", Path("a.png").read_text(encoding="utf-8"))
