"""The checkpoint: one file of finished pieces and parts. docs/long-counts.md gives its format."""

import hashlib
import json
import os
import shlex
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from queenly.board import Board
from queenly.counting.division.job import DonePiece, Gain, Job
from queenly.counting.division.parts import Part, checked_part
from queenly.counting.division.shards import Shard
from queenly.counting.saved.database import (
    APPLICATION_ID,
    FULL_SYNC,
    PATIENCE_SECONDS,
    Result,
    damaged,
    format_of,
    plain_errors,
    transact,
)
from queenly.counting.saved.ledger import Ledger, listed
from queenly.counting.saved.locking import sole_writer
from queenly.errors import QueenlyError, argument, note

FORMAT = 3  # The newest, which every writer leaves behind it.
ROWS_AT_ONCE = 500  # In one read, so that a reader never keeps the writer waiting.
AND = " + "  # Between the names of the counters that worked on one piece.

_TABLES = """
CREATE TABLE job (
  size INTEGER NOT NULL, queens TEXT NOT NULL, blocked TEXT NOT NULL, chunk INTEGER,
  scheme TEXT NOT NULL, pieces INTEGER NOT NULL, checksum TEXT NOT NULL);
CREATE TABLE pieces (
  piece INTEGER PRIMARY KEY, sum TEXT NOT NULL, checksum TEXT NOT NULL, kernel TEXT NOT NULL,
  seconds REAL NOT NULL, finished INTEGER NOT NULL, version TEXT NOT NULL);
CREATE TABLE shards (shard INTEGER NOT NULL, shards INTEGER NOT NULL, UNIQUE (shard, shards));
"""
# The table that formats 1 and 2 lack.
_PARTS = """
CREATE TABLE IF NOT EXISTS parts (
  piece INTEGER PRIMARY KEY, steps TEXT NOT NULL, counts TEXT NOT NULL, checksum TEXT NOT NULL,
  kernel TEXT NOT NULL, seconds REAL NOT NULL, finished INTEGER NOT NULL, version TEXT NOT NULL)
"""
_DETAILS = "kernel, seconds, finished, version"

Details = tuple[tuple[str, ...], float, int, str]
"""The last four fields of a piece or a part: who counted it, for how long, when, and with what."""


