"""The tree, the animation and the plot."""

import io
from base64 import b64encode
from collections import Counter
from itertools import combinations, islice

import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image, ImageColor, ImageSequence

from queenly import Board, QueenlyError, QueenlyWarning, compare, explain, plot_comparison, steps
from queenly.drawing import colours, frames, tree
from queenly.lessons.algorithms import ALGORITHMS


def texts(figure):
    return Counter(text.get_text() for text in figure.axes[0].texts)


def test_the_tree_of_four_has_each_board_apart_and_its_dead_ends_marked():
    figure = explain(4).tree()
    corners = [frame.get_xy() for frame in figure.axes[0].patches]
    assert len(corners) == 17
    assert all(max(abs(a - c), abs(b - d)) > 1 for (a, b), (c, d) in combinations(corners, 2))
    assert (texts(figure)[tree.DEAD_END], texts(figure)[tree.SOLUTION]) == (4, 2)


def test_a_branch_that_is_cut_is_no_dead_end(monkeypatch):
    with pytest.warns(QueenlyWarning, match="after 4 steps"):
        said = texts(explain(4, limit=4, chess=True).tree())
    assert (said[tree.DEAD_END], said[tree.GOES_ON], said["c3"]) == (0, 1, 1)
    monkeypatch.setattr(tree, "MAX_NODES", 4)
    for algorithm in ("backtracking", "annealing"):
        with pytest.warns(QueenlyWarning, match="at 4 boards"):
            figure = explain(8, algorithm=algorithm, seed=1).tree()
        assert len(figure.axes[0].patches) == 4
        assert texts(figure)["Cut short at 4 boards: the search goes on"] == 1


def test_a_climb_is_one_path_to_its_dead_end():
    start = Board.from_columns([4, 5, 6, 3, 4, 5, 6, 5])
    said = texts(explain(start, algorithm="hill-climbing", seed=1).tree())
    assert said["0: 17 conflicts"] == said["1: 12 conflicts"] == said[tree.DEAD_END] == 1


def test_the_path_of_random_restarts_marks_each_restart():
    figure = explain(8, algorithm="random-restart", seed=1, settings={"restarts": 9}).tree()
    said, boxes = texts(figure), [text.get_window_extent() for text in figure.axes[0].texts]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)
    restarts = [step.kind for step in steps(8, algorithm="random-restart", seed=1)].count("restart")
    assert said[tree.RESTART] == said[tree.DEAD_END] == restarts > 0
    assert said["Random restarts on 8×8, seed 1, restarts=9"] == 1


def test_a_notebook_shows_the_page_in_a_frame_and_the_gif_as_a_picture():
    def shown(value):
        return DisplayFormatter().format(value)[0]

    search = explain(4, limit=2)
    assert shown(search)["text/html"].startswith('<iframe title="Backtracking on 4×4" sandbox=')
    assert shown(search)["text/plain"].startswith("<Backtracking on 4×4: show it with")
    assert "at most 64, not 65" in shown(explain(65))["text/html"]
    gif = explain(1).gif()
    assert f"data:image/gif;base64,{b64encode(gif).decode()}" in shown(gif)["text/html"]
    assert shown(gif)["text/plain"] == f"<GIF of {len(gif):,} bytes>"


def test_a_long_path_is_wider_than_tall():
    with pytest.warns(QueenlyWarning, match="cut short"):
        figure = explain(8, algorithm="annealing", seed=1, limit=200).tree()
    width, height = figure.get_size_inches()
    assert len(figure.axes[0].patches) > 64
    assert height < width < 2 * height


@pytest.mark.filterwarnings("ignore:the animation is cut")
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_frame_of_the_gif_shows_its_steps_queens(algorithm):
    start = Board(6, [(0, 1)], blocked=[(5, 5)])
    told = list(islice(steps(start, algorithm=algorithm, seed=1), 6))
    gif = Image.open(io.BytesIO(explain(start, algorithm=algorithm, seed=1, limit=6).gif()))
    side, ink = frames.BOARD // 6, ImageColor.getrgb(colours.QUEEN)
    boards = [start] * (not ALGORITHMS[algorithm].is_local) + [step.board for step in told]
    for board, frame in zip(boards, ImageSequence.Iterator(gif), strict=True):
        picture = frame.convert("RGB")
        left, top = frames.MARGIN + side // 2, frames.HEADING + frames.MARGIN + side * 5 // 6
        squares = ((row, column) for row in range(6) for column in range(6))
        inked = [
            s for s in squares if picture.getpixel((left + s[1] * side, top + s[0] * side)) == ink
        ]
        assert inked == list(board.queens)


def test_the_trace_comes_line_by_line_and_names_no_flag():
    lines = list(explain(4, limit=1, chess=True).trace())
    assert lines[:3] == ["place a4", "", "Cut short after 1 step (limit=). So far:"]


def test_the_plot_has_the_records_and_rings_what_was_cut_off():
    records = compare([8, 4], algorithms="backtracking")
    records += compare(40, algorithms="backtracking", timeout=0.01)
    line, rings = plot_comparison(records).axes[0].lines
    assert line.get_xydata()[:2].tolist() == [[4, 8], [8, 113]]
    assert list(rings.get_xdata()) == [40]
    with pytest.raises(QueenlyError, match="no record"):
        plot_comparison([{**records[0], "runs": 0}])


def test_the_plot_has_a_line_for_each_choice_of_settings():
    records = [
        record
        for limit in (100, 5)
        for record in compare([4, 5], algorithms="sideways", settings={"sideways": limit})
    ]
    (legend,) = plot_comparison(records).legends
    assert [text.get_text() for text in legend.texts] == ["sideways", "sideways (sideways=5)"]
