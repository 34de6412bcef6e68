import math

import pytest

from queenly.counting.kernels.tuning import fastest


def climb(start, seconds, results=None):
    """Plans are places in `seconds`, and neighbours are rivals. Returns the best and the tried."""
    tried = []

    def trial(plan):
        tried.append(plan)
        return seconds[plan], results[plan] if results else 92

    def neighbours(plan):
        return [each for each in (plan - 1, plan + 1) if 0 <= each < len(seconds)]

    return fastest(start, neighbours, trial), tried


def test_it_climbs_to_the_fastest_plan_and_tries_none_twice():
    assert climb(1, [9, 8, 6, 5, 7, 1]) == (3, [1, 0, 2, 3, 4])


def test_a_gain_that_may_be_noise_changes_nothing():
    assert climb(0, [100, 98, 1]) == (0, [0, 1])
    assert climb(0, [100, 96]) == (1, [0, 1])


def test_a_plan_that_could_not_finish_has_no_result():
    assert climb(0, [math.inf, 5, math.inf], [None, 92, None]) == (1, [0, 1, 2])
    assert climb(0, [math.inf, math.inf], [None, None]) == (0, [0, 1])


def test_plans_must_agree():
    with pytest.raises(ArithmeticError, match="two plans give different counts"):
        climb(0, [5, 9], [92, 93])
