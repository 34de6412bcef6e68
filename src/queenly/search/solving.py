"""One solution of a board, by the quickest method that fits it."""

import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from queenly._native import search as native
from queenly.board import Board, as_board, checked_place, from_native, is_classic, is_empty
from queenly.errors import QueenlyError, integer, shown
from queenly.search.shortage import Shortage, find_shortage, is_heavily_blocked

MAX_COMPLETE_ROWS = 4096  # The complete search keeps a record for each open square.
MAX_QUICK_ROWS = 256  # With more, it is so slow that the scarce lines are first searched alone.


@dataclass
class Decision:
    """What became of a search for one solution.

    `status` is `"solved"`, with a `solution`, or `"impossible"`, or `"unknown"`, with the reason as
    `doubt`. `method` is the last one that ran: `"closed form"`, `"given queens"` (they settle it
    alone), `"theorem"` (so many queens can't fit), `"local search"`, `"matching"` (its proof is the
    `shortage`) or `"complete search"`. `nodes` are the queens that local search placed or moved, or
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
    """Search as `solve` does, and return a `Decision`: the answer, and how it was reached.

    An unknown answer is a `status` here, and not an error.
    """
    board, start, check_time = as_board(target), checked_seed(seed), deadline(timeout)
    place, decision = checked_place(board, place), Decision()
    try:
        if not is_classic(board, place):
            from queenly.search.other_rules import search

            search(board, place, None if seed is None else start, check_time, decision)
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
        """Search the scarce lines alone. If they can be filled, local search starts from there."""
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
    """Give up on a board too large for the complete search. `so_far` says what was tried."""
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
