"""Grading a program's whole output."""

from collections.abc import Iterable, Iterator
from itertools import chain

from queenly._native import board as native
from queenly.board import Board, Boards
from queenly.checking.faults import find_faults, sifted
from queenly.checking.grades import Grade
from queenly.checking.remarks import Asides, Total, is_a_number
from queenly.checking.sources import in_base, shown_once
from queenly.errors import QueenlyError, argument, worded
from queenly.notation.naming import a_board, counted
from queenly.notation.records import Broken, Item, Reading, Readings
from queenly.notation.spelling import quoted

MAX_GRADED_INSTANCE = 16
_FEW_SOLUTIONS = 20_000
_SEEDS = 200


def grade_listing(
    items: Iterable[Item], instance: Board | None, unique: bool, output_base: int | None = None
) -> Grade:
    """Grade a listing for an instance, or else for the empty board of its first board's size."""
    grade, asides = Grade(unique=bool(unique)), Asides()
    if instance:
        grade.size, grade.total = instance.size, total_solutions(instance, grade.unique)
    boards = _boards_among(shown_once(in_base(items, output_base)), grade, asides)
    if first := next(boards, None):
        grade.first = first.reading(0) if isinstance(first, Readings) else first
        if not instance:
            instance = Board(grade.first.board.size)
            grade.size, grade.total = instance.size, total_solutions(instance, grade.unique)
        _tally(chain([first], boards), instance, grade)
    if not grade.error:
        _judge_asides(asides, instance, grade)
    return grade


def total_solutions(instance: Board, unique: bool) -> int | None:
    if _is_empty(instance):
        from queenly.counting.published import published_count

        return published_count(instance.size, unique)
    if unique:
        raise QueenlyError(
            argument("unique", True)
            + " needs an empty board, since queens and blocks spoil symmetry."
        )
    if instance.size > MAX_GRADED_INSTANCE:
        raise QueenlyError(
            worded("grade", "--all")
            + f" counts an instance's solutions, and does so up to size {MAX_GRADED_INSTANCE}."
        )
    from queenly.counting import count

    return count(instance)


def _is_empty(board: Board) -> bool:
    return not board.queens and not board.blocked


def _boards_among(
    items: Iterable[Item], grade: Grade, asides: Asides
) -> Iterator[Reading | Readings]:
    """What is meant as a board and is none counts as a wrong one."""
    try:
        for item in asides.boards_among(items):
            if isinstance(item, Broken):
                grade.wrong += 1
                grade.wrong_example = grade.wrong_example or item
            else:
                grade.last_line = item.lines[-1] if isinstance(item, Readings) else item.line
                yield item
    except QueenlyError as error:
        grade.error = str(error)


def _tally(items: Iterable[Reading | Readings], instance: Board, grade: Grade) -> None:
    seen = native.SolutionSet(instance.size, grade.unique)
    for item in chain.from_iterable(sifted(item, instance) for item in items):
        if isinstance(item, Readings):
            earlier_lines = seen.add(item.boards.native, item.lines)
        elif (faults := find_faults(item.board, instance)).fails():
            grade.wrong += 1
            grade.wrong_example = grade.wrong_example or (item, faults)
            continue
        else:
            earlier_lines = seen.add(Boards.of(instance.size, [item.board]).native, [item.line])
        new = earlier_lines.count(0)
        grade.found += new
        grade.repeated += len(earlier_lines) - new
        if grade.repeated and not grade.repeated_example:
            index = next(index for index, line in enumerate(earlier_lines) if line)
            repeat = item.reading(index) if isinstance(item, Readings) else item
            grade.repeated_example = repeat, earlier_lines[index]
    if grade.missing != 0 and not grade.error:
        for board in _some_solutions(instance, grade):
            if Boards.of(instance.size, [board]).native not in seen:
                grade.missing_example = board
                break


def _some_solutions(instance: Board, grade: Grade) -> Iterator[Board]:
    """Solutions among which one is missing, at a cost in proportion to the listing's length."""
    from queenly.search import solutions, solve

    if grade.total is not None and grade.total <= max(_FEW_SOLUTIONS, 2 * grade.found):
        return solutions(instance, unique=grade.unique)
    return filter(None, (solve(instance, seed=seed) for seed in range(_SEEDS)))


def _judge_asides(asides: Asides, instance: Board | None, grade: Grade) -> None:
    has_boards = bool(grade.first or grade.wrong)
    if not has_boards and asides.is_a_count:
        _judge_count(asides.totals[0].number, grade)
        return
    remarks = list(asides.accidents())
    closing = asides.closing_total(grade.first.line, grade.last_line) if grade.first else []
    totals = [total for total in asides.totals + closing if not _is_a_label(total, grade)]
    if asides.denial and not has_boards:
        totals.append(Total(0, asides.denial))
    if instance and grade.total is not None:
        truth = f"{a_board(instance.size)} has" if _is_empty(instance) else "the instance has"
        truth += " " + counted(grade.total, "class" if grade.unique else "solution")
        remarks += [
            (total.aside.line, f"{quoted(total.aside.text, 80)} states a wrong total: {truth}.")
            for total in totals
            if total.number not in _true_totals(total, instance, grade)
        ]
    grade.remarks = [f"Line {line}: {remark}" for line, remark in sorted(set(remarks))]
    if not has_boards and not remarks and grade.total != 0:
        grade.remarks.append(_why_no_board(asides))


def _why_no_board(asides: Asides) -> str:
    if not asides.first:
        return "The output is empty."
    advice = " A total is judged as a count only when it stands alone." * bool(asides.totals)
    return f"The output holds no board. It starts with {quoted(asides.first.text)}.{advice}"


def _judge_count(count: int, grade: Grade) -> None:
    if grade.size is None:
        advice = worded("a target", "the size with --size")
        grade.error = f"the output is only a count, {count:,}. To judge it, give " + advice + "."
    elif grade.total is None:
        grade.error = f"the output is only a count, and none is known for size {grade.size:,}."
    else:
        grade.count = count


def _is_a_label(total: Total, grade: Grade) -> bool:
    """A number alone may repeat the size, or number the first board."""
    numbers_a_board = grade.first and total.aside.line < grade.first.line and total.number <= 1
    return is_a_number(total.aside) and bool(total.number == grade.size or numbers_a_board)


def _true_totals(total: Total, instance: Board, grade: Grade) -> set[int | None]:
    """Where classes are spoken of, "92 solutions" and "12 solutions" are both fair."""
    if _is_empty(instance) and (grade.unique or total.may_be_of_classes):
        return {total_solutions(instance, unique) for unique in (False, True)}
    return {grade.total}
