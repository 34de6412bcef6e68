"""`steps`: a search's events, replayed so that each has the board as it then stands."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple

from queenly.board import Board, Square, Squares, as_board, is_full, trusted
from queenly.errors import one_of
from queenly.lessons.algorithms import Algorithm, check_rules, configured
from queenly.lessons.events import Steps
from queenly.search.solving import checked_seed


class _Fields(NamedTuple):
    kind: str
    square: Square | None
    board: Board
    attacker: Square | None = None


class Step(_Fields):
    """One thing that the search does, and the `board` as it stands afterwards.

    `square` is `None` for a solution. `attacker` is the queen because of whom a square is
    rejected; it is `None` for a blocked square, and for the other kinds of step.

    A step is a tuple of `kind`, `square`, `board` and `attacker`. The rest are attributes, which
    only some kinds of step set: the guide to the lectures has a table of them.
    """

    struck: tuple[Square, ...] = ()  # The squares that this step strikes out.
    arc: tuple[int, int] | None = None  # The row revised, and the row that it is revised against.
    line: int | None = None  # The row that is chosen, or has no square left.
    choices: int | None = None  # How many squares the chosen row has left.
    origin: Square | None = None  # Where the queen stood who moves, or is refused a move.
    costs: Mapping[Square, int] = MappingProxyType({})
    temperature: float | None = None
    change: int | None = None  # The conflicts that a move which is tried would add.
    chance: float | None = None  # How likely that move was to be made.
    population: tuple[Board, ...] = ()  # The fittest first.


def steps(
    target: int | Board,
    *,
    by: str | None = None,
    algorithm: str = "backtracking",
    seed: int | None = None,
    settings: Mapping[str, float] | None = None,
) -> Iterator[Step]:
    """Yield each step of a search, lazily. A `seed` makes a local search repeat.

    `algorithm` is `"backtracking"`, `"forward-checking"`, `"fewest-first"`, `"arc-consistency"`, or
    a local search: `"hill-climbing"`, `"sideways"`, `"random-restart"`, `"first-choice"`,
    `"min-conflicts"`, `"annealing"` or `"genetic"`. `settings` changes the search's own constants,
    as in `{"temperature": 2}`.

    Queens already on the board stay. If they break the rules, there is no step to take. But to a
    local search, a board with one queen in every row is where it starts, and they all may move.

    The search goes `by="row"` or `by="column"`. Unless told it goes by rows, except that a local
    search goes by columns from a board that has one queen in every column but not in every row.
    """
    board = as_board(target)
    check_rules(board)
    (search,) = configured([algorithm], settings)
    search.check_size(board.size)
    seed = None if seed is None else checked_seed(seed)
    return replay(board, search, direction(board, search, by), seed)


def replay(board: Board, search: Algorithm, by: str, seed: int | None) -> Iterator[Step]:
    """Yield the steps of a search whose arguments have been checked."""
    return _Replay(board, by).steps(search.start(by_rows(board, by), Random(seed)))


def direction(board: Board, search: Algorithm, by: str | None) -> str:
    """Decide whether the search goes by `"row"` or by `"column"`."""
    if by is not None:
        one_of(by, ("row", "column"), "by")
        return by
    may_start = search.is_local and len(board.queens) == board.size and not is_full(board)
    return "column" if may_start and is_full(by_rows(board, "column")) else "row"


def by_rows(board: Board, by: str) -> Board:
    """Return the board as the searches see it. They go by rows, so for columns it is transposed."""
    if by == "row":
        return board
    queens, blocked = (Squares.of(s[::-1] for s in part) for part in (board.queens, board.blocked))
    return trusted(board.size, queens, blocked)


class _Replay:
    """A board that follows a search's events."""

    def __init__(self, board: Board, by: str) -> None:
        self.board = board
        self.earlier: list[Board] = []  # The board before each queen that is placed now.
        self.is_transposed = by == "column"

    def steps(self, events: Steps) -> Iterator[Step]:
        for kind, square, details in events:
            if details.get("struck") == []:
                continue  # A queen who strikes out nothing.
            square = square and self._square(square)
            attacker = details.pop("attacker", None)
            if kind != "reject":  # The commonest step, and one that changes nothing.
                self._translate(details)
                self._follow(kind, square, details)
            board = self.board
            if kind == "solution":
                board = trusted(board.size, board.queens)
            step = Step(kind, square, board, attacker and self._square(attacker))
            if details:
                vars(step).update(details)
            yield step

    def _translate(self, details: dict[str, Any]) -> None:
        if "struck" in details:
            details["struck"] = tuple(map(self._square, details["struck"]))
        if "costs" in details:
            details["costs"] = {self._square(s): cost for s, cost in details["costs"].items()}
        if "population" in details:
            details["population"] = tuple(map(self._full, details["population"]))

    def _follow(self, kind: str, square: Square | None, details: dict[str, Any]) -> None:
        """Do to the board what the event says was done."""
        if square and kind in ("move", "refuse"):
            axis = self.is_transposed
            details["origin"] = next(q for q in self.board.queens if q[axis] == square[axis])
        if square and kind == "place":
            self.earlier.append(self.board)
            self.board = self.board.place(*square)
        elif kind == "take back":
            self.board = self.earlier.pop()
        elif square and kind == "greedy":
            self.board = self.board.place(*square)
        elif square and kind == "move":
            self.board = self.board.remove(*details["origin"]).place(*square)
        elif "columns" in details:
            self.board = self._full(details.pop("columns"))
        elif "population" in details:
            self.board = details["population"][0]

    def _square(self, square: Square) -> Square:
        return square[::-1] if self.is_transposed else square

    def _full(self, columns: Iterable[int]) -> Board:
        queens = Squares.of(map(self._square, enumerate(columns)))
        return trusted(self.board.size, queens, self.board.blocked)
