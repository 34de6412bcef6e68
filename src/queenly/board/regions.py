"""Checking the regions of a level, and naming each with a capital."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from queenly.errors import QueenlyError, shown

_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LETTERS = frozenset(_CAPITALS + _CAPITALS.lower())
MAX_LEVEL_SIZE = len(_CAPITALS)


def checked_regions(regions: object, size: int | None = None) -> tuple[str, ...]:
    """Rows of symbols, one for each square, as rows of capitals.

    A row is a string or a list. Letters stay, in either case. Where any other symbol is used, the
    regions become A, B, C: numbers in their order, and other symbols in the order they appear.
    """
    rows = [[str(symbol) for symbol in _listed(row, str)] for row in _listed(regions)]
    if size is not None and len(rows) != size:
        raise QueenlyError(f"a level of size {size:,} needs {size:,} rows, not {len(rows):,}.")
    size = len(rows)
    if not 1 <= size <= MAX_LEVEL_SIZE:
        raise QueenlyError(f"a level's size is from 1 to {MAX_LEVEL_SIZE}, not {size:,}.")
    for row in rows:
        if len(row) != size:
            text = ("" if all(len(symbol) == 1 for symbol in row) else " ").join(row)
            raise QueenlyError(
                f"the level's row {shown(text)} is too {'short' if len(row) < size else 'long'}: "
                f"a level of {size} rows needs {size} squares in each, not {len(row):,}."
            )
    symbols = [symbol.upper() if symbol in _LETTERS else symbol for row in rows for symbol in row]
    names = list(dict.fromkeys(symbols))
    if len(names) != size:
        names.sort(key=lambda name: (len(name), name))
        listed = ", ".join(name if name in _LETTERS else shown(name) for name in names[:30])
        listed += ", ..." * (len(names) > 30)
        raise QueenlyError(
            f"the level has too {'few' if len(names) < size else 'many'} regions: it has "
            f"{len(names)} ({listed}), and a level of size {size} needs {size}."
        )
    if not _LETTERS.issuperset(names):
        if all(name.isdecimal() for name in names):
            names.sort(key=lambda name: (len(name), name))
        letters = dict(zip(names, _CAPITALS, strict=False))
        symbols = [letters[symbol] for symbol in symbols]
    return tuple("".join(symbols[start : start + size]) for start in range(0, size * size, size))


def _listed(items: Any, *also: type) -> list[Any]:
    is_wrong = isinstance(items, str | bytes | Set | Mapping) and not isinstance(items, also)
    if is_wrong or not isinstance(items, Iterable):
        raise TypeError(
            f"regions must be a list of rows, each a string or a list, not {shown(items)}."
        )
    return list(items)
