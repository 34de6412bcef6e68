"""Boards that don't run down the page, one plain row to a line.

Each layout takes a line and those ahead. It gives the texts to put in their place, which keep
their numbers, or nothing if the line is not of that layout.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise, takewhile

from queenly.notation.drafts import WORD, Unreadable, counts_up

MOST_LINES = 100_000  # More than R prints.
_RULE = "+----+"
_ITEM = r"([0-9]+|[^\s:\[]{2,})"
# A line that goes on below: its start, what each further line adds, and the spelling of the whole.
_RUNS = (
    (r"(\[1\](?:\s++\S++){4,})", r"\[(?:[5-9]|[0-9]{2,})\]\s+(.*)", "{}"),  # R's vector
    (rf"(?:- )+{_ITEM}", rf"- {_ITEM}", "[{}]"),  # YAML
    (r"(\(define-fun \S+ \(\) \w+)", r"([^d()]+\)|\(- [0-9]+\)\))", "{}"),  # Z3
    (r"\((?:model)?()", r"(.*\(d[a-z-]*(?: .*)?)", "{}"),  # The bracket around Z3's model
)
_NUMBERS = r"([0-9][0-9\s,]*+)"
_AXIS = rf"(?i)(r|c)(?:ows?|ol(?:umn)?s?)[\s:=\[(]++{_NUMBERS}[])]?"
_MATLAB_HEADING = r"Columns? ([0-9]{1,9})(?: (?:through|and) ([0-9]{1,9}))?:?"


def frames_side_by_side(line: str, ahead: Iterator[str]) -> list[str]:
    """The top rules of frames that stand side by side show where the rows under them part."""
    stops = [0, *(rule.end() for rule in re.finditer(r"[-+=_]*\+[-+=]{4,}", line[:2000]))]
    if len(stops) < 3 or WORD.search(line):
        return []
    rows = takewhile(lambda row: row[stops[1] - 1 : stops[1]] in ("|", "+"), ahead)
    parted = ("\t".join(row[a:b].strip() for a, b in pairwise(stops)).strip() for row in rows)
    return [_RULE, *(row if "|" in row else _RULE for row in parted)]


def frame_of_marks(line: str, ahead: Iterator[str]) -> list[str]:
    """A mark that is all around a grid is its frame, if it is nowhere inside or rules every row."""
    top = line.strip()
    if not re.fullmatch(r"([#*+=])(?: ?\1){4,}", top):
        return []
    mark = top[0]
    lines = [*takewhile(lambda row: row[0] == row[-1] == mark, map(str.strip, ahead))]
    is_ruled = lines[1:7:2] == [top] * 3 and lines[0].count(mark) > 3
    inner = (row[1:-1].replace(mark, "|") if is_ruled else row.strip(mark) for row in lines)
    rows = [_RULE if row == top else f"|{cells}|" for row, cells in zip(lines, inner, strict=True)]
    may_be_blocked = mark == "*" and {*"".join(rows)} <= {*_RULE, *"|. "}
    is_clear = is_ruled or (mark in "#*" and not re.search("[#*]|[a-z]{3}", "".join(rows)))
    is_frame = len(rows) > 3 and rows[-1] == _RULE and {*rows} != {_RULE} and is_clear
    return [_RULE, *rows] if is_frame and not may_be_blocked else []


def run_of_lines(text: str, ahead: Iterator[str]) -> list[str]:
    for start, more, spelling in _RUNS:
        if first := re.fullmatch(start, text.strip()):
            rest = takewhile(bool, (re.fullmatch(more, line.strip()) for line in ahead))
            parts = [found[1] for found in (first, *rest) if found]
            return joined(spelling.format(" ".join(parts)), len(parts)) if parts[1:] else []
    return []


def wrapped_matrix(text: str, ahead: Iterator[str]) -> list[str]:
    """R, pandas and MATLAB print a wide matrix in parts, each under the names of its columns."""
    columns, headings = _columns_under(text), [text]
    below, is_matlab = [*islice(ahead, len(columns) > 1)], text.startswith(("Column ", "Columns "))
    must_go_on = is_matlab or any(line.rstrip().endswith("\\") for line in (text, *below))
    if not columns or not (must_go_on or (columns[1:] and not text[0].isdigit())):
        return []
    parts: list[list[list[str]]] = [[]]
    for line in islice(chain(below, ahead), MOST_LINES) if columns.start <= 1 else ():
        cells, following = line.rstrip("\\ ").split(), _columns_under(line.strip())
        is_full = len(parts) > 1 and len(parts[-1]) == len(parts[0])
        if following.start == columns.stop:
            columns, parts, headings = following, [*parts, []], [*headings, line]
        elif is_full or len(cells) - len(columns) not in (0, 1):
            break
        else:
            parts[-1].append(cells[-len(columns) :] if len(parts) > 1 else cells)
    if len(parts) == 1 and not must_go_on:
        return []
    if len(parts) == 1 or len({*map(len, parts)}) > 1:
        raise Unreadable("this matrix is printed in parts that don't fit together. Save it as CSV.")
    heading = "" if is_matlab else " " + " ".join(headings).replace("\\", "")
    rows = [" ".join(chain(*row)) for row in zip(*parts, strict=True)]
    return [heading, *rows, *[""] * ((len(rows) + 1) * (len(parts) - 1))]


def _columns_under(text: str) -> range:
    """The columns that a heading names, as `[,1] [,2]` and `q0 q1 \\` do. Empty for other lines."""
    if matlab := re.fullmatch(_MATLAB_HEADING, text):
        return range(int(matlab[1]), int(matlab[2] or matlab[1]) + 1)
    names = text[:2000].rstrip("\\ ")
    is_series = re.fullmatch(r"([^\d\s]*+)[0-9]{1,9}([^\d\s]?)(?:\s++\1[0-9]{1,9}\2)*+", names)
    numbers = [*map(int, re.findall("[0-9]+", names))] if is_series else []
    return range(numbers[0], numbers[-1] + 1) if counts_up(numbers) else range(0)


def rows_over_columns(text: str, ahead: Iterator[str]) -> list[str]:
    """`Row: 1 2 3 4` over `Column: 2 4 1 3`, either way round."""
    one = re.fullmatch(_AXIS, text)
    if not (one and (other := re.fullmatch(_AXIS, next(ahead, "").strip()))):
        return []
    named = {axis[1].lower(): axis[2] for axis in (one, other)}
    lists = named.get("r", ""), named.get("c", "")
    rows, columns = (numbers.replace(",", " ").split() for numbers in lists)
    if min(len(rows), len(columns)) < 2:
        return []
    if len(rows) != len(columns):
        raise Unreadable(f"there are {len(rows)} rows, but {len(columns)} columns.")
    return joined(" ".join(map(",".join, zip(rows, columns, strict=True))), 2)


def quoted_cell(text: str, ahead: Iterator[str]) -> list[str]:
    """A table's row that has line ends inside a quoted cell."""
    lines = [text]
    for line in islice(ahead, 50) if text.count('"') % 2 and re.search('(^|[,;\t])"', text) else ():
        lines.append(line)
        if line.count('"') % 2:
            return joined(" ".join(lines), len(lines))
    return []


def joined(text: str, lines: int) -> list[str]:
    return [text, *[""] * (lines - 1)]
