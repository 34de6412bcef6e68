import base64
import io
import subprocess
import sys
from itertools import count, product
from xml.etree import ElementTree

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.image import imread

from queenly import Board, QueenlyError, QueenlyWarning, draw
from queenly.drawing import colours
from queenly.drawing.figures import render
from queenly.recursion import complete

FIRST = Board.from_columns([0, 4, 7, 5, 2, 6, 1, 3])
EIGHT = [Board.from_columns(columns) for columns in complete(8)]


def layers(ax, name):
    return [layer for layer in ax.collections if layer.get_label() == f"_{name}"]


def captions(ax):
    return [text.get_text() for text in ax.texts if text.get_label() == "_caption"]


def colour_reader(ax):
    """Render the figure, and return a function from a point of the axes to its colour."""
    ax.figure.canvas.draw()
    pixels = numpy.asarray(ax.figure.canvas.buffer_rgba())[::-1]

    def colour_at(x, y):
        across, up = ax.transData.transform((x, y))
        return pixels[int(up), int(across), :3] / 255

    return colour_at


def is_near(colour, name):
    return numpy.allclose(colour, to_rgb(name), atol=0.1)


@pytest.mark.parametrize("origin, down", [("upper", 1), ("lower", -1)])
def test_each_square_looks_as_it_should(origin, down):
    board = Board(5, [(0, 1), (3, 2)], blocked=[(4, 4), (1, 0)])
    (ax,) = draw(board, origin=origin).axes
    colour_at = colour_reader(ax)
    assert ax.yaxis_inverted() == (origin == "upper")
    for row, column in product(range(5), repeat=2):
        plain = colours.LIGHT if (row + column) % 2 else colours.DARK
        ground = colours.BLOCKED if (row, column) in board.blocked else plain
        assert is_near(colour_at(column + 0.43, row), ground)
        # The foot of an upright queen is solid where her crown has a gap.
        foot, gap = (colour_at(column + 0.09, row + way * 0.33) for way in (down, -down))
        assert is_near(foot, colours.QUEEN if (row, column) in board.queens else ground)
        assert is_near(gap, ground)


@pytest.mark.parametrize(
    "board, options, title",
    [
        (FIRST, {"base": 1}, "Queens 1 5 8 6 3 7 2 4"),
        (FIRST, {"title": ""}, ""),
        (Board(4, [(1, 3)]), {}, "Queens · 3 · ·"),
        (Board(4, [(1, 3), (1, 0)]), {}, "2 queens on 4×4"),
        (Board(10**8, [(5, 5)]), {}, "1 queen on 100,000,000×100,000,000"),
        ([FIRST, Board(3)], {}, "2 boards"),
    ],
)
def test_titles(board, options, title):
    assert draw(board, **options).axes[0].get_title() == title


def test_chess_coordinates():
    (ax,) = draw(Board.parse("d5 b4", size=8), coordinates="chess").axes
    assert ax.get_title() == "Queens b4 d5"
    files, ranks = (
        {
            label.get_text(): place
            for place, label in zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
        }
        for axis in (ax.xaxis, ax.yaxis)
    )
    assert (list(files), list(ranks)) == (list("abcdefgh"), list("12345678"))
    assert layers(ax, "queens")[0].get_offsets().tolist() == [
        [files["d"], ranks["5"]],
        [files["b"], ranks["4"]],
    ]


@pytest.mark.parametrize("size", [6, 70])
def test_attacked_squares_are_shaded(size):
    colour_at = colour_reader(draw(Board(size, [(1, 2)]), attacked=True).axes[0])
    for row, column in product(range(6), repeat=2):
        red, _, blue = colour_at(column, row)
        is_attacked = row == 1 or column == 2 or abs(row - 1) == abs(column - 2)
        assert (red - blue > 0.15) == (is_attacked and (row, column) != (1, 2))


def test_costs_are_those_of_each_move_and_the_best_are_framed():
    columns = [4, 5, 6, 3, 4, 5, 6, 5]
    (ax,) = draw(Board.from_columns(columns), costs=True).axes
    expected = {
        (column, row): Board.from_columns(
            [*columns[:row], column, *columns[row + 1 :]]
        ).conflict_count()
        for row, column in product(range(8), repeat=2)
        if column != columns[row]
    }
    assert {text.get_position(): int(text.get_text()) for text in ax.texts} == expected
    framed = layers(ax, "best moves")[0].get_offsets()
    assert [expected[tuple(point)] for point in framed] == [12] * 8
    assert "17 conflicts" in ax.get_xlabel()


