"""What a caller asks of a count of any puzzle but the classic one, checked before work starts."""

from dataclasses import dataclass
from typing import Any

from queenly.board import Board, Rules, is_empty, require_classic, rules_of
from queenly.counting.variants.layout import MAX_SQUARES
from queenly.errors import QueenlyError
from queenly.machine import checked_threads, cores
from queenly.search.bounds import is_ruled_out
from queenly.search.limited import checked_limit

# What only a count of the classic puzzle takes, and its name in a sentence.
_CLASSIC_SETTINGS = {
    "shard": "a shard",
    "checkpoint": "a checkpoint",
    "executor": "an executor",
    "scheduler": "a cluster",
    "kernel": "a choice of kernel or card",
    "scheme": "a scheme",
    "chunk": "a chunk",
}


@dataclass(frozen=True)
class VariantRequest:
    """A count of so many `queens` on a `board`, or on an empty rectangle that it holds."""

    board: Board
    height: int
    width: int
    queens: int
    unique: bool
    threads: int
    limit: int | None
    timeout: float | None

    @property
    def rules(self) -> Rules:
        return rules_of(self.board)

    @property
    def is_square(self) -> bool:
        return self.height == self.width

    @property
    def fits_the_counter(self) -> bool:
        return self.height * self.width <= MAX_SQUARES

    @property
    def is_plainly_impossible(self) -> bool:
        """Whether the number of queens, or the given ones, leave no solution without a search."""
        if self.is_square:
            return is_ruled_out(self.board, self.queens)
        return self.queens > min(self.height, self.width)


def variant_request(
    board: Board, height: int, width: int, place: int | None, settings: dict[str, Any]
) -> VariantRequest:
    """The request, if all of the `settings`, which are those of a classic count, suit it."""
    for name, what in _CLASSIC_SETTINGS.items():
        if settings.get(name) is not None:
            if height != width:
                raise QueenlyError(f"{what} is only for a square board, not for {height}×{width}.")
            require_classic(board, what, place)
    threads, limit = settings.get("threads"), settings.get("limit")
    request = VariantRequest(
        board,
        height,
        width,
        min(height, width) if place is None else place,
        bool(settings.get("unique")),
        cores() if threads is None else checked_threads(threads),
        None if limit is None else checked_limit(limit),
        settings.get("timeout"),
    )
    if request.unique and not is_empty(board):
        raise QueenlyError(
            "unique needs an empty board: queens, blocked squares and regions break symmetry."
        )
    needs_the_counter = is_empty(board) and (limit is None or not request.is_square)
    if needs_the_counter and not request.fits_the_counter and not request.is_plainly_impossible:
        raise too_many_squares(request)
    return request


def too_many_squares(request: VariantRequest) -> QueenlyError:
    return QueenlyError(
        "under other rules, with fewer queens or on a rectangle, a count takes up to "
        f"{MAX_SQUARES:,} open squares, and this {request.height:,}×{request.width:,} board has "
        "more."
    )
