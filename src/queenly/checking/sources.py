"""What `check` and `grade` take: output, files, boards, and what a function returned."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from numbers import Integral
from typing import IO, Any

from queenly.board import Board, as_board, checked_base
from queenly.errors import QueenlyError, shown
from queenly.notation.hints import Hints
from queenly.notation.reading import scan_file, scan_path, scan_text
from queenly.notation.records import Aside, Broken, Item, Reading, Readings, one_by_one

Source = str | bytes | os.PathLike[str] | IO[Any] | Board | Iterable[Any]

_FILE_NAME = re.compile(r"\S{0,300}\w\.[A-Za-z]\w{1,5}")


def items_in(source: Source | int, hints: Hints) -> Iterator[Item]:
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
        return scan_path(source, hints)
    if isinstance(source, str):
        return scan_text(source, hints)
    if isinstance(source, bytes | bytearray):
        return scan_file(io.BytesIO(source), hints, "the output")
    if hasattr(source, "read"):
        return scan_file(source, hints, "the file")  # type: ignore[arg-type]
    if isinstance(source, Board):
        return _readings([source], hints)
    if isinstance(source, Iterable) and not isinstance(source, dict):
        return _returned(iter(source), hints)
    if isinstance(source, Integral | dict):
        return scan_text(_printed(source), hints)
    raise TypeError(f"source must be text, a path, an open file or boards, not {shown(source)}.")


def instances_in(against: Source | int, hints: Hints) -> list[Board]:
    if isinstance(against, Integral):
        return [as_board(int(against))]
    boards: list[Reading | Readings] = []
    for item in items_in(against, hints_for_instances(hints)):
        if isinstance(item, Broken):
            raise item.error("the instance")
        if not isinstance(item, Aside):
            boards.append(item)
    if not boards:
        raise QueenlyError(f"the instance {shown(against)} holds no board.")
    return as_instances(one_by_one(boards), hints)


def hints_for_instances(hints: Hints) -> Hints:
    """A named notation is that of the answers: a solver's input is not written as its output is."""
    return replace(hints, is_start=True, notation=None)


def as_instances(readings: Iterable[Reading], hints: Hints) -> list[Board]:
    """Only a list of numbers doesn't show its notation, so it is taken to be like the answers."""
    return [
        Board(board.size, [square[::-1] for square in board.queens])
        if (notation, hints.notation) == ("columns", "rows")
        else board
        for board, notation in ((reading.board, reading.notation) for reading in readings)
    ]


def in_base(items: Iterable[Item], base: int | None) -> Iterator[Item]:
    """The same, to be spoken of in this base, if there is one."""
    if base is None:
        return iter(items)
    base = checked_base(base)
    return (
        item._replace(base=base) if isinstance(item, Reading | Readings) else item for item in items
    )


def shown_once(items: Iterable[Item]) -> Iterator[Item]:
    """A program that prints each board as a list and then as a grid has not repeated it."""
    before: Reading | None = None
    for item in items:
        if isinstance(item, Reading | Readings):
            first, last = (item, item) if isinstance(item, Reading) else _ends(item)
            if not (before and before.board == first.board and before.notation != first.notation):
                before = last
            elif isinstance(item, Readings) and len(item.lines) > 1:
                item, before = item.part(1, len(item.lines)), last
            else:
                before = None
                continue
        yield item


def _names_a_file(text: str) -> bool:
    """A program's output ends with a line break, so it names none."""
    return "\n" not in text and (os.path.isfile(text) or bool(_FILE_NAME.fullmatch(text)))


def _returned(values: Iterator[Any], hints: Hints) -> Iterator[Item]:
    """Boards as they are. Anything else as it would be printed, with a line for each board."""
    for first in values:
        every = chain([first], values)
        if isinstance(first, Board):
            return _readings(every, hints)
        is_one_list = first is None or isinstance(first, Integral)
        return scan_text("\n".join(map(_printed, [list(every)] if is_one_list else every)), hints)
    return iter(())


def _readings(boards: Iterable[object], hints: Hints) -> Iterator[Reading]:
    for line, board in enumerate(boards, 1):
        if not isinstance(board, Board):
            raise TypeError(f"among boards, {shown(board)} is not one.")
        yield Reading(board, hints.base or 0, "columns", line)


def _printed(value: Any) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | range | Iterator):
        parts = (repr(part) if isinstance(part, str) else _printed(part) for part in value)
        return f"[{', '.join(parts)}]"
    return shown(value) if isinstance(value, int) else str(value).rstrip("\n")


def _ends(batch: Readings) -> tuple[Reading, Reading]:
    return batch.reading(0), batch.reading(len(batch.lines) - 1)
