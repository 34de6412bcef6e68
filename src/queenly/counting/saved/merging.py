"""Adding up the checkpoints of one job."""

import heapq
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, groupby, islice, repeat
from typing import NamedTuple

from queenly.counting.division.job import DonePiece, Gain, Job
from queenly.counting.division.parts import Part
from queenly.counting.division.shards import Shard
from queenly.counting.running.request import checked_path
from queenly.counting.saved.checkpoint import ROWS_AT_ONCE, Checkpoint, writing
from queenly.counting.saved.ledger import Ledger, listed
from queenly.errors import QueenlyError, shown
from queenly.notation.naming import counted

MOST_NAMED = 20  # Of the pieces on which files disagree.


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

    Unless they disagree, their pieces are added to `output`, gaps or not, with the furthest
    part of each piece that none has finished. What it already holds is kept, and is merged too.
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

    # Parts are read first, since a running count deletes one as it saves its piece.
    parts: dict[int, list[tuple[Part, str]]] = defaultdict(list)
    for file in files:
        for part in file.parts():
            parts[part.number].append((part, file.path))
    ledger, problems, disputed = Ledger(job.pieces), [], 0
    for copies in _copies(files):
        piece = copies[0][0]
        ledger.add(piece.number, piece.sum)
        parts.pop(piece.number, None)
        sums = {copy.sum: path for copy, path in copies}
        disputed += len(sums) > 1
        if len(sums) > 1 and disputed <= MOST_NAMED:
            claims = ", but ".join(f"{value} in {path}" for value, path in sums.items())
            problems.append(f"the files disagree: piece {piece.number} is {claims}.")
    for number in sorted(parts):
        if paths_at_odds := _at_odds(parts[number]):
            disputed += 1
            if disputed <= MOST_NAMED:
                problems.append(
                    f"the files disagree: {' and '.join(paths_at_odds)} have counted the same "
                    f"steps of piece {number}, with different results."
                )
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
            furthest = (max((part for part, _ in each), key=_reach) for each in parts.values())
            gains = chain[Gain](furthest, pieces)
            while batch := list(islice(gains, 20 * ROWS_AT_ONCE)):
                merged.save(batch)
    return Merged(None if problems else total, problems, bool(output) and not disputed)


def _copies(files: list[Checkpoint]) -> Iterator[list[tuple[DonePiece, str]]]:
    """For each finished piece in turn, its copies and the files that hold them."""
    in_order = heapq.merge(*(zip(file.pieces(), repeat(file.path)) for file in files))
    return (list(group) for _, group in groupby(in_order, lambda copy: copy[0].number))


def _reach(part: Part) -> float:
    return part.share


def _at_odds(copies: list[tuple[Part, str]]) -> tuple[str, str] | None:
    """Two files whose parts of one piece give different counts for the same steps of a member."""
    for (one, path), (other, other_path) in combinations(copies, 2):
        members = zip(one.steps, other.steps, one.counts, other.counts, strict=True)
        if any(steps == same and count != again for steps, same, count, again in members):
            return path, other_path
    return None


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
