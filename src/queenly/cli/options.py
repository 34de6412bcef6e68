"""The options that commands share.

`reading_options` hands its command one argument, `options`. The other decorators add to it.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any

import click

from queenly.board import RULE_NAMES
from queenly.notation.hints import NOTATIONS, Hints
from queenly.notation.records import Reading
from queenly.notation.style import FORMATS, ORIGINS, Style

Command = Callable[..., Any]


@dataclass(frozen=True)
class Options(Hints):
    format: str | None = None
    output_base: int | None = None
    origin: str = "upper"

    def base_for(self, reading: Reading) -> int:
        """The output's base: as asked, or else the input's."""
        return next(b for b in (self.output_base, self.base, reading.base) if b is not None)

    def style(self, reading: Reading, default: str = "grid") -> Style:
        """How to write boards that come from this reading."""
        notation, base = self.format or default, self.base_for(reading)
        return Style(notation, base, self.queen or "Q", self.origin, self.blocked or "x")


_BASE = click.Choice([0, 1])

output_base_option = click.option(
    "--output-base", type=_BASE, help="Where numbers start in the output alone."
)
origin_option = click.option(
    "--origin",
    type=click.Choice(ORIGINS),
    default="upper",
    help="Where the first row is, in grids and pictures written.",
)
by_option = click.option(
    "--by",
    type=click.Choice(["row", "column"]),
    default="row",
    help="Fill the board row by row (the default), or column by column.",
)
place_option = click.option(
    "--place",
    type=click.IntRange(0),
    metavar="K",
    help="K queens in all, given ones included, in place of one in each row.",
)
# For a command that takes only the classic rules, so that its refusal can say why.
refused_place_option = click.option("--place", type=int, hidden=True)
timeout_option = click.option(
    "--timeout", type=float, metavar="SECONDS", help="Give up after this long: exit 3."
)
_format_option = click.option(
    "--format", type=click.Choice(FORMATS), help="The notation in which boards are written."
)
_READING_OPTIONS = (
    click.option(
        "--rules",
        type=click.Choice(RULE_NAMES),
        help="What attacks what, where the input doesn't state it. The default is queens.",
    ),
    click.option(
        "--size", type=int, metavar="N", help="The board's size, where the input doesn't state it."
    ),
    click.option("--base", type=_BASE, help="Where numbers start, in the input and the output."),
    click.option("--queen", metavar="CHARACTER", help="The queen's mark in grids."),
    click.option("--blocked", metavar="CHARACTER", help="The mark of a blocked square in grids."),
    click.option(
        "--from",
        "notation",
        type=click.Choice(NOTATIONS),
        metavar="NOTATION",
        help=f"Read this notation and no other: {', '.join(NOTATIONS)}.",
    ),
    click.option(
        "--diagonals",
        type=int,
        metavar="D",
        help="Exclude only the first D diagonals of an excluded-diagonals file.",
    ),
)


def reading_options(command: Command) -> Command:
    """--rules, --size, --base, --queen, --blocked, --from and --diagonals."""

    @wraps(command)
    def with_options(**given: Any) -> Any:
        shared = {
            field.name: given.pop(field.name) for field in fields(Options) if field.name in given
        }
        return command(options=Options(**shared), **given)

    decorated: Command = with_options
    for option in reversed(_READING_OPTIONS):
        decorated = option(decorated)
    return decorated


def writing_options(command: Command) -> Command:
    """--format, --output-base and --origin."""
    return _format_option(output_base_option(origin_option(command)))
