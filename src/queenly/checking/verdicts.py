"""A verdict on each board of an input."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from queenly.board import Board, checked_place
from queenly.checking import sentences
from queenly.checking.faults import NO_FAULTS, Faults, as_answer, find_faults, sifted
from queenly.checking.remarks import SETTLE, Asides
from queenly.checking.sources import in_base, shown_once
from queenly.errors import QueenlyError, argument, worded
from queenly.notation.hints import Hints
from queenly.notation.records import Aside, Broken, Item, Reading, Readings
from queenly.notation.spelling import quoted

_One = Reading | Broken | Aside
_SECONDS_TO_REFUTE = 60


@dataclass(frozen=True, repr=False, slots=True)
class Verdict:
    """The result for one board, for a line that may hold one, or for a line that shows a crash.

    It is true if it `passed`, which for a whole board means that it is a `solution`. `line` is
    where it starts. `number` is its place among the boards, from 1, and `puzzle` that of the puzzle
    that it answers, among several. `queens` and `conflicts` are how many the `board` has.
    """

    passed: bool
    line: int | None = None
    number: int | None = None
    puzzle: int | None = None
    reading: Reading | None = None
    faults: Faults = NO_FAULTS
    partial: bool = False
    remark: str = ""  # What is said where there is no reading.
    is_unreadable: bool = False
    is_unclear: bool = False

    @property
    def verdict(self) -> str:
        """`"correct"`, `"incorrect"`, or `"unclear"` where it is in doubt or can't be read."""
        is_in_doubt = self.is_unclear or self.is_unreadable
        return "correct" if self.passed else "unclear" if is_in_doubt else "incorrect"

    @property
    def board(self) -> Board | None:
        return self.reading.board if self.reading else None

    @property
    def size(self) -> int | None:
        return self.reading.board.size if self.reading else None

    @property
    def queens(self) -> int | None:
        return len(self.reading.board.queens) if self.reading else None

    @property
    def conflicts(self) -> int | None:
        return self.faults.conflict_count if self.reading else None

    @property
    def solution(self) -> bool:
        return bool(self.reading) and not self.faults.fails()

    @property
    def error(self) -> str | None:
        """Why it can't be read, if so."""
        return self.remark if self.is_unreadable else None

    @property
    def headline(self) -> str:
        if not self.reading:
            return self.remark
        if self.passed:
            return sentences.praise(self.reading, self.solution)
        return sentences.complaint(self.reading, self.faults, self.partial)

    @property
    def reasons(self) -> list[str]:
        said = sentences.reasons(self.reading, self.faults, self.partial) if self.reading else ()
        return sentences.indented(said)

    @property
    def feedback(self) -> str:
        return self.error or sentences.joined([sentences.capitalised(self.headline), *self.reasons])

    def as_dict(self) -> dict[str, object]:
        """What `check` prints as JSON."""
        keys = ["size", "queens", "conflicts", "solution", "passed", "verdict", "feedback"]
        keys += [key for key in ("error", "puzzle") if getattr(self, key)]
        return {key: getattr(self, key) for key in [*keys, "line"]}

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.feedback

    def __repr__(self) -> str:
        return f"<Verdict: {self.headline}>"


class Passes(NamedTuple):
    """Solutions that follow each other, whose verdicts are made only if they are asked for."""

    batch: Readings
    number: int  # That of the first.

    def verdict(self, index: int) -> Verdict:
        reading = self.batch.reading(index)
        return Verdict(True, reading.line, self.number + index, reading=reading)


