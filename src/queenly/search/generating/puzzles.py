"""Puzzles: boards with exactly one solution, and no clue that their level can do without."""

from collections.abc import Iterator
from functools import cache
from random import Random

from queenly.board import Board, Square, Squares, trusted
from queenly.errors import QueenlyError, argument, one_of
from queenly.search.generating.distinct import distinct
from queenly.search.listing import solutions
from queenly.search.reasoning import LEVELS, MAX_PUZZLE_SIZE, level_of, yields_to
from queenly.search.solving import solve

CLUES = {"queens": "given queens", "blocked": "blocked squares", "both": "both kinds of clue"}
PATIENCE = 2000  # So many tries in a row with no new puzzle end a batch.
MAX_LISTED = 8  # Up to this size, to look through every solution is quicker than to search.


def random_puzzles(size: int, level: str, clues: str, random: Random) -> Iterator[Board]:
    one_of(level, LEVELS, "a level")
    one_of(clues, (*CLUES, "any"), "clues")
    if not 4 <= size <= MAX_PUZZLE_SIZE:
        cause = ": a smaller board has too few solutions to choose from" * (size < 4)
        raise QueenlyError(f"puzzles have sizes from 4 to {MAX_PUZZLE_SIZE}, not {size:,}{cause}.")
    kinds = [*CLUES]
    return distinct(
        lambda: _attempt(size, level, random.choice(kinds) if clues == "any" else clues, random),
        Board.canonical,
        PATIENCE,
        f"{level} puzzles of size {size}" + (f" with {CLUES[clues]}" if clues in CLUES else ""),
        ", or " + argument("clues", "any") if clues in CLUES else "",
    )


def _attempt(size: int, level: str, clues: str, random: Random) -> Board | None:
    """Gives away a whole solution, and takes back each clue that the level can do without."""
    solution = solve(size, seed=random.getrandbits(64))
    assert solution is not None
    given = {"queens": size, "blocked": 0, "both": random.randint(1, size // 3)}[clues]
    queens = set(random.sample(solution.queens, given))
    blocked = set() if clues == "queens" else _other_open_squares(solution, queens)

    def board(queens: set[Square] = queens, blocked: set[Square] = blocked) -> Board:
        return trusted(size, Squares.of(queens), Squares.of(blocked))

    def is_needed(clue: Square) -> bool:
        if level != "hard":  # A person's moves lose no solution, so they also prove it unique.
            return not yields_to(board(), level)
        if size <= MAX_LISTED:
            return sum(queens <= one and one.isdisjoint(blocked) for one in _listed(size)) > 1
        # A second solution would have to go against the clue.
        if clue in solution.queens:
            return solve(board(blocked=blocked | {clue})) is not None
        return solve(board(queens=queens | {clue})) is not None

    # With fewer clues a puzzle only gets harder, so a clue that is needed now is needed for good.
    for kind in (blocked, queens):
        for clue in random.sample(sorted(kind), len(kind)):
            kind.remove(clue)
            if is_needed(clue):
                kind.add(clue)
    has_its_clues = clues != "both" or (queens and blocked)
    return board() if has_its_clues and level_of(board()) == level else None


@cache
def _listed(size: int) -> list[frozenset[Square]]:
    return [frozenset(solution.queens) for solution in solutions(size)]


def _other_open_squares(solution: Board, queens: set[Square]) -> set[Square]:
    size = solution.size
    squares = {divmod(index, size) for index in range(size * size)}
    return squares - {*solution.queens, *Board(size, queens).attacked()}
