import re

import pytest
from click.testing import CliRunner

from queenly import Board
from queenly.cli.commands.draw import command
from queenly.drawing.play import play_page
from queenly.search import listing

LEVEL = "AABB\nCBBB\nCCDD\nCDDD"
BY_COLUMN = "{} conflicts now; each queen moves within her column"


def words_in(svg):
    """matplotlib draws text as outlines, and puts the words in a comment beside them."""
    return re.findall("<!-- (.*?) -->", svg.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name, start", [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF")])
def test_the_extension_chooses_the_format(run, tmp_path, name, start):
    done = run("draw", 4, "-o", tmp_path / name)
    assert (done.returncode, done.stdout) == (0, "")
    assert (tmp_path / name).read_bytes().startswith(start)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["1 5 8 6 3 7 2 4"], "Queens 1 5 8 6 3 7 2 4"),
        (["8", "--limit", "1", "--by", "column", "--base", "1"], "Queens 1 7 5 8 2 4 6 3"),
        (["8", "--unique"], "12 unique solutions on 8×8"),
        (["8", "--limit", "3"], "The first 3 solutions on 8×8"),
        (["b4 d5", "--size", "8", "--solutions"], "2 solutions on 8×8"),
        (["letting n = 4\nletting blocks = [[1,2],[2,2]]"], "2 blocked squares on 4×4"),
        (["-"], "3 boards on 4×4"),
        (["d5 b4", "--size", "8", "--attacked"], "Queens b4 d5"),
        (["d5 b4", "--size", "8", "--coordinates", "numbers"], "Queens · · · 3 1 · · ·"),
        (["b4 d5", "--size", "8", "--solutions"], "a7 b4 c2 d5 e8 f1 g3 h6"),
        (["a1", "--size", "5", "--heatmap"], "e"),
        (["0 1 2 3", "--costs"], "6 conflicts now"),
        (["4 5 6 3 4 5 6 5", "--base", "0", "--from", "rows", "--costs"], BY_COLUMN.format(17)),
        (["0 1 2 3", "--from", "rows", "--costs"], BY_COLUMN.format(6)),
        (["0 1 2 3", "--by", "column", "--costs"], BY_COLUMN.format(6)),
        (
            ["5", "--rules", "toroidal", "--limit", "2"],
            "The first 2 solutions on 5×5, toroidal rules",
        ),
        (["3", "--place", "2"], "8 solutions with 2 queens on 3×3"),
        (
            ["3", "--place", "2", "--heatmap"],
            "Solutions with 2 queens that use each square,",
        ),
        ([LEVEL], "4 regions on 4×4"),
        ([LEVEL, "--solutions", "--base", "1"], "Queens 2 4 1 3"),
        (["4", "--caption", "left", "--caption", "right"], "right"),
        (["6", "--heatmap", "--samples", "50"], "Samples that use each square, out of 50"),
        (["6", "--heatmap", "--title", "$1 or $2"], "$1 or $2"),
    ],
)
def test_what_is_drawn(tmp_path, arguments, words):
    arguments = [*arguments, "-o", str(tmp_path / "a.svg")]
    CliRunner().invoke(command, arguments, "1 3 0 2\n2 0 3 1\n0 1 2 3\n", catch_exceptions=False)
    assert words in words_in(tmp_path / "a.svg")


@pytest.mark.parametrize(
    "number, is_board",
    [("24748552", True), ("04752613", True), ("2413", True), ("136824975", True)]
    + [(number, False) for number in ("123", "1000", "1024", "1200000", "24748559")],
)
def test_a_number_that_looks_like_a_board_gets_a_note_before_any_work(run, number, is_board):
    done = run("draw", number, "--costs", "-o", "a.png")  # Too large for costs, so it ends at once.
    assert done.returncode == 2
    assert (f'queenly draw "{" ".join(number)}"' in done.stderr) == is_board


def test_the_textbook_figure_of_move_costs(run, tmp_path):
    run("draw", "4 5 6 3 4 5 6 5", "--base", 0, "--from", "rows", "--costs", "-o", "a.svg")
    top_rows = "18 12 14 13 13 12 14 14 14 16 13 15 12 14 12 16"  # Russell and Norvig's.
    assert top_rows in " ".join(words_in(tmp_path / "a.svg"))


