"""The searches by name, with their settings, and how each sets out from a board."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from types import ModuleType
from typing import Any

from queenly.board import MAX_SIZE, Board, Square, is_full, require_classic
from queenly.errors import QueenlyError, one_of, shown
from queenly.lessons import (
    annealing,
    arc_consistency,
    backtracking,
    fewest_first,
    first_choice,
    forward_checking,
    genetic,
    hill_climbing,
    min_conflicts,
    random_restart,
    sideways,
)
from queenly.lessons.events import Left, Narrowing, Steps
from queenly.lessons.queens import Queens
from queenly.lessons.settings import Setting
from queenly.search.listing import blocked_queen, is_hopeless


@dataclass(frozen=True)
class Algorithm:
    """A taught search, with any settings that a user has changed."""

    name: str
    title: str
    search: Callable[..., Steps]  # It takes a board, a `Random`, and each setting by name.
    source: tuple[Callable[..., Any], ...]  # The functions to show a student.
    max_size: int
    is_local: bool = False
    settings: tuple[Setting, ...] = ()
    changed: dict[str, float] = field(default_factory=dict)
    gives_up: str = ""  # Why it gives up, with settings named in braces.
    also_counts: str = ""  # A kind of step that the totals count beside the moves.

    def values(self, size: int) -> dict[str, float]:
        """Return the value of every setting, on a board of this size."""
        return {setting.name: setting.default_for(size) for setting in self.settings} | self.changed

    def start(self, board: Board, random: Random) -> Steps:
        return self.search(board, random, **self.values(board.size))

    def check_size(self, size: int) -> None:
        if size > self.max_size:
            raise QueenlyError(
                f"{self.name} takes a board of size at most {self.max_size:,}, not {size:,}."
            )


def check_rules(board: Board, place: int | None = None) -> None:
    """Refuse other rules, region levels and fewer queens, which no taught search knows."""
    require_classic(board, "a taught search", place)


def open_columns(board: Board) -> list[Sequence[int]]:
    """List, for each row, the columns that are not blocked."""
    columns: list[Sequence[int]] = [range(board.size)] * board.size
    blocked = set(board.blocked)
    for row in {row for row, _ in blocked}:
        columns[row] = [column for column in columns[row] if (row, column) not in blocked]
    return columns


def local_queens(board: Board) -> Queens | None:
    """Return what a local search works on, or `None` if no move could mend the board.

    The queens of a full board are where it starts. Fewer than that must stay where they are.
    """
    options = open_columns(board)
    if blocked_queen(board) or not all(options):
        return None
    if not is_full(board):
        if board.conflict_count():
            return None
        for row, column in board.queens:
            options[row] = [column]
    fixed = [(row, columns[0]) for row, columns in enumerate(options) if len(columns) == 1]
    if Queens(options, fixed).conflicts:
        return None
    return Queens(options, [*board.queens, *fixed])


def _backtrack(board: Board, _: Random) -> Steps:
    if not is_hopeless(board):
        size = board.size
        owners = {line: queen for queen in board.queens for line in backtracking.lines(size, queen)}
        yield from backtracking.run(backtracking.search(size, owners, set(board.blocked)))


def _look_ahead(
    search: Callable[[Left], Steps],
    narrow: Callable[[Left, Square], Narrowing],
    board: Board,
    _: Random,
) -> Steps:
    """Let the given queens narrow the other rows as if they had just been placed, then search."""
    if is_hopeless(board):
        return
    filled = {row for row, _ in board.queens}
    left = {row: list(c) for row, c in enumerate(open_columns(board)) if row not in filled}
    for queen in board.queens if left else ():
        left = yield from narrow(left, queen)
        if not all(left.values()):
            return
    yield from search(left)


def _repair(search: Callable[..., Steps], board: Board, random: Random, **values: float) -> Steps:
    if queens := local_queens(board):
        yield from search(queens, random, **values)


def _looking(name: str, title: str, *source: Callable[..., Any]) -> Algorithm:
    # Each call keeps what is left of the board, and takes a place on Python's stack.
    return Algorithm(name, title, partial(_look_ahead, source[0], source[1]), source, max_size=200)


def _local(
    name: str, title: str, file: ModuleType, *helpers: Any, max_size: int = 1000, **words: Any
) -> Algorithm:
    search, settings = partial(_repair, file.search), getattr(file, "SETTINGS", ())
    source = file.search, *helpers
    return Algorithm(name, title, search, source, max_size, True, settings, **words)


_ALL = (
    Algorithm("backtracking", "Backtracking", _backtrack, (backtracking.search,), MAX_SIZE),
    _looking(
        "forward-checking", "Forward checking", forward_checking.search, forward_checking.strike
    ),
    _looking("fewest-first", "Fewest first", fewest_first.search, forward_checking.strike),
    _looking(
        "arc-consistency",
        "Arc consistency",
        arc_consistency.search,
        arc_consistency.propagate,
        arc_consistency.revise,
        forward_checking.strike,
    ),
    _local("hill-climbing", "Hill climbing", hill_climbing, hill_climbing.move_costs),
    _local(
        "sideways",
        "Hill climbing with sideways moves",
        sideways,
        hill_climbing.move_costs,
        gives_up="its run of equal moves has reached the limit of {sideways:,}",
    ),
    _local(
        "random-restart",
        "Random restarts",
        random_restart,
        random_restart.climb,
        hill_climbing.move_costs,
        gives_up="its restarts have reached the limit of {restarts:,}",
        also_counts="restart",
    ),
    _local(
        "first-choice",
        "First-choice hill climbing",
        first_choice,
        first_choice.random_moves,
        also_counts="refuse",
    ),
    _local(
        "min-conflicts",
        "Min-conflicts",
        min_conflicts,
        min_conflicts.attackers,
        max_size=10_000,
        gives_up="its picks have reached the limit of {picks:,} for each queen",
    ),
    _local(
        "annealing",
        "Simulated annealing",
        annealing,
        gives_up="the temperature has fallen to {cold:g}",
        also_counts="refuse",
    ),
    _local(
        "genetic",
        "A genetic algorithm",
        genetic,
        genetic.breed,
        gives_up="its generations have reached the limit of {generations:,}",
    ),
)
ALGORITHMS = {algorithm.name: algorithm for algorithm in _ALL}


def configured(names: Iterable[str], settings: Mapping[str, float] | None) -> list[Algorithm]:
    """Return the searches of these names, each with those of the `settings` that are its own."""
    searches = {}
    for name in names:
        one_of(name, tuple(ALGORITHMS), "algorithm")
        searches[name] = ALGORITHMS[name]
    given = {} if settings is None else settings
    if not isinstance(given, Mapping):
        raise TypeError(f"settings must be a dictionary of names and numbers, not {shown(given)}.")
    known = _setting_names(searches.values())
    for name in given:
        if name not in known:
            raise QueenlyError(_no_such_setting(name, list(searches), known))
    return [_with_settings(search, given) for search in searches.values()]


def _with_settings(search: Algorithm, given: Mapping[str, float]) -> Algorithm:
    own = [setting for setting in search.settings if setting.name in given]
    checked = ((setting, setting.checked(given[setting.name])) for setting in own)
    search = replace(search, changed={s.name: value for s, value in checked if value != s.default})
    values = search.values(size=1)  # No setting that bounds another depends on the size.
    for lesser, greater in ((s.name, s.at_most) for s in search.settings if s.at_most):
        if values[lesser] > values[greater]:
            raise QueenlyError(
                f"{lesser} is {values[lesser]:g}, but must be no more than {greater}, "
                f"which is {values[greater]:g}. Set both."
            )
    return search


def _setting_names(searches: Iterable[Algorithm]) -> list[str]:
    return list(dict.fromkeys(setting.name for s in searches for setting in s.settings))


def _no_such_setting(name: object, searches: list[str], known: list[str]) -> str:
    lack = f"{searches[0]} has no setting" if len(searches) == 1 else "no search here has a setting"
    right = f"The settings are: {', '.join(known)}." if known else "There is nothing to set."
    owners = [search.name for search in _ALL if name in _setting_names([search])]
    elsewhere = f" {shown(name)} is a setting of {' and '.join(owners)}." if owners else ""
    return f"{lack} {shown(name)}. {right}{elsewhere}"