@dataclass(frozen=True)
class Question:
    """What is asked of an input's boards."""

    instances: Sequence[Board] = ()
    partial: bool = False
    last: bool = False
    output_base: int | None = None
    place: int | None = None
    skips_doubts: bool = False

    def __post_init__(self) -> None:
        checked_place(Board(1), self.place)
        if self.last and len(self.instances) > 1:
            cause = f" takes one board, which can't answer {len(self.instances):,} puzzles."
            raise QueenlyError(argument("last", True) + cause)

    def hints(self, given: Hints) -> Hints:
        sizes = {instance.size for instance in self.instances}
        size = sizes.pop() if len(sizes) == 1 else None
        # Where a whole board has a known number of digits, a shorter number is not one.
        has_known_digits = bool(size or given.size) and not self.partial
        is_output = given.is_output or self.last or has_known_digits
        told = replace(given, likely_size=size, is_output=is_output, is_answer=True)
        return replace(told, has_instance=bool(self.instances))

    def verdicts(self, items: Iterable[Item]) -> Iterator[Verdict | Passes]:
        """Yield a verdict for each board of an input, or one that says that it has none."""
        asides, is_silent = Asides(), True
        items = in_base(items, self.output_base)
        has_puzzles = len(self.instances) > 1
        boards = asides.boards_among(shown_once(items) if has_puzzles else items, self.skips_doubts)
        if self.last:
            boards = (item for last in deque(boards, maxlen=1) for item in _each(last, -1))
        try:
            for verdict in self._on_answers(boards) if has_puzzles else self._on_boards(boards):
                is_silent = False
                yield verdict
        except QueenlyError as error:
            yield Verdict(False, remark=str(error), is_unreadable=True)
            return
        accidents = [Verdict(False, line, remark=remark) for line, remark in asides.accidents()]
        yield from accidents
        if is_silent and not accidents and asides.denial and self.instances:
            yield self._on_denial(asides.denial)
        elif is_silent and not accidents:
            hint = " To judge a count, use " + worded("grade with count=True", "--count") + "."
            yield Verdict(False, remark="this " + asides.no_board(hint), is_unreadable=True)

    def _on_boards(self, boards: Iterable[Item]) -> Iterator[Verdict | Passes]:
        instance, number = next(iter(self.instances), None), 1
        for part in (part for item in boards for part in sifted(item, instance, self.place)):
            if isinstance(part, Readings):
                yield Passes(part, number)
            else:
                yield self._on_board(part, number, instance)
            number += len(part.lines) if isinstance(part, Readings) else type(part) is not Aside

    def _on_answers(self, boards: Iterable[Item]) -> Iterator[Verdict]:
        """Judge the first board against the first puzzle, and so on in order."""
        answers = (answer for item in boards for answer in _each(item))
        for number, (puzzle, answer) in enumerate(zip_longest(self.instances, answers), 1):
            if answer is None:
                yield Verdict(False, puzzle=number, remark="no answer.")
            elif puzzle is None:
                remark = f"one board too many: there are {len(self.instances):,} puzzles."
                yield Verdict(False, answer.line, number, remark=remark)
            else:
                yield replace(self._on_board(answer, number, puzzle), puzzle=number)

    def _on_board(self, item: _One, number: int, instance: Board | None) -> Verdict:
        if isinstance(item, Reading):
            item = as_answer(item, instance)
            faults = find_faults(item.board, instance, self.place)
            passed = not faults.fails(self.partial)
            return Verdict(passed, item.line, number, None, item, faults, self.partial)
        if isinstance(item, Aside):
            remark = f"unclear: {quoted(item.text, 80)} may hold a board that was not read."
            return Verdict(False, item.line, number, remark=remark + SETTLE, is_unclear=True)
        if item.is_off_board:
            return Verdict(False, item.line, number, remark="not a solution: " + item.cause)
        return Verdict(False, item.line, number, remark=item.cause, is_unreadable=True)

    def _on_denial(self, denial: Aside) -> Verdict:
        """A solver's "unsatisfiable" is an answer too."""
        from queenly.search import solve

        said = quoted(denial.text)
        solution = solve(self.instances[0], timeout=_SECONDS_TO_REFUTE, place=self.place)
        if solution is None:
            return Verdict(True, denial.line, remark=f"{said} is right: there is no solution.")
        written = sentences.one_line(solution, Reading(solution, self.output_base or 0))
        return Verdict(False, denial.line, remark=f"{said} is wrong: {written} is a solution.")


def _each(item: Item, start: int = 0) -> Iterator[_One]:
    """The boards of a batch from this one on, or else the item itself."""
    if not isinstance(item, Readings):
        return iter([item])
    return map(item.reading, range(len(item.lines))[start:])
