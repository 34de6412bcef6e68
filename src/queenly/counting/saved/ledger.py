"""The ledger, which adds each finished piece once, and keeps the parts of the others."""

import re
from collections.abc import Iterable
from itertools import islice

from queenly.counting.division.job import DonePiece, Gain
from queenly.counting.division.parts import Part


class Ledger:
    """Which pieces are done, and their sum, which exists only once all of them are."""

    def __init__(self, pieces: int) -> None:
        self.is_done = bytearray(pieces)
        self.done = 0
        self.so_far = 0  # The sum of the finished pieces.
        self.parts: dict[int, Part] = {}
        self.seconds = 0.0  # The work that the finished pieces and the parts took.

    def enter(self, gain: Gain) -> bool:
        """Enter a piece, or a part in place of the last. Return false if it was done already."""
        if self.is_done[gain.number]:
            return False
        before = self.parts.pop(gain.number, None)
        self.seconds += gain.seconds - (before.seconds if before else 0)
        if isinstance(gain, DonePiece):
            self.add(gain.number, gain.sum)
        else:
            self.parts[gain.number] = gain
        return True

    def add(self, number: int, piece_sum: int) -> None:
        if not self.is_done[number]:
            self.is_done[number] = True
            self.done += 1
            self.so_far += piece_sum

    @property
    def left(self) -> int:
        return len(self.is_done) - self.done

    @property
    def sum(self) -> int | None:
        return None if self.left else self.so_far

    def gaps(self) -> str:
        """The pieces that are left, such as "3, 10-14"."""
        runs = (run.span() for run in re.finditer(b"\0+", self.is_done))
        return listed(f"{first}-{end - 1}" if end > first + 1 else first for first, end in runs)


def listed(items: Iterable[object], most: int = 20) -> str:
    shown = [str(item) for item in islice(items, most + 1)]
    return ", ".join(shown[:most] + ["..."] * (len(shown) > most))
