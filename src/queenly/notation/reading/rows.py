"""Step 1. Turn each line into rows: those of its boards, and one for the words beside them."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from queenly._native import notation as native
from queenly.board import MAX_GRID_SIZE, MAX_SIZE, as_native, as_numbers
from queenly.notation.drafts import (
    BLANK,
    EMPTY_MARKS,
    KNOWN,
    RULE,
    WORDS,
    Draft,
    Row,
    Unreadable,
    damaged,
    from_notation,
    is_order,
    is_whole,
)
from queenly.notation.formats import instances, objects, pairs, sat
from queenly.notation.hints import Hints
from queenly.notation.reading import labels, layouts, tables
from queenly.notation.reading.brackets import Brackets, opens_list
from queenly.notation.reading.cells import no_column, rows_in, split
from queenly.notation.reading.grid_style import GridStyle, find_style
from queenly.notation.reading.labels import HEAD
from queenly.notation.reading.source import Lines
from queenly.notation.spelling import THOUSANDS, plain_spelling, quoted

Layout = Callable[[str, Iterator[str]], list[str]]

_LIKE_MARKS = layouts.frames_side_by_side, layouts.frame_of_marks, layouts.run_of_lines
_LAYOUTS = layouts.wrapped_matrix, layouts.run_of_lines, layouts.rows_over_columns
_SQUARES = ("pair", "square", "names")
_ONES = re.compile(r"[01]{3,}|(?=[^1]*1[^1]*$)(?:(?:1|NA|NaN)? ?[,;\t] ?){3,}+(?:1|NA|NaN)?")
# A title that is written in marks, such as `-- 1 --`, `# 1`, `q =` or `10 x 10`.
_TITLE = re.compile(r"[-=~*_+#]+ ?#?[0-9]+(?: ?[-=~*_+#]+)?|[01]+\.|[A-Za-z] =|10 ?x ?10")
_ORNAMENT = re.compile(r"[-=~*_+#<>^/\\ ]{3,}|\.{5,}")


class RowFinder:
    """Remembers only what stands above a line: the grids' style, open brackets and a header."""

    def __init__(self, lines: Lines, hints: Hints) -> None:
        self._lines, self._hints, self._marks = lines, hints, hints.marks
        self._queen = plain_spelling(hints.queen or "")
        self.brackets = Brackets(hints)
        self._style: GridStyle | None = None
        self._header: tables.Header | None = None
        self._above, self._shape_above = "", ""
        self._in_traceback = self._is_column_first = False
        self._title = ""

    def __iter__(self) -> Iterator[Row]:
        for line in self._lines:
            number, text = self._lines.number, line.strip()
            for row in self._rows_or_damage(line):
                for meant in self._as_titled(row, text):
                    yield meant._replace(line=row.line or number, text=text)
                self._shape_above = row.shape
            self._above = line if text else self._above
        if self.brackets.open:
            yield self.brackets.cut_short()

    def _as_titled(self, row: Row, text: str) -> list[Row]:
        """Words may give a size, put the column first, or say that squares are not queens."""
        if row.shape in ("words", "label"):
            words = (row.cells[0] if row.shape == "label" else text)[:HEAD]
            self._title = words if row.shape == "label" or words.endswith(":") else ""
            self._is_column_first |= bool(labels.COLUMN_FIRST.search(words))
            if 1 <= (size := labels.stated_size(words)) <= MAX_SIZE:
                return [Row("heading", draft=Draft((), "title", size)), row]
        elif row.shape in _SQUARES and labels.FORBIDS.search(self._title):
            cause = f"what {quoted(self._title)} holds is not known. Name pairs that are blocked "
            cause += '"blocks". If these are queens, give ' + from_notation("pairs") + "."
            return [row if self._hints.notation else damaged(cause)]
        elif row.shape in _SQUARES[:2] and self._is_column_first and row.language != "tabled":
            return [row._replace(native=as_native(row.numbers[::-1]))]
        return [row]

    def _rows_or_damage(self, line: str) -> Iterator[Row]:
        try:
            yield from self._rows(line)
        except Unreadable as fault:
            number = self._lines.number
            is_of_a_list_above = any(one.line == fault.line < number for one in self.brackets.open)
            self.brackets.open.clear()
            yield damaged(str(fault), fault.line)
            if is_of_a_list_above:  # It lacks its bracket, and this line may be sound.
                yield from self._rows_or_damage(line)

    def _rows(self, line: str) -> Iterable[Row]:
        if not (text := line.strip()):
            return [BLANK]
        if self._in_traceback or text.startswith("Traceback (most"):
            self._in_traceback = not self._in_traceback or line[0].isspace()
            return [KNOWN]
        if self._queen:
            text = (line := _with_usual_queen(line, self._queen)).strip()
        if objects.starts(text, self._lines.ahead()):
            return self._objects()
        if self.brackets.open:
            if not self._marks.issuperset(text) and labels.COMMENT.match(text, 0, HEAD):
                return [Row("comment")]
            return self.brackets.feed(labels.in_plain_dialect(text), self._lines.number)
        if len(text) > 10 * MAX_GRID_SIZE and (numbers := native.plain_numbers(text)):
            return [Row("numbers", native=numbers)]
        is_like_marks = text[0] in "+-=_#*" and text[0] not in (self._queen, self._hints.blocked)
        return (
            self._tabled(line)
            or self._in_style(text)
            or self._laid_out(line, _LIKE_MARKS if is_like_marks else ())
            or self._only_marks(line, text)
            or self._statements(text)
            or self._worded(line, text)
        )

    def _in_style(self, text: str) -> list[Row]:
        may_start = self._shape_above != "marks" and self._hints.notation in _OF_GRIDS
        if not self._style and may_start:
            self._style = find_style(text, self._lines.ahead(), self._hints)
        return self._style.rows_in(text) if self._style else []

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
            if text[0] == "0" or any(
                _ONES.fullmatch(other) and (len(other) == len(text) or not other.isdigit())
                for other in others
            ):
                if ones.isdigit():
                    return [Row("marks", ones, as_native(map(int, ones)))]
                return [Row("marks", "".join(c if c == "1" else " " for c in split(ones)[1]))]
        is_beside_a_row = any(len(other.strip()) == len(text) for other in beside)
        if _ORNAMENT.fullmatch(text) and len({*text} - {" "}) < 4:
            is_foreign = self._style and {*text} - {" ", self._style.queen, self._style.empty}
            if not is_beside_a_row or (is_foreign and not {*text} & {"*", "#"}):
                return [RULE]
        if re.fullmatch(THOUSANDS, text):
            return [WORDS]
        if _TITLE.fullmatch(text) and not (is_beside_a_row and re.fullmatch("[-_]*1[-_]*", text)):
            return [WORDS]
        if text.isdigit() or not (self._marks | {*"|,;\t"}).issuperset(line):
            return []
        rows = rows_in(line, self._marks)
        return rows if rows and rows[0].shape in ("marks", "filler", "strips", "rule") else []

    def _tabled(self, line: str) -> Iterable[Row]:
        if not (header := self._header):
            return []
        if rows := self._laid_out(line, [layouts.quoted_cell]):
            return rows
        cells, below = tables.cells_under(header, line, self._marks), next(self._lines.ahead(), "")
        if not cells or tables.is_header_again(header, cells, below):
            return [KNOWN] if cells else []
        if header.holds == "figures":
            return [WORDS]
        if header.holds == "board":
            cell = cells[header.kept[0]]
            rows = self._listed(cell) or rows_in(cell, self._marks)
            rows = [damaged(no_column([cell])) if row.shape == "words" else row for row in rows]
        else:
            rows = tables.table_row(header, cells, self._marks)
        others = (cell for at, cell in enumerate(cells) if at not in header.kept and cell[3:])
        rows = _in_language("R's console", rows) if labels.R_INDEX.match(line.strip()) else rows
        return [*(Row("label", [cell], language="tabled") for cell in others), *rows]

    def _statements(self, text: str) -> list[Row]:
        """An exact format, which takes as many lines as it needs."""
        if text.startswith("p cnf"):
            return [sat.formula(text, self._lines, self._hints)]
        is_among_facts = text.startswith("queen(") and self._above.lstrip().startswith("queen(")
        if is_among_facts or not (taken := instances.lines_of_one(text, self._lines.coming())):
            return []
        first = self._lines.number
        self._lines.number += len(taken) - 1
        return self._exact(*instances.fields_in("\n".join(taken), first))

    def _objects(self) -> Iterator[Row]:
        """JSON's objects, alone or in a list."""
        first, taken = self._lines.number, objects.lines_of_one(self._lines.coming())
        self._lines.number += len(taken) - 1
        for before, fields in objects.objects_in("\n".join(taken), first):
            yield from self.brackets.feed(before + "[]" * (fields is not None), first)
            for one in objects.answers_in(fields) if fields is not None else ():
                yield from self._row_of(one) if isinstance(one, str) else self._exact(one, "JSON")

    def _exact(self, fields: dict[str, object], language: str) -> list[Row]:
        draft, answers, remarks = instances.read(fields, language, self._hints)
        rows = [Row("label", [remark]) for remark in remarks]
        if answers is None:
            return [*rows, Row("exact", language=language, draft=draft)]
        rows += [Row("heading", draft=draft), *chain.from_iterable(map(self._row_of, answers))]
        return [*_in_language(language, rows), Row("heading", draft=Draft((), "title"))]

    def _row_of(self, value: str) -> list[Row]:
        """The rows of a value that must be boards."""
        rows = Brackets(self._hints).feed(value, self._lines.number) if opens_list(value) else []
        rows = rows or rows_in(value, self._marks)
        if value == "UNSATISFIABLE":
            return [Row("label", [value])]
        is_words = rows[0].shape == "words"
        return [damaged(f"{quoted(value)} is no board.")] if is_words else rows

    def _worded(self, line: str, text: str) -> Iterable[Row]:
        """A line that is more than a grid's marks."""
        if labels.SOLVERS_COMMENT.match(text):
            numbers = as_numbers(native.plain_numbers(text[1:]))
            return [Row("comment") if numbers[3:] and is_order(numbers) else KNOWN]
        if labels.COMMENT.match(text, 0, HEAD):
            return [Row("comment")]
        if "matrix(c(" in text:
            raise Unreadable("this is R's code for a matrix. Print it, or save it as CSV.")
        if (plain := labels.in_plain_dialect(text).strip()) != text:
            line = text = plain
        if rows := self._laid_out(text, _LAYOUTS) or self._listed(text) or pairs.spelt(text):
            return rows
        if header := tables.find_header(line, self._lines.ahead(), self._hints):
            return self._under(header)
        rows = self._labelled(line)
        is_matlab = line.startswith("  ") and re.fullmatch(r"\s*\w+ =\s*", self._above)
        return _in_language("MATLAB", rows) if is_matlab else rows

    def _listed(self, text: str) -> list[Row]:
        """The rows of a line whose brackets hold a board, or leave one to come."""
        if not opens_list(text):
            return []
        for label, rest in labels.cuts(text) if text[-1] in "])}" and len(text) < HEAD else ():
            if rows := self._in_style(rest):
                return [*labels.label_of(label, rows), *rows]
        rows = self.brackets.feed(text, self._lines.number)
        if self.brackets.open:
            return rows or [Row("end")]
        return rows if any(row.shape not in ("label", "end") for row in rows) else []

    def _under(self, header: tables.Header) -> Iterable[Row]:
        if header.holds != "boards":
            self._header = header
            return [KNOWN]
        texts = tables.one_board_a_column(header, self._lines.ahead(), self._marks)
        self._lines.rewrite(texts)
        note = Row("comment", ["each column of this table is read as a board."])
        return [note, *self._rows(texts[0])]

    def _labelled(self, line: str) -> list[Row]:
        """A line is a board, or a label and a board, or words. A remark may follow a list."""
        text, remark, has_label = labels.split_remark(line.strip())
        cuts = [*labels.cuts(text)]
        ways = chain(
            ((label, self._in_style(rest)) for label, rest in cuts),
            [("", whole := rows_in(text if remark else line, self._marks))],
            ((label, self._after(label, rest)) for label, rest in cuts),
        )
        for label, rows in ways:
            if rows and rows[0].shape != "words":
                more = self._labelled(remark) if has_label else [WORDS]
                more = labels.label_of(remark, []) if more[0].shape == "words" else more
                keyed = [row._replace(key=row.key or label) for row in rows]
                return [*labels.label_of(label, rows), *keyed, *more]
        return whole

    def _after(self, label: str, rest: str) -> list[Row]:
        """The rows that follow a label, if they are surely a board or a part of one."""
        if labels.is_statistic(label) or _TITLE.fullmatch(rest):
            return []
        first, *more = rows = rows_in(rest, self._marks)
        length = len(first.cells or first.numbers)
        is_announced = label.endswith((":", "!", "=")) or bool(labels.COUNTER.fullmatch(label))
        if first.shape in ("pair", "numbers", "axis"):
            is_r = bool(labels.R_INDEX.search(label))
            first = first._replace(shape="numbers", language="R's console" * is_r)
            return [first, *more] if length > 3 or is_r else []
        is_board = {
            "number": labels.names_a_board(label)
            and rest.isdigit()
            and is_whole([*map(int, rest)]),
            "marks": length > 3
            and self._marks.issuperset(first.cells)
            and (pairs.is_about_squares(label) or {*first.cells} - EMPTY_MARKS - {"*", "#"}),
            "names": length > 3 or (length > 1 and is_announced),
            "square": len(more) > 3 or is_announced,
            "entry": len(more) > 2 or is_announced,
        }.get(first.shape, first.shape in ("strips", "fen", "literals", "end"))
        return rows if is_board else []


_OF_GRIDS = (None, "grid", "csv", "markdown")


def _with_usual_queen(line: str, queen: str) -> str:
    """In a plain grid, since the user's mark may mean something else anywhere else."""
    used = {*line.strip()}
    if queen and used <= {queen, *'.x", []'} and not used.isdisjoint('. "'):
        return line.replace(queen, "Q")
    return line.replace(queen, "1") if queen.isdigit() and used == {queen, "0"} else line


def _in_language(language: str, rows: Iterable[Row]) -> list[Row]:
    return [row._replace(language=language) for row in rows]
