import errno
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest
from counting.long_counts import (
    GATED,
    PIECES,
    QUEENLY,
    SIZE,
    TOTAL,
    assert_refused,
    checksum,
    forge,
    interrupted,
    needs_posix,
    parts,
    saved,
    sql,
    started,
    sums,
    wait_until,
)

from queenly import Board, QueenlyError, audit, count
from queenly.counting import kernels
from queenly.counting.division.job import Job
from queenly.counting.kernels.counters import JoinedCounter
from queenly.counting.saved import database
from queenly.counting.saved.checkpoint import Checkpoint, writing
from queenly.counting.saved.merging import merge

KILLS = int(os.environ.get("QUEENLY_KILLS", "10"))  # A longer run sets it to 50.


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.db"


@pytest.fixture
def half_done(path):
    count(SIZE, checkpoint=path)
    sql(path, "DELETE FROM pieces WHERE piece % 2")
    return path


@pytest.fixture
def computed(monkeypatch):
    """The numbers of the pieces that this process computes from now on."""
    numbers, real = [], JoinedCounter.advance

    def noting(self, batch, stop):
        numbers.extend(batch.numbers)
        return real(self, batch, stop)

    monkeypatch.setattr(JoinedCounter, "advance", noting)
    return numbers


def test_the_file_is_as_documented_and_stands_alone(path):
    assert count(SIZE, checkpoint=path) == TOTAL == sum(sums(path).values())
    assert list(path.parent.iterdir()) == [path]
    assert sql(path, "PRAGMA user_version") == [(3,)]
    [(*job, job_checksum)] = sql(path, "SELECT * FROM job")
    assert job == [SIZE, "[]", "[]", None, Job.of(Board(SIZE)).scheme, PIECES]
    assert job_checksum == checksum(*job)
    for piece, text, check, kernel in sql(path, "SELECT piece, sum, checksum, kernel FROM pieces"):
        assert (type(text), kernel) == (str, kernels.choose().name)
        assert check == checksum(job_checksum, piece, text)


def test_resuming_computes_only_what_is_left(half_done, computed):
    shares = []
    assert count(SIZE, checkpoint=half_done, threads=3, progress=shares.append) == TOTAL
    assert sorted(computed) == list(range(1, PIECES, 2))
    assert 0 < shares[0] < 1
    computed.clear()
    assert count(SIZE, checkpoint=half_done) == TOTAL
    assert computed == []


def test_another_kernel_may_finish_it(run, half_done):
    result = run("count", SIZE, "--checkpoint", half_done, "--kernel", "portable")
    assert result.stdout == f"{TOTAL}\n"
    assert "resuming" in result.stderr
    assert sql(half_done, "SELECT kernel FROM pieces WHERE piece = 1") == [("portable",)]


@pytest.mark.parametrize(
    ("board", "total"),
    [(Board(8, [(0, 1), (1, 6)], [(7, 7)]), 2), (Board(8, [(0, 0), (1, 1)]), 0), (Board(2), 0)],
)
def test_any_board(tmp_path, board, total):
    path = tmp_path / "50% of it? #é.db".replace("?", "" if sys.platform == "win32" else "?")
    assert count(board, checkpoint=path) == count(board, checkpoint=str(path)) == total
    assert Checkpoint(str(path)).job.board == board


def test_one_file_serves_all_and_unique(path):
    assert count(8, checkpoint=path, unique=True) == 12
    assert count(8, checkpoint=path) == 92


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_format_is_read_as_it_is_and_upgraded_by_a_writer(path, computed, version):
    released = Path(__file__).with_name(f"format-{version}.db")
    shutil.copy(released, path)
    assert merge([path]).total == audit(path).total == count(14, checkpoint=path) == 365596
    assert (computed, path.read_bytes()) == ([], released.read_bytes())
    sql(path, "DELETE FROM pieces WHERE piece % 2 = 0")
    kept = sql(path, "SELECT * FROM pieces")
    assert sql(path, "PRAGMA user_version") == [(version,)]
    interrupted(4 if version == 1 else 200, 14, checkpoint=path, threads=1)
    assert (sql(path, "PRAGMA user_version"), bool(parts(path))) == ([(3,)], True)
    assert count(14, checkpoint=path) == 365596
    assert sums(path) == sums(released)
    assert sql(path, "SELECT * FROM pieces WHERE piece % 2") == kept


