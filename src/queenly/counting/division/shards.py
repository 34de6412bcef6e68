"""Shards: fixed shares of a count's pieces, for machines that never talk to each other."""

from collections.abc import Iterator
from typing import NamedTuple


class Shard(NamedTuple):
    number: int
    of: int

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"

    def pieces(self, count: int) -> Iterator[int]:
        """The shard's share of so many pieces. Costs fall, so shards take turns back and forth."""
        for start in range(0, count, 2 * self.of):
            for piece in (start + self.number, start + 2 * self.of - 1 - self.number):
                if piece < count:
                    yield piece

    def has(self, piece: int) -> bool:
        return piece % (2 * self.of) in (self.number, 2 * self.of - 1 - self.number)


WHOLE = Shard(0, 1)
