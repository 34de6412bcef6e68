"""Many full boards in one block of memory, as native code makes and takes them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from queenly._native import board as native
from queenly.board import conflicts
from queenly.board.position import Board, trusted
from queenly.board.rules import QUEENS, Rules
from queenly.board.squares import ITEM_BYTES, NO_SQUARES, Native, Squares, unpack_array

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Boards(Sequence[Board]):
    """Boards of one size and one set of rules, each with a queen in every row and none blocked.

    `native` is their columns, board after board. They are trusted to lie on the board.
    """

    __slots__ = ("native", "rules", "size")

    def __init__(self, size: int, native: Native = b"", rules: Rules = QUEENS) -> None:
        self.size, self.native, self.rules = size, native, rules

    @classmethod
    def of(cls, size: int, boards: Iterable[Board], rules: Rules = QUEENS) -> Boards:
        """The queens of these boards, which must be full."""
        return cls(size, b"".join(board.queens.packed_columns for board in boards), rules)

    def array(self) -> NDArray[Any]:
        """A read-only array with a row of columns for each board. Nothing is copied."""
        return unpack_array(self.native).reshape(len(self), self.size)

    def conflict_counts(self) -> list[int]:
        """The `conflict_count()` of each board."""
        if self.rules.regions:
            return [board.conflict_count() for board in self]
        if self.rules is not QUEENS:
            return conflicts.counts(self.size, self.rules, self.native)
        return native.conflict_counts(self.size, self.native)

    def __len__(self) -> int:
        return len(self.native) // (self.size * ITEM_BYTES)

    def __iter__(self) -> Iterator[Board]:
        size, columns, rules, width = self.size, self.native, self.rules, self.size * ITEM_BYTES
        for start in range(0, len(columns), width):
            yield trusted(size, Squares(columns[start : start + width]), NO_SQUARES, rules)

    @overload
    def __getitem__(self, index: int) -> Board: ...
    @overload
    def __getitem__(self, index: slice) -> Boards: ...
    def __getitem__(self, index: int | slice) -> Board | Boards:
        chosen, width = range(len(self))[index], self.size * ITEM_BYTES
        if isinstance(chosen, int):
            return from_native(self.native[chosen * width : (chosen + 1) * width], self.rules)
        if chosen.step != 1:
            return Boards.of(self.size, (self[each] for each in chosen), self.rules)
        return Boards(
            self.size, self.native[chosen.start * width : chosen.stop * width], self.rules
        )


def from_native(columns: Native, rules: Rules = QUEENS) -> Board:
    """The full board with these columns, which are trusted to lie on it."""
    return trusted(len(columns) // ITEM_BYTES, Squares(columns), NO_SQUARES, rules)
