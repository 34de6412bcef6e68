"""A machine that is short of memory gives exit status 4 and the cause, whatever library trips."""

import errno
import os
import subprocess
import sys

import pytest

from queenly import QueenlyError
from queenly.cli import failures


def caused_by(cause, error):
    error.__cause__ = cause
    return error


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's ulimit -v")
@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="a sanitizer reserves terabytes")
@pytest.mark.parametrize(
    ("kilobytes", "words"),
    [
        (40_000, "draw 8 -o u.png"),
        (100_000, "draw 8 -o u.png"),
        (130_000, "draw 8 -o u.png"),
        (40_000, "solve 100000000"),
        (30_000, "estimate 30"),
    ],
)
def test_a_limit_on_memory(tmp_path, kilobytes, words):
    line = f'ulimit -v {kilobytes}; exec "$0" -m queenly {words}'
    command = "sh", "-c", line, sys.executable
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, cwd=tmp_path)
    last = done.stderr.splitlines()[-1]
    assert (done.returncode, last[:7], "memory" in last) == (4, "Error: ", True)
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="calls the C library's exit by its POSIX name")
def test_a_library_that_exits_with_1_never_says_no():
    program = (
        "import ctypes, queenly.cli.frame as frame;"
        "frame._run = lambda: ctypes.CDLL(None).exit(1); frame.run_and_exit()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr.startswith("Error: a library ended")) == (4, True)


@pytest.mark.parametrize(
    ("error", "spare", "status", "words"),
    [
        (OSError(errno.ENOMEM, "Cannot allocate memory", "a.txt"), 2**40, 4, "out of memory"),
        (caused_by(MemoryError(), QueenlyError("a damaged file.")), 2**40, 4, "out of memory"),
        (OSError("unknown file format"), 2**20, 4, "out of memory"),
        (SystemError("no exception set"), 2**20, 4, "out of memory"),
        (caused_by(ImportError("no libz"), ImportError("advice")), 2**40, 4, "loaded: no libz."),
        (SystemError("no exception set"), 2**40, 4, "a bug in queenly"),
        (caused_by(ModuleNotFoundError(), QueenlyError("install Dask.")), 2**20, 2, "Dask"),
        (FileNotFoundError(errno.ENOENT, "No such file", "a.txt"), 2**20, 2, "No such file"),
        (TimeoutError("no answer."), 2**20, 3, "no answer"),
    ],
)
def test_the_cause_that_is_given(run, monkeypatch, error, spare, status, words):
    def fail():
        raise error

    monkeypatch.setattr("queenly.cli.frame._run", fail)
    monkeypatch.setattr(failures, "spare_addresses", lambda: spare)
    done = run()
    assert (done.returncode, words in done.stderr) == (status, True)
