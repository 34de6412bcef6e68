"""One module a notation, its reader beside its writer.

Step 3 of reading. A reader is a pure function of a block and the user's hints. It gives a draft for
each board, or nothing if the block is not its own. A draft with a fault is "mine, but broken here".
"""

import re

from queenly.notation.drafts import Block, Draft
from queenly.notation.formats import algebraic, columns, digits, dimacs, fen, grid, instances, pairs
from queenly.notation.hints import Hints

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
    "literals": {"dimacs": dimacs.read_models},
    "clauses": {"dimacs": dimacs.read_formulas},
}
# A notation that is only a way to spell the others has their readers, and a sign in its text.
_SPELLINGS = {
    "csv": "[,;\t]|^[0-9]*$",
    "markdown": r"\|",
    "json": r'[][{}"]|^[\w.]+,?$',
    "essence": "letting|[][]",
    "asp": r"\w\(|#const",
    "minizinc": r"[];|]",
}


def offers(block: Block, hints: Hints) -> dict[str, list[Draft]]:
    """The block's drafts, in each notation that it may be written in."""
    wanted = "columns" if hints.notation == "rows" else hints.notation
    if wanted in _SPELLINGS:
        if not any(re.search(_SPELLINGS[wanted], row.text) for row in block.rows):
            return {}
        wanted = None
    if not wanted and (refusal := instances.refusal(block)):
        return {"instance": refusal}
    if instances.holds_one(block):
        return {} if wanted else {"instance": instances.read(block, hints)}
    readers = _READERS.get(block.family, {})
    block = block._replace(rows=[row for row in block.rows if row.shape != "setting"])
    names = [wanted] if wanted else _likely(block, hints)
    return {name: readers[name](block, hints) for name in names if name in readers and block.rows}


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
