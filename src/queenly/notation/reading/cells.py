"""The look of one bare row, judged by itself: marks, numbers, squares, names, or just words."""

import csv
import re
from collections.abc import Sequence

from queenly._native import notation as native
from queenly.board import MAX_GRID_SIZE, as_native, as_numbers
from queenly.notation.drafts import BLANK, EMPTY_MARKS, END, GAP, Marks, Row, Unreadable, is_whole
from queenly.notation.formats import algebraic, dimacs, fen, pairs
from queenly.notation.spelling import quoted

NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?L?")
GAP_WORDS = {"none", "null", "nil", "na", "n/a", "nan", "<na>", "nothing", "undefined", "-1"}
RULE = re.compile(r"(?=.*(?:[-=~_][-=~_+]|:-|-:))(?=.*[+|:])[-=~+|: ]+|[./\\+]-+[./\\+]")
_TRUTHS = {"true": "1", "false": "0"}
_PAST_EVERY_BOARD = 2e9
_NO_QUOTES = str.maketrans("", "", "\"'`")
_ROW_LABEL = re.compile(r"[0-9]{1,4}|[a-zA-Z]")
_WIDEST_PAGE = 2_000


def rows_in(text: str, marks: Marks, *, is_list: bool = False) -> list[Row]:
    """The rows of a line without its label, or of what stands in a pair of brackets."""
    plain, bare = native.plain_numbers(text), text.translate(_NO_QUOTES).strip()
    if len(as_numbers(plain)) > MAX_GRID_SIZE + 2:
        return [Row("numbers", native=plain)]
    if not is_list and RULE.fullmatch(bare):
        return [BLANK]
    if re.match(r"(?:[0-9]++[\s,|]++){2,}+\.\.\.(?![.Q])", bare):
        raise Unreadable('this list is cut short with "...". Print the whole of it.')
    if rows := [] if plain else fen.spelt(bare) or dimacs.spelt(bare) or pairs.spelt(bare):
        return rows
    if not is_list and (rows := _side_by_side(text, marks)):
        return rows
    delimiter, cells = split(bare if is_list else text)
    if delimiter == "|" and len(cells) > 2 > sum(map(bool, cells[1:-1])) and "" in cells:
        return [_marks([cell or " " for cell in cells], marks)]
    return rows_of(cells, marks, is_list=is_list)


def split(text: str, delimiter: str = "") -> tuple[str, list[str]]:
    """The outermost separator of a row, and the cells between. Only a space leaves none blank."""
    inner = text.strip().removeprefix("|").removesuffix("|")
    outside = re.sub(r'"[^"]*"', "", text)
    if delimiter == "|" or (not delimiter and "|" in outside.strip().strip("|")):
        return "|", [_unpadded(cell.translate(_NO_QUOTES).strip()) for cell in inner.split("|")]
    if not delimiter:
        text, last = (text if inner == text.strip() else inner), outside.strip().removesuffix(";")
        delimiter = next((d for d in ";,\t" if d in last or outside.count(d) > 1), " ")
    if delimiter == " ":
        return " ", inner.rstrip(",; ").translate(_NO_QUOTES).split()
    try:
        (cells,) = csv.reader([text.replace("\n", " ")], delimiter=delimiter, skipinitialspace=True)
    except csv.Error as error:
        raise Unreadable(f"this is no row of a table: {error}.") from None
    return delimiter, [cell.translate(_NO_QUOTES).strip() for cell in cells]


def _unpadded(cell: str) -> str:
    """Between bars, `_Q_` and `/Q/` are queens, and `___` and `///` are empty squares."""
    return re.sub(r"^([\W_])(?:\1|(.))\1$", r"\2", cell)


def whole_numbers(cells: Sequence[str], gaps: Sequence[str] = ()) -> list[int]:
    """All the cells as numbers, such as `3`, `3.0` and `3L`, or nothing. `NA` is a gap."""
    numbers = []
    for cell in cells:
        is_gap = cell in gaps or cell.lower() in GAP_WORDS
        value = float(cell.removesuffix("L")) if NUMBER.fullmatch(cell) else -1.0
        if not is_gap and (value < 0 or not (value := min(value, _PAST_EVERY_BOARD)).is_integer()):
            return []
        numbers.append(GAP if is_gap else int(value))
    return numbers


def no_column(cells: Sequence[str]) -> str:
    """Why these cells are no list of columns."""
    cell = next((cell for cell in cells if not whole_numbers([cell])), cells[0])
    if not cell.strip():
        return "a number is missing between two separators. For an empty row, write NA."
    if whole_numbers(cell.split()):
        return "this line's numbers have different separators. Leave only the board's."
    return f"{quoted(cell)} is no column: columns are whole numbers from 0 or 1."


