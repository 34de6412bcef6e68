"""How a level looks: a pastel for each region, heavy borders between them, and their letters.

Paths are centred on the origin with y up, like those of `shapes`.
"""

from collections.abc import Iterator
from itertools import combinations, groupby, product

from matplotlib.path import Path

from queenly.board import Board, Square
from queenly.drawing import shapes
from queenly.drawing.colours import PASTELS

SPARE_PASTELS = 1  # A little choice keeps neighbours apart, and more brings in duller colours.


def pastels(board: Board) -> dict[str, str]:
    """Each region's colour, by its letter.

    Neighbours get colours of different lightness, which is what survives both grey print and
    colour blindness. Two regions swap colours for as long as that helps.
    """
    rows = _rows(board)
    letters = sorted(set("".join(rows)))
    neighbours: list[set[int]] = [set() for _ in PASTELS]
    for squares in _facing(rows):
        one, other = (letters.index(rows[row][column]) for row, column in squares)
        neighbours[one].add(other)
        neighbours[other].add(one)
    chosen = list(PASTELS)[: len(letters) + SPARE_PASTELS]

    def likeness(*regions: int) -> int:
        gaps = (
            abs(PASTELS[chosen[region]] - PASTELS[chosen[other]])
            for region in regions
            for other in neighbours[region]
        )
        return sum(100 if gap == 0 else 1 if gap < 10 else 0 for gap in gaps)

    is_improving = True
    while is_improving:
        is_improving = False
        for one, other in combinations(range(len(chosen)), 2):
            before = likeness(one, other)
            chosen[one], chosen[other] = chosen[other], chosen[one]
            if likeness(one, other) < before:
                is_improving = True
            else:
                chosen[one], chosen[other] = chosen[other], chosen[one]
    return dict(zip(letters, chosen, strict=False))


def fills(board: Board) -> list[tuple[Path, str]]:
    """Each region's squares as one path, with its colour."""
    colours, half = pastels(board), board.size / 2
    runs: dict[str, list[Path]] = {letter: [] for letter in colours}
    for index, row in enumerate(_rows(board)):
        left, top = -half, half - index
        for letter, run in groupby(row):
            right = left + len(list(run))
            runs[letter].append(shapes.rectangle(left, top - 1, right, top))
            left = right
    return [(Path.make_compound_path(*runs[letter]), colours[letter]) for letter in colours]


def borders(board: Board) -> Path:
    """The edges between regions, and the board's frame. Stroke them with round caps."""
    half = board.size / 2
    edges = [shapes.rectangle(-half, -half, half, half)]
    for (above, _), (row, column) in _facing(_rows(board)):
        x, y = column - half, half - row
        edges.append(Path([(x, y), (x + 1, y) if above < row else (x, y - 1)]))
    return Path.make_compound_path(*edges)


def labels(board: Board) -> list[tuple[Square, str]]:
    """Where the letters go: on the first square of every piece of every region."""
    rows = _rows(board)
    unseen = set(product(range(board.size), range(board.size)))
    found = []
    for first in sorted(unseen):
        if first not in unseen:
            continue
        letter, reached = rows[first[0]][first[1]], [first]
        found.append((first, letter))
        while reached:
            row, column = square = reached.pop()
            if square in unseen and rows[row][column] == letter:
                unseen.remove(square)
                reached += [(row + 1, column), (row - 1, column)]
                reached += [(row, column + 1), (row, column - 1)]
    return found


def _rows(board: Board) -> tuple[str, ...]:
    assert board.regions is not None
    return board.regions


def _facing(rows: tuple[str, ...]) -> Iterator[tuple[Square, Square]]:
    """Each pair of squares, side by side or one above the other, that lie in different regions."""
    for row, column in product(range(len(rows)), repeat=2):
        for r, c in ((row - 1, column), (row, column - 1)):
            if min(r, c) >= 0 and rows[r][c] != rows[row][column]:
                yield (r, c), (row, column)
