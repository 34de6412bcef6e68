"""The page in Chromium and in Firefox, and the source that it shows."""

import ast
import inspect
import json
import warnings
from functools import cache
from html import escape
from itertools import islice
from pathlib import Path

import pytest

from queenly import Board, QueenlyWarning, explain, steps
from queenly.drawing import page
from queenly.drawing.page.source import source
from queenly.lessons.algorithms import ALGORITHMS
from queenly.recursion import complete, is_safe

MIXED = Board(6, [(3, 0)], blocked=[(0, 0), (5, 5)])
CHESS = Board(8, [(4, 1), (3, 3)])
LAPTOP = 1100, 560
PHONE = 390, 720
SCREENS = [(320, 568), (375, 553), PHONE, (568, 320), (844, 390), (1024, 768), (1400, 480)]

# All that the chart writes at the last step.
CHART_WORDS = """(() => {
    const words = [];
    canvas.getContext("2d").fillText = (text) => words.push(`${text}`);
    jump(last);
    return words;
})()"""

# What the page shows at one step. Squares are as a reader sees them: row 0 at the top.
LOOK = """(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const squares = (name) => all(`#pieces .${name}`)
        .map((mark) => mark.getAttribute("d") ?? mark.parentNode.getAttribute("transform"))
        .flatMap((text) => [...text.matchAll(/[M(](\\d+)\\.5 (\\d+)\\.5/g)])
        .map((match) => [+match[2], +match[1]]);
    const marks = ["queen", "attacked", "rejected", "struck", "just-struck", "current-square",
        "best", "shade-5"];
    const texts = ["#story", "#totals", "#source .current", "#stack li", ".cost"];
    return Object.fromEntries([
        ...marks.map((name) => [name, squares(name).sort()]),
        ...texts.map((selector) => [selector, all(selector).map((e) => e.textContent)]),
    ]);
})()"""

# The same at every step. Laying out is slow, so all is hidden but the chart, which needs a size.
LOOKS = f"""(() => {{
    const parts = document.querySelectorAll("header, #stage, #caption, ol, footer");
    parts.forEach((e) => (e.hidden = true));
    const looks = moments.slice(1).map((_, before) => (before ? forward() : jump(1), {LOOK}));
    parts.forEach((e) => (e.hidden = false));
    return looks;
}})()"""


@cache
def html(target, **options):
    with warnings.catch_warnings(action="ignore", category=QueenlyWarning):
        return explain(target, **options).page()


@pytest.fixture
def visit(tab, tmp_path):
    """Open a page; afterwards, check that it logged nothing and fetched nothing but itself."""
    path = tmp_path / "page.html"
    tab.complaints.clear()
    tab.requests.clear()

    def open_page(target, window=LAPTOP, **options):
        path.write_text(html(target, **options), encoding="utf-8")
        if tab.run("[innerWidth, innerHeight]") != list(window):
            tab.resize(*window)
        tab.open(path.as_uri())

    yield open_page
    assert tab.complaints == []
    assert tab.requests <= {path.as_uri(), "data:,"}


def framed(tab, folder, page_html):
    """Open a page in a frame, which `layout.js` resizes far faster than a window can be."""
    measures = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
    inner = escape(f"{page_html}<script>{measures}</script>")
    path = folder / "framed.html"
    path.write_text(f'<meta charset=utf-8><iframe srcdoc="{inner}"></iframe>', encoding="utf-8")
    tab.open(path.as_uri())


def as_lists(squares):
    return sorted(map(list, squares))


def position(tab):
    return tab.run("byId('slider').valueAsNumber")


