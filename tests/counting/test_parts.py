"""Work saved within a batch: resuming it, doubting it, merging it, and telling of it."""

import itertools
import random
import shutil
import sqlite3
import time
from contextlib import closing
from functools import cache

import pytest
from counting.long_counts import checksum, interrupted, parts, sql, sums
from hypothesis import given
from hypothesis import strategies as st

from queenly import Board, MachineError, QueenlyWarning, audit, count, count_shard, merge
from queenly.counting import kernels
from queenly.counting.division import Section
from queenly.counting.division.batches import Backlog, BatchShape
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.division.parts import Part
from queenly.counting.division.schemes import divide
from queenly.counting.kernels import budget, counters
from queenly.counting.running import checks, saving
from queenly.counting.saved.checkpoint import Checkpoint

BOARD, TOTAL = Board(12), 14200
CARD = "cuda Old card at 0000:01:00.0 on somewhere"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.db"


@pytest.fixture
def begun(path):
    """A checkpoint with no finished piece, whose piece 0 has five steps done."""
    interrupted(5, BOARD, checkpoint=path, threads=1, kernel="portable")
    return path


@cache
def right_sums(board, scheme):
    division = divide(board, None, scheme)
    pieces = kernels.PLAIN.counter(division).compute(range(len(division)))
    return {piece.number: piece.sum for piece in pieces}


def forge_part(path, steps, counts):
    """A wrong part of piece 0 with a right checksum."""
    [(job,)] = sql(path, "SELECT checksum FROM job")
    texts = [" ".join(map(str, each)) for each in (steps, counts)]
    statement = "UPDATE parts SET steps = ?, counts = ?, checksum = ? WHERE piece = 0"
    sql(path, statement, *texts, checksum(job, 0, *texts))


def test_a_part_is_stored_as_documented_and_goes_when_its_piece_is_saved(begun):
    [(job,)] = sql(begun, "SELECT checksum FROM job")
    [(piece, steps, counts, check, kernel, *_)] = sql(begun, "SELECT * FROM parts")
    evens, odds = divide(BOARD).halves(piece)
    assert set(steps.split()) <= {"5", "16"}
    assert len(steps.split()) == len(counts.split()) == len(evens) * len(odds)
    assert (check, kernel, sums(begun)) == (checksum(job, piece, steps, counts), "portable", {})
    assert count(BOARD, checkpoint=begun) == TOTAL
    assert parts(begun) == {}


def test_a_part_is_really_gone_on_from(begun):
    [(steps, counts)] = parts(begun).values()
    forge_part(
        begun, steps, [count + (done == 5) for done, count in zip(steps, counts, strict=True)]
    )
    with pytest.raises(MachineError, match="WRONG TOTAL"):
        count(BOARD, checkpoint=begun)


@pytest.mark.parametrize(
    ("board", "scheme", "most_steps"),
    [
        (Board(10), "necklaces-1", 250),
        (Board(10), "halves-1", 15),
        (Board(9, [(0, 3)], [(5, 4)]), "halves-1", 15),
    ],
)
def test_runs_that_never_end_a_batch_finish_the_count(path, monkeypatch, board, scheme, most_steps):
    """Each has another kernel, another number of threads and another amount of memory."""
    chance, shares = random.Random(3), [-1]
    while shares[-1] < 1:
        tables = chance.choice([0, 10**4, 10**9])
        monkeypatch.setattr(budget.Budget, "of", lambda *_, room=tables: budget.Budget(room, room))
        options = {"kernel": chance.choice(kernels.available()), "threads": chance.randint(1, 3)}
        steps = chance.randint(most_steps // 2, most_steps)
        interrupted(steps, board, checkpoint=path, scheme=scheme, progress=shares.append, **options)
        assert parts(path).keys().isdisjoint(sums(path))
        assert len(shares) < 10**4
    assert sums(path) == right_sums(board, scheme)


def test_pieces_with_parts_go_first_and_stay_with_those_that_are_in_step():
    division = Necklaces(Board(20))
    of_a_range = [n for n in range(len(division)) if division.place(n)[::2] == (1, 2)]

    def part(number, steps):
        members = len(division.halves(number)[0])
        return Part(number, (steps,) * members, (0,) * members)

    ahead, behind = of_a_range[0:6:2], of_a_range[1:6:2]
    saved = {n: part(n, 70) for n in ahead} | {n: part(n, 9) for n in behind}
    backlog = Backlog(division, range(len(division)), saved)
    first, second, *rest = backlog.batches(lambda _: BatchShape(100, ahead=1000))
    assert (first.numbers, second.numbers) == (ahead, behind)
    assert first.parts | second.parts == saved
    assert not any(batch.parts or saved.keys() & batch.numbers for batch in rest)


@given(
    st.sets(st.integers(0, 90)),
    st.dictionaries(st.integers(0, 90), st.integers(1, 3)),
    st.lists(st.tuples(st.integers(1, 9), st.sampled_from([0, 0, 5, 50])), min_size=1),
)
def test_batches_of_any_shapes_hand_out_each_piece_once(numbers, steps, shapes):
    class Grid(Halves):
        def _make_sections(self):
            sizes = (7, 10), (21, 1)
            return [Section([(0,)] * blocks, [(0,)] * ranges, 1) for blocks, ranges in sizes]

    division, turns, given_out = Grid(Board(8)), itertools.cycle(shapes), []
    saved = {number: Part(number, (done,), (0,)) for number, done in steps.items()}
    numbers = sorted(numbers | saved.keys())
    for batch in Backlog(division, numbers, saved).batches(lambda _: BatchShape(*next(turns))):
        places = list(map(division.place, batch.numbers))
        assert {place[::2] for place in places} == {(batch.section, places[0].range)}
        assert all(place.block in batch.blocks for place in places)
        given_out += batch.numbers
    assert sorted(given_out) == numbers


def test_a_necklaces_share_rises_just_in_the_steps_that_can_count():
    division = Necklaces(Board(12))
    counter = kernels.choose().counter(division)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counters, "REPORT_SECONDS", 0)
        [batch] = Backlog(division, [1]).batches(counter.shape)
        steps = [part for sheet in counter.advance(batch, kernels.Stop()) for part in sheet.parts()]
    assert 0.9 < steps[-1].share <= 1
    for before, after in itertools.pairwise(steps):
        assert after.share >= before.share
        assert after.share > before.share or after.counts == before.counts


