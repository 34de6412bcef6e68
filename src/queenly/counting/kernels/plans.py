"""The plans of a CPU's probes. A short count follows a simple rule, in native/counting/plan.cpp.

A long count rehearses a few other plans on each section's first members, and keeps the fastest.
"""

import math
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple

from queenly._native import counting as native
from queenly.counting.kernels.tuning import fastest
from queenly.errors import MachineError
from queenly.threads import run_tasks

# Rows to fill. With fewer, the rule is as good, and a piece is quicker than the rehearsals.
TUNED_FROM = 25
# For all the rehearsals of one section. They save nothing, and every run has to repeat them.
TUNING_SECONDS = 60
# Noise would decide between shorter rehearsals, so each is taken to have lasted this long.
LEAST_SECONDS = 0.05


class Plan(NamedTuple):
    """What is None is left to the rule."""

    sparse: bool | None = None  # Visit each pair that fits, or count the fits of a whole lane.
    shares_rows: bool | None = None  # Choose prefix rows that many members have.
    tail: int | None = None  # The queens after a prefix.

    def allowance(self, list_bytes: float, table_bytes: float) -> native.Allowance:
        return native.Allowance(list_bytes=list_bytes, table_bytes=table_bytes, **self._asdict())


def fastest_plan(
    usual: native.Plan,
    rehearse: Callable[[Plan, native.Stop], native.Rehearsal],
    stop: native.Stop,
) -> Plan:
    """The fastest plan of those whose rehearsals have the time and the memory to finish."""
    deadline = monotonic() + TUNING_SECONDS

    def watch(ended: int) -> None:
        if stop.is_set():
            raise native.Stopped
        if not ended and monotonic() >= deadline:
            raise TimeoutError

    def trial(plan: Plan) -> tuple[float, int | None]:
        try:
            watch(0)
            [rehearsal] = run_tasks([partial(rehearse, plan)], 1, native.Stop(), watch)
        except (TimeoutError, OverflowError, MemoryError, MachineError):  # Or a refused thread.
            return math.inf, None
        return max(rehearsal.seconds, LEAST_SECONDS), rehearsal.checksum

    try:
        return fastest(Plan(usual.sparse, usual.shares_rows, usual.tail), _rivals, trial)
    except ArithmeticError as error:
        raise MachineError(f"{error}: this machine is faulty, or queenly has a bug.") from error


def _rivals(plan: Plan) -> list[Plan]:
    return [
        plan._replace(sparse=not plan.sparse),
        plan._replace(shares_rows=not plan.shares_rows),
        plan._replace(tail=5 if plan.tail == 4 else 4),
    ]
