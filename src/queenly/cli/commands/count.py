"""`queenly count`."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from queenly.board import Board
from queenly.cli import exits
from queenly.cli.options import Options, place_option, reading_options, timeout_option
from queenly.cli.progress import Progress
from queenly.cli.targets import all_boards, name_of
from queenly.counting.dispatch import answer, request_for
from queenly.counting.division import MAX_SIZE
from queenly.counting.division.shards import Shard
from queenly.counting.running.request import MAX_SHARDS, Request
from queenly.counting.running.run import Outcome
from queenly.errors import QueenlyError
from queenly.notation.naming import counted, describe_conflict

if TYPE_CHECKING:
    from queenly.counting.variants.request import VariantRequest

MAX_LIMITED_SIZE = 100_000  # Of a range, whose every board is made before the first is counted.


def _shard(_: object, __: object, text: str | None) -> Shard | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text.strip())
    if not match or not int(match[1]) < int(match[2]) <= MAX_SHARDS:
        raise QueenlyError(
            f'--shard is I/K, with I from 0 to K - 1 and K up to {MAX_SHARDS:,}, not "{text}".'
        )
    return Shard(int(match[1]), int(match[2]))


@click.command("count")
@click.argument("target")
@click.option("--unique", is_flag=True, help="Count rotations and reflections as one solution.")
@place_option
@click.option("--limit", type=int, metavar="K", help="Stop at K solutions, even past size 32.")
@timeout_option
@click.option("--threads", type=int, metavar="N", help="How many threads. Default: one a core.")
@click.option("--kernel", metavar="NAME", help="One of the kernels that `queenly info` lists.")
@click.option(
    "--scheme",
    metavar="NAME",
    help="How to divide the work: halves-1, or necklaces-1 on an empty board of even size. "
    "Default: the checkpoint's, or the faster.",
)
@click.option("--chunk", type=int, metavar="K", help="Only chunk K of the published records.")
@click.option("--checkpoint", metavar="FILE", help="Save finished work here, and resume from it.")
@click.option(
    "--shard", metavar="I/K", callback=_shard, help="Only share I (from 0) of K, for `merge`."
)
@click.option("--scheduler", metavar="ADDRESS", help="Count on this Dask cluster.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@reading_options
def command(target: str, options: Options, as_json: bool, **settings: Any) -> None:
    """Count the solutions of a size, a range of sizes (4..12), a board, or each of a file's.

    TARGET may also be an empty rectangle, as rows by columns (6x8). It takes as many queens as its
    shorter side, unless --place says otherwise.

    \b
      queenly count 12 --unique
      queenly count 1..13 --rules toroidal
      queenly count 6x8 --place 5
    """
    sizes = _sizes(target, options, settings)
    targets = sizes or _rectangle(target, options) or _boards(target, options)
    if settings["checkpoint"] is not None and len(targets) > 1:
        raise QueenlyError(
            f"a checkpoint holds one count, but {name_of(target)} asks for {len(targets):,}."
        )
    requests = [request_for(each, options.rules, **settings) for each in targets]
    if settings["scheduler"] is not None:
        import logging

        logging.disable()  # Dask logs tracebacks of the faults that we report in a line.
    shard, checkpoint = settings["shard"], settings["checkpoint"]
    for each, request in zip(targets, requests, strict=True):
        size, start = request.board.size, time.perf_counter()
        name = "×".join(map(str, each)) if isinstance(each, tuple) else size
        title = f"Shard {shard}" if shard else f"Counting {name}"
        with Progress(title, may_resume=checkpoint is not None) as progress:
            outcome = answer(request, progress)
        if as_json:
            print(_json(request, settings, outcome, time.perf_counter() - start), flush=True)
        elif outcome.total is not None:
            print(f"{size} {outcome.total}" if sizes else outcome.total, flush=True)
        if shard:
            exits.say_note(
                f"shard {shard} is done, and saved in {checkpoint}. "
                f"For the count, give `queenly merge` all {counted(shard.of, 'shard')}."
            )


def _rectangle(target: str, options: Options) -> Sequence[tuple[int, int]]:
    """The rows and columns of a target such as 6x8, or nothing if the target is something else."""
    match = re.fullmatch(r"\s*([0-9]{1,30})\s*[xX×*]\s*([0-9]{1,30})\s*", target)
    if not match:
        return ()
    if options.size is not None:
        raise QueenlyError(f'"{target}" gives the size, so it can\'t go with --size.')
    return [(int(match[1]), int(match[2]))]


def _sizes(target: str, options: Options, settings: dict[str, Any]) -> Sequence[int]:
    """The sizes of a range, or none if the target is something else."""
    match = re.fullmatch(r"\s*(-?[0-9]{1,30})\s*\.\.\.?\s*(-?[0-9]{1,30})\s*", target)
    if not match:
        return ()
    first, last = int(match[1]), int(match[2])
    is_full_count = settings["limit"] is None and settings["place"] is None
    most = MAX_SIZE if is_full_count else MAX_LIMITED_SIZE
    if not 1 <= first <= last <= most:
        raise QueenlyError(
            f'a range runs upwards, within sizes 1 to {most:,}: "{target}" does not.'
        )
    if options.size is not None:
        raise QueenlyError(f'"{target}" gives the sizes, so it can\'t go with --size.')
    return range(first, last + 1)


def _boards(target: str, options: Options) -> list[Board]:
    readings = list(all_boards(target, replace(options, is_start=True)))
    for number, reading in enumerate(readings, 1):
        if reading.board.conflict_count():
            which = f"board {number}: " if len(readings) > 1 else ""
            exits.say_note(
                f"{which}{describe_conflict(reading, *next(reading.board.conflicts()))}."
            )
    return [reading.board for reading in readings]


def _json(
    request: Request | VariantRequest, settings: dict[str, Any], outcome: Outcome, seconds: float
) -> str:
    import json

    fields: dict[str, object] = {"size": request.board.size}
    if not isinstance(request, Request):
        if not request.is_square:
            fields = {"rows": request.height, "columns": request.width}
        fields |= {"rules": request.board.rules, "place": request.queens}
    fields |= {
        "count": None if outcome.total is None else str(outcome.total),
        "seconds": round(seconds, 6),
        "kernel": outcome.kernel,
        "threads": outcome.threads,
    }
    if outcome.scheme:
        fields["scheme"] = outcome.scheme
    if request.unique:
        fields["unique"] = True
    for name in ("limit", "chunk"):
        if settings[name] is not None:
            fields[name] = settings[name]
    if settings["shard"]:
        fields["shard"] = str(settings["shard"])
    return json.dumps(fields)
