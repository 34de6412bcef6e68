"""Boards that don't run down the page, one plain row to a line.

Each layout takes a line and those ahead. It gives the texts to put in their place, which keep
their numbers, or nothing if the line is not of that layout.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from queenly.notation.drafts import Unreadable, counts_up

_MOST_LINES = 100_000  # More than R prints.
_ITEM = r"([0-9]+|[^\s:\[]{2,})"
# A line that goes on below: its start, what each further line adds, and the spelling of the whole.
_RUNS = (
    (r"(\[1\](?:\s++\S++){4,})", r"\[(?:[5-9]|[0-9]{2,})\]\s+(.*)", "{}"),  # R's vector
    (rf"(?:- )+{_ITEM}", rf"- {_ITEM}", "[{}]"),  # YAML
    (r"(\(define-fun \S+ \(\) \w+)", r"([^d()]+\)|\(- [0-9]+\)\))", "{}"),  # Z3
    (r"\((?:model)?()", r"(.*\(d[a-z-]*(?: .*)?)", "{}"),  # The bracket around Z3's model
    (r'((?:[^"]*+"[^"]*+")*+[^"]*[,;\t]"[^"]*)', r'([^"]*"(?:[,;\t].*)?)', "{}"),  # A quoted cell
)
_AXIS = r"(?i)(r|c)(?:ows?|ol(?:umn)?s?)[\s:=\[(]++([0-9]++[\s,]++[0-9][0-9\s,]*+)[])]?"
_IN_PARTS = "this matrix is printed in parts that can't be joined. Save it as CSV."


def run_of_lines(text: str, ahead: Iterator[str]) -> list[str]:
    for start, more, spelling in _RUNS:
        if first := re.fullmatch(start, text):
            rest = takewhile(bool, (re.fullmatch(more, line.strip()) for line in ahead))
            parts = [found[1] for found in (first, *rest) if found]
            return [spelling.format(" ".join(parts)), *[""] * (len(parts) - 1)] * bool(parts[1:])
    return []


def wrapped_matrix(text: str, ahead: Iterator[str]) -> list[str]:
    """R and pandas print a wide matrix in parts, each under the names of its columns."""
    if re.match(r"Columns? [0-9]+ (?:through|and) [0-9]", text):
        raise Unreadable(_IN_PARTS)
    columns, headings = _columns_under(text), [text]
    if not columns[1:] or columns.start > 1 or (text[0].isdigit() and not text.endswith("\\")):
        return []
    parts: list[list[list[str]]] = [[]]
    for line in islice(ahead, _MOST_LINES):
        cells, following = line.rstrip("\\ ").split(), _columns_under(line.strip())
        is_full = len(parts) > 1 and len(parts[-1]) == len(parts[0])
        if following.start == columns.stop:
            columns, parts, headings = following, [*parts, []], [*headings, line]
        elif is_full or len(cells) - len(columns) != 1:
            break
        else:
            parts[-1].append(cells)
    labels = {tuple(cells[0] for cells in part) for part in parts}
    if len(labels) > 1 or (len(parts) == 1 and text.endswith("\\")):
        raise Unreadable(_IN_PARTS)
    rows = [" ".join(chain(a, *(b[1:] for b in more))) for a, *more in zip(*parts, strict=True)]
    blanks = [""] * ((len(rows) + 1) * (len(parts) - 1))
    return [" " + " ".join(headings).replace("\\", ""), *rows, *blanks] * bool(blanks)


def _columns_under(text: str) -> range:
    """The columns that a heading names, as `[,1] [,2]` and `q0 q1 \\` do. Empty for other lines."""
    names = text[:2000].rstrip("\\ ")
    is_series = re.fullmatch(r"([^\d\s]*+)[0-9]{1,9}([^\d\s]?)(?:\s++\1[0-9]{1,9}\2)*+", names)
    numbers = [*map(int, re.findall("[0-9]+", names))] if is_series else []
    return range(numbers[0], numbers[-1] + 1) if counts_up(numbers) else range(0)


def rows_over_columns(text: str, ahead: Iterator[str]) -> list[str]:
    """`Row: 1 2 3 4` over `Column: 2 4 1 3`, either way round."""
    one = re.fullmatch(_AXIS, text)
    other = one and re.fullmatch(_AXIS, next(ahead, "").strip())
    named = {axis[1].lower(): re.findall("[0-9]+", axis[2]) for axis in (one, other) if axis}
    if len(named) < 2:
        return []
    if len(rows := named["r"]) != len(columns := named["c"]):
        raise Unreadable(f"there are {len(rows)} rows, but {len(columns)} columns.")
    return [" ".join(map(",".join, zip(rows, columns, strict=True))), ""]


LAYOUTS = run_of_lines, wrapped_matrix, rows_over_columns
