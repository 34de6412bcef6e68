"""Squares as a row and a column, and variables that each give one queen or one square."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from queenly.board import as_native
from queenly.notation.drafts import END, GAP, Block, Draft, Row, Unreadable, attempt, is_order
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
_COORDINATE = re.compile(r"(?i)\b(row|r|col(?:umn)?|c|x|y)\b[^\w-]{0,4}([0-9]{1,9})\b(?!\.[0-9])")
_SQUARE_WORDS = re.compile(
    r"(?i)(?:[\W\d_]++|queens?|placed?|positions?|squares?|row|column|col|pos|point|pair|and|the"
    r"|no|is|at|in|on|goes|stands|put|a\b|var|[qrcvxy])*+"
)


def is_about_squares(words: str) -> bool:
    """Whether the words are such as `Queen 3 is at`, and not such as `Trying` or `Shape`."""
    return bool(_SQUARE_WORDS.fullmatch(words))


def spelt(text: str) -> list[Row]:
    """Squares that need no brackets. Several on a line are a whole board."""
    rows = _named_coordinates(text) or _joined(text)
    return [*rows, END] if len(rows) > 1 and rows[0].shape == "square" else rows


def _named_coordinates(text: str) -> list[Row]:
    """`Queen 1: row 0, column 2`, in either order."""
    if not re.search("[A-Za-z]", text[:80]) or not is_about_squares(text):
        return []
    if re.search("[0-9]", re.sub(r"(?i)queen #?[0-9]+", "", _COORDINATE.sub("", text))):
        return []
    found = _COORDINATE.findall(text)
    rows, files = ([int(n) for name, n in found if name[0] in names] for names in ("rRyY", "cCxX"))
    if not rows and len(files) == 1 and (queen := re.match(r"(?i)queen ([0-9]{1,9})\b", text)):
        return [Row("entry", ["queen"], as_native([int(queen[1]), *files]))]
    squares = zip(rows, files, strict=True) if len(rows) == len(files) else ()
    return [Row("square", native=as_native(square)) for square in squares]


def _joined(text: str) -> list[Row]:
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
    values = ([value for value in pair.group("first", "middle", "last") if value] for pair in found)
    numbers = (
        [int(float(v)) if v[0].isdigit() else v.lower() == "true" for v in row] for row in values
    )
    return [Row("entry" if name else "square", [name or ""], as_native(row)) for row in numbers]


def are_lists(block: Block, hints: Hints) -> bool:
    """Pairs are squares, unless one stands alone, or they are steps of a search, or size is 2."""
    shapes = {row.shape for row in block.rows}
    if shapes == {"square"}:
        return hints.size == 2 and not any(row.key or row.language == "ASP" for row in block.rows)
    is_step = any(len(row.numbers) == 3 for row in (block.before, block.after))
    is_list = len(block.rows) == 1 or is_step or hints.size == 2
    return shapes == {"numbers"} or (shapes == {"pair"} and is_list)


def read(block: Block, hints: Hints) -> list[Draft]:
    return [attempt(_board, rows) for rows in _boards(block.rows)]


def read_as_lists(block: Block, hints: Hints) -> list[Draft]:
    """Variables are a list already, and facts are none."""
    if block.rows[0].shape == "entry":
        return read(block, hints)
    return [] if block.rows[0].language == "ASP" else columns.read(block, hints)


def _boards(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows of each board. Only a whole one ends at a blank line, or at the end of a line."""
    if rows[0].shape == "entry":
        boards: list[dict[tuple[int, ...], Row]] = [{}]
        for row in rows:
            boards += [{}] * (tuple(row.numbers[:-1]) in boards[-1])
            boards[-1][tuple(row.numbers[:-1])] = row
        yield from ([*board.values()] for board in boards)
        return
    held: list[Row] = []
    greatest = 0
    for _, group in groupby(rows, attrgetter("line")):
        line = [*group]
        has_other_id = held and line[0].language == "tabled" and line[0].cells != held[0].cells
        is_parted = line[0].follows_gap or (len(held) > 1 and held[0].line == held[-1].line)
        if held and (has_other_id or (is_parted and len(held) >= max(4, greatest))):
            yield from _rounds(held)
            held, greatest = [], 0
        held += line
        greatest = max(greatest, *(max(row.numbers) for row in line))
    yield from _rounds(held)


def _rounds(rows: list[Row]) -> list[list[Row]]:
    """The squares in one piece, unless they go through the same rows or columns over and over."""
    for axis in (0, -1):
        order = [row.numbers[axis] for row in rows]
        size = len({*order})
        is_round = size >= 4 and order == order[:size] * (len(order) // size)
        has_lines = rows[0].line != rows[-1].line
        if is_round and has_lines and max(max(row.numbers) for row in rows) <= size:
            return [rows[at : at + size] for at in range(0, len(rows), size)]
    return [rows]


def _board(rows: Sequence[Row]) -> Draft:
    values = sorted(tuple(row.numbers) for row in rows)
    if any(GAP in value or len(value) != len(values[0]) or value[3:] for value in values):
        raise Unreadable("in a list of squares, each must be two numbers.")
    names = {("".join(row.cells).lower(), len(row.numbers)) for row in rows if row.shape == "entry"}
    if len(names) > 1 or (names and any(row.shape != "entry" for row in rows)):
        raise Unreadable("these variables are of several kinds, so they make no one board.")
    if len(values[0]) == 3:
        return _one_a_square(rows, values)
    if names and is_order([index for index, _ in values]):
        return Draft(rows, "columns", columns=as_native(value for _, value in values))
    parted = "the squares on both sides of a blank line are read as one board."
    notes = [parted] * any(row.follows_gap and row.language != "ASP" for row in rows[1:])
    base = 1 if rows[0].language in ("ASP", "R") else None
    return Draft(rows, "pairs", base=base, queens=[(r, c) for r, c in values], notes=notes)


def _one_a_square(rows: Sequence[Row], values: list[tuple[int, ...]]) -> Draft:
    """If any variable is false then all are given, and they show the size and the base."""
    if any(value > 1 for _, _, value in values):
        raise Unreadable("a square's variable must be 0 or 1, or else false or true.")
    queens = [(row, column) for row, column, value in values if value]
    if len(queens) == len(values):
        return Draft(rows, "pairs", queens=queens)
    base, last = min(values[0][0], 1), max(max(value[:2]) for value in values)
    if len(values) != (size := last + 1 - base) ** 2:
        raise Unreadable(f"there are {len(values):,} variables for {size * size:,} squares.")
    return Draft(rows, "pairs", size, base, queens=queens)
