"""Hints: the easiest next step of a puzzle, in a sentence that a player can check."""

from collections.abc import Iterator
from dataclasses import dataclass

from queenly.board import Board, Square, as_board, checked_base
from queenly.errors import QueenlyError
from queenly.hinting.mistakes import find_mistake
from queenly.hinting.names import Names
from queenly.hinting.sentences import sentence
from queenly.search import solutions_up_to
from queenly.search.reasoning import MAX_PUZZLE_SIZE, easiest_step
from queenly.search.reasoning.positions import Position, as_bits, as_squares, position_of, union
from queenly.search.reasoning.steps import Deduction, after
from queenly.search.solving import deadline

__all__ = ["Hint", "hint", "hints"]


@dataclass(frozen=True)
class Hint:
    """One step of a puzzle. Its `sentence` gives the reason to place `queen` or to strike `struck`.

    From the easiest, `kind` is `"forced"`, `"confined"`, `"crowding"`, `"group"`, `"lookahead"` or
    `"trial"`. Where there is no solution, it is `"mistake"` or `"impossible"`. `squares` are those
    that the sentence reasons about, and `lines` has all the squares of each line that it names.
    """

    kind: str
    sentence: str
    queen: Square | None = None
    struck: tuple[Square, ...] = ()
    squares: tuple[Square, ...] = ()
    lines: tuple[tuple[Square, ...], ...] = ()

    def __str__(self) -> str:
        return self.sentence


def hint(
    target: int | Board, *, base: int = 1, chess: bool = False, timeout: float | None = None
) -> Hint | None:
    """The easiest next step on a board of any rules, or `None` if the board is solved.

    A queen or a struck square that leads to no solution is pointed out first. The sentence numbers
    rows and columns from `base`, or with `chess` names squares as in chess. `TimeoutError` means
    that `timeout` seconds have passed.
    """
    return next(each_hint(target, base=base, chess=chess, timeout=timeout), None)


def hints(
    target: int | Board, *, base: int = 1, chess: bool = False, timeout: float | None = None
) -> list[Hint]:
    """The whole chain of hints, each of which takes the earlier ones as done.

    If the board has one solution, the chain places its every queen. If it has several, the chain
    ends where reasoning does. Squares that a queen attacks are closed with no step of their own.
    """
    return list(each_hint(target, base=base, chess=chess, timeout=timeout))


def each_hint(
    target: int | Board, *, base: int, chess: bool, timeout: float | None
) -> Iterator[Hint]:
    """The chain of hints that `hints` returns, each worked out only when it is asked for."""
    board = as_board(target)
    if board.size > MAX_PUZZLE_SIZE:
        raise QueenlyError(f"hints are for sizes up to {MAX_PUZZLE_SIZE}, not {board.size:,}.")
    names = Names(board, checked_base(base), chess)
    check_time = deadline(timeout, "the next step is unknown")
    solutions = solutions_up_to(board, 2, beat=lambda _found: check_time())
    if not solutions:
        words, squares = find_mistake(board, names, timeout)
        yield Hint("mistake" if squares else "impossible", words, squares=tuple(squares))
        return
    position = position_of(board)
    while not position.is_solved:
        check_time()
        if (step := easiest_step(position)) is None:
            if len(solutions) > 1:
                yield Hint("trial", "Only trial and error is left: there are several solutions.")
                return
            step = _trial(position, solutions[0])
        yield _hint(step, position, names)
        position = after(position, step)


def _trial(position: Position, solution: Board) -> Deduction:
    """The queen of the line that has the fewest squares to try."""
    lines = (line for family in position.families for line in family)
    line = min(lines, key=lambda line: (line & position.open).bit_count())
    return Deduction("trial", [line], queen=line & as_bits(solution.size, solution.queens))


def _hint(step: Deduction, position: Position, names: Names) -> Hint:
    size, forced = names.board.size, step.consequences
    reasons = union(step.lines) & position.open | union(each.queen for each in forced)
    lines = [*(each.lines[0] for each in forced), *step.lines, *step.within]
    return Hint(
        step.kind,
        sentence(step, names),
        queen=as_squares(size, step.queen)[0] if step.queen else None,
        struck=as_squares(size, step.struck),
        squares=as_squares(size, reasons),
        lines=tuple(as_squares(size, line) for line in lines),
    )