def test_costs_that_do_not_fit_are_said_to_be_missing():
    ax = Figure(figsize=(1, 1)).add_subplot()
    draw(FIRST, ax=ax, costs=True)
    assert not ax.texts
    assert "too small" in ax.get_xlabel()


def test_captions_stay_text_and_stay_under_their_boards():
    given = [r"$\nonsense$ <b>", "WWWW " * 30]
    figure = draw(EIGHT[:3], captions=iter(given))
    (ax,) = figure.axes
    assert [caption.split() for caption in captions(ax)] == [text.split() for text in given]
    figure.canvas.draw()
    box, frame = ax.texts[3].get_window_extent(), ax.patches[1].get_window_extent()
    assert frame.x0 <= box.x0 < box.x1 <= frame.x1
    assert 0 <= box.y0 < box.y1 <= frame.y0
    assert captions(draw(EIGHT[:2], captions=[]).axes[0]) == []
    assert "Mine" in draw(FIRST, captions=["Mine"]).axes[0].get_xlabel()


@pytest.mark.parametrize(
    "board, options, kind, words",
    [
        (Board(33), {"costs": True}, QueenlyError, "at most 32"),
        (Board(10**6), {"attacked": True}, QueenlyError, "up to size 1,000"),
        (Board(4, [(0, 0), (0, 2), (1, 0)]), {"costs": True}, QueenlyError, "several queens"),
        (Board(4, [(0, 0), (0, 2)]), {"costs": "row"}, QueenlyError, "several queens"),
        (FIRST, {"costs": "diagonal"}, QueenlyError, "'row' or 'column'"),
        (Board(5, rules="toroidal"), {"costs": True}, QueenlyError, "only for the classic rules"),
        (FIRST, {"coordinates": "go"}, QueenlyError, "chess"),
        (FIRST, {"captions": "one"}, TypeError, "list of strings"),
        (FIRST, {"captions": [1]}, TypeError, "caption must be a string"),
        ([FIRST] * 2, {"captions": list("abc")}, QueenlyError, "3 captions for only 2"),
    ],
)
def test_bad_marks_and_captions(board, options, kind, words):
    with pytest.raises(kind, match=words):
        draw(board, **options)


def test_coordinates_follow_the_base():
    (ax,) = draw(FIRST, base=1).axes
    for axis in (ax.xaxis, ax.yaxis):
        labels = [label.get_text() for label in axis.get_ticklabels()]
        assert list(zip(axis.get_ticklocs(), labels, strict=True)) == list(enumerate("12345678"))


@pytest.mark.parametrize(
    "title", [r"$\nonsense$ <b> & -->", "a\x00b\x1b \udcff", "long " * 40, "WWWWW MMMM " * 6]
)
def test_a_title_stays_text_and_stays_in_the_picture(title):
    figure = draw(FIRST, title=title)
    svg = ElementTree.fromstring(render(figure, "svg"))
    assert not svg.findall(".//{*}b")
    figure.canvas.draw()
    heading = figure.axes[0].title
    assert all(figure.bbox.contains(*corner) for corner in heading.get_window_extent().corners())
    if title.isprintable():
        assert heading.get_text().split() == title.split()


@settings(max_examples=25)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=8))
def test_lines_join_exactly_the_queens_that_see_each_other(queens):
    def is_between(square, one, other):
        (a, b), (c, d) = numpy.subtract(square, one), numpy.subtract(other, square)
        return one < square < other and a * d == b * c

    board = Board(6, queens)
    expected = {
        frozenset(pair)
        for pair in board.conflicts()
        if not any(is_between(queen, *sorted(pair)) for queen in queens)
    }
    drawn = {
        frozenset((row, column) for column, row in segment)
        for layer in layers(draw(board).axes[0], "conflicts")
        for segment in layer.get_segments()
    }
    assert drawn == expected


@pytest.mark.parametrize("origin", ["upper", "lower"])
def test_the_sheet_shows_all_92_legibly_under_their_numbers(origin):
    (ax,) = draw(iter(EIGHT), origin=origin).axes
    colour_at = colour_reader(ax)
    assert ax.get_title() == "92 solutions on 8×8"
    numbers = ax.texts[::2]
    assert [text.get_text() for text in numbers] == [str(number) for number in range(1, 93)]
    assert captions(ax) == [board.format("columns") for board in EIGHT]
    for board, frame, number in zip(EIGHT, ax.patches, numbers, strict=True):
        left, top = frame.get_xy()
        assert number.get_position() == pytest.approx((left + 0.5, top), abs=0.1)
        seen = [
            (row if origin == "upper" else 7 - row, column)
            for row, column in product(range(8), repeat=2)
            if colour_at(left + (column + 0.5) / 8, top + (row + 0.55) / 8).max() < 0.4
        ]
        assert Board(8, seen) == board


