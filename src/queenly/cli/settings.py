"""`--set NAME=VALUE`, which changes a taught search's own constants, and its part of `--help`."""

import re
from collections.abc import Iterator

import click

from queenly.errors import QueenlyError, shown
from queenly.lessons.algorithms import ALGORITHMS
from queenly.lessons.settings import BySize

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+")


def _parsed(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> dict[str, float]:
    settings: dict[str, float] = {}
    for assignment in typed:
        name, _equals, text = (part.strip() for part in assignment.lower().partition("="))
        try:
            value = _number(text)
        except ValueError:
            raise QueenlyError(
                f"--set takes one name and one number, as in sideways=50, not {shown(assignment)}."
            ) from None
        if name in settings:
            raise QueenlyError(f"{shown(name)} is set twice.")
        settings[name] = int(value) if value.is_integer() else value
    return settings


def _number(text: str) -> float:
    """Read a number, also as `1,000` (which is how `--help` writes it), `0,5` or `10%`."""
    plain = text.replace(",", "" if _THOUSANDS.fullmatch(text) else ".")
    return float(plain[:-1].rstrip() + "e-2" if plain.endswith("%") else plain)


def _help_lines() -> Iterator[str]:
    yield "Settings, with their defaults and ranges:"
    for algorithm in ALGORITHMS.values():
        if algorithm.settings:
            yield f"\n\b\n{algorithm.name}"
        for setting in algorithm.settings:
            default = setting.default
            start = f"{setting.name}={default.formula if isinstance(default, BySize) else default}"
            bound = f", and no more than {setting.at_most}" if setting.at_most else ""
            yield f"  {start:<22}{setting.meaning},"
            yield f"  {'':<22}{setting.range}{bound}."


SETTINGS_HELP = "\n".join(_help_lines())

settings_option = click.option(
    "--set",
    "settings",
    multiple=True,
    callback=_parsed,
    metavar="NAME=VALUE",
    help="Change one of the settings that are listed below. Give it again for more.",
)
