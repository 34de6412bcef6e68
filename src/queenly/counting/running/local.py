"""Pieces run on this machine's own cards or cores."""

from collections.abc import Callable
from functools import partial

from queenly.counting import kernels
from queenly.counting.division import Division
from queenly.counting.division.batches import Backlog
from queenly.counting.division.job import Gain
from queenly.counting.running.meter import Meter
from queenly.counting.running.resources import threads_for
from queenly.errors import note
from queenly.threads import run_threads


def run_here(
    division: Division,
    left: Callable[[Callable[[int], int]], Backlog],
    kernel: kernels.Kernel,
    threads: int,
    meter: Meter,
    collect: Callable[[list[Gain]], object],
    *,
    is_asked: bool,
) -> int:
    """Give `collect` every gain as it is made, and return the threads that were allowed.

    `left(fair)` is a backlog of what `collect` has not been given yet. When a device fails, the
    others take that over, and after the last the CPU does.
    """
    threads = threads_for(kernel.memory(division), threads)
    counters = kernel.counters(division, min(threads, len(division)))
    while True:
        backlog = left(partial(meter.fair_pieces, len(counters)))
        works = [
            partial(each.finish, meter.begin(backlog.batches(each.shape))) for each in counters
        ]
        try:
            run_threads(works, collect, kernels.Stop(), counters[0].patience)
            return threads
        except kernels.DeviceFailure as failure:
            if failure.ends_the_count(is_asked):
                raise
            next_counters, news = successors(counters, failure, threads)
            note(news)
        finally:
            for counter in counters:
                counter.close()
        counters = next_counters


def successors(
    counters: list[kernels.Counter[Division]], failure: kernels.DeviceFailure, threads: int
) -> tuple[list[kernels.Counter[Division]], str]:
    """The counters that go on after a failure, and what to tell the user."""
    if others := [each for each in counters if each.name != failure.counter]:
        return others, f"{failure} The other cards go on."
    return kernels.choose().counters(counters[0].division, threads), f"{failure} The CPU goes on."
