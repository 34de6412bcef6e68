"""What a caller asks of a count, checked before any work starts."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from queenly.board import Board, is_empty, require_classic
from queenly.counting.division import MAX_SIZE
from queenly.counting.division.schemes import check_scheme
from queenly.counting.division.shards import Shard
from queenly.errors import QueenlyError, argument, integer, shown
from queenly.machine import checked_threads

if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor

MAX_SHARDS = 10**6


@dataclass(frozen=True)
class Request:
    """The arguments of `count` and `count_shard`, for a board with the classic rules."""

    board: Board
    unique: bool = False
    threads: int | None = None
    kernel: str | None = None
    scheme: str | None = None
    chunk: int | None = None
    shard: Shard | None = None
    checkpoint: str | os.PathLike[str] | None = None
    executor: Executor | None = None
    scheduler: str | None = None
    limit: int | None = None
    timeout: float | None = None

    def __post_init__(self) -> None:
        require_classic(self.board, "a count by pieces")
        checks: dict[str, Callable[[object], object]] = {
            "threads": checked_threads,
            "kernel": partial(checked_name, "kernel"),
            "scheme": partial(checked_name, "scheme"),
            "chunk": partial(integer, what="a chunk"),
            "shard": checked_shard,
            "limit": _checked_limit,
        }
        for name, checked in checks.items():
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, checked(value))
        if self.checkpoint is not None:
            checked_path(self.checkpoint)
        if self.executor is not None:
            _check_executor(self.executor)
        if reason := self._contradiction():
            raise QueenlyError(reason)
        if self.scheme is not None:
            check_scheme(self.board, self.chunk, self.scheme)

    @property
    def is_empty(self) -> bool:
        return is_empty(self.board)

    @property
    def path(self) -> str | None:
        """The name of the checkpoint, if there is one."""
        return None if self.checkpoint is None else os.fsdecode(self.checkpoint)

    @property
    def is_remote(self) -> bool:
        return self.executor is not None or self.scheduler is not None

    @property
    def needs_pieces(self) -> bool:
        choices = self.checkpoint, self.kernel, self.scheme, self.chunk
        return self.is_remote or any(choice is not None for choice in choices)

    @property
    def enough(self) -> float:
        """The solutions that settle the answer. A class under symmetry has at most eight."""
        return math.inf if self.limit is None else self.limit * (8 if self.unique else 1)

    def _contradiction(self) -> str | None:
        size, unique, shard = self.board.size, argument("unique", True), argument("shard")
        if size > MAX_SIZE and self.is_empty and self.limit is None:
            return (
                f"an empty board counts from size 1 to {MAX_SIZE}, not {size:,}. With "
                + argument("limit")
                + ", any size does."
            )
        if size > MAX_SIZE and self.needs_pieces:
            return (
                f"a board of size {size:,} is counted by search: a checkpoint, a cluster, a "
                f"chunk, a scheme or a kernel serves boards up to size {MAX_SIZE}."
            )
        if self.unique and not self.is_empty:
            return "unique needs an empty board: queens and blocked squares break symmetry."
        if self.chunk is not None and not self.is_empty:
            return argument("chunk") + " needs an empty board."
        if self.unique and (self.chunk is not None or self.shard):
            parts = argument("chunk") + " or " + shard
            return unique + " needs the whole count, so it can't go with " + parts + "."
        if self.shard and self.limit is not None:
            return shard + " gives no total, so it can't go with " + argument("limit") + "."
        if self.shard and self.checkpoint is None:
            return shard + " needs " + argument("checkpoint") + " with a file to hold its share."
        if self.threads is not None and self.is_remote:
            return "an executor or a cluster has its own workers, so it can't go with threads."
        return None


def checked_shard(shard: object) -> Shard:
    if not isinstance(shard, tuple) or len(shard) != 2:
        raise TypeError(f"a shard must be a pair (I, K), not {shown(shard)}.")
    number, of = (integer(each, "each part of a shard") for each in shard)
    if not 0 <= number < of <= MAX_SHARDS:
        raise QueenlyError(
            f"a shard is I of K, with I from 0 to K - 1 and K up to {MAX_SHARDS:,}, "
            f"not {shown(number)} of {shown(of)}."
        )
    return Shard(number, of)


def _checked_limit(limit: object) -> int:
    from queenly.search.limited import checked_limit

    return checked_limit(limit)


def checked_name(what: str, name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a {what} must be a name, not {shown(name)}.")
    return name


def checked_path(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"a checkpoint must be a path, not {shown(path)}.")
    name = os.fsdecode(path)
    if name == "-" or "\0" in name or not os.path.basename(name):
        raise QueenlyError(f"a checkpoint needs the name of a file, not {name!r}.")
    return name


def _check_executor(executor: object) -> None:
    from concurrent.futures import Executor

    if not isinstance(executor, Executor):
        raise TypeError(
            f"an executor must be a concurrent.futures.Executor, not {type(executor).__name__}. "
            "A Dask client gives one with client.get_executor(pure=False)."
        )
