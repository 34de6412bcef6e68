"""The seed behind a file of random boards, without which the file could never be made again."""

import os

from queenly import __version__
from queenly.cli.exits import say_note

MAX_DRAWN_SEED = 10**9  # Short enough to copy from paper.


def seed_for_file(seed: int | None) -> int:
    """The user's seed, or else a fresh one, which a note then gives."""
    if seed is None:
        seed = int.from_bytes(os.urandom(8)) % MAX_DRAWN_SEED
        say_note(f"seed {seed}")
    return seed


def imprint(seed: int) -> str:
    """The small print for a file. It names the release, since a seed holds only within one."""
    return f"queenly {__version__}, seed {seed}"
