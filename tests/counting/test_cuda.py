"""The whole path to a GPU, on pretended cards."""

import itertools
import json
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from click.testing import CliRunner
from counting.long_counts import sql, sums
from counting.on_cards import joins, piece_sums

from queenly import Board, MachineError, QueenlyError, QueenlyWarning, count, solve
from queenly._native import counting as native
from queenly.cli.frame import group
from queenly.counting import count_shard, kernels
from queenly.counting.division import halves
from queenly.counting.division.chunks import Chunk
from queenly.counting.division.halves import Halves
from queenly.counting.division.row_sets import EVEN, ODD, half_of
from queenly.counting.division.schemes import _divide
from queenly.counting.info import info
from queenly.counting.running import checks
from queenly.counting.saved.auditing import audit
from queenly.counting.saved.merging import merge

pytestmark = pytest.mark.filterwarnings("error")

CONSTRAINED = Board(12, [(3, 6)], [(0, 0), (6, 7), (7, 7)])
SMALL_SHARED_BYTES = 18_000  # On a small board, what 64 KB is on a large one.


@pytest.fixture
def small_pieces(monkeypatch):
    """A small board's sections get several blocks, and ranges of several halves, as large ones'."""
    monkeypatch.setattr(halves, "_SHAPES", {32: (2, 2)})
    _divide.cache_clear()
    yield
    _divide.cache_clear()


def add_to_sums(name, options, arguments):
    if name == "join" and options["MODE"] != "kTally":
        arguments[-1][:, 0] += 1


def fall_off_the_bus(after):
    launches = itertools.count()

    def meddle(*_):
        if next(launches) >= after:
            raise RuntimeError("cudaErrorLaunchFailure: unspecified launch failure")

    return meddle


def test_the_command(pretend):
    [card] = pretend({})
    result = CliRunner().invoke(group, ["count", "8..9", "--unique", "--kernel", "cuda", "--json"])
    lines = list(map(json.loads, result.output.splitlines()))
    assert [(line["count"], line["kernel"]) for line in lines] == [("12", "cuda"), ("46", "cuda")]
    assert joins(card)
    assert card.used == 0


@pytest.mark.parametrize(
    "board", [*map(Board, range(1, 12)), CONSTRAINED, Board(9, [(0, 1), (2, 4), (4, 0)])], ids=repr
)
def test_each_piece_has_the_sum_that_it_has_on_a_cpu(proved, board):
    assert piece_sums("cuda", Halves(board)) == piece_sums(None, Halves(board))


@pytest.mark.parametrize("size", [13, 14])
def test_chunks(proved, size):
    chunks = (Chunk(size, chunk) for chunk in random.Random(size).sample(range(2048), 200))
    fruitful = (chunk for chunk in chunks if any(piece_sums(None, chunk).values()))
    for chunk in itertools.islice(fruitful, 3):
        assert piece_sums("cuda", chunk) == piece_sums(None, chunk)


def test_the_last_rows_and_columns_of_the_largest_board(proved):
    board = Board(32, list(solve(32, seed=1).queens)[:-9])
    assert count(board, kernel="cuda") == count(board) > 0


def test_a_batch_holds_the_pieces_of_many_blocks(pretend, proved, small_pieces):
    [card], division = pretend({}), Halves(Board(10))
    assert piece_sums("cuda", division) == piece_sums(None, division)
    odd_halves = sum(len(odds) for section in division.sections for odds in section.ranges)
    assert 0 < len(joins(card)) <= 2 * odd_halves < len(division)


def test_slow_calls_are_cut_to_one_member(pretend, proved, small_pieces, slow_card):
    members = []
    pretend({"meddle": lambda name, _, given: name == "weigh" and members.append(len(given[-1]))})
    assert count(10, kernel="cuda") == 724
    assert max(members) == 1


def test_two_cards_share_the_work_and_sign_it(pretend, proved, tmp_path):
    both_have_work = threading.Barrier(2, timeout=60)

    def meet_once():
        first = iter([True])
        return lambda *_: next(first, False) and both_have_work.wait()

    pretend({"meddle": meet_once()}, {"meddle": meet_once(), "shared_bytes": SMALL_SHARED_BYTES})
    path = tmp_path / "count.db"
    assert count(10, kernel="cuda", checkpoint=path) == 724
    signers = {name.partition(" on ")[0] for (name,) in sql(path, "SELECT kernel FROM pieces")}
    assert {f"cuda Pretended card at 0000:0{number}:00.0" for number in (0, 1)} <= signers
    assert "cuda (Pretended card at 0000:01:00.0 on " in audit(path).facts["work"]


