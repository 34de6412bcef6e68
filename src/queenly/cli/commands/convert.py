"""`queenly convert`."""

import re
import sys
from dataclasses import replace

import click

from queenly.board import MAX_GRID_SIZE, Board, require_classic
from queenly.cli.options import Options, place_option, reading_options, writing_options
from queenly.cli.output import default_format
from queenly.cli.targets import all_boards, written_boards
from queenly.notation.drafts import is_order
from queenly.notation.records import Readings
from queenly.notation.style import SOLVER_FORMATS, cannot_hold
from queenly.notation.writer import Writer


@click.command("convert")
@click.argument("target")
@place_option
@reading_options
@writing_options
def command(target: str, place: int | None, options: Options) -> None:
    """Print the same boards in another notation.

    In another solver's format, a number of up to six digits is a size, unless it is a whole board
    such as 2413.

    \b
    queenly convert "b4 d5" --format fen
    queenly convert boards.txt --format csv --output-base 1
    queenly convert puzzle.txt --format dimacs
    """
    is_size = options.format in SOLVER_FORMATS and not options.notation and _is_a_size(target)
    writer = None
    for item in all_boards(target, options) if is_size else written_boards(target, options):
        if isinstance(item, Readings):
            assert writer, "a batch follows the board that was its model"
            writer.add_batch(item.boards)
        else:
            default = _default_format(item.board)
            if place is not None and options.format in SOLVER_FORMATS[1:]:
                require_classic(Board(item.board.size), f"the {options.format} format", place)
            elif place is not None and options.format != "dimacs":
                raise click.UsageError("--place is only for --format dimacs.")
            if item.board.regions and options.format not in (None, "grid", "json", *SOLVER_FORMATS):
                raise cannot_hold(options.format or "", "a level's regions", "grid")
            style = replace(options.style(item, default), place=place)
            writer = writer or Writer(sys.stdout.write, style)
            writer.add(item.board)
    if writer:
        writer.close()


def _is_a_size(target: str) -> bool:
    """10, 12 and 120 are sizes, though their digits could be columns."""
    if not re.fullmatch("[1-9][0-9]{0,5}", target):
        return False
    return len(target) < 4 or not is_order([*map(int, target)])


def _default_format(board: Board) -> str:
    if board.blocked:
        return "grid" if board.size <= MAX_GRID_SIZE else "json"
    return default_format(board.size)
