"""Boards on standard output."""

import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import NoReturn, TypeVar

from queenly.board import Board, Boards, Squares, checked_place, rules_of, trusted
from queenly.notation.style import SOLVER_FORMATS, Style, cannot_hold
from queenly.notation.writer import Writer

MAX_DEFAULT_GRID = 64

# These refuse some sizes or rules, whatever the queens are.
_LIMITED_FORMATS = ("grid", "leetcode", *SOLVER_FORMATS)

Item = TypeVar("Item")


class _Writable(Exception):
    pass


def default_format(size: int, when_large: str = "columns") -> str:
    """The format when none is asked for: a grid, as long as one fits a screen."""
    return "grid" if size <= MAX_DEFAULT_GRID else when_large


def check_writable(board: Board, style: Style, place: int | None = None) -> None:
    """Refuse a format that can't hold this board's solutions, before any work goes into them."""

    def stop(_text: str) -> NoReturn:
        raise _Writable

    if style.notation in SOLVER_FORMATS and checked_place(board, place) is not None:
        raise cannot_hold(style.notation, "a solution that leaves rows empty", "json")
    if style.notation in _LIMITED_FORMATS:
        with suppress(_Writable):
            Writer(stop, style).add(
                trusted(board.size, Squares.of([(0, 0)]), rules=rules_of(board))
            )


@contextmanager
def until_error(kind: type[Exception], items: Iterable[Item]) -> Iterator[Iterator[Item]]:
    """Give the items that come before such an error, and raise it only when the block ends.

    Boards that are written within the block then still make a whole document.
    """
    errors: list[Exception] = []

    def before_it() -> Generator[Item, None, None]:
        try:
            yield from items
        except kind as error:
            errors.append(error)

    with closing(before_it()) as some:
        yield some
    if errors:
        raise errors[0]


def write_boards(boards: Iterable[Board], style: Style, *, numbered: bool = False) -> int:
    """Write one document of these boards, each as soon as it comes, and return their number."""
    writer = Writer(sys.stdout.write, style, numbered)
    for board in boards:
        writer.add(board)
        sys.stdout.flush()
    writer.close()
    return writer.count


def write_batches(
    batches: Iterable[Boards | list[Board]], style: Style, *, numbered: bool = False
) -> int:
    """Write one document of solutions that come in bulk, and return their number."""
    writer = Writer(sys.stdout.write, style, numbered)
    for batch in batches:
        if isinstance(batch, Boards):
            writer.add_batch(batch)
        else:
            for board in batch:
                writer.add(board)
        sys.stdout.flush()
    writer.close()
    return writer.count
