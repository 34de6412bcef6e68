"""What a TARGET means: a size, a board written inline, a file, or `-` for standard input."""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import replace

from queenly.board import Board
from queenly.errors import QueenlyError
from queenly.notation.hints import Hints
from queenly.notation.records import Item, NoBoard, Reading, Readings, one_by_one
from queenly.notation.spelling import quoted

_SIZE = re.compile(r"[-+]?(?:[0-9]{1,30}|[0-9]+(?:_[0-9]{3}){1,9})")
_PATH = re.compile(r"[^\n]*(?:\w\.[A-Za-z]\w{1,5}|[\w.][/\\])|(?:\.{0,2}|~)/[^\n]*")


def one_board(target: str, hints: Hints) -> Reading:
    """The board from which a search starts. A bare number is a size."""
    readings = all_boards(target, replace(hints, is_start=True))
    first = next(readings)
    if next(readings, None):
        raise QueenlyError(f"{name_of(target)} holds several boards, but a search starts from one.")
    return first


def all_boards(target: str, hints: Hints) -> Iterator[Reading]:
    """Every board of the target, lazily: at least one. A bare number is a size."""
    if _SIZE.fullmatch(target.strip()):
        if int(target) < 1:
            raise QueenlyError(f"sizes start at 1, so {int(target)} is not a board's size.")
        board = Board(int(target), rules=hints.rules)
        if hints.size not in (None, board.size):
            raise QueenlyError(f"the size is {board.size}, but --size says {hints.size}.")
        return iter([Reading(board, hints.base or 0)])
    if re.fullmatch("[0-9]+ ?[xX×] ?[0-9]+", target.strip()) and not is_file(target):
        raise QueenlyError(f"only count takes a rectangle, such as {quoted(target)}. Give a size.")
    return one_by_one(written_boards(target, hints))


def written_boards(target: str, hints: Hints) -> Iterator[Reading | Readings]:
    """Every board of the target, where a bare number is a board's digits run together."""
    from queenly.notation.reading import boards_in, read_text

    if target == "-" or is_file(target):
        yield from boards_in(scanned(target, hints), hints, name_of(target))
        return
    try:
        yield from read_text(target, hints)
    except NoBoard:
        raise QueenlyError(f"{quoted(target)} is not a size, a board or a file.") from None


def scanned(target: str, hints: Hints) -> Iterator[Item]:
    """All that the target holds: its boards, its broken boards and its other lines."""
    from queenly.notation.reading import scan_file, scan_path, scan_text

    if target != "-":
        return scan_path(target, hints) if is_file(target) else scan_text(target, hints)
    if sys.stdin is None:
        raise QueenlyError("standard input is closed.")
    return scan_file(sys.stdin.buffer, hints, name_of(target))


def is_file(target: str) -> bool:
    """A name with an extension is a file even if it is missing, and never a board."""
    return os.path.lexists(target) or bool(_PATH.fullmatch(target))


def name_of(target: str) -> str:
    if target == "-":
        return "standard input"
    return target if is_file(target) and target.isprintable() else quoted(target)
