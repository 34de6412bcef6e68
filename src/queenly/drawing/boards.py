"""`draw`: one board with its coordinates, or many as a sheet."""

import textwrap
from collections.abc import Iterable
from itertools import islice

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from queenly.board import Board, moves_by
from queenly.drawing import figures
from queenly.drawing.look import Look
from queenly.drawing.painter import Marks, Painter
from queenly.drawing.sheets import boards_that_fit, captions_for, draw_sheet
from queenly.errors import QueenlyError, one_of, shown
from queenly.notation.naming import counted

MAX_CAPTIONS = 1000  # More than any sheet holds, so that an endless iterator will do.
CAPTION_LETTERS = 44  # The length of a line of the caption under one board.


def draw(
    board_or_boards: Board | Iterable[Board],
    *,
    ax: Axes | None = None,
    title: str | None = None,
    base: int = 0,
    origin: str = "upper",
    coordinates: str = "numbers",
    attacked: bool = False,
    costs: bool | str = False,
    captions: Iterable[str] | None = None,
) -> Figure:
    """A picture of one board, or a sheet of numbered boards. `title=""` leaves the title out.

    Attacks and conflicts follow each board's own rules, and a level shows its regions.
    `coordinates="chess"` names squares as in chess. `attacked` shades the squares under attack.
    `costs` writes in each square the conflicts after its row's queen moves there. With
    `costs="column"`, or if some row has several queens, they move within their columns instead.
    `captions` go under the boards in turn, in place of their queens' places. A sheet takes only as
    many boards as it can hold, and says so if there are more.
    """
    if isinstance(captions, str) or not isinstance(captions, Iterable | None):
        raise TypeError(f"captions must be a list of strings, not {shown(captions)}.")
    given = None if captions is None else tuple(islice(captions, MAX_CAPTIONS))
    if isinstance(costs, str):
        one_of(costs, (True, False, "row", "column"), "costs")
    marks = Marks(bool(attacked), bool(costs), costs if isinstance(costs, str) else None)
    look = Look(title, base, origin, coordinates, marks, given)
    if isinstance(board_or_boards, Board):
        return draw_board(board_or_boards, ax, look)
    boards, more = boards_that_fit(board_or_boards, marks=look.marks)
    if not boards:
        raise QueenlyError("there is no board to draw.")
    return draw_sheet(boards, more, ax, look)


def draw_board(board: Board, ax: Axes | None, look: Look, more: bool = False) -> Figure:
    """Draw one board. With `more`, it is the first of several, so spare captions are no error."""
    size = board.size
    (caption,) = captions_for([board], more, look) if look.captions else [""]
    inches = 9 if (look.marks.costs or board.regions) and size > 16 else 6
    ax = figures.axes_for(ax, inches, inches + 0.3)
    figures.set_coordinates(ax, size, look.base, look.origin, look.coordinates)
    ax.spines[:].set_visible(not board.regions)  # A level has its own heavy frame.
    remarks = [ax.get_xlabel(), textwrap.fill(caption, CAPTION_LETTERS)]
    if look.marks.costs:
        look.marks.check(board)
        is_by_column = moves_by(board, look.marks.moves_by) == "column"
        moves = "; each queen moves within her column" if is_by_column else ""
        remarks.append(f"{counted(board.conflict_count(), 'conflict')} now{moves}")
    if left_out := Painter(ax, board, Affine2D(), look.marks).paint():
        remarks.append(f"({left_out})")
    ax.xaxis.label.set_text("\n".join(filter(None, remarks)))
    figures.set_title(ax, look.title_of(board))
    return figures.figure_of(ax)
