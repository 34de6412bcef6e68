"""Many boards in one picture, each with its number above it and its caption below."""

import math
import textwrap
from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D

from queenly.board import Board
from queenly.drawing import colours, figures
from queenly.drawing.look import Look, contents, under_rules
from queenly.drawing.painter import Marks, Painter
from queenly.errors import QueenlyError, note, shown
from queenly.notation.naming import counted

# How many boards a sheet holds, by the size of the largest, so that each stays legible.
CAPACITY = {12: 120, 24: 40, 48: 12, math.inf: 6}
CAPACITY_WITH_COSTS = {6: 40, 8: 24, 12: 12, 16: 6, math.inf: 2}

# Each board is one unit wide.
PITCH_ACROSS, NUMBER_ROOM = 1.12, 0.26
CAPTION_FONTS = 0.07, 0.12  # The least and the most, in those units.
LINE_SPACING = 1.3


def boards_that_fit(
    source: Iterable[Board], limit: int | None = None, *, marks: Marks
) -> tuple[list[Board], bool]:
    """The boards that fit on a sheet, at most `limit`, and whether there are more."""
    boards: list[Board] = []
    largest = 0
    capacity = CAPACITY_WITH_COSTS if marks.costs else CAPACITY
    is_several = isinstance(source, Iterable) and not isinstance(source, str)
    for board in source if is_several else [source]:
        if not isinstance(board, Board):
            raise TypeError(
                f"draw takes a Board or several, not {shown(source)}. "
                "Make them with Board.from_columns, Board.parse or queenly.solutions."
            )
        if len(boards) == limit:
            return boards, True
        largest = max(largest, board.size)
        if len(boards) >= next(held for size, held in capacity.items() if largest <= size):
            note(f"only the first {len(boards)} boards are drawn: a sheet holds no more.")
            return boards, True
        boards.append(board)
    return boards, False


def captions_for(boards: list[Board], more: bool, look: Look) -> list[str]:
    """A caption for each board: the given ones, or else its queens, and its rules if they vary."""
    if look.captions is None:
        is_mixed = len({board.rules for board in boards}) > 1
        return [
            (look.queens_of(board) or contents(board)) + under_rules(board) * is_mixed
            for board in boards
        ]
    if len(look.captions) > len(boards) and not more:
        raise QueenlyError(
            f"there are {len(look.captions):,} captions for only {counted(len(boards), 'board')}."
        )
    given = [figures.printable(caption or "") for caption in look.captions[: len(boards)]]
    return given + [""] * (len(boards) - len(given))


def draw_sheet(
    boards: list[Board], more: bool, ax: Axes | None, look: Look, noun: str | None = None
) -> Figure:
    """Draw the boards in rows. The title calls each a `noun`, and `more` says some are left."""
    captions, caption_font = _fit_captions(captions_for(boards, more, look))
    lines = max(len(caption.splitlines()) for caption in captions)
    caption_room = (lines + 0.5) * LINE_SPACING * caption_font if lines else 0
    pitch_down = NUMBER_ROOM + 1 + caption_room
    across, down = _grid(len(boards), pitch_down)
    width, height = (across - 1) * PITCH_ACROSS + 1, down * pitch_down
    squares_per_inch = 4 if look.marks.costs else 8
    inches = min(
        13 / width, max(2.4, boards[0].size / squares_per_inch), 4.5 + 2 * look.marks.costs
    )
    ax = figures.axes_for(ax, width * inches + 0.3, height * inches + 0.8 + 0.3 * more)
    ax.set(xlim=(-0.02, width + 0.02), ylim=(height + 0.02, 0), aspect="equal")
    ax.set(xticks=[], yticks=[], frame_on=False)
    scale = figures.points_per_unit(ax)
    font = min(0.16 * scale, 16)
    remarks = [f"Only the first {len(boards)} shown: there are more"] if more else []
    for index, (board, caption) in enumerate(zip(boards, captions, strict=True)):
        left, top = index % across * PITCH_ACROSS, index // across * pitch_down + NUMBER_ROOM
        placement = Affine2D().translate(0.5, 0.5).scale(1 / board.size)
        if look.origin == "lower":
            placement.scale(1, -1).translate(0, 1)
        if left_out := Painter(ax, board, placement.translate(left, top), look.marks).paint():
            remarks.append(
                left_out.capitalize() if look.marks.costs else "Not every conflict is drawn"
            )
        frame = Rectangle((left, top), 1, 1, fill=False, color=colours.FRAME, zorder=2)
        ax.add_artist(frame).set(linewidth=min(scale / 100, 1.2), visible=not board.regions)
        ax.text(left + 0.5, top - 0.045, str(index + 1), ha="center", fontsize=font)
        if caption:
            label = ax.text(left + 0.5, top + 1.035, caption, in_layout=False, **figures.PLAIN_TEXT)
            label.set(
                ha="center", va="top", fontsize=min(caption_font * scale, 14), label="_caption"
            )
    remark = ". ".join(dict.fromkeys(remarks))
    fitting = width * scale / figures.letter_width(remark) / max(len(remark), 1)
    ax.set_xlabel(remark, fontsize=min(1.2 * font, 0.8 * fitting), labelpad=font)
    title = _sheet_title(boards, more, noun, look.place) if look.title is None else look.title
    figures.set_title(ax, title)
    return figures.figure_of(ax)


def _fit_captions(captions: list[str]) -> tuple[list[str], float]:
    """The captions, shrunk and then wrapped to the width of a board, and their one font size."""
    letter = max(map(figures.letter_width, captions))
    widths = [letter * (len(caption) - caption.count(" ") / 2) for caption in captions]
    least, most = CAPTION_FONTS
    font = min(max(1 / max(1, *widths), least), most)
    room = round(1 / letter / font)
    fitted = zip(captions, widths, strict=True)
    return [
        text if width * least <= 1 else textwrap.fill(text, room) for text, width in fitted
    ], font


def _grid(count: int, pitch_down: float) -> tuple[int, int]:
    """How many boards go across and down: about as wide as a slide, with few places left empty."""

    def awkwardness(grid: tuple[int, int]) -> float:
        across, down = grid
        return (
            abs(math.log(across / down / pitch_down / 1.27)) + 4 * (across * down - count) / count
        )

    return min(((across, -(-count // across)) for across in range(1, count + 1)), key=awkwardness)


def _is_solution(board: Board, place: int | None) -> bool:
    if place is None:
        return board.is_solution
    is_legal = not board.conflict_count() and set(board.queens).isdisjoint(board.blocked)
    return is_legal and len(board.queens) == place


def _sheet_title(boards: list[Board], more: bool, noun: str | None, place: int | None) -> str:
    first = boards[0]
    is_solved = all(_is_solution(board, place) for board in boards)
    plain = "level" if all(board.regions for board in boards) else "board"
    noun = noun or ("solution" if is_solved else plain)
    title = f"{'The first ' if more else ''}{counted(len(boards), noun)}"
    if is_solved and place is not None:
        title += f" with {counted(place, 'queen')}"
    if all(board.size == first.size for board in boards):
        title += f" on {first.size:,}×{first.size:,}"
    return title + under_rules(first) * all(board.rules == first.rules for board in boards)
