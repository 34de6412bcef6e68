"""A worksheet of puzzles and its key, as a PDF that prints well in grey. Lengths are in points."""

import io
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from queenly.board import Board
from queenly.drawing import regions, shapes
from queenly.drawing.figures import PLAIN_TEXT, check_title, printable
from queenly.errors import QueenlyError, one_of
from queenly.notation.naming import file_name
from queenly.search import solutions_up_to
from queenly.search.reasoning import check_puzzle, level_of

PAPERS = {"a4": (595.276, 841.89), "letter": (612, 792)}
MAX_PUZZLES = 200
MARGIN = 48  # Clear of what any printer leaves blank.
CAPTION, COORDINATES = 24, 16  # The room above a board, and that beside and below it.
# Dark squares are pale enough for a pencil, and blocked ones far darker on any copier.
DARK, BLOCKED, RULE = "0.9", "0.45", "0.55"

_EVERY_LINE = "Put one queen in every row and every column, with no two on the same diagonal"
RULES = {
    "queens": f"{_EVERY_LINE}.",
    "toroidal": f"{_EVERY_LINE}. A diagonal that leaves one edge goes on from the opposite edge.",
    "superqueens": f"{_EVERY_LINE}, and no two a knight's move apart.",
    "regions": "Put one queen in every row, every column and every region. No two queens may "
    "touch, even at a corner.",
}


class Exercise(NamedTuple):
    """A puzzle with its number on the sheet, and its answer for the key."""

    number: int
    board: Board
    solution: Board


def worksheet(
    puzzles: Iterable[Board],
    *,
    paper: str = "a4",
    title: str | None = None,
    footer: str | None = None,
) -> bytes:
    """A PDF of boards that have one solution each, under any rules, with a key on its own pages.

    `paper` is `"a4"` or `"letter"`. `footer` is small print for every page, such as the seed.
    """
    paper = paper.lower() if isinstance(paper, str) else paper
    one_of(paper, tuple(PAPERS), "paper")
    check_title(title)
    check_title(footer, "footer")
    boards = list(islice(puzzles, MAX_PUZZLES + 1))
    if not 1 <= len(boards) <= MAX_PUZZLES:
        raise QueenlyError(f"a worksheet holds from 1 to {MAX_PUZZLES} puzzles.")
    solved = [_solved(number, board) for number, board in enumerate(boards, start=1)]
    title = "Queens puzzles" if title is None else " ".join(printable(title).split())
    file = io.BytesIO()
    with (
        matplotlib.style.context("default"),
        PdfPages(file, metadata={"CreationDate": None}) as pdf,
    ):
        for page in _pages(solved, paper, title):
            page.footer(" ".join(printable(footer or "").split()))
            pdf.savefig(page.figure)
    return file.getvalue()


def _solved(number: int, board: Board) -> Exercise:
    check_puzzle(number, board, "a worksheet takes")
    found = solutions_up_to(board, 2)
    if len(found) != 1:
        raise QueenlyError(
            f"puzzle {number} has {'several solutions' if found else 'no solution'}."
        )
    return Exercise(number, board, found[0])


def _pages(puzzles: list[Exercise], paper: str, title: str) -> Iterator["Page"]:
    size = max(puzzle.board.size for puzzle in puzzles)
    # Boards across and down. A square to write in is at least 5 mm wide.
    to_solve, in_key = (
        ((2, 3), (3, 4)) if size <= 11 else ((1, 2), (2, 3)) if size <= 18 else ((1, 1), (2, 2))
    )
    for is_key, (across, down) in ((False, to_solve), (True, in_key)):
        for start in range(0, len(puzzles), across * down):
            page, some = Page(paper), puzzles[start : start + across * down]
            if is_key:
                remark = "Given queens have a ring." * any(each.board.queens for each in some)
                page.heading(f"Key: {title}" if title else "Key", remark)
            else:
                page.heading(title, _rules([puzzle.board for puzzle in some]), asks_name=True)
            for puzzle, frame in zip(some, page.frames(across, down), strict=False):
                page.puzzle(puzzle, *frame, is_key=is_key)
            yield page


def _rules(boards: list[Board]) -> str:
    names = list(dict.fromkeys(board.rules for board in boards))
    rules = " ".join(f"{name.capitalize()}: " * (len(names) > 1) + RULES[name] for name in names)
    if any(board.queens for board in boards):
        rules += " The queens shown stay where they are."
    if any(board.blocked for board in boards):
        rules += " A crossed square takes no queen, but queens attack across it."
    return rules + " Each puzzle has exactly one solution."


