import json
import shutil

import pytest
from counting.long_counts import PIECES, SIZE, TOTAL, assert_refused, forge, saved, sql, sums

from queenly import Board, count, count_shard
from queenly.counting.saved import checkpoint
from queenly.counting.saved.merging import merge


def count_shards(folder, board, of):
    paths = [folder / f"{number}-of-{of}.db" for number in range(of)]
    for number, path in enumerate(paths):
        count_shard(board, (number, of), path)
    return paths


@pytest.fixture
def shards(tmp_path):
    return count_shards(tmp_path, Board(SIZE), 3)


def test_a_shard_never_prints_its_sum(run, tmp_path):
    command = "count", SIZE, "--shard", "1/3", "--checkpoint", tmp_path / "1.db"
    first, again = run(*command), run(*command, "--json")
    assert (first.returncode, first.stdout, again.returncode) == (0, "", 0)
    assert "shard 1/3 is done" in first.stderr
    assert json.loads(again.stdout)["count"] is None
    assert 0 < saved(tmp_path / "1.db") < PIECES


@pytest.mark.parametrize("of", [1, 7, PIECES + 2])
def test_shards_hold_every_piece_once(tmp_path, monkeypatch, of):
    monkeypatch.setattr(checkpoint, "ROWS_AT_ONCE", 2)
    paths = count_shards(tmp_path, Board(SIZE), of)
    assert sum(map(saved, paths)) == PIECES
    assert merge(list(map(str, paths))).total == TOTAL


def test_overlap_that_agrees_is_fine(run, tmp_path, shards):
    result = run("merge", *shards, shards[0], *count_shards(tmp_path, Board(SIZE), 2))
    assert (result.returncode, result.stdout, result.stderr) == (0, f"{TOTAL}\n", "")


def test_a_gap_names_its_pieces_and_its_shard(run, shards):
    piece = min(sums(shards[1]))
    sql(shards[1], "DELETE FROM pieces WHERE piece = ?", piece)
    assert_refused(run("merge", *shards), f"pieces: {piece}. Shards to finish: 1/3.", status=1)


def test_a_disagreement_names_its_piece_and_writes_nothing(run, tmp_path, shards):
    copy, output = shutil.copy(shards[0], tmp_path / "copy.db"), tmp_path / "all.db"
    piece, value = min(sums(copy).items())
    forge(copy, piece, value + 1)
    claims = f"piece {piece} is {value} in {shards[0]}, but {value + 1} in {copy}"
    assert_refused(run("merge", *shards, copy, "-o", output), claims, status=1)
    assert not output.exists()


def test_a_total_that_is_not_the_published_one(run, shards):
    piece, value = min(sums(shards[0]).items())
    forge(shards[0], piece, value + 1)
    assert_refused(run("merge", *shards), "WRONG TOTAL", status=1)


def test_a_total_past_64_bits_is_exact(run, tmp_path):
    paths, total = count_shards(tmp_path, Board(SIZE, blocked=[(0, 0)]), 2), 0
    for path in paths:
        for piece in sums(path):
            forge(path, piece, 2**64 + 2 * piece + 1)
            total += 2**64 + 2 * piece + 1
    assert run("merge", *paths, "-o", tmp_path / "all.db").stdout == f"{total}\n"
    assert run("merge", tmp_path / "all.db").stdout == f"{total}\n"


def test_the_output_gathers_pieces_and_can_be_finished(run, tmp_path, shards):
    output = tmp_path / "all.db"
    assert run("merge", shards[0], "-o", output).returncode == 1
    assert run("merge", shards[1], "-o", output).returncode == 1
    assert sums(output) == sums(shards[0]) | sums(shards[1])
    assert count(SIZE, checkpoint=output) == TOTAL


@pytest.mark.parametrize("name", ["", "-", "folder/"])
def test_a_name_that_is_not_a_files(run, tmp_path, shards, name):
    for arguments in ([name], ["-o", name]):
        assert_refused(run("merge", *shards, *arguments), "the name of a file")


def test_files_that_do_not_belong(run, tmp_path, shards):
    other, notes = tmp_path / "8.db", tmp_path / "notes.txt"
    count(8, checkpoint=other)
    notes.write_text("mine")
    assert_refused(run("merge", *shards, other), f"of size 8, not size {SIZE}")
    assert_refused(run("merge", *shards, tmp_path / "missing.db"), "missing.db")
    assert_refused(run("merge", *shards, "-o", notes), "not a queenly checkpoint")
    assert notes.read_text() == "mine"