def test_shards_checkpoints_and_audits_cross_between_cpu_and_gpu(proved, small_pieces, tmp_path):
    on_gpu, on_cpu, whole = (tmp_path / name for name in ("0.db", "1.db", "whole.db"))
    count_shard(9, (0, 2), on_gpu, kernel="cuda")
    count_shard(9, (1, 2), on_cpu)
    assert merge([on_gpu, on_cpu], whole).total == 352
    assert count(9, checkpoint=on_gpu) == count(9, checkpoint=on_cpu, kernel="cuda") == 352
    assert sums(on_gpu) == sums(on_cpu) == sums(whole)
    cpu = kernels.choose().name
    assert f"agrees (cuda, then {cpu})" in audit(whole, sample=1000).facts.values()
    assert f"agrees ({cpu}, then cuda)" in audit(whole, sample=1000, kernel="cuda").facts.values()


def test_a_card_is_taken_only_for_a_long_count(pretend):
    [card] = pretend({})
    assert count(12) == 14200
    assert card.launches == []
    assert kernels.best_for(Halves(Board(24)).core_seconds / 256).name == "cuda"
    assert kernels.best_for(Halves(Board(20)).core_seconds).name != "cuda"
    assert kernels.best_for(Chunk(27, 1344).core_seconds / 8).name == "cuda"
    assert kernels.best_for(Chunk(25, 4086).core_seconds / 2).name != "cuda"


def test_a_named_kernel_overrules_the_card(pretend, proved, always_repaid):
    [card] = pretend({})
    assert count(8, kernel="portable") == 92
    assert card.launches == []
    assert count(8) == 92
    assert card.launches


def test_workers_take_their_cards(pretend, proved, always_repaid, small_pieces):
    [card] = pretend({})
    with ThreadPoolExecutor(2) as pool:
        assert count(10, executor=pool) == 724
        assert joins(card)
        pretend({"meddle": fall_off_the_bus(after=30)})
        with pytest.warns(QueenlyWarning, match="cudaErrorLaunchFailure.*The CPU goes on"):
            assert count(10, executor=pool) == 724
        with pytest.raises(MachineError, match="cudaErrorLaunchFailure"):
            count(10, executor=pool, kernel="cuda")


def test_info_lists_the_cards(pretend):
    pretend({"capability": (6, 1)}, {"memory": 6 * 2**30, "capability": (7, 5)})
    facts = json.loads(CliRunner().invoke(group, ["info", "--json"]).output)
    card = {"number": 1, "name": "Pretended card", "capability": "7.5", "memory": 6 * 2**30}
    assert (facts["gpus"], facts["kernel"], facts["kernels"][0]) == ([card], "cuda", "cuda")
    assert "gpu 1: Pretended card, 6 GB, compute" in CliRunner().invoke(group, ["info"]).output


@pytest.mark.parametrize(
    ("cards", "cause"), [([], "no CUDA-capable device"), ([{"capability": (7, 0)}], "7.5 or more")]
)
def test_with_no_usable_card(pretend, always_repaid, cards, cause):
    pretend(*cards)
    assert cause in info()["no_gpu"]
    with pytest.raises(QueenlyError, match=cause):
        count(8, kernel="cuda")
    with pytest.warns(QueenlyWarning, match=f"{cause}.*The CPU counts"):
        assert count(8) == 92


def test_with_no_cupy_it_says_what_to_install(monkeypatch, always_repaid):
    monkeypatch.setitem(sys.modules, "cupy", None)
    with pytest.raises(QueenlyError, match=r'pip install "\.\[cuda\]"'):
        count(8, kernel="cuda")
    assert count(8) == 92


def test_when_a_card_fails_the_others_go_on_and_then_the_cpu(pretend, proved, always_repaid):
    pretend({"meddle": fall_off_the_bus(after=5)}, {"meddle": fall_off_the_bus(after=60)})
    with pytest.warns(QueenlyWarning, match="Pretended card.*cudaErrorLaunchFailure") as notes:
        total = count(CONSTRAINED, threads=2, scheme="halves-1")  # Or a search would count it.
    assert total == count(CONSTRAINED, kernel="portable")
    assert [str(each.message).rpartition("). ")[2] for each in notes] == [
        "The other cards go on.",
        "The CPU goes on.",
    ]
    with pytest.raises(MachineError, match="cudaErrorLaunchFailure"):
        count(CONSTRAINED, kernel="cuda")


