"""The verdicts on a whole input, and what is said of them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, overload

from queenly.checking import sentences
from queenly.checking.faults import SHOWN
from queenly.checking.verdicts import Passes, Verdict
from queenly.notation.naming import counted


class Paragraph(NamedTuple):
    """A sentence of a report, and the verdict that it explains, if it does."""

    where: str
    sentence: str
    explained: Verdict | None = None

    def lines(self, name: str = "") -> list[str]:
        """The sentence and its reasons, after the input's name if that is given."""
        place = ", ".join(filter(None, (name, self.where)))
        line = f"{place}: " + self.sentence if place else self.sentence
        reasons = [] if self.explained is None else self.explained.reasons
        may_start_with_a_name = name or (self.is_error and not self.where)
        return [line if may_start_with_a_name else sentences.capitalised(line), *reasons]

    @property
    def is_error(self) -> bool:
        return self.explained is not None and self.explained.is_unreadable


def paragraphs(verdicts: Iterable[Verdict | Passes], partial: bool) -> Iterator[Paragraph]:
    """One for each failure as it comes, and then a summary, unless something can't be read."""
    boards = failures = doubts = 0
    is_readable, has_puzzles, latest = True, False, None
    for verdict in verdicts:
        if isinstance(verdict, Passes):
            boards, latest = boards + len(verdict.batch.lines), verdict.verdict(0)
            continue
        if verdict.is_unreadable:
            is_readable = False
            yield Paragraph(f"line {verdict.line}" * bool(verdict.line), verdict.headline, verdict)
        elif verdict.is_unclear or not (verdict.number or verdict.puzzle):
            doubts += verdict.is_unclear
            yield Paragraph(f"line {verdict.line}", verdict.headline)
        else:
            boards, latest = boards + 1, verdict
            has_puzzles |= bool(verdict.puzzle)
            if not verdict.passed:
                failures += 1
                explained = verdict if failures <= SHOWN else None
                yield Paragraph(_place(verdict), verdict.headline, explained)
    if is_readable and boards > 1:
        in_doubt = f" In doubt: {counted(doubts, 'more line')}." * bool(doubts)
        yield Paragraph("", _summary(boards, failures, partial, has_puzzles) + in_doubt)
    elif is_readable and latest is not None and latest.passed and not doubts:
        yield Paragraph("", latest.headline)


def _place(verdict: Verdict) -> str:
    if verdict.number == 1 and not verdict.puzzle:
        return f"line {verdict.line}" * (verdict.line != 1)
    which = f"puzzle {verdict.puzzle:,}" if verdict.puzzle else f"board {verdict.number:,}"
    return which + f", line {verdict.line}" * bool(verdict.line)


def _summary(boards: int, failures: int, partial: bool, has_puzzles: bool) -> str:
    passed = f"{boards - failures:,} of {boards:,}" if failures else f"all {boards:,}"
    good = "free of conflicts" if partial else "right" if has_puzzles else "solutions"
    failed = f", and {failures:,} failed" * bool(failures)
    return f"{passed} {'answers' if has_puzzles else 'boards'} are {good}{failed}."


class Report(Sequence[Verdict]):
    """The verdicts on an input, in order: at least one. It is true if they all `passed`.

    `failures` are those that did not.
    """

    def __init__(self, verdicts: Iterable[Verdict | Passes], partial: bool) -> None:
        self._parts, self._partial = list(verdicts), partial
        lengths = (len(part.batch.lines) if isinstance(part, Passes) else 1 for part in self._parts)
        self._starts = list(accumulate(lengths, initial=0))

    @property
    def failures(self) -> list[Verdict]:
        return [part for part in self._parts if isinstance(part, Verdict) and not part.passed]

    @property
    def passed(self) -> bool:
        return not self.failures

    @cached_property
    def feedback(self) -> str:
        """What the command prints, without the input's name."""
        said = paragraphs(self._parts, self._partial)
        return sentences.joined([line for paragraph in said for line in paragraph.lines()])

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> Verdict: ...
    @overload
    def __getitem__(self, index: slice) -> list[Verdict]: ...
    def __getitem__(self, index: int | slice) -> Verdict | list[Verdict]:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        at = bisect_right(self._starts, chosen) - 1
        part = self._parts[at]
        return part.verdict(chosen - self._starts[at]) if isinstance(part, Passes) else part

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.feedback

    def __repr__(self) -> str:
        return f"<Report: {len(self) - len(self.failures):,} of {len(self):,} passed>"
