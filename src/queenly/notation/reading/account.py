"""Step 5. Account for each row that became no board: as a broken one, with a note, or as words."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, takewhile
from math import inf
from operator import eq

from queenly.notation.drafts import (
    KNOWN,
    NO_BOARDS,
    WORD,
    Block,
    Draft,
    Marks,
    Row,
    from_notation,
    is_order,
    is_whole,
)
from queenly.notation.formats.algebraic import SHORT_NAMES
from queenly.notation.formats.marks import strange_mark
from queenly.notation.hints import Hints
from queenly.notation.reading.cells import NUMBER, no_column
from queenly.notation.reading.dress import HEAD
from queenly.notation.records import Aside, Broken
from queenly.notation.spelling import quoted

_LIST = re.compile(r"(?<![\w.:-])(?:[0-9]{1,9}[\s,;|]++){3,}[0-9]{1,9}(?![\w:]|\.[0-9])")
_PIECES = re.compile(
    r"""(?=[. ]*Q)(?:[.Q]\ ?){4} | (?:[(\[][0-9]+,\ ?[0-9]+[)\]][\s,]*){4} | [0-9Q]/[^/]*/[0-9]*Q
      | (?:\b[a-z][0-9]+[\s,]+){3}[a-z][0-9] | queen\([0-9]+,[0-9]+\)
    """,
    re.VERBOSE,
)
_VALUE = re.compile(r"[^][(){}\s,;|/:=&]+")
_ALIKE = str.maketrans("123456789Q", "000000000.")  # All digits are, and a dot and a queen.


class Accountant:
    """Judges the rows that are left over, by themselves and against the boards beside them."""

    def __init__(self, hints: Hints, note: Callable[[str, int], None]) -> None:
        self._count, self._start = 0, inf  # Of the boards so far, and the line of the first.
        self._hints, self._note = hints, note
        self._number: Row | None = None  # The last lone one.
        self._first: Row | None = None  # A lone number above all boards, until it is explained.

    def add(self, lines: Sequence[int]) -> None:
        """Boards start on these lines."""
        self._count, self._start = self._count + len(lines), min([self._start, *lines[:1]])

    def account(self, block: Block, drafts: Sequence[Draft]) -> Iterator[Broken | Aside]:
        read = {row.line: row for draft in drafts for row in draft.rows}
        boards = [row for row in (block.before, block.after) if row.shape not in NO_BOARDS]
        boards += islice(read.values(), 1)
        tabled = {row.line for row in (*boards, *read.values()) if row.language == "tabled"}
        shared = {*read, *(row.line for row in boards)}  # Words there only label a board.
        for row in chain(block.others, (row for row in block.rows if row.line not in read)):
            is_label = row.line in shared and row.shape in ("words", "comment")
            beside = (
                [] if is_label or re.fullmatch(r"[0-9]\.[0-9]+", row.text) else boards
            )  # A time
            if cause := _damage(row, self._hints.marks) or _likeness(row, beside):
                is_negative = re.match('"-[0-9]+" is no column', cause)
                yield Broken(row.line, cause, is_off_board=bool(is_negative))
            elif row.shape == "comment" and row.cells:
                self._note(row.cells[0], row.line)
            elif not is_label and row.shape != "setting":
                yield self._aside(row, block, beside, tabled)

    def _aside(self, row: Row, block: Block, boards: list[Row], tabled: set[int]) -> Aside:
        if row.key == KNOWN.key:
            return Aside(row.line, row.text)
        is_number = row.shape == "number" and row.text.isdigit()
        is_like = (_holds_a_board if is_number else _looks_like_a_board)(row, boards)
        is_stray = self._is_stray(row, block, boards) if is_number else _is_in_table(row, tabled)
        if is_like or is_stray:
            self._skip(row)
        is_wanted = row.shape == "words" or not self._hints.notation
        return Aside(row.line, row.text, is_like and is_wanted and not row.text.isalpha())

    def close(self) -> None:
        if self._first and self._first.numbers[0] != self._count:
            self._skip(self._first)

    def _is_stray(self, row: Row, block: Block, boards: list[Row]) -> bool:
        """A lone number may start a board. It is none if it numbers them, or is the total."""
        number, above, self._number = row.numbers[0], self._number, row
        if above and number == above.numbers[0] + 1:
            self._first = None
            return False
        # One row is no grid, and a large number starts no list.
        sizes = {len(b.numbers or b.cells) for b in boards if b.shape not in ("marks", "strips")}
        has_digits = any(board.shape == "number" for board in boards)
        if not sizes or (number > max(self._count + 1, 8, *sizes) and not has_digits):
            return False
        if not above and row.line < self._start:
            self._first = None if number in sizes else row
            return False
        return number != self._count or block.after.shape != "nothing" or row != block.rows[-1]

    def _skip(self, row: Row) -> None:
        wanted = self._hints.notation
        other = " It is not " + from_notation(wanted) + "." if wanted else ""
        self._note(
            f"{quoted(row.text)} is skipped, though it looks like a board." + other, row.line
        )


def _damage(row: Row, marks: Marks) -> str:
    """What is wrong with words that start like a board, or are mostly one."""
    if row.shape != "words" or not row.cells:
        return row.cells[0] if row.shape == "damaged" else ""
    words = [word for cell in row.cells for word in cell.split() or [""]]
    if _leads(words, NUMBER.fullmatch):
        return no_column(row.cells)
    if _leads(words, SHORT_NAMES.fullmatch):
        misfit = next((word for word in words if not SHORT_NAMES.fullmatch(word)), words[-1])
        return f"{quoted(misfit)} is not the name of a square."
    is_ornament = len({*words} & marks) < 2 and WORD.search(row.text)  # * * * The end * * *
    if _leads(words, marks.__contains__) and len(words) > 3 and not is_ornament:
        return strange_mark(next((word for word in words if word not in marks), words[-1]))
    return ""


def _leads(words: list[str], is_value: Callable[[str], object]) -> bool:
    """Whether values are most of the words, or the first two of a line that is no prose."""
    fits = [bool(is_value(word)) for word in words]
    is_prose = sum(fits) < 3 and any(map(WORD.search, words))
    return not is_prose and (fits[:2] == [True, True] or 3 * sum(fits) > 2 * max(3, len(fits)))


def _likeness(row: Row, boards: list[Row]) -> str:
    """What seems a title is a damaged board, if one slip would turn it into the board beside it."""
    if row.shape != "words" or not 3 <= len(row.text) < HEAD:
        return ""
    for board in boards:
        one, other = row.text.translate(_ALIKE), board.text[:HEAD].translate(_ALIKE)
        alike = sum(sum(takewhile(bool, map(eq, one[::way], other[::way]))) for way in (1, -1))
        is_cut = other.startswith(one) and one.partition(": ")[2][:1] == "0"
        if one != other and (
            is_cut or max(len(one), len(other)) - 1 <= min(alike, len(one), len(other))
        ):
            return f"{quoted(row.text)} is much like the board on line {board.line}, but is none."
    return ""


def _is_in_table(row: Row, tabled: set[int]) -> bool:
    """Whether it stands among a table's rows, as a row does that is cut to its name."""
    is_beside = not tabled.isdisjoint((row.line - 1, row.line + 1))
    return row.language == "tabled" or (is_beside and bool(re.fullmatch(r'["%\w][^.:]*', row.text)))


