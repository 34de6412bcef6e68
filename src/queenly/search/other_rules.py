"""One solution under other rules or with fewer queens: by a formula, or else by a search."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from queenly._native import search as native
from queenly.board import (
    Board,
    Native,
    Squares,
    as_numbers,
    from_native,
    is_classic,
    is_empty,
    rules_of,
    trusted,
)
from queenly.search import general
from queenly.search.bounds import is_ruled_out, most_queens
from queenly.search.general import LineSearch, queens_in
from queenly.search.torus import linear_solution

if TYPE_CHECKING:
    from queenly.search.solving import Decision

MAX_LOCAL_SIZE = 10**7  # Local search takes about 60 bytes a row.
MAX_QUICK_TORUS = 29  # Up to here, the general search finds a random solution in a moment.


def search(
    board: Board, place: int | None, seed: int | None, beat: Callable[[], None], decision: Decision
) -> None:
    """Fill in the decision's method, nodes and solution. `TimeoutError` means that it gave up."""
    size, rules, queens = board.size, rules_of(board), board.size if place is None else place
    if is_ruled_out(board, place):
        decision.method = "theorem" if queens > most_queens(board) else "given queens"
        return
    if queens == len(board.queens):
        decision.solution = trusted(size, board.queens, rules=rules)
        return
    if columns := _closed_form(board, seed, beat):
        decision.method = "closed form"
        kept = _keep(queens, from_native(columns).queens, board.queens)
        decision.solution = trusted(size, kept, rules=rules)
        return
    # On a full torus every line is taken, so local search has no room in which to move a queen.
    has_room = board.rules != "toroidal" or queens < size
    if has_room and not board.regions and size <= MAX_LOCAL_SIZE:
        _search_locally(board, queens, seed or 0, beat, decision)
        if decision.solution is not None:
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
    decision.method, complete = "complete search", LineSearch(board, place)
    try:
        decision.solution = complete.any(seed or 0, lambda _share_done: beat())
    finally:
        decision.nodes = complete.nodes


def _search_locally(
    board: Board, queens: int, seed: int, beat: Callable[[], None], decision: Decision
) -> None:
    size, rules, lacking = board.size, rules_of(board), queens - len(board.queens)
    decision.method, finds = "local search", native.Finds(1, keeps=False)
    try:
        columns = native.place_by_local_search(
            board, rules.straights(size), rules.leaps, lacking, seed, finds, beat
        )
    finally:
        decision.nodes = finds.nodes
    if columns:
        found = from_native(columns).queens if queens == size else queens_in(as_numbers(columns))
        decision.solution = trusted(size, found, rules=rules)


def _closed_form(board: Board, seed: int | None, beat: Callable[[], None]) -> Native | None:
    """The columns of a full solution from a formula, where one fits and a seed needs no search."""
    is_plain = seed is None and is_empty(board)
    if board.rules == "toroidal" and most_queens(board) == board.size:
        is_worth_trying = is_plain or board.size > MAX_QUICK_TORUS
        return linear_solution(board, seed, beat) if is_worth_trying else None
    if is_classic(board) and is_plain and board.size > 3:
        return native.closed_form(board.size, beat)
    return None


def _keep(queens: int, solution: Squares, given: Squares) -> Squares:
    """So many queens of a full solution: the given ones, and those in the first other rows."""
    rows = queens - len(given)
    for row in given.rows:
        rows += row < rows
    later = [square for square in given if square[0] >= rows]
    top = solution.first(rows)
    return top.spliced(rows, rows, *later) if later else top
