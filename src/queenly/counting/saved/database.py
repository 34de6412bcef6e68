"""A checkpoint as a SQLite file: recognising one, transactions that wait, and errors in words.

Only SQLite ever opens the file. On POSIX, closing a file drops every lock that the process holds on
it, such as another thread's in mid-commit, and SQLite alone knows when a close is safe.
"""

import errno
import os
import sqlite3
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from queenly.counting.saved.locking import check_locks
from queenly.errors import QueenlyError

SQLITE_MAGIC = b"SQLite format 3\0"
APPLICATION_ID = int.from_bytes(b"Qnly")
HEADER_BYTES = 100
PATIENCE_SECONDS = 600  # For some other program that keeps the file locked.
SUSPICIOUS_SECONDS = 1  # A file that is locked for so long may be on a disk that has no locks.

# Without it, macOS leaves a commit in the drive's cache, where a power cut loses or tears it.
FULL_SYNC = "PRAGMA fullfsync = ON"

Result = TypeVar("Result")


def format_of(path: str) -> int:
    """The number of a checkpoint's format. Any other file is refused, and left as it is."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise QueenlyError(f"{path} is not a file, so it can't be a checkpoint.")
    if not status.st_size:
        raise QueenlyError(f"{path} is empty, so it is not a checkpoint. Remove it to start anew.")
    if status.st_size < HEADER_BYTES and is_database(path):
        raise damaged(path, "it is cut short")
    application, version = _header(path) or (0, 0)
    if application != APPLICATION_ID or version <= 0:
        raise QueenlyError(f"{path} is not a queenly checkpoint.")
    return version


def is_database(path: str) -> bool:
    """Whether this is a SQLite file, or the start of one."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode) or not status.st_size:
        return False
    if status.st_size < HEADER_BYTES:  # Nobody is using so short a file as a database.
        return starts_a_database(Path(path).read_bytes())
    return _header(path) is not None


def starts_a_database(data: bytes) -> bool:
    return bool(data) and SQLITE_MAGIC.startswith(data[: len(SQLITE_MAGIC)])


def _header(path: str) -> tuple[int, int] | None:
    """A database's application and version. An ordinary connection might change a foreign one."""
    if not os.access(path, os.R_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    address = _address(Path(path).resolve(), "mode=ro&immutable=1")
    with plain_errors(path), closing(sqlite3.connect(address, uri=True)) as database:
        # This lets it read a file that is shorter than its header says, as one is in mid-commit.
        database.execute("PRAGMA writable_schema = ON")
        try:
            [(application,)] = database.execute("PRAGMA application_id")
            [(version,)] = database.execute("PRAGMA user_version")
        except sqlite3.DatabaseError as error:
            if _code(error) != sqlite3.SQLITE_NOTADB:
                raise
            return None
    return application, version


def transact(
    path: str,
    file: Path,
    action: Callable[[sqlite3.Connection], Result],
    patience: float = PATIENCE_SECONDS,
) -> Result:
    """Do the action in one transaction on `file`, whose name in messages is `path`."""
    # Even a reader asks for "rw", to roll back what a killed writer left half done. SQLite falls
    # back on reading where it may not write.
    address, start, has_locks = _address(file, "mode=rw"), time.monotonic(), False
    with plain_errors(path):
        while True:
            try:
                with closing(sqlite3.connect(address, uri=True, timeout=0.1)) as database:
                    # Damaged text then fails the checksum of its own row, and not the whole query.
                    database.text_factory = lambda data: data.decode(errors="replace")
                    database.execute(FULL_SYNC)
                    database.execute("BEGIN")
                    result = action(database)
                    database.commit()
                    return result
            except sqlite3.OperationalError as error:
                # Waiting here, and not inside SQLite, lets Ctrl-C through.
                waited = time.monotonic() - start
                if _code(error) != sqlite3.SQLITE_BUSY or waited > patience:
                    raise
            if waited >= SUSPICIOUS_SECONDS and not has_locks:
                check_locks(path)
                has_locks = True
            time.sleep(0.01)


def _address(file: Path, options: str) -> str:
    return f"file:{quote(os.fsencode(file))}?{options}"


@contextmanager
def plain_errors(path: str) -> Iterator[None]:
    """Turn SQLite's errors into an `OSError` that names the cause, or into news of damage."""
    try:
        yield
    except (sqlite3.Error, UnicodeError) as error:
        number, cause = {
            sqlite3.SQLITE_FULL: (errno.ENOSPC, "can't be written: the disk is full"),
            sqlite3.SQLITE_READONLY: (errno.EROFS, "can't be written: it or its disk is read-only"),
            sqlite3.SQLITE_IOERR: (errno.EIO, "the disk failed, or a quota is used up"),
            sqlite3.SQLITE_CANTOPEN: (errno.EIO, "can't be opened, or its folder is read-only"),
            sqlite3.SQLITE_BUSY: (errno.EBUSY, "a program keeps it locked, or its disk can't lock"),
        }.get(_code(error), (0, ""))
        if number:
            raise OSError(number, cause, path) from None
        raise damaged(path, f"it is cut short or overwritten ({error})") from None


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def damaged(path: str, how: str) -> QueenlyError:
    return QueenlyError(f"{path} is damaged: {how}. Restore it from a copy.")
