"""`queenly estimate`: about how many solutions there are, at sizes that can't be counted."""

import json
import math
import time

import click

from queenly.board import require_classic
from queenly.chance import estimate
from queenly.chance.random_run import chosen_seed
from queenly.cli import exits
from queenly.cli.options import Options, reading_options, refused_place_option
from queenly.cli.progress import Progress
from queenly.cli.reasons import why_no_solution
from queenly.cli.targets import one_board


def share(text: str) -> float:
    """The fraction that is written as `0.05` or as `5%`."""
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise ValueError(f'"{text}" is not a share, such as 0.05 or 5%.') from None


@click.command("estimate")
@click.argument("target")
@click.option(
    "--error",
    type=share,
    default="2%",
    metavar="E",
    help="The relative standard error to reach: 0.05 or 5%. Default: 2%.",
)
@click.option("--seed", type=int, metavar="S", help="Give the same estimate for each S.")
@click.option(
    "--timeout", type=float, metavar="SECONDS", help="Stop then, and give the estimate so far."
)
@click.option("--threads", type=int, metavar="N", help="How many threads. Default: one a core.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@refused_place_option
@reading_options
def command(
    target: str,
    error: float,
    seed: int | None,
    timeout: float | None,
    place: int | None,
    threads: int | None,
    as_json: bool,
    options: Options,
) -> int:
    """Print about how many solutions TARGET has, with the standard error.

    The number is exact where the solutions are quick to count. Exits with 3 if the board is too
    tight or too large for an estimate that can be trusted.

    \b
      queenly estimate 30 --error 1%
      queenly estimate 1000 --error 0.1 --seed 1 --json
    """
    reading, seed = one_board(target, options), chosen_seed(seed)
    require_classic(reading.board, "an estimate", place)
    start = time.perf_counter()
    with Progress("Estimating") as progress:
        result = estimate(
            reading.board,
            error=error,
            seed=seed,
            timeout=timeout,
            threads=threads,
            progress=progress,
        )
    record = {
        "size": reading.board.size,
        "log10": result.log10 if math.isfinite(result.log10) else None,
        "error": result.error,
        "exact": result.exact,
        "seed": seed,
        "seconds": round(time.perf_counter() - start, 6),
    }
    print(json.dumps(record) if as_json else result, flush=True)
    if result.exact == 0:
        exits.say_note(why_no_solution(reading))
    return exits.YES
