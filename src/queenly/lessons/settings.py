"""The constants of a search that a user may change, each with its default and its range."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from queenly.errors import QueenlyError, shown


class BySize(NamedTuple):
    """A default that depends on the size of the board, as a formula in n and as a function."""

    formula: str
    value: Callable[[int], float]


@dataclass(frozen=True)
class Setting:
    """One argument of a search. It takes whole numbers only if its default is an `int`."""

    name: str
    default: float | BySize
    least: float
    most: float
    meaning: str
    at_most: str = ""  # The name of another setting, which this one may not exceed.

    @property
    def range(self) -> str:
        return f"from {self.least:,} to {self.most:,}"

    def default_for(self, size: int) -> float:
        return self.default.value(size) if isinstance(self.default, BySize) else self.default

    def checked(self, value: object) -> float:
        """Return the value as a plain number, or refuse it."""
        is_whole = isinstance(self.default, int)
        if isinstance(value, bool) or not isinstance(value, Real):
            raise TypeError(f"the setting {self.name} must be a number, not {shown(value)}.")
        if not self.least <= value <= self.most or (is_whole and value % 1):  # type: ignore[operator]
            kind = "a whole number" if is_whole else "a number"
            raise QueenlyError(f"{self.name} must be {kind} {self.range}, not {shown(value)}.")
        return int(float(value)) if is_whole else float(value)


def assignments(values: dict[str, float]) -> list[str]:
    """Write each setting as it would be typed: `temperature=2`."""
    return [f"{name}={value}".removesuffix(".0") for name, value in values.items()]
