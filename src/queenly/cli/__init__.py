"""The `queenly` command. `frame` finds a subcommand in `commands`, and runs it."""

import gc
from typing import NoReturn


def main() -> NoReturn:
    # Imports make many objects and little garbage, and to search them for it takes a twentieth of a
    # short command. `frame.group` turns collection on again, once the subcommand is loaded.
    gc.disable()
    from queenly.cli.frame import run_and_exit

    run_and_exit()
