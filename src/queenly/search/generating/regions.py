"""Levels of the region puzzle, painted with rectangular strokes as a person would draw them.

Each region starts as one queen of a random solution. A stroke is kept only if the steps of the
wanted level still solve the puzzle. Those steps lose no solution, so they also prove it unique.
Only integers decide anything here, so that a seed gives the same level on every machine.
"""

from collections.abc import Iterator
from math import isqrt
from random import Random
from typing import NamedTuple

from queenly.board import Board
from queenly.errors import QueenlyError, one_of
from queenly.search.generating.canvas import Canvas
from queenly.search.generating.distinct import distinct
from queenly.search.reasoning.levels import LEVELS, reasoned
from queenly.search.reasoning.positions import Position, members, union
from queenly.search.reasoning.steps import Deduction, crowding, forced, groups

MIN_SIZE, MAX_SIZE = 5, 15
PATIENCE = 500  # So many tries in a row with no new level end a batch.
LARGEST_GROUP = 3  # Of the lines that a hard level asks a player to weigh at once.

# What a stroke is worth. These were set by eye, beside levels that people made.
CORNER = 100  # The cost of each turn of a border. More gives plainer shapes.
BULK = 600  # The worth of the fourth root of a region's area. More gives fewer tiny regions.
COVER = 300  # The worth of each square that had no region.
DRIFT = 130  # The most that a stroke may cost if it only moves towards a harder level.

# How long each stage goes on. Past these, a fresh start is quicker than more tries.
MISSES = 12  # Strokes in a row that a growing region may have refused.
PATCHES, TWISTS, TOUCHES = 15, 40, 4  # Strokes a square: to fill gaps, to harden, and to tidy.


class Brushstroke(NamedTuple):
    """The regions after a stroke, how much better they look, and how many squares they gained."""

    regions: tuple[int, ...]
    beauty: int = 0
    covered: int = 0


def random_levels(size: int, level: str, random: Random) -> Iterator[Board]:
    one_of(level, LEVELS, "a level")
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise QueenlyError(
            f"region levels are made in sizes from {MIN_SIZE} to {MAX_SIZE}, not {size:,}."
        )
    canvas = Canvas(size)
    return distinct(
        lambda: _Painting(canvas, level, random).finish(),
        _shapes,
        PATIENCE,
        f"{level} region levels of size {size}",
    )


def _shapes(level: Board) -> tuple[int, ...]:
    """What a level shares with its rotations and mirror images, whatever their letters."""
    texts = ("".join(image.regions or ()) for image in level.symmetries())
    return min(tuple(map(text.index, text)) for text in texts)


