"""What the releases meant by a piece's number, and the checkpoints that they wrote."""

import hashlib
import shutil

import pytest
from counting.long_counts import members_of, sql, sums

from queenly import Board, count
from queenly.counting import kernels
from queenly.counting.division.schemes import divide
from queenly.counting.division.shards import Shard
from queenly.counting.saved.auditing import audit
from queenly.counting.saved.checkpoint import Checkpoint, writing
from queenly.counting.saved.merging import merge


def digest(division, numbers):
    """The digests below were made by the first release's own code."""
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


FIRST, SECOND = "604b026", "6482241"  # They wrote formats 1 and 2.


@pytest.fixture
def released(shared, tmp_path):
    def copy(name, release=FIRST):
        return shutil.copyfile(shared / "released" / release / name, tmp_path / name)

    return copy


@pytest.mark.parametrize("release", [FIRST, SECOND])
def test_every_checkpoint_opens_whole_and_only_a_writer_changes_it(shared, released, release):
    names = [file.name for file in (shared / "released" / release).glob("*.db")]
    assert len(names) >= 6
    for name in names:
        path = released(name, release)
        before, rows = path.read_bytes(), sql(path, "SELECT * FROM pieces")
        copy = path.with_suffix(".copy")
        assert audit(path).problems == []
        assert merge([path], copy).is_written
        assert sql(copy, "SELECT * FROM pieces") == rows
        assert path.read_bytes() == before

        with writing(str(path), Checkpoint(str(path)).job):
            assert sql(path, "PRAGMA user_version") == [(3,)]
        assert sql(path, "SELECT * FROM pieces") == rows
        assert audit(path).facts["done"] == audit(copy).facts["done"]


def resume(path, **options):
    job = Checkpoint(str(path)).job
    return count(job.board, chunk=job.chunk, checkpoint=path, **options)


@pytest.mark.parametrize(
    ("release", "size", "total"), [(FIRST, 15, 2279184), (SECOND, 18, 666090624)]
)
def test_their_shards_merge(released, release, size, total):
    assert (
        merge([released(f"{size}-shard-{number}.db", release) for number in (0, 1)]).total == total
    )


@pytest.mark.parametrize(
    ("release", "name", "total"),
    [
        (FIRST, "16-finished.db", 14772512),
        (FIRST, "17-unique.db", 11977939),
        (FIRST, "18-constrained.db", 1586198),
        (FIRST, "18-interrupted.db", 666090624),
        (FIRST, "19-interrupted.db", 4968057848),
        (FIRST, "25-chunk.db", 289992),
        (SECOND, "16-finished.db", 14772512),
        (SECOND, "18-shard-1.db", 666090624),
    ],
)
def test_their_checkpoints_resume(released, release, name, total):
    path = released(name, release)
    before = sums(path)
    assert resume(path, unique="unique" in name) == total
    assert before.items() <= sums(path).items()


@pytest.mark.parametrize(
    ("release", "name"), [(FIRST, "21-interrupted.db"), (SECOND, "20-interrupted.db")]
)
def test_a_longer_checkpoint_agrees_and_goes_on(released, release, name):
    path = released(name, release)
    before = sums(path)
    assert audit(path, sample=2).problems == []
    limit = sum(before.values()) // Checkpoint(str(path)).job.division.divisor + 1
    assert resume(path, limit=limit) == limit
    assert before.items() < sums(path).items()


@pytest.mark.parametrize(
    ("name", "number", "piece_sum", "expected"),
    [
        ("24-shard.db", 1157, 50597953920, "26043c2933f96f71"),
        ("26-shard.db", 2079, 4277892651136, "2d38f0a7caf2fc28"),
    ],
)
def test_the_largest_hold_the_same_necklaces(released, name, number, piece_sum, expected):
    """These two digests were made by the second release's own code."""
    checkpoint = Checkpoint(str(released(name, SECOND)))
    assert [piece[:2] for piece in checkpoint.pieces()] == [(number, piece_sum)]
    assert digest(checkpoint.job.division, [number]) == expected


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
