"""What the symmetries of an empty board save of a count, and which placements they leave alone."""

from collections.abc import Iterator, Sequence

from queenly.counting.variants.layout import Case, Layout

Symmetry = Sequence[int]  # The square to which each square goes.


def symmetries(height: int, width: int, *, about_corner: bool = False) -> list[Symmetry]:
    """The 8 rotations and reflections of a square board, or the 4 of any other rectangle.

    Squares are numbered row by row, and the identity comes first. Those that move the squares
    alike, as on a single row, are given once. On a torus they may turn `about_corner`, and then
    leave square 0 in its place.
    """

    def both_ways(size: int) -> list[Sequence[int]]:
        return [range(size), [(about_corner - 1 - index) % size for index in range(size)]]

    found: list[Symmetry] = []
    for rows in both_ways(height):
        for columns in both_ways(width):
            found.append([row * width + column for row in rows for column in columns])
            if height == width:
                found.append([column * width + row for row in rows for column in columns])
    return list(dict.fromkeys(map(tuple, found)))


def middle_first(height: int, width: int, *, about_corner: bool = False) -> list[int]:
    """The squares, from the lines through the centre of the symmetries outwards.

    Of six orders of the orbits that were timed, this was the quickest under all three rules.
    """

    def distances(size: int) -> list[int]:
        return [min(i, size - i) if about_corner else abs(2 * i + 1 - size) for i in range(size)]

    keys = [sorted((down, across)) for down in distances(height) for across in distances(width)]
    return sorted(range(height * width), key=keys.__getitem__)


def reduced(
    layout: Layout,
    whole: Case,
    group: Sequence[Symmetry],
    order: Sequence[int],
    *,
    divides_again: bool,
) -> Iterator[Case]:
    """Cases that add up to the `whole`, whose open squares the `group` must map to themselves.

    The squares fall into orbits, taken in this `order`. Every placement has a first orbit on which
    it has queens. Of the ways to put queens on that orbit, those that are images of each other have
    equally many completions, so one of them is counted, with a weight. A lone queen on an axis
    leaves some symmetry unused, which `divides_again` takes up.
    """
    if len(group) == 1 or whole.queens <= 2:
        yield whole
        return
    left = whole.open
    for square in order:
        if not left >> square & 1:
            continue
        orbit = sorted({symmetry[square] for symmetry in group})
        left &= ~sum(1 << each for each in orbit)
        seen: set[frozenset[int]] = set()
        for queens, attacked in _placements(layout, orbit, whole.queens):
            if queens in seen:
                continue
            images = {_image(symmetry, queens) for symmetry in group}
            seen |= images
            case = Case(left & ~attacked, whole.queens - len(queens), whole.weight * len(images))
            if divides_again and len(queens) == 1:
                unused = [symmetry for symmetry in group if _image(symmetry, queens) == queens]
                yield from reduced(layout, case, unused, order, divides_again=False)
            else:
                yield case
        if not layout.has_room(left, whole.queens):
            return


def unmoved(layout: Layout, queens: int, symmetry: Symmetry) -> tuple[Layout, list[Case]]:
    """The placements on an empty board that a symmetry leaves as they are, as a smaller count.

    Such a placement is made of whole cycles of squares, so each cycle becomes one square, on the
    lines of them all. The squares that stay in place are the centre, or lie on a mirror, which is a
    line: a placement has at most one queen on them. The symmetry must move some square.
    """
    cycles = {frozenset(_cycle(symmetry, square)) for square in range(len(symmetry))}
    length = max(map(len, cycles))
    whole_cycles = [
        sorted(cycle) for cycle in cycles if len(cycle) == length and _is_safe(layout, cycle)
    ]
    through = []
    for cycle in sorted(whole_cycles):
        lines = {line for square in cycle for line in layout.through[square]}
        first = min(layout.through[square][0] for square in cycle)
        through.append([first, *lines - {first}])
    folded = Layout(through, families=1)
    cases = [Case(folded.everything, queens // length)] if queens % length == 0 else []
    if queens and (queens - 1) % length == 0:
        for square in (square for square, image in enumerate(symmetry) if square == image):
            taken = set(layout.through[square])
            spared = sum(taken.isdisjoint(lines) << number for number, lines in enumerate(through))
            cases.append(Case(spared, (queens - 1) // length))
    return folded, cases


def _image(symmetry: Symmetry, squares: frozenset[int]) -> frozenset[int]:
    return frozenset(symmetry[square] for square in squares)


def _cycle(symmetry: Symmetry, start: int) -> Iterator[int]:
    yield (square := start)
    while (square := symmetry[square]) != start:
        yield square


def _is_safe(layout: Layout, squares: frozenset[int]) -> bool:
    lines = [line for square in squares for line in layout.through[square]]
    return len(set(lines)) == len(lines)


def _placements(layout: Layout, squares: list[int], most: int) -> list[tuple[frozenset[int], int]]:
    """Each way to put from 1 to `most` queens on a few squares, with the squares they attack."""
    found: list[tuple[frozenset[int], int]] = [(frozenset(), 0)]
    for square in squares:
        attacks = layout.attacked_from(square)
        found += [
            (queens | {square}, attacked | attacks)
            for queens, attacked in found
            if len(queens) < most and not attacked >> square & 1
        ]
    return found[1:]
