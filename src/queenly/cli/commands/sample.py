"""`queenly sample`: solutions drawn at random, each equally likely."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain

import click

from queenly.board import Boards, require_classic
from queenly.chance.sampling import draws, sampling_run
from queenly.cli import exits
from queenly.cli.options import (
    Options,
    reading_options,
    refused_place_option,
    timeout_option,
    writing_options,
)
from queenly.cli.output import check_writable, default_format, until_error, write_batches
from queenly.cli.progress import Progress
from queenly.cli.reasons import why_no_solution
from queenly.cli.targets import one_board
from queenly.notation.style import Style


@click.command("sample")
@click.argument("target")
@click.option(
    "--limit",
    type=click.IntRange(1, 10**18),
    default=1,
    metavar="K",
    help="How many solutions to draw. Default: 1.",
)
@click.option("--seed", type=int, metavar="S", help="Draw the same solutions for each S.")
@timeout_option
@click.option("--threads", type=int, metavar="N", help="How many threads. Default: one a core.")
@refused_place_option
@reading_options
@writing_options
def command(
    target: str,
    limit: int,
    seed: int | None,
    timeout: float | None,
    place: int | None,
    threads: int | None,
    options: Options,
) -> int:
    """Print random solutions of TARGET, independent and each equally likely.

    They are written as grids, or as columns past size 64. Exits with 1 if there is no solution,
    and with 3 if time runs out, or the board is too tight or too large to draw from fairly.

    \b
      queenly sample 8
      queenly sample 100 --limit 1000 --seed 1 > samples.txt
    """
    reading = one_board(target, options)
    require_classic(reading.board, "a sample", place)
    style = options.style(reading, default_format(reading.board.size))
    check_writable(reading.board, style)
    is_bar_shown = True

    def report(share: float) -> None:
        if is_bar_shown:
            progress(share)

    with ExitStack() as bar:
        progress = bar.enter_context(Progress("Sampling"))
        batches = draws(reading.board, limit, sampling_run(seed, threads, timeout, report))
        if (first := next(batches, None)) is None:
            bar.close()
            exits.say_note(why_no_solution(reading))
            return exits.NO
        if sys.stdout.isatty():  # The boards show the progress, and a bar would write over them.
            is_bar_shown = False
            bar.close()
        _write(chain([first], batches), style, numbered=limit > 1)
    return exits.YES


def _write(batches: Iterator[Boards], style: Style, numbered: bool) -> None:
    """Write the draws. If time runs out, those made so far still form a whole document."""
    with until_error(TimeoutError, batches) as in_time:
        write_batches(in_time, style, numbered=numbered)
