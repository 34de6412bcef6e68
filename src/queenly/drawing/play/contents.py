"""All that the page is told of its puzzles: their lines, their chains of hints and their solutions.

The script knows no rule of its own. To it, a square is the number row * size + column.
"""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import groupby, product
from string import ascii_lowercase, digits
from typing import Any

from queenly.board import Board, Leap, Line, Regions, Square, lines
from queenly.drawing import colours, regions
from queenly.errors import QueenlyError
from queenly.hinting import hints
from queenly.search import solutions_up_to
from queenly.search.reasoning import check_puzzle, level_of

MAX_SOLUTIONS = 200  # With all of a puzzle's solutions, the page can tell a mistake for certain.

RULES = {
    "regions": "Put one queen in each row, column and region. No two may touch, even at a corner.",
    "queens": "Put one queen in each row and column, with no two on the same diagonal.",
    "toroidal": "Put one queen in each row, column and diagonal. Diagonals wrap round the edges.",
    "superqueens": (
        "Put one queen in each row and column, with no two on a diagonal or a knight's move apart."
    ),
}


def contents(boards: Sequence[Board]) -> dict[str, Any]:
    """The page's data. Puzzles of one size have most of their lines in common, and share them."""
    for number, board in enumerate(boards, start=1):
        _check(number, board)
    families: dict[str, int] = {}
    puzzles = []
    for number, board in enumerate(boards, start=1):
        its_own = [families.setdefault(json.dumps(each), len(families)) for each in _lines(board)]
        puzzles.append({**_puzzle(number, board), **_squares(board), "lines": its_own})
    return {
        "key": _key([puzzle["key"] for puzzle in puzzles]),
        "lines": list(map(json.loads, families)),
        "puzzles": puzzles,
    }


def _check(number: int, board: Board) -> None:
    check_puzzle(number, board, "a page takes sizes up to")
    if board.is_solution:
        raise QueenlyError(f"puzzle {number} is solved already, so there is nothing to play.")


def _puzzle(number: int, board: Board) -> dict[str, Any]:
    size, found = board.size, solutions_up_to(board, MAX_SOLUTIONS + 1)
    if not found:
        raise QueenlyError(f"puzzle {number} has no solution, so it can't be played.")
    given, blocked = _numbered(board.queens, size), _numbered(board.blocked, size)
    return {
        "key": _key([size, board.rules, board.regions, given, blocked]),
        "size": size,
        "level": level_of(board).capitalize() if len(found) == 1 else None,
        "rules": RULES[board.rules],
        "given": given,
        "blocked": blocked,
        "steps": _steps(board),
        "solutions": [
            "".join((digits + ascii_lowercase)[column] for _, column in solution.queens)
            for solution in found[:MAX_SOLUTIONS]
        ],
        "hasMoreSolutions": len(found) > MAX_SOLUTIONS,
    }


def _steps(board: Board) -> list[list[Any]]:
    """Each hint as its sentence, the lines it names, its squares, and 1 if it places a queen."""
    places = {frozenset(line.squares): place for place, line in enumerate(lines(board))}
    return [
        [
            hint.sentence,
            [places[frozenset(line)] for line in hint.lines],
            _numbered([hint.queen] if hint.queen else hint.struck, board.size),
            int(hint.queen is not None),
        ]
        for hint in hints(board)
        if hint.queen or hint.struck
    ]


def _squares(board: Board) -> dict[str, Any]:
    """Each square's area, as one letter, with the colour of each area, and the letters to show."""
    if board.regions is None:
        squares = product(range(board.size, 0, -1), range(board.size))
        return {
            "areas": "".join("ld"[(rank + file) % 2] for rank, file in squares),
            "fills": {"l": colours.LIGHT, "d": colours.PALE},
        }
    return {
        "areas": "".join(board.regions),
        "fills": regions.pastels(board),
        "lettered": _numbered((square for square, _ in regions.labels(board)), board.size),
    }


def _lines(board: Board) -> Iterable[dict[str, Any]]:
    """The board's lines in their order, kind by kind, with the words for two queens on one."""
    for kind, of_kind in groupby(lines(board), lambda line: line.kind):
        family = list(of_kind)
        is_named = not isinstance(kind, Leap) and "diagonal" not in kind.name
        yield {
            "squares": [_numbered(line.squares, board.size) for line in family],
            "names": list(map(_name, family)) if is_named else None,
            "clash": f"Two queens attack each other {kind.words}.",
        }


def _name(line: Line) -> str:
    """`Row 3` or `Region B`, as the hints have it."""
    label = line.kind.letter(line.number) if isinstance(line.kind, Regions) else line.number + 1
    return f"{line.kind.name.capitalize()} {label}"


def _numbered(squares: Iterable[Square], size: int) -> list[int]:
    return [row * size + column for row, column in squares]


def _key(description: list[Any]) -> str:
    """The name under which a browser keeps progress, which no other puzzle or page has."""
    return sha256(json.dumps(description).encode()).hexdigest()[:16]
