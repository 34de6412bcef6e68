"""The shape of one bare row, judged by itself: marks, numbers, squares, names, or just words."""

import csv
import re
from collections.abc import Sequence

from queenly._native import notation as native
from queenly.board import MAX_GRID_SIZE, as_native, as_numbers
from queenly.notation.drafts import (
    BLANK,
    EMPTY_MARKS,
    END,
    GAP,
    RULE,
    WORD,
    Marks,
    Row,
    Unreadable,
    counts_up,
    is_whole,
)
from queenly.notation.formats import algebraic, fen, pairs, sat
from queenly.notation.spelling import quoted

NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?L?")
GAP_WORDS = {"none", "null", "nil", "na", "n/a", "nan", "<na>", "nothing", "undefined", "-1"}
_TRUTHS = {"true": "1", "false": "0"}
_PAST_EVERY_BOARD = 2e9
_NO_QUOTES = str.maketrans("", "", "\"'`")
_LABEL = re.compile(r"[0-9]{1,4}|[a-zA-Z]")
_RULE = re.compile(
    r"""(?=.*(?:[-=~_]{2}|[-=]\+|:-|-:)) (?=.*[+|:]) [-=~+|: ]+ | (?=.*[-=~])(?=.*\+)[-=~+]+
      | [./\\+]-+[./\\+] | ([-=~_*#])\1++(?:\ ++\1{2,}+)++
    """,
    re.VERBOSE,
)
_FILLER = re.compile(r"\.\.\.|([-_=~+*#])\1*+|[-=~*_+#]{2,}+[01]++[-=~*_+#]{2,}+")
_FRAMED = re.compile(r"\s*([0-9]{0,4}|[a-zA-Z])\s*\|([^|]{4,})\|\s*\1?\s*")
_CHAIN = re.compile(r"[0-9]++(-| - | ?-> ?)(?:[0-9]++\1){2,}+[0-9]++")  # 1-3-0-2
_WIDEST_PAGE = 2_000


def rows_in(text: str, marks: Marks, *, is_list: bool = False) -> list[Row]:
    """The rows of a line without its label, or of what stands in a pair of brackets."""
    plain = native.plain_numbers(text)
    if len(as_numbers(plain)) > MAX_GRID_SIZE + 2:
        return [Row("numbers", native=plain)]
    if not plain:
        bare = text.translate(_NO_QUOTES).strip()
        if not is_list and is_rule(bare):
            return [RULE]
        if re.match(r"(?:[0-9]++[\s,|]++){2,}+\.\.\.(?![.Q])", bare):
            raise Unreadable('this list is cut short with "...". Print the whole of it.')
        if chain := _CHAIN.fullmatch(bare):
            text = bare = bare.replace(chain[1], " ")
        if rows := fen.spelt(bare) or sat.spelt(bare) or pairs.spelt(bare):
            return rows
    if not is_list and (rows := _spaced_out(text, marks) or _side_by_side(text, marks)):
        return rows
    delimiter, cells = split(text.translate(_NO_QUOTES) if is_list else text)
    return rows_of(cells, marks, delimiter, is_list=is_list)


def is_rule(text: str) -> bool:
    """Whether it is a line of a frame or of a table, such as `+---+` or `|:-:|`."""
    return bool(_RULE.fullmatch(text))


def split(text: str, delimiter: str = "") -> tuple[str, list[str]]:
    """The outermost separator of a row, and the cells between. Only a space leaves none blank."""
    bare = text.strip()
    inner = bare.removeprefix("|").removesuffix("|")
    outside = re.sub(r'"[^"]*"', "", text)
    if delimiter == "|" or (not delimiter and "|" in outside.strip().strip("|")):
        return "|", [_unpadded(cell.translate(_NO_QUOTES).strip()) for cell in inner.split("|")]
    if not delimiter:
        text, last = (text if inner == bare else inner), outside.strip().removesuffix(";")
        delimiter = next((d for d in ";,\t" if d in last or outside.count(d) > 1), " ")
    if delimiter == " ":
        cells = inner.rstrip(",; ").translate(_NO_QUOTES).split()
        is_padded = len(cells) > 3 and ("Q" in cells or "<Q>" in cells)
        return " ", [*map(_unpadded, cells)] if is_padded else cells
    try:
        cells = next(
            csv.reader([text.replace("\n", " ")], delimiter=delimiter, skipinitialspace=True)
        )
    except csv.Error as error:
        raise Unreadable(f"this is no row of a table: {error}.") from None
    return delimiter, [cell.translate(_NO_QUOTES).strip() for cell in cells]


def _unpadded(cell: str) -> str:
    """`_Q_`, `/Q/` and `<Q>` are queens, and `###`, `///` and `[]` are each one square."""
    if cell[:1] + cell[-1:] in ("<>", "[]") and len(cell) <= 3:
        return cell[1:-1] or "_"
    if len(cell) < 2 or cell[0] != cell[-1] or cell[0].isalnum():
        return cell
    middle = cell.strip(cell[0] + " ") or (cell[0] if cell[0] in "#*._-░▒▓█" else "_")
    return middle if len(middle) == 1 and (len(cell) <= 3 or cell[0] not in "._-") else cell


