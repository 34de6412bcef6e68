"""One solution of a board, by the quickest method that fits it."""

import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from queenly._native import search as native
from queenly.board import (
    Board,
    Native,
    Squares,
    as_board,
    as_numbers,
    checked_place,
    from_native,
    is_classic,
    is_empty,
    rules_of,
    trusted,
    with_squares,
)
from queenly.errors import QueenlyError, integer, shown
from queenly.search import general
from queenly.search.bounds import is_ruled_out, most_queens
from queenly.search.general import LineSearch, queens_in
from queenly.search.shortage import Shortage, find_shortage, is_heavily_blocked
from queenly.search.torus import linear_solution

MAX_COMPLETE_ROWS = 4096  # The complete search keeps a record for each open square.
MAX_QUICK_ROWS = 256  # With more, it is so slow that the scarce lines are first searched alone.
MAX_LOCAL_SIZE = 10**7  # Under other rules, local search takes about 60 bytes a row.
MAX_QUICK_TORUS = 29  # Up to here, the general search finds a random solution in a moment.


@dataclass
class Decision:
    """What became of a search for one solution.

    `status` is `"solved"`, with a `solution`, or `"impossible"`, or `"unknown"`, with the reason as
    `doubt`. `method` is the last to run: `"closed form"`, `"given queens"`, `"theorem"`,
    which says that so many queens can't fit, `"local search"`, `"matching"`, whose proof is the
    `shortage`, or `"complete search"`. `nodes` are the queens that local search placed or moved, or
    the nodes of the complete search's tree.
    """

    status: Literal["solved", "impossible", "unknown"] = "impossible"
    solution: Board | None = None
    method: str = "given queens"
    nodes: int = 0
    shortage: Shortage | None = None
    doubt: str | None = None


def solve(
    target: int | Board,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    place: int | None = None,
) -> Board | None:
    """Some solution of a size or a board, or `None` if it is proved that there is none.

    The same arguments give the same solution on every machine. A `seed` picks one at random,
    though not uniformly. `TimeoutError` means that the answer is unknown: `timeout` seconds have
    passed, or local search failed on a board too large for the complete search. With `place`, a
    solution has that many queens, the given ones included.
    """
    decision = decide(target, seed=seed, timeout=timeout, place=place)
    if decision.status == "unknown":
        raise TimeoutError(decision.doubt)
    return decision.solution


def decide(
    target: int | Board,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    place: int | None = None,
) -> Decision:
    """What `solve` finds, with how: the method, the nodes searched, and any shortage of lines.

    An unknown answer is a `status` here, and not an error.
    """
    board, start, check_time = as_board(target), checked_seed(seed), deadline(timeout)
    place, decision = checked_place(board, place), Decision()
    try:
        if not is_classic(board, place):
            _search_by_lines(board, place, None if seed is None else start, check_time, decision)
        elif seed is None and is_empty(board) and board.size > 3:
            decision.method = "closed form"
            decision.solution = from_native(native.closed_form(board.size, check_time))
        else:
            _search(board, start, check_time, decision)
    except TimeoutError as error:
        decision.status, decision.doubt = "unknown", str(error)
    if decision.solution is not None:
        decision.status = "solved"
    return decision


def _search(board: Board, seed: int, beat: Callable[[], None], decision: Decision) -> None:
    position = native.Position(board, beat)
    if not position.is_legal or settle_quickly(board, position, seed, beat, decision):
        return
    check_within_reach(board.size - len(board.queens), "local search found no solution")
    decision.method, finds = "complete search", native.Finds(1, keeps=True)
    try:
        position.complete(finds, seed, beat)
    finally:
        decision.nodes = finds.nodes
    if finds.count:
        decision.solution = from_native(position.solution(finds, 0))


