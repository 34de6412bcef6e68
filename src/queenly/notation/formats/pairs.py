"""Squares as a row and a column, and variables that each give one queen or one square."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from queenly.board import Native, as_native
from queenly.notation.drafts import END, GAP, Draft, Group, Row, Unreadable, attempt, is_order
from queenly.notation.formats import columns
from queenly.notation.hints import Hints

_PAIR = re.compile(
    r"""[\s,;]*+ (?P<name>[A-Za-z_]{1,20}+[ !]?)? (?P<first>[0-9]{1,9})
        (?(name) (?:[_,](?P<middle>[0-9]{1,9}))? )
        \s*+ (?P<sign> ,(?=[0-9]+(?:\s|$)) | [-=]*+> | [-/:=] )
        \s*+ (?P<last> [0-9]{1,9}(?(name)(?:\.0)?) | (?(middle)(?i:true|false)|(?!)) ) (?![0-9.:/-])
    """,
    re.VERBOSE,
)
_SQUARE_WORDS = re.compile(
    r"(?i)(?:[\W\d_]++|queens?|placed?|positions?|squares?|row|column|col|pos|point|pair|and|the"
    r"|no|is|at|in|on|goes|stands|put|a\b|var|[qrcvxy])*+"
)


def is_about_squares(words: str) -> bool:
    """Whether the words are such as `Queen 3 is at`, and not such as `Trying` or `Shape`."""
    return bool(_SQUARE_WORDS.fullmatch(words))


def spelt(text: str) -> list[Row]:
    """`1/2 2/4`, `1-2, 2-4`, `0,1 1,3`, `0: 1, 1: 3`, `q1=2 q2=4` or `x_0_1 = true`."""
    found, at = [], 0
    while pair := _PAIR.match(text, at):
        found.append(pair)
        at = pair.end()
    if text[at:].strip(" ,;.") or len({pair.group("name", "sign") for pair in found}) != 1:
        return []
    name, sign, middle = found[0].group("name", "sign", "middle")
    if name and (sign in ",-/" or not (middle or is_about_squares(name))):
        return []
    if len(found) == 1 and not name and not re.fullmatch(r"\d+ ?-*> ?\d+|\d{1,3}: +\d{1,3}", text):
        return []
    rows = [Row("entry" if name else "square", [name or ""], _numbers(pair)) for pair in found]
    return rows + [END] * (len(rows) > 1 and not name)  # Several on a line are a whole board.


def _numbers(pair: re.Match[str]) -> Native:
    values = filter(None, pair.group("first", "middle", "last"))
    return as_native(int(float(v)) if v[0].isdigit() else v.lower() == "true" for v in values)


def are_lists(group: Group, hints: Hints) -> bool:
    """Pairs are squares, unless one stands alone, or they are steps of a search, or size is 2."""
    looks = {row.look for row in group.rows}
    if looks == {"square"}:
        return hints.size == 2 and not any(row.key or row.language == "ASP" for row in group.rows)
    is_step = any(len(row.numbers) == 3 for row in (group.before, group.after))
    return looks == {"pair"} and (len(group.rows) == 1 or is_step or hints.size == 2)


def read(group: Group, hints: Hints) -> list[Draft]:
    return [attempt(_board, rows) for rows in _boards(group.rows)]


def read_as_lists(group: Group, hints: Hints) -> list[Draft]:
    """Variables are a list already, and facts are none."""
    reader = read if group.rows[0].look == "entry" else columns.read
    return [] if group.rows[0].language == "ASP" else reader(group, hints)


def _boards(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows of each board. Only a whole one ends at a blank line, or at the end of a line."""
    if rows[0].look == "entry":
        boards: list[dict[tuple[int, ...], Row]] = [{}]
        for row in rows:
            boards += [{}] * (tuple(row.numbers[:-1]) in boards[-1])
            boards[-1][tuple(row.numbers[:-1])] = row
        yield from ([*board.values()] for board in boards)
        return
    held: list[Row] = []
    for _, group in groupby(rows, attrgetter("line")):
        line = [*group]
        is_parted = line[0].follows_gap or (len(held) > 1 and held[0].line == held[-1].line)
        if held and is_parted and len(held) >= max(4, *(max(row.numbers) for row in held)):
            yield held
            held = []
        held += line
    yield held


def _board(rows: Sequence[Row]) -> Draft:
    values = sorted(tuple(row.numbers) for row in rows)
    if any(GAP in value or len(value) != len(values[0]) or value[3:] for value in values):
        raise Unreadable("in a list of squares, each must be two numbers.")
    names = {("".join(row.cells).lower(), len(row.numbers)) for row in rows if row.look == "entry"}
    if len(names) > 1 or (names and any(row.look != "entry" for row in rows)):
        raise Unreadable("these variables are of several kinds, so they make no one board.")
    is_crowded = len(values[0]) == 2 and len(values) >= 2 * max(4, *map(max, values))
    if is_crowded and rows[0].line != rows[-1].line and rows[0].language != "JSON":
        raise Unreadable("these may be several boards. Put an empty line after each.")
    if len(values[0]) == 3:
        return _one_a_square(rows, values)
    if names and is_order([index for index, _ in values]):
        return Draft(rows, "columns", columns=as_native(value for _, value in values))
    base = 1 if rows[0].language in ("ASP", "R") else None
    return Draft(rows, "pairs", base=base, queens=[(r, c) for r, c in values])


def _one_a_square(rows: Sequence[Row], values: list[tuple[int, ...]]) -> Draft:
    """The board of one Boolean a square. If any is false then all must be given."""
    if any(value > 1 for _, _, value in values):
        raise Unreadable("a square's variable must be 0 or 1, or else false or true.")
    queens = [(row, column) for row, column, value in values if value]
    if len(queens) == len(values):
        return Draft(rows, "pairs", queens=queens)
    base, last = min(values[0][0], 1), max(max(value[:2]) for value in values)
    if len(values) != (size := last + 1 - base) ** 2:
        raise Unreadable(f"there are {len(values):,} variables for {size * size:,} squares.")
    return Draft(rows, "pairs", size, base, queens=queens)
