"""Lines of one number each: `2413`, `[3]`, or the columns of one board down the page."""

from collections import Counter
from collections.abc import Sequence

from queenly.board import as_native
from queenly.notation.drafts import NO_BOARDS, Block, Draft, Row, broken, is_whole
from queenly.notation.hints import Hints
from queenly.notation.spelling import quoted


def read(block: Block, hints: Hints) -> list[Draft]:
    """Beside other boards they are totals and boards' numbers. Alone, they are boards."""
    rows, size, length = block.rows, hints.size or hints.likely_size, common_length(block.rows)
    if size == 1 or (block.before.draft and block.before.draft.size == 1):
        ones = [row for row in rows[: None if size else 1] if row.numbers[0] <= 1]
        is_label = block.after.shape == "marks"
        return [Draft([r], "columns", 1, r.numbers[0], r.native) for r in ones if not is_label]
    for row in (block.before, block.after):  # `0100` looks like a grid's row, and is one of these.
        if row.shape not in NO_BOARDS and not (row.text.isdigit() and len(row.text) == length):
            return []
    if length and (len(rows) > 1 or not hints.is_output or size in (None, length)):
        return [_board(row, length) for row in rows if not _is_count(row, length, len(rows))]
    if lists := [row for row in rows if not row.cells and row.text[-1] in "])},;"]:
        return [Draft([row], "columns", columns=row.native) for row in lists]
    if len(rows) > 3:
        return _one_a_line(rows, hints)
    if len(rows) > 1 or not rows[0].cells or block.others or hints.is_output:
        return []
    if hints.is_start:
        return [Draft(rows, "size", rows[0].numbers[0], hints.base or 0)]
    return [_board(rows[0])]


def common_length(rows: Sequence[Row]) -> int:
    """The size, if a third of these numbers are boards with their digits run together."""
    sizes = Counter(len(one) for one in map(_of, rows) if is_whole(one) and len(one) <= 10)
    size, count = (sizes.most_common(1) or [(0, 0)])[0]
    return size if 3 * count >= len(rows) else 0


def _of(row: Row) -> list[int]:
    return [*map(int, "".join(row.cells))]


def _is_count(row: Row, length: int, boards: int) -> bool:
    """Among boards of this length, a total or a board's number is short, or else small."""
    return len(_of(row)) != length and (2 * len(_of(row)) <= length or row.numbers[0] <= boards)


def _board(row: Row, length: int = 0) -> Draft:
    if length not in (0, own := len(_of(row))):
        return broken([row], f"{quoted(row.text)} has {own} digits, but the others have {length}.")
    return Draft([row], "columns", columns=as_native(_of(row)))


def _one_a_line(rows: list[Row], hints: Hints) -> list[Draft]:
    """One board, unless the same columns come over and over in other orders."""
    values = [row.numbers[0] for row in rows]
    size = len({*values})
    if size < 4 or any(len({*values[at : at + size]}) < size for at in range(0, len(rows), size)):
        size = len(rows)
    if hints.is_output and not is_whole(values[:size]):
        return []
    notes = ["each line is read as the column of one queen."]
    parts = (slice(at, at + size) for at in range(0, len(rows), size))
    return [Draft(rows[at], "columns", columns=as_native(values[at]), notes=notes) for at in parts]
