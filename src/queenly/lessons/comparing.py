"""`compare`: how many steps each search takes to a first solution, how often, and how long."""

import time
from collections.abc import Iterable, Iterator, Mapping
from random import Random, SystemRandom
from statistics import fmean
from typing import NamedTuple, NotRequired, TypedDict

from queenly.board import Board, as_board
from queenly.errors import QueenlyError, integer, shown
from queenly.lessons.algorithms import ALGORITHMS, Algorithm, check_rules, configured
from queenly.lessons.replay import by_rows, direction
from queenly.search.solving import checked_seed, checked_timeout

TIMEOUT = 5.0
MAX_RUNS = 10**6
HOPELESS_AFTER = 3  # When the first so many runs are all cut off, no more are made.


class Record(TypedDict):
    """What one search did on one board. `compare` describes each key."""

    board: int
    size: int
    algorithm: str
    runs: int
    solved: int
    cut_off: int
    steps: float | None
    failed_steps: float | None
    restarts: float | None
    seconds: float | None
    settings: NotRequired[dict[str, float]]


class Run(NamedTuple):
    """One run of a search. Its `ending` is `"solved"`, `"failed"` or `"cut off"`."""

    ending: str
    steps: int
    restarts: int
    seconds: float


def compare(
    targets: int | Board | Iterable[int | Board],
    *,
    algorithms: str | Iterable[str] | None = None,
    runs: int = 1,
    seed: int | None = None,
    timeout: float | None = TIMEOUT,
    settings: Mapping[str, float] | None = None,
) -> list[Record]:
    """Run searches on boards, and return a record for each pair, ready for `pandas.DataFrame`.

    `algorithms` are named as for `steps`, and are all of them unless told. Each of the `settings`
    goes to the searches that have it. A run ends at its first solution, fails by ending without
    one, or is cut off after `timeout` seconds. The first run is the one that `steps` gives with
    the same `seed`.

    A record is a dictionary: `board` (its place among the targets), `size`, `algorithm`, and the
    numbers of `runs`, of those `solved` and of those `cut_off`. Then come four means, each `None`
    if there is nothing to average: the `steps` of the solved runs, the `failed_steps` of those that
    failed, the `restarts` of the solved runs of `"random-restart"`, and the `seconds` of all. If
    any of the search's settings were changed, the record also has them, as `settings`.

    A board that is too large for a search is an error if the search was named. Otherwise that
    search is not run, and its record has `runs` 0.
    """
    return list(records(targets, algorithms, runs, seed, timeout, settings))


def records(
    targets: int | Board | Iterable[int | Board],
    algorithms: str | Iterable[str] | None,
    runs: int,
    seed: int | None,
    timeout: float | None,
    settings: Mapping[str, float] | None,
) -> Iterator[Record]:
    """Yield each of `compare`'s records once it is measured. Bad arguments are refused at once."""
    is_several = isinstance(targets, Iterable) and not isinstance(targets, str)
    boards = list(map(as_board, targets if is_several else [targets]))  # type: ignore[arg-type]
    for board in boards:
        check_rules(board)
    names = [algorithms] if isinstance(algorithms, str) else algorithms
    searches = configured(ALGORITHMS if names is None else names, settings)
    if names is not None:
        for search in searches:
            search.check_size(max((board.size for board in boards), default=0))
    if not 1 <= (runs := integer(runs, "runs")) <= MAX_RUNS:
        raise QueenlyError(f"runs must be from 1 to {MAX_RUNS:,}, not {shown(runs)}.")
    first_seed = SystemRandom().getrandbits(64) if seed is None else checked_seed(seed)
    seconds = checked_timeout(timeout)
    return (
        _record(index, board, search, _runs(board, search, runs, first_seed, seconds))
        for index, board in enumerate(boards)
        for search in searches
    )


def _record(index: int, board: Board, search: Algorithm, runs: list[Run]) -> Record:
    solved, failed, cut_off = (
        [run for run in runs if run.ending == ending] for ending in ("solved", "failed", "cut off")
    )
    can_restart = search.also_counts == "restart"
    record = Record(
        board=index,
        size=board.size,
        algorithm=search.name,
        runs=len(runs),
        solved=len(solved),
        cut_off=len(cut_off),
        steps=_mean([run.steps for run in solved]),
        failed_steps=_mean([run.steps for run in failed]),
        restarts=_mean([run.restarts for run in solved]) if can_restart else None,
        seconds=_mean([run.seconds for run in runs]),
    )
    if search.changed:  # A column of empty dictionaries would keep pandas from taking means.
        record["settings"] = dict(search.changed)
    return record


def _mean(values: list[float]) -> float | None:
    return fmean(values) if values else None


def _runs(board: Board, search: Algorithm, count: int, seed: int, timeout: float) -> list[Run]:
    """Make the runs. A complete search would only repeat itself, so one run stands for all."""
    if board.size > search.max_size:
        return []
    board = by_rows(board, direction(board, search, None))
    if not search.is_local:
        return [_run(board, search, Random(seed), timeout)] * count
    runs: list[Run] = []
    for number in range(count):
        if number == HOPELESS_AFTER and all(run.ending == "cut off" for run in runs):
            break
        # Seeds are below 2**64, so no two seeds share a run.
        runs.append(_run(board, search, Random(seed + number * 2**64), timeout))
    return runs


def _run(board: Board, search: Algorithm, random: Random, timeout: float) -> Run:
    """Make one run. A step is a queen placed or moved or, in the genetic search, a child bred."""
    steps, restarts, start = 0, 0, time.perf_counter()
    for kind, _, details in search.start(board, random):
        steps += kind in ("place", "move")
        if kind == "generation":
            steps += len(details["population"]) - 1  # The fittest lives on, and is not bred.
        restarts += kind == "restart"
        seconds = time.perf_counter() - start
        if kind == "solution" or seconds > timeout:
            return Run("solved" if kind == "solution" else "cut off", steps, restarts, seconds)
    return Run("failed", steps, restarts, time.perf_counter() - start)