class Checkpoint:
    """An existing file. It is open only during a call, so thousands can be merged at once.

    Only the holder of `writing` may call the methods that change it.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self._file = Path(path).resolve()
        if (version := format_of(path)) > FORMAT:
            raise QueenlyError(
                f"{path} is a checkpoint of format {version}, newer than this release's {FORMAT}. "
                "Upgrade queenly."
            )
        self.job, self._checksum = self._transact(self._read_job)
        if not self.job.is_known:
            raise QueenlyError(
                f'{path} divides its work as "{self.job.scheme}" in {self.job.pieces} pieces, '
                "which this release does not. Use the release of queenly that began it."
            )

    def expect(self, job: Job) -> None:
        """Refuse unless a piece's number means the same here as in `job`."""
        if (self.job.board, self.job.chunk) != (job.board, job.chunk):
            other = "another one" if job.subject == self.job.subject else job.subject
            raise QueenlyError(f"{self.path} is a checkpoint of {self.job.subject}, not {other}.")
        if self.job != job:
            raise QueenlyError(
                f'{self.path} divides its work as "{self.job.scheme}", not as "{job.scheme}". '
                "The pieces of two schemes overlap, so they can't be added up. To add to this "
                "file's work, count with " + argument("scheme", self.job.scheme) + "."
            )

    def pieces(self) -> Iterator[DonePiece]:
        """The finished pieces in order of their numbers, each checked against its checksum."""
        for number, text, checksum, *columns in self._rows("pieces", "sum"):
            is_sound = (
                checksum == _checksum(self._checksum, number, text)
                and 0 <= number < self.job.pieces
                and isinstance(text, str)
                and text.isdecimal()
            )
            if not is_sound or not (details := _details(columns)):
                raise self._bad_piece(number)
            yield DonePiece(number, int(text), *details)

    def parts(self) -> list[Part]:
        """The parts of unfinished pieces. Damaged ones are left out, with a note."""
        if not self._select("SELECT 1 FROM sqlite_master WHERE name = 'parts'"):
            return []
        parts, bad = [], []
        for number, *columns in self._rows("parts", "steps, counts"):
            try:
                parts.append(self._part(number, *columns))
            except ValueError:
                bad.append(number)
        if bad:
            note(
                f"{self.path} has a damaged part of piece {listed(bad)}. Such a part is never "
                "used: its piece is counted from the start."
            )
        return parts

    def gains(self) -> Iterator[Gain]:
        """All that the file holds. The parts come first, since a running count may finish them."""
        return chain(self.parts(), self.pieces())

    def ledger(self) -> Ledger:
        ledger = Ledger(self.job.pieces)
        for gain in self.gains():
            ledger.enter(gain)
        return ledger

    def shards(self) -> list[Shard]:
        """The shards that were begun in this file. They only ever inform a message."""
        query = "SELECT shard, shards FROM shards WHERE shard BETWEEN 0 AND shards - 1"
        return sorted(Shard(*row) for row in self._select(query) if set(map(type, row)) == {int})

    def save(self, gains: Iterable[Gain], patience: float = PATIENCE_SECONDS) -> None:
        """Commit these, all or none. A part replaces its piece's last, and the piece deletes it."""
        pieces, parts = [], []
        for gain in gains:
            if isinstance(gain, DonePiece):
                pieces.append(self._row(gain, str(gain.sum)))
            else:
                texts = (" ".join(map(str, each)) for each in (gain.steps, gain.counts))
                parts.append(self._row(gain, *texts))

        def write(database: sqlite3.Connection) -> None:
            self._check_identity(database)
            database.executemany("INSERT OR IGNORE INTO pieces VALUES (?,?,?,?,?,?,?)", pieces)
            database.executemany("INSERT OR REPLACE INTO parts VALUES (?,?,?,?,?,?,?,?)", parts)
            database.execute(
                "DELETE FROM parts WHERE EXISTS (SELECT 1 FROM pieces WHERE piece = parts.piece)"
            )

        self._transact(write, patience)

    def set_aside(self, counters: Iterable[str]) -> int:
        """Move the pieces that these counters had a hand in to a table that no total reads, and
        delete such parts. Return how many pieces that was."""
        by_it = f"WHERE instr('{AND}' || kernel || '{AND}', ?)"
        names = [[AND + counter + AND] for counter in counters]

        def move(database: sqlite3.Connection) -> int:
            database.execute("CREATE TABLE IF NOT EXISTS doubted AS SELECT * FROM pieces WHERE 0")
            moved = 0
            for name in names:
                database.execute(f"INSERT INTO doubted SELECT * FROM pieces {by_it}", name)
                moved += database.execute(f"DELETE FROM pieces {by_it}", name).rowcount
                database.execute(f"DELETE FROM parts {by_it}", name)
            return moved

        return self._transact(move)

    def begin(self, shard: Shard | None) -> None:
        """Bring the file to the newest format. It writes in any case, so that a read-only file
        shows before any work is done."""

        def write(database: sqlite3.Connection) -> None:
            self._check_identity(database)
            _upgrade(database)
            if shard:
                database.execute("INSERT OR IGNORE INTO shards VALUES (?, ?)", shard)

        self._transact(write)

    def _read_job(self, database: sqlite3.Connection) -> tuple[Job, str]:
        query = "SELECT size, queens, blocked, chunk, scheme, pieces, checksum FROM job"
        rows = database.execute(query).fetchall()
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        # SQLite itself would read the missing end of a last page as zeros.
        if self._file.stat().st_size < database.execute(query).fetchone()[0]:
            raise damaged(self.path, "it is cut short")
        if len(rows) != 1 or rows[0][-1] != _checksum(*rows[0][:-1]):
            raise damaged(self.path, "what it says it counts fails its checksum")
        size, queens, blocked, chunk, scheme, pieces, checksum = rows[0]
        board = Board(size, json.loads(queens), json.loads(blocked))
        return Job(board, chunk, scheme.removesuffix(_suffix(chunk)), pieces), checksum

    def _check_identity(self, database: sqlite3.Connection) -> None:
        if database.execute("SELECT checksum FROM job").fetchall() != [(self._checksum,)]:
            raise QueenlyError(f"{self.path} was replaced by another checkpoint.")

    def _rows(self, table: str, values: str) -> Iterator[Sequence[Any]]:
        """A table's rows by rising piece: its number, these columns, its checksum and details."""
        query = (
            f"SELECT piece, {values}, checksum, {_DETAILS} FROM {table} "
            f"WHERE piece > ? ORDER BY piece LIMIT {ROWS_AT_ONCE}"
        )
        last = -1
        while rows := self._select(query, last):
            for row in rows:
                if not isinstance(row[0], int) or row[0] <= last:
                    raise damaged(self.path, f"its {table} are out of order")
                last = row[0]
                yield row

    def _row(self, gain: Gain, *texts: str) -> Sequence[object]:
        checksum = _checksum(self._checksum, gain.number, *texts)
        details = AND.join(gain.counted_by), gain.seconds, gain.finished, gain.version
        return gain.number, *texts, checksum, *details

    def _part(self, number: int, steps: str, counts: str, checksum: str, *columns: object) -> Part:
        details = _details(columns)
        if not details or checksum != _checksum(self._checksum, number, steps, counts):
            raise ValueError("the part fails its checksum")
        done, totals = (tuple(map(int, str(text).split())) for text in (steps, counts))
        return checked_part(self.job.division, Part(number, done, totals, 0.0, *details))

    def _select(self, query: str, *values: object) -> list[Any]:
        return self._transact(lambda database: database.execute(query, values).fetchall())

    def _transact(
        self, action: Callable[[sqlite3.Connection], Result], patience: float = PATIENCE_SECONDS
    ) -> Result:
        return transact(self.path, self._file, action, patience)

    def _bad_piece(self, number: object) -> QueenlyError:
        error = QueenlyError(f"{self.path} is damaged: piece {number} fails its checksum.")
        path = f'"{self.path}"' if sys.platform == "win32" else shlex.quote(self.path)
        error.add_note(
            "To have it counted again, and keep the rest: "
            f'sqlite3 {path} "DELETE FROM pieces WHERE piece = {number}"'
        )
        return error