def test_without_a_file_the_costs_are_printed(run):
    done = run("draw", "4 5 6 3 4 5 6 5", "--base", 0, "--from", "rows", "--costs")
    assert (done.returncode, done.stderr) == (0, "")
    heading, _, _, *table = done.stdout.splitlines()
    assert heading == BY_COLUMN.format(17) + "."
    assert table == [  # Russell and Norvig's.
        "18  12* 14  13  13  12* 14  14",
        "14  16  13  15  12* 14  12* 16",
        "14  12* 18  13  15  12* 14  14",
        "15  14  14   Q  13  16  13  16",
        " Q  14  17  15   Q  14  16  16",
        "17   Q  16  18  15   Q  15   Q",
        "18  14   Q  15  15  14   Q  16",
        "14  14  13  17  12* 14  12* 18",
    ]
    upside_down = run("draw", "Qx.\n...\n..Q", "--costs", "--origin", "lower").stdout
    assert upside_down.endswith("1  0* Q\n2  3  2\nQ  x  1\n")
    assert "at most 32, not 33" in run("draw", "a1", "--size", 33, "--costs").stderr


@pytest.mark.parametrize("arguments", [["0 1"], [4, "--costs"], ["0 1", "--costs", "--attacked"]])
def test_all_else_needs_a_file(run, arguments):
    done = run("draw", *arguments)
    assert (done.returncode, done.stdout, " -o " in done.stderr) == (2, "", True)


def test_a_drawn_seed_is_told_and_printed(run, tmp_path):
    done = run("draw", 6, "--heatmap", "--samples", 20, "-o", "a.svg")
    (seed,) = re.findall(r"seed (\d+)", done.stderr)
    again = run("draw", 6, "--heatmap", "--samples", 20, "--seed", seed, "-o", "b.svg")
    *picture, small_print = words_in(tmp_path / "a.svg")
    assert small_print.endswith(f"seed {seed}")
    assert (words_in(tmp_path / "b.svg"), again.stderr) == (picture, "")


def test_a_page_to_play_on(run, tmp_path):
    (tmp_path / "levels.txt").write_text("\n\n".join([LEVEL] * 3))
    done = run("draw", "levels.txt", "--limit", 2, "--title", "Für euch", "-o", "a.html")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    expected = play_page([Board(4, regions=LEVEL.split())] * 2, title="Für euch")
    assert (tmp_path / "a.html").read_bytes() == expected.encode()
    for arguments, words in [([LEVEL, "--attacked"], "--attacked is for"), ([3], "no solution")]:
        refused = run("draw", *arguments, "-o", "b.html")
        assert (refused.returncode, words in refused.stderr) == (2, True)
    assert not (tmp_path / "b.html").exists()


def test_more_solutions_than_a_sheet_holds(run, tmp_path):
    done = run("draw", 25, "-o", tmp_path / "a.svg")
    assert done.returncode == 0
    assert "first 12 boards" in done.stderr
    assert "The first 12 solutions on 25×25" in words_in(tmp_path / "a.svg")


@pytest.mark.parametrize(
    "arguments, title",
    [
        (["200"], "200 queens on 200×200"),
        (["a1", "--size", "50", "--solutions"], "50 queens on 50×50"),
        (["a1", "--size", "2000", "--solutions"], "2,000 queens on 2,000×2,000"),
    ],
)
def test_one_solution_stands_in_for_those_out_of_reach(tmp_path, monkeypatch, arguments, title):
    monkeypatch.setattr(listing, "SLOW_BEATS", 2)
    done = CliRunner().invoke(command, [*arguments, "-o", str(tmp_path / "a.svg")])
    assert "out of reach" in done.stderr
    assert title in words_in(tmp_path / "a.svg")


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        (["3"], 1, "no solution"),
        (["a1 b2", "--size", "2000", "--solutions"], 1, "attack each other"),
        (["30", "--heatmap"], 2, "at most 17"),
        (["8", "--heatmap", "--unique"], 2, "--unique"),
        (["1 3 0 2", "--unique"], 2, "--solutions"),
        (["30", "--heatmap"], 2, "--samples 10000"),
        (["3", "--heatmap", "--samples", "9"], 1, "no solution"),
        (["8", "--heatmap", "--samples", "0"], 2, "samples are from 1"),
        (["8", "--samples", "9"], 2, "--heatmap"),
        (["8", "--seed", "9"], 2, "--samples"),
        (["8", "--heatmap", "--costs"], 2, "--costs"),
        (["4", "--rules", "toroidal"], 1, "no solution"),
        (["5", "--rules", "toroidal", "--costs"], 2, "only for the classic rules"),
        (["5", "--place", "3", "--costs"], 2, "only for the classic rules"),
        (["5", "--place", "3", "--heatmap", "--samples", "9"], 2, "only for the classic rules"),
        (["8", "--limit", "0"], 2, "--limit"),
    ],
)
def test_a_failure_keeps_the_old_file(run, tmp_path, arguments, status, words):
    old = tmp_path / "old.png"
    old.write_text("precious")
    done = run("draw", *arguments, "-o", old)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr
    assert old.read_text() == "precious"
