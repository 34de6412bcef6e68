"""Adding up the checkpoints of one job."""

import heapq
import os
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, repeat
from typing import NamedTuple

from queenly.counting.division.job import DonePiece, Job
from queenly.counting.division.shards import Shard
from queenly.counting.running.request import checked_path
from queenly.counting.saved.checkpoint import BATCH, Checkpoint, writing
from queenly.counting.saved.ledger import Ledger, listed
from queenly.errors import QueenlyError, shown
from queenly.notation.naming import counted


class Merged(NamedTuple):
    """The result of a merge: the `total`, or `None` if there are `problems`, which are sentences.
    `is_written` says whether the pieces went into the output."""

    total: int | None
    problems: list[str]
    is_written: bool


def merge(
    paths: Iterable[str | os.PathLike[str]], output: str | os.PathLike[str] | None = None
) -> Merged:
    """The total of these checkpoints, or why they have none.

    Unless they disagree, their pieces are added to `output`, gaps or not. What it already holds
    is kept, and is merged too.
    """
    if isinstance(paths, str | os.PathLike):
        raise TypeError(f"a merge needs a list of paths, not {shown(paths)}.")
    names = [checked_path(path) for path in paths]
    if not names:
        raise QueenlyError("a merge needs at least one checkpoint.")
    output = None if output is None else checked_path(output)
    if output is not None and os.path.exists(output):
        names.append(output)
    files = [Checkpoint(name) for name in names]
    job = files[0].job
    for file in files:
        if (file.job.board, file.job.chunk) == (job.board, job.chunk) and file.job != job:
            raise QueenlyError(
                f'{names[0]} divides its work as "{job.scheme}", but {file.path} as '
                f'"{file.job.scheme}". The pieces of two schemes overlap, so they can\'t be added '
                "up. Merge each scheme's files apart, and count the shards that one of them lacks "
                "in that scheme."
            )
        file.expect(job)

    ledger, problems, disputed = Ledger(job.pieces), [], 0
    for copies in _copies(files):
        piece = copies[0][0]
        ledger.add(piece.number, piece.sum)
        sums = {copy.sum: path for copy, path in copies}
        disputed += len(sums) > 1
        if len(sums) > 1 and disputed <= 20:
            claims = ", but ".join(f"{value} in {path}" for value, path in sums.items())
            problems.append(f"the files disagree: piece {piece.number} is {claims}.")
    if disputed > len(problems):
        problems.append(f"they disagree on {disputed:,} pieces in all.")
    total = None
    if ledger.sum is None:
        problems.append(_describe_gaps(job, ledger, files))
    elif not disputed:
        if wrong := job.fault(ledger.sum):
            problems.append(wrong)
        else:
            total = job.total(ledger.sum)

    if output is not None and not disputed:
        with writing(output, job) as merged:
            pieces = (copies[0][0] for copies in _copies(files))
            while batch := list(islice(pieces, 20 * BATCH)):
                merged.save(batch)
    return Merged(None if problems else total, problems, bool(output) and not disputed)


def _copies(files: list[Checkpoint]) -> Iterator[list[tuple[DonePiece, str]]]:
    """For each finished piece in turn, its copies and the files that hold them."""
    in_order = heapq.merge(*(zip(file.pieces(), repeat(file.path)) for file in files))
    return (list(group) for _, group in groupby(in_order, lambda copy: copy[0].number))


def _describe_gaps(job: Job, ledger: Ledger, files: list[Checkpoint]) -> str:
    text = f"no file holds {ledger.left:,} of {counted(job.pieces, 'piece')}: {ledger.gaps()}."
    splits = {shard.of for file in files for shard in file.shards()}
    if len(splits) != 1:
        return text
    of = splits.pop()
    unfinished = (
        Shard(number, of)
        for number in range(of)
        if not all(map(ledger.is_done.__getitem__, job.pieces_of(Shard(number, of))))
    )
    return f"{text} Shards to finish: {listed(unfinished)}."
