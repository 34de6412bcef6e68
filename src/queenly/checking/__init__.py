"""Whether boards are solutions, and whether a program's output is exactly all of them.

- An *instance* is the board that an answer must complete. A *puzzle* is one instance of several.
- A *fault* keeps a board from being a solution. A *verdict* names the faults of one board.
- A *listing* is meant to hold every solution once. A *grade* says how it differs from that.
- A *remark* is a sentence on a line that is no board: a traceback, an address, a wrong total.
- A *doubt* is a line that may hide a fault, or a missing board. It makes the verdict unclear.
"""

from queenly.board import Board, as_board, with_rules
from queenly.checking.grades import Grade
from queenly.checking.listings import Task
from queenly.checking.reports import Report
from queenly.checking.sources import Source, instances_in, items_in
from queenly.checking.verdicts import Question, Verdict
from queenly.notation.hints import Hints

__all__ = ["Grade", "Report", "Verdict", "check", "grade"]


def check(
    source: Source,
    *,
    against: int | Source | None = None,
    partial: bool = False,
    last: bool = False,
    size: int | None = None,
    base: int | None = None,
    queen: str | None = None,
    blocked: str | None = None,
    diagonals: int | None = None,
    notation: str | None = None,
    output_base: int | None = None,
    rules: str | None = None,
    place: int | None = None,
    boards_only: bool = False,
) -> Report:
    """Whether each board of `source` is a solution and, if not, why.

    `source` is a program's output as text or bytes, a path, an open file, a board, or several
    boards. Nothing that it holds raises an error. `against` is an instance that each board must
    complete, or several that the boards answer in order. `partial` allows empty rows, and `last`
    takes only the last board. `place` asks for so many queens, in place of one in each row. With a
    `notation`, `boards_only` skips the lines that look like boards and are not written in it.
    """
    hints = Hints(size, base, queen, diagonals, notation=notation, blocked=blocked, rules=rules)
    instances = [] if against is None else instances_in(against, hints)
    skips_doubts = bool(boards_only and notation)
    question = Question(instances, partial, last, output_base, place, skips_doubts)
    return Report(question.verdicts(items_in(source, question.hints(hints))), partial)


def grade(
    source: Source,
    target: int | Board | None = None,
    *,
    unique: bool = False,
    base: int | None = None,
    queen: str | None = None,
    blocked: str | None = None,
    notation: str | None = None,
    output_base: int | None = None,
    rules: str | None = None,
    place: int | None = None,
    count: bool = False,
    boards_only: bool = False,
) -> Grade:
    """Whether `source` is exactly the solutions of `target`, in any order.

    `source` is as for `check`. With no `target`, the first board gives the size. `unique` asks
    for one solution of each class under rotation and reflection. `count` grades the stated number
    of solutions and asks for no boards. `boards_only` leaves the numbers outside the boards alone.
    """
    instance = None if target is None else with_rules(as_board(target), rules)
    size = instance.size if instance and not isinstance(target, Board) else None
    hints = Hints(size, base, queen, notation=notation, blocked=blocked, rules=rules)
    task = Task(instance, bool(unique), place, bool(count), boards_only, hints, output_base)
    return task.grade(items_in(source, task.hints))
