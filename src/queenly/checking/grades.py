"""How a listing differs from the set of solutions, and what is said of that."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from queenly.board import Board
from queenly.checking import sentences
from queenly.checking.faults import Faults
from queenly.notation.naming import counted
from queenly.notation.records import Broken, Reading

Picture = Callable[[Reading, Faults], Iterable[str]]


@dataclass(repr=False)
class Grade:
    """How a program's output differs from the set of solutions. It is true if it is `correct`.

    Its `verdict` is "correct", "incorrect" or "unclear". Of the `total` solutions it has `found` so
    many, and the rest are `missing`. `wrong` and `repeated` count its other boards. `count` is the
    number that it states, where that is what is graded. `remarks` are the sentences on its other
    faults, such as a traceback, and `doubts` those on lines that can't be judged. `error` says why
    none of it can be. A number that is not known is `None`.
    """

    size: int | None = None  # None where nothing gives it.
    unique: bool = False
    total: int | None = None  # None also where nobody has counted that far.
    found: int = 0
    wrong: int = 0
    repeated: int = 0
    count: int | None = None
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    error: str | None = None
    is_count: bool = False
    board_name: str = ""  # Such as "an 8×8 board under the toroidal rules".
    first: Reading | None = None
    wrong_example: tuple[Reading, Faults] | Broken | None = None
    repeated_example: tuple[Reading, int] | None = None  # With the line of its first coming.
    missing_example: Board | None = None

    @property
    def missing(self) -> int | None:
        is_unknown = self.is_count or self.error
        return None if self.total is None or is_unknown else self.total - self.found

    @property
    def verdict(self) -> str:
        """Correct, incorrect or unclear. A line in doubt may excuse missing boards, and no more."""
        if self.wrong or self.repeated or self.remarks:
            return "unclear" if self.error else "incorrect"
        if self.doubts or self.error:
            return "unclear"
        is_right = self.count == self.total if self.is_count else self.missing == 0
        return "correct" if is_right else "incorrect"

    @property
    def correct(self) -> bool:
        return self.verdict == "correct"

    @property
    def feedback(self) -> str:
        """What the command prints, without the input's name."""
        headline = sentences.capitalised(self.headline())
        return self.error or sentences.joined([headline, *self.details()])

    def as_dict(self) -> dict[str, object]:
        """What `check` prints as JSON."""
        keys = ["size", "verdict", "correct", "wrong", "repeated", "missing", "found", "total"]
        record = {key: getattr(self, key) for key in [*keys, "count", "feedback"]}
        unknown = {"wrong": None, "repeated": None, "error": self.error}
        return record | unknown if self.error else record

    def headline(self, with_examples: bool = False) -> str:
        if self.error or self.size is None:
            said = "no board was read" if self.doubts or self.wrong else "every solution is missing"
            return self.error or f"{self.verdict}: {said}."
        board, noun = self.board_name, "class" if self.unique else "solution"
        if self.is_count:
            is_wrong = self.count not in (None, self.total) and not self.doubts
            stated = f"{self.count:,} is wrong, since " if is_wrong else ""
            return f"{self.verdict}: {stated}{board} has {counted(self.total or 0, noun)}."
        if not self.wrong == self.repeated == self.missing == 0:
            total = "" if self.total is None else f" of {self.total:,}"
            found = f"{self.found:,}{total} {'classes' if self.unique else 'solutions'} of {board}"
            if self.verdict == "unclear":
                return f"unclear: {found} were read, and the others may be on lines that were not."
            return f"incorrect: {self._tallies(with_examples)}; it has {found}."
        which = "one of each of the" if self.unique else "all"
        right = f"{which} {counted(self.found, noun)}" if self.found > 1 else f"the one {noun}"
        right = f"{right} of {board}" if self.found else f"{board} has no solutions"
        if not self.correct:
            but = "something else is wrong" if self.remarks else "a line is in doubt"
            return f"{self.verdict}: {'it has ' * bool(self.found)}{right}, but {but}."
        return f"correct: {right}."

    def details(self, picture: Picture = lambda reading, faults: ()) -> Iterator[str]:
        """The remarks, and an example of each way in which the boards differ."""
        yield from self.remarks + self.doubts
        if isinstance(wrong := self.wrong_example, Broken):
            yield f"Wrong: the board on line {wrong.line} is not a solution: " + wrong.cause
        elif wrong:
            reading, faults = wrong
            complaint = sentences.complaint(reading, faults)
            yield f"Wrong: the board on line {reading.line} is {complaint}"
            yield from sentences.indented(sentences.reasons(reading, faults))
            yield from sentences.indented(picture(reading, faults))
        if self.repeated_example:
            reading, line = self.repeated_example
            same = "in the same class as" if self.unique else "the same as"
            yield f"Repeated: the board on line {reading.line} is {same} that on line {line}."
            yield from sentences.indented([sentences.one_line(reading.board, reading)])
        if (board := self.missing_example) and (like := self.first):
            yield f"Missing: {sentences.one_line(board, like)}"
            if like.notation in ("grid", "diagram") and board.size <= sentences.LONGEST_LIST:
                yield from sentences.indented(board.format(queen=like.queen).splitlines())

    def one_line(self) -> str:
        """All that fits a table of many submissions."""
        said = [self.headline(with_examples=True), *self.remarks, *self.doubts[:1]]
        return sentences.joined(said, " ")

    def _tallies(self, with_examples: bool) -> str:
        missing = "an unknown number" if self.missing is None else f"{self.missing:,}"
        parts = [f"{self.wrong:,} wrong", f"{self.repeated:,} repeated", f"{missing} missing"]
        if with_examples and (wrong := self.wrong_example):
            parts[0] += f" (line {wrong.line if isinstance(wrong, Broken) else wrong[0].line})"
        if with_examples and self.repeated_example:
            parts[1] += f" (line {self.repeated_example[0].line})"
        if with_examples and self.missing_example and self.first:
            parts[2] += f" ({sentences.one_line(self.missing_example, self.first)})"
        return ", ".join(parts)

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return self.feedback

    def __repr__(self) -> str:
        return f"<Grade: {self.headline()}>"