@contextmanager
def writing(path: str, job: Job, shard: Shard | None = None) -> Iterator[Checkpoint]:
    """The checkpoint of this job, created if need be, with no other writer."""
    with sole_writer(path):
        if not os.path.exists(path):
            _create(path, job)
        checkpoint = Checkpoint(path)
        checkpoint.expect(job)
        checkpoint.begin(shard)
        yield checkpoint


def _create(path: str, job: Job) -> None:
    file = Path(path).resolve()
    draft = file.with_name(f"{file.name}.queenly-draft")
    board = job.board
    queens, blocked = json.dumps(list(board.queens)), json.dumps(list(board.blocked))
    row = board.size, queens, blocked, job.chunk, job.scheme + _suffix(job.chunk), job.pieces
    try:
        draft.unlink(missing_ok=True)
        with plain_errors(path), closing(sqlite3.connect(draft)) as database:
            database.executescript(f"{FULL_SYNC}; PRAGMA journal_mode = OFF; BEGIN; {_TABLES}")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            _upgrade(database)
            database.execute(
                "INSERT INTO job VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, _checksum(*row))
            )
            database.commit()
        # SQLite would play the journal of a deleted namesake back into the new file.
        file.with_name(f"{file.name}-journal").unlink(missing_ok=True)
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()


def _upgrade(database: sqlite3.Connection) -> None:
    """Make format 3 of format 1 or 2. Their own tables stay as they are."""
    database.execute(_PARTS)
    database.execute(f"PRAGMA user_version = {FORMAT}")


def _details(columns: Sequence[Any]) -> Details | None:
    """The columns that no checksum covers, or `None` if they are not even of the right kind."""
    if list(map(type, columns)) != [str, float, int, str]:
        return None
    counters, seconds, finished, version = columns
    is_showable = 0 <= seconds < 10**11 and 0 <= finished < 10**11
    return (tuple(counters.split(AND)), seconds, finished, version) if is_showable else None


def _suffix(chunk: int | None) -> str:
    """What the file adds to the name of the scheme."""
    return "" if chunk is None else f" chunk {chunk}"


def _checksum(*fields: object) -> str:
    text = "|".join("" if field is None else str(field) for field in fields)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
