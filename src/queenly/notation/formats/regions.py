"""Levels of the region puzzle: n rows of n symbols, each of which names its square's region.

A `*` after a symbol is a queen, and a `-` strikes the square out. A file of levels is read whole.
Each of its lines is a level's row, a title, a size, a frame or an axis, or else it is a fault.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby, pairwise, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from queenly.board import Board
from queenly.errors import QueenlyError, argument
from queenly.notation.hints import from_notation
from queenly.notation.spelling import plain_spelling, quoted

_QUEENS, _STRIKES = "*♛♕👑Qq", "-×❌xX"  # Letters are marks only where squares stand apart.
_SQUARE = re.compile("(.)([-×❌*♛♕👑]*)")
_SQUARE_APART = re.compile(f"([0-9]+|.)([{_STRIKES}{_QUEENS}]*)")
_WORDS = re.compile(r"""[^\s,;|"']+""")
_ONE_LINE = re.compile(r"(?:[A-Za-z][-×❌*♛♕👑A-Za-z]*+/){3,}[-×❌*♛♕👑A-Za-z]+")
_JSON = re.compile(r"""\s*(?:\{\s*"|\[\s*(?:[\[{]|"[^"]{2}))""")
_FRAME = re.compile(r"[+:|\s]*+[-=][-=+:|\s]*|```\w*")
_ROW_NUMBER = re.compile(r"""^[\s|"]*[0-9]+[.:)"]?(?=[\s,;|"]+[A-Za-z][^0-9]*$)""")
# What may stand around a row: its name, a bullet, a program's variable or brackets, and a comment.
_BEFORE_ROW = re.compile(
    r"""^(?i:row ?[0-9]+ ?[:=]|[->•] (?=[A-Za-z][^->]*$)|\w+ ?= ?(?=[\[{]))?"""
    r"""[\s[{]*(?:\((?=['"]))?"""
)
_AFTER_ROW = re.compile(r"""(?:(?<=['"])\))?[]},;]*(?:\s+(?:#|//)\s*[^\W\d_]{2}.*)?$""")
_SIZES = re.compile(r"""[\s,;"]*([0-9]{1,2})(?:[\s,;"x×]+([0-9]{1,2}))?[\s,;"]*""")
_PROSE = re.compile(r"[^\W\d_]{2}|^\s*(?:#|//)|=")
_LISTS = re.compile(r"\[([^][]++)(?!\[)")
_ROWS_KEYS = "rows", "regions", "levels", "grid", "board"
_LABEL_KEYS = "rules", "size", "level", "id", "name", "title", "author", "difficulty", "solutions"
_AXES = "".join(map(str, range(27))) + ascii_uppercase
_LETTERS = frozenset(ascii_uppercase)
_HEAD_LINES, _HEAD_CHARACTERS = 80, 5000  # Enough for the largest level, in a frame or as JSON.
_LONGEST_ROW = 200
_MARKS = " Put * after a letter for a queen, and - for a struck square."
_NAME_THE_RULES = (
    "this looks like a level of the region puzzle. To read symbols other than letters as regions, "
    "give " + argument("rules", "regions") + "."
)
_OR_COLUMNS = " If each line lists a board's columns, give " + from_notation("columns") + "."


class Level(NamedTuple):
    """A level and the line on which it starts, or the line and the cause of its fault."""

    line: int
    board: Board | None
    fault: str | None = None


class _Row(NamedTuple):
    """A line of text as a level's row. A line that can be no row has no symbols."""

    line: int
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
    for mark, squares in (("*", board.queens), ("-", board.blocked)):
        for row, column in squares:
            cells[row][column] += mark
    return cells


def holds_levels(head: Sequence[str], *, is_asked: bool, is_start: bool = False) -> bool:
    """Whether a file that starts with these lines is one of levels, be they sound or broken.

    `is_asked` means that the user named the rules, and `is_start` that a search is to follow.
    """
    text = " ".join("".join(line[:_HEAD_CHARACTERS] for line in head).split())[:_HEAD_CHARACTERS]
    # JSON may be cut short here, so its first innermost lists stand in for it.
    lists = _LISTS.findall(re.split(r"\] ?\]", text)[0] * text.startswith(("[", "{")))
    texts = head, lists, *map(_WORDS.findall, lists[:1])
    for lines, has_marks in product(texts, (True, False)):
        rows = _rows(enumerate(line[:_LONGEST_ROW] for line in lines[:_HEAD_LINES]), has_marks)
        if [row.symbols for row in rows if row.text] == [["A"]]:
            return True
        if any(_looks_like_a_level(table, is_asked, is_start) for table in _tables(rows)):
            return True
    return False


