"""`queenly generate`: random instances, and puzzles with their worksheets and pages."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from queenly.board import Board
from queenly.cli.options import writing_options
from queenly.cli.output import default_format, until_error, write_boards
from queenly.cli.progress import Progress
from queenly.cli.saving import check_destination, save
from queenly.cli.seeds import imprint, seed_for_file
from queenly.errors import QueenlyError
from queenly.notation.style import Style
from queenly.search.generating import FAMILIES, generate
from queenly.search.generating.instances import INSTANCES
from queenly.search.generating.puzzles import CLUES
from queenly.search.reasoning import LEVELS

PUZZLES_A_SHEET = 6


def _choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


@click.command("generate")
@click.argument("family", type=_choice(*FAMILIES))
@click.option("--size", type=int, default=8, metavar="N", help="The boards' size: 8 if not given.")
@click.option(
    "--amount", type=int, metavar="M", help="Given queens, blocked squares or excluded diagonals."
)
@click.option("--level", type=_choice(*LEVELS), help="A puzzle's level: medium if not given.")
@click.option("--clues", type=_choice(*CLUES, "any"), help="A puzzle's clues: any if not given.")
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="K",
    help=f"How many boards: one if not given, or {PUZZLES_A_SHEET} for a file.",
)
@click.option("--seed", type=int, metavar="S", help="Give the same boards for each S.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write the puzzles as a worksheet with its key (.pdf), or as a page to play on (.html). "
    "With --format, print them too.",
)
@click.option("--paper", type=_choice("a4", "letter"), help="The worksheet's: a4 if not given.")
@click.option("--title", metavar="TEXT", help="The title of the worksheet or the page.")
@writing_options
def command(
    family: str,
    size: int,
    amount: int | None,
    level: str | None,
    clues: str | None,
    limit: int | None,
    seed: int | None,
    output: Path | None,
    paper: str | None,
    title: str | None,
    format: str | None,
    output_base: int | None,
    origin: str,
) -> None:
    """Print random boards of a family.

    \b
      completion  M queens that don't attack each other
      blocked     M blocked squares
      diagonals   M diagonals on which no queen may stand
      puzzle      exactly one solution, at a level for people
      regions     the region puzzle, likewise, in sizes 5 to 15

    \b
      queenly generate blocked --size 30 --amount 700 --limit 100 > boards.txt
      queenly generate puzzle --level hard --limit 6 -o sheet.pdf
      queenly generate regions --size 9 --limit 10 -o play.html
    """
    style = Style(format or default_format(size, "essence"), output_base or 0, origin=origin)
    make = partial(generate, family, size, amount=amount, level=level, clues=clues)
    source = make(seed=seed)
    if output is None:
        if paper or title is not None:
            raise click.UsageError("--paper and --title are for a worksheet: give -o FILE.pdf.")
        _print(source, limit or 1, style)
        return
    if family in INSTANCES:
        raise click.UsageError(
            f"-o makes a page or a worksheet of puzzles. To save {family} boards, use >."
        )
    limit = limit or PUZZLES_A_SHEET
    write = _page_writer if check_destination(output, ("pdf", "html")) == "html" else _sheet_writer
    content = write(limit, paper)
    seed = seed_for_file(seed)
    puzzles = list(_first(make(seed=seed), limit, shows_progress=True))
    save(output, content(puzzles, title=title, footer=imprint(seed)))
    if format:
        write_boards(puzzles, style)


def _sheet_writer(limit: int, paper: str | None) -> Callable[..., bytes]:
    from queenly.drawing.worksheet import MAX_PUZZLES, worksheet

    if limit > MAX_PUZZLES:
        raise QueenlyError(f"a worksheet holds at most {MAX_PUZZLES} puzzles, not {limit:,}.")
    return partial(worksheet, paper=paper or "a4")


def _page_writer(limit: int, paper: str | None) -> Callable[..., bytes]:
    from queenly.drawing.play import MAX_PUZZLES, play_page

    if paper:
        raise click.UsageError("--paper is for a worksheet, not for a page: give -o FILE.pdf.")
    if limit > MAX_PUZZLES:
        raise QueenlyError(f"a page holds at most {MAX_PUZZLES} puzzles, not {limit:,}.")
    return lambda puzzles, **words: play_page(puzzles, **words).encode()


def _print(source: Iterator[Board], limit: int, style: Style) -> None:
    """Print `limit` boards. If puzzles run out, those found still make a whole document."""
    # On a terminal the boards show the progress, and a bar would write over them.
    wanted = _first(source, limit, shows_progress=not sys.stdout.isatty())
    with until_error(QueenlyError, wanted) as boards:
        write_boards(boards, style)


def _first(boards: Iterator[Board], limit: int, *, shows_progress: bool) -> Iterator[Board]:
    with Progress("Generating") as progress:
        for done in range(limit):  # `islice` refuses a limit past 2**63.
            if shows_progress:
                progress(done / limit)
            yield next(boards)
