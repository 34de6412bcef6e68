"""Step 5. Account for all that became no board: as a broken board, as a doubt, or as plain words."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, takewhile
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
from queenly.notation.reading.grid_style import cells_of
from queenly.notation.reading.labels import COUNTER, HEAD, R_INDEX
from queenly.notation.records import Aside, Broken
from queenly.notation.spelling import FIGURE, THOUSANDS, quoted

_FIGURES = re.compile(f"{FIGURE}|{THOUSANDS}(?![0-9,])")
_PART_OF_A_BOARD = re.compile(
    r"""(?<![0-9]) (?: (?:[0-9]++[\s,;|]++){2} | (?:[0-9]++\W{1,4}){3} ) [0-9]  # A list
      | (?:[(\[{<][0-9]+,\ ?[0-9]+[)\]}>][^0-9]{0,12}?){3}           # Pairs
      | (?:\b[A-Za-z][0-9]{1,2}\W{1,3}){2}[A-Za-z][0-9]              # Chess names
      | (?:[a-z]_?[0-9]{1,9}\ ?=\ ?[0-9]{1,9}\W{0,3}){2}             # Variables
      | [0-9Q]/[0-9Q?]{0,20}/[0-9]{0,9}Q | queen\([0-9]              # A FEN, or a fact
      | (?=[-._·\ ]{0,20}[Q♛♕](?!\w))(?:[-._·Q♛♕]\ ?){4}             # A grid's row
    """,
    re.VERBOSE,
)
_UNLIKE, _WORDS = re.compile(r"[\w?]"), re.compile(r"[^\W\d_]{2,}")
_ALIKE = str.maketrans("123456789Q", "000000000.")  # All digits are, and a dot and a queen.


class Accountant:
    """Judges the rows that are left over, by themselves and against the boards beside them."""

    def __init__(self, hints: Hints, note: Callable[[str, int], None]) -> None:
        self._hints, self._note = hints, note
        self.boards = 0  # So far.
        self._number = 0  # The last one that stood alone.

    def account(self, block: Block, drafts: Sequence[Draft]) -> Iterator[Broken | Aside]:
        read = {row.line: row for draft in drafts for row in draft.rows}
        beside = [row for row in (block.before, block.after) if row.shape not in NO_BOARDS]
        beside += islice(read.values(), 1)
        for row in chain(block.others, (row for row in block.rows if row.line not in read)):
            if cause := _damage(row, self._hints.marks) or _likeness(row, beside):
                is_negative = bool(re.match('"-[0-9]+" is no column', cause))
                yield Broken(row.line, cause, row.text, is_off_board=is_negative)
            elif row.shape == "comment" and row.cells:
                self._note(row.cells[0], row.line)
            elif row.shape not in ("heading", "axis"):
                yield self._aside(row, beside)

    def _aside(self, row: Row, beside: list[Row]) -> Aside:
        if row.key == KNOWN.key:
            return Aside(row.line, row.text, "")
        words = row.cells[0] if row.shape == "label" else row.text
        skipped = f"{quoted(words)} is skipped, though it looks like a board."
        if (wanted := self._hints.notation) and row.shape not in (*NO_BOARDS, "label", "filler"):
            self._note(skipped + " It is not " + from_notation(wanted) + ".", row.line)
            return Aside(row.line, row.text, "")
        is_suspect = _is_suspect(row, words, beside)
        if (is_suspect or self._is_cut_short(row, beside)) and not self._hints.is_answer:
            self._note(skipped, row.line)
        return Aside(row.line, row.text, words * (row.language != "tabled"), is_suspect)

    def _is_cut_short(self, row: Row, beside: list[Row]) -> bool:
        """Whether it is how the board beside it starts, and is no total or board's number."""
        if row.shape == "number":
            above, self._number = self._number, row.numbers[0]
            if self._number in (above + 1, self.boards) or self._number == self.boards + 1:
                return False
        starts = (board.text[:HEAD] for board in beside if board.shape not in ("marks", "filler"))
        text = row.text[:HEAD].translate(_ALIKE)
        return row.shape != "label" and any(s.translate(_ALIKE).startswith(text) for s in starts)


def _is_suspect(row: Row, words: str, beside: list[Row]) -> bool:
    """Whether what was not read may be a board, or a part of one."""
    if row.shape == "number":
        digits = [*map(int, "".join(row.cells))]
        return is_whole(digits) and any(len(b.cells or b.numbers) == len(digits) for b in beside)
    if row.shape not in ("words", "comment", "label"):
        return row.shape != "filler" and len(row.cells or row.numbers) > 1
    outline = _UNLIKE.sub("?", row.text[:HEAD])
    for board in beside if row.shape == "words" and row.text[3:] else ():
        has_its_words = _WORDS.findall(row.text[:HEAD]) == _WORDS.findall(board.text[:HEAD])
        is_a_rule = len({*row.text} - {" "}) < 3 and "?" not in row.text
        if outline == _UNLIKE.sub("?", board.text[:HEAD]) and has_its_words and not is_a_rule:
            return True
    plain, cells = _FIGURES.sub("", words), cells_of(words if len(words) < 10 * HEAD else "")
    is_bare = row.shape == "label" and not re.search(r"[^\W\d_]", plain)
    return bool(
        _PART_OF_A_BOARD.search(plain)
        or any(is_order([*map(int, run)]) for run in re.findall(r"\b[0-9]{4,10}\b", plain))
        or (len(cells) > 3 and len({*cells}) == 2 and any(map(str.isalpha, cells)))
        or (is_bare and re.search("[0-9]", plain) and not COUNTER.fullmatch(plain))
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


def _likeness(row: Row, beside: list[Row]) -> str:
    """What seems a title is a damaged board if it has a board's label, or is one slip from one."""
    if row.shape != "words" or not 3 <= len(row.text) < HEAD or _FIGURES.fullmatch(row.text):
        return ""
    for board in beside:
        one, other = row.text.translate(_ALIKE), board.text[:HEAD].translate(_ALIKE)
        alike = sum(sum(takewhile(bool, map(eq, one[::way], other[::way]))) for way in (1, -1))
        is_one_slip = max(len(one), len(other)) - 1 <= min(alike, len(one), len(other))
        label = re.sub("[0-9]+", "[0-9]+", re.escape(board.key))
        is_counted = re.search(r"[0-9]\W|\w[:=]$", board.key) and not R_INDEX.search(board.key)
        if one != other and (is_one_slip or (is_counted and re.match(label + r"\s+\S", row.text))):
            return f"{quoted(row.text)} is much like the board on line {board.line}, but is none."
    return ""
