"""One step as a frame of an animation. Pillow draws it, many times faster than a figure would."""

import math
import textwrap
from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path

import matplotlib
import numpy
from matplotlib.transforms import Affine2D
from PIL import Image, ImageColor, ImageDraw, ImageFont

from queenly.board import Board, Square
from queenly.drawing import colours, shapes
from queenly.lessons import Step
from queenly.lessons.lesson import MAX_POPULATION, Lesson, Playback
from queenly.notation.naming import column_name, row_name

BOARD, MARGIN, HEADING, CAPTION, ASIDE = 448, 32, 34, 92, 340  # Pixels.
PAPER, GIVEN, CHOSEN = "white", "#f2cf6b", "#5ba7fb"
GOOD, FRESH, FOCUS = "#6fd6b1", "#ffb38a", "#1f5fae"
INK, BAD = colours.QUEEN, colours.CONFLICT


def palette() -> Image.Image:
    """Make a palette of each ground colour, and of its blends with each ink for smooth edges."""
    grounds = (PAPER, colours.LIGHT, colours.DARK, colours.BLOCKED, GIVEN, CHOSEN, GOOD, FRESH)
    shades = dict.fromkeys(
        tuple(round(a + (b - a) * share / 4) for a, b in zip(ground, ink, strict=True))
        for ground in map(ImageColor.getrgb, grounds)
        for ink in map(ImageColor.getrgb, (INK, BAD, FOCUS, colours.FRAME))
        for share in range(5)
    )
    image = Image.new("P", (1, 1))
    image.putpalette(list(chain(*shades)))
    return image


@cache
def _font(pixels: int, weight: str = "") -> ImageFont.FreeTypeFont:
    file = Path(matplotlib.get_data_path(), "fonts", "ttf", f"DejaVuSans{weight}.ttf")
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)


def _queen_mask(side: int) -> Image.Image:
    large = 4 * side
    mask = Image.new("L", (large, large))
    placement = Affine2D().scale(large, -large).translate(large / 2, large / 2)
    for outline in shapes.QUEEN.to_polygons(placement):
        ImageDraw.Draw(mask).polygon(numpy.ravel(outline).tolist(), 255)
    return mask.reduce(4)


