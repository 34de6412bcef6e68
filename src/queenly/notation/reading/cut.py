"""Step 2. Cut the rows into groups: each is of one family, and holds whole boards."""

from collections.abc import Iterable, Iterator
from itertools import chain

from queenly.notation.drafts import NOTHING, Group, Row
from queenly.notation.formats import columns, grid

_FAMILIES = {"pair": "square", "entry": "square", "number": "words", "label": "words"}
_ENOUGH = 16  # Rows to judge by, where each is a board. Bulk reading goes on from a group's end.
_MOST_WORDS = 1000


def cut(rows: Iterable[Row], before: Row = NOTHING) -> Iterator[Group]:
    """`before` is the row above these."""
    group, after_gap = Group("words", [], [], before, NOTHING), False
    labels: list[Row] = []  # They go with the row that follows them.
    for row in chain(rows, [NOTHING]):
        if row.look == "gap" or (row.look == "end" and group.family == "words"):
            after_gap = True
        elif row.look == "label" and len(labels) < _MOST_WORDS:
            labels.append(row)
        else:
            group.others.extend(above := [one for one in labels if one.line != row.line])
            family, after_gap = _FAMILIES.get(row.look, row.look), after_gap or bool(above)
            if not _goes_on(group, family, row, after_gap=after_gap):
                yield group._replace(after=row)
                before = group.rows[-1] if group.rows and group.family != "words" else before
                group = Group("words" if family == "end" else family, [], [], before, NOTHING)
            group.others.extend(labels[len(above) :])
            if row.look in ("words", "label"):
                group.others.append(row)
            elif row.look != "end":
                group.rows.append(row._replace(follows_gap=True) if after_gap else row)
            labels, after_gap = [], False


def _goes_on(group: Group, family: str, row: Row, *, after_gap: bool) -> bool:
    rows, is_among_lists = group.rows, row.look == "words" and group.family == "numbers"
    if len(group.others) >= _MOST_WORDS or (family != group.family and not is_among_lists):
        return False
    if family == "marks":
        return not grid.are_finished(rows, after_gap=after_gap)
    if group.family == "words":
        return len(rows) < _MOST_WORDS or not columns.common_length(rows[-_ENOUGH:])
    is_part = family in ("square", "literals") or (family == "names" and len(row.cells) == 1)
    return is_part or (len(rows) < _ENOUGH and family != "heading")
