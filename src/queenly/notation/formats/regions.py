"""Levels of the region puzzle: n rows of n symbols, each of which names its square's region.

A `*` after a symbol is a queen, and a `-` strikes the square out. A file of levels is read whole.
Each of its lines is a level's row, a title, a size, a frame or an axis, or else it is a fault.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple

from queenly.board import MAX_LEVEL_SIZE, Board
from queenly.errors import QueenlyError, argument
from queenly.notation.spelling import plain_spelling, quoted

QUEEN, STRUCK = "*", "-"
_QUEENS, _STRIKES = "*♛♕👑", "-×"
_MARKED = re.compile(f"(.)([{_STRIKES}{_QUEENS}]*)")
# Where squares stand apart, a grid's own Q and x can be told from a region's letter.
_MARKED_APART = re.compile(f"([0-9]+|[A-Za-z]{{3,}}|.)([{_STRIKES}{_QUEENS}Qx]*)")
_SEPARATORS = re.compile(r"""[\s,;|"']+""")
_FRAME = re.compile(r"[+:|\s]*+[-=][-=+:|\s]*|\s*```\w*\s*")
_ROW_NUMBER = re.compile(r"""^[\s|"]*[0-9]+[.:)"]?(?=[\s,;|"]+[A-Za-z][^0-9]*$)""")
_SIZES = re.compile(r"""[\s,;"]*([0-9]{1,2})(?:[\s,;"x×]+([0-9]{1,2}))?[\s,;"]*""")
_WORD = re.compile(r"[^\W\d_]{2}|^\s*(?:#|//)|=")
_LETTERS = frozenset(ascii_uppercase)
_LONGEST_ROW = 20 * MAX_LEVEL_SIZE  # In characters, with room for the names of colours.
_FIRST_LINES, _FIRST_CHARACTERS = 80, 5000  # Enough for the largest level, in a frame or as JSON.
_HOW_TO_MARK = f" Put {QUEEN} after a letter for a queen, and {STRUCK} for a struck square."
_NAME_THE_RULES = (
    "this looks like a level of the region puzzle. To read symbols other than letters as regions, "
    "give " + argument("rules", "regions") + "."
)


class Level(NamedTuple):
    """A level and the lines on which it stands, or the line and the cause of its fault."""

    line: int
    last_line: int
    board: Board | None
    fault: str | None = None


class _Row(NamedTuple):
    """A line as the row of a level. One that can be no row has no symbols."""

    line: int
    paragraph: int
    text: str
    symbols: Sequence[str] = ()
    marks: Sequence[str] = ()


def write_level(board: Board) -> Iterator[str]:
    """Rows of capitals, whose squares stand apart if any has a mark."""
    gap = " " if board.queens or board.blocked else ""
    for cells in _cells(board):
        yield gap.join(cell.ljust(2 * len(gap)) for cell in cells).rstrip()


def level_json(board: Board) -> str:
    return json.dumps({"rules": "regions", "rows": ["".join(row) for row in _cells(board)]})


def _cells(board: Board) -> list[list[str]]:
    cells = [list(row) for row in board.regions or ()]
    for mark, squares in ((QUEEN, board.queens), (STRUCK, board.blocked)):
        for row, column in squares:
            cells[row][column] += mark
    return cells


def holds_levels(head: Sequence[str], *, is_asked: bool) -> bool:
    """Whether a file that starts with these lines is one of levels, be they sound or broken."""
    rows = _rows(enumerate(head[:_FIRST_LINES]), is_asked)
    if len(rows) == 1 and rows[0].symbols == ["A"]:
        return True
    blocks = [*_blocks(rows), [row for row in rows if row.symbols]]
    if {*"".join(row.text for row in rows)} & {QUEEN, STRUCK}:
        blocks += _blocks(_rows(enumerate(head[:_FIRST_LINES]), is_asked, has_marks=False))
    # The head may be JSON that is cut short, so its first innermost lists stand in for it.
    text = " ".join("".join(line[:_FIRST_CHARACTERS] for line in head).split())
    for table in re.split(r"\] ?\]", text[:_FIRST_CHARACTERS])[:2] * text.startswith(("[", "{")):
        lists = re.findall(r"\[([^][]+)", table)[:MAX_LEVEL_SIZE]
        for lines in (lists, *map(_SEPARATORS.split, lists[:2])):
            blocks += _blocks(_rows(enumerate(lines[:_FIRST_LINES]), is_asked))
    return any(_looks_like_a_level([row.symbols for row in block], is_asked) for block in blocks)


