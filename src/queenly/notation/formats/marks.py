"""What each mark of a grid means, where the grid itself has to show it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from queenly.errors import argument
from queenly.notation.drafts import (
    BLOCKED_MARK,
    EMPTY_MARKS,
    MARKS,
    OTHER_QUEEN_MARKS,
    QUEEN_MARKS,
    Row,
    Unreadable,
    from_notation,
)
from queenly.notation.hints import Hints
from queenly.notation.spelling import plain_spelling, quoted

_QUEEN, _BLOCKED, _COLUMNS = argument("queen"), argument("blocked"), from_notation("columns")


class Meanings(NamedTuple):
    queens: set[str]
    blocked: set[str]
    notes: list[str]  # One on each choice.


def queen_and_empty(rows: Sequence[Sequence[str]], hints: Hints) -> tuple[str, str] | None:
    """Of two marks, the queen is the one that comes once in each row, whatever the two are."""
    if len(rows[0]) < 4 or len(used := {*rows[0]}) != 2:
        return None
    queen, empty = sorted(used, key=rows[0].count)
    named_queen, blocked = (plain_spelling(mark or "") for mark in (hints.queen, hints.blocked))
    is_no_queen = queen in (*"._- ", blocked) or (queen == BLOCKED_MARK and not hints.is_answer)
    if named_queen and queen not in QUEEN_MARKS:
        is_no_queen = queen != named_queen
    if is_no_queen or empty in (*QUEEN_MARKS, blocked, named_queen):
        return None
    is_so = all(row.count(queen) == 1 and row.count(empty) == len(row) - 1 for row in rows)
    return (queen, empty) if is_so else None


def meanings(marks: str, rows: Sequence[Row], after: Row, hints: Hints) -> Meanings:
    """`marks` are those of the rows, end to end, and `after` is the row below the grid."""
    size, used = len(rows[0].cells), {*marks}
    style = max(row.queen_and_empty for row in rows) or "".join(
        queen_and_empty([row.cells for row in rows], hints) or ()
    )
    if len(style) == 2 and used <= {*style}:
        return Meanings({style[0]}, set(), [] if hints.is_answer else _notes_on(style, hints))
    blocked = used & {plain_spelling(hints.blocked or "")}
    queens = used & (QUEEN_MARKS | {plain_spelling(hints.queen or "Q")}) - blocked
    doubtful = used - queens - blocked - EMPTY_MARKS
    if not queens and _are_numbered(rows, doubtful):
        note = "each number but 0 is read as a queen. For lists, give " + _COLUMNS + "."
        return Meanings(doubtful, blocked, [note])
    notes = []
    for mark in sorted(doubtful, key=lambda mark: (marks.count(mark), mark)):
        count, is_crowded = marks.count(mark), any(row.cells.count(mark) > 1 for row in rows)
        is_everywhere = used <= {mark, *queens} and size > 1
        if mark == BLOCKED_MARK:
            is_empty = is_everywhere and size > 3 and (queens or _starts_a_search(after))
        else:
            may_be_shade = bool(queens) if mark in MARKS else not mark.isalnum()
            is_empty = is_everywhere or (
                may_be_shade and _shades(marks, size, mark, queens | blocked)
            )
        if is_empty:
            notes.append(_choice(mark, "an empty square", "blocked"))
        elif mark == BLOCKED_MARK or (mark == "*" and is_crowded and count != size):
            blocked.add(mark)
            is_in_doubt = mark == "*" or is_everywhere or not (queens or is_crowded)
            notes += [_choice(mark, "a blocked square", "queen")] * is_in_doubt
        elif mark in OTHER_QUEEN_MARKS:
            if queens or (count > 2 * size and mark != "1"):
                cause = f"{quoted(mark)} may be a queen, or a blocked square. Say which with "
                raise Unreadable(cause + _QUEEN + " or " + _BLOCKED + ".")
            is_in_doubt = count > size or (mark == "*" and (is_crowded or count < size))
            notes += [_choice(mark, "a queen", "blocked")] * is_in_doubt
            queens.add(mark)
        else:
            raise Unreadable(strange_mark(mark), rows[marks.index(mark) // size].line)
    if not queens and len(empty := used & EMPTY_MARKS - blocked) > 1:
        rare = min(sorted(empty), key=marks.count)
        if not _shades(marks, size, rare, blocked):
            raise Unreadable(
                f"this grid has no queen. If {quoted(rare)} is one, give " + _QUEEN + "."
            )
    return Meanings(queens, blocked, notes)


def _notes_on(style: str, hints: Hints) -> list[str]:
    queen, empty = style
    if queen.isdecimal() and style != "10" and not hints.queen:
        return [f"{quoted(queen)} is read as the queen. For lists, give " + _COLUMNS + "."]
    notes = [_choice(queen, "the queen", "blocked")] * (queen not in hints.marks - EMPTY_MARKS)
    return notes * (not hints.queen) + [_choice(empty, "an empty square", "blocked")] * (
        empty in "x*"
    )


def _choice(mark: str, meaning: str, other: str) -> str:
    otherwise = f"If it is {'the queen' if other == 'queen' else other}, give "
    return f"{quoted(mark)} is read as {meaning}. {otherwise}" + argument(other, mark) + "."


def _starts_a_search(after: Row) -> bool:
    """Whether solutions follow. Where none do, a grid that is all `x` is all blocked."""
    is_title = after.shape == "words" and re.search("(?i)sol|:$", after.text)
    return bool(is_title) or ({*after.cells} == {"x", "Q"} and after.cells.count("Q") == 1)


def _are_numbered(rows: Sequence[Row], doubtful: set[str]) -> bool:
    """Whether the queens are the numbers from 1 up, each once."""
    if doubtful <= {"1"} or not "".join(doubtful).isdecimal():
        return False
    numbers = [cell for row in rows for cell in row.cells if cell not in EMPTY_MARKS]
    columns = {at for row in rows for at, cell in enumerate(row.cells) if cell not in EMPTY_MARKS}
    is_spread = len(numbers) in (len(rows), len(columns))
    return is_spread and {*numbers} == {str(n + 1) for n in range(len(numbers))}


def strange_mark(mark: str) -> str:
    advice = " Say what it is with " + _QUEEN + " or " + _BLOCKED + "." if len(mark) == 1 else ""
    if mark.isdecimal():
        advice += " If these are lists, give " + _COLUMNS + "."
    return f"{quoted(mark)} is no mark of a grid." + advice


def _shades(marks: str, size: int, mark: str, pieces: set[str]) -> bool:
    """Whether the mark fills every free square of one colour, and no other."""
    colours: tuple[set[str], set[str]] = set(), set()
    for row in range(size):
        for odd in (0, 1):
            colours[(row + odd) % 2].update(marks[row * size + odd : (row + 1) * size : 2])
    free = [colour - pieces for colour in colours]
    return {mark} in free and all(colour == {mark} or mark not in colour for colour in free)