class _Painting:
    """One try at a level. At every moment, the steps of that level solve what is painted."""

    def __init__(self, canvas: Canvas, level: str, random: Random) -> None:
        self._canvas, self._level, self._random = canvas, level, random
        self._queens = self._regions = canvas.random_solution(random)
        self._gaps = canvas.whole & ~union(self._regions)
        # How often a player should need the level's own kind of step.
        self._wanted = 0 if level == "easy" else (canvas.size + 1) // 4
        self._refused: set[tuple[int, ...]] = set()

    def finish(self) -> Board | None:
        """The level, or `None` if this try fails."""
        if self._level != "easy" and not self._double_each_square():
            return None
        self._grow()
        self._patch()
        if self._gaps or not self._harden():
            return None
        self._tidy()
        return self._canvas.level(self._regions)

    def _double_each_square(self) -> bool:
        """A region of one square gives its queen away."""
        for region in self._shuffled(list(range(self._canvas.size))):
            squares = self._shuffled(self._beside(region, self._gaps))
            if not any(self._keep(self._stroke(region, 1 << square)) for square in squares):
                return False
        return True

    def _grow(self) -> None:
        """Spread the regions over the gaps, small ones more often, until none can go further."""
        misses = [0] * self._canvas.size
        while growing := [
            region
            for region, squares in enumerate(self._regions)
            if misses[region] < MISSES and self._canvas.widened(squares) & self._gaps
        ]:
            some = [self._random.choice(growing) for _ in range(3)]
            region = min(some, key=lambda region: self._regions[region].bit_count())
            edge = self._beside(region, self._gaps)
            starts = [self._random.choice(edge) for _ in range(4)]
            if misses[region] > MISSES // 2:
                brushes = [1 << square for square in starts]
            else:
                brushes = [self._brush(square) & self._gaps for square in starts]
            strokes = filter(None, (self._stroke(region, brush) for brush in brushes))
            is_kept = self._keep(max(strokes, key=lambda stroke: stroke.beauty, default=None))
            misses[region] = misses[region] // 2 if is_kept else misses[region] + 1

    def _patch(self) -> None:
        """Reach the last gaps across other regions, caring less and less how it looks."""
        canvas, area = self._canvas, self._canvas.size**2
        for tries in range(PATCHES * area):
            if not self._gaps:
                return
            square = self._random.choice(list(members(self._gaps)))
            brush = self._brush(square)
            touched = canvas.widened(brush)
            if near := [region for region, each in enumerate(self._regions) if each & touched]:
                stroke = self._stroke(self._random.choice(near), brush)
                slack = CORNER * (2 + tries // area)
                if stroke and stroke.beauty + COVER * stroke.covered > -slack:
                    self._keep(stroke)

    def _harden(self) -> bool:
        """Move borders until the level needs its own kind of step often enough."""
        needed = self._own_steps(self._regions)
        for stroke in self._retouches(TWISTS):
            if needed >= self._wanted:
                break
            if stroke.beauty > -2 * CORNER:
                steps = self._own_steps(stroke.regions)
                if steps > needed or (steps == needed and stroke.beauty > -DRIFT):
                    self._regions, needed = stroke.regions, steps
        return needed >= self._wanted

    def _tidy(self) -> None:
        """Straighten borders, where that leaves the level hard enough."""
        for stroke in self._retouches(self._random.randint(TOUCHES // 4, TOUCHES)):
            if stroke.beauty > 0 and self._own_steps(stroke.regions) >= self._wanted:
                self._regions = stroke.regions

    def _retouches(self, tries: int) -> Iterator[Brushstroke]:
        """Random strokes that leave no gap, from so many tries for each square."""
        for _ in range(tries * self._canvas.size**2):
            region = self._random.randrange(self._canvas.size)
            square = self._random.choice(self._beside(region, self._canvas.whole))
            if (stroke := self._stroke(region, self._brush(square))) and not stroke.covered:
                yield stroke

    def _beside(self, region: int, among: int) -> list[int]:
        squares = self._regions[region]
        return list(members(self._canvas.widened(squares) & among & ~squares))

    def _brush(self, square: int) -> int:
        return self._random.choice(self._canvas.brushes[square])

    def _shuffled(self, items: list[int]) -> list[int]:
        return self._random.sample(items, len(items))

    def _stroke(self, region: int, brush: int) -> Brushstroke | None:
        """Paint for one region. Whatever that cuts off from its queen becomes a gap.

        It is `None` if the regions would break a promise of their shape.
        """
        canvas, regions = self._canvas, list(self._regions)
        if brush & union(self._queens) & ~self._queens[region]:
            return None
        painted = canvas.connected(regions[region] | brush, regions[region])
        if painted == regions[region] or 2 * painted.bit_count() > canvas.size**2:
            return None
        beauty = covered = 0
        for index, old in enumerate(self._regions):
            if old & painted:
                new = (
                    painted
                    if index == region
                    else canvas.connected(old & ~painted, self._queens[index])
                )
                if new.bit_count() == 1 and self._level != "easy":
                    return None
                beauty += self._beauty(new) - self._beauty(old)
                covered += new.bit_count() - old.bit_count()
                regions[index] = new
        return Brushstroke(tuple(regions), beauty, covered)

    def _beauty(self, squares: int) -> int:
        return isqrt(isqrt(BULK**4 * squares.bit_count())) - CORNER * self._canvas.corners(squares)

    def _keep(self, stroke: Brushstroke | None) -> bool:
        """Make the stroke, if the level can still be reasoned out with no group."""
        if stroke is None or stroke.regions in self._refused:
            return False
        if not reasoned(self._canvas.position(stroke.regions), self._level).is_solved:
            self._refused.add(stroke.regions)
            return False
        self._regions, self._gaps = stroke.regions, self._canvas.whole & ~union(stroke.regions)
        return True

    def _own_steps(self, regions: tuple[int, ...]) -> int:
        """How often easier steps run out and the level's own are needed, or -1 if none helps."""
        position, count = self._canvas.position(regions), 0
        easier = "medium" if self._level == "hard" else "easy"
        while not (position := reasoned(position, easier)).is_solved:
            if not (step := next(_OWN_STEPS[self._level](position), None)):
                return -1
            position, count = position.without(step.struck), count + 1
        return count


def _small_groups(position: Position) -> Iterator[Deduction]:
    return (step for step in groups(position) if len(step.lines) <= LARGEST_GROUP)


_OWN_STEPS = {"easy": forced, "medium": crowding, "hard": _small_groups}
