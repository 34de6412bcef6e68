"""Progress, fair batches, and the warning of a long count that saves nothing."""

import pytest

from queenly import Board, QueenlyWarning
from queenly.counting.division.batches import Backlog, Batch, BatchShape
from queenly.counting.division.job import DonePiece
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.division.parts import Part
from queenly.counting.running import meter
from queenly.counting.running.meter import Meter
from queenly.counting.saved.ledger import Ledger


@pytest.fixture
def now(monkeypatch):
    clock = [0]
    monkeypatch.setattr(meter, "monotonic", lambda: clock[0])
    return clock


@pytest.mark.parametrize(
    ("share", "is_saved", "warns"), [(1e-4, False, True), (1e-4, True, False), (0.1, False, False)]
)
def test_a_long_count_with_no_checkpoint_says_so_once(now, recwarn, share, is_saved, warns):
    gauge = Meter(lambda _: share, float, is_saved=is_saved)
    batches = [Batch(0, range(1), [0, 1])]
    assert list(gauge.begin(batches)) == batches
    for now[0] in (4, 5):
        gauge.report()
    assert [warning.category for warning in recwarn] == [QueenlyWarning] * warns


def test_a_count_with_a_limit_is_called_long_only_once_it_is(now, recwarn):
    gauge = Meter(lambda _: 1e-4, float, is_saved=False, may_end_early=True)
    list(gauge.begin([Batch(0, range(1), [0])]))
    for now[0], notes in ((599, 0), (601, 1)):
        gauge.report()
        assert len(recwarn) == notes


def test_progress_follows_the_parts_and_not_the_clock(now):
    shown, resumed = [], Part(0, (), (), 0.25)
    gauge = Meter(lambda _: 0.1, shown.append, done=0.525, parts=[resumed])
    next(gauge.begin([Batch(0, range(1), [0, 1], {0: resumed})]))
    assert gauge.waiting == pytest.approx(0.3)
    now[0] = 1000
    gauge.report()
    for gain in (Part(0, (), (), 0.5), Part(1, (), (), 0.5), DonePiece(0, 7, (), 0, 0)):
        gauge.record(gain)
        gauge.report()
    assert shown == pytest.approx([0.525, 0.55, 0.6, 0.65])


def test_batches_shrink_so_that_threads_end_together():
    division = Necklaces(Board(22))
    gauge = Meter(division.cost, float)
    backlog = Backlog(division, range(len(division)), fair=lambda n: gauge.fair_pieces(16, n))
    for batch in gauge.begin(backlog.batches(lambda _: BatchShape(100, ahead=1000))):
        share = sum(map(division.cost, batch.numbers))
        assert len(batch.numbers) == 1 or share < gauge.waiting / 12


def test_the_ledger_counts_a_piece_once_and_has_no_total_while_one_is_left():
    ledger = Ledger(6)
    for number in (1, 1, 5):
        ledger.add(number, 2**64)
    assert (ledger.sum, ledger.gaps()) == (None, "0, 2-4")
    for number in range(6):
        ledger.add(number, 1)
    assert ledger.sum == 2**65 + 4


def test_the_ledger_keeps_only_the_latest_part_and_none_of_a_finished_piece():
    ledger, first, second = (
        Ledger(2),
        Part(0, (1,), (5,), seconds=1),
        Part(0, (2,), (9,), seconds=3),
    )
    ledger.enter(first)
    ledger.enter(second)
    assert (ledger.parts, ledger.so_far, ledger.seconds) == ({0: second}, 0, 3)
    ledger.enter(DonePiece(0, 11, (), 4, 0))
    ledger.enter(second)
    assert (ledger.parts, ledger.so_far, ledger.seconds) == ({}, 11, 4)
