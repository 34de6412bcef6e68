import hashlib
from itertools import islice, product

import pytest

from queenly import QueenlyError, generate, hints
from queenly.search.generating import regions

HARDEST = {"easy": set(), "medium": {"crowding"}, "hard": {"crowding", "group"}}


def some(number, size, level, seed=1):
    return list(islice(generate("regions", size, level=level, seed=seed), number))


def plain_count(rows, columns=(), taken=""):
    """Backtracking a row at a time, which gives up once a region lies wholly behind it."""
    if len({*taken, *"".join(rows[len(columns) :])}) < len(rows):
        return 0
    if len(columns) == len(rows):
        return 1
    return sum(
        plain_count(rows, (*columns, column), taken + letter)
        for column, letter in enumerate(rows[len(columns)])
        if column not in columns and letter not in taken
        if not columns or abs(column - columns[-1]) > 1
    )


def pieces(rows):
    """The size of each connected piece of each region."""
    unseen = set(product(range(len(rows)), repeat=2))
    while unseen:
        piece = [unseen.pop()]
        for row, column in piece:
            for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
                if (r, c) in unseen and rows[r][c] == rows[row][column]:
                    unseen.remove((r, c))
                    piece.append((r, c))
        yield len(piece)


@pytest.mark.parametrize(
    ("size", "level", "number"),
    [*product([5, 8], HARDEST, [1]), (11, "medium", 1), (15, "easy", 1)],
)
def test_a_level_keeps_every_promise(size, level, number):
    for board in some(number, size, level):
        areas = list(pieces(board.regions))
        assert len(areas) == size
        assert 2 * max(areas) <= size * size
        assert min(areas) > 1 or level == "easy"
        assert (board.queens, board.blocked) == ((), ())
        assert size > 11 or plain_count(board.regions) == 1
        chain = hints(board)
        assert sum(step.kind == "forced" for step in chain) == size
        kinds = {step.kind for step in chain} - {"forced", "confined"}
        assert kinds <= HARDEST[level]
        assert level == "easy" or max(HARDEST[level]) in kinds


def test_a_seed_gives_the_same_levels_on_every_machine():
    rows = [board.regions for level in HARDEST for board in some(2, 6, level)]
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:16] == "84c23edd86455869"
    assert some(1, 9, "easy", seed=None) != some(1, 9, "easy", seed=None)


def test_a_mirror_image_with_other_letters_is_no_new_level(monkeypatch):
    (level,) = some(1, 5, "easy")
    backwards = str.maketrans("ABCDE", "EDCBA")
    image = type(level)(5, regions=[row[::-1].translate(backwards) for row in level.regions])
    tries = iter([level, None, image])
    monkeypatch.setattr(regions._Painting, "finish", lambda _: next(tries, None))
    with pytest.raises(QueenlyError, match=r"too few easy region levels of size 5.*only 1,"):
        some(2, 5, "easy")
