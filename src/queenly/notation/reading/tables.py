"""A table's header, which says which cells of the rows under it are coordinates."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple

from queenly.board import as_native
from queenly.notation.drafts import WORDS, Marks, Row, Unreadable, counts_up, is_order
from queenly.notation.formats import algebraic
from queenly.notation.reading.cells import no_column, rows_of, split, whole_numbers
from queenly.notation.spelling import quoted

UNKNOWN_TABLE = (
    "this table's header does not show a board in each row. Write one board a row, under names "
    'such as "q1, q2, q3", or a square a row, under "row, column".'
)
_NUMBERED = re.compile(r"((?:[^\W\d][^\d:=]{0,20})?)([0-9]{1,9})((?:[^\d.][^\d]{0,20})?)")
_MAY_BE_HEADER = re.compile(r"[^\W\d]|#|^\W*(?:0\W+)?1\W+2\W+3\b|^\W*0\W+1\W+2\W*$")
_RULE = re.compile(r"[-=+|: ]+|(?:\s*<[a-z]{3,4}>)+\s*")  # Or the types that R prints there.
_A_BOARD = re.compile(r"(?:[0-9][\s,]++){3}[0-9]|Q[0-9]*/[0-9]*Q")
_AXES = re.compile(r"(?i)\W*(?:rows?|col(?:umn)?s?|rank|file|[rcijxy])\W*")


class Header(NamedTuple):
    delimiter: str
    cells: list[str]
    kept: Sequence[int] = ()  # The cells of a board's columns, or none if the table holds no board.
    holds_lists: bool = False  # Its names show that even a square of 0 and 1 is no grid.


def find_header(line: str, ahead: Iterator[str], marks: Marks) -> Header | None:
    """The header that this line is, if it is one. Some are told only by the lines below."""
    if not _MAY_BE_HEADER.search(line, 0, 100) or re.search(": [1-9]", line):
        return None
    delimiter, cells = split(line)
    if delimiter == " ":
        cells = split(re.sub(r"(?i)\b(row|col|column|queen) (?=[0-9])", r"\1", line))[1]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    stem, series = _series(cells)
    kept, places = [series[number] for number in sorted(series)], {*series.values()}
    others = [cell for at, cell in enumerate(cells) if at not in places] if cells[1:] else ["0"]
    if any(c[:1].isdigit() or whole_numbers([c]) or c in marks - {*"#xX"} for c in others):
        return None
    texts = [*islice(ahead, 3)]
    lines = chain(texts, islice(ahead, 30))
    rows = (split(text, delimiter)[1] for text in lines if not _RULE.fullmatch(text))
    if not series or re.match(r"(?i)sol|board|answer|run", stem):
        return Header(delimiter, cells) if _is_unknown(cells, rows, delimiter) else None
    below = next(rows, [])
    if not stem:  # `0 1 2 3` is a board, unless it stands over a rule or over labelled rows.
        has_labels = len([*filter(None, below)]) == len(kept) + 1 and ":" not in line
        is_ruled = bool(texts and _RULE.fullmatch(texts[0]) and "|" in texts[0])
        is_set_off = delimiter != " " or others == ["#"] or (not others and line[0].isspace())
        is_named = is_set_off and (others or delimiter == " ")
        is_header = kept == sorted(kept) and kept[2:] and ((has_labels and is_named) or is_ruled)
    elif delimiter == " " or algebraic.spelt(cells):  # `V1 V2 V3 V4` may be chess names too.
        has_values = len(below) >= len(kept) and (marks & {*below} or whole_numbers(below[-1:]))
        is_mostly = not others and kept[2:] if algebraic.spelt(cells) else len(kept) >= len(others)
        is_header = is_mostly and has_values and (delimiter != " " or kept == sorted(kept))
    else:
        is_header = True
    is_complete = min(series) <= 1 and counts_up(sorted(series))
    if is_header and not is_complete and stem and delimiter != " " and len(series) > 2:
        raise Unreadable(f"this header lacks some of its {quoted(stem)} columns.")
    holds_lists = bool(re.fullmatch(r"(?i)(?:row|queen|r|q)\W*_?", stem))
    return Header(delimiter, cells, kept, holds_lists) if is_header and is_complete else None


def _series(cells: list[str]) -> tuple[str, dict[int, int]]:
    """The cells that differ only in a number, as `row 1, row 2` do: each number with its place."""
    groups: defaultdict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for index, cell in enumerate(cells):
        if numbered := _NUMBERED.fullmatch(cell):
            groups[numbered[1], numbered[3]][int(numbered[2])] = index
    (stem, _), series = max(groups.items(), key=lambda group: len(group[1]), default=(("", ""), {}))
    return (stem, series) if len(series) > 1 else ("", {})


def _is_unknown(names: list[str], below: Iterator[list[str]], delimiter: str) -> bool:
    """Whether the numbers under these names are figures, or may be boards that run downward."""
    rows = [*takewhile(lambda row: len(row) == len(names), map(whole_numbers, below))]
    axes = sum(bool(_AXES.fullmatch(name)) for name in names)
    if len(rows) < 3 or axes == len(names) == 2:
        return axes > 1 and len(names) > 2 and delimiter != " "  # Squares, beside other columns.
    is_down = len(rows) > 3 and max(max(row[1:]) for row in rows) in (len(rows) - 1, len(rows))
    if delimiter == " " and (len(names) == 2 or not is_down or max(map(max, rows)) <= len(names)):
        return len(names) < 4 and counts_up([row[0] for row in rows]) and not is_down
    return len(names) < 4 or is_down


def rows_under(header: Header, line: str, marks: Marks) -> list[Row]:
    """The rows of a line of the table, or none if it is some other line."""
    width, is_spaced = len(header.cells), header.delimiter == " "
    cells = split(line.replace("|", " "), " ")[1] if is_spaced else split(line, header.delimiter)[1]
    while len(cells) > width and not cells[-1]:
        cells.pop()
    is_header = cells == header.cells and (is_spaced or not cells[0].isdigit())
    if is_header or not any(cells) or _RULE.fullmatch(line):
        return [Row("gap")]
    if not header.kept:
        return [WORDS] * (len(whole_numbers(cells)) == width)
    if min(header.kept) == 0 and len(cells) == width + 1 and (is_spaced or line.startswith('"')):
        cells = cells[1:]  # R and pandas give the labels no name.
    if len(cells) != width:
        if is_spaced or not whole_numbers(cells[1:]) or re.search(r"(?i)[\[({]|^total", line):
            return []
        raise Unreadable(f"this row has {len(cells)} cells, but the header has {width}.")
    kept, label = [cells[at] for at in header.kept], cells[0] if min(header.kept) else ""
    numbers, is_grid = whole_numbers(kept, gaps=[""]), marks.issuperset(filter(None, kept))
    is_total = re.match(r"(?i)(?:total|sum|mean|average)s?\b", label) and not is_order(numbers)
    if is_total or (label and not any(kept) and (header.holds_lists or len(label) > 4)):
        return [Row("label", [line.strip()])]
    if re.search(": [1-9]", label) or any(map(_A_BOARD.search, cells)):
        raise Unreadable("a cell of this row may hold another board, or a total.")
    if numbers and (header.holds_lists or (max(numbers) > 1 and "" in kept)):
        return [Row("numbers", native=as_native(numbers), language="tabled")]
    if is_grid and not header.holds_lists:
        return [Row("marks", [cell or " " for cell in kept], as_native(numbers), label)]
    if numbers:
        return [row._replace(language="tabled") for row in rows_of(kept, marks)]
    if is_spaced:
        return []
    raise Unreadable(no_column(kept))