def _looks_like_a_level(table: Sequence[_Row], is_asked: bool, is_start: bool) -> bool:
    """A level has patches of several symbols. A grid has few symbols, and a list no patches."""
    width = _width(table)
    rows = [row.symbols for row in table if len(row.symbols) == width]
    names = {symbol for row in rows for symbol in row}
    if min(width, len(rows), len(names)) < 2:
        return False
    has_header = len({symbol for row in rows[1:] for symbol in row}) < width - 1
    is_whole = len(names) == width == len(rows) and not has_header
    if len(names) < 4 and not (is_whole and is_asked):
        has_queens = any(all(row.count(name) == 1 for row in rows) for name in names)
        return names <= {*"ABC"} and (is_whole or not has_queens)
    across, down = _share_alike(rows), _share_alike(zip(*rows, strict=True))
    if across == 0:  # Stripes, or else a list of solutions.
        return is_whole and (names <= _LETTERS or (is_asked and (is_start or down == 1)))
    letters = sum(symbol in _LETTERS for row in rows for symbol in row)
    if is_asked or (len(names & _LETTERS) > 2 and letters > 0.75 * width * len(rows)):
        return is_whole or across + down > 0.5
    if len({name.isalnum() for name in names}) > 1:
        return False
    if is_whole:
        # As lists of columns, these rows would have two queens in a column: no start for a search.
        are_hopeless = sum(len({*row}) < width for row in rows) > width / 2
        return (across > 0.2 and across + down > 0.7) or (is_start and are_hopeless)
    # A level with one slip is still patchy both ways, and unlike a grid it has no background.
    commonest = max(Counter(chain(*rows)).values())
    has_a_slip = abs(len(names) - width) + abs(len(rows) - width) == 1 and width > 4
    return has_a_slip and min(across, down) > 0.4 and commonest < 0.6 * width * len(rows)


def _share_alike(rows: Iterable[Sequence[str]]) -> float:
    """The share of neighbours within these rows that have the same symbol."""
    alike = [one == other for row in rows for one, other in pairwise(row)]
    return sum(alike) / max(len(alike), 1)


def _width(rows: Iterable[_Row]) -> int:
    """The commonest length of these rows, or the greatest of the commonest."""
    lengths = Counter(len(row.symbols) for row in rows if row.symbols)
    return max(lengths, key=lambda length: (lengths[length], length), default=0)


def read_levels(lines: Iterable[str], *, is_asked: bool) -> Iterator[Level]:
    """Each level of a file. Symbols other than letters are regions only if the user `is_asked`."""
    lines = [line.rstrip("\r\n") for line in lines]
    text = "\n".join(lines)
    text, at, line = text if '"' in text else text.replace("'", '"'), 0, 1  # As Python prints it.
    if not (_JSON.match(text) and "," in text):
        yield from _levels(list(enumerate(lines, start=1)), is_asked)
        return
    try:
        while start := re.compile(r"\S").search(text, at):
            line += text.count("\n", at, start.start())
            value, at = json.JSONDecoder().raw_decode(text, start.start())
            for rows in _json_levels(value):
                yield from _levels([(line, row) for row in rows], is_asked)
            line += text.count("\n", start.start(), at)
    except json.JSONDecodeError as error:
        yield Level(error.lineno, None, f"this is not valid JSON: {error.msg.lower()}.")
    except QueenlyError as error:
        yield Level(line, None, str(error))
    except (ValueError, RecursionError):
        yield Level(line, None, "this JSON is too deep, or has too long a number, for a level.")


