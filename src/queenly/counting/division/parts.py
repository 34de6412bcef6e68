"""Unfinished pieces: how far each of their members has come, in steps that every kernel shares.

A member is one even half with one odd half: a row set, or a necklace. Its count is a sum over
`Division.steps` steps. Checkpoints store these numbers, so their meaning never changes:

- Step C of a row set has the solutions whose heavy colour, on the most central of its even rows,
  stands in column C of that column half. A colour with no even row is all in step 0.
- A necklace has those 16 steps for each turn T and each colour K (white 0, black 1) of its heavy
  rows, from step 16 (2 T + K) on. A turn whose first row is light has nothing in its steps.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain, compress, pairwise
from operator import mul
from typing import NamedTuple

from queenly import __version__
from queenly.counting.division import Division


class Part(NamedTuple):
    """What has been counted of an unfinished piece. A later part replaces it, and never adds to it.

    `steps` and `counts` have an entry for each member, by odd half and then by even half: the
    steps that are done, which are the first so many, and their count before any multiplier.
    """

    number: int
    steps: tuple[int, ...]
    counts: tuple[int, ...]
    share: float = 0.0  # Roughly how much of the piece's work this is. It follows from the steps.
    counted_by: tuple[str, ...] = ()  # These four are as in `DonePiece`.
    seconds: float = 0.0
    finished: int = 0
    version: str = __version__


class Scoresheet:
    """The running counts of some pieces of one range, starting from their saved parts, if any.

    A member is named by its odd half and by the place of its even half in `evens`.
    """

    def __init__(
        self, division: Division, numbers: Sequence[int], parts: Mapping[int, Part]
    ) -> None:
        places = [division.place(number) for number in numbers]
        section = division.sections[places[0].section]
        blocks = [section.blocks[place.block] for place in places]
        self.evens, self.odds = tuple(chain(*blocks)), section.ranges[places[0].range]
        self._division, self._last_step = division, division.steps
        ends = pairwise([0, *accumulate(map(len, blocks))])
        self._spans = {number: slice(*each) for number, each in zip(numbers, ends, strict=True)}
        self._multipliers = {odd: division.multipliers(self.evens, odd) for odd in self.odds}
        # A member that has no multiplier has nothing left to count.
        self._steps = {
            odd: [0 if multiplier else self._last_step for multiplier in multipliers]
            for odd, multipliers in self._multipliers.items()
        }
        self._counts = {odd: [0] * len(self.evens) for odd in self.odds}
        for number in parts.keys() & numbers:
            self._resume(parts[number])

    def _resume(self, part: Part) -> None:
        span = self._spans[part.number]
        width = span.stop - span.start
        assert len(part.steps) == len(part.counts) == width * len(self.odds)
        for row, odd in enumerate(self.odds):
            own = slice(row * width, (row + 1) * width)
            self._steps[odd][span], self._counts[odd][span] = part.steps[own], part.counts[own]

    def waiting(self, odd: int) -> dict[int, list[int]]:
        """The unfinished members beside this odd half, under the steps that they have done."""
        by_steps: dict[int, list[int]] = {}
        for member, steps in enumerate(self._steps[odd]):
            if steps < self._last_step:
                by_steps.setdefault(steps, []).append(member)
        return by_steps

    def add(self, odd: int, members: Iterable[int], steps: range, counts: Iterable[int]) -> None:
        """Enter what these steps counted. They must be each member's very next ones."""
        done, totals = self._steps[odd], self._counts[odd]
        for member, count in zip(members, counts, strict=True):
            if done[member] != steps.start:
                raise AssertionError("a step would be left out, or counted twice")
            done[member] = steps.stop
            totals[member] += count

    def restart(self, odd: int, members: Iterable[int]) -> None:
        """Drop what these members have counted, for a kernel that can't go on from their step."""
        for member in members:
            self._steps[odd][member] = self._counts[odd][member] = 0

    def sums(self) -> dict[int, int]:
        """The sum of each piece that is finished."""
        return {
            number: sum(
                sum(map(mul, self._multipliers[odd][span], self._counts[odd][span]))
                for odd in self.odds
            )
            for number, span in self._spans.items()
            if self._is_finished(span)
        }

    def parts(self) -> list[Part]:
        """A part for each piece that is not finished."""
        return [
            Part(
                number,
                tuple(chain(*(self._steps[odd][span] for odd in self.odds))),
                tuple(chain(*(self._counts[odd][span] for odd in self.odds))),
                self._share(span),
            )
            for number, span in self._spans.items()
            if not self._is_finished(span)
        ]

    def _is_finished(self, span: slice) -> bool:
        return all(min(steps[span]) == self._last_step for steps in self._steps.values())

    def _share(self, span: slice) -> float:
        members, counted = 0, 0.0
        for odd in self.odds:
            multipliers = self._multipliers[odd][span]
            evens = compress(self.evens[span], multipliers)
            steps = list(compress(self._steps[odd][span], multipliers))
            members += len(steps)
            counted += self._division.members_counted(evens, odd, steps)
        return counted / max(members, 1)


def checked_part(division: Division, part: Part) -> Part:
    """A part from a file, with its share. `ValueError` says that no kernel could have left it."""
    if 0 <= part.number < len(division):
        evens, odds = division.halves(part.number)
        if (
            len(part.steps) == len(part.counts) == len(evens) * len(odds)
            and 0 <= min(part.steps) < division.steps
            and max(part.steps) <= division.steps
            and min(part.counts) >= 0
            and all(compress(part.steps, part.counts))  # Nothing is counted in no steps.
        ):
            [again] = Scoresheet(division, [part.number], {part.number: part}).parts()
            return part._replace(share=again.share)
    raise ValueError(f"this is no part of piece {part.number}")
