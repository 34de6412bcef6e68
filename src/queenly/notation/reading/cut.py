"""Step 2. Cut the rows into blocks: each is of one family, and holds whole boards."""

from collections.abc import Iterable, Iterator
from itertools import chain

from queenly.notation.drafts import NOTHING, Block, Row
from queenly.notation.formats import digits, grid

_FAMILIES = {
    **dict.fromkeys(("marks", "filler", "strips", "axis"), "marks"),
    **dict.fromkeys(("pair", "square", "entry"), "squares"),
    **dict.fromkeys(("number", "words", "comment", "label"), "loose"),
}
_ENOUGH = 16  # Rows to judge by, where each is a board. Bulk reading goes on from a block's end.
_MOST_LOOSE = 1000


def cut(rows: Iterable[Row], before: Row = NOTHING) -> Iterator[Block]:
    """`before` is the row above these."""
    block, after_gap = Block("loose", [], [], before, NOTHING), False
    labels: list[Row] = []  # They go with the row that follows them.
    for row in chain(rows, [NOTHING]):
        if row.shape in ("blank", "rule"):
            after_gap |= row.shape == "blank" or any(map(grid.has_spaces, block.rows[-1:]))
            continue
        if row.shape == "label" and len(labels) < _MOST_LOOSE:
            labels.append(row)
            continue
        if row.shape == "end" and block.family == "loose":
            continue
        block.others.extend(one for one in labels if one.line != row.line)
        family = _FAMILIES.get(row.shape, row.shape)
        if not _goes_on(block, family, row, after_gap=after_gap):
            yield block._replace(after=row)
            before = block.rows[-1] if block.rows and block.family != "loose" else before
            block = Block("loose" if family == "end" else family, [], [], before, NOTHING)
        block.others.extend(one for one in labels if one.line == row.line)
        labels = []
        if row.shape in ("words", "comment", "label"):
            block.others.append(row)
            after_gap |= block.family == "marks"
        elif row.shape != "end":
            block.rows.append(row._replace(follows_gap=True) if after_gap and block.rows else row)
            after_gap = False


def _goes_on(block: Block, family: str, row: Row, *, after_gap: bool) -> bool:
    rows = block.rows
    if len(block.others) >= _MOST_LOOSE:
        return False
    if row.shape in ("words", "comment") and block.family == "numbers":
        return len(rows) < _ENOUGH
    if row.shape == "comment" and block.family in ("marks", "squares"):
        return True
    if family != block.family or family == "heading":
        return False
    if family == "marks":
        return not grid.ends(rows, row, after_gap=after_gap)
    if family == "loose":
        return len(rows) < _MOST_LOOSE or not digits.common_length(rows[-_ENOUGH:])
    is_part = family in ("squares", "literals") or (family == "names" and len(row.cells) == 1)
    return is_part or len(rows) < _ENOUGH
