"""Exit statuses, and the two ways in which a command speaks on standard error."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from queenly.errors import with_flags

YES = 0
NO = 1  # Only ever a proved "no", never a crash.
BAD_INPUT = 2
UNKNOWN = 3
FAILURE = 4
INTERRUPTED = 130
CLOSED_PIPE = 141
TERMINATED = 143


class Terminated(KeyboardInterrupt):
    """SIGTERM, raised in the main thread so that it unwinds just as Ctrl-C does."""


@contextmanager
def guarded() -> Iterator[None]:
    """Within it, a library that ends the process ends it with `FAILURE`, and never with `NO`."""
    from queenly._native.exits import guard, release

    guard(FAILURE, "Error: a library ended the program, most likely for lack of memory.\n")
    try:
        yield
    finally:
        release()


def say_note(message: object) -> None:
    print(f"Note: {with_flags(message)}", file=sys.stderr, flush=True)


def say_error(message: object) -> None:
    print(f"Error: {with_flags(message)}", file=sys.stderr, flush=True)


def describe_os_error(error: OSError) -> str:
    is_worded_by_windows = getattr(error, "winerror", None)  # In the user's language.
    cause = os.strerror(error.errno) if is_worded_by_windows and error.errno else error.strerror
    cause = cause or str(error)
    return f"{error.filename}: {cause}." if error.filename else f"{cause}."
