"""What a search yields: each of its steps, without the board, which `replay.py` works out."""

from collections.abc import Generator, Iterator
from typing import Any, TypeAlias

from queenly.board import Square

Event: TypeAlias = tuple[str, Square | None, dict[str, Any]]
Steps: TypeAlias = Iterator[Event]

# For each empty row, the columns that its queen may still take.
Left: TypeAlias = dict[int, list[int]]
Narrowing: TypeAlias = Generator[Event, None, Left]


def step(kind: str, square: Square | None = None, **details: Any) -> Event:
    """Make an event. Its `details` are named as the attributes of `Step`."""
    return kind, square, details
