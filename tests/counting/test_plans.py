import itertools
import random
from types import SimpleNamespace

import pytest

from queenly import Board, count
from queenly._native import counting as native
from queenly.counting import kernels
from queenly.counting.division.necklaces import halves_by_rank
from queenly.counting.kernels import plans
from queenly.counting.kernels.plans import Plan, fastest_plan

STOP = native.Stop()
EVERY_PLAN = [Plan(*each) for each in itertools.product((False, True), (False, True), (4, 5))]


@pytest.mark.parametrize("best", EVERY_PLAN)
def test_the_fastest_plan_is_found_from_the_usual_one(best):
    def rehearse(plan):
        differences = sum(mine != wanted for mine, wanted in zip(plan, best, strict=True))
        return SimpleNamespace(seconds=1 + differences, checksum=7)

    assert fastest_plan(SimpleNamespace(sparse=False, shares_rows=True, tail=4), rehearse) == best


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

    def any_plan(usual, rehearse):
        fastest_plan(usual, rehearse)
        winners.append(chance.choice(EVERY_PLAN))
        return winners[-1]

    monkeypatch.setattr(plans, "TUNED_FROM", 0)
    monkeypatch.setattr(plans, "fastest_plan", any_plan)
    assert count(board, threads=2, checkpoint=tmp_path / "tuned.db") == solutions
    assert 0 < len(winners) <= board.size // 2 + 1
