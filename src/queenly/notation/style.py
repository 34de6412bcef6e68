"""How boards are written: the formats, and the choices that they leave to the user."""

from collections.abc import Iterator
from dataclasses import dataclass

from queenly.board import checked_base
from queenly.errors import QueenlyError, argument, one_of, shown, worded
from queenly.notation.spelling import plain_spelling

SOLVER_FORMATS = ("dimacs", "essence", "asp", "minizinc")
_USUAL = ("grid", "columns", "rows", "csv", "markdown", "json", "leetcode", "algebraic", "fen")
FORMATS = (*_USUAL, *SOLVER_FORMATS)
ORIGINS = ("upper", "lower")


@dataclass(frozen=True)
class Style:
    """How boards are written."""

    notation: str = "grid"
    base: int = 0
    queen: str = "Q"
    origin: str = "upper"
    blocked: str = "x"
    place: int | None = None  # The number of queens that a formula asks for.

    def __post_init__(self) -> None:
        one_of(self.notation, FORMATS, "a notation")
        object.__setattr__(self, "base", checked_base(self.base))
        check_mark(self.queen, "queen")
        one_of(self.origin, ORIGINS, "origin")


def repeated(text: str, times: int) -> Iterator[str]:
    """`text * times`, in parts of modest length."""
    return (text * min(1 << 16, times - done) for done in range(0, times, 1 << 16))


def cannot_hold(notation: str, what: str, instead: str) -> QueenlyError:
    advice = argument("notation", instead, flag="format")
    return QueenlyError(f"the {notation} format can't hold {what}. Use " + advice + ".")


def check_mark(mark: object, name: str) -> None:
    """Refuse a mark that would not read back: it must be one character with no other use."""
    if not isinstance(mark, str):
        raise TypeError(f"{name} must be a string, not {shown(mark)}.")
    plain = plain_spelling(mark)
    is_one = len(mark) == len(plain) == 1 and len(plain_spelling(f"x{mark}{mark}")) == 3
    if not is_one or not mark.isprintable() or plain in " .,;|[](){}\\`\"'":
        cause = " must be one character, and not a dot, a bracket, a quote or a separator: "
        raise QueenlyError(worded(name, f"--{name}") + cause + f"{shown(mark)} won't do.")
