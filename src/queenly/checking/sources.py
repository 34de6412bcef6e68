"""What `check` and `grade` take: output, files, boards, and what a function returned."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, repeat
from numbers import Integral
from typing import IO, Any

from queenly.board import Board, Squares, as_board, checked_base, rules_of, trusted, with_rules
from queenly.errors import shown
from queenly.notation.hints import Hints
from queenly.notation.reading import boards_in, scan_file, scan_path, scan_text
from queenly.notation.records import Aside, Broken, Item, Reading, Readings, one_by_one

Source = str | bytes | os.PathLike[str] | IO[Any] | Board | Iterable[Any]

_FILE_NAME = re.compile(r"\S{0,300}\w\.[A-Za-z]\w{1,5}")


def items_in(source: Source | int, hints: Hints) -> Iterator[Item]:
    if isinstance(source, os.PathLike):
        return scan_path(source, hints)
    if isinstance(source, str):  # A program's output ends with a line break, so it names no file.
        is_name = "\n" not in source and (os.path.isfile(source) or _FILE_NAME.fullmatch(source))
        return (scan_path if is_name else scan_text)(source, hints)
    if isinstance(source, bytes | bytearray):
        return scan_file(io.BytesIO(source), hints, "the output")
    if hasattr(source, "read"):
        return scan_file(source, hints, "the file")  # type: ignore[arg-type]
    if isinstance(source, Board | Iterable) and not isinstance(source, dict):
        return _returned(iter([source] if isinstance(source, Board) else source), hints)
    if isinstance(source, Integral | dict):
        return scan_text(_printed(source), hints)
    raise TypeError(f"source must be text, a path, an open file or boards, not {shown(source)}.")


def instances_in(against: Source | int, hints: Hints) -> list[Board]:
    if isinstance(against, Integral):
        return [with_rules(as_board(int(against)), hints.rules)]
    items = items_in(against, hints_for_instances(hints))
    return as_instances(one_by_one(boards_in(items, Hints(), "the instance")), hints)


def hints_for_instances(hints: Hints) -> Hints:
    """A named notation is that of the answers: a solver's input is not written as its output is."""
    return replace(hints, is_start=True, notation=None)


def as_instances(readings: Iterable[Reading], hints: Hints) -> list[Board]:
    """The instances' boards. A bare list gives each column's row if the answers' lists do."""
    turned = "columns" if hints.notation == "rows" else None
    return [_transposed(one.board) if one.notation == turned else one.board for one in readings]


def _transposed(board: Board) -> Board:
    queens = Squares.of((column, row) for row, column in board.queens)
    return trusted(board.size, queens, board.blocked, rules_of(board))


def in_base(items: Iterable[Item], base: int | None) -> Iterator[Item]:
    """The items, set to number rows and columns from `base` in messages, if that is given."""
    if base is None:
        return iter(items)
    base = checked_base(base)
    return (one if isinstance(one, Aside | Broken) else one._replace(base=base) for one in items)


def shown_once(items: Iterable[Item]) -> Iterator[Item]:
    """A program that prints every board twice, as a list and as a grid, has not repeated any.

    Its first two solutions show whether that is its style, to which the others are then held.
    """
    ahead: list[Item] = []
    boards: list[Reading | Readings] = []
    for item in (items := iter(items)):
        ahead.append(item)
        boards += [item] if isinstance(item, Reading | Readings) else []
        if len(boards) == 4:
            break
    first = [*islice(one_by_one(boards), 4)]
    is_turned = bool(first[1:]) and first[0].board.queens != first[1].board.queens
    twins = map(_are_twins, first[::2], first[1::2], repeat(is_turned))
    is_style = len(first) in (2, 4) and all(twins)
    yield from _without_twins(chain(ahead, items), is_turned) if is_style else chain(ahead, items)


def _are_twins(one: Reading, other: Reading, is_turned: bool) -> bool:
    """`is_turned` says that the file's lists give each column's row."""
    is_same = one.board.queens == (_transposed(other.board) if is_turned else other.board).queens
    return one.notation != other.notation and one.board.size == other.board.size and is_same


def _without_twins(items: Iterable[Item], is_turned: bool) -> Iterator[Item]:
    held: Reading | None = None
    for item in chain(items, [None]):
        if isinstance(item, Aside | Broken):
            yield item
            continue
        for reading in one_by_one([item]) if item else [None]:
            if held and reading and _are_twins(held, reading, is_turned):
                yield reading if held.notation in ("columns", "pairs") else held
                reading = None
            elif held:
                yield held
                yield Broken(held.line, "the other boards are each shown twice, but this is not.")
            held = reading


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
        yield Reading(with_rules(board, hints.rules), hints.base or 0, "columns", line)


def _printed(value: Any) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple | range | Iterator):
        parts = (repr(part) if isinstance(part, str) else _printed(part) for part in value)
        return f"[{', '.join(parts)}]"
    return shown(value) if isinstance(value, int) else str(value).rstrip("\n")