@pytest.mark.parametrize("size, held", [(8, 120), (20, 40), (40, 12), (1000, 6)])
def test_a_full_sheet_says_so_even_under_another_title(size, held):
    endless = (Board(size) for _ in count())
    with pytest.warns(QueenlyWarning, match=f"first {held} "):
        (ax,) = draw(endless, title="Mine").axes
    assert len(ax.patches) == held
    assert f"first {held} " in ax.get_xlabel()


def test_a_sheet_that_is_just_full_says_nothing(recwarn):
    assert draw([Board(50)] * 6).axes[0].get_xlabel() == ""
    assert not recwarn


@pytest.mark.parametrize("size", [100, 10_000])
@pytest.mark.parametrize("origin", ["upper", "lower"])
def test_dots_stand_where_the_queens_do(size, origin):
    board = Board.from_columns([*range(1, size, 2), *range(0, size, 2)])
    colour_at = colour_reader(draw(board, origin=origin).axes[0])
    row, column = board.queens[size // 8]
    nudges = numpy.linspace(-size / 100, size / 100, 21)
    assert min(colour_at(column, row + nudge).max() for nudge in nudges) < 0.6
    assert is_near(colour_at(column, size - row), colours.LIGHT)


def test_a_million_queens_make_small_files_even_when_they_attack_each_other():
    figure = draw(Board.from_columns(numpy.random.default_rng(1).permutation(10**6)))
    assert "only some of" in figure.axes[0].get_xlabel()
    for extension in ("png", "svg", "pdf"):
        assert len(render(figure, extension)) < 2_000_000


def test_draws_into_the_given_axes_alone():
    figure = Figure()
    mine, other = figure.subfigures(1, 2)[0].subplots(1, 2)
    assert draw(FIRST, ax=mine) is figure
    (queens,) = layers(mine, "queens")
    assert [(row, column) for column, row in queens.get_offsets()] == FIRST.queens
    assert not other.has_data()


def test_leaves_matplotlib_as_it_was():
    program = """if True:
        import sys, matplotlib, queenly
        def state():
            return dict(dict.items(matplotlib.rcParams)), list(matplotlib.colormaps)
        before = state()
        queenly.draw(queenly.solutions(4))._repr_png_()
        queenly.heatmap(4)
        assert state() == before
        assert "matplotlib.pyplot" not in sys.modules
    """
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("extension", ["svg", "pdf"])
def test_the_same_picture_gives_the_same_file(extension):
    assert render(draw(FIRST), extension) == render(draw(FIRST), extension)


def test_colours_differ_in_grey():
    def luminance(colour):
        return numpy.power(to_rgb(colour), 2.2) @ (0.2126, 0.7152, 0.0722) + 0.05

    for ground in (colours.LIGHT, colours.DARK, colours.BLOCKED):
        assert luminance(ground) / luminance(colours.QUEEN) > 3
    for mark in (colours.CONFLICT, colours.BLOCKED):
        assert luminance(colours.DARK) / luminance(mark) > 2
    assert list(colours.HEAT) == sorted(colours.HEAT, key=luminance, reverse=True)


def test_a_board_gives_a_notebook_one_picture():
    ((kind, picture),) = FIRST._repr_mimebundle_().items()
    assert kind == "image/png"
    assert imread(io.BytesIO(base64.b64decode(picture))).shape[:2] == (400, 380)


@pytest.mark.parametrize(
    "boards, options, error, words",
    [
        (8, {}, TypeError, "not 8"),
        ([1, 3, 0, 2], {}, TypeError, "from_columns"),
        ("b4 d5", {}, TypeError, "Board.parse"),
        ("", {}, TypeError, "Board.parse"),
        ([], {}, QueenlyError, "no board"),
        (FIRST, {"base": 2}, QueenlyError, "base"),
        (FIRST, {"origin": "left"}, QueenlyError, "left"),
        (FIRST, {"title": 5}, TypeError, "title"),
        (FIRST, {"title": "x" * 201}, QueenlyError, "200"),
        (FIRST, {"title": "x\n" * 50}, QueenlyError, "lines"),
        (FIRST, {"ax": Figure()}, TypeError, "Axes"),
    ],
)
def test_bad_arguments(boards, options, error, words):
    with pytest.raises(error, match=words):
        draw(boards, **options)