class Page:
    """A sheet of paper, with y pointing up."""

    def __init__(self, paper: str) -> None:
        self.width, height = PAPERS[paper]
        self.figure = Figure(figsize=(self.width / 72, height / 72))
        self.top = height - MARGIN  # Of what is still blank.
        self._points = Affine2D().scale(1 / 72) + self.figure.dpi_scale_trans

    def heading(self, title: str, remark: str, asks_name: bool = False) -> None:
        room, name = self.width - 2 * MARGIN, 190 * asks_name
        if asks_name:
            self._write(self.width - MARGIN, self.top - 14, "Name " + "_" * 28, 10, ha="right")
        font = 17 if len(title) <= 20 else 12
        for line in textwrap.wrap(title, int((room - name) / (0.75 * font))) or [""]:
            self._write(MARGIN, self.top - 14, line, font, weight="bold")
            self.top -= 1.3 * font
        for line in textwrap.wrap(remark, int(room / 5.2)):
            self.top -= 13
            self._write(MARGIN, self.top, line, 9.5)
        self.top -= 10

    def footer(self, text: str) -> None:
        for number, line in enumerate(textwrap.wrap(text, 110, max_lines=2)):
            self._write(MARGIN, MARGIN - 12 - 9 * number, line, 7, color="0.3")

    def frames(self, across: int, down: int) -> Iterator[tuple[float, float, float]]:
        """The left, top and side of each board."""
        width, height = (self.width - 2 * MARGIN) / across, (self.top - MARGIN) / down
        side = min(width - 2 * COORDINATES, height - CAPTION - COORDINATES)
        for row in range(down):
            for column in range(across):
                left = MARGIN + column * width + (width - side) / 2
                yield left, self.top - row * height - CAPTION, side

    def puzzle(self, puzzle: Exercise, left: float, top: float, side: float, is_key: bool) -> None:
        board, size = puzzle.board, puzzle.board.size
        unit = side / size
        caption = f"{puzzle.number}. {level_of(board).capitalize()}"
        caption += f", {board.rules}" * (board.rules not in ("queens", "regions"))
        self._write(left, top + 6, caption, 10.5)
        font = min(8, 0.7 * unit)
        for line in range(size):
            # A level's rows and columns are numbered as its hints number them.
            across, down = (line + 1, line + 1) if board.regions else (file_name(line), size - line)
            middle = (line + 0.5) * unit
            self._write(left + middle, top - side - 3 - font, str(across), font, ha="center")
            self._write(left - 4, top - middle - 0.35 * font, str(down), font, ha="right")

        def stamp(
            shape: Path, squares: Sequence[tuple[float, float]], scale: float = 1, **look: Any
        ) -> None:
            places = [(left + (c + 0.5) * unit, top - (r + 0.5) * unit) for r, c in squares]
            self._stamp(shape, places, scale * unit, **look)

        centre = [((size - 1) / 2, (size - 1) / 2)]
        for squares, colour in (
            regions.fills(board) if board.regions else [(shapes.chequer(size), DARK)]
        ):
            stamp(squares, centre, facecolor=colour)
        stamp(shapes.SQUARE, board.blocked, facecolor=BLOCKED)
        stamp(shapes.CROSS, board.blocked, facecolor="white")
        stamp(shapes.grid(size), centre, edgecolor=RULE, linewidth=0.4)
        stamp(shapes.SQUARE, centre, size, edgecolor="black", linewidth=1.2)
        if board.regions:
            heavy: dict[str, Any] = {"linewidth": min(2.0, unit / 10), "capstyle": "round"}
            stamp(regions.borders(board), centre, edgecolor="black", **heavy)
            for (row, column), letter in [] if is_key else regions.labels(board):
                corner = left + (column + 0.1) * unit, top - (row + 0.1) * unit
                self._write(*corner, letter, min(7, 0.3 * unit), va="top")
        if is_key:
            stamp(
                shapes.DOT, board.queens, 0.98, facecolor="white", edgecolor="black", linewidth=0.9
            )
            stamp(shapes.QUEEN, puzzle.solution.queens, 0.85, facecolor="black")
        else:
            stamp(shapes.QUEEN, board.queens, facecolor="black")

    def _write(self, x: float, y: float, text: str, font: float, **look: Any) -> None:
        self.figure.text(x, y, text, fontsize=font, transform=self._points, **PLAIN_TEXT, **look)

    def _stamp(
        self, shape: Path, places: list[tuple[float, float]], scale: float, **look: Any
    ) -> None:
        if places:
            moves = (Affine2D().scale(scale).translate(x, y) for x, y in places)
            path = Path.make_compound_path(*map(shape.transformed, moves))
            look = {"facecolor": "none", "edgecolor": "none", **look}
            self.figure.add_artist(PathPatch(path, transform=self._points, **look))
