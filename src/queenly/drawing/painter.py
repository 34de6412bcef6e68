"""Paints one board on some axes: its squares or regions, its queens and their conflicts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, AffineDeltaTransform
from numpy.typing import NDArray

from queenly.board import Board, Squares, require_classic
from queenly.drawing import colours, regions, shapes
from queenly.drawing.figures import points_per_unit
from queenly.drawing.strokes import Stroke, strokes
from queenly.errors import QueenlyError

MAX_CHEQUERED = 64  # On a larger board a queen is too small to make out, and becomes a dot.
MAX_DOTS = 4096  # More would swell a vector file, so they are gathered into an image.
MAX_BINS = 500
MAX_ATTACKED_SIZE = 1000
MAX_COSTS_SIZE = 32
SMALLEST_FONT = 4.5
ATTACKED_OPACITY = 0.45

Points = NDArray[Any]  # One (x, y) a row.


@dataclass(frozen=True)
class Marks:
    """What to show besides the position: the squares under attack, and each move's cost.

    `moves_by` says whether queens move within a "row" or a "column". By default the board decides.
    """

    attacked: bool = False
    costs: bool = False
    moves_by: str | None = None

    def check(self, board: Board) -> None:
        """Refuse a board on which these marks can't be drawn."""
        size = board.size
        if self.costs:
            require_classic(board, "a table of move costs")
        if self.costs and size > MAX_COSTS_SIZE:
            raise QueenlyError(f"costs fit a board of size at most {MAX_COSTS_SIZE}, not {size:,}.")
        if self.attacked and size > MAX_ATTACKED_SIZE:
            raise QueenlyError(
                f"attacks are shaded up to size {MAX_ATTACKED_SIZE:,}, not {size:,}."
            )


NO_MARKS = Marks()


