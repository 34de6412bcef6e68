"""A table's header, which says which cells of the rows under it are coordinates."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, islice, takewhile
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
    from_notation,
    is_order,
)
from queenly.notation.formats import algebraic
from queenly.notation.hints import Hints
from queenly.notation.reading.cells import no_column, rows_of, split, whole_numbers
from queenly.notation.reading.layouts import MOST_LINES, joined
from queenly.notation.spelling import quoted

_NUMBERED = re.compile(r"((?:[^\W\d][^\d:=]{0,20})?)([0-9]{1,9})((?:[^\d.][^\d]{0,20})?)")
_INDEX = re.compile(
    r"(?i)|#|n|k|no\.?|nr\.?|num(?:ber)?|id|idx|unnamed: 0|queen|valid|rows?|col(?:umn)?s?"
    r"|(?:sol(?:ution|n)?|board|run)(?:[ _]?(?:#|id|no\.?|num(?:ber)?))?|student|remarks?"
    r"|.*(?:time|total|counts?|sizes?|scores?|fitness|conflicts|costs?|seeds?|date|elapsed|seconds"
    r"|status|file|name|index|comments?|description|notes?)\W*"
)
_FIGURES = re.compile(r"(?i)\b(?:n|size)\b.*(?:solutions|count|total|time|nodes)")
_BOARD = re.compile(r"(?i)(?:\w+ )?\w*(?:sol|board|queens|col|pos|fen|perm|place|state)\w*")
_MAY_BE_HEADER = re.compile(r"[^\W\d]|#|^\W*(?:0\W+)?1\W+2\W+3\b|^\W*0\W+1\W+2\W*$")
_RULE = re.compile(r"[-=+|: ]+|(?:\s*<[a-z]{3,4}>)+\s*")  # Or the types that R prints there.


class Header(NamedTuple):
    delimiter: str
    cells: list[str]
    kept: list[int]
    holds: str = ""  # "columns", "squares", "figures", a "board" in one cell, or "boards" downward.
    board_id: int | None = None  # In a table of squares, the cell that tells the boards apart.


def find_header(line: str, ahead: Iterator[str], hints: Hints) -> Header | None:
    """The header that this line is, if it is one. Some are told only by the lines below."""
    marks = hints.marks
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
    rest = chain(texts, ahead)
    below = [split(text, delimiter)[1] for text in texts if not _RULE.fullmatch(text)] or [[]]
    header = Header(delimiter, cells, kept)
    if not series:
        return _named(header, below, rest, hints)
    if re.match(r"(?i)sol|board|answer|run", stem) and len(series) >= len(cells) - 1:
        return header._replace(holds="boards")
    is_complete = min(series) <= 1 and counts_up(sorted(series))
    if not stem:  # `0 1 2 3` is a board, unless it stands over a rule or over labelled rows.
        is_named = any(others) and all(map(_INDEX.fullmatch, filter(None, others)))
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


def _named(
    header: Header, below: list[list[str]], ahead: Iterator[str], hints: Hints
) -> Header | None:
    """A header of plain names, which are not numbered."""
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
    if is_sentence or len(below[0]) < len(cells) or len(below[0]) > len(cells) + 1:
        return None
    kept = [index for index, cell in enumerate(cells) if not _INDEX.fullmatch(cell)]
    longest = max(range(len(cells)), key=lambda index: len(below[0][index]))
    is_spaced, are_numbers = header.delimiter == " ", bool(whole_numbers(below[0]))
    if (
        not is_spaced
        and len(below[0][longest]) > 3
        and _BOARD.fullmatch(cells[longest])
        and len(kept) < 4
    ):
        return header._replace(kept=[longest], holds="board")
    if are_numbers and len(cells) == len(below[0]) < 4 and _FIGURES.search(" ".join(cells)):
        return header._replace(kept=[*range(len(cells))], holds="figures")
    header = header._replace(kept=kept)
    table = _rows_under(header, islice(ahead, 200), hints.marks) if kept else []
    is_across, is_down = (_fit_boards(way) for way in (table, [*zip(*table, strict=True)]))
    if is_down and not hints.notation and (is_across or len(cells) == 2) and not is_spaced:
        other = from_notation("columns" if is_across else "pairs")
        cause = 'this table may hold a board in each column. If so, name them as in "solution 1".'
        raise Unreadable(cause + " If not, give " + other + ".")
    if is_down and not is_across and len(cells) > 2 - (cells[0].lower() == "row"):
        return header._replace(holds="boards")
    return header if len(kept) >= 4 and not is_spaced else None


def _fit_boards(lists: Sequence[Sequence[str]]) -> bool:
    """Whether the lists could be whole boards of one size, be those right or wrong."""
    numbers = whole_numbers([cell for one in lists for cell in one])
    size = len(lists[0]) if numbers else 0
    return size > 3 and size - 1 <= max(numbers) < size + min(max(min(numbers), 0), 1)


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


def table_row(header: Header, cells: list[str], marks: Marks) -> list[Row]:
    kept = [cells[index] for index in header.kept]
    label = cells[0] if min(header.kept) else ""
    numbers = whole_numbers(kept, gaps=["", "-", "_", "."] if header.holds else [""])
    if (_is_total(label) and not is_order(numbers)) or (
        label and not any(kept) and (header.holds or len(label) > 4)
    ):
        return [Row("comment")]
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


def _rows_under(header: Header, lines: Iterator[str], marks: Marks) -> list[list[str]]:
    """The kept cells of the table's rows. A rule may stand between them and the header."""
    rows = (cells_under(header, line, marks) for line in dropwhile(_RULE.fullmatch, lines))
    return [[cells[at] or "NA" for at in header.kept] for cells in takewhile(bool, rows) if cells]


def one_board_a_column(header: Header, ahead: Iterator[str], marks: Marks) -> list[str]:
    """The texts to put in place of such a table's lines: all its boards, on the first."""
    lines = [*islice(ahead, MOST_LINES)]
    rows, rules = _rows_under(header, iter(lines), marks), [*takewhile(_RULE.fullmatch, lines)]
    columns = zip(*rows, strict=True)
    return joined(" ".join(f"[{', '.join(one)}]" for one in columns), 1 + len(rules) + len(rows))
