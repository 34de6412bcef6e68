"""The scheme "necklaces-1" on pretended cards."""

import itertools
import runpy
from pathlib import Path

import pytest
from counting import definition
from counting.on_cards import joins, piece_sums

from queenly import Board, MachineError, count
from queenly.counting import count_shard, kernels
from queenly.counting.division.necklaces import Necklaces, halves_by_rank
from queenly.counting.division.row_sets import joined
from queenly.counting.division.schemes import default_scheme
from queenly.counting.division.shards import Shard
from queenly.counting.kernels.counters import JoinedNecklaces
from queenly.counting.running.planning import plan
from queenly.counting.running.request import Request
from queenly.counting.saved.auditing import audit

pytestmark = pytest.mark.filterwarnings("error")

SCHEME = "necklaces-1"
STOP = kernels.Stop()


def whole_counts(block, odd, members):
    turns = [counts for _, counts in block.count(odd, members, 0, STOP)]
    return [None if None in each else sum(each) for each in zip(*turns, strict=True)]


@pytest.mark.parametrize(
    ("size", "probe"), [*((size, "kProbe") for size in range(4, 13, 2)), (12, "kSparse")]
)
def test_each_term_is_the_definitions(cuda, size, probe):
    [card], division, plans = kernels.cards(), Necklaces(Board(size)), cuda.plans

    def planner(role):
        mode = plans.Mode.TALLY if role.is_tally else plans.Mode(probe)
        return plans.Plan(mode, 0, plans.WIDE)

    for queens in range(1, size // 4 + 1):
        ranks = halves_by_rank(size // 2, queens)
        evens = list(itertools.chain(*ranks))
        with card.held():
            block = cuda.necklaces.NecklaceBlock(card, division, evens, planner)
            for [odd, *_] in ranks:
                members = range(evens.index(odd), len(evens))
                beads = (definition.necklace(size, joined(evens[each], odd)) for each in members)
                terms = [definition.term(size, each) for each in beads]
                assert whole_counts(block, odd, members) == terms


@pytest.mark.parametrize("size", [2, 10])
def test_each_piece_of_necklaces_has_the_sum_that_it_has_on_a_cpu(proved, size):
    assert piece_sums("cuda", Necklaces(Board(size))) == piece_sums(None, Necklaces(Board(size)))


def test_necklaces_whose_halves_differ_from_their_mirror_images(proved):
    division = Necklaces(Board(14))
    expected = piece_sums(None, division, [2])
    assert piece_sums("cuda", division, [2]) == expected != {2: 0}


def test_the_proof_of_necklaces_has_wide_cells_and_catches_a_wrong_gathering(pretend):
    def prove():
        kernels.choose("cuda").counter(Necklaces(Board(24))).prove(STOP)

    def double_the_weights(name, _, arguments):
        if name == "gather":
            arguments[-2][:] *= 2

    [card] = pretend({"shared_bytes": 227 * 1024})
    prove()
    ways = {(options["MODE"], options["CELL"]) for options in joins(card)}
    assert ways == {("kTally", "u16"), ("kProbe", "u32"), ("kSparse", "u32")}
    pretend({"shared_bytes": 227 * 1024, "meddle": double_the_weights})
    with pytest.raises(MachineError, match="disagrees with the CPU"):
        prove()


@pytest.mark.parametrize("bits", [16, 20])
def test_a_necklace_that_overflows_goes_to_the_cpu(pretend, proved, monkeypatch, bits):
    def overflow(name, options, arguments):
        if name == "join" and options["MODE"] == "kTally":
            *_, cells, fits = arguments
            if bits == 16:  # What 65,536 more fits in the first cell would leave.
                cells[0, 1] += 1
                fits[0] += 2**16
            else:  # Cells that are large, but whose checksum is right.
                fits += (0xFFFF - cells).sum(axis=1, dtype=fits.dtype)
                cells[:] = 0xFFFF

    pretend({"meddle": overflow})
    division, alone, real = Necklaces(Board(12)), [], JoinedNecklaces.advance
    monkeypatch.setattr(JoinedNecklaces, "advance", lambda *a: alone.append(a) or real(*a))
    expected = piece_sums(None, division, [0])
    assert expected[0]
    alone.clear()
    on_card = piece_sums("cuda", division, [0])
    assert alone
    assert on_card == expected


@pytest.mark.parametrize("size", [30, 32])
def test_the_guards_on_the_largest_boards(cuda, monkeypatch, size):
    """Joins of this size can't be emulated, so here each tally's cells are simply set."""
    [card], division, colour = kernels.cards(), Necklaces(Board(size)), cuda.joins.Colour
    evens, largest = halves_by_rank(size // 2, size // 4)[-9], []

    def term(cell, lost=0):
        def join(colour, sliced, needed, members, tables, sums):
            slots = len(members)
            if colour.role.is_tally:
                tables[:slots] = cell
                sums[:slots] = cell * tables.shape[1] + lost
            else:
                weights = tables.reshape(slots, needed, -1)[:, :, :sliced]
                sums[:, 0] += weights.sum(axis=(1, 2), dtype=sums.dtype)
                largest.append(weights.max())

        monkeypatch.setattr(colour, "join", join)
        return whole_counts(block, evens[0], [1])[0]

    monkeypatch.setattr(colour, "list_walked", lambda *_: None)
    monkeypatch.setattr(colour, "list_sliced", lambda _, odd, groups: groups)
    with card.held():
        block = cuda.necklaces.NecklaceBlock(card, division, evens, lambda _: None)
        of_ones = term(1)
        most = (2**20 - 1) // int(max(largest))
        assert term(most) == most * of_ones > 0
        assert term(most + 1) is None
        assert term(1, lost=2**16) is None


def test_a_card_too_small_for_the_lists_and_tables_of_one_block(pretend, proved):
    """The largest list of this piece's block takes 5,256 bytes."""
    [card], division = pretend({"largest_array": 4000}), Necklaces(Board(12))
    assert piece_sums("cuda", division, [2]) == piece_sums(None, division, [2]) != {2: 0}
    assert card.refusals


def test_necklaces_are_tuned_checked_and_resumed(cuda, proved, monkeypatch, tmp_path):
    monkeypatch.setattr(cuda.counter, "TUNED_CORE_SECONDS", 0)
    path = tmp_path / "count.db"
    count_shard(8, (0, 2), path, kernel="cuda", scheme=SCHEME)
    assert f"agrees (cuda, then {kernels.choose().name})" in audit(path, sample=9).facts.values()
    assert count(8, checkpoint=path) == 92


def test_a_card_takes_necklaces_from_24_unless_other_machines_may_go_on(pretend, tmp_path):
    def choice(size, path=None, **options):
        return plan(Request(Board(size), threads=1, checkpoint=path, **options))

    assert [choice(size).job.scheme for size in (22, 24, 25)] == ["halves-1", SCHEME, "halves-1"]
    assert choice(22).kernel.name == "cuda"
    assert choice(22, scheme=SCHEME).job.scheme == SCHEME
    for size, kernel in itertools.product(range(16, 29), (None, "cuda", "portable")):
        shard = choice(size, str(tmp_path / "count.db"), shard=Shard(0, 2), kernel=kernel)
        assert shard.job.scheme == default_scheme(Board(size))


def test_the_benchmark_has_them_beside_row_sets(proved, monkeypatch, capsys):
    folder = Path(__file__).parents[2] / "benchmarks"
    monkeypatch.syspath_prepend(folder)
    runpy.run_path(str(folder / "gpu.py"))["main"]("--sizes", "8")
    lines = capsys.readouterr().out.splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("| 8 ")]
    assert [row[1] for row in rows] == ["halves-1", SCHEME] * 3
    assert [row[-1] for row in rows[:2]] == ["agree", "agree"]
    assert [row[2] for row in rows[2:4]] == ["92", "92"]
