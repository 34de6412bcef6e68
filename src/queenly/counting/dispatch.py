"""Sends a count to the counter for its puzzle: the classic one, or any other."""

from __future__ import annotations

from operator import index
from typing import TYPE_CHECKING, Any

from queenly.board import Board, as_board, checked_place, checked_size, is_classic, with_rules
from queenly.counting.running.request import Request
from queenly.counting.running.run import Outcome, run
from queenly.errors import shown

if TYPE_CHECKING:
    from queenly.counting.running.meter import Progress
    from queenly.counting.variants.request import VariantRequest

Target = int | tuple[int, int] | Board


def request_for(
    target: Target, rules: str | None = None, place: int | None = None, **settings: Any
) -> Request | VariantRequest:
    """What is asked, checked before any work starts. The `settings` are those of a `Request`."""
    if isinstance(target, tuple):
        if len(target) != 2:
            raise TypeError(f"a rectangle is a pair (rows, columns), not {shown(target)}.")
        height, width = map(checked_size, target)
        board = Board(max(height, width))
    else:
        board = as_board(target)
        height = width = board.size
    board = with_rules(board, rules)
    if place is not None:
        checked_place(board, place)
        place = index(place)  # Even if it is the longer side, which is too many for a rectangle.
    if height == width and is_classic(board, place):
        return Request(board, **settings)
    from queenly.counting.variants.request import variant_request

    return variant_request(board, height, width, place, settings)


def answer(request: Request | VariantRequest, progress: Progress | None = None) -> Outcome:
    if isinstance(request, Request):
        return run(request, progress)
    from queenly.counting.variants.run import run_variant

    return run_variant(request, progress)
