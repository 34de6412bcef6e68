"""Grading a program's whole output."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from queenly._native import board as native
from queenly.board import Board, Boards, checked_place, is_classic, is_empty, is_full
from queenly.checking.faults import SHOWN, Faults, as_answer, find_faults, sifted
from queenly.checking.grades import Grade
from queenly.checking.remarks import SETTLE, Asides
from queenly.checking.sentences import board_and_rules
from queenly.checking.sources import in_base, shown_once
from queenly.checking.totals import Totals, judge_totals
from queenly.errors import QueenlyError, argument, worded
from queenly.notation.hints import Hints
from queenly.notation.naming import counted
from queenly.notation.records import Aside, Broken, Item, Reading, Readings
from queenly.notation.spelling import quoted

MAX_GRADED_INSTANCE = 16
_FEW_SOLUTIONS = 20_000
_SEEDS = 200
_SECONDS_TO_COUNT = 120
_COUNT = argument("count", True)


@dataclass(frozen=True)
class Task:
    """What a program was asked to print. Without an instance, its first board gives the size."""

    instance: Board | None
    unique: bool
    place: int | None
    is_count: bool
    boards_only: bool
    given: Hints
    output_base: int | None

    def __post_init__(self) -> None:
        checked_place(Board(1), self.place)
        if self.is_count and self.boards_only:
            raise QueenlyError(_COUNT + " can't go with " + argument("boards_only", True) + ".")
        if self.is_count and not self.instance:
            raise QueenlyError(_COUNT + " needs " + worded("a target", "--size or --against") + ".")
        if (at := self.instance) and _total(at, self.unique, self.place) is None and self.is_count:
            raise QueenlyError(f"no count is known for size {at.size:,}.")

    @property
    def hints(self) -> Hints:
        size = self.instance.size if self.instance else None
        hints = replace(self.given, is_output=True, is_answer=True, has_instance=bool(size))
        is_like_a_board = self.is_count and size == 1  # Its one solution is written "1" too.
        return replace(hints, size=None) if is_like_a_board else replace(hints, likely_size=size)

    def grade(self, items: Iterable[Item]) -> Grade:
        grader = _Grader(self)
        items = shown_once(in_base(items, self.output_base))
        try:
            for item in grader.asides.boards_among(items, grader.is_strict):
                grader.add(item)
        except QueenlyError as error:
            grader.grade.error = str(error)
            return grader.grade
        return grader.on_count() if self.is_count else grader.on_listing()


@lru_cache(maxsize=16)
def _total(instance: Board, unique: bool, place: int | None) -> int | None:
    from queenly.counting import count
    from queenly.counting.published import published_count, published_variant_count

    size = instance.size
    if is_empty(instance) and is_classic(instance, place):
        return published_count(size, unique)
    if unique and not is_empty(instance):
        cause = " needs an empty board, since queens, blocks and regions spoil symmetry."
        raise QueenlyError(argument("unique", True) + cause)
    known = published_variant_count(instance.rules, size, size, size if place is None else place)
    if is_empty(instance) and not unique and known is not None:
        return known
    if size > MAX_GRADED_INSTANCE and not instance.regions:
        cause = f" counts an instance's solutions, and does so up to size {MAX_GRADED_INSTANCE}."
        raise QueenlyError(worded("grade", "--all") + cause)
    return count(instance, unique=unique, place=place, timeout=_SECONDS_TO_COUNT)


class _Grader:
    """Tallies one output. A board's *style* is its notation and the wording of its label."""

    def __init__(self, task: Task) -> None:
        self.task, self.asides = task, Asides()
        self.grade = Grade(unique=task.unique, is_count=task.is_count)
        self.is_strict = bool(task.boards_only and task.given.notation)  # So nothing is in doubt.
        self._instance: Board | None = None
        self._lines: dict[object, int] = {}  # Of each solution that has an empty row.
        self._styles: set[tuple[str, str]] = set()  # Of the right boards.
        self._wrong: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], tuple[Reading, Faults]] = {}
        self._doubts: list[tuple[int, str]] = []
        if task.instance:
            self._start(task.instance)

    def _start(self, instance: Board) -> Board:
        self._instance, self._full = instance, native.SolutionSet(instance.size, self.task.unique)
        self.grade.size = instance.size
        self.grade.board_name = board_and_rules(instance, self.task.place)
        self.grade.total = _total(instance, self.task.unique, self.task.place)
        return instance

    def add(self, item: Item) -> None:
        grade, label = self.grade, self.asides.latest
        if isinstance(item, Broken) and (item.is_wrong or self.is_strict) and not grade.is_count:
            grade.wrong += 1
            grade.wrong_example = grade.wrong_example or item
        elif isinstance(item, Aside | Broken):
            cause = ": " + item.cause if isinstance(item, Broken) else ", but may hold one."
            start = quoted(item.text, 80) if item.text else "this"
            self._doubts.append((item.line, f"{start} can't be read as a board" + cause))
        elif grade.is_count:
            if isinstance(item, Reading) and len(item.board.queens) < min(4, item.board.size):
                self._doubts.append((item.line, "these numbers may be a board, or a count."))
        else:
            first = item.reading(0) if isinstance(item, Readings) else item
            board, grade.first = first.board, grade.first or first
            if not (instance := self._instance):
                instance = self._start(Board(board.size, rules=board.rules, regions=board.regions))
            if isinstance(item, Reading):  # A batch has the style of the board above it.
                words = label.words if label and label.line == item.line else ""
                self._style = item.notation, re.sub("[0-9 ]+", "", words)
            for part in sifted(item, instance, self.task.place):
                self._add_boards(part, instance)

    def _add_boards(self, item: Item, instance: Board) -> None:
        assert isinstance(item, Reading | Readings)
        grade, item = self.grade, as_answer(item, instance) if isinstance(item, Reading) else item
        if isinstance(item, Readings):
            earlier = self._full.add(item.boards.native, item.lines)
        elif (faults := find_faults(item.board, instance, self.task.place)).fails():
            style = self._style if len(item.board.queens) > 2 or self.task.place else ("few", "")
            self._wrong[style] += 1
            self._examples.setdefault(style, (item, faults))
            return
        elif is_full(item.board):
            earlier = self._full.add(Boards.of(instance.size, [item.board]).native, [item.line])
        else:
            earlier = [self._lines.get(key := self._key(item.board), 0)]
            self._lines.setdefault(key, item.line)
        self._styles.add(self._style)
        grade.found += earlier.count(0)
        grade.repeated += len(earlier) - earlier.count(0)
        if grade.repeated and not grade.repeated_example:
            index = next(index for index, line in enumerate(earlier) if line)
            repeat = item.reading(index) if isinstance(item, Readings) else item
            grade.repeated_example = repeat, earlier[index]

    def _key(self, board: Board) -> object:
        return (board.canonical() if self.task.unique else board).queens

    def on_count(self) -> Grade:
        grade, totals = self.grade, self._totals()
        stated = totals.wrong or totals.unexplained
        grade.remarks = [f"Line {line}: {remark}" for line, remark in self.asides.accidents()]
        if totals.is_stated and not totals.wrong:
            grade.count = grade.total
        elif stated or self.asides.denial:
            grade.count = stated[0].value if stated else 0
        if totals.wrong or (totals.is_stated and not stated):
            return grade
        if totals.is_stated or grade.total in [number.value for number in stated]:
            cause = " is one of several numbers that may be the count."
            self._doubts.insert(0, (stated[-1].aside.line, quoted(stated[-1].aside.text) + cause))
        grade.doubts = [f"Line {line}: " + doubt for line, doubt in self._doubts[:SHOWN]]
        if grade.count is None and not grade.doubts:
            grade.remarks.append("The output states no count.")
        return grade

    def on_listing(self) -> Grade:
        grade, asides = self.grade, self.asides
        self._hold_to_the_style()
        remarks = list(asides.accidents())
        # Lines of one length, as many as there are solutions, may be in an unknown notation.
        are_alike = max(asides.lengths.values(), default=0) >= max(2, grade.total or 2)
        is_silent = not asides.boards and grade.total != 0
        if is_silent and asides.first and are_alike and not self.is_strict:
            cause = " starts lines that may be boards, in a notation that is not known."
            self._doubts.append((asides.first.line, quoted(asides.first.text) + cause))
        doubts = [(line, doubt + SETTLE) for line, doubt in sorted(self._doubts)[:SHOWN]]
        if grade.total is not None and not self.task.boards_only:
            totals, noun = self._totals(), "class" if grade.unique else "solution"
            is_plain = self._instance and is_empty(self._instance)
            truth = f"{grade.board_name if is_plain else 'the instance'} has "
            truth += counted(grade.total, noun) + "."
            denials = [asides.denial] if asides.denial and grade.total else []
            wrong = [number.aside for number in totals.wrong] + denials * (not asides.boards)
            cause = f" states a wrong total: {truth}"
            remarks += [(aside.line, quoted(aside.text, 80) + cause) for aside in wrong]
            unknown = [number.aside for number in totals.unexplained]
            unknown += [aside for aside in denials if "unsat" not in aside.text.lower()]
            cause = f" may state a wrong total: {truth} To grade the boards alone, give "
            cause += argument("boards_only", True) + "."
            if grade.missing == 0:
                doubts += [(a.line, quoted(a.text, 80) + cause) for a in dict.fromkeys(unknown)]
        grade.remarks = [f"Line {line}: {remark}" for line, remark in sorted(set(remarks))[:SHOWN]]
        if is_silent and not remarks and not doubts:
            hint = " A listing needs boards: " + _COUNT + " grades a count."
            grade.remarks = ["The output " + asides.no_board(hint)]
        if not (grade.wrong or grade.repeated or remarks):
            grade.doubts = [f"Line {line}: " + doubt for line, doubt in doubts[:SHOWN]]
        if grade.missing != 0 and grade.first and self._instance and not grade.doubts:
            grade.missing_example = next(self._missing(self._instance), None)
        return grade

    def _hold_to_the_style(self) -> None:
        """A wrong board unlike every right one may be a header, a start or a statistic."""
        grade = self.grade
        least = (self.task.place or grade.size or 0) - 1
        for style, count in self._wrong.items():
            example = self._examples[style]
            is_usual = not (self._styles or self._doubts) and len(example[0].board.queens) >= least
            if self.is_strict or is_usual or style in self._styles:
                grade.wrong += count
                grade.wrong_example = grade.wrong_example or example
            else:
                cause = " starts a wrong board, but by how it is written may not be meant as one."
                self._doubts.append((example[0].line, quoted(example[0].text, 80) + cause))
        is_each = 0 <= grade.found - grade.repeated <= len(self._doubts)  # Which may hide a twin.
        is_twice = is_each and grade.found > 1 and len({n for n, _ in self._styles}) > 1
        if is_twice and grade.repeated_example and not self.is_strict:
            cause = "from here on, each solution comes again in another notation."
            self._doubts.append((grade.repeated_example[0].line, cause))
            grade.repeated, grade.repeated_example = 0, None

    def _totals(self) -> Totals:
        board = self._instance
        assert board
        is_plain = is_empty(board) and is_classic(board, self.task.place)
        other = _total(board, not self.task.unique, None) if is_plain else None
        asides, total = self.asides, self.grade.total or 0
        return judge_totals(asides.numbers, asides.boards, board.size, total, other)

    def _missing(self, instance: Board) -> Iterator[Board]:
        """Solutions that the listing lacks, at a cost in proportion to its length."""
        from queenly.search import solutions, solve

        grade, place = self.grade, self.task.place
        is_few = grade.total is not None and grade.total <= max(_FEW_SOLUTIONS, 2 * grade.found)
        some = filter(None, (solve(instance, seed=seed, place=place) for seed in range(_SEEDS)))
        boards = solutions(instance, unique=grade.unique, place=place) if is_few else some
        for board in boards:
            packed = Boards.of(board.size, [board]).native if is_full(board) else None
            if packed not in self._full if packed else self._key(board) not in self._lines:
                yield board
