"""What is particular to Dask: connecting, news from workers, dead workers, a lost scheduler."""

import math
import sys
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from queenly.counting.running.channels import Channel, Receive, through_a_folder
from queenly.counting.saved.ledger import listed
from queenly.errors import MachineError, QueenlyError, argument, note
from queenly.notation.naming import counted
from queenly.threads import start_thread

CONNECT_SECONDS = 10
POLL_SECONDS = 1
SILENCE_SECONDS = 120
REMINDER_SECONDS = 600


@contextmanager
def connect(address: str) -> Iterator[Executor]:
    """An executor on the Dask scheduler at this address."""
    try:
        from distributed import Client
    except ImportError:
        raise QueenlyError(
            'a scheduler needs Dask, which is queenly\'s extra "cluster". '
            'In queenly\'s source folder, run: pip install ".[cluster]"'
        ) from None
    if not address.strip():
        raise QueenlyError(
            argument("scheduler") + " needs an address, such as tcp://127.0.0.1:8786."
        )
    # A client that failed to connect would try to close as Python exits, hang, and then complain.
    connector = type("Client", (Client,), {"__del__": lambda _: None})
    try:
        client = connector(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError, OverflowError) as error:
        raise QueenlyError(
            argument("scheduler") + f' "{address}" can\'t be used: {error}'
        ) from None
    except Exception as error:
        raise MachineError(f"can't reach a Dask scheduler at {address}: {error}") from None
    try:
        yield client.get_executor(pure=False)
    finally:
        briefly(client.close)


@contextmanager
def watching(executor: Executor) -> Iterator[Callable[[], int]]:
    """A function that gives the threads of the executor's cluster, or 0 if it is not Dask's.

    It says when the last worker has gone or one has paused, and raises when the scheduler has.
    """
    if (client := _client_of(executor)) is None:
        yield lambda: 0
        return
    watch = _Watch(client)
    try:
        yield watch.threads
    finally:
        watch.ended.set()


@contextmanager
def channel_to(executor: Executor) -> Iterator[tuple[Channel | None, Receive]]:
    """The two ends of a channel from the executor's workers: Dask's events, or else a folder."""
    if (client := _client_of(executor)) is None:
        with through_a_folder() as ends:
            yield ends
        return
    topic, messages = f"queenly-{uuid.uuid4().hex}", deque[bytes]()
    try:
        client.subscribe_topic(topic, lambda event: messages.append(event[1]))
    except Exception as error:
        raise MachineError(f"the executor or cluster takes no more work: {error}") from error
    try:
        yield _Events(topic), lambda: [messages.popleft() for _ in range(len(messages))]
    finally:
        with suppress(Exception):
            client.unsubscribe_topic(topic)


class _Events(NamedTuple):
    """A Dask worker's channel to its client, by way of the scheduler."""

    topic: str

    def send(self, message: bytes) -> None:
        sys.modules["distributed"].get_worker().log_event(self.topic, message)

    def is_wanted(self) -> bool:
        """The scheduler cancels the tasks of a client that has gone, but can't stop a thread."""
        worker = sys.modules["distributed"].get_worker()
        task = worker.state.tasks.get(worker.get_current_task())
        is_closing = worker.status.name in ("closing", "closed")
        return task is not None and task.state != "cancelled" and not is_closing


def _client_of(executor: Executor) -> Any:
    """The Dask client behind an executor, or `None` for any other kind."""
    dask = sys.modules.get("distributed.cfexecutor")
    return executor._client if dask and isinstance(executor, dask.ClientExecutor) else None


class _Watch:
    """Asks the scheduler from a thread of its own, since a question to a lost one hangs."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads: int | None = None
        self._heard = time.monotonic()
        self._was_empty = False
        self._paused: list[str] = []
        self._told_at = -math.inf
        self.ended = threading.Event()
        start_thread(self._poll)

    def threads(self) -> int:
        if self._client.status != "running" or time.monotonic() - self._heard > SILENCE_SECONDS:
            raise MachineError("the scheduler was lost.")
        threads = self._threads
        if threads == 0 and not self._was_empty:
            note("the cluster has no workers. The count waits, and goes on when one joins.")
        self._was_empty = threads == 0
        if (paused := self._paused) and time.monotonic() > self._told_at + REMINDER_SECONDS:
            self._told_at = time.monotonic()
            note(
                f"Dask has paused {counted(len(paused), 'worker')} for lack of memory: "
                f"{listed(paused, 3)}. A paused worker counts nothing: restart it with fewer "
                "threads, or a higher memory limit."
            )
        return threads or 0

    def _poll(self) -> None:
        while not self.ended.is_set():
            with suppress(Exception):  # Silence is noticed by `threads`.
                # Not `scheduler_info`, which may list only the first five workers.
                workers = self._client.sync(self._client.scheduler.identity)["workers"]
                self._threads = sum(worker["nthreads"] for worker in workers.values())
                self._paused = [
                    name for name, each in workers.items() if each["status"] == "paused"
                ]
                self._heard = time.monotonic()
            self.ended.wait(POLL_SECONDS)


def is_killed_worker(error: BaseException) -> bool:
    dask = sys.modules.get("distributed")
    return dask is not None and isinstance(error, dask.KilledWorker)


def briefly(tidy: Callable[[], object]) -> None:
    """Tidy up, but don't let a scheduler that no longer answers hold up Ctrl-C."""

    def quietly() -> None:
        with suppress(Exception):
            tidy()

    with suppress(MachineError):
        start_thread(quietly).join(0.25)
