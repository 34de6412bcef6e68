"""Step 2. Cut the rows into blocks: each is of one family, and holds whole boards."""

from collections.abc import Iterable, Iterator
from itertools import chain

from queenly.notation.drafts import NOTHING, Block, Row
from queenly.notation.formats import columns, grid

_FAMILIES = {"pair": "square", "entry": "square", "number": "words", "label": "words"}
_ENOUGH = 16  # Rows to judge by, where each is a board. Bulk reading goes on from a block's end.
_MOST_WORDS = 1000


def cut(rows: Iterable[Row], before: Row = NOTHING) -> Iterator[Block]:
    """`before` is the row above these."""
    block, after_gap = Block("words", [], [], before, NOTHING), False
    labels: list[Row] = []  # They go with the row that follows them.
    for row in chain(rows, [NOTHING]):
        if row.shape == "gap" or (row.shape == "end" and block.family == "words"):
            after_gap = True
        elif row.shape == "label" and len(labels) < _MOST_WORDS:
            labels.append(row)
        else:
            block.others.extend(above := [one for one in labels if one.line != row.line])
            family, after_gap = _FAMILIES.get(row.shape, row.shape), after_gap or bool(above)
            if not _goes_on(block, family, row, after_gap=after_gap):
                yield block._replace(after=row)
                before = block.rows[-1] if block.rows and block.family != "words" else before
                block = Block("words" if family == "end" else family, [], [], before, NOTHING)
            block.others.extend(labels[len(above) :])
            if row.shape in ("words", "label"):
                block.others.append(row)
            elif row.shape != "end":
                block.rows.append(row._replace(follows_gap=True) if after_gap else row)
            labels, after_gap = [], False


def _goes_on(block: Block, family: str, row: Row, *, after_gap: bool) -> bool:
    rows, is_among_lists = block.rows, row.shape == "words" and block.family == "numbers"
    if len(block.others) >= _MOST_WORDS or (family != block.family and not is_among_lists):
        return False
    if family == "marks":
        return not grid.are_finished(rows, after_gap=after_gap)
    if block.family == "words":
        return len(rows) < _MOST_WORDS or not columns.common_length(rows[-_ENOUGH:])
    is_part = family in ("square", "literals") or (family == "names" and len(row.cells) == 1)
    return is_part or (len(rows) < _ENOUGH and family != "heading")
