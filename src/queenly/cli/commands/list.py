"""`queenly list`: every solution, in order."""

from collections.abc import Iterable, Iterator

import click

from queenly.board import Board
from queenly.cli import exits
from queenly.cli.options import (
    Options,
    by_option,
    place_option,
    reading_options,
    timeout_option,
    writing_options,
)
from queenly.cli.output import check_writable, write_batches
from queenly.cli.reasons import why_no_solution
from queenly.cli.targets import one_board
from queenly.search.general import ManyBoards
from queenly.search.listing import any_batches


@click.command("list")
@click.argument("target")
@click.option("--limit", type=click.IntRange(min=1), metavar="K", help="Stop after K solutions.")
@timeout_option
@click.option(
    "--unique", is_flag=True, help="Keep the first of each class of rotations and reflections."
)
@by_option
@place_option
@reading_options
@writing_options
def command(
    target: str,
    limit: int | None,
    timeout: float | None,
    unique: bool,
    by: str,
    place: int | None,
    options: Options,
) -> int:
    """Print every solution of TARGET, in order.

    TARGET is a size, or a board to go on from. Exits with 1 if there is no solution, and with 3
    if the time runs out before the list ends.

    \b
      queenly list 8 --limit 3
      queenly list "b4 d5" --format algebraic
      queenly list 7 --rules toroidal --unique
    """
    reading = one_board(target, options)
    style = options.style(reading)
    check_writable(reading.board, style, place)
    found = _with_advice(reading.board, unique, by, place, timeout)
    if limit:
        found = _first(found, limit)
    if write_batches(found, style, numbered=True):
        return exits.YES
    exits.say_note(why_no_solution(reading, place))
    return exits.NO


def _with_advice(
    board: Board, unique: bool, by: str, place: int | None, timeout: float | None
) -> Iterator[ManyBoards]:
    """The solutions in batches, and a note if the first keeps the user waiting."""
    has_found = False

    def advise() -> None:
        if not has_found:
            exits.say_note("the first solution in order is slow to find. For any one, use `solve`.")

    for batch in any_batches(board, unique, by, advise, place, timeout):
        has_found = True
        yield batch


def _first(parts: Iterable[ManyBoards], wanted: int) -> Iterator[ManyBoards]:
    for part in parts:
        yield part[:wanted]
        wanted -= len(part)
        if wanted <= 0:
            return
