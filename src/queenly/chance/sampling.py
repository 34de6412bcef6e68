"""`sample`: solutions drawn with equal chances."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, compress
from random import Random

from queenly._native.chance import OpenBoard
from queenly.board import Board, Boards, as_board, require_classic
from queenly.chance.census import Census, free_rows, pick
from queenly.chance.climbs import MAX_ROUND, Climbs
from queenly.chance.methods import attempts, if_roomy
from queenly.chance.random_run import Progress, RandomRun

# Draws are made in rounds that grow, up to about this many queens.
MAX_WALKED_QUEENS = 2**16  # For each thread.
MAX_PICKED_QUEENS = 2**22
FIRST_PICKS = 1024

# A climb is kept with a chance of its value over a ceiling: this many times the trial's largest.
TRIAL_CLIMBS = 256
HEADROOM = 1.5
MAX_EXCESS = 0.01  # The share of all value that may lie above the ceiling.

# Makes about so many more draws. Their sequence is the same however many are asked for at a time.
DrawMore = Callable[[int], Boards]


def sample(
    target: int | Board,
    *,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Iterator[Board]:
    """An endless iterator of a size's or a board's solutions, independent and equally likely.

    If there is no solution, it is empty. `TimeoutError` means that the board is too tight or too
    large to draw from fairly, or that more draws were needed `timeout` seconds after this call.
    """
    run = sampling_run(seed, threads, timeout)
    return chain.from_iterable(draws(as_board(target), math.inf, run))


def sampling_run(
    seed: int | None, threads: int | None, timeout: float | None, progress: Progress | None = None
) -> RandomRun:
    return RandomRun(seed, threads, progress, timeout, doubt="the sample is incomplete")


def draws(board: Board, limit: float, run: RandomRun) -> Iterator[Boards]:
    """The first `limit` solutions of `sample`, in batches. Other rules are refused at once."""
    require_classic(board, "a sample")
    return _draws(board, limit, run)


def _draws(board: Board, limit: float, run: RandomRun) -> Iterator[Boards]:
    step = run.threads
    most = run.threads * max(MAX_WALKED_QUEENS // board.size, 1)
    draw_more: DrawMore
    if open_board := if_roomy(board):
        draw_more = partial(_walked, open_board, board, run)
    elif isinstance(method := next(attempts(board, run, TRIAL_CLIMBS, 0)), Climbs):
        draw_more = _RejectionSampler(method, board.size, run).kept
    elif method.total:
        draw_more = partial(_picked, method, board.size, Random(run.seed), run)
        most = max(MAX_PICKED_QUEENS // board.size, 1)
        step = min(FIRST_PICKS, most)
    else:
        return
    done = 0
    while done < limit:
        run.start_over(done / limit)
        batch = draw_more(int(min(step, limit - done)))
        if batch:
            yield batch[: int(min(len(batch), limit - done))]
        done += len(batch)
        step = min(4 * step, most)


def _walked(open_board: OpenBoard, board: Board, run: RandomRun, count: int) -> Boards:
    # The share of queens that have yet to move falls e-fold in about rows / 22 + 3 trips.
    rows = free_rows(board)
    trips = (rows + 100) * (rows.bit_length() + 7) // 30
    return Boards(board.size, b"".join(run.run_streams(partial(open_board.walks, trips), count)))


def _picked(census: Census, size: int, random: Random, run: RandomRun, count: int) -> Boards:
    return pick(census, size, [random.randrange(census.total) for _ in range(count)], run)


class _RejectionSampler:
    """Rejection sampling. It is exact but for the value that lies above the ceiling."""

    def __init__(self, climbs: Climbs, size: int, run: RandomRun) -> None:
        self._climbs, self._size, self._random = climbs, size, Random(run.seed)
        self._ceiling = HEADROOM * climbs.largest
        self._climbs_a_draw = math.ceil(self._ceiling / climbs.mean)
        # Credit for as long a run of ordinary climbs, so that one early excess does not end it all.
        self._allowance = MAX_EXCESS * 10 * TRIAL_CLIMBS * climbs.mean

    def kept(self, count: int) -> Boards:
        if self._allowance < 0:
            raise TimeoutError(
                "unknown: random climbs reach some solutions of this tight board too seldom for "
                "a fair draw. Don't trust those drawn so far."
            )
        needed = min(count * self._climbs_a_draw, MAX_ROUND)
        values, solutions = self._climbs.add(needed, keeps=True)
        chosen = []
        for value in values:
            self._allowance += MAX_EXCESS * value - max(value - self._ceiling, 0)
            if self._allowance < 0:
                break
            chosen.append(self._random.random() * self._ceiling < value)
        return Boards.of(self._size, compress(solutions, chosen))
