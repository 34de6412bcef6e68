"""Finds a subcommand, runs it, and turns its end into an exit status.

Subcommand NAME is `command` in the module `queenly.cli.commands.NAME`. It returns its exit
status, or `None` for 0. Notes added to an exception with `add_note` are printed after its
message.
"""

import errno
import gc
import io
import os
import re
import signal
import sys
import warnings
from importlib import import_module
from itertools import pairwise
from pkgutil import iter_modules
from typing import NoReturn

import click

from queenly import __version__
from queenly.cli import commands, exits, failures
from queenly.errors import MachineError, QueenlyError, QueenlyWarning

_TEXT_OPTIONS = "--queen", "--blocked", "--title", "--caption"  # Their * is never a wildcard.


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> "list[str]":
        return sorted(module.name for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="queenly")
def group() -> None:
    """List, count, complete, check and draw placements of n queens.

    A TARGET is a size (8), a board written inline ("b4 d5"), a file, or - for standard input.
    """
    gc.freeze()  # What the imports made is here to stay, so no collection need look at it.
    gc.enable()


def run_and_exit() -> NoReturn:
    signal.signal(signal.SIGTERM, _terminate)
    # Nothing here multiplies large matrices, and each of OpenBLAS's threads reserves 40 MB.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    warnings.simplefilter("always", QueenlyWarning)
    warnings.showwarning = lambda message, *_, **__: exits.say_note(message)
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # Closed by the shell, with >&-.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would give a file or a pipe its old code page, which has no ♛.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        with exits.guarded():
            status = _run()
        sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        status = _report(error)
        _flush_or_discard_output()
    gc.freeze()  # Spares a last collection, which is a tenth of a short command.
    sys.exit(status)


def _run() -> int:
    if instruction := os.environ.get("_QUEENLY_COMPLETE"):
        from queenly.cli.completion import complete

        return complete(group, instruction)
    # Not `group.main`, which would turn Ctrl-C and a closed pipe into exit status 1.
    try:
        with group.make_context("queenly", _arguments() or ["--help"]) as context:
            return group.invoke(context) or exits.YES
    except click.exceptions.Exit as done:
        return done.exit_code


def _arguments() -> "list[str]":
    """Windows shells leave wildcards to the program, which can't see if they stood in quotes."""
    if sys.platform != "win32":
        return sys.argv[1:]
    words = []
    for before, word in pairwise(sys.argv):
        words += [word] if before in _TEXT_OPTIONS else _expanded(word)
    return words


def _expanded(word: str) -> "list[str]":
    """The files that match, or else the word. To Windows, a bracket is only a bracket."""
    from glob import glob

    has_wildcard = "*" in word or "?" in word
    return (sorted(glob(word.replace("[", "[[]"))) if has_wildcard else []) or [word]


def _terminate(*_: object) -> NoReturn:
    raise exits.Terminated


def _report(error: BaseException) -> int:
    try:
        status, message = _classify(error)
    except MemoryError:
        status, message = exits.FAILURE, "out of memory."
    try:
        if message:
            exits.say_error(message)
        for advice in getattr(error, "__notes__", ()):
            exits.say_note(advice)
    except (OSError, MemoryError):
        pass  # Nothing can be said, but the status still tells.
    return status


def _classify(error: BaseException) -> tuple[int, str]:
    match error:
        case exits.Terminated():
            return exits.TERMINATED, ""
        case KeyboardInterrupt():
            return exits.INTERRUPTED, ""
        case OSError() if _is_closed_pipe(error):
            return exits.CLOSED_PIPE, ""
        case MachineError():
            return exits.FAILURE, str(error)
        case _ if failures.is_lack_of_memory(error):
            return exits.FAILURE, failures.out_of_memory()
        case click.NoSuchOption() if re.match(r"-\d", error.option_name):
            given = next(word for word in sys.argv[1:] if word.startswith(error.option_name))
            return exits.BAD_INPUT, f'"{given}" is negative: sizes start at 1, and columns at 0.'
        case click.ClickException():
            return exits.BAD_INPUT, error.format_message()
        case QueenlyError():
            return exits.BAD_INPUT, str(error)
        case TimeoutError():
            return exits.UNKNOWN, str(error)
        case OSError():
            return exits.BAD_INPUT, exits.describe_os_error(error)
        case _:
            return exits.FAILURE, failures.unexpected(error)


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None  # With a name, it is the name that Windows refuses.
    return isinstance(error, BrokenPipeError)


def _flush_or_discard_output() -> None:
    """Python flushes once more as it exits, and would complain of a closed pipe or a full disk."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