def test_to_the_first_solution_and_back_then_to_all_92(tab, visit):
    visit(8)
    empty_tree = tab.run("canvas.toDataURL()")
    tab.click("#next")
    assert tab.run(LOOK)["queen"] == as_lists(enumerate(next(complete(8))))
    assert tab.text("#story") == "Solution 1: columns 0 4 7 5 2 6 1 3."
    assert tab.text("#source .current") == "yield columns"
    assert tab.text("#stack .current") == "complete(8, (0, 4, 7, 5, 2, 6, 1, 3))"
    assert tab.run("canvas.toDataURL()") != empty_tree
    tab.click("#back")
    assert tab.text("#source .current").startswith("yield from")
    assert tab.text("#solutions button") == "1"
    before = tab.box("#solutions button")
    tab.press("9")
    assert tab.box("#solutions button") == before  # The shelf keeps still while boards are found.
    tab.press("Home")
    assert tab.run(LOOK)["queen"] == []
    assert tab.run("canvas.toDataURL()") == empty_tree
    tab.press("End")
    assert tab.text("#totals") == "92 solutions · 2,056 queens placed · 15,720 squares tried"
    assert tab.all("#cut", "e.hidden") == [True]
    tab.press("p")
    assert tab.text("#story") == "Solution 92: columns 7 3 0 2 5 1 6 4."

    # The shelf keeps still under a click, and keeps every board.
    before = tab.box("#solutions button:nth-child(90)")
    tab.click("#solutions button:nth-child(90)")
    assert tab.text("#story").startswith("Solution 90:")
    assert tab.box("#solutions button:nth-child(90)") == before
    assert len(tab.all("#solutions button")) == 92

    # It is one tab stop, and the arrows go along it.
    assert sum(tab.all("#solutions button", "e.tabIndex === 0")) == 1
    tab.run("document.querySelector('#solutions .current').focus()")
    tab.press("ArrowLeft")
    assert tab.text("#story").startswith("Solution 89:")
    tab.press("n")
    tab.press("ArrowRight")
    assert tab.text("#story").startswith("Solution 91:")
    tab.press("Tab")
    assert tab.run("document.activeElement.id") == "back"

    before = tab.run("shelf.scrollLeft")
    tab.wheel_at(*tab.middle("#solutions"), -200)
    tab.until(f"shelf.scrollLeft < {before}")


@pytest.mark.parametrize(
    "algorithm, by", [*((name, "row") for name in ALGORITHMS), ("backtracking", "column")]
)
def test_every_step_shows_its_board_and_what_the_search_is_about(tab, visit, algorithm, by):
    options = {"algorithm": algorithm, "by": by, "seed": 2}
    visit(MIXED, limit=20, **options)
    told = list(islice(steps(MIXED, **options), 20))
    if ALGORITHMS[algorithm].is_local:
        opening = told[position(tab) - 1]
        assert (opening.kind, tab.run(LOOK)["queen"]) == ("start", as_lists(opening.board.queens))
        assert all(tab.all("#stack small"))
    looks = tab.run(LOOKS)
    free = {(row, column) for row in range(6) for column in range(6)} - set(MIXED.blocked)
    for step, look in zip(told, looks, strict=True):
        assert look["queen"] == as_lists(step.board.queens)
        assert look["current-square"] == as_lists([step.square] if step.square else [])
        assert look["rejected"] == as_lists([step.square] * (step.kind in ("reject", "refuse")))
        assert look["just-struck"] == as_lists(step.struck)
        assert look[".cost"] == [str(cost) for cost in step.costs.values()]
        (line,) = look["#source .current"]
        attacked = as_lists(free.intersection(step.board.attacked()))
        if algorithm == "backtracking":
            assert look["attacked"] == ([] if step.kind == "solution" else attacked)
            assert look["#story"][0].lower().startswith(step.kind)
            assert len(look["#stack li"]) == len(step.board.queens)
        else:
            assert f'"{step.kind}"' in line
        if algorithm == "forward-checking" and step.kind in ("strike", "take back"):
            filled = {row for row, _ in step.board.queens}
            assert look["struck"] == [square for square in attacked if square[0] not in filled]
        if step.temperature:
            assert f"temperature{step.temperature:.3f}" in look["#stack li"]
        if step.chance and step.chance < 1:
            chance = look["#stack li"][-1].removeprefix("chance of this move")
            assert f"chance {chance} at" in look["#story"][0]
        if step.population:
            assert look["#stack li"] == [str(board.conflict_count()) for board in step.population]
    *_, totals = explain(MIXED, limit=20, **options).trace()
    assert totals.endswith(looks[-1]["#totals"][0].replace(" ·", ",") + ".")
    if len(told) == 20:
        assert "Cut short after 20 steps" in tab.text("#cut")


