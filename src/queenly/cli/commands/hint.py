"""`queenly hint`: the easiest next step of a puzzle, or the whole chain."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import click

from queenly.cli import exits
from queenly.cli.options import Options, reading_options, timeout_option
from queenly.cli.targets import all_boards
from queenly.hinting import Hint, each_hint
from queenly.notation.naming import uses_chess_names
from queenly.notation.records import Reading

SOLVED = Hint("solved", "Every queen is in place: the puzzle is solved.")
NUMBERED = ("columns", "rows", "pairs", "instance")  # Notations that have a base of their own.


@click.command("hint")
@click.argument("target")
@click.option("--all", "whole_chain", is_flag=True, help="Give every step, to the last queen.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each step.")
@timeout_option
@reading_options
def command(
    target: str, whole_chain: bool, as_json: bool, timeout: float | None, options: Options
) -> int:
    """Give the easiest next step of a puzzle, with its reason.

    TARGET is a region level or any other board, with the queens and struck squares of the game so
    far. Rows count from 1 at the top, unless the board is written in other terms. If the board has
    no solution, the hint points out what is wrong and the exit status is 1.

    \b
      queenly hint level.txt
      queenly hint "b4 d5" --all
    """
    readings = all_boards(target, replace(options, is_start=True))
    first = list(islice(readings, 2))
    is_one_of_many, status = len(first) > 1, exits.YES
    for number, reading in enumerate(chain(first, readings), start=1):
        place = {"board": number, "line": reading.line} if is_one_of_many else {}
        base = _base(reading, options)
        if place and not as_json:
            print("\n" * (number > 1) + f"Board {number} (line {reading.line}):")
        for count, step in enumerate(_steps(reading, base, whole_chain, timeout), start=1):
            if step.kind in ("mistake", "impossible"):
                status = exits.NO
            if as_json:
                print(json.dumps(place | _record(step, base)), flush=True)
            else:
                print(f"{count}. " * whole_chain + step.sentence, flush=True)
    return status


def _base(reading: Reading, options: Options) -> int:
    if options.base is not None:
        return options.base
    return reading.base if reading.notation in NUMBERED else 1


def _steps(reading: Reading, base: int, whole_chain: bool, timeout: float | None) -> Iterator[Hint]:
    steps = each_hint(reading.board, base=base, chess=uses_chess_names(reading), timeout=timeout)
    yield next(steps, SOLVED)
    if whole_chain:
        yield from steps


def _record(step: Hint, base: int) -> dict[str, object]:
    def numbered(*squares: tuple[int, int]) -> list[list[int]]:
        return [[row + base, column + base] for row, column in squares]

    return {
        "kind": step.kind,
        "sentence": step.sentence,
        "base": base,
        "queen": numbered(step.queen)[0] if step.queen else None,
        "struck": numbered(*step.struck),
        "squares": numbered(*step.squares),
    }