@dataclass(frozen=True)
class Painter:
    """Paints square (row, column) of a board at the point (column, row), moved by `placement`."""

    ax: Axes
    board: Board
    placement: Affine2D
    marks: Marks = NO_MARKS

    def paint(self) -> str:
        """Paint the board. Returns what had to be left out, in words, if anything was."""
        size = self.board.size
        self.marks.check(self.board)
        queens, blocked = _points(self.board.queens), _points(self.board.blocked)
        centre = self._centre
        self._stamp("board", shapes.SQUARE, centre, colours.LIGHT, size, layer=0)
        if self.board.regions:
            self._paint_level(queens, blocked)
        elif size <= MAX_CHEQUERED:
            # Small queens need a quieter board and a heavier outline to stand out.
            is_small = self._points_per_square < 16
            dark = colours.PALE if is_small else colours.DARK
            self._stamp("dark squares", shapes.chequer(size), centre, dark, layer=0)
            self._shade_attacks()
            self._stamp("blocked", shapes.SQUARE, blocked, colours.BLOCKED)
            self._stamp("crosses", shapes.CROSS, blocked, colours.LIGHT)
            outline = (0.05 if is_small else 0.01) * self._points_per_square
            self._stamp("queens", shapes.QUEEN, queens, colours.QUEEN, outline=outline)
        else:
            self._shade_attacks()
            self._scatter("blocked", shapes.SQUARE, blocked, colours.DARK)
            self._scatter("queens", shapes.DOT, queens, colours.QUEEN)
        if self.marks.costs:  # Lines between the queens would run through the numbers.
            return self._write_costs()
        conflicts = self.board.conflict_count()
        if conflicts == 0:
            return ""
        drawn, is_all = strokes(self.board)
        self._draw_conflicts(drawn)
        return "" if is_all else f"only some of {conflicts:,} conflicts are drawn"

    def outline_regions(self) -> None:
        """Draw a level's heavy borders, and the letter of each piece of a region if it fits."""
        side = self._points_per_square
        width = min(side / 7, 1 + side / 20, 3.5)
        self._outline("borders", regions.borders(self.board), colours.QUEEN, width)
        if (font := min(0.42 * side, 3 + 0.16 * side)) < SMALLEST_FONT:
            return
        up = -1 if self._is_upright else 1
        for (row, column), letter in regions.labels(self.board):
            x, y = self.placement.transform((column - 0.4, row + 0.39 * up))
            label = self.ax.text(x, y, letter, fontsize=font, in_layout=False, label="_letter")
            label.set(ha="left", va="top", color=colours.QUEEN)

    def _paint_level(self, queens: Points, struck: Points) -> None:
        """Marks are crosses and dots here, since a shaded square would hide its region."""
        paths, fills = zip(*regions.fills(self.board), strict=True)
        self._add_paths("regions", paths, facecolors=fills, edgecolors=fills, linewidths=0.3)
        seam = min(self._points_per_square / 50, 0.6)
        self._outline("seams", shapes.grid(self.board.size), colours.QUEEN + "55", seam)
        self.outline_regions()
        if self.marks.attacked:
            attacked = {*self.board.attacked()} - {*self.board.queens, *self.board.blocked}
            self._stamp("attacked", shapes.DOT, _points(Squares.of(attacked)), colours.QUEEN, 0.15)
        self._stamp("crosses", shapes.CROSS, struck, colours.QUEEN, 0.6)
        outline = 0.01 * self._points_per_square
        self._stamp("queens", shapes.QUEEN, queens, colours.QUEEN, 0.8, outline=outline)

    def _outline(self, name: str, path: Path, colour: str, width: float) -> None:
        self._add_paths(name, [path], facecolors="none", edgecolors=colour, linewidths=width)

    def _add_paths(self, name: str, paths: Sequence[Path], **style: Any) -> None:
        """Add paths that span the whole board, so that they turn over when its rows do."""
        onto_squares = Affine2D().scale(1, -1).translate(*self._centre[0])
        transform = onto_squares + self.placement + self.ax.transData
        layer = PathCollection(paths, transform=transform, label=f"_{name}", zorder=1, **style)
        layer.set(capstyle="round", joinstyle="round", clip_on=False, in_layout=False)
        self.ax.add_collection(layer, autolim=False)

    def _shade_attacks(self) -> None:
        if not self.marks.attacked:
            return
        size, attacked = self.board.size, _points(self.board.attacked())
        if size > MAX_CHEQUERED:
            opacity = numpy.zeros((size, size))
            opacity[attacked[:, 1], attacked[:, 0]] = ATTACKED_OPACITY
            self._tint(colours.ATTACKED, opacity, "antialiased")
            return
        tint = to_hex((colours.ATTACKED, ATTACKED_OPACITY), keep_alpha=True)
        self._stamp("attacked", shapes.SQUARE, attacked, tint)
        # In grey, a shaded light square could pass for a plain dark one.
        self._stamp("corners", shapes.CORNER, attacked, colours.QUEEN)

    def _write_costs(self) -> str:
        """Write each move's cost in its square, and frame the best moves if they gain anything."""
        board, costs = self.board, self.board.move_costs(self.marks.moves_by)
        is_move = numpy.ones(costs.shape, bool)
        for taken in (board.queens, board.blocked):
            is_move[tuple(taken.array().T)] = False
        if not is_move.any():
            return ""
        font = self._points_per_square * min(0.42, 1.05 / len(str(costs[is_move].max())))
        if font < SMALLEST_FONT:
            return "the costs are too small to write"
        for row, column in numpy.argwhere(is_move):
            x, y = self.placement.transform((column, row))
            label = self.ax.text(x, y, str(costs[row, column]), fontsize=font, in_layout=False)
            label.set(ha="center", va="center_baseline", color=colours.QUEEN)
        if (least := costs[is_move].min()) < board.conflict_count():
            best = numpy.argwhere(is_move & (costs == least))[:, ::-1]
            self._stamp("best moves", shapes.FRAME, best, colours.QUEEN)
        return ""

    def _stamp(
        self,
        name: str,
        shape: Path,
        points: Points,
        colour: str,
        scale: float = 1,
        layer: int = 1,
        outline: float = 0,
    ) -> None:
        """Draw one shape at many points, upright whichever way the rows run."""
        if len(points) == 0:
            return
        side = scale * self._side
        upright = Affine2D().scale(side, -side if self.ax.yaxis_inverted() else side)
        stamps = PathCollection(
            [shape.transformed(upright)],
            offsets=self.placement.transform(points),
            offset_transform=self.ax.transData,
            transform=AffineDeltaTransform(self.ax.transData),  # type: ignore[arg-type]
            # Given one colour, matplotlib would move each stamp to the nearest whole pixel.
            facecolors=[colour, colour],
            edgecolors=colour if outline else "none",
            linewidths=outline,
            joinstyle="round",
            label=f"_{name}",
            zorder=layer,
            in_layout=False,
        )
        self.ax.add_collection(stamps, autolim=False)

    def _scatter(self, name: str, shape: Path, points: Points, colour: str) -> None:
        """Mark squares of a large board with dots or, if there are too many, with shades."""
        size = self.board.size
        if len(points) <= MAX_DOTS:
            share = 1 / 70 if len(points) <= 300 else 1 / 140
            self._stamp(name, shape, points, colour, max(size * share, 1))
            return
        # A bin is two points wide, so that none falls between two pixels.
        bins = min(math.ceil(size * self._points_per_square / 2), size, MAX_BINS)
        x, y = points.T * bins // size
        tally = numpy.bincount(y * bins + x, minlength=bins * bins).reshape(bins, bins)
        self._tint(colour, numpy.where(tally, 0.15 + 0.85 * tally / tally.max(), 0), "none")

    def _tint(self, colour: str, opacity: NDArray[Any], interpolation: str) -> None:
        """Lay one colour over the whole board, as an image."""
        size = self.board.size
        image = numpy.empty((*opacity.shape, 4))
        image[..., :3] = to_rgb(colour)
        image[..., 3] = opacity
        (x0, y0), (x1, y1) = self.placement.transform([(-0.5, -0.5), (size - 0.5, size - 0.5)])
        limits = {"xlim": self.ax.get_xlim(), "ylim": self.ax.get_ylim()}
        extent = (x0, x1, y0, y1)
        self.ax.imshow(image, extent=extent, origin="lower", interpolation=interpolation, zorder=1)
        self.ax.set(**limits)

    def _draw_conflicts(self, drawn: list[Stroke]) -> None:
        """Draw the conflicts, with a dot on each queen and an arrowhead where one wraps."""
        thickness = max(0.06, self.board.size / 400)
        points = thickness * self._points_per_square
        parts = [(part, stroke.is_dashed) for stroke in drawn for part in stroke.parts]
        ends = numpy.array([(stroke.parts[0][0], stroke.parts[-1][-1]) for stroke in drawn])
        arrows = [
            arrow
            for stroke in drawn
            if len(stroke.parts) > 1
            for arrow in _arrows(stroke, thickness)
        ]
        # The pale edge keeps a line in sight where it crosses a queen.
        for name, colour, weight in (("edges", "white", 1.7), ("conflicts", colours.CONFLICT, 1)):
            dashes = (0, (2.2 / weight, 1.1 / weight))  # These are in widths of the line.
            lines = LineCollection(
                [self.placement.transform(part) for part, _ in parts],
                colors=colour,
                linewidths=weight * points,
                linestyles=[dashes if is_dashed else "solid" for _, is_dashed in parts],
                joinstyle="round",
                label=f"_{name}",
                zorder=2,
            )
            self.ax.add_collection(lines, autolim=False)
            dot = (weight + 1.7) * thickness
            self._stamp("ends", shapes.DOT, ends.reshape(-1, 2), colour, dot, layer=2)
            if arrows:
                heads = PathCollection(arrows, color=colour, linewidths=(weight - 1) * points)
                heads.set(transform=self.placement + self.ax.transData, zorder=2, label="_arrows")
                self.ax.add_collection(heads, autolim=False)

    @property
    def _centre(self) -> Points:
        return numpy.full((1, 2), (self.board.size - 1) / 2)

    @property
    def _is_upright(self) -> bool:
        """Whether row 0 comes out at the top."""
        return bool(self.ax.yaxis_inverted() == (self.placement.get_matrix()[1, 1] > 0))

    @property
    def _side(self) -> float:
        """The side of a square, in the units of the axes."""
        return float(self.placement.get_matrix()[0, 0])

    @property
    def _points_per_square(self) -> float:
        return self._side * points_per_unit(self.ax)


def _points(squares: Squares) -> Points:
    return squares.array()[:, ::-1]


def _arrows(stroke: Stroke, thickness: float) -> list[Path]:
    """The arrowheads of an attack that wraps: where it leaves the board, and where it enters."""
    (start, leaving), (entering, _) = numpy.array(stroke.parts)
    way = (leaving - start) / numpy.hypot(*(leaving - start))
    length = 5 * thickness
    turned = shapes.ARROWHEAD.transformed(Affine2D().scale(length).rotate(math.atan2(*way[::-1])))
    tips = leaving, entering + 1.3 * length * way
    return [turned.transformed(Affine2D().translate(*tip)) for tip in tips]
