"""The general search, which reads a board's lines and so serves any rules and number of queens."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from queenly._native import search as native
from queenly.board import (
    Board,
    Boards,
    Leap,
    Native,
    Regions,
    Squares,
    Straight,
    as_native,
    as_numbers,
    rules_of,
    trusted,
)
from queenly.errors import QueenlyError
from queenly.search.bounds import is_ruled_out

MAX_SIZE = 256  # Each line keeps a bit for every square, which makes 12 MB here.
MAX_COUNT = 2**63

Beat = Callable[[float], object]
ManyBoards = Boards | list[Board]  # `Boards` holds only boards with a queen in every row.


class LineSearch:
    """The solutions of a board with `place` queens in all, or else with one in every row.

    A `beat` is given the share of the search that is done, every few milliseconds, and may end it
    by raising. The search lets go of the GIL, so threads may each count a `part` of one search.
    `found` is how many solutions the latest `count` has found so far, and `nodes` how many queens
    the latest `any` has placed.
    """

    def __init__(self, board: Board, place: int | None = None) -> None:
        self._board, self._queens = board, board.size if place is None else place
        self._finds = native.Finds(1, keeps=False)
        self._is_possible = not is_ruled_out(board, place)
        self._has_all_queens = self._queens == len(board.queens)
        if self._is_possible and not self._has_all_queens and board.size > MAX_SIZE:
            raise QueenlyError(
                f"the search for other rules or fewer queens takes sizes up to {MAX_SIZE}, "
                f"not {board.size:,}."
            )
        self._problem = self._pose(transposed=False)

    @property
    def found(self) -> int:
        return self._finds.count

    @property
    def nodes(self) -> int:
        return self._finds.nodes

    def count(
        self, limit: int | None = None, beat: Beat | None = None, part: tuple[int, int] = (0, 1)
    ) -> int:
        """The number of solutions, or `limit` if there are more. `part=(i, n)` is part i of n."""
        if self._problem is None:
            return len(self._without_search()) if part[0] == 0 else 0
        tree = self._problem.tree(False, *part)
        self._finds = finds = native.Finds(min(limit or MAX_COUNT, MAX_COUNT), keeps=False)
        self._problem.count(tree, finds, _with_progress(beat, tree))
        if finds.count == MAX_COUNT != limit:
            raise QueenlyError("this board has more solutions than the search can count, 2**63.")
        return finds.count

    def any(self, seed: int = 0, beat: Beat | None = None) -> Board | None:
        """Some solution, picked by the seed, or `None` if there is none."""
        if self._problem is None:
            return next(iter(self._without_search()), None)
        self._finds = native.Finds(1, keeps=False)
        columns = self._problem.any(seed, self._finds, lambda: beat and beat(0.0))
        return self._boards(columns)[0] if columns else None

    def some(self, limit: int, beat: Beat | None = None) -> list[Board]:
        """Up to `limit` solutions, in an order that is arbitrary but fixed."""
        if self._problem is None:
            return self._without_search()
        found: list[Board] = []
        tree = self._problem.tree(False, 0, 1)
        pulse = _with_progress(beat, tree)
        while (lacking := min(limit - len(found), MAX_COUNT)) > 0:
            if not (columns := self._problem.next_batch(tree, lacking, False, False, pulse)):
                break
            found += self._boards(columns)
            pulse()
        return found[:limit]

    def batches(
        self, unique: bool = False, by: str = "row", beat: Beat | None = None
    ) -> Iterator[ManyBoards]:
        """Every solution, in lexicographic order of its queens' squares, a few at a time."""
        problem = self._pose(transposed=True) if by == "column" else self._problem
        if problem is None:
            yield from filter(None, [self._without_search()])
            return
        tree = problem.tree(True, 0, 1)
        pulse = _with_progress(beat, tree)
        while columns := problem.next_batch(tree, MAX_COUNT, bool(unique), by == "column", pulse):
            yield self._boards(columns)

    def tally(self, beat: Beat | None = None) -> bytes:
        """How many solutions use each square, row after row, as 64-bit numbers."""
        if self._problem is not None:
            tree = self._problem.tree(False, 0, 1)
            return self._problem.tally(tree, _with_progress(beat, tree))
        size = self._board.size
        uses = memoryview(bytearray(8 * size * size)).cast("q")
        for row, column in self._board.queens if self._is_possible else ():
            uses[row * size + column] = 1
        return uses.tobytes()

    def _without_search(self) -> list[Board]:
        board = self._board
        if not self._is_possible:
            return []
        return [trusted(board.size, board.queens, rules=rules_of(board))]

    def _pose(self, transposed: bool) -> native.Problem | None:
        """The native search, or `None` where none is needed."""
        if not self._is_possible or self._has_all_queens:
            return None
        board, size, kinds = self._board, self._board.size, rules_of(self._board).kinds

        def numbered(squares: Squares) -> Native:
            return as_native(c * size + r if transposed else r * size + c for r, c in squares)

        # A set of rules is its own transpose, but for a level's regions.
        partitions = {
            kind: _partition(kind, size, transposed and isinstance(kind, Regions))
            for kind in kinds
            if not isinstance(kind, Leap)
        }
        return native.Problem(
            size,
            [numbers for kind, numbers in partitions.items() if kind.is_exact],
            [numbers for kind, numbers in partitions.items() if not kind.is_exact],
            rules_of(board).leaps,
            numbered(board.queens),
            numbered(board.blocked),
            self._queens - len(board.queens),
        )

    def _boards(self, columns: Native) -> ManyBoards:
        board, size = self._board, self._board.size
        if self._queens == size:
            return Boards(size, columns, rules_of(board))
        numbers = as_numbers(columns)
        return [
            trusted(size, queens_in(numbers[start : start + size]), rules=rules_of(board))
            for start in range(0, len(numbers), size)
        ]


def queens_in(columns: Sequence[int]) -> Squares:
    """The squares of a native solution, in which an empty row's column is the board's size."""
    rows = [row for row, column in enumerate(columns) if column != len(columns)]
    return Squares.from_sorted(rows, [columns[row] for row in rows])


@lru_cache(maxsize=32)
def _partition(kind: Straight | Regions, size: int, transposed: bool) -> Native:
    """For each square in row order, the place of its line among those of this kind."""
    if isinstance(kind, Straight):
        return as_native(kind.number(size, *square) for square in product(range(size), repeat=2))
    letters = "".join(map("".join, zip(*kind.rows, strict=True)) if transposed else kind.rows)
    places = {letter: place for place, letter in enumerate(sorted(set(letters)))}
    return as_native(map(places.__getitem__, letters))


def _with_progress(beat: Beat | None, tree: native.Tree) -> Callable[[], object]:
    return lambda: beat and beat(tree.progress)
