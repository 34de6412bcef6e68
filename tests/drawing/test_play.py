"""The page to play on, really played in Chromium and in Firefox."""

import json
from itertools import islice, product
from math import isqrt
from pathlib import Path

import pytest

from queenly import Board, QueenlyError, generate, hints, play_page, solutions, solve

LEVEL = Board(6, regions=["AAAAAA", "AADBBC", "AADBBC", "DDDBBC", "EDDDDD", "EEDDFF"])
CLASSIC = Board(6, [(0, 1)], blocked=[(5, 5)])
QUEENS = list(solve(LEVEL).queens)
LAPTOP, PHONE = (1280, 650), (320, 568)

# Only Playwright sends touches and sets the device's colour scheme.
in_chromium_only = pytest.mark.parametrize("tab", ["chromium"], indirect=True)

REFUSE_STORAGE = """<script>Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("refused", "SecurityError"); } });</script>"""


class Player:
    """Acts only by the pointer and the keys, and sees what a screen reader is told."""

    def __init__(self, tab, path):
        self.tab, self.path = tab, path

    def open(self, puzzles, window=LAPTOP, first="", **options):
        page = play_page(puzzles, **options)
        # The page that was open saves its clock, so storage is cleared only once it has gone.
        clear = "<script>window.name || localStorage.clear(); window.name = 'open';</script>"
        self.tab.run("window.name = ''")
        self.path.write_text(page.replace("<body>", f"<body>{clear}{first}"), encoding="utf-8")
        self.tab.resize(*window)
        self.reload()

    def reload(self):
        self.tab.open(self.path.as_uri())

    def points(self, *squares):
        """The middle of each square, on the screen."""
        ((box, size),) = self.tab.all(
            "#board", "[e.getBoundingClientRect().toJSON(), e.children.length]"
        )
        side = box["width"] / size
        return [
            (round(box["x"] + (column + 0.5) * side), round(box["y"] + (row + 0.5) * side))
            for row, column in squares
        ]

    def tap(self, *squares):
        for point in self.points(*squares):
            self.tab.click_at(*point)

    def place(self, *squares):
        self.tap(*(square for square in squares for _ in range(2)))

    def drag(self, start, end):
        self.tab.drag(*self.points(start, end))

    def press(self, *keys):
        for key in keys:
            self.tab.press(key)

    def squares(self, words):
        """The squares that are described with these words."""
        labels = self.tab.all("[role=gridcell]", "e.ariaLabel")
        size = isqrt(len(labels))
        return [divmod(at, size) for at, label in enumerate(labels) if words in label.split(", ")]

    @property
    def message(self):
        return self.tab.text("#message")


@pytest.fixture
def player(tab, tmp_path):
    """Afterwards, check that the page logged nothing and fetched nothing but itself."""
    path = tmp_path / "play.html"
    tab.complaints.clear()
    tab.requests.clear()
    yield Player(tab, path)
    assert tab.complaints == []
    assert {url for url in tab.requests if not url.startswith("data:")} <= {path.as_uri()}


def test_taps_drags_undo_and_restart(player, tab):
    player.open(LEVEL)
    for words in ("struck out", "queen", "empty"):
        player.tap((2, 3))
        assert (2, 3) in player.squares(words)
    player.place((1, 2))
    player.drag((1, 0), (1, 5))
    assert player.squares("struck out") == [(1, 0), (1, 1), (1, 3), (1, 4), (1, 5)]
    player.drag((1, 5), (1, 1))
    assert (player.squares("struck out"), player.squares("queen")) == ([(1, 0)], [(1, 2)])
    tab.click("#undo")
    assert len(player.squares("struck out")) == 5
    tab.click("#restart")
    assert len(player.squares("empty")) == 36
    tab.click("#undo")
    tab.click("#undo")
    assert (player.squares("struck out"), player.squares("queen")) == ([], [(1, 2)])

    assert player.squares("attacked") == []
    tab.click("#automatic")
    assert player.squares("attacked") == list(LEVEL.place(1, 2).attacked())
    player.tap((1, 2))
    assert len(player.squares("empty")) == 36


def test_broken_rules_show_at_once_in_words_and_in_stripes(player, tab):
    player.open([LEVEL, CLASSIC])
    for one, other, words in [
        ((3, 0), (3, 5), "Row 4 has 2 queens."),
        ((0, 5), (5, 5), "Column 6 has 2 queens."),
        ((0, 5), (2, 0), "Region A has 2 queens."),
        ((0, 2), (1, 3), "Two queens attack each other by touching at a corner."),
    ]:
        player.place(one, other)
        assert player.message == words
        assert words in tab.text("#spoken")
        assert player.squares("breaks a rule") == [one, other]
        assert set(tab.all(".clashing", "getComputedStyle(e).backgroundImage")) != {"none"}
        tab.click("#restart")
    player.drag((3, 0), (3, 5))
    assert "Row 4 has no square left" in player.message

    tab.click("#next")
    player.tap((0, 1), (5, 5))
    assert (player.squares("given queen"), player.squares("blocked")) == ([(0, 1)], [(5, 5)])
    player.place((4, 5))
    assert player.message == "Two queens attack each other along a diagonal."