def whole_numbers(cells: Sequence[str], gaps: Sequence[str] = ()) -> list[int]:
    """All the cells as numbers, such as `3`, `3.0` and `3L`, or nothing. `NA` is a gap."""
    numbers = []
    for cell in cells:
        if cell in gaps or cell.lower() in GAP_WORDS:
            numbers.append(GAP)
            continue
        value = float(cell.removesuffix("L")) if NUMBER.fullmatch(cell) else -1.0
        if value < 0 or not (value := min(value, _PAST_EVERY_BOARD)).is_integer():
            return []
        numbers.append(int(value))
    return numbers


def no_column(cells: Sequence[str]) -> str:
    """Why these cells are no list of columns."""
    cell = next((cell for cell in cells if not whole_numbers([cell])), cells[0])
    if not cell.strip():
        return "a number is missing between two separators. For an empty row, write NA."
    return f"{quoted(cell)} is no column: columns are whole numbers from 0 or 1."


def rows_of(cells: list[str], marks: Marks, delimiter: str, *, is_list: bool = False) -> list[Row]:
    """The same for a row that is already split."""
    if not any(cells):
        return [Row("filler", " " * len(cells))] if len(cells) > 1 else [BLANK]
    truths = sum(cell.lower() in _TRUTHS for cell in cells)
    is_numbered = (
        len(cells) > 1 and cells[0][-2:-1].isdigit() and cells[0][-1] == "." != cells[1][-1:]
    )
    if is_numbered or (truths == 1 and not is_list):  # `1. 2 4 1 3` has a label, and no fraction.
        return [Row("words", cells)]
    words = _TRUTHS | dict.fromkeys(GAP_WORDS, ".") if "Q" in cells else _TRUTHS
    indent, cells = _trimmed([words.get(cell.lower(), cell) for cell in cells], marks, delimiter)
    if rows := _rows_within(cells, marks, is_list):
        return rows
    if numbers := whole_numbers(cells):
        return [_numbers(numbers, cells, marks, is_list)._replace(indent=indent)]
    if row := _marks(cells, marks, is_list):
        return [row]
    if names := algebraic.spelt(cells):
        return [Row("names", names)]
    if len(cells) > 3 and (numbers := whole_numbers(cells, gaps=("_", "."))):
        is_one_queen = numbers.count(GAP) + 1 == len(numbers)
        return [Row("marks" if is_one_queen else "numbers", cells, as_native(numbers))]
    return [Row("words", cells)]


def _trimmed(cells: list[str], marks: Marks, delimiter: str) -> tuple[int, list[str]]:
    """Blank cells are squares between rules or beside queens alone, and padding at the ends."""
    filled = [cell for cell in cells if cell]
    if len(filled) == len(cells):
        return 0, cells
    pieces = marks - {"0", "1"} - (frozenset() if delimiter == "|" else EMPTY_MARKS)
    first = cells.index(filled[0])
    is_padding = all(cells[first : first + len(filled)]) and (delimiter != "|" or len(filled) > 2)
    # Several tabs in a row may only line the cells up.
    is_aligned = delimiter == "\t" and (
        is_whole(whole_numbers(filled)) or marks.issuperset(filled[1:])
    )
    if (is_padding or is_aligned) and not pieces.issuperset(filled):
        return first, filled
    return 0, [cell or " " for cell in cells]


def _numbers(numbers: list[int], cells: list[str], marks: Marks, is_list: bool) -> Row:
    packed, digits = as_native(numbers), [*map(str, numbers)]
    if numbers == [GAP]:
        return Row("numbers", native=packed) if is_list else Row("words")
    if len(numbers) == 1:
        return Row("number", cells if cells[0].isdigit() and not is_list else (), packed)
    if len(numbers) == 2:
        return Row("pair", digits, packed)
    unlabelled = numbers[1:-1] if numbers[0] == numbers[-1] else numbers[1:]
    has_one_queen = numbers.count(0) + 1 == len(numbers) or (
        not is_list and len(unlabelled) > 3 and sum(unlabelled) == max(unlabelled) <= 1
    )
    if marks.issuperset(digits) or (has_one_queen and len(numbers) > 3 and GAP not in numbers):
        return Row("marks", digits, packed)
    is_axis = numbers[0] in (0, 1) and counts_up(numbers) and not is_list
    return Row("axis" if is_axis else "numbers", native=packed)


