"""What the user says about an input, where the input may leave it unsaid."""

from dataclasses import dataclass
from functools import cached_property

from queenly.board import RULE_NAMES, checked_base, checked_size
from queenly.errors import QueenlyError, argument, integer, one_of, shown
from queenly.notation.drafts import MARKS, Marks
from queenly.notation.spelling import plain_spelling, quoted
from queenly.notation.style import FORMATS, check_mark

NOTATIONS = (*FORMATS, "pairs", "sized")  # Those that are read.


@dataclass(frozen=True)
class Hints:
    """The reading options, and what the purpose of the reading shows."""

    size: int | None = None
    base: int | None = None
    queen: str | None = None
    diagonals: int | None = None
    is_start: bool = False  # A search goes on from the board, so a few queens start an 8×8 one.
    likely_size: int | None = None  # That of the instance to which the input is an answer.
    notation: str | None = None
    blocked: str | None = None
    is_output: bool = False  # Of a program, so a number alone is a count.
    rules: str | None = None
    may_conflict: bool = False  # A local search starts from it, so its queens may attack.
    has_instance: bool = False  # It answers an instance, which may have a level's regions.
    is_answer: bool = False  # It is being checked, so it is meant to hold queens and no puzzle.

    def __post_init__(self) -> None:
        if self.size is not None:
            object.__setattr__(self, "size", checked_size(self.size))
        if self.base is not None:
            object.__setattr__(self, "base", checked_base(self.base))
        for mark, name in ((self.queen, "queen"), (self.blocked, "blocked")):
            if mark is not None:
                check_mark(mark, name)
        if self.blocked and plain_spelling(self.blocked) == plain_spelling(self.queen or "Q"):
            raise QueenlyError(f"{quoted(self.blocked)} can't mark both queens and blocks.")
        if self.notation is not None:
            one_of(self.notation, NOTATIONS, "a notation")
        if self.rules is not None:
            one_of(self.rules, RULE_NAMES, "rules")
        if self.diagonals is not None and integer(self.diagonals, "diagonals") < 0:
            raise QueenlyError(f"diagonals must be 0 or more, not {shown(self.diagonals)}.")

    @cached_property
    def marks(self) -> Marks:
        """All that a grid may hold."""
        return MARKS | {plain_spelling(mark) for mark in (self.queen, self.blocked) if mark}


def from_notation(name: str) -> str:
    return argument("notation", name, flag="from")
