"""Saving a count's gains as they come, and saying how much is saved when the count stops."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import NamedTuple

from queenly.counting.division.job import DonePiece, Gain, Job
from queenly.counting.division.shards import Shard
from queenly.counting.durations import duration, percent
from queenly.counting.running.checks import WrongPiece
from queenly.counting.running.meter import Meter
from queenly.counting.saved.checkpoint import Checkpoint, writing
from queenly.counting.saved.database import PATIENCE_SECONDS
from queenly.counting.saved.ledger import Ledger
from queenly.errors import QueenlyError, worded
from queenly.notation.naming import counted

PART_SECONDS = 2  # The longest that a part waits for a commit. A finished piece does not wait.
LAST_PATIENCE_SECONDS = 0.5  # For a locked file, when the count has been told to stop.

_AGAIN = worded("Make the same call", "Run the same command") + " again to resume."


class _Contents(NamedTuple):
    """What the file held after a commit."""

    pieces: int
    parts: int
    seconds: float
    share: float


class Saver:
    """Keeps a checkpoint up with a ledger. A commit takes every gain that has been held."""

    def __init__(self, path: str, shard: Shard | None, ledger: Ledger, meter: Meter) -> None:
        self._path, self._shard, self._ledger, self._meter = path, shard, ledger, meter
        self._unsaved: dict[int, Gain] = {}
        self._saved_at = -math.inf
        self._at_start = self._saved = self._contents()

    @contextmanager
    def writing(self, job: Job) -> Iterator[None]:
        """Be the file's only writer. However this ends, what is held is saved if it can be."""
        with writing(self._path, job, self._shard) as self._file:
            try:
                yield
            except WrongPiece as wrong:
                _set_aside(self._file, wrong)
                raise
            except BaseException:
                with suppress(OSError, QueenlyError):  # The first error is the one to report.
                    self._save(LAST_PATIENCE_SECONDS)
                raise
            self._save()

    def hold(self, gains: Iterable[Gain]) -> None:
        """Keep these for the next commit. They must be in the ledger and the meter by then."""
        self._unsaved.update((gain.number, gain) for gain in gains)

    def save_if_due(self) -> None:
        has_piece = any(isinstance(gain, DonePiece) for gain in self._unsaved.values())
        if has_piece or monotonic() >= self._saved_at + PART_SECONDS:
            self._save()

    def summary(self) -> str:
        """How much this run has saved, and how much the file holds, in words."""
        now = self._saved
        if not now.pieces and not now.parts:
            return f"no work is saved in {self._path} yet, so there is nothing to resume."
        seconds = max(now.seconds - self._at_start.seconds, 0)
        work = duration(seconds) if seconds >= 1 else "under a second"
        this_run = "nothing new" if now == self._at_start else f"{work} of one thread's work"
        held = [counted(now.pieces, "finished piece")] * bool(now.pieces)
        held += [counted(now.parts, "partly counted piece")] * bool(now.parts)
        whole = "the shard" if self._shard else "the count"
        return (
            f"this run saved {this_run}. {self._path} holds {' and '.join(held)}: "
            f"{percent(now.share)} of {whole}. " + _AGAIN
        )

    def _save(self, patience: float = PATIENCE_SECONDS) -> None:
        if self._unsaved:
            self._file.save(self._unsaved.values(), patience)
            self._saved, self._saved_at = self._contents(), monotonic()
            self._unsaved.clear()

    def _contents(self) -> _Contents:
        ledger = self._ledger
        share = self._meter.done if ledger.left else 1
        return _Contents(ledger.done, len(ledger.parts), ledger.seconds, share)


def _set_aside(file: Checkpoint, wrong: WrongPiece) -> None:
    """A card that is caught once has most likely erred unseen too, so none of its work may stay."""
    pieces = counted(file.set_aside(wrong.counters), "piece")
    wrong.add_note(
        f"that work ({pieces}, and any parts) is set aside, and will be counted again. " + _AGAIN
    )
