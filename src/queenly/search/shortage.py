"""A reason for no solution, by Hall's theorem: k rows or columns share fewer than k lines."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from queenly._native import search as native
from queenly.board import Board, as_numbers

KINDS = ("row", "column", "rising diagonal", "falling diagonal")
MAX_NAMED_RUNS = 100


class Shortage(NamedTuple):
    """Some k rows or columns that each need a queen, but whose open squares lie on only k - 1 lines
    of the kind that is `lacking`. No smaller group of them has that fault."""

    kind: str  # "row" or "column".
    lines: tuple[int, ...]
    lacking: str  # Either of those, "rising diagonal" or "falling diagonal".

    def describe(
        self, name: Callable[[int], str] = str, word: Callable[[str], str] = lambda kind: kind
    ) -> str:
        """A sentence, with a `name` for each of the lines and a `word` for each kind."""
        kind, number = word(self.kind), len(self.lines)
        if number == 1:
            return f"{kind} {name(self.lines[0])} has no open square"
        runs = list(islice(_runs(self.lines, name), MAX_NAMED_RUNS + 1))
        runs[MAX_NAMED_RUNS:] = ["..."] * (len(runs) > MAX_NAMED_RUNS)
        lacking = word(self.lacking) + "s" * (number > 2)
        return (
            f"these {number:,} {kind}s have only {number - 1:,} open {lacking} between them: "
            + ", ".join(runs)
        )

    def __str__(self) -> str:
        return self.describe()


def find_shortage(
    position: native.Position, beat: Callable[[], object] = lambda: None
) -> Shortage | None:
    """The smallest shortage that the matchings show, in a position that breaks no rule."""
    if found := position.shortage(beat):
        kind, lacking, lines = found
        return Shortage(KINDS[kind], tuple(as_numbers(lines)), KINDS[lacking])
    return None


def shortage_of(board: Board) -> Shortage | None:
    """The smallest shortage of a classic board whose given queens break no rule, if it has one."""
    return find_shortage(native.Position(board, lambda: None))


def is_heavily_blocked(board: Board) -> bool:
    """Whether looking for a shortage costs about what making the board did."""
    return len(board.blocked) >= board.size


def _runs(lines: Sequence[int], name: Callable[[int], str]) -> Iterator[str]:
    """Each line's name, but `3 to 7` for neighbours."""
    for _, group in groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0]):
        run = [line for _, line in group]
        yield from [f"{name(run[0])} to {name(run[-1])}"] if len(run) > 2 else map(name, run)