def _marks(cells: list[str], marks: Marks, is_list: bool) -> Row | None:
    """A grid's row, spaced or not. Its labels, and a strange mark or two, are among its cells."""
    is_labelled = (
        len(cells) in (2, 3) and _LABEL.fullmatch(cells[0]) and cells[2:] in ([], cells[:1])
    )
    if is_labelled and len(cells[1]) > 1 and cells[1] != "..." and marks.issuperset(cells[1]):
        return Row("marks", [cells[0], *cells[1].replace(" ", ""), *cells[2:]])
    word = "".join(cells)
    if len(cells) == 1 or marks.issuperset(cells):
        strange = [mark for mark in word if mark not in marks]
        is_one_mark = len({*strange}) == 1 and word.count(".") > 1 and len(word) > 3
        is_text = WORD.search(word.replace("Q", ".")) or word.strip("01")[:1].isdigit()
        if strange and (is_text or not (is_one_mark or 3 * len(strange) < len(word))):
            return None
        return Row("filler" if _FILLER.fullmatch(word) and not is_list else "marks", word)
    inner = [cell for cell in cells[1:-1] if cell not in marks]
    are_labels = all(len(cell) == 1 or _LABEL.fullmatch(cell) for cell in (cells[0], cells[-1]))
    is_shaded = all(len(cell) == 1 and not cell.isalnum() for cell in inner)
    has_squares = 2 * sum(cell in marks and cell not in "01" for cell in cells) >= len(cells) - 1
    is_row = marks.issuperset(cells[1:]) or (has_squares and is_shaded)
    return Row("marks", cells) if len(cells) > 3 and are_labels and is_row else None


def _spaced_out(text: str, marks: Marks) -> list[Row]:
    """`| Q  |`: in a frame, spaces can be the empty squares."""
    framed = _FRAMED.fullmatch(text) if len(text) < _WIDEST_PAGE else None
    pieces = marks - EMPTY_MARKS | {" "}
    if not framed or not pieces.issuperset(framed[2]) or 2 * framed[2].count(" ") < len(framed[2]):
        return []
    is_full = len(framed[2].split()) > 2 and "  " not in framed[2]  # | # Q # # |
    return [] if is_full else [Row("marks", framed[2], language="spaces")]


def _side_by_side(text: str, marks: Marks) -> list[Row]:
    """Lists, or rows of grids, that are equally long and have a gutter between them."""
    gaps = {*re.findall(r"\s+", text.strip())} if len(text) < _WIDEST_PAGE else set()
    gutter = max(gaps, key=lambda gap: ("\t" in gap, len(gap)), default=" ")
    texts = text.strip().split(gutter)
    if gutter == " " or min(map(len, texts)) < 4:
        return []
    parts = [row for part in texts for row in _part(part, marks)]
    widths = {len(part.cells or part.numbers) for part in parts}
    if len(parts) != len(texts) or len(widths) != 1 or min(widths) < 4:
        return []
    if all(part.shape in ("marks", "filler") for part in parts):
        is_ornament = all(part.shape == "filler" and " " not in part.cells for part in parts)
        return [] if is_ornament and " " not in texts[0].strip() else [Row("strips", parts=parts)]
    return parts if all(is_whole(part.numbers) for part in parts) else []


def _part(text: str, marks: Marks) -> list[Row]:
    is_binary = re.fullmatch("[01]{3,}", text.strip())
    return [Row("marks", text.strip())] if is_binary else rows_in(text, marks)


def _rows_within(cells: list[str], marks: Marks, is_list: bool) -> list[Row]:
    """Cells that are rows themselves, as in `.Q.. ...Q`, `3 1 4 2; 2 4 1 3` and `4 | . Q . . | 4`."""
    if len(cells) > 1 and min(map(len, cells)) > 1 and marks.issuperset("".join(cells)):
        is_binary = len({*map(len, cells)}) == 1 and len(cells[0]) > 3 and "." not in cells[0]
        is_tiny = is_list and all(len(cell) == len(cells) and "." in cell for cell in cells)
        if is_binary or is_tiny or not whole_numbers(cells):
            return _strips([Row("marks", cell.replace(" ", "") or cell) for cell in cells], is_list)
    wide = [cell for cell in cells if cell != " " and (" " in cell or "," in cell)]
    if not wide or WORD.search(re.sub(r"(?i)\b(?:NA|true|false)\b", "", " ".join(wide))):
        return []
    if len(wide) == len(cells):
        rows = [row for cell in wide for row in rows_in(cell, marks, is_list=is_list)]
        if len(cells) > 1 and all(row.shape in ("marks", "filler") for row in rows):
            return _strips(rows, is_list)
        return rows if len(cells) == 1 else [*rows, END]
    if wide == cells[1:2] and _LABEL.fullmatch(cells[0]) and cells[2:] == cells[:1]:
        return [row._replace(key=cells[0]) for row in rows_in(wide[0], marks)]
    return []


def _strips(rows: list[Row], is_list: bool) -> list[Row]:
    """In brackets they are the rows of one grid. Outside, they may be rows of several."""
    return [END, *rows, END] if is_list else [Row("strips", parts=rows)]
