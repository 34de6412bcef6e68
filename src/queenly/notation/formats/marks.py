"""What each mark of a grid means, where the grid itself has to show it."""

from collections.abc import Sequence

from queenly.errors import argument
from queenly.notation.drafts import EMPTY_MARKS, MARKS, QUEEN_MARKS, Row, Unreadable
from queenly.notation.hints import Hints, from_notation
from queenly.notation.spelling import plain_spelling, quoted

IF_LISTS = " If these are lists, give " + from_notation("columns") + "."
_SAY_WHICH = " Say what it is with " + argument("queen") + " or " + argument("blocked") + "."


def queen_and_empty(rows: Sequence[Sequence[str]], hints: Hints) -> tuple[str, str] | None:
    """Of two marks, the queen is the one that comes once in each row, whatever the two are."""
    if len(rows[0]) < 4 or len(used := {*rows[0]}) != 2:
        return None
    queen, empty = sorted(used, key=rows[0].count)
    named_queen, blocked = (plain_spelling(mark or "") for mark in (hints.queen, hints.blocked))
    is_no_queen = queen in (*"._- ", blocked) or (queen == "x" and not hints.is_answer)
    if named_queen and queen not in QUEEN_MARKS:
        is_no_queen = queen != named_queen
    if is_no_queen or empty in (*QUEEN_MARKS, blocked, named_queen):
        return None
    is_so = all(row.count(queen) == 1 and row.count(empty) == len(row) - 1 for row in rows)
    return (queen, empty) if is_so else None


def meanings(marks: str, rows: Sequence[Row], hints: Hints) -> tuple[set[str], set[str], list[str]]:
    """The marks of queens and of blocked squares, among the rows', and a note on each guess."""
    size, used = len(rows[0].cells), {*marks}
    style = max(row.style for row in rows) or queen_and_empty([row.cells for row in rows], hints)
    if style and used <= {*style} and len(style[0] + style[1]) == 2:
        is_plain = hints.is_answer or hints.queen or style[0] in MARKS - EMPTY_MARKS
        notes = [_guess(style[0], "the queen", "blocked") + IF_LISTS] * (not is_plain)
        notes += [_guess(style[1], "empty", "blocked")] * (style[1] in "x*" and not hints.is_answer)
        return {style[0]}, set(), notes
    blocked = used & {plain_spelling(hints.blocked or "")}
    queens = used & (QUEEN_MARKS | {plain_spelling(hints.queen or "Q")}) - blocked
    doubtful, notes = used - queens - blocked - EMPTY_MARKS, []
    if not queens and _are_numbered(rows, doubtful):
        return doubtful, blocked, ["each number but 0 is read as a queen." + IF_LISTS]
    for mark in sorted(doubtful, key=lambda mark: (marks.count(mark), mark)):
        count, is_crowded = marks.count(mark), any(row.cells.count(mark) > 1 for row in rows)
        is_everywhere = used <= {mark, *queens} and size > 1 + 2 * (mark == "x")
        if is_everywhere and (queens or mark != "x"):
            notes.append(_guess(mark, "empty", "blocked"))
        elif mark == "x" or (mark == "*" and is_crowded and count != size and not hints.is_answer):
            blocked.add(mark)
            is_in_doubt = mark == "*" or is_everywhere or not (queens or is_crowded)
            notes += [_guess(mark, "a blocked square", "queen")] * is_in_doubt
        elif mark in MARKS and not queens and (count <= 2 * size or mark == "1"):
            is_in_doubt = count > size or (mark == "*" and (is_crowded or count < size))
            notes += [_guess(mark, "a queen", "blocked")] * is_in_doubt
            queens.add(mark)
        else:
            cause = f"what {quoted(mark)} marks is not clear." + _SAY_WHICH
            raise Unreadable(cause, rows[marks.index(mark) // size].line)
    is_framed = {*marks[:size], *marks[-size:], *marks[::size]} == {marks[0]}
    if len(empty := used & EMPTY_MARKS - blocked) > 1 and (
        (is_framed and marks[0] in empty) or not queens
    ):
        odd = quoted(marks[0] if queens else min(sorted(empty), key=marks.count))
        raise Unreadable(f"{odd} may be {'a frame' if queens else 'the queen'}." + _SAY_WHICH)
    return queens, blocked, notes


def _guess(mark: str, meaning: str, other: str) -> str:
    otherwise = f"If it is {'the queen' if other == 'queen' else other}, give "
    return f"{quoted(mark)} is read as {meaning}. {otherwise}" + argument(other, mark) + "."


def _are_numbered(rows: Sequence[Row], doubtful: set[str]) -> bool:
    """Whether the queens are the numbers from 1 up, each once."""
    if doubtful <= {"1"} or not "".join(doubtful).isdecimal():
        return False
    numbers = [cell for row in rows for cell in row.cells if cell not in EMPTY_MARKS]
    columns = {at for row in rows for at, cell in enumerate(row.cells) if cell not in EMPTY_MARKS}
    is_spread = len(numbers) in (len(rows), len(columns))
    return is_spread and {*numbers} == {str(n + 1) for n in range(len(numbers))}
