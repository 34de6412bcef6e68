"""Climbs of one effort on one board, and what their values add up to."""

import math
from functools import partial

from queenly._native.chance import OpenBoard
from queenly.board import Board, Boards
from queenly.chance.random_run import RandomRun

MAX_ROUND = 2**15  # The most climbs that are made at a time, so that memory stays small.
DESCENTS = 3


class Climbs:
    """The running mean and spread of the climbs made so far.

    Values are kept in units of 2**exponent, as a float can't hold a large board's count.
    """

    def __init__(self, open_board: OpenBoard, size: int, effort: int, run: RandomRun) -> None:
        self._open_board, self._size, self._effort, self._run = open_board, size, effort, run
        self.exponent: int | None = None
        self.forget()

    def forget(self) -> None:
        self.count = 0
        self.largest = self._sum = self._sum_of_squares = 0.0

    def add(self, count: int, *, keeps: bool = False) -> tuple[list[float], Boards]:
        """Make more climbs. Return the values that are not 0, and if kept, their solutions."""
        parts = self._run.run_streams(partial(self._open_board.climbs, self._effort, keeps), count)
        raw = [value for values, _ in parts for value in values if value[0]]
        if self.exponent is None and raw:
            self.exponent = max(exponent for _, exponent in raw)
        values = [self._scaled(*value) for value in raw]
        self.count += count
        for value in values:
            self._sum += value
            self._sum_of_squares += value * value
            self.largest = max(self.largest, value)
        return values, Boards(self._size, b"".join(solutions for _, solutions in parts))

    def value_at(self, solution: Board) -> float:
        """About the value of a climb that ends on this solution, from a few run backwards."""
        columns = Boards.of(self._size, [solution]).native
        parts = self._run.run_streams(
            partial(self._open_board.descents, columns, self._effort), DESCENTS
        )
        return sorted(self._scaled(*value) for part in parts for value in part)[DESCENTS // 2]

    def _scaled(self, mantissa: float, exponent: int) -> float:
        # A value 2**400 times the others' outweighs them as well as any larger, and has a square.
        return math.ldexp(mantissa, min(exponent - (self.exponent or 0), 400))

    @property
    def mean(self) -> float:
        return self._sum / self.count

    @property
    def spread(self) -> float:
        if not self._sum:
            return math.inf
        excess = self.count * self._sum_of_squares / (self._sum * self._sum) - 1
        return max(excess, 0) * self.count / (self.count - 1)

    @property
    def error(self) -> float:
        """The relative standard error of the mean."""
        return math.sqrt(self.spread / self.count)
