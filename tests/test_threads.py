import threading

import pytest

from queenly import MachineError
from queenly.threads import run_tasks


def test_results_come_in_order_and_ticks_on_the_callers_thread():
    ticks = []
    tasks = [lambda _, number=number: number**2 for number in range(100)]
    results = run_tasks(
        tasks, 3, threading.Event(), lambda ended: ticks.append((ended, threading.get_ident()))
    )
    assert results == [number**2 for number in range(100)]
    assert ticks[-1] == (100, threading.get_ident())


def test_a_failed_task_stops_the_others_and_no_thread_is_left():
    before = set(threading.enumerate())
    with pytest.raises(ZeroDivisionError):
        run_tasks([lambda stop: stop.wait(), lambda _: 1 / 0], 2, threading.Event(), int)
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("allowed", [0, 1])
def test_the_threads_that_start_do_all_the_work(monkeypatch, allowed):
    real_start, permits = threading.Thread.start, iter([True] * allowed)

    def start(thread):
        if not next(permits, False):
            raise RuntimeError("can't start new thread")
        real_start(thread)

    monkeypatch.setattr(threading.Thread, "start", start)
    if allowed:
        assert run_tasks([lambda _: 1] * 5, 4, threading.Event(), int) == [1] * 5
    else:
        with pytest.raises(MachineError, match="refuses to start a thread"):
            run_tasks([lambda _: 1], 4, threading.Event(), int)