def test_a_card_that_fails_its_proof_makes_no_piece(pretend, always_repaid, tmp_path):
    pretend({"meddle": add_to_sums})
    path = tmp_path / "count.db"
    with pytest.raises(MachineError, match=r"Pretended card .* disagrees with the CPU"):
        count(CONSTRAINED, kernel="cuda", checkpoint=path)
    assert sums(path) == {}
    with pytest.warns(QueenlyWarning, match="disagrees with the CPU"):
        assert count(8) == 92


def test_the_proof_tries_each_mode_and_width_that_the_count_may_use(pretend):
    [card] = pretend({"shared_bytes": 64 * 1024})
    kernels.choose("cuda").counter(Halves(Board(24))).prove(kernels.Stop())
    ways = {(options["MODE"], options["WORDS"]) for options in joins(card)}
    assert ways == set(itertools.product(["kTally", "kProbe", "kSparse"], "24"))


def test_a_wrong_sum_stops_the_count_and_sets_the_cards_work_aside(
    pretend, proved, always_repaid, tmp_path, monkeypatch
):
    path, has_checked, real_init = (
        tmp_path / "count.db",
        threading.Event(),
        checks.WrongPiece.__init__,
    )
    weighings = itertools.count()

    def meddle(name, options, arguments):
        add_to_sums(name, options, arguments)
        if name == "weigh" and next(weighings) == 3:  # The count must be long enough for a check.
            has_checked.wait(60)

    monkeypatch.setattr(
        checks.WrongPiece, "__init__", lambda *a: (real_init(*a), has_checked.set())[0]
    )
    pretend({"meddle": meddle})
    count_shard(CONSTRAINED, (0, 9), path, kernel="portable")
    by_cpu = sums(path)
    with pytest.raises(MachineError, match="WRONG SUM: the Pretended card at 0000:00:00"):
        count(CONSTRAINED, checkpoint=path)
    assert sql(path, "SELECT count(*) FROM doubted") > [(0,)]
    assert by_cpu.items() <= sums(path).items()
    assert count(CONSTRAINED, checkpoint=path, kernel="portable") == count(
        CONSTRAINED, kernel="portable"
    )


def test_blocks_are_sized_from_free_memory(pretend):
    def members(memory, size):
        pretend({"memory": memory})
        division = Halves(Board(size))
        blocks = kernels.choose("cuda").counter(division).shape(0).blocks
        return blocks * len(division.sections[0].blocks[0])

    assert members(80 * 10**9, 24) >= 924
    assert 500 < members(80 * 10**9, 28) == members(140 * 10**9, 28) < 700
    assert 30 < members(6 * 10**9, 28) < 60


