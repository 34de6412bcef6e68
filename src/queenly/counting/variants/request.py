"""What a caller asks of a count of any puzzle but the classic one, checked before work starts."""

import math
from dataclasses import dataclass
from typing import Any

from queenly.board import Board, Rules, is_empty, require_classic, rules_of
from queenly.counting.division import MAX_SIZE
from queenly.counting.variants.layout import is_torus
from queenly.errors import QueenlyError, argument
from queenly.machine import checked_threads, cores

MAX_SQUARES = 10_000  # The counter keeps a bit for each pair of them.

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
        """Whether there are too few rows or columns, or Pólya's theorem rules out a full torus."""
        is_full_torus = is_torus(self.rules) and self.height == self.width == self.queens
        if is_full_torus and math.gcd(self.queens, 6) > 1:
            return True
        return not len(self.board.queens) <= self.queens <= min(self.height, self.width)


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
    if limit is not None:
        from queenly.search.limited import checked_limit

        limit = checked_limit(limit)
    request = VariantRequest(
        board,
        height,
        width,
        min(height, width) if place is None else place,
        bool(settings.get("unique")),
        cores() if threads is None else checked_threads(threads),
        limit,
        settings.get("timeout"),
    )
    if request.unique and not is_empty(board):
        raise QueenlyError(
            "unique needs an empty board: queens, blocked squares and regions break symmetry."
        )
    if (is_empty(board) or not request.fits_the_counter) and not request.is_plainly_impossible:
        _check_within_reach(request)
    return request


def _check_within_reach(request: VariantRequest) -> None:
    height, width, queens = request.height, request.width, request.queens
    if not request.fits_the_counter:
        raise QueenlyError(
            f"under other rules, with fewer queens or as a rectangle, an empty board counts with "
            f"up to {MAX_SQUARES:,} squares, such as 100×100, not {height:,}×{width:,}."
        )
    # The ways to place the queens if they moved as rooks are a rough measure of the work.
    as_rooks = math.comb(height, queens) * math.perm(width, queens)
    if request.limit is None and as_rooks > math.factorial(MAX_SIZE):
        raise QueenlyError(
            f"{queens} queens on an empty {height}×{width} board are too many to count: the most "
            f"work that a count takes on is that of a full {MAX_SIZE}×{MAX_SIZE} board. With "
            + argument("limit")
            + ", it stops early."
        )
