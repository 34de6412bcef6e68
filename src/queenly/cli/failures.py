"""Tells a lack of memory, which comes in many disguises, from bad input and from our own bugs."""

import errno
import math

from queenly.machine import address_limit, spare_addresses

# A library that is refused memory may raise any error at all. The largest request that one makes
# is to load OpenBLAS, so with less than this to spare, an unexplained error is put down to memory.
LITTLE_MEMORY = 64 * 2**20


def is_lack_of_memory(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, comes from memory that was refused."""
    match error:
        case None | TimeoutError() | ModuleNotFoundError():
            return False
        case MemoryError() | OSError(errno=errno.ENOMEM):
            return True
        case ImportError() | OSError(errno=None) if spare_addresses() < LITTLE_MEMORY:
            return True
    return is_lack_of_memory(error.__cause__ or error.__context__)


def out_of_memory() -> str:
    limit = address_limit()
    if limit == math.inf:
        return "out of memory."
    return f"out of memory: ulimit allows this process {limit / 2**20:,.0f} MB."


def unexpected(error: BaseException) -> str:
    """One line on an error that is neither the input's fault nor a known failure of the machine."""
    if spare_addresses() < LITTLE_MEMORY:
        return out_of_memory()
    while isinstance(error.__cause__, ImportError):  # NumPy wraps the cause in a page of advice.
        error = error.__cause__
    if isinstance(error, ImportError):
        return f"a library can't be loaded: {' '.join(str(error).split()).rstrip('.')}."
    return f"a bug in queenly: {error!r}"
