"""How a running task sends news to its client, and learns that the client has gone.

An executor offers neither. Dask's workers have a way of their own, in cluster.py. All others get a
temporary folder, which the threads and processes of the client's machine can see.
"""

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, time_ns
from typing import NamedTuple, Protocol

SILENCE_SECONDS = 20  # A client that has not changed its heartbeat for so long has been killed.


class Channel(Protocol):
    """A worker's end, which travels with each task. `OSError` says that it can't be used."""

    def send(self, message: bytes) -> None: ...

    def is_wanted(self) -> bool:
        """Whether the client still waits for the task that runs on this thread."""


Receive = Callable[[], list[bytes]]
"""The client's end. It gives the messages since the last call, and must be called often."""


@contextmanager
def through_a_folder() -> Iterator[tuple[Channel | None, Receive]]:
    """The two ends of a channel, or no channel if this machine has no temporary folder."""
    try:
        temporary = TemporaryDirectory(prefix="queenly-", ignore_cleanup_errors=True)
    except OSError:
        yield None, list
        return
    folder, beats = Path(temporary.name), count()

    def receive() -> list[bytes]:
        messages = []
        with suppress(OSError):  # The workers meet the same fault, and then do without a channel.
            (folder / "heartbeat").write_text(str(next(beats)))
            for file in sorted(folder.glob("*.news")):
                messages.append(file.read_bytes())
                file.unlink()
        return messages

    with temporary:
        receive()
        yield _Folder(folder.as_posix()), receive


class _Folder(NamedTuple):
    name: str

    def send(self, message: bytes) -> None:
        draft = Path(self.name, f"{time_ns():020}-{uuid.uuid4().hex}")
        draft.write_bytes(message)
        os.replace(draft, draft.with_suffix(".news"))

    def is_wanted(self) -> bool:
        heard, beat = _last_heard(self.name), Path(self.name, "heartbeat").read_bytes()
        if beat != heard.beat:
            heard.at, heard.beat = monotonic(), beat
        return monotonic() < heard.at + SILENCE_SECONDS


@dataclass
class _Heard:
    """A client's latest heartbeat, and when this process first saw it, by its own clock."""

    beat: bytes | None = None
    at: float = 0.0


@lru_cache(maxsize=16)
def _last_heard(folder: str) -> _Heard:
    return _Heard()
