import shutil
import subprocess
from itertools import islice

import numpy
import pytest
from matplotlib.image import imread

from queenly import Board, QueenlyError, solve
from queenly.drawing.worksheet import worksheet
from queenly.search import generate

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's tools")


def puzzles(number, size=8, **options):
    return list(islice(generate("puzzle", size, seed=1, **options), number))


def poppler(tool, path, *arguments):
    return subprocess.check_output([tool, path, *arguments], encoding="utf-8")


@needs_poppler
@pytest.mark.parametrize(("paper", "sides"), [("a4", "595.276 x 841.89"), ("Letter", "612 x 792")])
def test_the_key_has_a_page_of_its_own(tmp_path, paper, sides):
    path = tmp_path / "sheet.pdf"
    words = {"title": "Costs $1 or $2", "footer": "seed 123"}
    path.write_bytes(worksheet(puzzles(7, 6, level="easy"), paper=paper, **words))
    assert sides in poppler("pdfinfo", path)
    first, second, key, _ = poppler("pdftotext", path, "-").split("\f")
    assert ("6. Easy" in first, "7. Easy" in second, "Key" in first + second) == (True, True, False)
    assert "Key: Costs $1 or $2" in key
    assert all("seed 123" in page for page in (first, second, key))


@needs_poppler
def test_each_puzzle_comes_with_its_own_rules(tmp_path):
    level, path = next(generate("regions", 5, level="easy", seed=1)), tmp_path / "sheet.pdf"
    path.write_bytes(worksheet([level, Board(5, [(0, 0), (1, 2)], rules="toroidal")]))
    text = " ".join(poppler("pdftotext", path, "-").split("\f")[0].split())
    assert "Regions: Put one queen in every row, every column and every region." in text
    assert "from the opposite edge" in text
    assert "2. Easy, toroidal" in text
    assert {*"ABCDE"} <= {*text.split()}


def squares_in(page, size):
    """The lightness of each square of the one board on a page, found by its black frame."""
    is_black = page < 0.3
    lines = []
    for black in is_black, is_black.T:
        runs = numpy.lib.stride_tricks.sliding_window_view(black, 150, axis=1).all(axis=2)
        lines.append(numpy.flatnonzero(runs.any(axis=1)))
    (top, *_, bottom), (left, *_, right) = lines
    top = bottom - (right - left)  # The line for the name lies above the board.
    rows = numpy.array_split(page[top:bottom, left:right], size)
    return numpy.array([[part.mean() for part in numpy.array_split(row, size, 1)] for row in rows])


@needs_poppler
def test_the_print_is_grey_and_shows_the_clues_and_then_the_solution(tmp_path):
    (puzzle,), path = puzzles(1, clues="both"), tmp_path / "sheet.pdf"
    path.write_bytes(worksheet([puzzle]))
    poppler("pdftoppm", path, "-png", "-r", "100", tmp_path / "page")
    for number, queens in ((1, puzzle.queens), (2, solve(puzzle).queens)):
        page = imread(tmp_path / f"page-{number}.png")
        assert (page == page[..., :1]).all()
        marked = numpy.argwhere(squares_in(page[..., 0], 8) < 0.79)
        assert set(map(tuple, marked)) == {*queens, *puzzle.blocked}


def test_the_same_puzzles_give_the_same_file():
    assert worksheet(puzzles(1, 5)) == worksheet(puzzles(1, 5))


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ([], {}, "from 1 to 200"),
        ([Board(8)], {}, "puzzle 1 has several solutions"),
        ([Board(1), Board(3)], {}, "puzzle 2 has no solution"),
        ([Board(33)], {}, "size 33"),
        ([Board(1)], {"paper": "a3"}, "paper"),
    ],
)
def test_bad_arguments(boards, options, message):
    with pytest.raises(QueenlyError, match=message):
        worksheet(boards, **options)
