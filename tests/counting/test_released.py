"""What release 604b026 meant by a piece's number, and the checkpoints that it wrote."""

import hashlib
import shutil

import pytest
from counting.long_counts import members_of, sql, sums

from queenly import Board, count
from queenly.counting import kernels
from queenly.counting.division.schemes import divide
from queenly.counting.division.shards import Shard
from queenly.counting.saved.auditing import audit
from queenly.counting.saved.checkpoint import Checkpoint
from queenly.counting.saved.merging import merge


def digest(division, numbers):
    """The digests below were made by that release's own code."""
    pieces = [members_of(division, number) for number in numbers]
    return hashlib.sha256(repr(pieces).encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("size", "pieces", "expected"),
    [
        (14, 64, "9aae1bd3bb73e075"),
        (25, 16732, "6decba9ef7dbaceb"),
        (28, 629863, "fe218570f5df16c9"),
    ],
)
def test_halves_1_is_frozen(size, pieces, expected):
    division = divide(Board(size), scheme="halves-1")
    assert len(division) == pieces
    assert digest(division, range(0, pieces, pieces // 300 + 1)) == expected


def test_the_deal_of_shards_is_frozen():
    assert list(Shard(1, 5).pieces(64)) == [1, 8, 11, 18, 21, 28, 31, 38, 41, 48, 51, 58, 61]


@pytest.fixture
def released(shared, tmp_path):
    return lambda name: shutil.copyfile(shared / "released" / "604b026" / name, tmp_path / name)


def resume(path, **options):
    job = Checkpoint(str(path)).job
    return count(job.board, chunk=job.chunk, checkpoint=path, **options)


def test_its_shards_merge(released):
    assert merge([released("15-shard-0.db"), released("15-shard-1.db")]).total == 2279184


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("16-finished.db", 14772512),
        ("17-unique.db", 11977939),
        ("18-constrained.db", 1586198),
        ("18-interrupted.db", 666090624),
        ("19-interrupted.db", 4968057848),
        ("25-chunk.db", 289992),
    ],
)
def test_its_checkpoints_resume(released, name, total):
    path = released(name)
    before = sums(path)
    assert resume(path, unique="unique" in name) == total
    assert before.items() <= sums(path).items()


def test_a_longer_checkpoint_agrees_and_goes_on(released):
    path = released("21-interrupted.db")
    before = sums(path)
    assert audit(path, sample=2).problems == []
    assert resume(path, limit=sum(before.values()) + 1) == sum(before.values()) + 1
    assert before.items() < sums(path).items()


@pytest.mark.parametrize(
    ("name", "number", "piece_sum", "expected"),
    [
        ("25-shard.db", 9000, 113380698464, "fab06796927c2dc7"),
        ("27-shard.db", 279612, 1079293632, "bb33adce735f6633"),
    ],
)
def test_the_largest_open_and_their_pieces_hold_the_same_row_sets(
    released, name, number, piece_sum, expected
):
    """Counting either again takes ten seconds: `queenly audit FILE --sample 1` does."""
    checkpoint = Checkpoint(str(released(name)))
    assert [piece[:2] for piece in checkpoint.pieces()] == [(number, piece_sum)]
    assert digest(checkpoint.job.division, [number]) == expected


@pytest.mark.parametrize(
    ("name", "light", "total"),
    [
        ("15-shard-0.db", [58, 59], 2279184),
        ("16-finished.db", [83, 84], 14772512),
        ("18-constrained.db", [172, 173], 1586198),
    ],
)
def test_a_card_finishes_them(released, pretend, monkeypatch, name, light, total):
    """The emulator is a thousand times slower than the CPU, so it gets only light pieces."""
    monkeypatch.setattr("queenly.counting.kernels.cuda.counter.PROOF_PIECES", 0)
    path = released(name)
    before = sums(path)
    resume(path)
    sql(path, "DELETE FROM pieces WHERE piece IN (?, ?)", *light)
    assert resume(path, kernel=kernels.CUDA) == total
    assert before.items() <= sums(path).items()
    assert any(before.get(number) for number in light)
    assert sql(path, "SELECT count(*) FROM pieces WHERE kernel LIKE 'cuda %'") == [(2,)]
