"""What the tests of checkpoints, shards, clusters and audits share."""

import hashlib
import itertools
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from queenly import Board, count
from queenly.counting.division.halves import Halves
from queenly.counting.kernels import counters
from queenly.counting.published import published_count

# The least size with enough pieces to stop among them.
SIZE = next(size for size in itertools.count(10) if len(Halves(Board(size))) >= 12)
PIECES = len(Halves(Board(SIZE)))
TOTAL = published_count(SIZE)

QUEENLY = (sys.executable, "-m", "queenly")
GATED = (sys.executable, Path(__file__).with_name("gated.py"))

needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, timeout=60)) as database, database:
        return database.execute(statement, values).fetchall()


def saved(path):
    return sql(path, "SELECT count(*) FROM pieces")[0][0] if path.exists() else 0


def checksum(*fields):
    """As docs/long-counts.md defines it."""
    text = "|".join("" if field is None else str(field) for field in fields)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def forge(path, piece, new_sum):
    """A wrong sum with a right checksum, such as a faulty CPU would save."""
    [(job,)] = sql(path, "SELECT checksum FROM job")
    statement = "UPDATE pieces SET sum = ?, checksum = ? WHERE piece = ?"
    sql(path, statement, str(new_sum), checksum(job, piece, new_sum), piece)


def sums(path):
    return {piece: int(text) for piece, text in sql(path, "SELECT piece, sum FROM pieces")}


def parts(path):
    """The steps and the counts of each saved part."""
    rows = sql(path, "SELECT piece, steps, counts FROM parts") if path.exists() else []
    return {piece: [list(map(int, text.split())) for text in texts] for piece, *texts in rows}


def interrupted(steps, target, **options):
    """Count, with Ctrl-C after so many steps. Return what it says, or nothing if it ends first."""
    tickets, real = itertools.count(1), counters.JoinedCounter.advance

    def advance(self, batch, stop):
        for sheet in real(self, batch, stop):
            if next(tickets) > steps:
                raise KeyboardInterrupt
            yield sheet

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counters, "REPORT_SECONDS", 0)
        patch.setattr(counters.JoinedCounter, "advance", advance)
        try:
            count(target, **options)
        except KeyboardInterrupt as stop:
            return stop.__notes__[0]
    return None


@contextmanager
def started(*command, **options):
    words = list(map(str, command))
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    if sys.platform != "win32":  # A shell's background job, and so its children, ignore Ctrl-C.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            pytest.fail("it never happened")
        time.sleep(0.02)


def assert_refused(result, cause, status=2):
    assert (result.returncode, result.stdout) == (status, ""), result.stderr
    assert result.stderr.startswith("Error: ")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def members_of(division, number):
    """A piece's even halves, and each of its odd halves with a multiplier for each even one."""
    evens, odds = division.halves(number)
    return evens, [(odd, division.multipliers(evens, odd)) for odd in odds]
