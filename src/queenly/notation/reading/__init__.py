"""From a file or a text to boards, in five steps: find rows, cut, read, settle and account.

A *row* is a part of a line: a row of a grid, a list, a square, or the words beside those. Its
*look* is what it seems to be. A *group* is rows of one family that stand together. A *draft* is a
board as one reader sees it in a group; a *reading* is a draft whose size and base are settled.

No step throws text away: all but frames and a language's syntax reaches a board or the last step.
`scan_*` hand over every line, as part of a board, as `Broken` or as an `Aside`, and go on to the
end. `boards_in` hands over the boards alone, and stops at the first broken one.
"""

import errno
import os
import re
import stat
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import IO, Any

from queenly.board import with_rules
from queenly.errors import note
from queenly.notation import formats
from queenly.notation.drafts import SIZE
from queenly.notation.formats import regions
from queenly.notation.hints import Hints
from queenly.notation.reading.account import account
from queenly.notation.reading.bulk import Bulk
from queenly.notation.reading.cut import cut
from queenly.notation.reading.grid_style import find_style
from queenly.notation.reading.rows import RowFinder
from queenly.notation.reading.settle import Settler
from queenly.notation.reading.source import CHUNK, Lines, chunks_of
from queenly.notation.records import Aside, Broken, Item, NoBoard, Reading, Readings
from queenly.notation.spelling import quoted

_HEAD = 80  # Lines, which show whether a file is one of levels.
_OF_LEVELS = (None, "grid", "csv", "markdown", "json")


def scan_path(path: str | os.PathLike[str], hints: Hints) -> Iterator[Item]:
    """A folder or a missing file is refused at once. A file opens when its first item is due."""
    if stat.S_ISDIR(os.stat(path).st_mode):
        raise IsADirectoryError(errno.EISDIR, "Is a folder, not a file", os.fsdecode(path))

    def items() -> Iterator[Item]:
        with open(path, "rb") as file:
            yield from scan_file(file, hints, os.fsdecode(path))

    return items()


def scan_file(file: IO[Any], hints: Hints, name: str) -> Iterator[Item]:
    return _scan(Lines(chunks_of(file, name), name), hints, name, has_lines=True)


def scan_text(text: str, hints: Hints) -> Iterator[Item]:
    chunks, name = (text[at : at + CHUNK] for at in range(0, len(text), CHUNK)), quoted(text)
    return _scan(Lines(chunks, name), hints, name, has_lines="\n" in text.strip())


def read_text(text: str, hints: Hints) -> Iterator[Reading | Readings]:
    return boards_in(scan_text(text, hints), hints, quoted(text), has_lines="\n" in text.strip())


def boards_in(
    items: Iterable[Item], hints: Hints, name: str, *, has_lines: bool = True
) -> Iterator[Reading | Readings]:
    has_boards = False
    for item in items:
        if isinstance(item, Broken):
            raise (item if has_lines else item._replace(line=0)).error(name)
        if not isinstance(item, Aside):
            has_boards = True
            yield item
    if not has_boards:
        in_notation = f", in the notation {hints.notation}" if hints.notation else ""
        raise NoBoard(f"{name}: there is no board in it{in_notation}.")


def _scan(lines: Lines, hints: Hints, name: str, *, has_lines: bool) -> Iterator[Item]:
    is_asked, has_marks = hints.rules == "regions", hints.queen or hints.blocked
    may_be_levels = hints.notation in _OF_LEVELS and (is_asked or not has_marks)
    head = lines.between(1, _HEAD)
    styles = (find_style(line.strip(), iter(head[at:]), hints) for at, line in enumerate(head, 1))
    is_start = hints.is_start and not hints.may_conflict
    are_levels = may_be_levels and regions.holds_levels(head, is_asked=is_asked, is_start=is_start)
    if are_levels and not any(styles):
        yield from (_level(level, hints) for level in regions.read_levels(lines, is_asked=is_asked))
        return
    noted: set[str] = set()

    def note_once(message: str, line: int) -> None:
        """Each choice is noted once for an input, and so is each kind of line that is skipped."""
        topic = re.sub("[0-9]+", "", message)
        if topic not in noted and (len(noted) < 20 or message[0] != '"'):
            noted.add(topic)
            note(f"{name}{f', line {line}' * has_lines}: " + message)

    rows, bulk = RowFinder(lines, hints), Bulk(lines)
    settler, groups = Settler(hints, note_once), cut(rows)
    while group := next(groups, None):
        drafts = formats.read(group, hints)
        items: list[Item] = [*account(group, drafts, hints, note_once)]
        items = sorted([*items, *settler.settle(group, drafts)], key=attrgetter("line"))
        yield from items
        for batch in bulk.after(group, drafts, items, is_listed=bool(rows.brackets.open)):
            yield batch
            # The row that was held back is in the batch.
            groups = cut(rows, group.rows[-1]._replace(line=batch.lines[-1]))


def _level(level: regions.Level, hints: Hints) -> Reading | Broken:
    line, board = level.line, level.board
    if not board:
        return Broken(line, level.fault or "")
    if hints.size not in (None, board.size):
        return Broken(line, f"this level's size is {board.size}, not that of " + SIZE + ".")
    return Reading(with_rules(board, hints.rules), int(hints.base != 0), "regions", line)
