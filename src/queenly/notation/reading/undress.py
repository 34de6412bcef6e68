"""Step 1. Take off what decorates any notation, and leave rows that keep their lines' numbers."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from queenly._native import notation as native
from queenly.board import MAX_GRID_SIZE, as_native
from queenly.notation.drafts import BLANK, KNOWN, RULE, WORDS, Marks, Row, Unreadable, damaged
from queenly.notation.formats import dimacs, instances, pairs
from queenly.notation.hints import Hints
from queenly.notation.reading import dress, layouts, tables
from queenly.notation.reading.brackets import Brackets, opens_list
from queenly.notation.reading.cells import no_column, rows_in, split
from queenly.notation.reading.dress import HEAD
from queenly.notation.reading.source import Lines
from queenly.notation.spelling import plain_spelling

Layout = Callable[[str, Iterator[str]], list[str]]

_LIKE_MARKS = layouts.frames_abreast, layouts.frame_of_marks, layouts.run_of_lines
_LAYOUTS = layouts.wrapped_matrix, layouts.run_of_lines, layouts.rows_over_columns
_NAME_ABOVE = re.compile(r'["\w].{0,200}(?:=|\bbe|":)|""[,;]"x"')  # Of a list that is yet to come.
_ONES = re.compile(r"[01]{3,}|(?=[^1]*1[^1]*$)(?:(?:1|NA|NaN)? ?[,;\t] ?){3,}+(?:1|NA|NaN)?")
_TITLE_OF_MARKS = re.compile(
    r"(?:#+ ?(?!0))?[01]+|([-=~*_+#])(?:\1++ #?|(?<=[-=~]) )[01]+ \1+|[A-Za-z] =|1,000|10 ?x ?10"
)


class Undresser:
    """Remembers only what stands above a line: open brackets, a header, and the line before."""

    def __init__(self, lines: Lines, hints: Hints) -> None:
        self._lines, self._marks = lines, hints.marks
        self._queen, self._blocked = plain_spelling(hints.queen or ""), hints.blocked
        self.brackets = Brackets(self._marks)
        self._header: tables.Header | None = None
        self._above = ""
        self._in_traceback = False

    def __iter__(self) -> Iterator[Row]:
        title = ""  # Squares under `Forbidden:` have that key, as if it stood on their line.
        for line in self._lines:
            number, text = self._lines.number, line.strip()
            for row in self._rows_or_damage(line):
                if row.shape == "words":
                    title = text[:-1] if text[-1] == ":" and instances.FORBIDS.search(text) else ""
                key = row.key or (title if row.native else "")
                yield row._replace(key=key, line=row.line or number, text=text)
            self._above = line if text else self._above
        if self.brackets.open:
            yield self.brackets.cut_short()

    def _rows_or_damage(self, line: str) -> Iterator[Row]:
        try:
            yield from self._rows(line)
        except Unreadable as fault:
            self.brackets.open.clear()
            yield damaged(str(fault), fault.line)
            # A list that lacks its bracket is at fault, and not the line that shows it.
            if 0 < fault.line < self._lines.number:
                yield from self._rows_or_damage(line)

    def _rows(self, line: str) -> Iterable[Row]:
        if not (text := line.strip()):
            return [BLANK]
        if self._in_traceback or text.startswith("Traceback (most"):
            self._in_traceback = not self._in_traceback or line[0].isspace()
            return [KNOWN]
        if self._queen:
            text = (line := _with_usual_queen(line, self._queen)).strip()
        if self.brackets.open:
            if not self._marks.issuperset(text) and dress.COMMENT.match(text, 0, HEAD):
                return [Row("comment")]
            listed = [*self.brackets.feed(dress.in_plain_dialect(text).strip(), self._lines.number)]
            return listed or [KNOWN] * bool(re.fullmatch(r'"\w+" ?: "[A-Z_ ]+",?', text))  # Status
        if len(text) > 10 * MAX_GRID_SIZE and (numbers := native.plain_numbers(text)):
            return [Row("numbers", native=numbers)]
        is_like_marks = text[0] in "+-=_#*" and text[0] not in (self._queen, self._blocked)
        return (
            self._tabled(line)
            or self._laid_out(line, _LIKE_MARKS if is_like_marks else ())
            or self._only_marks(line, text)
            or self._dressed(line, text)
        )

    def _laid_out(self, line: str, kinds: Iterable[Layout]) -> Iterable[Row]:
        for layout in kinds:
            if texts := layout(line, self._lines.ahead()):
                self._lines.rewrite(texts)
                return self._rows(texts[0])
        return []

    def _only_marks(self, line: str, text: str) -> list[Row]:
        """`1000`, `1,,,` and `-----` are rows of a grid only beside a line like them."""
        beside = self._above, next(self._lines.ahead(), "")
        if len(text) <= 2 * MAX_GRID_SIZE and _ONES.fullmatch(ones := line.strip(" ")):
            others = (_with_usual_queen(other, self._queen).strip(" ") for other in beside)
            is_word = ones.isdigit()
            if text[0] == "0" or any(
                _ONES.fullmatch(other) and (len(other) == len(text) or not other.isdigit())
                for other in others
            ):
                cells = ones if is_word else [c if c == "1" else " " for c in split(ones)[1]]
                return [Row("marks", "".join(cells), as_native(map(int, ones)) if is_word else b"")]
        rows = (_cached_marks if len(line) < HEAD else _cached_marks.__wrapped__)(line, self._marks)
        is_solid = rows and rows[0].shape == "filler" and rows[0].cells == text != "..."
        is_rule = is_solid and all(len(other.strip()) != len(text) > 2 for other in beside)
        return [RULE] if is_rule else rows

    def _tabled(self, line: str) -> Iterable[Row]:
        if not (header := self._header):
            return []
        if rows := self._laid_out(line, [layouts.quoted_cell]):
            return rows
        cells, below = tables.cells_under(header, line, self._marks), next(self._lines.ahead(), "")
        if not cells or tables.is_header_again(header, cells, below):
            return [KNOWN] if cells else []
        if header.holds != "board":
            rows = tables.table_row(header, cells, self._marks, below)
            return _in_language("R's console", rows) if dress.R_INDEX.match(line.strip()) else rows
        cell = cells[header.kept[0]]
        rows = self._listed(cell) if opens_list(cell) else rows_in(cell, self._marks)
        return [
            damaged(no_column([cell])) if row.shape == "words" else row for row in rows or [WORDS]
        ]

    def _dressed(self, line: str, text: str) -> Iterable[Row]:
        if dress.COMMENT.match(text, 0, HEAD):
            return [Row("comment")]
        if dress.PROMPT.match(text, 0, HEAD):
            return [WORDS]
        if text.startswith("p cnf"):
            return [dimacs.formula(text, self._lines)]
        if "matrix(c(" in text:
            raise Unreadable("this is R's code for a matrix. Print it, or save it as CSV.")
        bare = dress.in_plain_dialect(text)
        return self._laid_out(bare.strip(), _LAYOUTS) or self._bare(line if bare == text else bare)

    def _bare(self, line: str) -> Iterable[Row]:
        """A line with no margin or comment."""
        text = line.strip()
        if index := dress.R_INDEX.match(text):
            rest = text[index.end() :]
            if string := re.fullmatch(r'"([^"]*[A-Za-z]{2}[^"]*)"', rest):
                return self._labelled(string[1])
            rows = rows_in(rest, self._marks)
            is_vector = rows[0].shape == "pair" and not index[2]
            return _in_language(
                "R's console", [rows[0]._replace(shape="numbers")] if is_vector else rows
            )
        if opens_list(text):
            return self._listed(text)
        if _NAME_ABOVE.fullmatch(text):
            return [Row("comment")]
        rows = dress.settings(text[:HEAD])
        if not rows and (squares := pairs.after_any_title(text)):
            return squares
        if header := tables.find_header(line, self._lines.ahead(), self._marks):
            return self._under(header)
        found = self._labelled(line)
        if rows and found[0].shape in ("words", "number"):
            return [*rows, WORDS]
        is_matlab = line.startswith("  ") and re.fullmatch(r"\s*\w+ =\s*", self._above)
        return [*rows, *(_in_language("MATLAB", found) if is_matlab else found)]

    def _listed(self, text: str) -> list[Row]:
        above = self._above[:HEAD].strip()
        name = above + " " if _NAME_ABOVE.fullmatch(above) else ""
        rows = [*self.brackets.feed(text, self._lines.number, name)]
        if all(row.shape == "end" or row == WORDS for row in rows):
            return [] if self.brackets.open else [WORDS]
        return [Row("comment") if row == WORDS else row for row in rows]

    def _under(self, header: tables.Header) -> Iterable[Row]:
        texts = tables.one_board_a_column(header, self._lines.ahead(), self._marks)
        self._header = None if texts else header
        if not texts:
            return [KNOWN]
        self._lines.rewrite(texts)
        note = Row("comment", ["each column of this table is read as a board."])
        return [note, *self._rows(texts[0])]

    def _labelled(self, line: str) -> list[Row]:
        text = line.strip()
        label, rest = dress.split_label(text)
        word = rest.strip()
        is_statistic = dress.is_statistic(label) and not _cached_marks(word[:HEAD], self._marks)
        if is_statistic or dress.is_figure(label, word):
            return [WORDS]
        first, *more = rows = rows_in(line if rest == text else rest, self._marks)
        if not label:
            return rows
        if first.shape == "number" and label.isdigit() and max(len(word), len(label)) < 4:
            return [Row("entry", native=as_native([int(label), *first.numbers]))]
        if first.shape in ("filler", "rule", "blank"):
            return [WORDS]
        # Only a label that says so makes a board of fewer than four numbers.
        length = len(word) if first.shape == "number" else len(first.cells or first.numbers)
        is_list = first.shape in ("pair", "numbers", "axis")
        is_short = length < 4 and (is_list or first.shape in ("number", "marks"))
        if is_short and not more and not (is_list and dress.names_a_board(label)):
            return [WORDS]
        first = first._replace(shape="numbers") if is_list and length > 2 else first
        return [row._replace(key=row.key or label) for row in (first, *more)]


def _with_usual_queen(line: str, queen: str) -> str:
    """In a plain grid, since the user's mark may mean something else anywhere else."""
    used = {*line.strip()}
    if queen and used <= {queen, *'.x", []'} and not used.isdisjoint('. "'):
        return line.replace(queen, "Q")
    return line.replace(queen, "1") if queen.isdigit() and used == {queen, "0"} else line


def _in_language(language: str, rows: Iterable[Row]) -> list[Row]:
    return [row if row.shape == "words" else row._replace(language=language) for row in rows]


@lru_cache(maxsize=4096)
def _cached_marks(line: str, marks: Marks) -> list[Row]:
    """A line of marks and nothing else. A listing of grids has the same few over and over."""
    if not (marks | {*"|,;\t"}).issuperset(line) or _TITLE_OF_MARKS.fullmatch(line.strip()):
        return []
    rows = rows_in(line, marks)
    return rows if rows and rows[0].shape in ("marks", "filler", "strips", "rule") else []
