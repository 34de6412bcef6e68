"""The plans of a CPU's probes. A short count follows a simple rule, in native/counting/plan.cpp.

A long count rehearses a few other plans on each section's first members, and keeps the fastest.
"""

from collections.abc import Callable
from typing import NamedTuple

from queenly._native import counting as native
from queenly.counting.kernels.tuning import fastest

# Rows to fill. With fewer, the rule is as good, and a piece is quicker than the rehearsals.
TUNED_FROM = 25


class Plan(NamedTuple):
    """What is None is left to the rule."""

    sparse: bool | None = None  # Visit each pair that fits, or count the fits of a whole lane.
    shares_rows: bool | None = None  # Choose prefix rows that many members have.
    tail: int | None = None  # The queens after a prefix.

    def allowance(self, list_bytes: float, table_bytes: float) -> native.Allowance:
        return native.Allowance(list_bytes=list_bytes, table_bytes=table_bytes, **self._asdict())


def fastest_plan(usual: native.Plan, rehearse: Callable[[Plan], native.Rehearsal]) -> Plan:
    def trial(plan: Plan) -> tuple[float, int]:
        rehearsal = rehearse(plan)
        return rehearsal.seconds, rehearsal.checksum

    return fastest(Plan(usual.sparse, usual.shares_rows, usual.tail), _rivals, trial)


def _rivals(plan: Plan) -> list[Plan]:
    return [
        plan._replace(sparse=not plan.sparse),
        plan._replace(shares_rows=not plan.shares_rows),
        plan._replace(tail=5 if plan.tail == 4 else 4),
    ]
