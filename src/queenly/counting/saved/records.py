"""The public record files: every chunk of one size, a line of `CHUNK SUM MILLISECONDS ok` each."""

import os
import re

from queenly.counting.division import MAX_SIZE
from queenly.errors import QueenlyError, note, shown
from queenly.notation.spelling import decoded

CHUNKS = 4096
MAX_BYTES = 2**22
MAX_TORN = 100  # A file with more is of some other kind.
LEAST_BARE_SIZE = 13

_LINE = re.compile(r"([0-9]{1,9})\n([0-9]{1,40})\n[0-9][0-9.,]*\n(?i:ok)")


def read_records(data: bytes, name: str) -> list[tuple[int, int]]:
    """Each line's chunk and sum.

    Titles and comments are skipped. That loses nothing in silence: a total needs every chunk. A
    run that is killed as it writes leaves a torn line, and writes that chunk again when it resumes.
    """
    if len(data) > MAX_BYTES:
        raise QueenlyError(f"{name} is not a checkpoint, and is too large for a record file.")
    try:
        text = "".join(decoded(data))
    except UnicodeDecodeError as error:
        raise QueenlyError(f"{name} is not a checkpoint, nor text: {error.reason}.") from None
    records, torn = [], []
    for line_number, line in enumerate(text.splitlines(), 1):
        fields = _fields(line.partition("#")[0].strip("\0"))
        if (match := _LINE.fullmatch(fields)) and int(match[1]) < CHUNKS:
            records.append((int(match[1]), int(match[2])))
        elif re.match(r"[-+]?\d", fields):
            torn.append((f"{name}, line {line_number}: {shown(line.strip())}", fields.split()[0]))
    whole = {str(chunk) for chunk, _ in records}
    for place, chunk in torn:
        if len(torn) > MAX_TORN or (chunk not in whole and len(whole) < CHUNKS):
            raise QueenlyError(
                f'{place} is not "CHUNK SUM MILLISECONDS ok" in plain digits, '
                f"with a chunk below {CHUNKS}."
            )
    for place, _ in torn:
        note(f"{place} is torn. It is skipped, since another line has its chunk whole.")
    if not records:
        raise QueenlyError(
            f"{name} is neither a queenly checkpoint nor a record file, "
            'with lines of "CHUNK SUM MILLISECONDS ok".'
        )
    return records


def size_in_name(path: str) -> int | None:
    """The size in a name such as `colorsplit_n27.ckpt` or `records-27.txt`, if that is plain."""
    name = os.path.basename(path)
    marked = re.findall(r"(?i)(?<![a-z0-9])[nq][-_=]?([0-9]+)", name)
    sizes = {int(digits) for digits in marked or re.findall("[0-9]+", name)}
    # A bare small number is more likely that of a run, a part or a copy.
    least = 1 if marked else LEAST_BARE_SIZE
    return min(sizes) if len(sizes) == 1 and least <= min(sizes) <= MAX_SIZE else None


def _fields(line: str) -> str:
    """One field a line. A line has one kind of separator, so "1,234" is never two of its fields."""
    separator = next((mark for mark in ";|," if mark in line), None)
    return "\n".join(field.strip().strip("\"'") for field in line.split(separator)).strip()
