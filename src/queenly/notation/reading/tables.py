"""A table's header, which says which cells of the rows under it are coordinates."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, takewhile
from operator import eq
from typing import NamedTuple

from queenly.board import as_native
from queenly.notation.drafts import (
    GAP,
    Marks,
    Row,
    Unreadable,
    counts_up,
    damaged,
    is_order,
    is_whole,
)
from queenly.notation.formats import algebraic
from queenly.notation.reading.cells import no_column, rows_of, split, whole_numbers
from queenly.notation.reading.dress import is_statistic
from queenly.notation.reading.layouts import MOST_LINES, joined
from queenly.notation.spelling import quoted

_NUMBERED = re.compile(r"((?:[^\W\d][^\d:=]{0,20})?)([0-9]{1,9})((?:[^\d.][^\d]{0,20})?)")
_INDEX = re.compile(
    r"(?i)|#|n|k|no\.?|nr\.?|num(?:ber)?|id|idx|unnamed: 0|queen|valid|rows?|col(?:umn)?s?"
    r"|(?:sol(?:ution|n)?|board|run)(?:[ _]?(?:#|id|no\.?|num(?:ber)?))?|student|remarks?"
)
_BOARD = re.compile(r"(?i)(?:\w+ )?\w*(?:sol|board|queens|col|pos|fen|perm|place|state)\w*")
_MAY_BE_HEADER = re.compile(r"[^\W\d]|#|^\W*(?:0\W+)?1\W+2\W+3\b|^\W*0\W+1\W+2\W*$")
_RULE = re.compile(r"[-=+|: ]+|(?:\s*<[a-z]{3,4}>)+\s*")  # Or the types that R prints there.


class Header(NamedTuple):
    delimiter: str
    cells: list[str]
    kept: list[int]
    holds: str = ""  # "columns", "squares", a "board" in one cell, or "boards" down its columns.
    board_id: int | None = None  # In a table of squares, the cell that tells the boards apart.


def find_header(line: str, ahead: Iterator[str], marks: Marks) -> Header | None:
    """The header that this line is, if it is one. Some are told only by the lines below."""
    if not _MAY_BE_HEADER.search(line, 0, 100):
        return None
    delimiter, cells = split(line)
    if delimiter == " ":
        cells = split(re.sub(r"(?i)\b(row|col|column|queen|solution) (?=[0-9])", r"\1", line))[1]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    stem, series = _series(cells)
    kept = [series[number] for number in sorted(series)]
    others = [cells[index] for index in {*range(len(cells))} - {*kept}]
    data = marks - {"#", "x", "X"}
    if len(cells) < 2 or any(c[:1].isdigit() or whole_numbers([c]) or c in data for c in others):
        return None
    texts = [*islice(ahead, 3)]
    below = [split(text, delimiter)[1] for text in texts if not _RULE.fullmatch(text)] or [[]]
    header = Header(delimiter, cells, kept)
    if not series:
        return _named(header, below)
    if re.match(r"(?i)sol|board|answer|run", stem) and len(series) >= len(cells) - 1:
        return header._replace(holds="boards")
    is_complete = min(series) <= 1 and counts_up(sorted(series))
    if not stem:  # `0 1 2 3` is a board, unless it stands over a rule or over labelled rows.
        is_named = any(others) and all(map(_is_aside, others))
        is_indented = others == [""] or (not others and line[:1].isspace())
        has_labels = is_indented and len([*filter(None, below[0])]) == len(kept) + 1
        is_ruled = bool(texts and _RULE.fullmatch(texts[0]) and {*texts[0]} & {*"|+"})
        is_header = kept == sorted(kept) and len(kept) > 2 and (is_named or has_labels or is_ruled)
    elif algebraic.spelt(cells):  # So are V1 V2 V3 V4.
        is_over_values = marks & {*below[0]} or whole_numbers(below[0][-1:])
        is_header = not others and len(below[0]) > 1 and bool(is_over_values)
    else:
        is_header = len(series) >= len(others) or delimiter != " "
    if is_header and not is_complete and delimiter != " " and len(series) > 2:
        raise Unreadable(f"this header lacks some of its {quoted(stem)} columns.")
    holds = "columns" if re.fullmatch(r"(?i)(?:row|queen|r|q)\W*_?", stem) else ""
    return header._replace(holds=holds) if is_header and is_complete else None


def _series(cells: list[str]) -> tuple[str, dict[int, int]]:
    """The cells that differ only in a number, as `row 1, row 2` do: each number with its place."""
    groups: defaultdict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for index, cell in enumerate(cells):
        if numbered := _NUMBERED.fullmatch(cell):
            groups[numbered[1], numbered[3]][int(numbered[2])] = index
    for first in {"a", "A"}.intersection(cells):
        start, letters = cells.index(first), (chr(ord(first) + step) for step in range(26))
        length = sum(takewhile(bool, map(eq, cells[start:], letters)))
        groups[first, ""] = {step + 1: start + step for step in range(length)}
    (stem, _), series = max(groups.items(), key=lambda group: len(group[1]), default=(("", ""), {}))
    return (stem, series) if len(series) > 1 else ("", {})


def _is_aside(name: str) -> bool:
    """Whether a column of this name holds labels or figures, and no coordinates."""
    return bool(_INDEX.fullmatch(name)) or (is_statistic(name) and not name.endswith((":", "=")))


def _named(header: Header, below: list[list[str]]) -> Header | None:
    cells = header.cells
    rows, columns, ids = (
        [index for index, cell in enumerate(cells) if re.fullmatch(f"(?i){names}", cell)]
        for names in ("rows?|r|i|y|rank", "col(?:umn)?s?|c|j|x|file", "(?:sol|board|run).*")
    )
    if len(rows) == len(columns) == 1 and (header.delimiter != " " or len(cells) <= 3):
        return header._replace(
            kept=rows + columns, holds="squares", board_id=min(ids, default=None)
        )
    is_sentence = re.search(r"[:=] ?[1-9]|\b[A-Za-z]{1,2}[0-9]", " ".join(cells))
    if header.delimiter == " " or is_sentence or len(below[0]) < len(cells):
        return None
    kept = [index for index, cell in enumerate(cells) if not _is_aside(cell)]
    if len(kept) >= 4:
        return header._replace(kept=kept)
    # Too few for a board's columns, so one cell may hold the whole of it.
    longest = max(range(len(cells)), key=lambda index: len(below[0][index]))
    if len(below[0][longest]) > 3 and _BOARD.fullmatch(cells[longest]):
        return header._replace(kept=[longest], holds="board")
    is_by_row = cells[0].lower() in ("row", "queen", "") and below[0][0] in ("0", "1")
    return header._replace(kept=[*range(1, len(cells))], holds="boards") if is_by_row else None


def cells_under(header: Header, line: str, marks: Marks) -> list[str] | None:
    """The cells of a row, in step with the header; `None` for a line that is not a row."""
    width, is_spaced = len(header.cells), header.delimiter == " "
    cells = split(line.replace("|", " "), " ")[1] if is_spaced else split(line, header.delimiter)[1]
    while len(cells) > width and not cells[-1]:
        cells.pop()
    if not any(cells) or _RULE.fullmatch(line):
        return None
    if min(header.kept) == 0 and len(cells) == width + 1 and (is_spaced or line.startswith('"')):
        cells = cells[1:]  # R and pandas give the labels no name.
    if len(cells) == width:
        data = sum(bool(whole_numbers([cells[at]])) or cells[at] in marks for at in header.kept)
        return cells if 2 * data > len(header.kept) or not is_spaced else None
    has_numbers = any(whole_numbers([cell]) for cell in cells[1:])
    is_grid = not marks.isdisjoint({*cells} - {"0", "1"})
    if is_spaced or len(cells) < 2 or is_grid or re.search(r"[\[({]", line):
        return None
    if has_numbers and (len(cells) > 2 or not _is_total(cells[0])):
        raise Unreadable(f"this row has {len(cells)} cells, but the header has {width}.")
    return cells + [""] * (width - len(cells)) if not any(cells[1:]) else None


def _is_total(label: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:total|sum|mean|average|count)s?\b.*|.*solutions:?", label))


def table_row(header: Header, cells: list[str], marks: Marks, below: str) -> list[Row]:
    kept = [cells[index] for index in header.kept]
    label = cells[0] if min(header.kept) else ""
    numbers = whole_numbers(kept, gaps=["", "-", "_", "."] if header.holds else [""])
    has_rows_below = len(re.findall(r"\b[0-9]", below)) >= len(kept)
    is_board = is_order(numbers) or (is_whole(numbers) and (has_rows_below or " " in label))
    is_total = _is_total(label) and not is_board
    if is_total or (label and not any(kept) and (header.holds or len(label) > 4)):
        return [Row("comment", language="tabled")]
    if header.holds == "squares":
        if not numbers or GAP in numbers:
            raise Unreadable("this row must have a row and a column, as whole numbers.")
        board_id = "" if header.board_id is None else cells[header.board_id]
        return [Row("square", [board_id], as_native(numbers), language="tabled")]
    is_partial = numbers.count(0) + 1 < len(numbers) and max(numbers, default=0) > 1
    if header.holds == "columns" and {*kept} <= {"-", "_", "."}:
        return [damaged(no_column(kept))]
    if numbers and (header.holds == "columns" or is_partial):
        return [Row("numbers", native=as_native(numbers), language="tabled")]
    if marks.issuperset(filter(None, kept)):
        cells = [str(n) if n >= 0 else " " for n in numbers] or [cell or " " for cell in kept]
        return [Row("marks", cells, as_native(numbers), label)]
    rows = rows_of(kept, marks, ",")
    return [
        damaged(no_column(kept)) if row.shape == "words" else row._replace(key=label)
        for row in rows
    ]


def is_header_again(header: Header, cells: list[str], below: str) -> bool:
    """As where two files were joined, or where a grid has its letters below it too."""
    may_be_board = cells[0].isdigit() and header.delimiter != " " and not _RULE.fullmatch(below)
    return cells == header.cells and not may_be_board


def one_board_a_column(header: Header, ahead: Iterator[str], marks: Marks) -> list[str]:
    """A table whose header names its boards, or whose columns are solutions and rows are not."""
    if header.holds != "boards" and (header.holds or header.kept[0] != 1):
        return []
    rows, lines = [], 1
    for line in islice(ahead, MOST_LINES if header.holds else 200):
        if cells := cells_under(header, line, marks):
            rows.append([cells[index] or "NA" for index in header.kept])
        elif rows or lines > 1:
            break
        lines += 1
    columns = [*zip(*rows, strict=True)]
    down, across = (
        sum(is_order(whole_numbers(one) or [2]) for one in way) / (len(way) or 1)
        for way in (columns, rows)
    )
    is_named = header.holds and (down >= across or len(header.kept) < 4)
    is_likely = down == 1 or header.cells[0].lower() == "row"
    if not rows or not (is_named or (is_likely and down > across and len(rows) > 3)):
        return []
    return joined(" ".join(f"[{', '.join(column)}]" for column in columns), lines)
