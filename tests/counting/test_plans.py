import itertools
import random
import threading
import time
from types import SimpleNamespace

import pytest

from queenly import Board, count
from queenly._native import counting as native
from queenly.counting import kernels
from queenly.counting.division.necklaces import Necklaces, halves_by_rank
from queenly.counting.kernels import plans
from queenly.counting.kernels.plans import Plan, fastest_plan
from queenly.errors import MachineError

STOP = native.Stop()
USUAL = SimpleNamespace(sparse=False, shares_rows=True, tail=4)
EVERY_PLAN = [Plan(*each) for each in itertools.product((False, True), (False, True), (4, 5))]


@pytest.mark.parametrize("best", EVERY_PLAN)
def test_the_fastest_plan_is_found_from_the_usual_one(best):
    def rehearse(plan, stop):
        differences = sum(mine != wanted for mine, wanted in zip(plan, best, strict=True))
        return SimpleNamespace(seconds=1 + differences, checksum=7)

    assert fastest_plan(USUAL, rehearse, STOP) == best


def test_rehearsals_too_short_to_time_leave_the_usual_plan():
    def rehearse(plan, stop):
        return SimpleNamespace(seconds=0.01 if plan.sparse else 0.02, checksum=7)

    assert fastest_plan(USUAL, rehearse, STOP) == Plan(False, True, 4)


def test_a_section_is_tuned_again_only_for_twice_the_members(monkeypatch):
    tuned = []
    monkeypatch.setattr(plans, "TUNED_FROM", 0)
    monkeypatch.setattr(plans, "fastest_plan", lambda *_: tuned.append(members) or Plan())
    counter = kernels.choose().counter(Necklaces(Board(16)))
    evens = tuple(itertools.chain(*halves_by_rank(8, 4)))
    for members in (4, 7, 2, 8, 15, 16):
        waiting = {0: list(range(members))}
        sheet = SimpleNamespace(evens=evens, odds=[15], waiting=lambda odd, each=waiting: each)
        counter._plan(0, sheet, STOP)
    assert tuned == [4, 8, 16]


def run_until(stop):
    while not stop.is_set():
        time.sleep(0.001)
    raise native.Stopped


@pytest.mark.parametrize("failure", [MemoryError, OverflowError])
def test_a_plan_that_cannot_be_rehearsed_only_loses(failure):
    def rehearse(plan, stop):
        if plan.sparse:
            raise failure
        return SimpleNamespace(seconds=10 - plan.tail, checksum=7)

    assert fastest_plan(USUAL, rehearse, STOP) == Plan(False, True, 5)


def test_a_rehearsal_that_outlasts_the_tuning_is_stopped_and_is_the_last(monkeypatch):
    tried, now = [], [0]
    monkeypatch.setattr(plans, "monotonic", lambda: now[0])

    def rehearse(plan, stop):
        tried.append(plan)
        if not plan.shares_rows:
            now[0] = plans.TUNING_SECONDS
            run_until(stop)
        return SimpleNamespace(seconds=2 - plan.sparse, checksum=7)

    assert fastest_plan(USUAL, rehearse, STOP) == Plan(True, True, 4)
    assert tried == [Plan(False, True, 4), Plan(True, True, 4), Plan(True, False, 4)]


def test_plans_that_disagree_end_the_count_with_a_message():
    def rehearse(plan, stop):
        return SimpleNamespace(seconds=1, checksum=plan.sparse)

    with pytest.raises(MachineError, match="two plans give different counts"):
        fastest_plan(USUAL, rehearse, STOP)


@pytest.mark.native
def test_a_count_that_is_stopped_in_a_rehearsal_begins_no_other(monkeypatch):
    tunings, has_begun = [], threading.Event()

    def endless(usual, rehearse, stop):
        tunings.append(usual)
        has_begun.set()
        return fastest_plan(usual, lambda plan, stop: run_until(stop), stop)

    def interrupt(share):
        if has_begun.is_set():
            raise KeyboardInterrupt

    monkeypatch.setattr(plans, "TUNED_FROM", 0)
    monkeypatch.setattr(plans, "fastest_plan", endless)
    with pytest.raises(KeyboardInterrupt):
        count(16, threads=4, progress=interrupt)
    assert len(tunings) == 1


@pytest.mark.native
def test_a_rehearsal_does_the_same_work_under_every_plan_and_kernel():
    *_, odds, evens = halves_by_rank(9, 3)[:4]
    checksums = {
        native.Necklaces(18, 3, True, kernel, plan.allowance(1e8, 1e8))
        .rehearse(odds[0], evens, STOP)
        .checksum
        for plan, kernel in itertools.product(EVERY_PLAN, kernels.available())
    }
    assert len(checksums) == 1 and checksums != {0}


@pytest.mark.native
@pytest.mark.parametrize(
    ("board", "solutions"), [(Board(13), 73_712), (Board(14), 365_596), (Board(16), 14_772_512)]
)
def test_a_long_count_tunes_each_section_once_and_any_winner_counts_right(
    monkeypatch, tmp_path, board, solutions
):
    chance, winners = random.Random(solutions), []

    def any_plan(usual, rehearse, stop):
        fastest_plan(usual, rehearse, stop)
        winners.append(chance.choice(EVERY_PLAN))
        return winners[-1]

    monkeypatch.setattr(plans, "TUNED_FROM", 0)
    monkeypatch.setattr(plans, "fastest_plan", any_plan)
    assert count(board, threads=2, checkpoint=tmp_path / "tuned.db") == solutions
    assert 0 < len(winners) <= board.size // 2 + 1
