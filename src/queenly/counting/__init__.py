"""Counting solutions: pieces of work, running them, and saving and checking their sums."""

from __future__ import annotations

from typing import TYPE_CHECKING

from queenly.board import Board

if TYPE_CHECKING:
    import os
    from collections.abc import Callable
    from concurrent.futures import Executor


def count(
    target: int | tuple[int, int] | Board,
    *,
    unique: bool = False,
    place: int | None = None,
    rules: str | None = None,
    threads: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[float], object] | None = None,
    kernel: str | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    chunk: int | None = None,
    scheme: str | None = None,
) -> int:
    """The exact number of solutions of a size, from 1 to 32, or of a board.

    A pair such as `(6, 8)` is an empty rectangle of so many rows and columns, which takes as many
    queens as its shorter side. `place` is another number of queens in all, given ones included.
    `rules` names the rules of a size or a rectangle, such as "toroidal", as a board has its own.
    Only the classic puzzle takes a checkpoint, an executor, a kernel, a chunk or a scheme.

    `unique` counts each class under rotation and reflection once, and needs an empty board.
    `threads` defaults to the cores that this process may use. Finished work is saved in the file
    `checkpoint`, from which the same call resumes. An `executor` does the work in place of
    threads, and is left running. `progress(fraction)` is called, on the caller's thread, with the
    share of the work done, from 0 to 1.

    `kernel` names one that `queenly info` lists, such as "cuda". By default a long count takes the
    GPUs, if there are any. With a `limit`, the count stops at so many solutions, and the size may
    be past 32. After `timeout` seconds it raises `TimeoutError`, and the checkpoint keeps its work.
    `chunk` counts only that chunk of the published records. `scheme` is how the work is divided:
    "halves-1", or "necklaces-1" on an empty board of even size. By default it is the checkpoint's,
    or else the faster one.
    """
    from queenly.counting.dispatch import answer, request_for

    request = request_for(
        target,
        rules,
        place,
        unique=unique,
        threads=threads,
        checkpoint=checkpoint,
        executor=executor,
        kernel=kernel,
        limit=limit,
        timeout=timeout,
        chunk=chunk,
        scheme=scheme,
    )
    total = answer(request, progress).total
    assert total is not None  # Only a shard has no total.
    return total


def count_shard(
    target: int | Board,
    shard: tuple[int, int],
    checkpoint: str | os.PathLike[str],
    *,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[float], object] | None = None,
    kernel: str | None = None,
    timeout: float | None = None,
    chunk: int | None = None,
    scheme: str | None = None,
) -> None:
    """Count share I, from 0, of K into its own checkpoint, for `merge`. `shard` is (I, K)."""
    from queenly.counting.dispatch import answer, request_for
    from queenly.counting.running.request import checked_shard

    request = request_for(
        target,
        shard=checked_shard(shard),
        threads=threads,
        checkpoint=checkpoint,
        executor=executor,
        kernel=kernel,
        timeout=timeout,
        chunk=chunk,
        scheme=scheme,
    )
    answer(request, progress)
