"""Boards that are written just like the one above them, read many at a time.

Whatever differs is left to the five steps, which would give the same boards for these lines.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from queenly._native import notation as native
from queenly.board import as_native, as_numbers, is_full
from queenly.notation.drafts import Draft, Group
from queenly.notation.reading.source import Lines
from queenly.notation.records import Aside, Item, Reading, Readings

_LONGEST_MODEL = 1 << 16
_GRIDS_A_BATCH = 1000


class Bulk:
    """Takes the last board of a group for a model."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._above: Item | None = None
        self._columns: dict[str, int] = {}  # The queen of each row of a grid that has been seen.

    def after(
        self, group: Group, drafts: list[Draft], items: list[Item], *, is_listed: bool
    ) -> Iterable[Readings]:
        """`is_listed` says that a bracket is open."""
        if not (boards := [item for item in items if not isinstance(item, Aside)]):
            return ()
        above, model = [self._above, *boards][-2:]
        self._above = model
        if not (isinstance(model, Reading) and is_full(model.board)) or model.board.blocked:
            return ()
        if model.notation == "columns" and group.family == "numbers":
            return lists_like(model, self._lines)
        rows, size = sorted({row.line for row in drafts[-1].rows}), model.board.size
        if not isinstance(above, Reading) or above.board.size != size:
            self._columns = {}
        elif group.family == "marks" and 3 < len(rows) == size <= model.line - above.line < 200:
            self._above, period = None, model.line - above.line
            return () if is_listed else grids_like(model, rows, period, self._columns, self._lines)
        return ()


def lists_like(model: Reading, lines: Lines) -> Iterator[Readings]:
    """Pass the lines that differ from the model's only in their numbers."""
    text, done = "".join(lines.between(model.line, model.line + 1)), model.line
    while len(text) <= _LONGEST_MODEL and lines.reaches(done + 1):
        first, start = model.board.queens.native[1], done + 1 - lines.first
        columns, steps = native.read_alike(text, first, model.base, lines.held, start)
        if not columns:
            return
        after = as_numbers(steps)
        is_dense = after[-1] == len(after)
        numbers = range(done + 1, done + 1 + len(after)) if is_dense else [done + n for n in after]
        lines.number = done = numbers[-1]
        yield model.batch(columns, numbers)


def grids_like(
    model: Reading, rows: list[int], period: int, columns: dict[str, int], lines: Lines
) -> Iterator[Readings]:
    """Pass the grids that come every `period` lines, with rows that have been seen before.

    `rows` are the numbers of the model's lines. `columns` gives each known row's queen.
    """
    start = rows[-1] + 1
    above = dict(enumerate(lines.between(start - period, start), start - period))
    if rows[0] not in above:
        return
    columns.update(zip(map(above.__getitem__, rows), model.board.queens.columns, strict=True))
    page = re.compile(
        "\n".join("(.*)" if at in rows else _like(line) for at, line in above.items())
    )
    found, numbers, unknown = list[int](), list[int](), [-1] * len(rows)
    texts = ("\n".join(lines.between(at, at + period)) for at in count(start, period))
    # The last grid is left, since only what follows it can show that it has no more rows.
    for this, following in pairwise(map(page.fullmatch, texts)):
        queens = [*map(columns.get, this.groups(), unknown)] if this and following else unknown
        if -1 in queens:
            break
        found += queens
        numbers.append(start + period - 1 - rows[-1] + rows[0])
        start, lines.number = start + period, start + period - 1
        if len(numbers) == _GRIDS_A_BATCH:
            yield model.batch(as_native(found), numbers)
            found, numbers = [], []
    if numbers:
        yield model.batch(as_native(found), numbers)


def _like(title: str) -> str:
    """A pattern for the line, in which a board's number may be any."""
    words = re.split("[0-9]+", title)
    return "[0-9]{1,7}".join(map(re.escape, words)) if len(words) <= 3 else re.escape(title)