def _looks_like_a_board(row: Row, boards: list[Row]) -> bool:
    if row.shape not in ("words", "comment", "number"):
        return row.shape not in ("filler", "axis") and len(row.text) > 1
    is_scrap = len(row.text) == 1 and row.text.isalpha() and row.shape == "words"
    is_kin = any(is_scrap or _is_kin(row.text[:HEAD], board.text[:HEAD]) for board in boards)
    return is_kin or _holds_a_board(row, boards)


def _holds_a_board(row: Row, boards: list[Row]) -> bool:
    text = row.text[: 10 * HEAD]
    lengths = {len("".join(board.cells)) for board in boards if board.shape == "number"}
    for digits in re.findall(r"\b[0-9]{4,10}\b", text):  # Fewer may be a year or a room.
        if is_order([*map(int, digits)]) and (row.key or len(digits) in (*lengths, 7, 8, 9, 10)):
            return True
    lists = ([*map(int, re.findall("[0-9]+", found))] for found in _LIST.findall(text))
    return any(map(is_whole if row.shape == "words" else is_order, lists)) or bool(
        _PIECES.search(text)
    )


def _is_kin(line: str, board: str) -> bool:
    """Whether it is the start of the board's line, or has its label, frame or separators."""
    one, other = (re.sub("0+", "0", " ".join(t.translate(_ALIKE).split())) for t in (line, board))
    label = "".join(other.rpartition(": ")[:2]).strip()
    if other.startswith(one) or (label and one.startswith(label)):
        return True
    values = _VALUE.findall(one)  # The first of four or more may be a name.
    if {*WORD.findall(" ".join(values[len(values) > 3 :]))} - {*WORD.findall(other)}:
        return False
    is_framed, is_as_long = one[:1] == other[:1] == "|", len(one) > 6 or len(line) == len(board)
    return is_framed or (is_as_long and _VALUE.sub("", one) == _VALUE.sub("", other))
