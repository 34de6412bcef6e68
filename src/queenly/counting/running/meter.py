"""How far a run has come, and whether it is too long to go without a checkpoint."""

from collections.abc import Callable, Iterable, Iterator
from time import monotonic

from queenly.counting.division.batches import Batch
from queenly.counting.division.job import Gain
from queenly.counting.division.parts import Part
from queenly.errors import argument, note

Progress = Callable[[float], object]

SETTLING_SECONDS = 3
LONG_SECONDS = 600
_ALMOST_DONE = 0.9999  # Costs are rough, and may add up to more than the whole.


def rising(progress: Progress | None) -> Progress:
    """The caller's function, if any, kept from seeing a step back when the method changes."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}.")
    highest = 0.0

    def report(fraction: float) -> None:
        nonlocal highest
        highest = max(highest, fraction)
        if progress is not None:
            progress(highest)

    return report


class Meter:
    """Measures a run by the pieces and parts that have been counted, and never by the clock.

    `share(number)` is a piece's rough share of the run. `done` is the share that earlier runs
    saved, which includes their `parts`.
    """

    def __init__(
        self,
        share: Callable[[int], float],
        progress: Progress,
        *,
        done: float = 0.0,
        parts: Iterable[Part] = (),
        is_saved: bool = True,
        may_end_early: bool = False,
    ) -> None:
        self.share, self._progress = share, progress
        self._may_warn, self._may_end_early = not is_saved, may_end_early
        self._done = self._resumed = done
        self._counted = {part.number: part.share for part in parts}
        self._begun = 0.0
        self._start: float | None = None  # A card's start says nothing of its pace.

    @property
    def done(self) -> float:
        """The share that has been counted. It stays short of 1, which is for the end."""
        return min(max(self._done, 0), _ALMOST_DONE)

    @property
    def waiting(self) -> float:
        """The share that has yet to be handed out."""
        return 1 - self._resumed - self._begun

    def fair_pieces(self, threads: int, number: int) -> int:
        """The most pieces like this one that a batch may take, so that threads end together."""
        room = 1 if threads == 1 else self.waiting / (2 * threads)
        if self._may_end_early:  # Batches then start small, and grow with the work so far.
            room = min(room, self._begun / threads)
        return max(1, int(room / self.share(number)))

    def begin(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Yield the batches, and count each as begun when it is handed out."""
        for batch in batches:
            if self._start is None:
                self._start = monotonic()
            counted = sum(self.share(n) * part.share for n, part in batch.parts.items())
            self._begun += sum(map(self.share, batch.numbers)) - counted
            yield batch

    def record(self, gain: Gain) -> None:
        """Take in how far a piece has come. No piece may be recorded again once it is done."""
        before, now = self._counted.pop(gain.number, 0), 1.0
        if isinstance(gain, Part):
            now = self._counted[gain.number] = gain.share
        self._done += (now - before) * self.share(gain.number)

    def report(self) -> None:
        """Tell the caller's function, and say once if the run is too long to go unsaved."""
        self._progress(self.done)
        seconds = 0 if self._start is None else monotonic() - self._start
        # A piece of a large board takes minutes. Taking those in flight as done errs on the short
        # side, and gives an answer before the first one ends.
        # Under a limit, the share says nothing of how near the end is.
        known_at = LONG_SECONDS * (1 if self._may_end_early else self._begun)
        if self._may_warn and seconds > max(SETTLING_SECONDS, known_at):
            self._may_warn = False
            note(
                "at this rate the count needs over ten minutes, and all of it is lost if it "
                "stops. With " + argument("checkpoint") + " and a file's name, it can resume."
            )
