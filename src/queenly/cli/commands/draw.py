"""`queenly draw`: a picture of boards or of their solutions, a heat map, or a page to play on."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from queenly.board import Board, checked_place, moves_by, require_classic
from queenly.cli import exits
from queenly.cli.digits import note_if_like_a_board
from queenly.cli.options import (
    Options,
    by_option,
    origin_option,
    output_base_option,
    place_option,
    reading_options,
)
from queenly.cli.progress import Progress
from queenly.cli.reasons import why_no_solution
from queenly.cli.saving import check_destination, save
from queenly.cli.seeds import imprint, seed_for_file
from queenly.cli.targets import all_boards, one_board
from queenly.errors import QueenlyError
from queenly.notation.naming import counted, uses_chess_names
from queenly.notation.records import Reading
from queenly.search.listing import quick_solutions
from queenly.search.solving import solve

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from queenly.drawing.look import Look

# What a page to play on can do without: these options choose or mark the boards of a picture.
_FOR_PICTURES = (
    *("solutions", "unique", "by", "place", "heatmap", "samples", "seed", "attacked", "costs"),
    *("coordinates", "captions", "output_base", "origin"),
)
# What a table of costs, which is printed in place of a picture, can't show.
_NOT_FOR_TABLES = (
    *("solutions", "unique", "place", "heatmap", "samples", "seed", "attacked"),
    *("coordinates", "captions", "title"),
)


@click.command("draw")
@click.argument("target")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The picture to write (.png, .svg or .pdf), or a page to play on (.html). "
    "Only --costs can do without it, and then prints a table.",
)
@click.option("--solutions", is_flag=True, help="Draw the board's solutions, not the board.")
@click.option("--limit", type=click.IntRange(min=1), metavar="K", help="Draw at most K boards.")
@click.option("--unique", is_flag=True, help="One solution of each class under symmetry.")
@by_option
@place_option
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
    output: Path | None,
    solutions: bool,
    limit: int | None,
    unique: bool,
    by: str,
    place: int | None,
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

    A name that ends in .html gives a page on which to play the given levels or puzzles.

    \b
      queenly draw "1 5 8 6 3 7 2 4" -o board.svg
      queenly draw 8 -o all.png
      queenly draw "b4 d5" --size 8 --attacked -o slide.png
      queenly draw 100 --heatmap --samples 10000 -o heat.pdf
      queenly draw levels.txt -o play.html
    """
    note_if_like_a_board(target, "draw")
    if output is None:
        if not costs:
            raise click.UsageError("name the file to write, as in -o board.png.")
        _refuse(_NOT_FOR_TABLES, "is for a picture: name its file, as in -o costs.png.")
        for number, reading in enumerate(islice(all_boards(target, options), limit)):
            print("\n" * bool(number) + _costs_in_text(reading, by, options))
        return exits.YES
    extension = check_destination(output, ("png", "svg", "pdf", "html"))
    if extension == "html":
        save(output, _page(target, limit, title, options).encode())
        return exits.YES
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
    if (unique or (by != "row" and not costs)) and not is_search:
        raise click.UsageError("--unique and --by are for solutions: give a size, or --solutions.")

    from queenly.drawing import figures
    from queenly.drawing.look import Look
    from queenly.drawing.painter import Marks

    is_chess = uses_chess_names(reading) and options.output_base is None
    coordinates = coordinates or ("chess" if is_chess else "numbers")
    marks = Marks(attacked, costs, _moves_asked_for(reading, by))
    marks.check(reading.board)
    place = checked_place(reading.board, place)
    if costs:
        require_classic(reading.board, "a table of move costs", place)
    base = options.base_for(reading)
    look = Look(title, base, options.origin, coordinates, marks, captions or None, place)
    if heatmap:
        figure = _heat(reading.board, samples, seed, look)
    else:
        board = reading.board
        source = _solutions(board, unique, by, place) if is_search else chain([board], rest)
        figure = _boards(board, source, limit, "unique solution" if unique else None, look)
    if figure is None:
        exits.say_note(f"{why_no_solution(reading, place)} {output} was not written.")
        return exits.NO
    save(output, figures.render(figure, extension))
    return exits.YES