def _search_by_lines(
    board: Board, place: int | None, seed: int | None, beat: Callable[[], None], decision: Decision
) -> None:
    """Under other rules, or with fewer queens: a formula, local search, or the general search."""
    size, rules, queens = board.size, rules_of(board), board.size if place is None else place
    if is_ruled_out(board, place):
        decision.method = "theorem" if queens > most_queens(board) else "given queens"
        return
    if queens == len(board.queens):
        decision.solution = trusted(size, board.queens, rules=rules)
        return
    if columns := _closed_form(board, seed, beat):
        decision.method = "closed form"
        decision.solution = _thinned(from_native(columns, rules), board.queens, queens)
        return
    # On a full torus every line is taken, so local search has no room in which to move a queen.
    has_room = board.rules != "toroidal" or queens < size
    if has_room and not board.regions and size <= MAX_LOCAL_SIZE:
        decision.method, finds = "local search", native.Finds(1, keeps=False)
        lacking = queens - len(board.queens)
        try:
            columns = native.place_by_local_search(
                board, rules.straights(size), rules.leaps, lacking, seed or 0, finds, beat
            )
        finally:
            decision.nodes = finds.nodes
        if columns:
            decision.solution = trusted(size, queens_in(as_numbers(columns)), rules=rules)
            return
    if size > general.MAX_SIZE:
        so_far = "local search found no solution"
        if decision.method != "local search":
            so_far = "no formula fits this board"
            so_far += f", local search takes sizes up to {MAX_LOCAL_SIZE:,}" * has_room
        raise TimeoutError(
            f"{so_far}, and the complete search for other rules or fewer queens takes sizes up to "
            f"{general.MAX_SIZE}, not {size:,}."
        )
    decision.method, search = "complete search", LineSearch(board, place)
    try:
        decision.solution = search.any(seed or 0, lambda _share_done: beat())
    finally:
        decision.nodes = search.nodes


def _closed_form(board: Board, seed: int | None, beat: Callable[[], None]) -> Native | None:
    """The columns of a full solution from a formula, where one fits and a seed needs no search."""
    is_plain = seed is None and is_empty(board)
    if board.rules == "toroidal" and most_queens(board) == board.size:
        is_worth_trying = is_plain or board.size > MAX_QUICK_TORUS
        return linear_solution(board, seed, beat) if is_worth_trying else None
    if is_classic(board) and is_plain and board.size > 3:
        return native.closed_form(board.size, beat)
    return None


def _thinned(solution: Board, given: Squares, queens: int) -> Board:
    """The given queens, and the first others of a full solution, so many in all."""
    if queens == solution.size:
        return solution
    others = (square for square in solution.queens if square not in given)
    return with_squares(solution, Squares.of([*given, *islice(others, queens - len(given))]))


def settle_quickly(
    board: Board, position: native.Position, seed: int, beat: Callable[[], None], decision: Decision
) -> bool:
    """Whether local search fills a legal position, or a matching or its scarce lines refute it."""

    def by_matching() -> bool:
        decision.method, decision.nodes = "matching", 0
        decision.shortage = find_shortage(position, beat)
        return decision.shortage is not None

    def by_local_search() -> bool:
        decision.method = "local search"
        try:
            if position.fill_by_local_search(seed, beat):
                decision.solution = from_native(position.columns())
        finally:
            decision.nodes = position.placements
        return decision.solution is not None

    def by_scarce_lines() -> bool:
        """If they can be filled, local search goes on from there."""
        if board.size - len(board.queens) <= MAX_QUICK_ROWS:
            return False
        search = position.search_scarce_lines(beat)
        if search.is_refuted:
            decision.method, decision.nodes = "complete search", search.nodes
        return search.is_refuted

    if is_heavily_blocked(board):
        return by_matching() or by_scarce_lines() or by_local_search()
    return by_local_search() or by_matching()


def check_within_reach(free_rows: int, so_far: str) -> None:
    if free_rows > MAX_COMPLETE_ROWS:
        raise TimeoutError(
            f"{so_far}, and {free_rows:,} free rows are too many for the complete search, which "
            f"takes {MAX_COMPLETE_ROWS:,}."
        )


def checked_seed(seed: object) -> int:
    number = 0 if seed is None else integer(seed, "a seed")
    if not 0 <= number < 2**64:
        raise QueenlyError(f"a seed is from 0 to 2**64 - 1, not {shown(number)}.")
    return number


def checked_timeout(timeout: float | None) -> float:
    if timeout is None:
        return math.inf
    if isinstance(timeout, bool) or not hasattr(timeout, "__float__"):
        raise TypeError(f"a timeout must be a number of seconds, not {shown(timeout)}.")
    if not timeout > 0:
        raise QueenlyError(f"a timeout must be more than 0 seconds, not {shown(timeout)}.")
    return float(min(timeout, sys.float_info.max))


def deadline(
    timeout: float | None, doubt: str = "a solution may or may not exist"
) -> Callable[[], None]:
    """A check that raises `TimeoutError` once `timeout` seconds have passed."""
    seconds = checked_timeout(timeout)
    end = time.monotonic() + seconds

    def check_time() -> None:
        if time.monotonic() > end:
            raise TimeoutError(f"no answer within {seconds:g} s: {doubt}.")

    return check_time