def test_chess_names_and_given_queens(tab, visit):
    visit(CHESS, window=(600, 700), chess=True, first=True)
    tab.click("#stack-tab")
    tab.press("ArrowRight")
    assert tab.text("#story") == "Reject a8: same diagonal as the queen on d5."
    assert tab.text("#stack li") == "complete(8, (_, _, _, d, b, _, _, _)) column = a"
    assert "".join(tab.all(".label", "e.textContent")) == "abcdefgh87654321"
    tab.press("n")
    assert " d5 b4 " in tab.text("#story")
    assert tab.all("#solutions .given-frame", "e.getAttribute('d').split('M').length - 1") == [2]


def test_base_and_origin(tab, visit):
    visit(4, base=1, origin="lower")
    tab.click("#next")
    assert tab.text("#story") == "Solution 1: columns 2 4 1 3."
    assert tab.run(LOOK)["queen"] == [[0, 2], [1, 0], [2, 3], [3, 1]]


@pytest.mark.parametrize("algorithm", ["backtracking", "genetic"])
def test_a_board_that_needs_no_search(tab, visit, algorithm):
    for board, words in (Board(4, [(0, 0), (1, 1)]), "No search"), (Board(1, [(0, 0)]), "Solution"):
        visit(board, algorithm=algorithm, seed=1)
        tab.press("End")
        assert tab.text("#story").startswith(words)


def test_play_pause_speed_slider_and_keys(tab, visit):
    visit(4)
    tab.click("#forward")
    tab.press(" ", repeats=3)  # Plays, though Step was clicked last and the key is held.
    assert tab.text("#play span") == "Pause"
    tab.until("index > 1")
    tab.click("#play")
    paused_at = position(tab)
    tab.press("ArrowLeft")
    assert position(tab) == paused_at - 1
    tab.press("+", repeats=9)
    tab.press("-", repeats=1)
    tab.click("#faster")
    assert tab.text("#rate") == "1,000 steps/s"
    tab.click("#play")
    tab.until("byId('story').textContent.includes('The search is over')")
    assert tab.text("#play span") == "Play"
    tab.click("#slider")
    assert abs(position(tab) - len(list(steps(4))) / 2) <= 1
    tab.press("5")
    assert position(tab) == len(list(steps(4))) // 2
    tab.press("?")
    assert "Slower or faster" in tab.text("dialog[open]")
    tab.press("Escape")
    tab.click("#help")
    tab.press("Escape")
    tab.press(" ")  # Plays, and doesn't press Keys again.
    assert tab.all("dialog[open]") == []
    tab.until("index === last")


def test_a_finished_search_with_no_solution_says_so(tab, visit):
    visit(3)
    before, after = tab.run("[shelf.dataset.empty, (jump(last), shelf.dataset.empty)]")
    assert (before, after) == ("None yet", "None: there is no solution")


def test_on_a_phone_a_tab_stays_chosen_during_play(tab, visit):
    visit(8, window=PHONE, algorithm="annealing", seed=1, limit=200)
    tab.click("#play")
    tab.click("#source-tab")
    tab.click("#stack-tab")
    tab.until(f"(faster(), index > {position(tab)} + 1)")
    assert tab.all(".panel", "e.offsetHeight > 0") == [False, True, False, False]


def test_text_grows_when_projected_and_when_zoomed(tab, tmp_path):
    framed(tab, tmp_path, html(4))
    sizes = [(1024, 768), (1920, 1080), (3840, 2160), (960, 540)]
    small, usual, large, zoomed = tab.run(f"{json.dumps(sizes)}.map(sourceFont)")
    assert 13 < small < usual < large
    assert 2 * zoomed > 1.35 * usual