@pytest.mark.parametrize("puzzle", [LEVEL, CLASSIC])
def test_hints_follow_the_chain_to_a_celebration(player, tab, puzzle):
    player.open(puzzle)
    player.press("Tab")
    chain = hints(puzzle)
    for step in chain:
        player.press("h")
        assert player.message == f"Hint. {step.sentence}"
        assert player.squares("the hint's square") == [*(step.struck or [step.queen])]
        player.press("h")
    assert player.message.startswith("Solved! In 0:")
    assert player.message.endswith(f"with {len(chain)} hints.")
    assert tab.all("#confetti i")


def test_hints_for_a_player_who_strays_or_errs(player, tab):
    player.open(LEVEL)
    wrong = next(square for square in product(range(6), repeat=2) if square not in QUEENS)
    player.tap(QUEENS[2], wrong, wrong)
    for words, square in (("leads to no solution", wrong), ("struck out too soon", QUEENS[2])):
        tab.click("#hint")
        assert words in player.message
        assert player.squares("the hint's square") == [square]
        player.tap(square)
    assert len(player.squares("empty")) == 36

    # With the chain's last queens in place, no hint asks for what they have settled.
    ahead = [step.queen for step in hints(LEVEL) if step.queen][-2:]
    player.place(*ahead)
    settled = {*ahead, *Board(6, ahead, regions=LEVEL.regions).attacked()}
    while "Solved" not in player.message:
        tab.click("#hint")
        asked = player.squares("the hint's square")
        assert asked and settled.isdisjoint(asked)
        tab.click("#hint")
    assert player.squares("queen") == QUEENS


def test_any_of_several_solutions_is_helped_along(player, tab):
    player.open([Board(6), Board(10)])
    last = list(solutions(6))[-1].queens
    player.place(last[0])
    for _ in range(10):
        tab.click("#hint")
    assert player.squares("queen") == list(last)
    tab.click("#onward")
    player.drag((0, 0), (0, 8))
    player.place((1, 0), (2, 2), (3, 4), (4, 6))
    tab.click("#hint")
    assert "more solutions than the page knows" in player.message
    player.tap((9, 6))  # It shows as struck while the hint does.
    tab.click("#hint")
    assert "attacked by another" in player.message
    assert player.squares("the hint's square")[0] in player.squares("breaks a rule")


def test_a_whole_game_by_keyboard(player, tab):
    player.open([LEVEL, CLASSIC])
    while tab.run("document.activeElement.role") != "gridcell":
        player.press("Tab")
    player.press("x", "ArrowRight", " ", "End", "q", "Delete", "u")
    assert (player.squares("struck out"), player.squares("queen")) == ([(0, 0), (0, 1)], [(0, 5)])
    assert tab.run("getComputedStyle(document.activeElement, '::after').borderStyle") == "solid"
    player.press("Tab", "Tab", "Enter")  # Past Undo, to Restart.
    player.tap((0, 0))
    player.press("Delete")
    for _, column in QUEENS:
        player.press("Home", *["ArrowRight"] * column, "Enter", "Enter", "ArrowDown")
    assert "Solved! In 0:" in tab.text("#spoken")
    assert "with no hints" in tab.text("#spoken")
    player.press("n")
    assert player.squares("given queen") == [(0, 1)]
    assert tab.run("document.activeElement.ariaLabel") == "empty, row 1, column 1"


def test_escape_closes_a_hint_that_the_button_opened(player, tab):
    player.open(LEVEL)
    tab.click("#hint")
    assert tab.text("#hint") == "Do it"
    player.press("Escape")
    assert (tab.text("#hint"), len(player.squares("empty"))) == ("Hint", 36)


def test_a_screen_reader_clicks_with_no_press(player, tab):
    player.open(LEVEL)
    for _ in range(2):
        tab.run("document.querySelectorAll('[role=gridcell]')[8].click()")
    assert tab.all("[role=gridcell]", "e.ariaLabel")[8] == "queen, row 2, column 3, region D"
    assert tab.text("[role=status]") == "Queen on row 2, column 3."


def test_progress_outlasts_a_reload(player, tab):
    player.open([LEVEL, CLASSIC])
    tab.click("#hint")
    player.place(QUEENS[0])
    tab.click("#next")
    player.place(*solve(CLASSIC).queens[1:])
    player.reload()
    assert player.message.startswith("Solved!")
    assert [name.endswith("✓") for name in tab.all("option", "e.text")] == [False, True]
    tab.click("#onward")
    assert player.squares("queen") == [QUEENS[0]]
    player.place(*QUEENS[1:])
    assert player.message.endswith("with 1 hint. You have solved all 2 puzzles.")


