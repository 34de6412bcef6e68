"""`queenly solve`: one solution for each board, or the word that there is none."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import NamedTuple

import click

from queenly.board import Board, is_classic, is_full, trusted
from queenly.cli import exits
from queenly.cli.options import Options, place_option, reading_options, writing_options
from queenly.cli.output import check_writable, default_format, write_boards
from queenly.cli.reasons import why_no_solution
from queenly.cli.targets import all_boards, name_of
from queenly.errors import QueenlyError, with_flags
from queenly.notation.records import Reading
from queenly.notation.style import Style
from queenly.search.solving import Decision, checked_seed, checked_timeout, decide

EXITS = {
    "solved": exits.YES,
    "impossible": exits.NO,
    "error": exits.BAD_INPUT,
    "unknown": exits.UNKNOWN,
}


class Attempt(NamedTuple):
    """What became of one board, or of a target that can't be read."""

    target: str
    reason: str | None
    decision: Decision | None = None  # There is none for input that can't be read.
    seconds: float = 0
    style: Style = Style()
    where: tuple[int, int] | None = None  # In a file of several: the board's number, and its line.
    puzzle: Mapping[str, object] = {}  # What its JSON says of other rules.

    @property
    def status(self) -> str:
        return self.decision.status if self.decision else "error"

    @property
    def solution(self) -> Board | None:
        return self.decision.solution if self.decision else None


@click.command("solve")
@click.argument("targets", metavar="TARGET...", nargs=-1, required=True)
@click.option("--seed", type=int, metavar="N", help="Pick a random solution, the same for each N.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Give up on a board after so long.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each board.")
@place_option
@reading_options
@writing_options
def command(
    targets: tuple[str, ...],
    seed: int | None,
    timeout: float | None,
    as_json: bool,
    place: int | None,
    options: Options,
) -> int:
    """Print one solution of each TARGET, or of each puzzle in a file of several.

    It is written as a grid, or as columns past size 64. Exits with 1 if it is proved that there
    is no solution, and with 3 if the answer is unknown.

    \b
      queenly solve "b4 d5"
      queenly solve 1000000 --seed 1 > million.txt
      queenly solve 20 --rules superqueens
      queenly solve *.param --json --timeout 10
    """
    if as_json and options.format:
        raise QueenlyError("--json and --format both choose the output: give only one.")
    checked_seed(seed)
    checked_timeout(timeout)
    status = exits.YES

    def attempts() -> Iterator[Attempt]:
        nonlocal status
        for target in targets:
            for attempt in _attempts(target, seed, timeout, place, options):
                status = max(status, EXITS[attempt.status])
                if attempt.status == "error" or not as_json:
                    _tell(attempt, is_one_of_many=len(targets) > 1)
                yield attempt

    if as_json:
        _write_json(attempts())
    else:
        # An array's lines end only when the next begins, so notes would land inside them.
        is_array = options.format in ("json", "leetcode")
        _write_solutions(list(attempts()) if is_array else attempts())
    return status


def _attempts(
    target: str, seed: int | None, timeout: float | None, place: int | None, options: Options
) -> Iterator[Attempt]:
    try:
        for reading, where in _located(all_boards(target, replace(options, is_start=True))):
            when_large = "json" if place == 0 else "columns"  # Columns need a queen to show.
            style = options.style(reading, default_format(reading.board.size, when_large))
            check_writable(reading.board, style, place)
            start = time.perf_counter()
            decision = decide(reading.board, seed=seed, timeout=timeout, place=place)
            seconds = time.perf_counter() - start
            reason = decision.doubt
            if decision.status == "impossible":
                reason = why_no_solution(reading, place)
            yield Attempt(
                target, reason, decision, seconds, style, where, _puzzle(reading.board, place)
            )
    except QueenlyError as error:
        yield Attempt(target, with_flags(error))
    except OSError as error:
        yield Attempt(target, exits.describe_os_error(error))


def _puzzle(board: Board, place: int | None) -> dict[str, object]:
    rules = None if is_classic(board) else board.rules
    said = {"rules": rules, "regions": board.regions, "place": place}
    return {key: value for key, value in said.items() if value is not None}


def _located(readings: Iterator[Reading]) -> Iterator[tuple[Reading, tuple[int, int] | None]]:
    first = list(islice(readings, 2))
    for number, reading in enumerate(chain(first, readings), start=1):
        yield reading, (number, reading.line) if len(first) > 1 else None


def _tell(attempt: Attempt, is_one_of_many: bool) -> None:
    message = attempt.reason or "solved."
    if attempt.where:
        number, line = attempt.where
        message = f"{name_of(attempt.target)}, board {number} (line {line}): {message}"
    elif is_one_of_many and not message.startswith((f"{attempt.target}:", f"{attempt.target},")):
        message = f"{attempt.target}: {message}"
    if attempt.status == "error":
        exits.say_error(message)
    elif attempt.reason or is_one_of_many:
        exits.say_note(message)


def _write_solutions(attempts: Iterable[Attempt]) -> None:
    """Solutions in the same style share a document: one table, or one JSON array."""
    solved = ((one.style, one.solution) for one in attempts if one.solution is not None)
    for index, (style, group) in enumerate(groupby(solved, key=lambda pair: pair[0])):
        if index:
            print()
        write_boards((solution for _, solution in group), style)


def _write_json(attempts: Iterable[Attempt]) -> None:
    import json

    for attempt in attempts:
        decision, solution, style = attempt.decision, attempt.solution, attempt.style
        record: dict[str, object] = {"target": attempt.target}
        if attempt.where:
            record |= zip(("board", "line"), attempt.where, strict=True)
        record |= attempt.puzzle
        record |= {"status": attempt.status, "seconds": round(attempt.seconds, 6)}
        if decision:
            record |= {"method": decision.method, "nodes": decision.nodes}
        record |= {"reason": attempt.reason} if solution is None else {"base": style.base}
        if solution is None or not is_full(solution):
            columns = json.dumps(solution and solution.columns(style.base))
        else:  # The notation's writer is far quicker with millions of columns than the json module.
            columns = trusted(solution.size, solution.queens).format("json", base=style.base)
        print(f'{json.dumps(record)[:-1]}, "columns": {columns}}}', flush=True)
