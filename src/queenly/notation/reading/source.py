"""From a file, however it was saved, to numbered lines in one plain spelling."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, count, takewhile
from typing import IO, Any

import click

from queenly.errors import QueenlyError
from queenly.notation.spelling import decoded, plain_spelling

MAX_LINE_LENGTH = 1 << 30
CHUNK = 1 << 18
_LINES_KEPT = 400  # Behind the current one: enough for two grids, with their titles.
_NOT_TEXT = "this is a binary file, and neither text nor an .xlsx workbook."


def chunks_of(file: IO[Any], name: str) -> Iterator[str]:
    """The text of an open file, handed on as soon as a pipe has it."""
    read = getattr(file, "read1", file.read)
    try:
        head = read(CHUNK)
        while 0 < len(head) < 16 and (more := read(CHUNK)):
            head += more
        rest = iter(lambda: read(CHUNK), head[:0])
        if isinstance(head, str):
            yield from chain([head], rest)
        elif head.startswith(b"PK\3\4"):
            yield from _workbook_as_csv(b"".join([head, *rest]), name)
        elif head.startswith((b"%PDF", b"\x1f\x8b")):
            raise QueenlyError(f"{name}: {_NOT_TEXT}")
        else:
            yield from decoded(head, rest)
    except UnicodeDecodeError as error:
        cause = f"not {error.encoding} text. It is damaged, or was opened as text."
        raise QueenlyError(f"{name}: {cause}") from None


def _workbook_as_csv(data: bytes, name: str) -> Iterator[str]:
    """The text of a workbook: each sheet in turn, as CSV."""
    from openpyxl import load_workbook

    try:
        for sheet in load_workbook(io.BytesIO(data), data_only=True).worksheets:
            text = io.StringIO()
            csv.writer(text).writerows(sheet.values)
            yield text.getvalue() + "\n"
    except Exception as error:  # A damaged archive fails in many ways.
        raise QueenlyError(f"{name}: {_NOT_TEXT}") from error


def _line_lists(chunks: Iterable[str], name: str) -> Iterator[list[str]]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished: list[str] = []
    length = 0
    for chunk in chain(chunks, ["\n"]):
        if any(control in chunk for control in "\0\1\2\3\4\5\6"):
            raise QueenlyError(f"{name}: {_NOT_TEXT}")
        ended, line_end, rest = newlines.decode(chunk).replace("\x1a", "").rpartition("\n")
        if line_end:
            text, unfinished, length = "".join([*unfinished, ended]), [], 0
            yield plain_spelling(click.unstyle(text) if "\x1b" in text else text).split("\n")
        unfinished.append(rest)
        length += len(rest)
        if length > MAX_LINE_LENGTH:
            raise QueenlyError(f"{name}: a line is longer than {MAX_LINE_LENGTH:,} characters.")


class Lines:
    """The lines of a text, with the number of the current one, and a look at those around it."""

    def __init__(self, chunks: Iterable[str], name: str) -> None:
        self.number = 0
        self.held: list[str] = []
        self.first = 1  # The number of the first line held.
        self._lists = _line_lists(chunks, name)

    def __iter__(self) -> Iterator[str]:
        while self.reaches(self.number + 1):
            self.number += 1
            yield self.held[self.number - self.first]

    def reaches(self, number: int) -> bool:
        """Whether there is such a line. It is held from then on, until it is well behind."""
        while number >= self.first + len(self.held):
            if not (more := next(self._lists, None)):
                return False
            passed = max(0, self.number - _LINES_KEPT - self.first)
            self.held, self.first = self.held[passed:] + more, self.first + passed
        return True

    def between(self, start: int, stop: int) -> list[str]:
        self.reaches(stop - 1)
        return self.held[start - self.first : stop - self.first] if start >= self.first else []

    def coming(self, skip: int = 0) -> Iterator[str]:
        """The current line and all after it, less the first few, without passing them."""
        numbers = takewhile(self.reaches, count(self.number + skip))
        return (self.held[number - self.first] for number in numbers)

    def ahead(self) -> Iterator[str]:
        """The lines after the current one that aren't blank."""
        return filter(str.strip, self.coming(1))

    def rewrite(self, texts: list[str]) -> None:
        """Put these in place of the current line and of those ahead."""
        places = (at for at, line in enumerate(self.coming(), self.number) if line.strip())
        for text, number in zip(texts, places, strict=False):
            self.held[number - self.first] = text
