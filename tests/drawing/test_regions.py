"""Pictures of levels, and of boards under other rules."""

import json
import random
from itertools import combinations, product

import numpy
import pytest
from drawing.test_boards import captions, colour_reader, is_near, layers
from matplotlib.colors import to_rgb
from plain_rules import brute_force

from queenly import Board, QueenlyError, draw, heatmap
from queenly.drawing import colours, regions
from queenly.drawing.strokes import strokes

LEVEL = Board(5, regions=["AABBC", "ABBCC", "DDBCA", "DEEEA", "DDEEA"])  # A is in two pieces.

# How light is seen with no red, green or blue cones (Machado, Oliveira and Fernandes, 2009).
LUMINANCE = (0.2126, 0.7152, 0.0722)
EYES = {
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.28, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
    "grey print": [LUMINANCE] * 3,
}


def lab(colour, eye=None):
    """CIE L*a*b*, in which a distance of about 2 can just be seen."""
    light = ((numpy.array(to_rgb(colour)) + 0.055) / 1.055) ** 2.4
    light = numpy.clip(EYES[eye] @ light, 0, 1) if eye else light
    to_xyz = numpy.array([(0.4124, 0.3576, 0.1805), LUMINANCE, (0.0193, 0.1192, 0.9505)])
    x, y, z = numpy.cbrt(to_xyz @ light / to_xyz.sum(axis=1))
    return numpy.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def patchwork(size, seed):
    """A level whose squares each belong to the nearest of some random ones."""
    centres = random.Random(seed).sample(
        [complex(*s) for s in product(range(size), repeat=2)], size
    )
    nearest = (
        [min(range(size), key=lambda i: abs(centres[i] - complex(r, c))) for c in range(size)]
        for r in range(size)
    )
    return Board(size, regions=nearest)


def neighbours(level):
    lines = [*level.regions, *zip(*level.regions, strict=True)]
    return {frozenset(line[at : at + 2]) for line in lines for at in range(level.size - 1)} - {
        frozenset(letter) for row in level.regions for letter in row
    }


def test_the_pastels_differ_and_a_queen_stands_out_on_each():
    assert len(colours.PASTELS) == 26
    for pastel, lightness in colours.PASTELS.items():
        assert lab(pastel)[0] == pytest.approx(lightness, abs=0.6)
        assert lightness - lab(colours.QUEEN)[0] > 50
    for one, other in combinations(colours.PASTELS, 2):
        assert numpy.linalg.norm(lab(one) - lab(other)) > 11


@pytest.mark.parametrize("eye", EYES)
def test_neighbouring_regions_differ_to_every_eye(eye):
    seen = {pastel: lab(pastel, eye) for pastel in colours.PASTELS}
    for level in (patchwork(size, size) for size in (4, 7, 9, 11, 15, 26)):
        pastels = regions.pastels(level)
        assert len(set(pastels.values())) == level.size
        for one, other in neighbours(level):
            assert numpy.linalg.norm(seen[pastels[one]] - seen[pastels[other]]) > 5


def test_nearly_all_neighbours_in_the_public_levels_differ_in_grey(shared):
    gaps = []
    for entry in json.loads((shared / "data" / "region-levels.json").read_text(encoding="utf-8")):
        level = Board(len(entry["rows"]), regions=entry["rows"])
        greys = {letter: colours.PASTELS[fill] for letter, fill in regions.pastels(level).items()}
        gaps += [greys[one] - greys[other] for one, other in neighbours(level)]
    assert gaps.count(0) < len(gaps) / 200


