"""The sum of a count's cases, on all cores."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from queenly._native.variants import Cases, Stop
from queenly.counting.running.meter import Progress
from queenly.counting.variants.layout import Case, Layout
from queenly.errors import QueenlyError, argument
from queenly.threads import run_threads

# So many cases move the progress bar of a long count, and keep every thread busy to its end.
FEWEST_CASES = 4096

# One core's time for a step of the native estimate, from counts of a second to an hour.
STEP_SECONDS = 1e-8
# A count that is estimated to need more is refused: it has no checkpoint to get it through years.
MAX_CORE_YEARS = 10
MAX_CORE_SECONDS = MAX_CORE_YEARS * 365 * 86_400

MOST_IN_A_CASE = 2**63  # A case is counted in 64 bits, and stops here.


class _Enough(Exception):
    pass


def too_long(what: str) -> QueenlyError:
    """The refusal of a count that would take past `MAX_CORE_SECONDS`. `what` names its board."""
    return QueenlyError(
        f"{what} is too large to count: one core would need over {MAX_CORE_YEARS} years. With "
        + argument("limit")
        + ", a count stops early."
    )


class CaseSum:
    """A weighted sum of cases, divided into many smaller ones that threads take in turn."""

    def __init__(self, layout: Layout, cases: Sequence[Case]) -> None:
        length = len(layout.through) // 8 + 1
        given = [(case.open.to_bytes(length, "little"), case.queens) for case in cases]
        self._cases = Cases(layout.through, layout.families, given, FEWEST_CASES)
        self._weights = [cases[origin].weight for origin in self._cases.origins()]

    def core_seconds(self) -> float:
        """An estimate of one core's time, from random probes that are the same on every machine.

        Past `MAX_CORE_SECONDS`, it is any number that is too.
        """
        return STEP_SECONDS * self._cases.estimate_steps(MAX_CORE_SECONDS / STEP_SECONDS)

    def total(self, threads: int, enough: int | None, progress: Progress) -> int:
        """The sum. If that is at least `enough`, it is any number that is too."""
        cases = len(self._weights)
        # In a random order, the share of the cases done is a fair guess at the share of the work.
        waiting = deque(Random(0).sample(range(cases), cases))
        total = done = 0

        def work(stop: Stop) -> Iterator[int]:
            mine = 0
            while enough is None or mine < enough:
                try:
                    number = waiting.popleft()
                except IndexError:
                    return
                found = self._count(number, enough and enough - mine, stop)
                mine += found
                yield found

        def collect(counts: list[int]) -> None:
            nonlocal total, done
            total, done = total + sum(counts), done + len(counts)
            if enough is not None and total >= enough:
                raise _Enough
            progress(min(max(done / cases, total / enough if enough else 0), 0.999))

        with suppress(_Enough):
            run_threads([work] * min(threads, cases), collect, Stop())
        return total

    def _count(self, number: int, enough: int | None, stop: Stop) -> int:
        weight = self._weights[number]
        most = MOST_IN_A_CASE if enough is None else min(-(-enough // weight), MOST_IN_A_CASE)
        found = self._cases.count(number, most, stop)
        if found >= MOST_IN_A_CASE and (enough is None or weight * found < enough):
            raise QueenlyError("a part of this count is past 2**63, so it has no exact total.")
        return weight * found
