"""How large a CPU's batches are, and how its threads share out the machine's memory."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import comb
from threading import Lock
from typing import Generic, NamedTuple, TypeVar

from queenly._native import counting as native
from queenly.counting.division import Division
from queenly.counting.division.necklaces import Necklaces
from queenly.machine import cores, spare_addresses, spare_memory

# The even halves of one native call. More of them share more filters, and hold more tables.
NECKLACES_AT_ONCE = 200
ROW_SETS_AT_ONCE = 48
ROW_SETS_BATCHED_FROM = 25  # Rows to fill. With fewer, one block has enough even halves.

# Of the memory that is free once each thread has the least that it needs.
TABLES_SHARE = 0.4
LISTS_SHARE = 0.25  # For the lists of one block, or of one section of necklaces.
MOST_LIST_BYTES = 3e9

TABLES_OF_A_NECKLACE, TABLES_OF_A_ROW_SET = 6, 3
# That is a batch's average. One whose light rows are all neighbours holds all its tallies at once.
MOST_TABLES_OF_A_NECKLACE = 11
# A thread's sliced lists and scratch space, for boards with up to so many rows to fill.
WORKING_MEGABYTES = {14: 10, 20: 30, 22: 50, 24: 100, 26: 200, 32: 500}
# Address space that a thread takes beyond its data: a stack, and an arena of glibc's malloc.
THREAD_ADDRESSES = 72 * 2**20

Native = TypeVar("Native", bound=native.Block | native.Necklaces)


def table_bytes(halves: int) -> int:
    """The bytes of a table of 16-bit cells, with a row and a column for each of so many halves."""
    return 2 * halves**2


def least_bytes(division: Division) -> int:
    """What a thread needs to count one even half at a time, with no list kept."""
    rows, width = division.free_rows, (division.free_rows + 1) // 2
    tables = MOST_TABLES_OF_A_NECKLACE if isinstance(division, Necklaces) else TABLES_OF_A_ROW_SET
    working = next(each for most, each in WORKING_MEGABYTES.items() if rows <= most)
    return 10**6 * working + tables * table_bytes(comb(width, width // 2))


class Budget(NamedTuple):
    """What a count may use beyond the least. It changes the speed, and never a sum."""

    list_bytes: float  # Shared by the threads.
    table_bytes: float  # For each thread.

    @classmethod
    def of(cls, division: Division, threads: int, processes: int) -> "Budget":
        spare = min(spare_memory(), spare_addresses() - threads * THREAD_ADDRESSES)
        free = max(spare - threads * least_bytes(division), 0)
        # The cores that this count leaves may be running others.
        return cls(LISTS_SHARE * free / processes, TABLES_SHARE * free / max(threads, cores()))


@dataclass
class _Loan(Generic[Native]):
    native: Native
    list_bytes: float
    users: int = 0


class Shelf(Generic[Native]):
    """The native objects that threads share. The latest stays, and any other while it is in use.

    Between them, they keep under twice `list_bytes` of lists, and one workspace for each thread.
    """

    def __init__(self, list_bytes: float) -> None:
        self._list_bytes, self._lock = list_bytes, Lock()
        self._loans: dict[Hashable, _Loan[Native]] = {}

    @contextmanager
    def borrow(self, key: Hashable, make: Callable[[float], Native]) -> Iterator[Native]:
        """`make(list_bytes)` is called if the shelf has nothing for this key."""
        with self._lock:
            if key not in self._loans:
                self._loans = {name: each for name, each in self._loans.items() if each.users}
                lent = sum(each.list_bytes for each in self._loans.values())
                room = min(self._list_bytes - lent / 2, MOST_LIST_BYTES)
                self._loans[key] = _Loan(make(room), room)
            loan = self._loans[key]
            loan.users += 1
            for other in self._loans.values():
                if other is not loan:
                    other.native.free_idle_workspaces()
        try:
            yield loan.native
        finally:
            with self._lock:
                loan.users -= 1
                if not loan.users and key != next(reversed(self._loans)):
                    del self._loans[key]