def test_marks_that_another_tab_saved_are_taken_up_and_not_saved_over(player, tab):
    player.open(LEVEL)
    player.tap((0, 0))
    saved_by_the_other = json.dumps(tab.run("({ ...localStorage })"))
    tab.click("#undo")
    tab.run(f"Object.assign(localStorage, {saved_by_the_other}), 0")
    tab.until("document.querySelector('[role=gridcell]').ariaLabel.startsWith('struck')")
    assert player.squares("struck out") == [(0, 0)]


def test_it_plays_where_storage_is_refused(player, tab):
    player.open([LEVEL, CLASSIC], first=REFUSE_STORAGE)
    player.place(QUEENS[0])
    tab.click("#next")
    tab.click("#previous")
    assert player.squares("queen") == [QUEENS[0]]
    assert "keeps no progress" in tab.text("footer")


def test_the_board_and_the_buttons_fit_each_screen_and_a_title_stays_text(player, tab):
    title = '</title><b onclick="x">$data & é'
    player.open([Board(11, [(0, 0)]), LEVEL], title=title)
    assert tab.run("document.title") == tab.text("h1") == title
    for width, height in (PHONE, (390, 660), (667, 320), (768, 950), LAPTOP):
        tab.resize(width, height)
        assert tab.run("document.documentElement.scrollWidth") <= width
        board = tab.box("#board")
        assert board["left"] >= 0 and board["right"] <= width and board["bottom"] <= height
        assert board["width"] == pytest.approx(board["height"], abs=1)
        assert board["width"] / 11 >= 24
        for button in map(tab.box, ("#undo", "#restart", "#hint")):
            assert button["height"] >= 44 and button["bottom"] <= height


@in_chromium_only
def test_a_finger_strikes_squares_and_scrolls_nothing(player, tab):
    player.open(LEVEL, PHONE)
    session = tab.page.context.new_cdp_session(tab.page)

    def touch(*points):
        for at, (x, y) in enumerate(points):
            event = {"type": "touchMove" if at else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            session.send("Input.dispatchTouchEvent", event)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch(*player.points((5, 0), (3, 0), (1, 0)))
    ((x, y),) = player.points((0, 3))
    touch((x, y))
    touch((x, y), (x + 5, y + 3))
    assert player.squares("struck out") == [(row, 0) for row in range(1, 6)]
    assert player.squares("queen") == [(0, 3)]
    assert tab.run("scrollY") == 0


@in_chromium_only
def test_dark_mode_the_right_button_and_shortcuts(player, tab):
    player.open(LEVEL)
    tab.page.mouse.click(*player.points((2, 2))[0], button="right")
    assert player.squares("queen") == [(2, 2)]
    tab.page.keyboard.press("Control+z")
    player.press("h", "Escape")
    assert len(player.squares("empty")) == 36 and player.squares("the hint's square") == []
    reds = "['backgroundColor', 'color'].map(key => parseInt(getComputedStyle(e)[key].slice(4)))"
    for scheme in ("dark", "light"):
        tab.page.emulate_media(color_scheme=scheme)
        ((paper, ink),) = tab.all("body", reds)
        assert (ink - paper if scheme == "dark" else paper - ink) > 200


def test_the_example_in_the_manual_is_current(run, tmp_path):
    docs = Path(__file__).resolve().parents[2] / "docs"
    run("draw", docs / "levels.txt", "-o", tmp_path / "play.html")
    made, kept = ((at / "play.html").read_text(encoding="utf-8") for at in (tmp_path, docs))
    is_current = made == kept  # A failure should not print both pages.
    assert is_current, "run: queenly draw docs/levels.txt -o docs/play.html"


def test_ten_puzzles_make_a_small_page():
    puzzles = list(islice(generate("regions", 9, level="medium", seed=1), 10))
    assert len(play_page(puzzles).encode()) < 150_000


@pytest.mark.parametrize(
    "puzzles, options, kind, words",
    [
        ([], {}, QueenlyError, "from 1 to 300"),
        (iter(lambda: LEVEL, None), {}, QueenlyError, "from 1 to 300"),
        ([LEVEL, Board(3)], {}, QueenlyError, "puzzle 2 has no solution"),
        (solve(LEVEL), {}, QueenlyError, "solved already"),
        (Board(33), {}, QueenlyError, "up to 32"),
        (8, {}, TypeError, "not 8"),
        ("AABB", {}, TypeError, "a Board or several"),
        ([8], {}, TypeError, "must be a Board"),
        (LEVEL, {"title": 5}, TypeError, "title"),
    ],
)
def test_bad_arguments(puzzles, options, kind, words):
    with pytest.raises(kind, match=words):
        play_page(puzzles, **options)