def _blocks(rows: Sequence[_Row]) -> list[list[_Row]]:
    """Rows that stand together with no empty line and no prose between."""
    groups = groupby(rows, lambda row: (row.paragraph, bool(row.symbols)))
    return [list(block) for (_, are_rows), block in groups if are_rows]


def _looks_like_a_level(rows: Sequence[Sequence[str]], is_asked: bool) -> bool:
    """A level has patches of several symbols. A grid has few symbols, and a list no patches."""
    width = _commonest_length(rows)
    rows = [row for row in rows if len(row) == width]
    names = {symbol for row in rows for symbol in row}
    if min(width, len(rows)) < 2 or len(names) < 2:
        return False
    is_whole = len(names) == width == len(rows)
    if len(names) < 4 and not (is_whole and is_asked):
        has_queens = any(all(row.count(name) == 1 for row in rows) for name in names)
        return names <= {*"ABC"} and (is_whole or not has_queens)
    across = _share_alike(rows)
    down = _share_alike(list(zip(*rows, strict=True)))
    if across == 0:  # Stripes, or else solutions.
        return down == 1 and is_whole and (is_asked or names <= _LETTERS)
    letters = sum(symbol in _LETTERS for row in rows for symbol in row)
    if is_asked or (len(names & _LETTERS) > 2 and letters > 0.75 * width * len(rows)):
        return is_whole or across + down > 0.5
    is_of_one_sort = len({name.isalnum() for name in names}) == 1
    return is_whole and is_of_one_sort and across > 0.2 and across + down > 0.7


def _share_alike(rows: Sequence[Sequence[str]]) -> float:
    alike = [one == other for row in rows for one, other in pairwise(row)]
    return sum(alike) / len(alike)


def _commonest_length(rows: Iterable[Sequence[str]]) -> int:
    lengths = Counter(len(row) for row in rows if row)
    return max(lengths, key=lambda length: (lengths[length], length), default=0)


def read_levels(lines: Iterable[str], *, is_asked: bool) -> Iterator[Level]:
    """Each level of a file. Symbols other than letters are regions only if the user `is_asked`."""
    lines = [line.rstrip("\r\n") for line in lines]
    try:
        values = list(_json_values("\n".join(lines)))
    except (ValueError, RecursionError):
        yield from _levels(list(enumerate(lines, start=1)), is_asked)
        return
    for first, last, value in values:
        try:
            for rows in _json_levels(value):
                for level in _levels([(first, row) for row in rows], is_asked, only_rows=True):
                    yield level._replace(last_line=last)
        except QueenlyError as error:
            yield Level(first, last, None, str(error))


def _json_values(text: str) -> Iterator[tuple[int, int, Any]]:
    """The lists and objects of JSON or JSON Lines, each with its first and last line."""
    text, at, line = text.replace("'", '"') if '"' not in text else text, 0, 1
    while start := re.compile(r"\S").search(text, at):
        line += text.count("\n", at, start.start())
        value, at = json.JSONDecoder().raw_decode(text, start.start())
        if not isinstance(value, list | dict) or (_is_row(value) and len(value) > 1):
            raise ValueError("These are lines of text.")
        yield line, (line := line + text.count("\n", start.start(), at)), value


def _is_row(value: object) -> bool:
    """Whether it lists squares, where a list of longer strings would list rows."""
    return isinstance(value, list) and all(
        isinstance(item, int) or (isinstance(item, str) and _MARKED.fullmatch(item))
        for item in value
    )


def _json_levels(value: object) -> Iterator[list[str]]:
    """The rows of each level, as lines of text."""
    if isinstance(value, dict):
        keys = [key for key in ("rows", "regions", "levels", "grid", "board") if key in value]
        keys = [key for key in keys if isinstance(value[key], list)]
        if len(keys) != 1 or value.keys() & {"queens", "blocked", "columns"}:
            raise QueenlyError('a level in JSON is a list of rows, or has one under "rows".')
        yield from _json_levels(value[keys[0]])
    elif not isinstance(value, list) or not value:
        raise QueenlyError(f"{quoted(json.dumps(value))} is no level.")
    elif all(isinstance(row, str) for row in value):
        yield value
    elif all(map(_is_row, value)):
        yield [" ".join(map(str, row)) for row in value]
    else:
        for item in value:
            yield from _json_levels(item)


