"""One search from one board, as a trace, a page, a tree or an animation will show it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from random import SystemRandom

from queenly.board import Board, Square
from queenly.errors import QueenlyError, argument, integer, note, one_of, shown
from queenly.lessons.algorithms import Algorithm, check_rules, configured
from queenly.lessons.replay import Step, direction, replay
from queenly.lessons.settings import assignments
from queenly.notation.naming import (
    column_name,
    counted,
    line_words,
    row_name,
    square_name,
    uses_chess_names,
)
from queenly.notation.records import Reading
from queenly.notation.style import ORIGINS
from queenly.search.solving import checked_seed

MAX_POPULATION = 30  # Of a larger population, pages and animations show only the fittest so many.


@dataclass(frozen=True)
class Lesson:
    """A search from a board, which names squares as the `reading` of that board did.

    A *line* is what holds one queen: a row, or a column when the search goes `by` columns. Her
    place along it is a *choice*.
    """

    reading: Reading
    algorithm: Algorithm
    by: str
    seed: int
    limit: int | None
    first: bool  # Whether to stop at the first solution.
    origin: str

    @property
    def board(self) -> Board:
        return self.reading.board

    @property
    def axis(self) -> int:
        """A square's line is `square[axis]`."""
        return int(self.by == "column")

    @property
    def is_chess(self) -> bool:
        return uses_chess_names(self.reading)

    @property
    def title(self) -> str:
        size = self.board.size
        seed = [f"seed {self.seed}"] if self.algorithm.is_local else []
        changes = assignments(self.algorithm.changed)
        return ", ".join([f"{self.algorithm.title} on {size:,}×{size:,}", *seed, *changes])

    @property
    def settings(self) -> dict[str, float]:
        return self.algorithm.values(self.board.size)

    @property
    def children(self) -> int:
        """A genetic search breeds this many boards a generation, since the fittest lives on."""
        return int(self.settings.get("population", 1)) - 1

    @property
    def line_word(self) -> str:
        return self.line_words[self.axis]

    @property
    def choice_word(self) -> str:
        return self.line_words[1 - self.axis]

    def name(self, square: Square | None) -> str:
        assert square
        return self._names(square)

    @cached_property
    def _names(self) -> Callable[[Square], str]:
        """Names are cached, since a search names the same squares again and again."""
        return lru_cache(maxsize=4096)(partial(square_name, self.reading))

    @cached_property
    def line_words(self) -> tuple[str, str]:
        return line_words(self.reading)

    def line_name(self, line: int | None) -> str:
        """Name a line, as `row 3` or `file c`."""
        assert line is not None
        return f"{self.line_word} {(row_name, column_name)[self.axis](self.reading, line)}"

    def choice_name(self, choice: int) -> str:
        return (column_name, row_name)[self.axis](self.reading, choice)

    def listed(self, board: Board) -> str:
        """Write a full board on one line: its squares in chess, or else each line's choice."""
        queens = sorted(board.queens, key=lambda queen: queen[self.axis])
        if self.is_chess:
            return " ".join(map(self.name, queens))
        return " ".join(self.choice_name(queen[1 - self.axis]) for queen in queens)

    def limited(self, medium: str, max_size: int, usual: int, most: int) -> "Playback":
        """Play the lesson for a medium that holds only so many steps, of a board only so large."""
        size, limit = self.board.size, usual if self.limit is None else self.limit
        if size > max_size:
            raise QueenlyError(f"{medium} shows a board of size at most {max_size}, not {size:,}.")
        if limit > most:
            raise QueenlyError(f"{medium} holds at most {most:,} steps, not {shown(limit)}.")
        return Playback(self, limit)


def make_lesson(
    reading: Reading,
    algorithm: str = "backtracking",
    *,
    by: str | None = None,
    seed: int | None = None,
    settings: Mapping[str, float] | None = None,
    limit: int | None = None,
    first: bool = False,
    origin: str = "upper",
) -> Lesson:
    """Check the arguments of a lesson. With no seed, draw one that is short enough to copy."""
    check_rules(reading.board)
    (search,) = configured([algorithm], settings)
    search.check_size(reading.board.size)
    by = direction(reading.board, search, by)
    one_of(origin, ORIGINS, "origin")
    if limit is not None and (limit := integer(limit, "limit")) < 1:
        raise QueenlyError(f"limit must be 1 or more, not {shown(limit)}.")
    seed = SystemRandom().randrange(10**5) if seed is None else checked_seed(seed)
    return Lesson(reading, search, by, seed, limit, first, origin)


class Playback:
    """A lesson's steps up to a limit, and the totals and struck squares as of the latest."""

    def __init__(self, lesson: Lesson, limit: int | None) -> None:
        self.lesson, self.limit = lesson, limit
        self.is_cut = False
        self._is_full = False
        self.kinds: Counter[str] = Counter()
        self.strikes = 0
        self._struck: list[list[Square]] = [[]]  # By the given queens, then by each one placed.
        self._steps = replay(lesson.board, lesson.algorithm, lesson.by, lesson.seed)

    def __iter__(self) -> Iterator[Step]:
        for number, step in enumerate(self._steps):
            if number == self.limit or self._is_full:
                self.is_cut = True
                return
            self.kinds[step.kind] += 1
            self.strikes += len(step.struck)
            if step.kind == "place":
                self._struck.append([])
            elif step.kind == "take back":
                self._struck.pop()
            self._struck[-1] += step.struck
            yield step
            if step.kind == "solution" and self.lesson.first:
                return

    def stop(self) -> None:
        """Take no more steps, since the medium has no room for them."""
        self._is_full = True

    def struck(self, board: Board) -> list[Square]:
        """List the squares that are struck out, in the lines that are empty on this board."""
        axis = self.lesson.axis
        filled = {queen[axis] for queen in board.queens}
        return [s for squares in self._struck for s in squares if s[axis] not in filled]

    def totals(self) -> list[str]:
        """Say what has been done so far. The page's script keeps the same totals and words."""
        kinds, algorithm = self.kinds, self.lesson.algorithm
        if algorithm.name == "genetic":
            boards = kinds["generation"] * self.lesson.children
            return [counted(kinds["generation"], "generation"), f"{counted(boards, 'board')} bred"]
        if algorithm.is_local:
            more = {
                "refuse": [f"{kinds['refuse']:,} refused"],
                "restart": [counted(kinds["restart"], "restart")],
            }
            return [f"{counted(kinds['move'], 'move')} made", *more.get(algorithm.also_counts, [])]
        totals = [
            counted(kinds["solution"], "solution"),
            f"{counted(kinds['place'], 'queen')} placed",
        ]
        if algorithm.name == "backtracking":
            return [*totals, f"{counted(kinds['place'] + kinds['reject'], 'square')} tried"]
        return [*totals, f"{counted(self.strikes, 'square')} struck out"]

    @property
    def cut_short(self) -> str:
        cause = "it holds no more" if self._is_full else argument("limit")
        return f"short after {counted(self.kinds.total(), 'step')} (" + cause + ")"

    def note_cut(self, medium: str) -> None:
        if self.is_cut:
            note(f"{medium} is cut " + self.cut_short + ".")
