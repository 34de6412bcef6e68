"""The sum of a count's cases, on all cores."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from queenly._native.variants import Cases, Stop
from queenly.counting.running.meter import Progress
from queenly.counting.variants.layout import Case, Layout
from queenly.errors import QueenlyError
from queenly.threads import run_threads

# So many cases move the progress bar of a long count, and keep every thread busy to its end.
FEWEST_CASES, CASES_A_THREAD, MOST_CASES = 4096, 64, 65_536

# One case is counted in 64 bits, and stops here. That would take a thread years.
MOST_IN_A_CASE = 2**63


class _Enough(Exception):
    pass


def sum_of(
    layout: Layout, cases: Sequence[Case], threads: int, enough: int | None, progress: Progress
) -> int:
    """The weighted sum of the cases. If that is at least `enough`, it is any number that is too."""
    length = len(layout.through) // 8 + 1
    given = [(case.open.to_bytes(length, "little"), case.queens) for case in cases]
    wanted = min(max(FEWEST_CASES, CASES_A_THREAD * threads), MOST_CASES)
    divided = Cases(layout.through, layout.families, given, wanted)
    weights = [cases[origin].weight for origin in divided.origins()]
    # In a random order, the share of the cases done is a fair guess at the share of the work.
    waiting = deque(Random(0).sample(range(len(weights)), len(weights)))
    total = done = 0

    def work(stop: Stop) -> Iterator[int]:
        mine = 0
        while enough is None or mine < enough:
            try:
                number = waiting.popleft()
            except IndexError:
                return
            weight = weights[number]
            most = MOST_IN_A_CASE if enough is None else -((mine - enough) // weight)
            found = divided.count(number, min(most, MOST_IN_A_CASE), stop)
            if found >= MOST_IN_A_CASE and (enough is None or found < most):
                raise QueenlyError("a part of this count is past 2**63, so it has no exact total.")
            mine += weight * found
            yield weight * found

    def collect(counts: list[int]) -> None:
        nonlocal total, done
        total, done = total + sum(counts), done + len(counts)
        if enough is not None and total >= enough:
            raise _Enough
        progress(min(max(done / len(weights), total / enough if enough else 0), 0.999))

    with suppress(_Enough):
        run_threads([work] * min(threads, len(weights)), collect, Stop())
    return total
