"""What real cards and the real CuPy do to a count: full cards, watchdogs, sorts and long sums."""

import sys

import numpy as np
import pytest
from counting.on_cards import joins, piece_sums

from queenly import Board, MachineError, QueenlyError, QueenlyWarning, count
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.info import info

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("version", ["13.6.0", "14.0.1", "14.1.0rc1"])
def test_a_cupy_that_sorts_wrongly_is_not_used(pretend, always_repaid, monkeypatch, version):
    monkeypatch.setattr(sys.modules["cupy"], "__version__", version)
    [card], cause = pretend({}), f"a GPU needs CuPy 14.1.0 or later, but {version} is installed"
    assert cause in info()["no_gpu"]
    with pytest.raises(QueenlyError, match=cause):
        count(8, kernel="cuda")
    with pytest.warns(QueenlyWarning, match=f"{cause}.*The CPU counts"):
        assert count(8) == 92
    assert not card.is_open


def test_a_sort_with_no_room_is_a_lack_of_memory(cuda, pretend, proved, monkeypatch):
    [card], division = pretend({"largest_sort": 600}), Necklaces(Board(10))
    expected = piece_sums(None, division, [0])
    assert piece_sums("cuda", division, [0]) == expected
    assert card.refusals and joins(card)


def test_an_old_cupy_would_give_a_wrong_sum(cuda, pretend, proved, monkeypatch):
    monkeypatch.setattr(sys.modules["cupy"], "__version__", "14.0.1")
    monkeypatch.setattr(cuda.cards, "LEAST_CUPY", "14.0.0")
    pretend({"largest_sort": 600})
    division = Necklaces(Board(10))
    assert piece_sums("cuda", division, [0]) != piece_sums(None, division, [0])


@pytest.mark.parametrize("kernel", [None, "cuda"])
def test_a_full_first_card_does_not_stop_the_others(pretend, proved, always_repaid, kernel):
    _, second = pretend({"is_full": True}, {})
    with pytest.warns(QueenlyWarning, match="0000:00:00.0.* too little memory.* other cards go on"):
        assert count(8, kernel=kernel, threads=2) == 92
    assert joins(second)
    assert second.used == 0


def test_a_count_opens_only_its_cards_and_leaves_the_callers_choice(pretend, proved):
    old, new, cupy = *pretend({"capability": (6, 1)}, {}), sys.modules["cupy"]
    assert info()["gpus"] and not new.is_open
    assert count(8, kernel="cuda") == 92
    assert new.is_open and not old.is_open
    cupy.cuda.Device(0).use()
    assert count(8, kernel="cuda") == 92
    assert cupy.zeros(1, int).card is old


@pytest.mark.parametrize("division", [Halves(Board(10)), Necklaces(Board(10))], ids=type)
def test_launches_are_cut_short_for_a_watchdog(cuda, pretend, proved, monkeypatch, division):
    """This watchdog allows a launch only a thread block for each of the two multiprocessors."""
    real_guess = cuda.counter.guess

    def guess(card, role):
        """Many prefixes, and a bundle for each member."""
        return real_guess(card, role)._replace(depth=int(not role.is_tally), walked_per_block=1)

    monkeypatch.setattr(cuda.counter, "guess", guess)
    pretend({"watchdog": 2})
    with pytest.raises(MachineError, match="cudaErrorLaunchTimeout"):
        piece_sums("cuda", division, [0])
    monkeypatch.setattr(cuda.cards, "WATCHED_LAUNCH_CYCLES", 1)
    expected, launches = piece_sums(None, division, [0]), []
    for watchdog in 0, 2:
        [card] = pretend({"watchdog": watchdog})
        assert piece_sums("cuda", division, [0]) == expected != {0: 0}
        launches.append(len(card.launches))
    assert launches[0] < launches[1]


@pytest.mark.parametrize("most", [1, 2, 7, 15, 31, 1000])
def test_a_grids_launches_hold_each_block_once(cuda, most):
    seen = np.zeros((5, 3, 4), int)
    for corner, sides in cuda.cards._boxes(seen.shape, most):
        assert np.prod(sides) <= most
        seen[tuple(map(slice, corner, np.add(corner, sides)))] += 1
        assert all(np.add(corner, sides) <= seen.shape)
    assert (seen == 1).all()


def test_after_a_watchdog_ends_every_card_the_cpu_goes_on(pretend, proved, always_repaid):
    pretend({"watchdog": 1}, {"watchdog": 1})
    with pytest.warns(QueenlyWarning, match="cudaErrorLaunchTimeout") as notes:
        assert count(8, threads=2) == 92
    assert str(notes[-1].message).endswith("The CPU goes on.")


@pytest.mark.parametrize("division", [Halves(Board(8)), Necklaces(Board(8))], ids=type)
def test_a_probes_sum_goes_on_past_64_bits(cuda, proved, monkeypatch, division):
    """Each sum starts just short of 2 ** 64, which is taken off again as it is read."""
    start, real_read, carries = 2**64 - 1, cuda.joins.read_sums, []

    def read_sums(sums):
        carries.extend(sums[:, 1].tolist())
        return [each - start for each in real_read(sums)]

    def probe_sums(card, members):
        return card.upload(np.array([[start, 0]] * members, np.uint64))

    for module in cuda.halves, cuda.necklaces:
        monkeypatch.setattr(module, "probe_sums", probe_sums)
        monkeypatch.setattr(module, "read_sums", read_sums)
    assert piece_sums("cuda", division) == piece_sums(None, division)
    assert set(carries) == {0, 1}