def rows_of(cells: list[str], marks: Marks, *, is_list: bool = False) -> list[Row]:
    """The rows that a line's cells make, once it is split at its separators."""
    if not (filled := [cell for cell in cells if cell]):
        return [Row("marks", " " * len(cells))] if len(cells) > 2 else [BLANK]
    if re.match(r"[0-9]+\. [^ ]*[^ .]\b(?!\.)", " ".join(filled[:2])):  # `1. 2 4 1 3` has a label.
        return [Row("words", cells)]
    if len(filled) < len(cells) and marks.issuperset(filled) and EMPTY_MARKS.isdisjoint(filled):
        return [Row("marks", [cell or " " for cell in cells])]  # Blank cells are empty squares.
    indent, stop = cells.index(filled[0]), len(cells) - cells[::-1].index(filled[-1])
    cells = [cell or " " for cell in cells[indent:stop]]
    if len(cells) > 1 and {*map(str.lower, cells)} <= {*_TRUTHS}:
        cells = [_TRUTHS[cell.lower()] for cell in cells]
    if rows := _rows_within(cells, marks, is_list):
        return rows
    if numbers := whole_numbers(cells):
        return [_numbers(numbers, cells, marks, is_list)._replace(indent=indent)]
    if names := algebraic.spelt(cells):
        return [Row("names", names)]
    if len(cells) > 3 and (numbers := whole_numbers(cells, gaps=("_", "."))):
        is_row = numbers.count(GAP) + 3 > len(numbers) and not is_list
        return [Row("marks", cells) if is_row else Row("numbers", native=as_native(numbers))]
    return [_marks(cells, marks)]


def _numbers(numbers: list[int], cells: list[str], marks: Marks, is_list: bool) -> Row:
    packed, digits = as_native(numbers), [*map(str, numbers)]
    if numbers == [GAP]:
        return Row("numbers", native=packed) if is_list else Row("words")
    if len(numbers) == 1:
        return Row("number", cells if cells[0].isdigit() and not is_list else (), packed)
    if len(numbers) == 2:
        return Row("pair", digits, packed)
    # A row of a matrix may have its own number first, or a numbered queen.
    is_sparse = numbers.count(0) + 1 + (1 in numbers[1:] and not is_list) >= len(numbers) > 3
    is_row = marks.issuperset(digits) or (is_sparse and GAP not in numbers and numbers.count(0) > 2)
    return Row("marks", digits, packed) if is_row else Row("numbers", native=packed)


def _marks(cells: list[str], marks: Marks) -> Row:
    """A grid's row, spaced or not. Its labels, and one strange mark, are among its cells."""
    if len(cells) in (2, 3) and _ROW_LABEL.fullmatch(cells[0]) and cells[2:] in ([], cells[:1]):
        squares = [cells[0], *cells[1].replace(" ", ""), *cells[2:]]
    else:
        squares = [*cells[0]] if len(cells) == 1 else cells
    ends = [at for at in (0, len(squares) - 1) if _ROW_LABEL.fullmatch(squares[at])]
    strange = [cell for at, cell in enumerate(squares) if cell not in marks and at not in ends]
    is_spelt = len({*strange}) < 2 and all(len(cell) == 1 for cell in strange)
    known = sum(cell in marks and cell not in "01oO" for cell in squares)
    is_row = marks.issuperset(squares) or (is_spelt and 2 * known >= len(squares) - 1 > 2)
    return Row("marks", squares) if is_row else Row("words", cells)


def _side_by_side(text: str, marks: Marks) -> list[Row]:
    """Lists, or rows of grids, that are equally long and have a gutter between them."""
    gaps = {*re.findall(r"\s+\|\s+|\s+", text.strip())} if len(text) < _WIDEST_PAGE else set()
    gutter = max(gaps, key=lambda gap: ("\t" in gap, len(gap)), default=" ")
    texts = re.split(r"(?<=\|)\s+(?=\|)", text.strip()) if "| |" not in text else []
    texts = texts if texts[1:] else text.strip().split(gutter)
    if len(texts) < 2 or min(map(len, texts)) < 4 or (gutter == " " and "|" not in text):
        return []
    parts = [row for part in texts for row in rows_in(part, marks)]
    widths = {len(part.cells or part.numbers) for part in parts}
    if len(parts) != len(texts) or len(widths) != 1 or min(widths) < 4:
        return []
    if all(part.look == "marks" for part in parts):
        return [parts[0]._replace(native=b"", parts=parts)]
    return parts if all(is_whole(part.numbers) for part in parts) else []


def _rows_within(cells: list[str], marks: Marks, is_list: bool) -> list[Row]:
    """Cells that are rows themselves, as in `[".Q..", "...Q"]` and `3 1 4 2; 2 4 1 3`."""
    is_square = len(cells) > 1 and min(map(len, cells)) > 1 and marks.issuperset("".join(cells))
    is_binary = len(cells[0]) > 3 and cells[0].isdigit() and len({*map(len, cells)}) == 1
    is_tiny = len(cells[0]) == len(cells) and "." in cells[0]
    if is_square and is_list and (is_binary or is_tiny or not whole_numbers(cells)):
        return [END, *(Row("marks", cell.replace(" ", "") or cell) for cell in cells), END]
    if all(re.fullmatch(r"[^\s,]++(?:[\s,]++[^\s,]++)+", cell) for cell in cells):
        rows = [row for cell in cells for row in rows_in(cell, marks, is_list=is_list)]
        return [] if any(row.look == "words" for row in rows) else rows + [END] * bool(cells[1:])
    return []
