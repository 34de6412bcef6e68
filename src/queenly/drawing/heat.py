"""`heatmap`: how many solutions use each square."""

import math
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from queenly.board import Board, as_board, checked_place, is_classic, require_classic
from queenly.chance.random_run import RandomRun
from queenly.chance.shares import usage
from queenly.drawing import colours, figures
from queenly.drawing.look import Look, under_rules
from queenly.drawing.painter import Painter
from queenly.errors import QueenlyError
from queenly.notation.naming import counted
from queenly.search import listing

# A large board is shown as cells of several squares. These are the most and the least across.
MAX_CELLS = 1000
MIN_CELLS = 25
MIN_QUEENS_PER_CELL = 100  # With fewer, chance would hide the shape.
SMALLEST_FONT = 5.5


def heatmap(
    target: int | Board,
    *,
    ax: Axes | None = None,
    samples: int | None = None,
    seed: int | None = None,
    coordinates: str = "numbers",
    place: int | None = None,
) -> Figure:
    """A picture of how many of the target's solutions, or of so many `samples`, use each square.

    It follows the board's rules, and `place` is the number of queens in a solution. `samples` are
    for the classic puzzle only.
    """
    board = as_board(target)
    look = Look(coordinates=coordinates, place=checked_place(board, place))
    tally = tally_of(board, look.place, samples, RandomRun(seed, None))
    return draw_heat(board, tally, samples is not None, ax, look)


def tally_of(board: Board, place: int | None, samples: int | None, run: RandomRun) -> NDArray[Any]:
    """The number of solutions, or of so many samples, that use each square."""
    if samples is not None:
        require_classic(board, "a heat map from samples", place)
    if is_classic(board, place):
        return usage(board, samples, run)
    if place == 0:
        raise QueenlyError("a heat map needs at least one queen to place.")
    return numpy.frombuffer(listing.tally(board, place), numpy.int64).reshape(board.size, -1)


def draw_heat(
    board: Board, tally: NDArray[Any], is_sampled: bool, ax: Axes | None, look: Look
) -> Figure:
    """Draw a tally as shades, with its numbers where they fit, and a level's borders over them."""
    size = board.size
    total = sum(map(int, tally.sum(axis=1))) // (look.place or size)
    block = _block_side(size, total if is_sampled and total else math.inf)
    cells = _block_means(tally, block) if block > 1 else tally
    inches = 6 if size <= 10 else 8
    ax = figures.axes_for(ax, inches + 0.8, inches + 0.3)
    most = cells.max() or 1
    least = cells.min() if cells.min() < most else most - 1
    shades = LinearSegmentedColormap.from_list("queenly", colours.HEAT)
    image = ax.imshow(cells, shades, vmin=least, vmax=most, interpolation="nearest")
    image.set_extent((-0.5, size - 0.5, size - 0.5, -0.5))
    figures.set_coordinates(ax, size, look.base, look.origin, look.coordinates)
    if block > 1:
        remark = f"(each cell is the mean of about {block}×{block} squares)"
        ax.xaxis.label.set_text(f"{ax.get_xlabel()}\n{remark}".strip())
    side = figures.points_per_unit(ax)

    font = min(side / 2.7, side * 1.4 / len(f"{most:,}"))
    if block == 1 and font >= SMALLEST_FONT:
        blocked = set(board.blocked)
        for (row, column), used in numpy.ndenumerate(tally):
            ink = "white" if used - least > 0.6 * (most - least) else "black"
            text = "×" if (row, column) in blocked else f"{used:,}"
            label = ax.text(column, row, text, color=ink, fontsize=font, in_layout=False)
            label.set(ha="center", va="center_baseline")
        seams = numpy.arange(size - 1) + 0.5
        for rule in (ax.hlines, ax.vlines):
            rule(seams, -0.5, size - 0.5, color="white", linewidth=side / 40)
    if board.regions:
        Painter(ax, board, Affine2D()).outline_regions()

    # An inset takes no room from the other axes of a user's figure.
    bar = ax.figure.colorbar(image, cax=ax.inset_axes((1.04, 0, 0.035, 1)), format="{x:,.12g}")
    bar.set_ticks(MaxNLocator(6, integer=block == 1, steps=[1, 2, 5, 10]))
    bar.ax.tick_params(labelsize=ax.xaxis.label.get_fontsize(), length=0)
    bar.ax.set_frame_on(False)
    heading = "Samples" if is_sampled else "Solutions"
    if look.place:
        heading += f" with {counted(look.place, 'queen')}"
    heading += f" that use each square, out of {total:,}{under_rules(board)}"
    figures.set_title(ax, heading if look.title is None else look.title)
    return figures.figure_of(ax)


def _block_side(size: int, samples: float) -> int:
    """How many squares across are shown as one cell."""
    against_noise = math.ceil(math.sqrt(MIN_QUEENS_PER_CELL * size / samples))
    return max(min(against_noise, size // MIN_CELLS), math.ceil(size / MAX_CELLS))


def _block_means(tally: NDArray[Any], block: int) -> NDArray[Any]:
    """The mean of each block. Their widths differ by at most a square, so none is a sliver."""
    across = len(tally) // block
    edges = numpy.arange(across + 1) * len(tally) // across
    sums = numpy.add.reduceat(numpy.add.reduceat(tally, edges[:-1], 0), edges[:-1], 1)
    means: NDArray[Any] = sums / numpy.outer(numpy.diff(edges), numpy.diff(edges))
    return means
