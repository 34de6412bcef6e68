"""The table of schemes, and which of them a new count takes."""

from functools import lru_cache

from queenly.board import Board, is_empty
from queenly.counting.division import Division
from queenly.counting.division.chunks import Chunk
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.errors import QueenlyError, argument, one_of

SCHEMES: dict[str, type[Division]] = {scheme.scheme: scheme for scheme in (Halves, Necklaces)}

NECKLACES_FROM = 22


def default_scheme(
    board: Board, chunk: int | None = None, necklaces_from: int = NECKLACES_FROM
) -> str:
    """The faster scheme, judged by the board alone, so that shards agree on every machine."""
    is_quicker = chunk is None and board.size >= necklaces_from and Necklaces.takes(board)
    return Necklaces.scheme if is_quicker else Halves.scheme


def check_scheme(board: Board, chunk: int | None, scheme: str) -> None:
    one_of(scheme, tuple(SCHEMES), "scheme")
    if chunk is not None and scheme != Halves.scheme:
        raise QueenlyError(
            f'the published chunks are sums of row sets, so "{scheme}" can\'t go with '
            + argument("chunk")
            + "."
        )
    if not SCHEMES[scheme].takes(board):
        this = f"size {board.size}" if is_empty(board) else "a board with queens or blocked squares"
        raise QueenlyError(
            f'the scheme "{scheme}" needs {SCHEMES[scheme].suits}, not {this}. '
            f'"{Halves.scheme}" takes any board.'
        )


def divide(board: Board, chunk: int | None = None, scheme: str | None = None) -> Division:
    return _divide(board, chunk, scheme or default_scheme(board, chunk))


@lru_cache(maxsize=1)
def _divide(board: Board, chunk: int | None, scheme: str) -> Division:
    check_scheme(board, chunk, scheme)
    return SCHEMES[scheme](board) if chunk is None else Chunk(board.size, chunk)
