"""`densities`: the share of a board's solutions that use each square."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from queenly.board import Board, as_board, is_classic
from queenly.chance.random_run import Progress, RandomRun
from queenly.chance.sampling import draws
from queenly.errors import QueenlyError, argument, integer, note, shown
from queenly.search import listing

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_SIZE = 5000
MAX_SAMPLES = 10**15


def densities(
    target: int | Board,
    *,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[Any]:
    """An n×n array of the share of the target's solutions that have a queen on each square.

    It is exact, under any rules. With `samples`, it is the share among that many from `sample` with
    this `seed`, which takes the classic rules only. With no solution it is all zeros, and a note
    says so. `progress` is given the share of the work done.
    """
    tally = usage(as_board(target), samples, RandomRun(seed, threads, progress))
    if progress:
        progress(1.0)
    total = int(tally[0].sum())
    if not total:
        note("no solution exists, so every share is 0.")
    shares: NDArray[Any] = tally / max(total, 1)
    return shares


def usage(board: Board, samples: int | None, run: RandomRun) -> NDArray[Any]:
    """The number of solutions, or of so many samples, that use each square."""
    import numpy

    size = board.size
    if samples is not None and not 1 <= integer(samples, "samples") <= MAX_SAMPLES:
        raise QueenlyError(f"samples are from 1 to 10**15, not {shown(samples)}.")
    if size > MAX_SIZE:
        raise QueenlyError(
            f"each square's share is found for a size of at most {MAX_SIZE:,}, not {size:,}."
        )
    if samples is None:
        try:
            return numpy.frombuffer(listing.tally(board), numpy.int64).reshape(size, size)
        except QueenlyError as refusal:
            if not is_classic(board):
                raise
            advice = " Draw some at random instead, with " + argument("samples", 10000) + "."
            raise QueenlyError(str(refusal) + advice) from None
    tally = numpy.zeros((size, size), numpy.int64)
    for batch in draws(board, int(samples), run):
        numpy.add.at(tally, (numpy.arange(size), batch.array()), 1)
    return tally
