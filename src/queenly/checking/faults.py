"""What keeps a board from being a solution."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice

from queenly._native import board as native
from queenly.board import Board, Square, is_full
from queenly.notation.records import Reading, Readings

SHOWN = 5  # Of each kind of fault; the rest are counted.


@dataclass(frozen=True)
class Faults:
    """Conflicts and empty rows are the first few."""

    conflict_count: int = 0
    conflicts: Sequence[tuple[Square, Square]] = ()
    empty_row_count: int = 0
    empty_rows: Sequence[int] = ()
    on_blocked: Sequence[Square] = ()
    not_kept: Sequence[Square] = ()  # The instance's queens that the board lacks.
    wanted_size: int | None = None  # Set where the board has another.

    def fails(self, partial: bool = False) -> bool:
        is_unfinished = self.empty_row_count and not partial
        is_off_instance = self.on_blocked or self.not_kept or self.wanted_size
        return bool(self.conflict_count or is_unfinished or is_off_instance)


NO_FAULTS = Faults()


def find_faults(board: Board, instance: Board | None = None) -> Faults:
    queens, pairs = board.queens, board.conflict_count()
    found = native.first_conflicts(board.size, *queens.native, SHOWN) if pairs else []
    conflicts = [(queens[one], queens[other]) for one, other in found]
    if instance and instance.size != board.size:
        return Faults(pairs, conflicts, wanted_size=instance.size)
    rows = range(board.size) if is_full(board) else set(queens.rows)
    empty_rows = (row for row in range(board.size) if row not in rows)
    blocked = {*board.blocked, *(instance.blocked if instance else ())}
    return Faults(
        pairs,
        conflicts,
        board.size - len(rows),
        list(islice(empty_rows, min(SHOWN, board.size - len(rows)))),
        [square for square in queens if square in blocked] if blocked else (),
        [square for square in instance.queens if square not in queens] if instance else (),
    )


def sifted(item: Reading | Readings, instance: Board | None) -> Iterator[Reading | Readings]:
    """The same boards in order. Those that stay in batches are solutions of the instance."""
    if isinstance(item, Reading):
        yield item
        return
    count, start = len(item.lines), 0
    suspects: Iterable[int] = range(count)
    if instance is None or instance == Board(item.size):
        suspects = compress(suspects, item.boards.conflict_counts())
    for index in chain(suspects, [count]):
        if start < index:
            yield item.part(start, index)
        if index < count:
            yield item.reading(index)
        start = index + 1