@pytest.mark.parametrize("shared_kilobytes", [64, 99, 163, 227])
def test_every_plan_fits_in_shared_memory(cuda, pretend, shared_kilobytes):
    pretend({"shared_bytes": shared_kilobytes * 1024})
    [card], plans = kernels.cards(), cuda.plans
    for size, queens, is_tally in itertools.product(range(18, 33), range(4, 12), (True, False)):
        role = plans.Role(size, min(queens, size // 2), min(queens, size // 2), is_tally)
        for plan in (plans.guess(card, role), *plans.rivals(card, role)):
            squares = role.width * (role.width - plan.depth)
            assert (squares * 132 + 4096) * plan.lane_words <= card.shared_bytes
            assert 1 <= role.queens - plan.depth <= 6


def test_when_memory_runs_out_the_block_is_halved(pretend, proved, small_pieces):
    [card] = pretend({"largest_array": 2600})
    assert count(10, kernel="cuda") == 724
    assert card.refusals and joins(card)
    pretend({"largest_array": 10})
    with pytest.warns(QueenlyWarning, match="too little memory for this work. The CPU goes on"):
        assert count(10, kernel="cuda") == 724


def test_a_member_that_overflows_goes_to_the_cpu(pretend, proved):
    def overflow(name, options, arguments):
        if name == "join" and options["MODE"] == "kTally":
            *_, cells, fits = arguments
            cells[1] += 1  # What 65,536 more fits in the first cell would leave.
            fits[0] += 2**16

    pretend({"meddle": overflow})
    assert count(10, kernel="cuda") == 724


def test_a_long_section_keeps_the_fastest_plan(cuda, pretend, proved, monkeypatch):
    now = [0]

    def pass_time(name, options, _):
        now[0] += name == "join" and (1 if options["MODE"] == "kSparse" else 100)

    monkeypatch.setattr(cuda.counter, "TUNED_CORE_SECONDS", 0)
    monkeypatch.setattr(cuda.counter, "TUNING_SECONDS", 10**9)
    monkeypatch.setattr(cuda.trials, "perf_counter", lambda: now[0])
    [card], division = pretend({"meddle": pass_time}), Halves(Board(10))
    assert piece_sums("cuda", division, [0, 1]) == piece_sums(None, division, [0, 1])
    assert {(each["MODE"], each["DEPTH"]) for each in joins(card)} > {
        ("kProbe", "1"),
        ("kTally", "1"),
    }
    assert [each["MODE"] for each in joins(card)[-2:]] == ["kTally", "kSparse"]

    pretend({"meddle": lambda *launch: launch[1].get("DEPTH") == "1" and add_to_sums(*launch)})
    with pytest.raises(MachineError, match="two plans give different counts"):
        piece_sums("cuda", division, [0])

    monkeypatch.setattr(cuda.counter, "TUNING_SECONDS", 1)  # Less than the first trial takes.
    [card] = pretend({"meddle": pass_time})
    assert piece_sums("cuda", division, [0]) == piece_sums(None, division, [0])
    assert {(each["MODE"], each["DEPTH"]) for each in joins(card)} == {
        ("kTally", "0"),
        ("kProbe", "0"),
    }


def test_a_first_run_compiles_side_by_side_and_says_so(cuda, proved, monkeypatch):
    together, first_two = threading.Barrier(2, timeout=60), iter([True, True])

    def compile_slowly(_):
        if next(first_two, False):
            together.wait()
            time.sleep(0.2)

    monkeypatch.setattr(sys.modules["cupy"].RawModule, "compile", compile_slowly)
    monkeypatch.setattr(cuda.cards, "COMPILING_SECONDS", 0)
    with pytest.warns(QueenlyWarning, match=r"compiling \d+ kernels for the Pretended card"):
        assert count(8, kernel="cuda", threads=2) == 92


def test_a_count_stops_even_while_a_call_to_the_card_goes_on(cuda, pretend, proved, monkeypatch):
    is_in_call, may_end = threading.Event(), threading.Event()

    def interrupt(_):
        if is_in_call.is_set():
            raise KeyboardInterrupt

    monkeypatch.setattr(cuda.CardCounter, "patience", 0.01)
    [card] = pretend({"meddle": lambda *_: (is_in_call.set(), may_end.wait(60))})
    with pytest.raises(KeyboardInterrupt):
        count(10, kernel="cuda", progress=interrupt)
    assert len(card.launches) == 1
    may_end.set()
    assert count(10, kernel="cuda") == 724


def test_a_row_set_of_a_large_board_under_its_deep_plans(cuda, pretend):
    size, open_share = 25, 0.4
    pretend({"shared_bytes": 64 * 1024})
    [card], chance, solution = kernels.cards(), random.Random(size), solve(size, seed=1).queens
    others = sorted(set(itertools.product(range(size), repeat=2)) - set(solution))
    division = Halves(
        Board(size, blocked=[each for each in others if chance.random() > open_share])
    )
    white = sum(1 << row for row, column in solution if (row + column) % 2 == 0)
    even, odd = half_of(white, EVEN), half_of(white, ODD)
    squares, cpu = native.Puzzle(*division.open_squares), kernels.choose().name
    alone = native.Block(squares, False, [even], cpu).round(odd, [0])
    [expected] = alone.count(0, division.steps, kernels.Stop())
    for planner in (cuda.plans.guess, lambda *both: cuda.plans.rivals(*both)[-1]):
        with card.held():
            block = cuda.halves.RowSetBlock(card, division, [even], partial(planner, card))
            [(_, counts)] = block.count(odd, [0], 0, kernels.Stop())
            assert counts == [expected] != [0]