def redivide(path):
    sql(path, "UPDATE job SET scheme = 'other'")
    sql(path, "UPDATE job SET checksum = ?", checksum(*sql(path, "SELECT * FROM job")[0][:-1]))
    for piece, piece_sum in sums(path).items():
        forge(path, piece, piece_sum)


def test_a_finished_file_of_an_unknown_scheme_gives_no_total(path):
    count(SIZE, checkpoint=path)
    redivide(path)
    with pytest.raises(QueenlyError, match="the release of queenly that began it"):
        count(SIZE, checkpoint=path)


def replace_by_another_database(path):
    path.unlink()
    sql(path, "CREATE TABLE guests (name)")


DAMAGE = {
    "newer": (lambda path: sql(path, "PRAGMA user_version = 4"), "format 4, newer"),
    "text": (lambda path: path.write_text("my notes\n" * 50), "not a queenly checkpoint"),
    "database": (replace_by_another_database, "not a queenly checkpoint"),
    "empty": (lambda path: os.truncate(path, 0), "is empty"),
    "header": (lambda path: os.truncate(path, 50), "cut short"),
    "half": (lambda path: os.truncate(path, path.stat().st_size // 2), "cut short"),
    "last byte": (lambda path: os.truncate(path, path.stat().st_size - 1), "cut short"),
    "digit": (
        lambda path: sql(path, "UPDATE pieces SET sum = sum + 1 WHERE piece = 2"),
        "piece 2 fails its checksum",
    ),
    "renumbered": (
        lambda path: sql(path, "UPDATE pieces SET piece = 3 WHERE piece = 2"),
        "piece 3 fails its checksum",
    ),
    "fewer pieces": (lambda path: sql(path, "UPDATE job SET pieces = 1"), "fails its checksum"),
    "no table": (lambda path: sql(path, "DROP TABLE pieces"), "damaged"),
    "divided": (redivide, 'divides its work as "other"'),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_bad_file_is_refused_and_left_alone(half_done, kind):
    damage, cause = DAMAGE[kind]
    damage(half_done)
    before = half_done.read_bytes()
    with pytest.raises(QueenlyError, match=cause):
        count(SIZE, checkpoint=half_done)
    assert half_done.read_bytes() == before
    assert list(half_done.parent.iterdir()) == [half_done]


def test_no_changed_byte_gives_a_wrong_total(path):
    board = Board(9, blocked=[(0, 0)])  # No published count stands behind this one.
    total = count(board, checkpoint=path)
    sound, verdicts = path.read_bytes(), set()
    used = [place for place, byte in enumerate(sound) if byte]
    for place in random.Random(1).sample(used, 300):
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :])
        try:
            verdicts.add(merge([str(path)]).total)
        except (QueenlyError, OSError):
            verdicts.add(None)
    assert verdicts == {total, None}


@pytest.mark.parametrize(
    ("other", "cause"),
    [(9, "not size 9"), (Board(8, [(0, 1)]), "with 1 queen, not another one"), (8, "not size 8")],
)
def test_a_checkpoint_of_something_else(path, other, cause):
    count(Board(8, [(0, 0)]), checkpoint=path)
    with pytest.raises(QueenlyError, match=cause):
        count(other, checkpoint=path)
    assert count(Board(8, [(0, 0)]), checkpoint=path) == 4


def test_a_wrong_total_is_loud(run, path):
    count(SIZE, checkpoint=path)
    forge(path, 0, sums(path)[0] + 8)
    assert_refused(run("count", SIZE, "--checkpoint", path), "WRONG TOTAL", status=4)


def test_paths_that_cannot_hold_a_checkpoint(run, tmp_path):
    assert_refused(run("count", 8, "--checkpoint", tmp_path), "is not a file")
    assert_refused(run("count", 8, "--checkpoint", tmp_path / "no" / "a.db"), "can't be written")


@needs_posix
def test_a_full_disk(cli, half_done, tmp_path):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    before = sums(half_done)
    for path in (half_done, tmp_path / "new.db"):
        assert_refused(cli("count", SIZE, "--checkpoint", path, preexec_fn=fill), "disk")
    assert sums(half_done) == before
    assert list(tmp_path.iterdir()) == [half_done]
    assert count(SIZE, checkpoint=half_done) == TOTAL


@needs_posix
@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_checkpoint_answers_only_if_it_is_finished(half_done, locked):
    # Permissions bind root only once it has given up the right to override them.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if unprivileged and not shutil.which("setpriv"):
        pytest.skip("needs setpriv, or a user other than root")

    def count_read_only():
        target = half_done if locked == "file" else half_done.parent
        command = [*unprivileged, *QUEENLY, "count", str(SIZE), "--checkpoint", half_done]
        target.chmod(0o555)
        result = subprocess.run(command, capture_output=True, text=True)
        target.chmod(0o755)
        return result

    assert_refused(count_read_only(), "can't be written")
    assert count(SIZE, checkpoint=half_done) == TOTAL
    assert count_read_only().stdout == f"{TOTAL}\n"


def test_a_second_writer_is_refused_while_audit_reads(run, path, tmp_path):
    gate = tmp_path / "gate"
    gate.write_text("3")
    with started(*GATED, gate, "queenly", "count", SIZE, "--checkpoint", path) as first:
        wait_until(lambda: saved(path) == 3)
        assert_refused(run("count", SIZE, "--checkpoint", path), "in use by another count")
        assert f"done: 3 of {PIECES} pieces" in run("audit", path).stdout
        gate.write_text(str(PIECES))
        assert first.communicate()[0].split() == ["ready", str(TOTAL)]


def test_a_second_writer_in_the_same_process(path):
    with writing(str(path), Job.of(Board(8))), pytest.raises(QueenlyError, match="in use"):
        count(8, checkpoint=path)
    assert count(8, checkpoint=path) == 92


def test_a_count_waits_for_a_program_that_is_reading_its_file(half_done):
    with closing(sqlite3.connect(half_done, check_same_thread=False)) as reader:
        reader.executescript("BEGIN; SELECT * FROM pieces")
        leaving = threading.Timer(0.25, reader.rollback)
        leaving.start()
        assert count(SIZE, checkpoint=half_done) == TOTAL
        leaving.join()


def test_the_journal_of_a_deleted_file_does_not_enter_a_new_one(half_done):
    journal = Path(f"{half_done}-journal")
    with closing(sqlite3.connect(half_done)) as writer:
        writer.executescript("PRAGMA synchronous = OFF; BEGIN; UPDATE job SET size = 1")
        left_behind = journal.read_bytes()
    half_done.unlink()
    journal.write_bytes(left_behind)
    assert count(8, checkpoint=half_done) == 92


@pytest.mark.parametrize("scheme", ["halves-1", "necklaces-1"])
def test_kills_at_random_moments_inside_batches(tmp_path, path, computed, scheme):
    """One count is killed again and again. After each kill, a copy of its file is finished."""
    gate, chance, kills_with_parts = tmp_path / "gate", random.Random(50), 0
    gate.write_text(str(10**9))
    count(SIZE, checkpoint=tmp_path / "whole.db", scheme=scheme)
    for kill in range(KILLS // 2):
        before = parts(path)
        command = "count", SIZE, "--checkpoint", path, "--scheme", scheme
        command += "--threads", chance.randint(1, 3), "--kernel", chance.choice(kernels.available())
        with started(*GATED, gate, "queenly", *command, env=os.environ | {"STEPWISE": "1"}) as run:
            assert run.stdout.readline() == "ready\n"
            if kill:  # The first may land while the file is being made.
                wait_until(lambda: run.poll() is not None or parts(path) != before)  # noqa: B023
            time.sleep(chance.uniform(0, 0.02))
        copy = tmp_path / f"{kill}.db"
        for file in tmp_path.glob("count.db*"):
            shutil.copy(file, file.with_name(file.name.replace("count", str(kill))))
        committed, kills_with_parts = (
            saved(path) and sums(path),
            kills_with_parts + bool(parts(path)),
        )
        computed.clear()
        assert count(SIZE, checkpoint=copy, scheme=scheme) == TOTAL
        assert sums(copy) == sums(tmp_path / "whole.db")
        assert set(computed).isdisjoint(committed or ())
        if committed == sums(copy):
            path.unlink()
    assert kills_with_parts


@needs_posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_stops_a_count_and_says_what_is_saved(path, name, status):
    with started(*QUEENLY, "count", 25, "--threads", 1, "--checkpoint", path) as process:
        wait_until(path.exists)
        process.send_signal(getattr(signal, name))
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (status, "")
    is_saved = parts(path) or saved(path)
    assert ("Run the same command again to resume." if is_saved else "no work is saved") in errors
    assert not Path(f"{path}.lock").exists()


@needs_posix
def test_reading_a_checkpoint_drops_no_lock_that_this_process_holds(half_done):
    """Closing any descriptor of a file would, and another process could then write under it."""
    script = (
        "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    )
    with closing(sqlite3.connect(half_done)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert merge([half_done]).total is audit(half_done).total is None
        rival = subprocess.run([sys.executable, "-I", "-c", script, half_done], capture_output=True)
    assert b"database is locked" in rival.stderr


def test_another_programs_database_keeps_its_unfinished_transaction(path):
    sql(path, "CREATE TABLE guests (name)")
    journal = Path(f"{path}-journal")
    with closing(sqlite3.connect(path)) as writer:
        writer.executescript("PRAGMA synchronous = OFF; BEGIN; INSERT INTO guests VALUES (1)")
        left_behind = journal.read_bytes()
    journal.write_bytes(left_behind)
    with pytest.raises(QueenlyError, match="not a queenly checkpoint"):
        count(8, checkpoint=path)
    assert journal.read_bytes() == left_behind


@needs_posix
def test_a_forked_worker_does_not_keep_the_lock_of_a_parent_that_was_killed(path):
    script = """
import os, sys, time
from queenly import Board
from queenly.counting.division.job import Job
from queenly.counting.saved import database
from queenly.counting.saved.checkpoint import writing

with writing(sys.argv[1], Job.of(Board(8))):
    if os.fork() == 0:
        print(os.getpid(), flush=True)
    time.sleep(120)
"""
    with started(sys.executable, "-c", script, path) as parent:
        child = int(parent.stdout.readline())
        try:
            with pytest.raises(QueenlyError, match="in use"):
                count(8, checkpoint=path)
            parent.kill()
            parent.wait()
            assert count(8, checkpoint=path) == 92
        finally:
            os.kill(child, signal.SIGKILL)


@needs_posix
@pytest.mark.parametrize("cause", ["ENOLCK", "ENOSYS", "EOPNOTSUPP", "EACCES"])
def test_a_file_system_with_no_locks_is_named(half_done, tmp_path, monkeypatch, cause):
    def refuse(*_):
        raise OSError(getattr(errno, cause), "refused")

    monkeypatch.setattr("fcntl.flock", refuse)
    monkeypatch.setattr("fcntl.lockf", refuse)
    for path in (half_done, tmp_path / "new.db"):
        with pytest.raises(OSError, match="file system has no locks"):
            count(SIZE, checkpoint=path)
    assert list(tmp_path.iterdir()) == [half_done]


@needs_posix
def test_a_reader_does_not_wait_for_locks_that_do_not_exist(half_done, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "refused")

    monkeypatch.setattr("fcntl.lockf", refuse)
    monkeypatch.setattr(database, "SUSPICIOUS_SECONDS", 0)
    with closing(sqlite3.connect(half_done)) as other:
        other.execute("BEGIN EXCLUSIVE")  # To SQLite, that is how such a file system looks.
        with pytest.raises(OSError, match="file system has no locks"):
            audit(half_done)


def test_commits_reach_the_disk_on_macos_too(path):
    count(8, checkpoint=path)
    assert Checkpoint(str(path))._select("PRAGMA fullfsync") == [(1,)]