def test_a_shard_leaves_the_parts_of_another_alone(begun):
    before = parts(begun)
    count_shard(BOARD, (1, 2), begun)
    assert (parts(begun), 0 in sums(begun)) == (before, False)


DAMAGE = {
    "count": lambda path, *_: sql(path, "UPDATE parts SET counts = '1' || counts"),
    "renumbered": lambda path, *_: sql(path, "UPDATE parts SET piece = 1"),
    "no such piece": lambda path, *_: sql(path, "UPDATE parts SET piece = 1000"),
    "no text": lambda path, *_: sql(path, "UPDATE parts SET steps = CAST(x'ff' AS TEXT)"),
    "date": lambda path, *_: sql(path, "UPDATE parts SET finished = 'never'"),
    "short": lambda path, steps, counts: forge_part(path, steps[1:], counts[1:]),
    "uneven": lambda path, steps, counts: forge_part(path, steps, [*counts, 0]),
    "empty": lambda path, *_: forge_part(path, [], []),
    "words": lambda path, steps, counts: forge_part(path, steps, ["many"] * len(counts)),
    "negative": lambda path, steps, counts: forge_part(path, steps, [-1] * len(counts)),
    "too far": lambda path, steps, counts: forge_part(path, [17, *steps[1:]], counts),
    "finished": lambda path, steps, counts: forge_part(path, [16] * len(steps), counts),
    "from nothing": lambda path, steps, counts: forge_part(path, [0] * len(steps), counts),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_part_is_never_used(begun, kind):
    DAMAGE[kind](begun, *parts(begun)[0])
    with pytest.warns(QueenlyWarning, match="damaged part"):
        assert "begun" not in audit(begun).facts
    with pytest.warns(QueenlyWarning, match="damaged part"):
        assert count(BOARD, checkpoint=begun) == TOTAL


def test_an_audit_shows_the_parts_and_changes_nothing(begun):
    before, result = begun.read_bytes(), audit(begun, sample=3)
    assert (result.total, result.problems) == (None, [])
    assert result.facts["begun"] == "1 piece (0), 31.2% counted"
    assert "by portable" in result.facts["work"]
    assert begun.read_bytes() == before


def test_a_merge_keeps_the_furthest_part_of_a_piece_that_none_has_finished(begun, tmp_path):
    further, output = shutil.copy(begun, tmp_path / "further.db"), tmp_path / "all.db"
    interrupted(1, BOARD, checkpoint=further, threads=1)
    before = begun.read_bytes()
    for files in ([begun, further], [begun]):
        assert merge(files, output).total is None
        assert parts(output) == parts(further) != parts(begun)
    assert begun.read_bytes() == before
    count(BOARD, checkpoint=further)
    assert merge([begun, further], output).total == TOTAL
    assert parts(output) == {}


def test_a_merge_of_parts_that_disagree_writes_nothing(begun, tmp_path):
    other, (steps, counts) = shutil.copy(begun, tmp_path / "other.db"), parts(begun)[0]
    forge_part(other, steps, [count + 1 for count in counts])
    merged = merge([begun, other], tmp_path / "all.db")
    assert "the same steps of piece 0, with different results" in merged.problems[0]
    assert not merged.is_written


def test_a_card_that_began_a_piece_stays_named_when_a_cpu_finishes_it(begun):
    sql(begun, "UPDATE parts SET kernel = ?, seconds = 500.0", CARD)
    count(BOARD, checkpoint=begun, kernel="portable")
    [(kernel, seconds)] = sql(begun, "SELECT kernel, seconds FROM pieces WHERE piece = 0")
    assert (kernel, seconds > 500) == (f"{CARD} + portable", True)
    facts = audit(begun, sample=100).facts
    assert "cuda (Old card" in facts["work"]
    assert facts["piece 0"] == f"agrees (cuda + portable, then {kernels.another('portable').name})"


def test_setting_a_card_aside_takes_all_that_it_had_a_hand_in(path):
    interrupted(3 * 17 + 5, BOARD, checkpoint=path, threads=1)
    for number, name in enumerate([f"avx2 + {CARD}", f"{CARD} else", CARD]):
        sql(path, "UPDATE pieces SET kernel = ? WHERE piece = ?", name, number)
    sql(path, "UPDATE parts SET kernel = ?", f"{CARD} + avx2")
    assert parts(path)
    assert Checkpoint(str(path)).set_aside([CARD]) == 2
    assert (list(sums(path)), parts(path)) == ([1], {})


def test_a_spot_check_catches_a_cards_part_in_a_piece_that_a_cpu_finished(begun, monkeypatch):
    steps, counts = parts(begun)[0]
    forge_part(begun, steps, [count + 1 for count in counts])
    sql(begun, "UPDATE parts SET kernel = ?", CARD)
    real_exit = checks.SpotChecks.__exit__

    def exit_after_the_check(self, *error):
        self._threads[0].join(60)
        real_exit(self, *error)

    monkeypatch.setattr(checks.SpotChecks, "__exit__", exit_after_the_check)
    with pytest.raises(MachineError, match="WRONG SUM: the Old card") as caught:
        count(BOARD, checkpoint=begun)
    monkeypatch.undo()
    assert "(1 piece, and any parts) is set aside" in caught.value.__notes__[0]
    assert count(BOARD, checkpoint=begun) == TOTAL


def test_a_stop_says_truly_how_much_was_saved(path, monkeypatch):
    monkeypatch.setattr(saving, "PART_SECONDS", float("inf"))  # Only the stop can save a part.

    def said(steps):
        return interrupted(steps, BOARD, checkpoint=path, threads=1).replace(str(path), "FILE")

    assert said(0) == "no work is saved in FILE yet, so there is nothing to resume."
    first = said(5)
    assert "of one thread's work. FILE holds 1 partly counted piece: " in first
    assert first.endswith("% of the count. Make the same call again to resume.")
    assert said(0) == "this run saved nothing new. FILE" + first.partition(". FILE")[2]
    assert "FILE holds 1 finished piece and 1 partly counted piece: " in said(15)
    assert (len(sums(path)), len(parts(path))) == (1, 1)


def test_a_stop_does_not_claim_what_a_locked_file_could_not_take(path, monkeypatch):
    monkeypatch.setattr(saving, "LAST_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(saving.Saver, "save_if_due", lambda _: None)
    with closing(sqlite3.connect(":memory:")) as reader:

        def lock(_):
            if not reader.in_transaction:
                reader.executescript(f"ATTACH '{path}' AS it; BEGIN; SELECT * FROM it.job")

        assert "no work is saved" in interrupted(40, BOARD, checkpoint=path, progress=lock)
    assert (sums(path), parts(path)) == ({}, {})


def test_a_timeout_keeps_the_parts(path, monkeypatch):
    real = counters.JoinedCounter.advance

    def stalling(self, batch, stop):
        for sheet in real(self, batch, stop):
            yield sheet
            while not stop.is_set():
                time.sleep(0.01)

    def late(share):
        time.sleep(0.3 * (share > 0))

    with monkeypatch.context() as patch, pytest.raises(TimeoutError) as caught:
        patch.setattr(counters, "REPORT_SECONDS", 0)
        patch.setattr(counters.JoinedCounter, "advance", stalling)
        count(BOARD, checkpoint=path, threads=1, timeout=0.3, progress=late)
    assert ("1 partly counted piece" in caught.value.__notes__[0]) == bool(parts(path))
    assert count(BOARD, checkpoint=path, timeout=600) == TOTAL


@pytest.mark.parametrize(
    ("size", "section", "most"), [(30, 0, 18), (30, 3, 30), (31, 0, 30), (32, 0, 2)]
)
def test_no_amount_of_memory_makes_a_round_too_long_to_lose(monkeypatch, size, section, most):
    monkeypatch.setattr(budget.Budget, "of", lambda *_: budget.Budget(10**15, 10**15))
    assert kernels.choose().counter(divide(Board(size)))._most_members(section) == most
