"""What keeps a board from being a solution."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice

from queenly.board import Board, Square, first_conflicts, is_classic, is_full, rules_of, trusted
from queenly.notation.records import Item, Reading, Readings

SHOWN = 5  # Of each kind of fault; the rest are counted.


@dataclass(frozen=True)
class Faults:
    """All that is wrong with one board. Of its conflicts and empty rows, only the first few."""

    conflict_count: int = 0
    conflicts: Sequence[tuple[Square, Square]] = ()
    empty_row_count: int = 0
    empty_rows: Sequence[int] = ()
    on_blocked: Sequence[Square] = ()
    not_kept: Sequence[Square] = ()  # The instance's queens that the board lacks.
    mismatch: str = ""  # How its size or its rules differ from the instance's.
    surplus: int = 0  # Its queens, less the number to place, where one is asked for.

    def fails(self, partial: bool = False) -> bool:
        is_unfinished = (self.empty_row_count or self.surplus < 0) and not partial
        is_off_instance = self.on_blocked or self.not_kept or self.mismatch or self.surplus > 0
        return bool(self.conflict_count or is_unfinished or is_off_instance)


NO_FAULTS = Faults()


def as_answer(reading: Reading, instance: Board | None) -> Reading:
    """An answer that states no rules has those of its instance, such as a level's regions."""
    board = reading.board
    if not instance or is_classic(instance) or not is_classic(board) or board.size != instance.size:
        return reading
    ruled = trusted(board.size, board.queens, board.blocked, rules_of(instance))
    return reading._replace(board=ruled)


def find_faults(board: Board, instance: Board | None = None, place: int | None = None) -> Faults:
    if instance and instance.size != board.size:
        return Faults(mismatch=f"its size is {board.size:,}, not {instance.size:,}")
    if instance and instance.rules != board.rules:
        return Faults(mismatch=f"its rules are {board.rules}, not {instance.rules}")
    if instance and instance.regions != board.regions:
        return Faults(mismatch="its regions are not those of the level")
    queens, pairs = board.queens, board.conflict_count()
    may_be_empty = place not in (None, board.size)
    rows = range(board.size) if is_full(board) or may_be_empty else set(queens.rows)
    empty_rows = (row for row in range(board.size) if row not in rows)
    blocked = {*board.blocked, *(instance.blocked if instance else ())}
    return Faults(
        pairs,
        first_conflicts(board, SHOWN) if pairs else [],
        board.size - len(rows),
        list(islice(empty_rows, min(SHOWN, board.size - len(rows)))),
        [square for square in queens if square in blocked] if blocked else (),
        [square for square in instance.queens if square not in queens] if instance else (),
        surplus=len(queens) - (place or 0) if may_be_empty else 0,
    )


def sifted(item: Item, instance: Board | None, place: int | None) -> Iterator[Item]:
    """Split a batch into runs of right boards, and single boards that may be wrong."""
    if not isinstance(item, Readings):
        yield item
        return
    count, start = len(item.lines), 0
    suspects: Iterable[int] = range(count)
    empty = Board(item.boards.size, rules=item.boards.rules.name)
    if instance in (None, empty) and place in (None, empty.size):
        suspects = compress(suspects, item.boards.conflict_counts())
    for index in chain(suspects, [count]):
        if start < index:
            yield item._replace(boards=item.boards[start:index], lines=item.lines[start:index])
        yield from [item.reading(index)] if index < count else ()
        start = index + 1
