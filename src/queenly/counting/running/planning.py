"""The choices of one count, each made once: its scheme, its kernel and its threads."""

import os
from itertools import islice
from typing import NamedTuple

from queenly.counting import kernels
from queenly.counting.division import Division
from queenly.counting.division.job import Job
from queenly.counting.division.parts import Part
from queenly.counting.division.schemes import default_scheme, divide
from queenly.counting.division.shards import WHOLE, Shard
from queenly.counting.running.request import Request
from queenly.counting.saved.ledger import Ledger
from queenly.machine import cores

MOST_WEIGHED = 10_000  # A shard with more pieces is close to the average one.


class Saved(NamedTuple):
    """What a checkpoint held when the count began."""

    job: Job
    ledger: Ledger


class Choices(NamedTuple):
    """How a request will be counted, and how much work that is."""

    job: Job
    kernel: kernels.Kernel
    threads: int
    shard_share: float  # The share of the job's work that the request asks for.
    share_done: float  # The share of that work which is saved already.
    core_seconds: float  # A guess at the time of the rest, on one core.


def read_saved(request: Request) -> Saved | None:
    """What the request's checkpoint holds, if it exists. One of another count is refused."""
    if request.path is None or not os.path.exists(request.path):
        return None
    from queenly.counting.saved.checkpoint import Checkpoint

    file = Checkpoint(request.path)
    is_of_this = (file.job.board, file.job.chunk) == (request.board, request.chunk)
    scheme = request.scheme or (file.job.scheme if is_of_this else None)
    file.expect(Job.of(request.board, request.chunk, scheme))
    return Saved(file.job, file.ledger())


def plan(request: Request, saved: Saved | None = None) -> Choices:
    """Choose how to count. It changes nothing, and counts nothing."""
    board, chunk, shard = request.board, request.chunk, request.shard or WHOLE
    scheme = saved.job.scheme if saved else request.scheme
    division = divide(board, chunk, scheme)
    shard_share = _shard_share(division, shard)
    share_done = _work_done(division, shard, saved.ledger) / shard_share if saved else 0.0
    core_seconds = division.core_seconds * shard_share * max(1 - share_done, 0)
    threads = request.threads or cores()
    if request.is_remote:  # Its workers choose, and may have kernels that this machine lacks.
        kernel = kernels.choose()
    elif request.kernel is not None:
        kernel = kernels.choose(request.kernel)
    else:
        kernel = kernels.best_for(core_seconds / threads)
    if scheme is None and request.path is None and not request.is_remote:
        # No other machine will go on with this count, so it may take what suits its kernel.
        scheme = default_scheme(board, chunk, kernel.necklaces_from)
    job = Job.of(board, chunk, scheme)
    return Choices(job, kernel, threads, shard_share, share_done, core_seconds)


def parts_of(division: Division, shard: Shard, ledger: Ledger) -> dict[int, Part]:
    """The parts of this shard's pieces. A file may hold those of other shards too."""
    if shard.of == 1 or not ledger.parts:
        return dict(ledger.parts)
    numbers = filter(ledger.parts.__contains__, division.pieces_of(shard))
    return {number: ledger.parts[number] for number in numbers}


def _shard_share(division: Division, shard: Shard) -> float:
    if shard.of == 1 or len(division) > MOST_WEIGHED * shard.of:
        return 1 / shard.of
    return sum(map(division.cost, division.pieces_of(shard))) or 1


def _work_done(division: Division, shard: Shard, ledger: Ledger) -> float:
    """The share of the whole job that the ledger has of this shard."""
    done = filter(ledger.is_done.__getitem__, division.pieces_of(shard))
    # The limit spares a run that has barely begun a walk over its hundred million pieces.
    finished = sum(map(division.cost, islice(done, ledger.done)))
    parts = parts_of(division, shard, ledger).values()
    return finished + sum(part.share * division.cost(part.number) for part in parts)
