import subprocess
import sys
import threading

import numpy
import pytest
from counting.long_counts import SIZE, TOTAL
from hypothesis import given
from hypothesis import strategies as st

import queenly
from queenly import Board, QueenlyError, count
from queenly.counting.division.halves import Halves
from queenly.counting.kernels.counters import JoinedCounter
from queenly.counting.published import published_count
from queenly.errors import MachineError
from queenly.recursion import complete


@pytest.mark.parametrize("size", range(1, 15))
def test_empty_boards(size):
    assert count(size) == count(Board(size), threads=3) == published_count(size)
    assert count(size, unique=True) == published_count(size, unique=True)


@st.composite
def boards(draw):
    size = draw(st.integers(1, 7))
    squares = st.tuples(st.integers(0, size - 1), st.integers(0, size - 1))
    return Board(size, draw(st.sets(squares, max_size=2)), draw(st.sets(squares, max_size=6)))


@given(boards())
def test_any_board_counts_as_the_recursion_does(board):
    solutions = [set(enumerate(columns)) for columns in complete(board.size)]
    fitting = [s for s in solutions if s >= set(board.queens) and s.isdisjoint(board.blocked)]
    assert count(board) == len(fitting)


@pytest.mark.parametrize("size", [32, 33, 100])
def test_a_large_board_with_few_free_rows(size):
    board = Board.from_columns(queenly.solve(size, seed=1).columns()[:-12], size=size)
    assert count(board) == len(list(queenly.solutions(board))) > 0


def test_progress_rises_from_0_to_1_on_the_callers_thread():
    calls = []
    total = count(SIZE, progress=lambda share: calls.append((share, threading.current_thread())))
    shares = [share for share, _ in calls]
    assert total == TOTAL
    assert shares == sorted(shares)
    assert (shares[0], shares[-1], shares.count(1)) == (0, 1, 1)
    assert {thread for _, thread in calls} == {threading.current_thread()}


def test_an_error_in_progress_stops_every_thread():
    calls = iter([None])
    before = set(threading.enumerate())
    with pytest.raises(ZeroDivisionError):
        count(24, threads=2, progress=lambda _: next(calls, 1) and 1 / 0)
    assert set(threading.enumerate()) <= before


def test_python_may_exit_while_a_daemon_thread_counts():
    script = """
import threading, time, queenly

class SlowToFinalize:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)

time.straggler, begun = SlowToFinalize(), threading.Event()
options = {"progress": lambda share: share and begun.set()}
threading.Thread(target=queenly.count, args=[20], kwargs=options, daemon=True).start()
begun.wait()
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_an_error_in_a_thread_reaches_the_caller(monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(JoinedCounter, "advance", fail)
    with pytest.raises(MemoryError):
        count(SIZE)


def test_a_count_goes_on_with_the_threads_that_it_can_start(monkeypatch):
    real_start, allowed = threading.Thread.start, iter([True])

    def start(thread):
        if not next(allowed, False):
            raise RuntimeError("can't start new thread")
        real_start(thread)

    monkeypatch.setattr(threading.Thread, "start", start)
    assert count(SIZE, threads=4) == TOTAL
    with pytest.raises(MachineError, match="refuses to start a thread"):
        count(SIZE)


def test_a_total_that_is_not_the_published_one_is_never_returned(monkeypatch):
    monkeypatch.setattr(Halves, "multipliers", lambda _, evens, __: [0] * len(evens))
    with pytest.raises(MachineError, match=r"WRONG TOTAL.* 0, .* 92"):
        count(8)


def test_numpy_integers():
    assert count(numpy.int64(8), threads=numpy.int32(2)) == 92


@pytest.mark.parametrize(
    ("target", "options", "error", "cause"),
    [
        (0, {}, QueenlyError, "not 0"),
        (33, {}, QueenlyError, "from size 1 to 32, not 33"),
        (8.0, {}, TypeError, "8.0"),
        (True, {}, TypeError, "True"),
        (8, {"threads": 0}, QueenlyError, "not 0"),
        (8, {"threads": 1.5}, TypeError, "1.5"),
        (8, {"checkpoint": 3}, TypeError, "a path"),
        (8, {"checkpoint": ""}, QueenlyError, "name of a file"),
        (8, {"executor": "tcp://127.0.0.1:1"}, TypeError, "Executor"),
        (8, {"limit": 0}, QueenlyError, "1 or more"),
        (8, {"limit": 2.0}, TypeError, "2.0"),
        (8, {"timeout": -1}, QueenlyError, "-1"),
        (8, {"kernel": 1}, TypeError, "a name"),
        (8, {"chunk": 10**5000}, QueenlyError, "chunks 0 to 255"),
        (8, {"chunk": 1, "unique": True}, QueenlyError, "unique=True .* chunk="),
        (8, {"progress": True}, TypeError, "a function"),
        (Board(8, [(0, 0)]), {"unique": True}, QueenlyError, "empty board"),
        (Board(40, [(0, 0)]), {"checkpoint": "never.db"}, QueenlyError, "up to size 32"),
        (Board(100, [(0, 0)]), {}, QueenlyError, "99 free rows"),
    ],
)
def test_bad_arguments(target, options, error, cause):
    with pytest.raises(error, match=cause):
        count(target, **options)


@pytest.mark.parametrize(
    ("target", "options", "expected"),
    [
        (30, {"limit": 2}, 2),
        (1000, {"limit": 3, "unique": True}, 3),
        (3, {"limit": 2}, 0),
        (8, {"limit": 92}, 92),
        (8, {"limit": 10**30}, 92),
        (8, {"limit": 11, "unique": True}, 11),
        (8, {"limit": 13, "unique": True}, 12),
        (12, {"limit": 1000, "kernel": "portable"}, 1000),
        (12, {"limit": 2000, "kernel": "portable", "unique": True}, 1787),
        (12, {"limit": 50, "chunk": 108}, 48),
        (Board(8, [(0, 1), (1, 6)]), {"limit": 5}, 2),
    ],
)
def test_a_limit(target, options, expected):
    assert count(target, **options) == expected


@pytest.mark.parametrize(
    ("target", "options"),
    [
        (23, {}),
        (Board(26, [(0, 0)]), {}),
        (100, {"limit": 10**15}),
        (Board(40, [(0, 0)]), {"limit": 10**15}),
    ],
)
def test_a_timeout(target, options):
    with pytest.raises(TimeoutError, match=r"within 0\.01 s: the number of solutions is unknown"):
        count(target, timeout=0.01, **options)