def _json_levels(value: object) -> Iterator[list[str]]:
    """The rows of each level, as lines of text. An unknown key may change the puzzle."""
    if isinstance(value, dict) and value.keys() >= {"status", "regions", "columns", "base"}:
        yield _solved_rows(value)
    elif isinstance(value, dict):
        key = next((key for key in _ROWS_KEYS if isinstance(value.get(key), list)), None)
        if key is None:
            raise QueenlyError('a level in JSON is a list of rows, or has one under "rows".')
        for other in sorted(value.keys() - {key, *_LABEL_KEYS}):
            raise QueenlyError(f"a level in JSON can't have the key {quoted(other)}.")
        if str(value.get("rules") or "regions").strip().lower() != "regions":
            raise QueenlyError(f"a level can't have the rules {quoted(str(value['rules']))}.")
        size_line = [str(value["size"])] if "size" in value else []
        yield from (size_line + rows for rows in _json_levels(value[key]))
    elif not isinstance(value, list) or not value:
        raise QueenlyError(f"{quoted(json.dumps(value))} is no level.")
    elif all(isinstance(row, str) for row in value):
        yield value
    elif all(isinstance(row, list) and all(map(_is_square, row)) for row in value):
        yield [" ".join(map(str, row)) for row in value]
    else:
        for item in value:
            yield from _json_levels(item)


def _solved_rows(report: dict[str, Any]) -> list[str]:
    """The level that `solve --json` reports, with its queens marked."""
    try:
        queens = [(row, column - report["base"]) for row, column in enumerate(report["columns"])]
        return [*write_level(Board(len(report["regions"]), queens, regions=report["regions"]))]
    except TypeError:
        raise QueenlyError("this report holds no solved level.") from None


def _is_square(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, str) and bool(_SQUARE.fullmatch(value)))


def _levels(lines: Sequence[tuple[int, str]], is_asked: bool) -> list[Level]:
    """The levels of these numbered lines. Those that use * and - as regions have no marks."""
    readings = []
    for has_marks in (True, False):
        levels, size_lines = list[Level](), list[_Row]()
        for table in _tables(_rows(lines, has_marks)):
            if _SIZES.fullmatch(table[0].text):
                size_lines += table
            else:
                levels.append(_level(table, size_lines, len(levels) + 1, is_asked))
                size_lines = []
        if levels and all(level.fault in (None, _NAME_THE_RULES) for level in levels):
            return levels
        readings.append(levels)
    return readings[0] or [Level(lines[0][0], None, "there is no level here.")]


def _rows(lines: Iterable[tuple[int, str]], has_marks: bool) -> list[_Row]:
    """The lines as rows, without frames. An empty line, a title or an axis has no text."""
    rows, run_together = list[_Row](), dict[int, _Row]()
    for line, text in lines:
        text = plain_spelling(text[:_HEAD_CHARACTERS]).strip()
        for part in ["", *text.split("/"), ""] if _ONE_LINE.fullmatch(text) else [text]:
            words = _words(part)
            if not words or _SIZES.fullmatch(part):
                rows.append(_Row(line, part * bool(words)))
            elif not (has_marks and _FRAME.fullmatch(part)):
                symbols, marks = _squares(words, has_marks)
                if not symbols or "" in symbols:
                    run_together[len(rows)] = _Row(line, part, *_squares(["".join(words)], True))
                is_prose = not symbols and _PROSE.search(part)
                rows.append(_Row(line, "" if is_prose else part, symbols, marks))
    for at, row in run_together.items():
        if _fits_among(row, rows[max(at - 1, 0) : at] + rows[at + 1 : at + 2]):
            rows[at] = row
    headings = _headings([row for row in rows if row.symbols])
    return [_Row(row.line, "") if row.text in headings else row for row in rows]


def _words(text: str) -> list[str]:
    for decoration in (_ROW_NUMBER, _BEFORE_ROW, _AFTER_ROW):
        text = decoration.sub("", text, count=1)
    return _WORDS.findall(text)


def _fits_among(row: _Row, neighbours: Sequence[_Row]) -> bool:
    """Whether unevenly spaced letters, such as `A A BB C`, are a row like those beside it."""
    alike = [other for other in neighbours if _look(other) == _look(row)]
    shared = sum(any(symbol in other.symbols for other in alike) for symbol in row.symbols)
    return _LETTERS.issuperset(row.symbols) and shared > 0.7 * len(row.symbols)


def _look(row: _Row) -> tuple[int, bool, bool]:
    """A row's length and its letter case."""
    return len(row.symbols), row.text.isupper(), row.text.islower()


