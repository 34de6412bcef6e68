"""One module a notation, its reader beside its writer.

Step 3 of reading. A reader is a pure function of a group and the user's hints. It gives a draft for
each board, or nothing if the group is not its own. A draft with a fault is "mine, but broken here".
"""

import re

from queenly.notation.drafts import Draft, Group, Row
from queenly.notation.formats import algebraic, columns, dimacs, fen, grid, pairs
from queenly.notation.hints import Hints


def _read_exact(group: Group, hints: Hints) -> list[Draft]:
    return [row.draft._replace(rows=[row]) for row in group.rows if row.draft]


_LISTS = {"columns": columns.read, "sized": columns.read_sized}
# For each family of groups, the notations in which it can be written. The first is the usual one.
_READERS = {
    "marks": {"grid": grid.read, **_LISTS},
    "numbers": _LISTS,
    "square": {"pairs": pairs.read, "columns": pairs.read_as_lists},
    "words": {"columns": columns.read_lone_numbers},
    "names": {"algebraic": algebraic.read},
    "fen": {"fen": fen.read},
    "literals": {"dimacs": dimacs.read_models},
    "exact": {"instance": _read_exact},
}
# These notations are ways to spell the others. A table shows in its text, a language in its rows.
_TABLES = {"csv": r'(?=.*[,;\t]|[0-9]*$)(?:"[^"]*"|[^][(){}|:=])*+', "markdown": r".*\|.*"}


def read(group: Group, hints: Hints) -> list[Draft]:
    """The group's drafts, from the one reader that the user names or that its look calls for."""
    readers = _READERS.get(group.family, {})
    name = "columns" if hints.notation == "rows" else hints.notation
    if not group.rows or not readers:
        return []
    if not name or all(_is_spelt(row, name) for row in group.rows):
        are_lists = {"marks": grid.are_lists, "square": pairs.are_lists}.get(group.family)
        name = "columns" if are_lists and are_lists(group, hints) else next(iter(readers))
    reader = grid.read if grid.is_tiny(group, hints) else readers.get(name)
    return reader(group, hints) if reader else []


def _is_spelt(row: Row, notation: str) -> bool:
    if notation in _TABLES:
        return bool(re.fullmatch(_TABLES[notation], row.text)) and row.look != "exact"
    is_listed_grid = notation == "leetcode" and row.look == "marks" and row.language
    return bool(is_listed_grid) or row.language.lower() == notation
