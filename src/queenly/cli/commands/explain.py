"""`queenly explain`: a search step by step, as a trace, a page, a tree or an animation."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from queenly.cli.digits import note_if_like_a_board
from queenly.cli.options import (
    Options,
    origin_option,
    output_base_option,
    reading_options,
    refused_place_option,
)
from queenly.cli.saving import check_destination, save
from queenly.cli.seeds import seed_for_file
from queenly.cli.settings import SETTINGS_HELP, settings_option
from queenly.cli.targets import one_board
from queenly.errors import with_flags
from queenly.lessons.algorithms import ALGORITHMS, check_rules
from queenly.lessons.lesson import make_lesson
from queenly.lessons.tracing import trace


@click.command("explain", epilog=SETTINGS_HELP)
@click.argument("target")
@click.option(
    "--algorithm",
    type=click.Choice(list(ALGORITHMS), case_sensitive=False),
    default="backtracking",
    metavar="NAME",
    help=f"The search: {', '.join(ALGORITHMS)}. The first is the default.",
)
@settings_option
@click.option("--seed", type=int, metavar="S", help="Repeat the local search that had this seed.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="In place of the trace, write a page that plays the search (.html), its tree "
    "(.svg, .png, .pdf) or an animation (.gif).",
)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="STEPS",
    help="Stop after this many steps. Unless told, a page stops after 100,000 and an animation "
    "after 1,000. A tree holds 200 boards.",
)
@click.option("--first", is_flag=True, help="Stop at the first solution.")
@click.option(
    "--by",
    type=click.Choice(["row", "column"]),
    help="Keep one queen to each row, or to each column. The default is rows, unless a local "
    "search starts from a board that has a queen in every column but not in every row.",
)
@refused_place_option
@reading_options
@output_base_option
@origin_option
def command(
    target: str,
    algorithm: str,
    settings: dict[str, float],
    seed: int | None,
    output: Path | None,
    limit: int | None,
    first: bool,
    by: str | None,
    place: int | None,
    options: Options,
) -> None:
    """Show a search, step by step.

    \b
      queenly explain 4
      queenly explain 8 -o search.html
      queenly explain 8 --algorithm arc-consistency --first -o tree.svg
      queenly explain 8 --algorithm annealing --set temperature=2 --set cooling=0.99
      queenly explain 8 --algorithm min-conflicts --seed 1 -o search.gif
    """
    note_if_like_a_board(target, "explain")
    extension = output and check_destination(output, ("html", "htm", "svg", "png", "pdf", "gif"))
    reading = one_board(target, options)
    check_rules(reading.board, place)
    style = options.style(reading)
    reading = reading._replace(base=style.base, queen=style.queen)
    lesson = make_lesson(
        reading,
        algorithm,
        by=by,
        seed=seed,
        settings=settings,
        limit=limit,
        first=first,
        origin=style.origin,
    )
    if output and extension:
        from queenly.drawing.explaining import as_file

        if lesson.algorithm.is_local:
            lesson = replace(lesson, seed=seed_for_file(seed))
        save(output, as_file(lesson, extension))
    else:
        sys.stdout.writelines(f"{with_flags(line)}\n" for line in trace(lesson))