def _levels(
    lines: Sequence[tuple[int, str]], is_asked: bool, only_rows: bool = False
) -> list[Level]:
    """A level may use * and - as regions, in which case it has no marks."""
    readings = []
    for has_marks in (True, False):
        rows = _rows(lines, is_asked, has_marks)
        levels = [_level(rows, is_asked)] if only_rows else list(_split(rows, is_asked))
        if levels and all(level.fault in (None, _NAME_THE_RULES) for level in levels):
            return levels
        readings.append(levels)
    return readings[0]


def _rows(lines: Iterable[tuple[int, str]], is_asked: bool, has_marks: bool = True) -> list[_Row]:
    rows, paragraph = [], 0
    for line, text in lines:
        text = plain_spelling(text[: 4 * _LONGEST_ROW])
        if has_marks and _FRAME.fullmatch(text):
            continue
        inside = _ROW_NUMBER.sub("", text).lstrip("[{ \t").rstrip("]},; \t\r\n")
        words = [word for word in _SEPARATORS.split(inside) if word]
        if not words:
            paragraph += 1
        elif strips := _strips(text):
            rows += [_Row(line, paragraph + 1, row, *_squares([row], has_marks)) for row in strips]
            paragraph += 2
        else:
            symbols, marks = _squares(words, has_marks)
            has_names = any(symbol.isalpha() and len(symbol) > 1 for symbol in symbols)
            is_prose = has_names and not (is_asked and len(symbols) > 3)
            is_row = not is_prose and not _SIZES.fullmatch(text) and len(text) <= _LONGEST_ROW
            rows.append(_Row(line, paragraph, text, *(symbols, marks) * is_row))
    return rows


def _strips(text: str) -> list[str]:
    """The rows of a whole level of letters that stands on one line, as in AABB/ACCB/DCCB/DDDB."""
    strips = re.split(r"[\s,;/|]+", text.strip())
    rows = [re.sub(f"[{_STRIKES}{_QUEENS}]", "", strip).upper() for strip in strips]
    is_level = len(rows) > 3 and {*"".join(rows)} <= _LETTERS and len({*"".join(rows)}) > 2
    is_level = is_level and _commonest_length(rows) == len(rows) >= len({*"".join(rows)}) - 1
    return strips * is_level


def _squares(words: Sequence[str], has_marks: bool) -> tuple[list[str], list[str]]:
    """Each square's symbol and its marks. One word is squares run together."""
    if not has_marks:
        cells = [(cell, "") for cell in (words if len(words) > 1 else words[0])]
    elif len(words) == 1:
        cells = _MARKED.findall(words[0])
    else:
        matches = [match for word in words if (match := _MARKED_APART.fullmatch(word))]
        cells = [(match[1], match[2]) for match in matches if len(matches) == len(words)]
    return [symbol.upper() for symbol, _ in cells], [marks for _, marks in cells]


def _split(rows: Sequence[_Row], is_asked: bool) -> Iterator[Level]:
    """The sound levels, and a fault for each paragraph that has more than those and titles."""
    whole: dict[int, Sequence[_Row]] = {}
    others, at = [], 0
    while at < len(rows):
        if _is_whole(rows, at, size := len(rows[at].symbols)):
            whole[at] = rows[at : at + size]
            at += size
        else:
            others.append(rows[at])
            at += 1
    broken = _broken_paragraphs(others, list(whole.values()), is_asked)
    levels = [
        _level([row for row in group if not _SIZES.fullmatch(row.text)], is_asked)
        for paragraph, group in groupby(rows, lambda row: row.paragraph)
        if paragraph in broken
    ]
    for serial, (at, its_rows) in enumerate(whole.items(), start=1):
        if its_rows[0].paragraph not in broken:
            fault = at and _wrong_size(rows[at - 1], len(its_rows), serial)
            levels.append(fault or _level(its_rows, is_asked))
    yield from sorted(levels, key=lambda level: level.line)


def _is_whole(rows: Sequence[_Row], at: int, size: int) -> bool:
    """Whether a level starts here. One with empty lines in it must fill its paragraphs."""
    its_rows = rows[at : at + size]
    if not size or [len(row.symbols) for row in its_rows] != [size] * size:
        return False
    if len({symbol for row in its_rows for symbol in row.symbols}) != size:
        return False
    first, last = its_rows[0].paragraph, its_rows[-1].paragraph
    after = [row for row in rows[at + size : at + size + 1] if row.paragraph == last]
    before = [row for row in rows[max(at - 1, 0) : at] if row.paragraph == first]
    if size == 1:
        return its_rows[0].symbols == ["A"] and not before and not after
    return first == last or all(len(row.symbols) != size for row in before + after)


