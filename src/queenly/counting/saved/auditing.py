"""Audits: what a checkpoint or a record file holds, and whether its work comes out the same."""

import heapq
import os
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import BinaryIO

from queenly.board import Board
from queenly.counting import kernels
from queenly.counting.division import MAX_SIZE, Division
from queenly.counting.division.batches import Backlog
from queenly.counting.division.job import DonePiece, Gain, device_of, kernel_of
from queenly.counting.durations import duration, percent
from queenly.counting.published import mismatch, published_count
from queenly.counting.running.local import run_here
from queenly.counting.running.meter import Meter, Progress, rising
from queenly.counting.running.request import Request, checked_name
from queenly.counting.running.run import run
from queenly.counting.saved.checkpoint import AND, Checkpoint
from queenly.counting.saved.database import damaged, is_database, starts_a_database
from queenly.counting.saved.ledger import Ledger, listed
from queenly.counting.saved.records import CHUNKS, MAX_BYTES, read_records, size_in_name
from queenly.errors import QueenlyError, argument, integer, note, shown
from queenly.machine import cores
from queenly.notation.naming import counted


@dataclass
class Audit:
    """The result of an audit. `facts` are by label, such as "done" or "piece 7", and `problems` are
    sentences. `total` is `None` if the work is unfinished, or has problems."""

    facts: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    total: int | None = None


def audit(
    file: str | os.PathLike[str] | BinaryIO,
    *,
    sample: int | None = None,
    chunks: Iterable[int] = (),
    size: int | None = None,
    kernel: str | None = None,
    progress: Progress | None = None,
    report: Callable[[str, str], object] | None = None,
) -> Audit:
    """Check a checkpoint, or a published record file, which may also be an open binary file.

    `sample` recomputes so many random pieces or chunks, and `chunks` names some of a record
    file's. Its `size` is needed unless its name tells. A piece is recomputed by `kernel`, or else
    by one that had no hand in it. `report(label, text)` hears each fact as it is found.
    """
    size = None if size is None else _within(size, "a size", 1, MAX_SIZE)
    sample = 0 if sample is None else _within(sample, "a sample", 1, 10**18)
    chunks = [_within(chunk, "a chunk", 0, CHUNKS - 1) for chunk in chunks]
    if kernel is not None:
        kernels.choose(checked_name("kernel", kernel))
    auditor = _Auditor(sample, kernel, rising(progress), report)
    if isinstance(file, str | os.PathLike):
        name = os.fsdecode(file)
        if is_database(name):
            return auditor.of_checkpoint(_fitting_checkpoint(name, size, chunks))
        with open(name, "rb") as source:
            data = source.read(MAX_BYTES + 1)
    elif hasattr(file, "read") and isinstance(data := file.read(MAX_BYTES + 1), bytes):
        name = "the input"
    else:
        raise TypeError(f"an audit needs a path or a binary file, not {shown(file)}.")
    if starts_a_database(data):
        if name == "the input" or not os.path.isfile(name):
            raise QueenlyError("a checkpoint can't come from a stream. Give its name.")
        raise damaged(name, "its header is overwritten")
    records = read_records(data, name)
    return auditor.of_records(records, name, size or _size_of(name), chunks)


def _fitting_checkpoint(name: str, size: int | None, chunks: Sequence[int]) -> Checkpoint:
    checkpoint = Checkpoint(name)
    if size not in (None, checkpoint.job.board.size):
        subject = checkpoint.job.subject
        raise QueenlyError(f"{name} counts {subject}, but " + argument("size") + f" says {size}.")
    if chunks:
        raise QueenlyError(
            f"{name} is a checkpoint: it holds pieces, not chunks. Use " + argument("sample") + "."
        )
    return checkpoint


def sample_chunks(sums: Mapping[int, int], sample: int) -> list[int]:
    """Random chunks. Those that say 0 come last: most hold no row set, and would prove nothing."""
    shuffled = sorted(sums, key=lambda chunk: (not sums[chunk], random.random()))
    return sorted(shuffled[:sample])


