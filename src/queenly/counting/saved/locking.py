"""One writer for a file: a lock beside it, which the system lets go when its process dies."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from queenly.errors import QueenlyError

if TYPE_CHECKING:
    from filelock import BaseFileLock

_NO_LOCKS = errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.EINVAL


@contextmanager
def sole_writer(path: str) -> Iterator[None]:
    name = os.path.realpath(path) + ".lock"
    try:
        os.stat(os.path.dirname(name))  # Or filelock would make the folder.
        lock = _acquired(name)
        if lock is None and not _can_lock(f"{name}-{os.urandom(16).hex()}"):
            raise OSError(errno.ENOLCK, "even a new file seems locked")
    except OSError as error:
        if error.errno in _NO_LOCKS:
            _remove(name)
            raise _no_locks(path) from None
        raise OSError(error.errno, f"can't be written: {error.strerror}", path) from None
    if lock is None:
        raise QueenlyError(
            f"{path} is in use by another count. Wait for that one, or give this one its own file."
        )
    try:
        yield
    finally:
        _remove(name)  # While it is held, so that the next writer locks a new file.
        lock.release()


def check_locks(path: str) -> None:
    """Refuse a file on a file system with no locks, which SQLite takes for ever to be busy.

    It tries a scratch file beside it: closing the file itself would drop this process's locks.
    """
    if sys.platform != "win32":
        import fcntl
        from tempfile import TemporaryFile

        folder = os.path.dirname(os.path.realpath(path))
        try:
            scratch = TemporaryFile(dir=folder)  # noqa: SIM115
        except OSError:
            return  # The folder is read-only, so there is no telling.
        with scratch:
            try:
                fcntl.lockf(scratch, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except OSError:
                raise _no_locks(path) from None


def _acquired(name: str) -> "BaseFileLock | None":
    """The lock, or `None` if another has it. A forked child does not inherit it."""
    from filelock import FileLock, Timeout

    lock = FileLock(name, blocking=False, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def _can_lock(name: str) -> bool:
    lock = _acquired(name)
    _remove(name)
    if lock:
        lock.release()
    return lock is not None


def _remove(name: str) -> None:
    with suppress(OSError):  # Windows can't remove an open file, and one that stays does no harm.
        if os.path.getsize(name) == 0:
            os.remove(name)


def _no_locks(path: str) -> OSError:
    advice = "Keep the checkpoint on another, or mount this one with locks (on Lustre, with flock)"
    return OSError(errno.ENOLCK, f"its file system has no locks. {advice}", path)
