"""A sorted set of squares, packed so that ten million of them take 40 MB."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

if TYPE_CHECKING:
    from numpy.typing import NDArray

Square = tuple[int, int]
Native = bytes  # Numbers on their way to or from C++, which sees a span of `int32_t`.

ITEM_BYTES = array("i").itemsize


def as_native(numbers: Iterable[int]) -> Native:
    return array("i", numbers).tobytes()


def as_numbers(native: Native) -> Sequence[int]:
    """The numbers that native code has packed, as a view that copies nothing."""
    return memoryview(native).cast("i")


def pack_array(numbers: NDArray[Any]) -> bytes:
    return numbers.astype("i", copy=False).tobytes()


def unpack_array(packed: bytes) -> NDArray[Any]:
    import numpy

    return numpy.frombuffer(packed, "i")


class Squares(Sequence[Square]):
    """A read-only sequence of distinct `(row, column)` pairs, in row order.

    `packed_rows` is empty exactly when square i is in row i, so equal sets have equal bytes.
    """

    __slots__ = ("packed_columns", "packed_rows")

    def __init__(self, packed_columns: bytes = b"", packed_rows: bytes = b"") -> None:
        self.packed_columns = packed_columns
        self.packed_rows = packed_rows

    @classmethod
    def from_sorted(cls, rows: Sequence[int], columns: Sequence[int]) -> Squares:
        one_a_row = all(row == index for index, row in enumerate(rows))
        return cls(as_native(columns), b"" if one_a_row else as_native(rows))

    @classmethod
    def of(cls, squares: Iterable[Square]) -> Squares:
        ordered = sorted(set(squares))
        return cls.from_sorted([row for row, _ in ordered], [column for _, column in ordered])

    @classmethod
    def from_native(cls, rows: Native, columns: Native) -> Squares:
        """The squares with these rows and columns, in row order. No rows: square i is in row i."""
        one_a_row = all(row == index for index, row in enumerate(as_numbers(rows)))
        return cls(columns, b"" if one_a_row else rows)

    @classmethod
    def from_mask(cls, mask: NDArray[Any]) -> Squares:
        """The squares at which a two-dimensional array is true."""
        return cls.from_native(*map(pack_array, mask.nonzero()))

    @property
    def native(self) -> tuple[Native, Native]:
        """The rows and the columns, as `from_native` takes them."""
        return self.packed_rows, self.packed_columns

    def array(self) -> NDArray[Any]:
        """A new array of 64-bit integers, with a `(row, column)` for each square."""
        import numpy

        rows = unpack_array(self.packed_rows) if self.packed_rows else numpy.arange(len(self))
        return numpy.stack([rows, unpack_array(self.packed_columns)], axis=1, dtype=numpy.int64)

    def in_row(self, row: int) -> range:
        """The indices of the squares in this row."""
        return range(bisect_left(self.rows, row), bisect_left(self.rows, row + 1))

    def first(self, count: int) -> Squares:
        """The first `count` squares, without a loop over them."""
        end = count * ITEM_BYTES
        return Squares.from_native(self.packed_rows[:end], self.packed_columns[:end])

    def spliced(self, start: int, stop: int, *squares: Square) -> Squares:
        """A copy with `squares` in place of those from `start` to `stop`. They keep row order."""
        rows, columns = [row for row, _ in squares], [column for _, column in squares]

        def splice(packed: bytes, numbers: list[int]) -> bytes:
            return packed[: start * ITEM_BYTES] + as_native(numbers) + packed[stop * ITEM_BYTES :]

        new_columns = splice(self.packed_columns, columns)
        if rows == list(self.rows[start:stop]):
            return Squares(new_columns, self.packed_rows)
        return Squares.from_native(
            splice(self.packed_rows or as_native(self.rows), rows), new_columns
        )

    @property
    def rows(self) -> Sequence[int]:
        return as_numbers(self.packed_rows) if self.packed_rows else range(len(self))

    @property
    def columns(self) -> Sequence[int]:
        return as_numbers(self.packed_columns)

    def __len__(self) -> int:
        return len(self.packed_columns) // ITEM_BYTES

    def __iter__(self) -> Iterator[Square]:
        return zip(self.rows, self.columns, strict=True)

    @overload
    def __getitem__(self, index: int) -> Square: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Square, ...]: ...
    def __getitem__(self, index: int | slice) -> Square | tuple[Square, ...]:
        if isinstance(index, slice):
            return tuple(zip(self.rows[index], self.columns[index], strict=True))
        return self.rows[index], self.columns[index]

    def __contains__(self, square: object) -> bool:
        if not isinstance(square, tuple):
            return False
        index = bisect_left(self, square)
        return index < len(self) and self[index] == square

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Squares):
            same_rows = self.packed_rows == other.packed_rows
            return same_rows and self.packed_columns == other.packed_columns
        if isinstance(other, tuple | list):
            return len(self) == len(other) and list(self) == list(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type[Squares], tuple[bytes, bytes]]:
        return Squares, (self.packed_columns, self.packed_rows)

    def __repr__(self) -> str:
        if len(self) <= 256:
            return repr(list(self))
        return f"[{', '.join(map(repr, self[:4]))}, ... {len(self) - 4:,} more]"


NO_SQUARES = Squares()
