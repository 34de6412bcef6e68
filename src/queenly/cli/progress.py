"""Progress on standard error: a bar on a terminal, and elsewhere a line a minute."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from queenly.cli import exits
from queenly.counting.durations import duration, percent

if TYPE_CHECKING:
    import rich.progress

BAR_AFTER_SECONDS = 1
LINE_EVERY_SECONDS = 60
MEASURED_SHARE = 0.01  # Until a run has done so much, the rest may go at quite another pace.


class Progress:
    """A context whose value takes the share of the work done. Quick work shows nothing."""

    def __init__(self, title: str, may_resume: bool = False) -> None:
        self._title, self._may_resume = title, may_resume
        self._on_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._start = monotonic()
        self._due: float = BAR_AFTER_SECONDS if self._on_terminal else LINE_EVERY_SECONDS
        self._first: float | None = None
        self._latest = self._latest_at = 0.0  # The share so far, and when it was reached.
        self._bar: rich.progress.Progress | None = None

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        """Take the bar off the screen, until the next report."""
        if self._bar:
            with suppress(OSError):
                self._bar.stop()
            self._bar = None

    def __call__(self, fraction: float) -> None:
        with suppress(OSError):  # A full log or a lost terminal must not end days of work.
            self._report(fraction)

    def _report(self, fraction: float) -> None:
        if self._first is None:
            self._first, self._start = fraction, monotonic()
            if self._may_resume and 0 < fraction < 1:
                exits.say_note(f"resuming, with {percent(fraction)} done.")
        seconds = monotonic() - self._start
        if fraction > self._latest:
            self._latest, self._latest_at = fraction, seconds
        if seconds < self._due or fraction >= 1:
            return
        left = self._time_left(self._latest - self._first)
        status = f"{percent(fraction)} done, {duration(seconds)} so far, {left}"
        if self._on_terminal:
            self._due = seconds + 0.09
            self._draw(fraction, status)
        else:
            self._due = (seconds // LINE_EVERY_SECONDS + 1) * LINE_EVERY_SECONDS
            print(f"{self._title}: {status}", file=sys.stderr, flush=True)

    def _time_left(self, gained: float) -> str:
        """The time left, in words, at this run's pace up to the latest progress reported."""
        if gained <= 0:
            return "time left unknown"
        left = duration(self._latest_at * (1 - self._latest) / gained)
        return f"about {left} left" if gained >= MEASURED_SHARE else f"{left} left (a guess)"

    def _draw(self, fraction: float, status: str) -> None:
        if not self._bar:
            from rich import console, progress

            self._bar = progress.Progress(
                progress.TextColumn(self._title, markup=False),
                progress.BarColumn(bar_width=15),
                "{task.description}",
                console=console.Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task(status, total=1)
            self._bar.start()
        task = self._bar.task_ids[0]
        self._bar.update(task, completed=fraction, description=status, refresh=True)