def _broken_paragraphs(
    others: Sequence[_Row], levels: Sequence[Sequence[_Row]], is_asked: bool
) -> set[int]:
    names = {symbol for level in levels for row in level for symbol in row.symbols}
    sizes = {len(level) for level in levels}
    broken = {row.paragraph for row in others if not _is_aside(row, names, sizes)}
    for block in _blocks(others):
        if _looks_like_a_level([row.symbols for row in block], is_asked):
            broken.add(block[0].paragraph)
    return broken


def _is_aside(row: _Row, names: set[str], sizes: set[int]) -> bool:
    """Whether it is a title, a size or an axis, beside levels of these symbols and sizes."""
    numbers = range(len(row.symbols) + 1)
    axes = [*map(str, numbers[1:])], [*map(str, numbers[:-1])], [*ascii_uppercase[: numbers[-1]]]
    if _SIZES.fullmatch(row.text) or (len(row.symbols) in sizes and row.symbols in axes):
        return bool(_SEPARATORS.search(row.text.strip())) or not row.symbols
    if not _WORD.search(row.text):
        return False
    foreign = len({*row.symbols} - names)
    is_unlike = foreign or not row.text.isupper()
    return not row.symbols or foreign > 1 or (bool(is_unlike) and _is_title_word(row, sizes))


def _is_title_word(row: _Row, sizes: set[int]) -> bool:
    """Whether it is capitalised, or is spelt with few letters doubled, as rows seldom are."""
    is_varied = len({*row.symbols}) >= len(row.symbols) - 1 > 1
    return row.text.strip().istitle() or (is_varied and len(row.symbols) not in sizes)


def _wrong_size(above: _Row, size: int, serial: int) -> Level | None:
    stated = _SIZES.fullmatch(above.text)
    numbers = [int(number) for number in stated.groups() if number] if stated else []
    if {*numbers} <= {size} or numbers == [serial]:
        return None
    cause = f"this line says {quoted(above.text)}, but the level below has {size} rows and regions."
    return Level(above.line, above.line, None, cause)


def _level(rows: Sequence[_Row], is_asked: bool) -> Level:
    """The level of these rows, or their first fault."""
    width = _commonest_length(row.symbols for row in rows)
    while len(rows) > width > 0 and _is_title_of(rows[0], rows[1:]):
        rows = rows[1:]
    first, last = (rows[0].line, rows[-1].line) if rows else (0, 0)
    for row in rows:
        if not row.symbols or len(rows) == 1 < width:
            cause = f"{quoted(row.text)} is no row of a level.{_HOW_TO_MARK}"
            return Level(row.line, last, None, cause)
        if (length := len(row.symbols)) != width:
            cause = f"this row is too {'short' if length < width else 'long'}: it has {length}"
            return Level(row.line, last, None, f"{cause} squares, but the others have {width}.")
    if len(rows) != width:
        cause = f"this level has too {'few' if len(rows) < width else 'many'} rows: {len(rows):,}"
        return Level(first, last, None, f"{cause}, for {width} columns.")
    names = {symbol for row in rows for symbol in row.symbols}
    if not is_asked and len(names) == width and not names <= _LETTERS:
        return Level(first, last, None, _NAME_THE_RULES)
    try:
        queens, struck = _marked(rows, _QUEENS + "Q"), _marked(rows, _STRIKES + "x")
        return Level(first, last, Board(width, queens, struck, regions=[r.symbols for r in rows]))
    except QueenlyError as error:
        has_marks = width <= len("ABCDEFGHIJKLMNOP") and names & {*"QX.", *_QUEENS, *_STRIKES}
        return Level(first, last, None, str(error) + _HOW_TO_MARK * bool(has_marks))


def _is_title_of(title: _Row, rows: Sequence[_Row]) -> bool:
    names = {symbol for row in rows for symbol in row.symbols}
    return _is_aside(title, names, {len(rows)}) and len(title.symbols) != len(rows) + 1


def _marked(rows: Sequence[_Row], marks: str) -> list[tuple[int, int]]:
    return [
        (r, c) for r, row in enumerate(rows) for c, own in enumerate(row.marks) if {*own} & {*marks}
    ]
