"""`queenly draw`: a picture of boards, of a board's solutions, or of where their queens stand."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from queenly.board import Board
from queenly.cli import exits
from queenly.cli.digits import note_if_like_a_board
from queenly.cli.options import (
    Options,
    by_option,
    origin_option,
    output_base_option,
    reading_options,
)
from queenly.cli.progress import Progress
from queenly.cli.reasons import why_no_solution
from queenly.cli.saving import check_destination, save
from queenly.cli.targets import all_boards, one_board
from queenly.notation.naming import uses_chess_names
from queenly.notation.records import Reading
from queenly.search.listing import quick_solutions
from queenly.search.solving import solve

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from queenly.drawing.look import Look


@click.command("draw")
@click.argument("target")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    required=True,
    metavar="FILE",
    help="The picture to write: .png, .svg or .pdf.",
)
@click.option("--solutions", is_flag=True, help="Draw the board's solutions, not the board.")
@click.option("--limit", type=click.IntRange(min=1), metavar="K", help="Draw at most K boards.")
@click.option("--unique", is_flag=True, help="One solution of each class under symmetry.")
@by_option
@click.option("--heatmap", is_flag=True, help="Draw how many solutions use each square.")
@click.option("--samples", type=int, metavar="K", help="Make the heat map from K random solutions.")
@click.option("--seed", type=int, metavar="S", help="Take the same samples for each S.")
@click.option("--attacked", is_flag=True, help="Shade the squares under attack.")
@click.option("--costs", is_flag=True, help="Write the conflicts after each move in its square.")
@click.option(
    "--coordinates",
    type=click.Choice(["numbers", "chess"]),
    help="How squares are named. Default: as in the input.",
)
@click.option(
    "--caption",
    "captions",
    multiple=True,
    metavar="TEXT",
    help='Give one for each board, in order; "" for none.',
)
@click.option("--title", metavar="TEXT", help='The title; "" for none.')
@reading_options
@output_base_option
@origin_option
def command(
    target: str,
    output: Path,
    solutions: bool,
    limit: int | None,
    unique: bool,
    by: str,
    heatmap: bool,
    samples: int | None,
    seed: int | None,
    attacked: bool,
    costs: bool,
    coordinates: str | None,
    captions: tuple[str, ...],
    title: str | None,
    options: Options,
) -> int:
    """Draw the given boards or, for a size, its solutions.

    \b
      queenly draw "1 5 8 6 3 7 2 4" -o board.svg
      queenly draw 8 -o all.png
      queenly draw "b4 d5" --size 8 --attacked -o slide.png
      queenly draw 100 --heatmap --samples 10000 -o heat.pdf
    """
    note_if_like_a_board(target, "draw")
    extension = check_destination(output, ("png", "svg", "pdf"))
    chooses_solutions = unique or by != "row"
    if heatmap and (limit or chooses_solutions):
        raise click.UsageError("--heatmap counts every solution: drop --limit, --unique and --by.")
    if heatmap and (attacked or costs or captions):
        raise click.UsageError("--attacked, --costs and --caption are for boards, not --heatmap.")
    if samples is not None and not heatmap:
        raise click.UsageError("--samples is for a heat map: add --heatmap.")
    if seed is not None and samples is None:
        raise click.UsageError("--seed is for a heat map from samples: add --heatmap --samples K.")
    rest: Iterator[Board] = iter(())
    if solutions or heatmap:
        reading = one_board(target, options)
    else:
        readings = all_boards(target, options)
        reading, rest = next(readings), (other.board for other in readings)
    is_search = solutions or reading.is_bare_size
    if chooses_solutions and not is_search:
        raise click.UsageError("--unique and --by are for solutions: give a size, or --solutions.")

    from queenly.drawing import figures
    from queenly.drawing.look import Look
    from queenly.drawing.painter import Marks

    is_chess = uses_chess_names(reading) and options.output_base is None
    coordinates = coordinates or ("chess" if is_chess else "numbers")
    marks = Marks(attacked, costs)
    marks.check(reading.board)
    base = options.base_for(reading)
    look = Look(title, base, options.origin, coordinates, marks, captions or None)
    if heatmap:
        figure = _heat(reading, samples, seed, look)
    else:
        board = reading.board
        source = _solutions(board, unique, by) if is_search else chain([board], rest)
        figure = _boards(board, source, limit, "unique solution" if unique else None, look)
    if figure is None:
        exits.say_note(f"{why_no_solution(reading)} {output} was not written.")
        return exits.NO
    save(output, figures.render(figure, extension))
    return exits.YES


def _heat(reading: Reading, samples: int | None, seed: int | None, look: "Look") -> "Figure | None":
    from queenly.chance.crew import Crew
    from queenly.chance.shares import usage
    from queenly.drawing.heat import draw_heat

    with Progress("Sampling") as progress:
        tally = usage(reading.board, samples, Crew(seed, None, progress))
    if samples and not tally.any():
        return None
    return draw_heat(reading.board, tally, samples is not None, None, look)


def _solutions(board: Board, unique: bool, by: str) -> Iterator[Board]:
    """As a generator this raises its `TimeoutError` only when the sheet asks for boards."""
    yield from quick_solutions(board, unique, by)


def _boards(
    start: Board, source: Iterator[Board], limit: int | None, noun: str | None, look: "Look"
) -> "Figure | None":
    from queenly.drawing.boards import draw_board
    from queenly.drawing.sheets import draw_sheet, sheetful

    try:
        shown, more = sheetful(source, limit, marks=look.marks)
    except TimeoutError as slow:
        exits.say_note(f"{slow}, so `solve` looks for any one.")
        shown, more = [found] if (found := solve(start)) else [], False
    if len(shown) == 1:
        return draw_board(shown[0], None, look, more)
    return draw_sheet(shown, more, None, look, noun) if shown else None
