"""`estimate`: about how many solutions a board has, and how far off that may be."""

import math
from dataclasses import dataclass
from decimal import Context, Decimal

from queenly.board import Board, as_board, require_classic
from queenly.chance.census import Census
from queenly.chance.climbs import MAX_ROUND, Climbs
from queenly.chance.methods import attempts
from queenly.chance.random_run import Progress, RandomRun
from queenly.errors import QueenlyError, note, shown

MIN_ERROR = 1e-6
TRIAL_CLIMBS = 64
USUAL_SPREAD = 0.2

# A mean of values as skewed as these has a true standard error only with so many of them.
MIN_CLIMBS = 64
CLIMBS_A_SPREAD = 200
MIN_ROUND = 16

MAX_SPREAD = 3.0  # More shows that the trial missed some large values.


@dataclass(frozen=True)
class Estimate:
    """The number of solutions as its `log10`, with a relative standard `error`.

    If it was counted, `exact` is the number itself and `error` is 0. With no solution, `log10` is
    minus infinity.
    """

    log10: float
    error: float
    exact: int | None = None

    def __str__(self) -> str:
        if self.exact is not None:
            return f"{self.exact} (exact)"
        places = max(math.ceil(-math.log10(self.error)), 2)
        digits, _, carry = f"{10 ** (self.log10 % 1):.{places}e}".partition("e")
        percent = Decimal(f"{100 * self.error:.1e}")
        return f"{digits}e{math.floor(self.log10) + int(carry)} ± {percent:f}%"


def estimate(
    target: int | Board,
    *,
    error: float = 0.02,
    seed: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """About how many solutions a size or a board has, to a relative standard `error` or better.

    The number is exact where the solutions are quick to count. After `timeout` seconds the estimate
    so far is returned, with its larger error and a note. `TimeoutError` means that there is none to
    trust: time ran out first, or the board is too tight or too large. `progress` is given the share
    of the work done.
    """
    board, wanted = as_board(target), _checked_error(error)
    require_classic(board, "an estimate")
    run = RandomRun(seed, threads, progress, timeout)
    methods = attempts(board, run, TRIAL_CLIMBS, _climbs_needed(USUAL_SPREAD, wanted))
    result = None
    while result is None:
        method = next(methods)
        result = _counted(method) if isinstance(method, Census) else _climbed(method, wanted, run)
    if progress:
        progress(1.0)
    return result


def _counted(census: Census) -> Estimate:
    return Estimate(_log10(census.total, 0), 0.0, census.total)


def _climbed(climbs: Climbs, wanted: float, run: RandomRun) -> Estimate | None:
    """The estimate from enough of these climbs, or `None` if they turn out not to agree."""
    climbs.forget()  # A trial passes because its values are alike, so they are no fair sample.
    needed = _climbs_needed(USUAL_SPREAD, wanted)
    try:
        while (left := needed - climbs.count) > 0:
            run.plan(left)
            # Rounds grow by half, so a timeout loses little.
            size = min(max(left, MIN_ROUND), climbs.count // 2, MAX_ROUND)
            climbs.add(size or MIN_CLIMBS)
            if climbs.spread > MAX_SPREAD:
                return None
            needed = _climbs_needed(climbs.spread, wanted)
    except TimeoutError:
        if climbs.count < MIN_CLIMBS or climbs.count < _climbs_needed(climbs.spread, 1):
            raise
        note(f"time ran out, so the error is more than the {100 * wanted:g}% asked for.")
    return Estimate(_log10(climbs.mean, climbs.exponent or 0), climbs.error)


def _climbs_needed(spread: float, error: float) -> int:
    return math.ceil(max(spread / (error * error), spread * CLIMBS_A_SPREAD, MIN_CLIMBS))


def _log10(mantissa: float, exponent: int) -> float:
    """The logarithm of mantissa × 2**exponent, to the same last digit on every machine."""
    decimal = Context(prec=30)
    mantissa_log = decimal.log10(Decimal.from_float(mantissa))
    return float(decimal.fma(exponent, decimal.log10(2), mantissa_log))


def _checked_error(error: float) -> float:
    if isinstance(error, bool) or not hasattr(error, "__float__"):
        raise TypeError(f"error must be a number, such as 0.05 for 5%, not {shown(error)}.")
    if not MIN_ERROR <= error < 1:
        raise QueenlyError(
            f"the error is a share from {MIN_ERROR:f} up to 1, such as 0.05 for 5%, "
            f"not {shown(error)}."
        )
    return float(error)
