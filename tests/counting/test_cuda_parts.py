"""A card saves its work within a batch, and shares unfinished pieces with the CPU."""

import itertools
import random

import pytest
from counting.on_cards import joins, piece_sums

from queenly import Board
from queenly.counting import kernels
from queenly.counting.division.batches import Batch
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.kernels import counters

pytestmark = pytest.mark.filterwarnings("error")

STOP = kernels.Stop()
DIVISIONS = {
    "necklaces": Necklaces(Board(8)),
    "lopsided necklaces": Necklaces(Board(10)),
    "row sets": Halves(Board(8)),
    "odd row sets": Halves(Board(9)),
    "odd row sets, the other colour heavy": Halves(Board(11)),
    "blocked squares": Halves(Board(11, [(4, 3)], [(5, 5), (6, 0)])),
}


@pytest.fixture(params=DIVISIONS)
def richest_piece(request):
    """A division, and its piece with the greatest sum."""
    sums = piece_sums(None, DIVISIONS[request.param])
    return DIVISIONS[request.param], max(sums, key=sums.get)


@pytest.fixture(autouse=True)
def single_steps(cuda, monkeypatch, proved):
    monkeypatch.setattr(cuda.CardCounter, "report_seconds", 0)
    monkeypatch.setattr(counters, "REPORT_SECONDS", 0)


def advance(counter, number, part=None):
    section, block, _ = counter.division.place(number)
    parts = {number: part} if part else {}
    return counter.advance(Batch(section, range(block, block + 1), [number], parts), STOP)


def saved_parts(kernel, division, number):
    """Each part that a count of the piece would save, in order."""
    sheets = advance(kernels.choose(kernel).counter(division), number)
    return [part for sheet in sheets for part in sheet.parts()]


def resumed_sum(counter, part):
    *_, sheet = advance(counter, part.number, part)
    return sheet.sums()


def test_a_card_goes_on_from_any_step_of_the_cpu(richest_piece):
    """Only a step that counts something can be wrongly repeated or left out."""
    division, number = richest_piece
    parts, expected = saved_parts(None, division, number), piece_sums(None, division, [number])
    pairs = [pair for pair in itertools.pairwise(parts) if pair[0].counts != pair[1].counts]
    assert len(pairs) >= 2
    card = kernels.choose("cuda").counter(division)
    for part in set(itertools.chain(*random.Random(1).sample(pairs, min(len(pairs), 6)))):
        assert resumed_sum(card, part) == expected


def test_the_cpu_has_the_cards_counts_and_goes_on_from_them(slow_card, richest_piece):
    division, number = richest_piece
    on_cpu = {
        (member, step, count)
        for part in saved_parts(None, division, number)
        for member, (step, count) in enumerate(zip(part.steps, part.counts, strict=True))
    }
    cpu, expected = kernels.choose().counter(division), piece_sums(None, division, [number])
    parts = saved_parts("cuda", division, number)
    assert parts
    for part in parts:
        members = zip(itertools.count(), part.steps, part.counts, strict=False)
        assert {each for each in members if 0 < each[1] < division.steps} <= on_cpu
        assert resumed_sum(cpu, part) == expected


@pytest.mark.parametrize("way", ["cramped", "deep", "sparse"])
def test_any_plan_goes_on_from_within_a_join(cuda, pretend, monkeypatch, way):
    division, plans = Necklaces(Board(10)), cuda.plans

    def guess(card, role):
        probe = plans.Mode.SPARSE if way == "sparse" else plans.Mode.PROBE
        mode = plans.Mode.TALLY if role.is_tally else probe
        return plans.Plan(mode, int(way != "cramped" and not role.is_tally), plans.WIDE)

    monkeypatch.setattr(cuda.counter, "guess", guess)
    monkeypatch.setattr(cuda.CardCounter, "is_cramped", lambda *_: way == "cramped")
    card, parts = kernels.choose("cuda").counter(division), saved_parts(None, division, 0)
    gains = [late for early, late in itertools.pairwise(parts) if early.counts != late.counts]
    for part in gains[-9::3]:
        assert resumed_sum(card, part) == piece_sums(None, division, [0])


def test_a_necklace_is_saved_by_turns_and_resumed_without_its_early_joins(pretend, slow_card):
    [card], division = pretend({}), Necklaces(Board(10))
    counter, marks, parts = kernels.choose("cuda").counter(division), [0], []
    for sheet in advance(counter, 0):
        marks.append(len(joins(card)))
        parts += sheet.parts()
    # Two joins for the probe, and two for each of the at most four light turns that it needs.
    assert max(late - early for early, late in itertools.pairwise(marks)) <= 2 + 2 * 4
    assert marks[1] < 2 * 10 < marks[-1]
    card.launches.clear()
    assert resumed_sum(counter, parts[-1]) == piece_sums(None, division, [0])
    assert sum(each["MODE"] != "kTally" for each in joins(card)) == 2


def test_a_card_pauses_for_a_save_only_now_and_then(cuda, pretend, monkeypatch):
    """Here the clock gains a second with each turn's probe."""
    [card], division = pretend({}), Necklaces(Board(10))

    def now():
        return sum(each["MODE"] != "kTally" for each in joins(card)) // 2

    monkeypatch.setattr(cuda.counter, "perf_counter", now)
    monkeypatch.setattr(cuda.CardCounter, "report_seconds", 2)
    times = [now() for _ in advance(kernels.choose("cuda").counter(division), 0)]
    assert times[:-1] == list(range(2, now() + 1, 2)) != []


def test_what_is_counted_before_memory_runs_out_is_kept(pretend, slow_card):
    def probes(after):
        def run_out(name, *_):
            if name == "gather" and next(gathers) == after:
                raise MemoryError

        gathers = itertools.count()
        [card] = pretend({"meddle": run_out})
        assert piece_sums("cuda", division, [0]) == piece_sums(None, division, [0])
        return sum(each["MODE"] != "kTally" for each in joins(card))

    division = Necklaces(Board(10))
    assert probes(after=6) == probes(after=None) > 6


def test_a_paused_count_does_not_hold_the_card(slow_card):
    counter = kernels.choose("cuda").counter(Necklaces(Board(8)))
    paused = advance(counter, 1)
    assert next(paused).parts()
    with pytest.raises(RuntimeError, match="un-acquired lock"):
        counter.card.lock.release()


@pytest.mark.parametrize("size", range(24, 33))
def test_a_slow_cards_first_call_is_short_enough_to_lose(cuda, size):
    """By the model of cost. The longest wait for a save is for a probe and all the tallies."""
    for scheme in (Halves,) if size % 2 else (Halves, Necklaces):
        counter = kernels.choose("cuda").counter(scheme(Board(size)))
        pace = counter._pace(0)
        turn = pace.members_for(cuda.counter.TURN_SECONDS) * pace.seconds / pace.turns
        assert turn * (1 + counter.turns // 2) < (60 if size <= 26 else 15 * 60)
