"""How many threads a count may use, given the memory that each needs."""

from queenly.counting.kernels.budget import THREAD_ADDRESSES
from queenly.errors import MachineError, note
from queenly.machine import cores, spare_addresses, spare_memory


def threads_that_fit(need: int) -> float:
    """How many threads have room, if each needs so many bytes."""
    return _threads_within(spare_memory(), spare_addresses(), need)


def threads_for(need: int, asked: int | None = None) -> int:
    """How many threads may run, if each needs so many bytes: as asked, if memory allows."""
    wanted = asked or cores()
    memory, addresses = spare_memory(), spare_addresses()
    spare = min(memory, addresses)
    if spare < need:
        raise MachineError(
            f"this count needs {_megabytes(need)} of memory for one thread, "
            f"but this process may take only {_megabytes(spare)} more."
        )
    threads = max(int(min(wanted, _threads_within(memory, addresses, need))), 1)
    if threads < wanted:
        note(
            f"using {threads} of {wanted} threads: each needs {_megabytes(need)} of memory, "
            f"and this process may take only {_megabytes(spare)} more."
        )
    return threads


def _threads_within(memory: float, addresses: float, need: int) -> float:
    return min(memory / need, addresses / (need + THREAD_ADDRESSES))


def _megabytes(amount: float) -> str:
    return f"{max(amount, 0) / 1e6:,.0f} MB"
