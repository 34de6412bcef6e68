"""Lengths of time and shares of the work, in words."""

import math

_UNITS = (("years", 365.25 * 86400), ("days", 86400), ("h", 3600), ("min", 60))


def duration(seconds: float) -> str:
    """A time in the largest unit of which it has two or more."""
    for unit, length in _UNITS:
        if seconds >= 2 * length:
            amount = seconds / length
            return f"{amount:,.{int(amount < 10)}f} {unit}"
    return f"{seconds:.0f} s"


def percent(share: float) -> str:
    """A share with enough places to show that it is not 0, rounded down: 100% means finished."""
    places = max(1, -math.floor(math.log10(100 * share))) if share > 0 else 1
    return f"{math.floor(share * 10 ** (places + 2)) / 10**places:.{places}f}%"
