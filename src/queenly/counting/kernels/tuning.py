"""Choosing a plan by timing a few on real work, since the best differs from machine to machine."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

LEAST_GAIN = 0.03  # A smaller gain than this may be noise.

Plan = TypeVar("Plan", bound=Hashable)


def fastest(
    start: Plan,
    rivals: Callable[[Plan], Iterable[Plan]],
    trial: Callable[[Plan], tuple[float, Hashable]],
) -> Plan:
    """Climb from `start` to any rival that is clearly faster, until no untried rival is.

    `trial(plan)` does the same work under each plan, and returns its seconds and its result. A plan
    that could not finish takes `math.inf` seconds, and its result is ignored. No plan is tried
    twice. Raises `ArithmeticError` if two plans give different results.
    """
    seconds: dict[Plan, float] = {}
    results: set[Hashable] = set()

    def time(plan: Plan) -> float:
        seconds[plan], result = trial(plan)
        if seconds[plan] < math.inf:
            results.add(result)
        if len(results) > 1:
            raise ArithmeticError("two plans give different counts")
        return seconds[plan]

    best = start
    time(best)
    while True:
        for rival in rivals(best):
            if rival not in seconds and time(rival) < seconds[best] * (1 - LEAST_GAIN):
                best = rival
                break
        else:
            return best