@pytest.mark.parametrize(
    "target, algorithm, limit",
    [
        (Board(40, [(30, 5)]), "backtracking", 600),
        (MIXED, "arc-consistency", 40),
        (8, "annealing", 40),
        (8, "genetic", 3),
        (8, "random-restart", 40),
        (30, "min-conflicts", 200),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_layout_at_every_size_on_load_during_play_and_at_the_end(
    tab, tmp_path, target, algorithm, limit
):
    framed(tab, tmp_path, html(target, algorithm=algorithm, seed=1, limit=limit))
    for (width, height), looks in zip(
        SCREENS, tab.run(f"tour({json.dumps(SCREENS)})"), strict=True
    ):
        is_phone = width < 900
        slider_share = 0.9 if width < height or width == 1024 else 0.28
        for look in looks:
            where = width, height, look
            assert look["page"] == [width, height], where
            assert look["hidden"] == look["nested"] == look["overlapping"] == [], where
            assert look["board"] >= 0.4 * min(width, height), where
            assert look["chart"] >= (60 if is_phone else 110), where
            assert look["slider"] >= slider_share * width, where
            assert look["control"] >= (44 if is_phone else 22), where
            assert look["number"] >= 8.5, where
        on_load, *playing, at_the_end = looks
        assert at_the_end["callLines"] == 1, (width, height)
        assert {look["board"] for look in playing} == {on_load["board"]}


def test_charts_name_their_axes_and_the_legend_every_mark(tab, visit):
    def written(**options):
        visit(8, seed=1, limit=40, **options)
        return tab.run(CHART_WORDS), tab.all("#legend li", "e.innerText.trim()")

    words, legend = written(algorithm="annealing")
    assert {"step", "40", "9", "0.8", "┅ temperature: 0.791"} <= set(words)
    assert "refused" in legend
    words, legend = written(algorithm="random-restart")
    assert "┆ restarts: 2" in words
    assert legend[-2:] == ["best, or solved", "Numbers: conflicts after moving there"]
    words, legend = written(algorithm="arc-consistency")
    assert "branches, in the order tried →" in words
    assert {"arc from", "arc to", "just struck", "dead end"} <= set(legend)


def test_the_chart_of_min_conflicts_begins_once_the_board_is_full(tab, visit):
    visit(8, algorithm="min-conflicts", seed=1, limit=8)
    assert not [words for words in tab.run(CHART_WORDS) if "conflicts" in words]
    visit(8, algorithm="min-conflicts", seed=1, limit=9)
    assert "━ conflicts: 1" in tab.run(CHART_WORDS)


def test_costs_too_small_to_read_are_shades(tab, visit):
    visit(30, algorithm="hill-climbing", seed=1, limit=2)
    _, weigh = islice(steps(30, algorithm="hill-climbing", seed=1), 2)
    look = tab.run(f"(forward(), {LOOK})")
    least, most = min(weigh.costs.values()), max(weigh.costs.values())
    assert look[".cost"] == []
    assert sorted(look["best"]) == as_lists(s for s, c in weigh.costs.items() if c == least)
    darkest = {weigh.costs[tuple(square)] for square in look["shade-5"]}
    assert most in darkest and min(darkest) >= most - 1
    assert tab.all("#legend li", "e.innerText.trim()")[-1] == "Darker: more conflicts there"
    tab.run("byId('stage').style = 'width: 900px; height: 900px'")
    tab.until("document.querySelectorAll('.cost').length === 870")  # With room, they are written.


def test_two_players_in_a_notebook_keep_apart(tab, tmp_path):
    if not hasattr(tab, "page"):
        pytest.skip("only Chromium's driver looks into frames")
    path = tmp_path / "notebook.html"
    path.write_text("<meta charset=utf-8>" + 2 * explain(4)._repr_html_(), encoding="utf-8")
    tab.resize(700, 1200)
    tab.open(path.as_uri())
    one, other = (tab.page.locator("iframe").nth(n).content_frame for n in (0, 1))
    one.locator("#board").click()
    tab.press("n")
    one.get_by_text("Solution 1: columns 1 3 0 2.").wait_for()
    assert other.locator("#story").inner_text().startswith("Start.")
    tab.press("?")
    one.locator("dialog button").click()
    one.locator("dialog").wait_for(state="hidden")


def test_follows_dark_mode_reduced_motion_and_forced_colours(tab, visit):
    if not hasattr(tab, "page"):
        pytest.skip("Firefox takes these settings only as it starts")

    def look():
        return [
            *tab.all("body", "+getComputedStyle(e).backgroundColor.match(/\\d+/)[0] > 128"),
            *tab.all(".arriving", "getComputedStyle(e).animationName"),
            *tab.all("li.current", "getComputedStyle(e).outlineStyle"),
        ]

    visit(4)
    tab.click("#forward")
    assert look() == [True, "arrive", "none", "none"]
    tab.page.emulate_media(color_scheme="dark", reduced_motion="reduce", forced_colors="active")
    forced = look(), tab.all(".current-square", "getComputedStyle(e).stroke")
    tab.page.emulate_media(forced_colors="none")
    dark = look()
    tab.page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    assert forced == ([False, "none", "solid", "solid"], ["rgb(22, 35, 58)"])
    assert dark == [False, "none", "none", "none"]


@pytest.mark.parametrize("name", list(ALGORITHMS)[1:])
def test_the_source_shown_is_the_searchs_own(name):
    search = ALGORITHMS[name].source[0]
    assert search.__module__.endswith(name.replace("-", "_"))
    shown = ast.parse(source(explain(8, algorithm=name).lesson))
    own = ast.parse(inspect.getsource(search)).body[0]
    for node in ast.walk(own):
        if isinstance(node, ast.FunctionDef | ast.arg):
            node.returns = node.annotation = None
    assert ast.unparse(own) in ast.unparse(shown)


def test_the_source_and_the_title_have_the_settings():
    lesson = explain(8, algorithm="annealing", seed=1, settings={"temperature": 2}).lesson
    assert source(lesson).startswith("temperature = 2\ncooling = 0.9996875\ncold = 0.05\n")
    assert "<h1>Simulated annealing on 8×8, seed 1, temperature=2</h1>" in page.page(lesson)


def test_going_by_columns_swaps_the_words_of_the_source():
    shown = source(explain(8, algorithm="forward-checking", by="column").lesson)
    assert "def strike(left, queen):" in shown
    assert "for row in left[column]:" in shown
    assert "attacked_rows(queen, column)" in shown


def test_a_page_writes_what_its_steps_share_only_once():
    long = html(40, algorithm="annealing", seed=1, limit=3000)
    assert long.count('"refuse"') < html(4).count('"refuse"') + 5
    assert len(long) < len(html(4)) + 120 * 3000


def test_a_page_of_many_tables_stops_when_it_is_full(monkeypatch):
    monkeypatch.setattr(page, "MAX_NUMBERS", 100)
    with pytest.warns(QueenlyWarning, match=r"after 4 steps \(it holds no more\)"):
        explain(8, algorithm="random-restart", seed=1).page()


@pytest.mark.parametrize("by", ["row", "column"])
@pytest.mark.parametrize("base", [0, 1])
def test_the_source_shown_is_a_working_program(by, base):
    def is_free(placed, line, choice):
        return all(
            abs(choice - other) not in (0, abs(line - index))
            for index, other in enumerate(placed, base)
            if other is not None
        )

    def placed(choices, line, choice):
        return (*choices[: line - base], choice, *choices[line - base + 1 :])

    def run(has_gaps, start, **names):
        board = Board(6, [(3, 3)] if has_gaps else [])
        exec(source(explain(board, by=by, base=base).lesson), names)
        return [tuple(choice - base for choice in found) for found in names["complete"](6, start)]

    assert run(False, (), is_safe=is_safe) == list(complete(6))
    start = (None, None, None, base, None, None)
    assert run(True, start, is_safe=is_free, placed=placed) == [(1, 3, 5, 0, 2, 4)]


def test_only_a_search_with_steps_left_is_cut_short(monkeypatch):
    total = len(list(steps(4)))
    with warnings.catch_warnings(action="error"):
        explain(4, limit=total).page()
    with pytest.warns(QueenlyWarning, match=f"after {total - 1} steps"):
        explain(4, limit=total - 1).page()
    monkeypatch.setattr("queenly.drawing.page.USUAL_STEPS", 1000)
    with pytest.warns(QueenlyWarning, match="after 1,000 steps"):
        explain(12).page()
