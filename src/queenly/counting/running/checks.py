"""Spot checks. Most cards have no error-correcting memory, so spare cores recompute their work."""

import threading
from contextlib import suppress

from queenly.counting import kernels
from queenly.counting.division import Division
from queenly.counting.division.job import DonePiece, device_of
from queenly.counting.running.resources import threads_that_fit
from queenly.errors import MachineError
from queenly.threads import start_thread

PAUSE_SECONDS = 0.25  # Between a thread's checks, so that short ones leave the GIL to the cards.
MOST_WAITING = 100  # Of each device.


class WrongPiece(MachineError):
    """A spot check has failed. Every card that worked on the piece is in doubt."""

    def __init__(self, piece: DonePiece, right_sum: int) -> None:
        self.counters = list(filter(device_of, piece.counted_by))
        cards = " with the ".join(map(device_of, self.counters))
        whose = "that card's" if len(self.counters) == 1 else "those cards'"
        super().__init__(
            f"WRONG SUM: the {cards} gives {piece.sum} for piece {piece.number}, but the "
            f"CPU gives {right_sum}. Trust none of {whose} work until the fault is found."
        )


class SpotChecks:
    """A context in which random pieces from each device in turn are counted again on the CPU.

    It starts a thread with the first such piece, and the others as more come.
    """

    def __init__(self, division: Division, cores: int) -> None:
        self._division, self._cores = division, cores
        self._waiting: dict[str, list[DonePiece]] = {}
        self._faults: list[BaseException] = []
        self._threads: list[threading.Thread] = []
        self._stop, self._ended, self._lock = kernels.Stop(), threading.Event(), threading.Lock()

    def __enter__(self) -> "SpotChecks":
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self._ended.set()
        self._stop.set()
        for thread in self._threads:
            thread.join()
        if kind is None:
            self.raise_any_fault()

    def offer(self, piece: DonePiece) -> None:
        """Take note of a piece, if a card had any hand in it, in this run or in an earlier one."""
        for device in filter(None, map(device_of, piece.counted_by)):
            from random import randint

            with self._lock:
                waiting = self._waiting.setdefault(device, [])
                waiting.insert(randint(0, len(waiting)), piece)
                del waiting[MOST_WAITING:]
            self._add_thread()

    def raise_any_fault(self) -> None:
        """Raise `WrongPiece` if a check has failed, or the error that ended a check."""
        if self._faults:
            raise self._faults[0]

    def _add_thread(self) -> None:
        if not self._threads:
            need = kernels.choose().memory(self._division)
            self._cores = int(min(self._cores, threads_that_fit(need)))
            self._counter = kernels.choose().counters(self._division, max(self._cores, 1))[0]
        spare = self._cores - len(self._waiting)  # Each card keeps one core busy.
        if len(self._threads) < max(spare, 1):
            with suppress(MachineError):  # A limit on processes: go on with fewer.
                self._threads.append(start_thread(self._serve))

    def _serve(self) -> None:
        try:
            while not self._ended.is_set():
                if piece := self._take():
                    [again] = self._counter.compute([piece.number], self._stop)
                    if again.sum != piece.sum:
                        raise WrongPiece(piece, again.sum)
                self._ended.wait(PAUSE_SECONDS)
        except kernels.Stopped:
            pass
        except Exception as fault:
            self._faults.append(fault)

    def _take(self) -> DonePiece | None:
        with self._lock:
            device = next((device for device, each in self._waiting.items() if each), None)
            if device is None:
                return None
            self._waiting[device] = self._waiting.pop(device)  # To the back of the line.
            return self._waiting[device].pop()
