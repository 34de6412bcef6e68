"""A file's own way to draw a grid. Its first whole grid settles that, whatever its marks are."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from queenly.board import MAX_GRID_SIZE
from queenly.notation.drafts import BLANK, Row
from queenly.notation.formats.marks import queen_and_empty
from queenly.notation.hints import Hints
from queenly.notation.reading.cells import GAP_WORDS, RULE
from queenly.notation.reading.labels import in_plain_dialect


class GridStyle(NamedTuple):
    """The marks of a queen and of an empty square, and the rule that stands between two grids."""

    queen: str
    empty: str
    size: int
    rule: str = ""

    def rows_in(self, text: str) -> list[Row]:
        """The row that the text is in this style, if it is one."""
        if text == self.rule:
            return [BLANK]
        used = {*(cells := cells_of(text))}
        may_be_a_rule = len(used) == 1 and not cells[0].isalnum() and cells[0] != " "
        may_be_a_number = text.isdigit() and len(cells) != self.size
        if len(cells) < 4 or used - {self.queen, self.empty} or may_be_a_rule or may_be_a_number:
            return []
        queen, empty = (self.queen, self.empty) if len(self.queen + self.empty) == 2 else "Q."
        marks = "".join([queen if cell == self.queen else empty for cell in cells])
        return [Row("marks", marks, style=queen + empty)]


def cells_of(text: str) -> Sequence[str]:
    """A row's cells, in any frame and with any separator. In a frame, squares may be blank."""
    text = in_plain_dialect(text) if text[:1] in "[(" else text
    if text[:1] + text.rstrip(",")[-1:] in ("[]", "()", "{}", "||"):
        text = text.rstrip(",")[1:-1]
        if len(text.strip()) == 1 and "|" not in text:
            return text
    if "|" in text:
        return [cell.strip() or " " for cell in text.removesuffix("|").split("|")]
    cells = re.findall(r"""[^\s,;'"]+""", text)
    return cells[0] if len(cells) == 1 else cells


def find_style(text: str, ahead: Iterator[str], hints: Hints) -> GridStyle | None:
    """The style of the grid that starts here, if it has two marks and a queen in each row."""
    first = cells_of(text) if len(text) < 20 * MAX_GRID_SIZE else ""
    marks = queen_and_empty([first], hints)
    if not marks or (marks[1].lower() in GAP_WORDS and marks[0].isdigit() and not hints.is_answer):
        return None
    lines = (line for line in map(str.strip, ahead) if not ("|" in text and RULE.fullmatch(line)))

    def is_a_grid(texts: Iterator[str]) -> bool:
        rows = (cells_of(text) for text in islice(texts, len(first)))
        alike = (len(row) == len(first) and queen_and_empty([row], hints) == marks for row in rows)
        return all(islice(chain(alike, [False]), len(first)))

    if len(first) > MAX_GRID_SIZE or not is_a_grid(chain([text], lines)):
        return None
    rule = next(lines, "")
    is_plain = re.fullmatch(r"[\W_]*|([^1-9Q])\1\1+", rule)  # Not a label, nor a wrong board.
    has_rule = is_plain and queen_and_empty([cells_of(rule)], hints) != marks
    return GridStyle(*marks, len(first), rule if has_rule and is_a_grid(lines) else "")