def _refuse(names: tuple[str, ...], why: str) -> None:
    """Refuse the first of these options that was given."""
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_given and option.name in names:
            raise click.UsageError(f"{option.opts[0]} {why}")


def _moves_asked_for(reading: Reading, by: str) -> str | None:
    """A board that was given as each column's row has its queens move within their columns."""
    return "column" if by == "column" or reading.notation == "rows" else None


def _costs_in_text(reading: Reading, by: str, options: Options) -> str:
    """The table of a board's move costs, under a heading that says how to read it."""
    from queenly.drawing.painter import Marks
    from queenly.lessons.cost_table import COSTS_KEY, cost_table, square_rows

    board = reading.board
    if reading.is_bare_size:
        raise click.UsageError(
            "a size stands for its solutions, which need a picture: add -o FILE."
        )
    Marks(costs=True).check(board)
    way = moves_by(board, _moves_asked_for(reading, by))
    array = board.move_costs(way)
    rows, taken = square_rows(board.size, options.origin), {*board.queens, *board.blocked}
    costs = {square: int(array[square]) for row in rows for square in row if square not in taken}
    now = f"{counted(board.conflict_count(), 'conflict')} now; each queen moves within her {way}."
    return f"{now}\n{COSTS_KEY}\n\n{cost_table(board, costs, rows, options.queen or 'Q')}"


def _page(target: str, limit: int | None, title: str | None, options: Options) -> str:
    """The page on which to play the target's boards. A size stands for its empty board."""
    _refuse(_FOR_PICTURES, "is for a picture, not a page to play on.")

    from queenly.drawing.play import MAX_PUZZLES, play_page

    most = min(limit or MAX_PUZZLES + 1, MAX_PUZZLES + 1)
    boards = [reading.board for reading in islice(all_boards(target, options), most)]
    if len(boards) > MAX_PUZZLES:
        raise QueenlyError(
            f"a page holds at most {MAX_PUZZLES} puzzles: add --limit {MAX_PUZZLES}."
        )
    return play_page(boards, title=title)


def _heat(board: Board, samples: int | None, seed: int | None, look: "Look") -> "Figure | None":
    from queenly.chance.random_run import RandomRun
    from queenly.drawing.figures import add_small_print
    from queenly.drawing.heat import draw_heat, tally_of

    if samples is not None:
        require_classic(board, "a heat map from samples", look.place)
    drawn_seed = seed_for_file(None) if samples is not None and seed is None else None
    with Progress("Sampling") as progress:
        run = RandomRun(drawn_seed if seed is None else seed, None, progress)
        tally = tally_of(board, look.place, samples, run)
    if samples and not tally.any():
        return None
    figure = draw_heat(board, tally, samples is not None, None, look)
    if drawn_seed is not None:
        add_small_print(figure, imprint(drawn_seed))
    return figure


def _solutions(board: Board, unique: bool, by: str, place: int | None) -> Iterator[Board]:
    """The solutions, as a generator: its `TimeoutError` comes only when the sheet asks for them."""
    yield from quick_solutions(board, unique, by, place=place)


def _boards(
    start: Board, source: Iterator[Board], limit: int | None, noun: str | None, look: "Look"
) -> "Figure | None":
    from queenly.drawing.boards import draw_board
    from queenly.drawing.sheets import boards_that_fit, draw_sheet

    try:
        shown, more = boards_that_fit(source, limit, marks=look.marks)
    except TimeoutError as slow:
        exits.say_note(f"{slow}, so `solve` looks for any one.")
        shown, more = [found] if (found := solve(start, place=look.place)) else [], False
    if len(shown) == 1:
        return draw_board(shown[0], None, look, more)
    return draw_sheet(shown, more, None, look, noun) if shown else None
