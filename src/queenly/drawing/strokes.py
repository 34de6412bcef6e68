"""The strokes that join queens who attack each other, worked out from the rules' lines."""

import math
from typing import Any, NamedTuple

import numpy
from matplotlib.bezier import BezierSegment
from numpy.typing import NDArray

from queenly.board import Board, Kind, Leap, Regions, Square, Straight, rules_of

MAX_STROKES = 200

Point = tuple[float, float]  # x is the column, and y the row.


class Stroke(NamedTuple):
    """An attack between two queens. One that wraps has two parts: out by an edge, and in again.

    It is dashed where the queens don't face each other: round an edge, or within a region.
    """

    parts: list[list[Point]]
    is_dashed: bool = False


def strokes(board: Board) -> tuple[list[Stroke], bool]:
    """Strokes between queens who follow each other on a line, and whether that is all of them."""
    queens, kinds = board.queens.array(), rules_of(board).kinds
    found = [_neighbours(board.size, kind, queens) for kind in kinds]
    kind_of = numpy.repeat(range(len(kinds)), [len(pairs) for pairs in found])
    pairs = numpy.concatenate(found)
    stride = max(math.ceil(len(pairs) / MAX_STROKES), 1)
    drawn: dict[tuple[Square, Square], Stroke] = {}
    for index, ends in zip(kind_of[::stride], queens[pairs[::stride]].tolist(), strict=True):
        one, other = map(tuple, ends)
        stroke = _stroke(board.size, kinds[index], one, other)
        if (one, other) not in drawn or not stroke.is_dashed:  # One stroke a pair: the plainest.
            drawn[one, other] = stroke
    return list(drawn.values()), stride == 1


def _neighbours(size: int, kind: Kind, queens: NDArray[Any]) -> NDArray[Any]:
    """The indices of each two queens who come one after the other on a line of this kind."""
    rows, columns = queens.T
    if isinstance(kind, Leap):
        down, across = kind.step
        places = rows * 2 * size + columns  # So wide that no step leads into the next row.
        reached = places + down * 2 * size + across
        firsts = numpy.flatnonzero(numpy.isin(reached, places))
        return numpy.stack([firsts, numpy.searchsorted(places, reached[firsts])], axis=1)
    if isinstance(kind, Straight):
        numbers = kind.number(size, rows, columns)
    else:
        numbers = numpy.array([ord(kind.rows[row][column]) for row, column in queens], int)
    # One plain sort, of line and index as one number, is far quicker than argsort.
    count = max(len(queens), 1)
    lines, order = divmod(numpy.sort(numbers * count + numpy.arange(len(queens))), count)
    firsts = numpy.flatnonzero(lines[:-1] == lines[1:])
    return numpy.stack([order[firsts], order[firsts + 1]], axis=1)


def _stroke(size: int, kind: Kind, one: Square, other: Square) -> Stroke:
    (y0, x0), (y1, x1) = one, other
    if isinstance(kind, Leap) and abs(y1 - y0) != abs(x1 - x0):
        # A knight jumps in an arc. Two straight legs would pass for a column and a row.
        bend = (x0, y1) if abs(y1 - y0) > abs(x1 - x0) else (x1, y0)
        arc = BezierSegment(numpy.array([(x0, y0), bend, (x1, y1)]))(numpy.linspace(0, 1, 17))
        return Stroke([[(x, y) for x, y in arc]])
    if isinstance(kind, Straight) and kind.wraps and x1 - x0 != (y1 - y0) * kind.step[1]:
        way = 1 if 2 * (y1 - y0) <= size else -1  # The shorter way round.
        dx, dy = way * kind.step[1], way * kind.step[0]
        leaving, entering = _to_edge(size, x0, y0, dx, dy), _to_edge(size, x1, y1, -dx, -dy)
        return Stroke([[(x0, y0), leaving], [entering, (x1, y1)]], is_dashed=True)
    return Stroke([[(x0, y0), (x1, y1)]], is_dashed=isinstance(kind, Regions))


def _to_edge(size: int, x: int, y: int, dx: int, dy: int) -> Point:
    """Where a diagonal from this square meets the edge of the board."""
    steps = min(size - 0.5 - at if way > 0 else at + 0.5 for at, way in ((x, dx), (y, dy)))
    return x + steps * dx, y + steps * dy