@pytest.mark.parametrize("origin", ["upper", "lower"])
def test_a_level_shows_its_regions_borders_letters_and_marks(origin):
    board = Board(5, [(1, 1)], [(4, 4)], regions=LEVEL.regions)
    (ax,) = draw(board, origin=origin, attacked=True).axes
    colour_at, pastels = colour_reader(ax), regions.pastels(board)
    for row, column in product(range(5), repeat=2):
        letter = board.regions[row][column]
        assert is_near(colour_at(column + 0.4, row), pastels[letter])
        is_marked = (row, column) in {(1, 1), (4, 4), *board.attacked()}
        assert is_near(colour_at(column, row), colours.QUEEN if is_marked else pastels[letter])
        for r, c in ((row + 1, column), (row, column + 1)):
            if max(r, c) < 5:
                is_heavy = is_near(colour_at((column + c) / 2, (row + r) / 2), colours.QUEEN)
                assert is_heavy == (board.regions[r][c] != letter)
    letters = [(text.get_text(), *map(round, text.get_position()[::-1])) for text in ax.texts]
    assert letters == [("A", 0, 0), ("B", 0, 2), ("C", 0, 4), ("D", 2, 0), ("A", 2, 4), ("E", 3, 1)]


@pytest.mark.parametrize("origin", ["upper", "lower"])
def test_a_sheet_of_levels(origin):
    (ax,) = draw([LEVEL, LEVEL.symmetries()[1]], origin=origin).axes
    assert ax.get_title() == "2 levels on 5×5"
    left, top = ax.patches[0].get_xy()
    first_row = top + (0.12 if origin == "upper" else 0.92)
    assert is_near(colour_reader(ax)(left + 0.9, first_row), regions.pastels(LEVEL)["C"])


@pytest.mark.parametrize(
    "queens, parts",
    [
        ([(0, 1), (3, 5)], [[(1, 0), (-0.5, 1.5)], [(6.5, 1.5), (5, 3)]]),
        ([(1, 3), (6, 1)], [[(3, 1), (1.5, -0.5)], [(1.5, 6.5), (1, 6)]]),
        ([(1, 1), (6, 6)], [[(1, 1), (6, 6)]]),
    ],
)
def test_a_wrapped_attack_leaves_one_edge_and_enters_at_the_other(queens, parts):
    (ax,) = draw(Board(7, queens, rules="toroidal")).axes
    assert numpy.array_equal(layers(ax, "conflicts")[0].get_segments(), parts)
    assert bool(layers(ax, "arrows")) == (len(parts) == 2)
    assert ax.get_title().endswith(", toroidal rules")


@pytest.mark.parametrize("rules", ["queens", "toroidal", "superqueens", "regions"])
def test_two_queens_are_joined_just_when_they_attack_each_other(rules):
    empty = LEVEL if rules == "regions" else Board(5, rules=rules)
    for one, other in combinations(product(range(5), repeat=2), 2):
        board = empty.place(*one).place(*other)
        ends = [(s.parts[0][0][::-1], s.parts[-1][-1][::-1]) for s in strokes(board)[0]]
        assert ends == list(board.conflicts())


def test_a_sheet_names_the_rules_of_its_boards():
    torus = Board.from_columns([0, 2, 4, 1, 3], rules="toroidal")
    assert draw([torus] * 2).axes[0].get_title() == "2 solutions on 5×5, toroidal rules"
    mixed = draw([torus, Board.from_columns([0, 2, 4, 1, 3])]).axes[0]
    assert [" ".join(caption.split()) for caption in captions(mixed)] == [
        "0 2 4 1 3, toroidal rules",
        "0 2 4 1 3",
    ]


@pytest.mark.parametrize(
    "board, place",
    [
        (Board(5, [(0, 0)], rules="toroidal"), None),
        (Board(6, blocked=[(1, 2)], rules="superqueens"), 3),
        (Board(5), 2),
        (LEVEL, None),
    ],
)
def test_heat_maps_agree_with_brute_force(board, place):
    found = brute_force(board, place)
    expected = numpy.zeros((board.size, board.size), int)
    for queens in found:
        expected[tuple(zip(*queens, strict=True))] += 1
    (ax,) = heatmap(board, place=place).axes
    assert found and (ax.images[0].get_array() == expected).all()
    assert f"out of {len(found):,}" in " ".join(ax.get_title().split())


@pytest.mark.parametrize(
    "board, place", [(Board(5, rules="toroidal"), None), (LEVEL, None), (6, 3)]
)
def test_samples_are_for_the_classic_rules(board, place):
    with pytest.raises(QueenlyError, match="only for the classic rules"):
        heatmap(board, place=place, samples=10)
