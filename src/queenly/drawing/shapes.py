"""The outlines that pictures are made of. A square is one unit wide, and y points up."""

import cmath
from collections.abc import Sequence

from matplotlib.path import Path

Point = tuple[float, float]


def polygon(corners: Sequence[Point]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def rectangle(left: float, bottom: float, right: float, top: float) -> Path:
    return polygon([(left, bottom), (right, bottom), (right, top), (left, top)])


def disc(centre: Point, radius: float) -> Path:
    """A polygon that passes for a circle. True curves make a sheet far slower to save as PDF."""
    rim = (complex(*centre) + cmath.rect(radius, cmath.tau * i / 24) for i in range(24))
    return polygon([(point.real, point.imag) for point in rim])


def chequer(size: int) -> Path:
    """The dark squares of a board centred on the origin. As in chess, the bottom left is one."""
    half = size / 2
    # The two sets of stripes wind opposite ways, so they cancel where they cross.
    rows = [rectangle(-half, y - half, half, y + 1 - half) for y in range(0, size, 2)]
    columns = [rectangle(x + 1 - half, -half, x - half, half) for x in range(1, size, 2)]
    return Path.make_compound_path(*rows, *columns)


def grid(size: int) -> Path:
    """The lines between the squares of a board centred on the origin."""
    half = size / 2
    ends = [[(at - half, -half), (at - half, half)] for at in range(1, size)]
    ends += [[(y, x) for x, y in line] for line in ends]
    return Path.make_compound_path(*map(Path, ends))


def as_svg(shape: Path) -> str:
    """A shape of straight edges as the `d` of an SVG path, where y points down."""
    return " ".join(
        f"{'M' if code == Path.MOVETO else ''}{x:.3f},{-y:.3f}"
        for (x, y), code in shape.iter_segments(simplify=False)
        if code != Path.CLOSEPOLY
    )


def _symmetric(right_side: Sequence[Point]) -> Path:
    return polygon([*right_side, *((-x, y) for x, y in reversed(right_side))])


def _bar(half_length: float, y: float, radius: float) -> list[Path]:
    ends = [disc((x, y), radius) for x in (-half_length, half_length)]
    return [rectangle(-half_length, y - radius, half_length, y + radius), *ends]


_SPIKES = [(0.35, 0.2), (0.325, 0.21), (0.165, 0.01), (0.192, 0.295), (0.168, 0.3), (0.06, 0.035)]
_PEARLS = [(-0.338, 0.205), (-0.18, 0.3), (0, 0.34), (0.18, 0.3), (0.338, 0.205)]

QUEEN = Path.make_compound_path(
    _symmetric([(0.215, -0.18), *_SPIKES, (0.012, 0.34)]),
    *(disc(pearl, 0.054) for pearl in _PEARLS),
    *_bar(0.2, -0.235, 0.03),
    *_bar(0.245, -0.335, 0.045),
)

_ARM = [(0.27, 0.2), (0.2, 0.27), (0, 0.07)]
CROSS = _symmetric([*((x, -y) for x, y in reversed(_ARM)), (0.07, 0), *_ARM])
SQUARE = rectangle(-0.5, -0.5, 0.5, 0.5)
# The inner outline winds the other way, and so cuts a hole.
FRAME = Path.make_compound_path(
    rectangle(-0.42, -0.42, 0.42, 0.42), rectangle(0.36, -0.36, -0.36, 0.36)
)
CORNER = polygon([(-0.5, 0.5), (-0.5, 0.22), (-0.22, 0.5)])
DOT = disc((0, 0), 0.5)
# It points right, with its tip on the origin.
ARROWHEAD = polygon([(0, 0), (-1, 0.45), (-1, -0.45)])