def _squares(words: Sequence[str], has_marks: bool) -> tuple[list[str], list[str]]:
    """Each square's symbol and its marks. A stray word in a row of letters is an empty symbol."""
    if len(words) == 1:
        cells = _SQUARE.findall(words[0]) if has_marks else [(each, "") for each in words[0]]
    else:
        matches = [_SQUARE_APART.fullmatch(word) for word in words]
        cells = [(match[1], match[2]) if match else ("", "") for match in matches]
        if not all(matches) and sum(symbol.isalpha() for symbol, _ in cells) < 4:
            cells = []
    return [symbol.upper() for symbol, _ in cells], [marks for _, marks in cells]


def _headings(rows: Sequence[_Row]) -> set[str]:
    """The words, numbers and axes that differ from the rows on both sides, in length or in case."""
    looks = [None, *map(_look, rows)]
    odd = {at for at in range(len(rows)) if looks[at + 1] not in looks[at : at + 3 : 2]}
    names = {symbol for at, row in enumerate(rows) if at not in odd for symbol in row.symbols}

    def is_heading(row: _Row) -> bool:
        if not _PROSE.search(row.text):
            is_number_or_date = any(map(str.isdecimal, row.symbols)) and names <= _LETTERS
            return is_number_or_date or (len(row.symbols) > 2 and "".join(row.symbols) in _AXES)
        seldom_doubles = _share_alike([row.symbols]) < 0.3
        return seldom_doubles and (row.text.istitle() or not names.issuperset(row.symbols))

    return {rows[at].text for at in odd if is_heading(rows[at])}


def _tables(rows: Sequence[_Row]) -> Iterator[list[_Row]]:
    """The rows of each level. Empty lines part levels, unless that would spoil a square."""
    groups = groupby(rows, lambda row: _SIZES.fullmatch(row.text) or bool(row.text))
    blocks, at = [list(block) for has_text, block in groups if has_text], 0
    while at < len(blocks):
        width = _width(blocks[at]) or len(blocks[at])
        totals = list(accumulate(map(len, blocks[at : at + width])))
        count = totals.index(width) + 1 if width in totals else 1
        table, at = [row for block in blocks[at : at + count] for row in block], at + count
        height = len(table) if len(table) % width else width
        yield from (table[start : start + height] for start in range(0, len(table), height))


def _level(rows: Sequence[_Row], size_lines: Sequence[_Row], serial: int, is_asked: bool) -> Level:
    """The level of these rows, or their first fault. A number above is its size or its `serial`."""
    width, first = _width(rows), rows[0].line
    names = {symbol for row in rows for symbol in row.symbols}
    are_digits = len(rows) > 3 and "".join(names).isdecimal()
    if not is_asked and (are_digits or (len(names) == width == len(rows) and names - _LETTERS)):
        return Level(first, None, _NAME_THE_RULES + (_OR_COLUMNS if are_digits else ""))
    for row in rows:
        if not row.symbols or "" in row.symbols or len(rows) == 1 < width:
            return Level(row.line, None, f"{quoted(row.text)} is no row of a level.{_MARKS}")
        if (length := len(row.symbols)) != width:
            cause = f"this row is too {'short' if length < width else 'long'}: it has {length}"
            return Level(row.line, None, f"{cause} squares, but the others have {width}.")
    if len(rows) != width:
        cause = f"this level has too {'few' if len(rows) < width else 'many'} rows: {len(rows):,}"
        return Level(first, None, f"{cause}, for {width} columns.")
    marks = {(r, c): {*own} for r, row in enumerate(rows) for c, own in enumerate(row.marks) if own}
    queens, struck = ([at for at in marks if marks[at] & {*kind}] for kind in (_QUEENS, _STRIKES))
    if width > 3 and struck == [*product(range(width), range(width - 1))]:
        struck = []  # The hyphens of A-A-B only separate the squares.
    try:
        board = Board(width, queens, struck, regions=[row.symbols for row in rows])
    except QueenlyError as error:
        has_stray_marks = width < ascii_uppercase.index("Q") and names & {*"QX.*-"}
        return Level(first, None, str(error) + _MARKS * bool(has_stray_marks))
    for row in size_lines:
        numbers = [*map(int, re.findall("[0-9]+", row.text))]
        if {*numbers} != {width} and numbers != [serial]:
            cause = f"the level below has {width} rows and regions."
            return Level(row.line, None, f"this line says {quoted(row.text)}, but {cause}")
    return Level(first, board)
