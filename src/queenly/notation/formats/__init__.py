"""One module a notation, its reader beside its writer.

Step 3 of reading. A reader is a pure function of a block and the user's hints. It gives a draft for
each board, or nothing if the block is not its own. A draft with a fault is "mine, but broken here".
"""

import re

from queenly.notation.drafts import Block, Draft, Row, broken, from_notation
from queenly.notation.formats import algebraic, columns, digits, fen, grid, pairs, sat
from queenly.notation.hints import Hints


def _read_exact(block: Block, hints: Hints) -> list[Draft]:
    return [row.draft._replace(rows=[row]) for row in block.rows if row.draft]


# For each family of blocks, the notations in which it can be written, and their readers.
_READERS = {
    "marks": {
        "grid": grid.read,
        "leetcode": grid.read_one_a_line,
        "columns": columns.read,
        "sized": columns.read_sized,
    },
    "numbers": {"columns": columns.read, "sized": columns.read_sized},
    "squares": {"pairs": pairs.read, "grid": grid.read, "columns": pairs.read_as_lists},
    "loose": {"columns": digits.read},
    "names": {"algebraic": algebraic.read},
    "fen": {"fen": fen.read},
    "literals": {"dimacs": sat.read},
    "exact": {"instance": _read_exact},
}
# These notations are ways to spell the others. A table shows in its text, a language in its rows.
_TABLES = {"csv": r'(?=.*[,;\t]|[0-9]*$)(?:"[^"]*"|[^][(){}|:=])*+', "markdown": r".*\|.*"}
_LANGUAGES = {"json": "JSON", "essence": "Essence", "asp": "ASP", "minizinc": "MiniZinc"}
_RIVALS = {
    "grid": "grids that run down the page",
    "leetcode": "one grid a line",
    "columns": "lists of columns",
    "sized": "sizes, each before its columns from 1",
}


def read(block: Block, hints: Hints) -> list[Draft]:
    """The block's drafts. Two sound readings are a broken draft, which names them both."""
    readers = _READERS.get(block.family, {})
    names = [name for name in _notations(block, hints) if name in readers] if block.rows else []
    offers = {name: readers[name](block, hints) for name in names}
    sound = {name: offer for name, offer in offers.items() if not all(d.fault for d in offer)}
    if len(sound) < 2:
        return [[], *(sound or offers).values()][-1]
    one, other = (f"{_RIVALS[name]} (" + from_notation(name) + ")" for name in sound)
    return [broken(block.rows, "this is either " + one + " or " + other + ". Say which.")]


def _notations(block: Block, hints: Hints) -> list[str]:
    wanted = "columns" if hints.notation == "rows" else hints.notation
    if not wanted or not block.rows or all(_is_spelt(row, wanted) for row in block.rows):
        return _likely(block, hints) if block.rows else []
    return [wanted]


def _is_spelt(row: Row, notation: str) -> bool:
    if notation in _TABLES:
        return bool(re.fullmatch(_TABLES[notation], row.text)) and row.shape != "exact"
    return row.language == (_LANGUAGES | {"dimacs": "DIMACS"}).get(notation)


def _likely(block: Block, hints: Hints) -> list[str]:
    """The notations to try, where the user names none."""
    if block.family == "squares":
        if grid.is_tiny(block, hints):
            return ["grid"]
        return ["columns" if pairs.are_lists(block, hints) else "pairs"]
    if block.family == "marks" and not grid.are_lists(block):
        return ["grid", "leetcode"] if grid.are_one_a_line(block.rows) else ["grid"]
    if block.family in ("marks", "numbers"):
        return ["columns", "sized"] if columns.seem_sized(block, hints) else ["columns"]
    return [*_READERS.get(block.family, ())]
