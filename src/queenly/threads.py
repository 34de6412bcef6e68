"""Native work on other threads, while the calling thread stays free for Ctrl-C and progress."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from queenly.errors import MachineError
from queenly.machine import spare_addresses

TICK_SECONDS = 0.1
# The usual stack of 8 MB, and a little more: glibc ends the process if just the stack fits.
THREAD_BYTES = 9 * 2**20


class StopFlag(Protocol):
    """The flag that ends a long loop from another thread. Each native module has its own kind."""

    def set(self) -> None: ...


Flag = TypeVar("Flag", bound=StopFlag)
Result = TypeVar("Result")


def start_thread(work: Callable[[], object]) -> threading.Thread:
    """Start a thread that does not hold up the program's end, or raise `MachineError`."""
    thread = threading.Thread(target=work, name="queenly", daemon=True)
    if spare_addresses() >= THREAD_BYTES:
        with suppress(RuntimeError):
            thread.start()
            return thread
    raise MachineError(
        "this machine refuses to start a thread: it is short of memory, or at its limit of "
        "processes."
    )


def run_threads(
    works: Iterable[Callable[[Flag], Iterable[Result]]],
    collect: Callable[[list[Result]], object],
    stop: Flag,
    patience: float | None = None,
) -> None:
    """Do each work on a thread of its own. Every tick, `collect` is given what they have yielded.

    It runs on the calling thread, so saving results never holds up the work. The works must share
    one backlog, since the machine may start only some of them. However this call ends, it sets
    `stop`, and no thread outlives it, unless one takes more than `patience` seconds to stop.
    """
    results: deque[Result] = deque()
    errors: list[BaseException] = []
    is_over, ended = threading.Event(), threading.Semaphore(0)

    def serve(work: Callable[[Flag], Iterable[Result]]) -> None:
        try:
            for result in work(stop):
                results.append(result)
                if is_over.is_set():
                    break
        except BaseException as error:
            errors.append(error)
        finally:
            ended.release()

    started: list[threading.Thread] = []
    try:
        for work in works:
            try:
                started.append(start_thread(partial(serve, work)))
            except MachineError:
                if not started:
                    raise
                break  # The threads that did start do all the work.
        running = len(started)
        while running:
            tick_end = time.monotonic() + TICK_SECONDS
            while running and ended.acquire(timeout=max(tick_end - time.monotonic(), 0)):
                running -= 1
            collect([results.popleft() for _ in range(len(results))])
            if errors:
                raise errors[0]
    finally:
        is_over.set()
        stop.set()
        stopped = time.monotonic()
        for thread in started:
            thread.join(patience and max(stopped + patience - time.monotonic(), 0))


def run_tasks(
    tasks: Sequence[Callable[[Flag], Result]],
    threads: int,
    stop: Flag,
    tick: Callable[[int], object],
) -> list[Result]:
    """The results of the tasks, in order, from at most so many threads.

    Every tick, `tick` is given the number of tasks that have ended. It may raise, to end the rest.
    """
    waiting = deque(enumerate(tasks))
    results: dict[int, Result] = {}

    def work(flag: Flag) -> Iterator[tuple[int, Result]]:
        while True:
            try:
                number, task = waiting.popleft()
            except IndexError:
                return
            yield number, task(flag)

    def collect(ended: list[tuple[int, Result]]) -> None:
        results.update(ended)
        tick(len(results))

    run_threads([work] * min(threads, len(tasks)), collect, stop)
    return [results[number] for number in range(len(tasks))]
