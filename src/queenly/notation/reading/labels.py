"""The words on a board's line: a label before the board, and a remark after it.

Nothing here throws text away. A line is only cut in parts, and the words become a row of their own.
"""

import re
from collections.abc import Iterator, Sequence

from queenly.notation.drafts import WORD, Row

HEAD = 300  # A label is short, so only this much of a line is searched for its end.

COMMENT = r"""(?x)
        % | \$\ (?!:) | // | /\* | \#! | \#\ ?[^\W\d_]{2}(?![^\d:]*[0-9]+\W*:)  # But "# No. 1:"
      | >>> | >\ [a-z]+\( | In\ ?\[\d*\]: | \?-\                  # Python, R, Jupyter, Prolog
      | .*\[[A-Z][\w.;]*@[0-9a-f]{4}                              # Java's name for an array
      | [\w.]*(?:Error|Exception)\b
"""
SOLVERS_COMMENT = re.compile(r"c(?:$| (?!\s*(?:[=:<(|]|r$|[^\w\s] |[Q01] \S \S \S)))")
COUNTER = re.compile(
    r"[-=#*~<>(\[{【\s]*+[0-9]++(?:(?:/| / )[0-9]++|,(?=\]))?[-=#*~<>)\]}】.:/|\s]*+"
)
FORBIDS = re.compile(r"(?i)block|forbid|exclu|obstacle|\bholes?\b|\bwalls?\b|ban+ed|reserved|avoid")
COLUMN_FIRST = re.compile(r"(?i)\b(?:col(?:umn)?s?|files?|x|c)\W{1,4}(?:rows?|ranks?|y|r)\b")
R_INDEX = re.compile(r"\[(?:1|[0-9]+,)\]")  # Of a vector, [1], or of a matrix's row, [2,].

_CUT = re.compile(r"(?<=[:=>?)\]])(?![:=>])\s*+|(?<=[^\W\d][,;])\s*+|\s++")
_NO_LABEL = re.compile(r"(?i)\W*(?:[0-9]++[\s,;]++[0-9]|(?:nan?|none|null|nil|inf)\b)")
_SHORT_LABEL = re.compile(r"[-*•>=]+|\W*[^\W\d_] ?[0-9]*\W*[.):=>\]?]|.*[\u2e80-\U0001efff].*")
_REMARK = re.compile(r"(?<=[0-9])[\s,;]++((?:[(#%|]|//)\s*+[^\W\d_]{2}.*|[^\W\d]{2,} ?[:=].*)")
_LONG = re.compile("[0-9]{3}|[3-9][0-9]")  # As a row's number, on a page.
SIZE = re.compile(r"(?i)(?:^|[,;.]) ?(?:n|(?:board[ _]?)?size) *[=:] *([0-9]{1,9})(?![^\s,;:])")

# Each is a sign that is quick to find, a language's way to write something, and its plain spelling.
_DIALECTS = [
    ("[,", r"\[,\s*([0-9]+)\]", r"V\1"),  # R's names of columns
    ("(define-fun", r"\(?\(define-fun \|?([^\s|]+)\|? \(\) \w+\s+(\w+|\(- \w+\))\)+", r"\1=\2 "),
    ("np.", r"\bnp\.\w{3,8}\(([0-9.]{1,20})\)", r"\1"),
    ("dtype=", r", dtype=\w+", ""),
    ("]", r"(?<=\w)(?:\[\w{0,20}\]){1,2}(?= ?= ?(?:\{|$))", ""),  # C's queens[8] = {
    ("]", r"(?<=[^\W\d])\[([0-9]+)(?:\]\[|, ?)([0-9]+)\](?= ?[=:] ?\w)", r"_\1_\2"),  # x[0][1] =
    (")", r"(?<=[^\W\d])\(([0-9]+), ?([0-9]+)\)(?= ?[=:] ?\w)", r"_\1_\2"),  # x(0, 1) =
    ("]", r"(?<=[^\W\d_])\[([0-9]{1,9})\](?= ?=|:)", r"\1"),  # q[1] = 2
]
_BOXES = re.compile(r"([0-9]{0,4})\s*((?:\[[^][,]{1,3}\]\s*){3,}+|(?:\(\W?[ Q.]\W?\)\s*){3,}+)")


def in_plain_dialect(text: str) -> str:
    """The line without a language's types and indices, and with `[ ][Q]` spelt as `| |Q|`."""
    if boxes := _BOXES.fullmatch(text):
        return boxes[1] + re.sub(r"[])]\s*[\[(]|[][()]", "|", boxes[2])
    for sign, dialect, plain in _DIALECTS:
        if sign in text[:100_000]:
            text = re.sub(dialect, plain, text)
    return text


def cuts(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a line into a label and the rest, from the shortest label to the longest."""
    for cut in _CUT.finditer(text, 0, HEAD):
        label = text[: cut.start()]
        is_worded = WORD.search(label) and not _NO_LABEL.match(label)
        is_label = is_worded or COUNTER.fullmatch(label) or _SHORT_LABEL.fullmatch(label)
        is_prose = len(text) > 10 * HEAD and re.match("[a-zA-Z]{3,} [a-zA-Z]", text[cut.end() :])
        if is_label and cut.end() < len(text) and not is_prose:
            yield label, text[cut.end() :]


def split_remark(text: str) -> tuple[str, str]:
    """A list's line in two, the second being a comment, or words with their own label."""
    numbers = re.search(r"(?:[0-9]++[\s,]++){3}[0-9]", text[:HEAD])
    remark = numbers and _REMARK.search(text, numbers.end())
    return (text[: remark.start()], remark[1]) if remark else (text, "")


def names_a_board(label: str) -> bool:
    """Whether the label says that even a short list, or digits run together, are one board."""
    words = r"(?i)sol(?!\w*s\b)|board|(?<!of )queen|col|pos|prefix|state|start|^\w\W*$"
    return bool(re.search(words, label) or COUNTER.fullmatch(label))


def label_of(words: str, rows: Sequence[Row]) -> list[Row]:
    """The row for the words beside these rows. The number of a queen or a row needs none."""
    data = [row for row in rows if row.look != "end"]
    if data and data[0].look in ("marks", "square", "pair", "entry"):
        is_numbered = len(data) == 1 and COUNTER.fullmatch(words) and not _LONG.search(words)
        words = "" if is_numbered else re.sub(r"(?i)\b(queen|row) ?#?[0-9]+", r"\1", words)
    return [Row("label", [words.strip()])] if re.search(r"[^\s,;.]", words) else []