class FramePainter:
    """Paints each step over what all the frames share: the title and the empty board."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.size = lesson, lesson.board.size
        self.side = side = max(BOARD // self.size, 24)
        self.span = side * self.size
        self.queen = _queen_mask(side)
        self.population: tuple[Board, ...] = ()  # The latest.
        width = self.span + 2 * MARGIN + ASIDE * (lesson.algorithm.name == "genetic")
        self.empty = Image.new("RGB", (width, HEADING + MARGIN + self.span + CAPTION), PAPER)
        self.pen = ImageDraw.Draw(self.empty)
        self._title(lesson.title)
        for line in range(self.size):
            x, y = self._centre((line, line))
            for at, name in ((x, HEADING + MARGIN / 2), column_name), ((MARGIN / 2, y), row_name):
                self.pen.text(at, name(lesson.reading, line), colours.FRAME, _font(14), "mm")
            for square in ((line, column) for column in range(self.size)):
                from_bottom = line if lesson.origin == "lower" else self.size - 1 - line
                self._fill(
                    [square], colours.LIGHT if (from_bottom + square[1]) % 2 else colours.DARK
                )
        self._fill(lesson.board.blocked, colours.BLOCKED)
        self._cross(lesson.board.blocked, colours.LIGHT, 0.22)
        if not (lesson.algorithm.is_local and len(lesson.board.queens) == self.size):
            self._fill(lesson.board.queens, GIVEN)

    def frame(self, playback: Playback, step: Step, words: tuple[str, str]) -> Image.Image:
        frame = self.empty.copy()
        self.pen = ImageDraw.Draw(frame)
        here = [step.square] if step.square else []
        self._fill(step.board.queens if step.kind == "solution" else (), GOOD)
        self._fill(here if step.kind in ("place", "move", "greedy", "pick") else (), CHOSEN)
        self._fill(step.struck, FRESH)
        self._cross(playback.struck(step.board), BAD, 0.15)
        self._costs(step)
        self._join(step.board.conflicts(), BAD, 1 if step.kind in ("weigh", "stuck") else 3)
        for start, ink in (step.attacker, BAD), (step.origin, FOCUS):
            self._join([(start, step.square)] if start and step.square else (), ink, 5)
        for queen in step.board.queens:
            frame.paste(INK, self._corner(queen), self.queen)
        if step.kind in ("reject", "refuse"):
            self._fill(here, BAD)
            self._cross(here, PAPER, 0.22)
        for square in here:
            self._outline(square, square, INK)
        for line in step.arc or ([] if step.line is None else [step.line]):
            ends = [(end, line) if self.lesson.axis else (line, end) for end in (0, self.size - 1)]
            self._outline(ends[0], ends[1], BAD if step.kind == "dead end" else FOCUS)
        self.population = step.population or self.population
        self._population(self.population[:MAX_POPULATION])
        self._caption(*words)
        self.footnote(frame, " · ".join(playback.totals()), colours.FRAME)
        return frame

    def footnote(self, frame: Image.Image, words: str, ink: str) -> None:
        self.pen.rectangle((0, frame.height - 24, *frame.size), PAPER)
        self.pen.text((frame.width / 2, frame.height - 13), words, ink, _font(14), "mm")

    def _title(self, title: str) -> None:
        """Write the title on one line or, if its settings make it too long, smaller on two."""
        font, width = _font(17, "-Bold"), self.empty.width
        if font.getlength(title) > width - 16:
            font, title = _font(13, "-Bold"), textwrap.fill(title, width // 8, max_lines=2)
        self.pen.text((width / 2, HEADING / 2 + 4), title, INK, font, "mm", 2, "center")

    def _caption(self, deed: str, why: str) -> None:
        x, y = self.empty.width / 2, HEADING + MARGIN + self.span + 18
        self.pen.text((x, y), deed[0].upper() + deed[1:], INK, _font(18, "-Bold"), "mm")
        for number, line in enumerate(textwrap.wrap(why, self.empty.width // 8, max_lines=2)):
            self.pen.text((x, y + 22 + 17 * number), line, INK, _font(14), "mm")

    def _costs(self, step: Step) -> None:
        least = min(step.costs.values(), default=0)
        digits = len(str(max(step.costs.values(), default=0)))
        for square, cost in step.costs.items():
            if square not in step.board.queens:
                self._fill([square] if cost == least else (), GOOD)
                font = _font(self.side * 4 // max(9, 3 * digits), "-Bold" * (cost == least))
                self.pen.text(self._centre(square), str(cost), INK, font, "mm")

    def _population(self, boards: tuple[Board, ...]) -> None:
        across = 5
        pitch, drop = ASIDE // across, self.span // max(math.ceil(len(boards) / across), 6)
        span = min(pitch - 10, drop - 16)
        side = span / self.size
        for number, board in enumerate(boards):
            left = self.span + MARGIN + 16 + number % across * pitch
            top = HEADING + MARGIN + number // across * drop
            self.pen.rectangle((left, top, left + span, top + span), colours.LIGHT, colours.DARK)
            for row, column in board.queens:
                x, y = left + column * side, top + self._down(row) * side
                self.pen.ellipse((x, y, x + side, y + side), INK)
            under = left + span / 2, top + span + 8
            self.pen.text(under, str(board.conflict_count()), INK, _font(12), "mm")

    def _down(self, row: int) -> int:
        return self.size - 1 - row if self.lesson.origin == "lower" else row

    def _corner(self, square: Square) -> tuple[int, int]:
        return MARGIN + square[1] * self.side, HEADING + MARGIN + self._down(square[0]) * self.side

    def _centre(self, square: Square) -> tuple[float, float]:
        x, y = self._corner(square)
        return x + self.side / 2, y + self.side / 2

    def _fill(self, squares: Iterable[Square], ink: str) -> None:
        for x, y in map(self._corner, squares):
            self.pen.rectangle((x, y, x + self.side - 1, y + self.side - 1), ink)

    def _outline(self, one: Square, other: Square, ink: str) -> None:
        (left, top), (x, y) = sorted(map(self._corner, (one, other)))
        self.pen.rectangle((left, top, x + self.side - 1, y + self.side - 1), None, ink, 3)

    def _cross(self, squares: Iterable[Square], ink: str, reach: float) -> None:
        arm, width = reach * self.side, max(self.side // 16, 2)
        for x, y in map(self._centre, squares):
            self.pen.line((x - arm, y - arm, x + arm, y + arm), ink, width)
            self.pen.line((x - arm, y + arm, x + arm, y - arm), ink, width)

    def _join(self, pairs: Iterable[tuple[Square, Square]], ink: str, width: int) -> None:
        for pair in pairs:
            self.pen.line(list(map(self._centre, pair)), ink, width)
