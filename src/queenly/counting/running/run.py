"""One count from start to end: by search or by pieces, within its limits, and checked."""

from functools import partial
from typing import NamedTuple

from queenly.counting import kernels
from queenly.counting.published import mismatch, published_count
from queenly.counting.running.meter import Progress, rising
from queenly.counting.running.request import Request
from queenly.counting.running.work import Work
from queenly.errors import MachineError
from queenly.threads import run_tasks


class Outcome(NamedTuple):
    """A count's result, and how it was reached."""

    total: int | None  # A shard has none.
    kernel: str
    threads: int
    scheme: str | None = None  # A search has none.


def run(request: Request, progress: Progress | None = None) -> Outcome:
    report = rising(progress)
    tick = report if request.timeout is None else _timed(report, request.timeout)
    outcome = _search(request, tick) or _count_pieces(request, tick)
    report(1.0)
    if outcome.total is not None and request.limit is not None:
        return outcome._replace(total=min(outcome.total, request.limit))
    return outcome


def _timed(progress: Progress, timeout: float) -> Progress:
    from queenly.search.solving import deadline

    check_time = deadline(timeout, "the number of solutions is unknown")

    def report(fraction: float) -> None:
        progress(fraction)
        if fraction < 1:
            check_time()

    return report


def _search(request: Request, progress: Progress) -> Outcome | None:
    """The count by plain search, where that is the only way or the quicker one."""
    if request.needs_pieces or (request.is_empty and request.limit is None):
        return None
    from queenly.counting.running.shortcut import search_if_quicker

    return search_if_quicker(request, progress)


def _count_pieces(request: Request, progress: Progress) -> Outcome:
    work = Work(request, progress)
    with work.saying_what_is_saved():
        work.fill()
    total = None if request.shard else _total(work, request, progress)
    kernel = "+".join(sorted(work.kernels)) or work.choices.kernel.name
    return Outcome(total, kernel, work.threads, work.choices.job.scheme)


def _total(work: Work, request: Request, progress: Progress) -> int:
    job, pieces_sum = work.choices.job, work.ledger.sum
    if pieces_sum is None:
        if request.limit is not None and work.has_enough:
            return request.limit
        raise MachineError("some pieces are not accounted for, so there is no total.")
    total = job.total(pieces_sum)
    if not request.unique:
        return total
    with work.saying_what_is_saved():
        return _unique(job.board.size, total, progress)


def _unique(size: int, total: int, progress: Progress) -> int:
    from queenly.counting.kernels.symmetric import unique_count

    def tick(ended: int) -> None:
        if not ended:
            progress(0)  # It only tells the time: the share shown never falls.

    [found] = run_tasks([partial(unique_count, size, total)], 1, kernels.Stop(), tick)
    if problem := mismatch(found, published_count(size, unique=True)):
        raise MachineError(problem)
    return found