def _within(value: object, what: str, least: int, most: int) -> int:
    number = integer(value, what)
    if not least <= number <= most:
        raise QueenlyError(f"{what} is from {least} to {most:,}, not {shown(number)}.")
    return number


def _size_of(name: str) -> int:
    if (size := size_in_name(name)) is None:
        unstated = f"{name} is a record file, which doesn't state its size. Give "
        raise QueenlyError(unstated + argument("size") + ".")
    note(f"taking size {size} from the name of {name}. " + argument("size") + " gives another.")
    return size


def _described(counter: str, version: str) -> str:
    device = f" ({device_of(counter)})" if device_of(counter) else ""
    return f"{kernel_of(counter)}{device} of queenly {version}"


def _kernels_of(piece: DonePiece) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(kernel_of, piece.counted_by)))


class _Auditor:
    def __init__(
        self,
        sample: int,
        kernel: str | None,
        progress: Progress,
        report: Callable[[str, str], object] | None,
    ) -> None:
        self._sample, self._kernel, self._progress, self._report = sample, kernel, progress, report
        self._audit = Audit()
        self._problems = self._audit.problems

    def of_checkpoint(self, checkpoint: Checkpoint) -> Audit:
        job, ledger = checkpoint.job, self._survey(checkpoint)
        if self._sample:
            chosen = heapq.nsmallest(
                self._sample, checkpoint.pieces(), key=lambda _: random.random()
            )
            again = self._recompute(job.division, chosen)
            for saved in sorted(chosen):
                self._compare(saved, again[saved.number])
            self._tell("recomputed", counted(len(chosen), "piece"))
        if ledger.sum is None:
            return self._audit
        if fault := job.fault(ledger.sum):
            self._problems.append(fault)
            return self._audit
        return self._conclude(job.total(ledger.sum), job.published_total)

    def of_records(
        self, records: list[tuple[int, int]], name: str, size: int, chunks: Sequence[int]
    ) -> Audit:
        ledger = Ledger(CHUNKS)
        sums: dict[int, int] = {}
        for chunk, value in records:
            ledger.add(chunk, value)
            if sums.setdefault(chunk, value) != value:
                self._problems.append(
                    f"{name} gives chunk {chunk} both as {sums[chunk]} and as {value}."
                )
        self._tell("counts", f"size {size}")
        self._tell("done", f"{ledger.done:,} of {counted(CHUNKS, 'chunk')}")
        if ledger.left:
            self._problems.append(f"{name} lacks {counted(ledger.left, 'chunk')}: {ledger.gaps()}.")

        others = {chunk: value for chunk, value in sums.items() if chunk not in chunks}
        chosen = [chunk for chunk in dict.fromkeys(chunks) if chunk in sums]
        chosen += sample_chunks(others, self._sample)
        for turn, chunk in enumerate(chosen):
            fresh = self._recompute_chunk(size, chunk, turn, len(chosen))
            self._tell(f"chunk {chunk}", f"agrees ({fresh})" if fresh == sums[chunk] else "DIFFERS")
            if fresh != sums[chunk]:
                self._problems.append(
                    f"chunk {chunk} differs: {name} has {sums[chunk]}, but it is {fresh}."
                )
        return self._conclude(ledger.sum, published_count(size))

    def _survey(self, checkpoint: Checkpoint) -> Ledger:
        job = checkpoint.job
        ledger, counters, latest = Ledger(job.pieces), set[tuple[str, str]](), 0
        for gain in checkpoint.gains():
            ledger.enter(gain)
            counters.update((counter, gain.version) for counter in gain.counted_by)
            latest = max(latest, gain.finished)
        self._tell("counts", job.subject)
        self._tell("scheme", job.scheme)
        self._tell("done", f"{ledger.done:,} of {counted(job.pieces, 'piece')}")
        left = f"{counted(ledger.left, 'piece')} ({ledger.gaps()})"
        self._tell("left", left if ledger.left else "none")
        if parts := list(ledger.parts.values()):
            costs = [job.division.cost(part.number) for part in parts]
            share = sum(cost * part.share for cost, part in zip(costs, parts, strict=True))
            which = f"{counted(len(parts), 'piece')} ({listed(ledger.parts)})"
            self._tell("begun", f"{which}, {percent(share / (sum(costs) or 1))} counted")
        for shard in checkpoint.shards() if ledger.left else ():
            done = [ledger.is_done[number] for number in job.pieces_of(shard)]
            self._tell(f"shard {shard}", f"{sum(done):,} of {counted(len(done), 'piece')} done")
        if counters:
            names = ", ".join(sorted(_described(*each) for each in counters))
            self._tell("work", f"{duration(ledger.seconds)} of one thread, by {names}")
            self._tell("last saved", f"{datetime.fromtimestamp(latest, UTC):%Y-%m-%d %H:%M:%S} UTC")
        return ledger

    def _recompute(self, division: Division, pieces: list[DonePiece]) -> dict[int, DonePiece]:
        whole = sum(division.cost(piece.number) for piece in pieces) or 1
        meter = Meter(lambda number: division.cost(number) / whole, self._progress)
        meter.report()
        fresh: dict[int, DonePiece] = {}
        waiting: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for piece in pieces:
            waiting[_kernels_of(piece)].add(piece.number)

        def collect(gains: list[Gain]) -> None:
            for gain in gains:
                meter.record(gain)
                if isinstance(gain, DonePiece):
                    fresh[gain.number] = gain
            meter.report()

        def left(numbers: set[int], fair: Callable[[int], int]) -> Backlog:
            return Backlog(division, sorted(numbers - fresh.keys()), fair=fair)

        for names, numbers in waiting.items():
            threads = min(cores(), len(numbers))
            kernel = self._second_opinion(names, division.core_seconds * whole / threads)
            is_asked = self._kernel is not None
            run_here(
                division, partial(left, numbers), kernel, threads, meter, collect, is_asked=is_asked
            )
        return fresh

    def _second_opinion(self, first: Sequence[str], cpu_seconds: float) -> kernels.Kernel:
        if self._kernel is not None:
            return kernels.choose(self._kernel)
        best = kernels.choose() if kernels.CUDA in first else kernels.best_for(cpu_seconds)
        return kernels.another(*first) if best.name in first else best

    def _compare(self, saved: DonePiece, fresh: DonePiece) -> None:
        if saved.sum != fresh.sum:
            self._problems.append(
                f"piece {saved.number} differs: {AND.join(saved.counted_by)} saved {saved.sum}, "
                f"but {AND.join(fresh.counted_by)} gives {fresh.sum}."
            )
        verdict = "agrees" if saved.sum == fresh.sum else "DIFFERS"
        first, second = (AND.join(_kernels_of(piece)) for piece in (saved, fresh))
        self._tell(f"piece {saved.number}", f"{verdict} ({first}, then {second})")

    def _recompute_chunk(self, size: int, chunk: int, turn: int, turns: int) -> int | None:
        if chunk >= 2**size:  # A small board has fewer row sets than a record file has lines.
            return 0
        request = Request(Board(size), chunk=chunk, kernel=self._kernel)
        return run(request, lambda share: self._progress((turn + share) / turns)).total

    def _conclude(self, total: int | None, published: int | None) -> Audit:
        if total is not None and (wrong := mismatch(total, published)):
            self._problems.append(wrong)
        if total is not None and not self._problems:
            self._audit.total = total
            self._tell("total", str(total))
            self._tell("published", "none to compare with" if published is None else "the same")
        return self._audit

    def _tell(self, label: str, text: str) -> None:
        self._audit.facts[label] = text
        if self._report:
            self._report(label, text)
