"""Timing a card's plans on real work, since the best depth differs from card to card."""

import math
from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from time import perf_counter

from queenly._native.counting import Stop
from queenly.counting.kernels.cuda.cards import Card, is_out_of_memory
from queenly.counting.kernels.cuda.plans import CardBlock, Plan, Planner, Plans, rivals
from queenly.counting.kernels.tuning import fastest

TRIAL_SECONDS = 3  # The first trial ends with the turn that passes this. The others do as many.

Choice = tuple[Plan, ...]  # A plan for each role.


def fastest_plans(
    card: Card,
    guesses: Plans,
    make_block: Callable[[Planner], CardBlock],
    odd: int,
    members: list[int],
    seconds: float,
    stop: Stop,
) -> Plans:
    """The plans that count these members fastest, of those that can be begun in so many seconds.

    Raises `ArithmeticError` if two plans give different counts.
    """
    deadline, has_counted = perf_counter() + seconds, False
    turns_of_a_trial: int | None = None

    def timed(block: CardBlock) -> tuple[float, Hashable]:
        nonlocal turns_of_a_trial, has_counted
        for _, counts in block.count(odd, members[::8], 0, stop):
            if any(counts):
                break  # The lists are made by now.
        start, results = perf_counter(), []
        for _, counts in islice(block.count(odd, members, 0, stop), turns_of_a_trial):
            results.append(tuple(counts))
            has_counted = has_counted or any(counts)
            if turns_of_a_trial is None and has_counted and perf_counter() > start + TRIAL_SECONDS:
                break
        turns_of_a_trial = len(results)
        return perf_counter() - start, tuple(results)

    def trial(choice: Choice) -> tuple[float, Hashable]:
        try:
            return timed(make_block(dict(zip(guesses, choice, strict=True)).__getitem__))
        except Exception as error:
            if not is_out_of_memory(error):
                raise
            return math.inf, None

    def other_choices(choice: Choice) -> Iterator[Choice]:
        for place, role in enumerate(guesses):
            for plan in rivals(card, role):
                # Members that count nothing may need no join, and then their times mean nothing.
                if has_counted and perf_counter() < deadline:
                    yield (*choice[:place], plan, *choice[place + 1 :])

    best = fastest(tuple(guesses.values()), other_choices, trial)
    return dict(zip(guesses, best, strict=True))
