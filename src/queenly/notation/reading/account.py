"""Step 5. Account for all that became no board: as a broken board, a doubt, or plain words."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from queenly.notation.drafts import NO_BOARDS, WORD, Draft, Group, Row, is_whole
from queenly.notation.formats.algebraic import SHORT_NAMES
from queenly.notation.hints import Hints, from_notation
from queenly.notation.reading.cells import NUMBER, no_column
from queenly.notation.reading.grid_style import cells_of
from queenly.notation.reading.labels import COUNTER, HEAD
from queenly.notation.records import Aside, Broken
from queenly.notation.spelling import FIGURE, THOUSANDS, quoted

_FIGURES = re.compile(f"{FIGURE}|{THOUSANDS}(?![0-9,])")
_PART_OF_A_BOARD = r"""(?x)
        (?<![0-9]) (?: (?:[0-9]++[\s,;|]++){2} | (?:[0-9]++\W{1,4}){3} ) [0-9]  # A list
      | (?:[(\[{<][0-9]+,\ ?[0-9]+[)\]}>][^0-9]{0,12}?){3}           # Pairs
      | (?:\b[A-Za-z][0-9]{1,2}\W{1,3}){2}[A-Za-z][0-9]              # Chess names
      | (?:[a-z]_?[0-9]{1,9}\ ?=\ ?[0-9]{1,9}\W{0,3}){2}             # Variables
      | [0-9Q?]/[0-9Q?\ ]{0,20}/[0-9]{0,9}[Q?] | Q[0-9]*(?:/[0-9Q]+){2}  # A FEN
      | queen\([0-9]                                                 # A fact
      | (?=[-._·\ ]{0,20}[Q♛♕](?!\w))(?:[-._·Q♛♕]\ ?){4} | (?:\?\W{0,9}){4}  # A grid's row
"""


def account(
    group: Group, drafts: Sequence[Draft], hints: Hints, note: Callable[[str, int], None]
) -> Iterator[Broken | Aside]:
    """Judge the rows that are left over, by themselves and against the boards beside them."""
    read = {row.line: row for draft in drafts for row in draft.rows}
    beside = [row for row in (group.before, group.after) if row.look not in NO_BOARDS]
    beside += islice(read.values(), 1)
    for row in chain(group.others, (row for row in group.rows if row.line not in read)):
        words = row.cells[0] if row.look == "label" else row.text
        skipped = f"{quoted(words)} is skipped, though it looks like a board."
        if cause := _damage(row):
            is_negative = bool(re.match('"-[0-9]+" is no column', cause))
            yield Broken(row.line, cause, row.text, is_negative, is_negative and bool(read))
        elif row.look in (*NO_BOARDS, "label") and row.look != "heading":
            is_suspect = _is_suspect(row, words, beside)
            is_cut = row.look == "words" and any(one.text.startswith(words) for one in beside)
            if (is_suspect or is_cut) and not hints.is_answer:
                note(skipped, row.line)
            yield Aside(row.line, row.text, words, is_suspect)
        elif hints.notation and row.look != "heading":
            note(skipped + " It is not " + from_notation(hints.notation) + ".", row.line)


def _is_suspect(row: Row, words: str, beside: list[Row]) -> bool:
    """Whether words may be a board, or a part of one."""
    plain, cells = _FIGURES.sub("", words), cells_of(words if len(words) < 10 * HEAD else "")
    is_bare = row.look == "label" and not re.search(r"[^\W\d_]", plain)
    runs = re.findall(r"\b[0-9]{4,10}\b", plain)
    sizes = [len("".join(one.cells) or one.numbers) for one in beside]
    is_a_row = len(cells) > 3 and len({*cells}) == 2 and min(map(cells.count, {*cells})) == 1
    return bool(
        re.search(_PART_OF_A_BOARD, plain)
        or any(len(run) in sizes and is_whole([*map(int, run)]) for run in runs)
        or (not COUNTER.fullmatch(plain) and (is_a_row or (is_bare and re.search("[0-9]", plain))))
        or (row.look == "words" and any(_is_like(plain[:HEAD], board) for board in beside))
    )


def _is_like(text: str, board: Row) -> bool:
    """Whether a line has a board's label and more, or differs from it only in a few signs."""
    label = re.sub("[0-9]+", "[0-9]+", re.escape(board.key))
    if re.search(r"[0-9]\W|\w[:=]$", board.key) and re.match(label + r"\s+[^\W\d]?[\W\d]", text):
        return True
    if board.look == "pair" and re.fullmatch("[^,;]*[,;][0-9]+|[0-9]+[,;][^,;]*", text):
        return True
    if board.look == "number":
        return bool(text[3:] and re.search("[0-9]", text) and not WORD.search(text))
    one, other = (re.sub("[0-9?Q.]", "0", line[:HEAD]) for line in (text, board.text))
    slips = sum(mine != theirs for mine, theirs in zip(one, other, strict=False))
    return len({*text}) > 2 and len(one) == len(other) and slips <= 1


def _damage(row: Row) -> str:
    """What is wrong with words that start like a list, or are mostly one."""
    if row.look != "words" or not row.cells or re.search(rf": {THOUSANDS}$", row.text):
        return row.cells[0] if row.look == "damaged" else ""
    words = [word for cell in row.cells for word in cell.split() or [""]]
    for spelling in NUMBER, SHORT_NAMES:
        fits = [bool(spelling.fullmatch(word)) for word in words]
        is_prose = sum(fits) < 3 and any(map(WORD.search, words))
        if not is_prose and (fits[:2] == [True, True] or 3 * sum(fits) > 2 * max(3, len(fits))):
            misfit = quoted(words[fits.index(False) if False in fits else -1])
            return no_column(row.cells) if spelling is NUMBER else f"{misfit} names no square."
    return ""
