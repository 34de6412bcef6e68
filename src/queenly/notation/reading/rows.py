"""Step 1. Turn each line into rows: those of its boards, and one for the words beside them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from queenly._native import notation as native
from queenly.board import MAX_GRID_SIZE, MAX_SIZE, as_native, rules_of
from queenly.notation.drafts import BLANK, KNOWN, QUEEN_MARKS, WORDS, Draft, Row, Unreadable
from queenly.notation.formats import algebraic, dimacs, instances, pairs
from queenly.notation.formats.columns import common_length
from queenly.notation.hints import Hints
from queenly.notation.reading import labels, tables
from queenly.notation.reading.brackets import Brackets, opens_list
from queenly.notation.reading.cells import rows_in
from queenly.notation.reading.grid_style import GridStyle, find_style
from queenly.notation.reading.labels import HEAD
from queenly.notation.reading.layouts import LAYOUTS
from queenly.notation.reading.source import Lines
from queenly.notation.spelling import THOUSANDS, plain_spelling, quoted

_OF_GRIDS = (None, "grid", "csv", "markdown")
# A title that is written in marks, such as `-- 1 --`, `#10:`, `q =` or `1,000`.
_TITLE = re.compile(rf"[-=~*_+#]+ ?#?\d+(?: ?[-=~*_+#]+|:)?|\d+(?:\.| -)|[A-Za-z] =|{THOUSANDS}")
_ORNAMENT = re.compile(r"[-=~*_+#<>^/\\ ]+|\.{3,}|\.?(?:[-=~*_+]\.){3,}[-=~*_+]?")


class RowFinder:
    """Remembers only what stands above a line: the grids' style, open brackets and a header."""

    def __init__(self, lines: Lines, hints: Hints) -> None:
        self._lines, self._hints, self._marks = lines, hints, hints.marks
        self._queen = plain_spelling(hints.queen or "")
        self.brackets = Brackets(hints)
        self._style: GridStyle | None = None
        self._header: tables.Header | None = None
        self._above, self._look_above, self._title = "", "", ""
        self._in_traceback = self._is_column_first = False

    def __iter__(self) -> Iterator[Row]:
        for line in self._lines:
            number, text = self._lines.number, line.strip()
            for row in self._rows_or_damage(line):
                for meant in self._as_titled(row, text):
                    yield meant._replace(line=row.line or number, text=text)
                self._look_above = row.look
            self._above = text or self._above
        if self.brackets.open:
            last = self.brackets.open[-1]
            cause = f'the list is cut short: its "{last.opener}" never closes.'
            yield Row("damaged", [cause], line=last.line, text=last.opener + "".join(last.text))

    def _as_titled(self, row: Row, text: str) -> list[Row]:
        """Words may give a size, put the column first, or say that squares are not queens."""
        if row.look in ("words", "label"):
            words = (row.cells[0] if row.look == "label" else text)[:HEAD]
            self._title = words if row.look == "label" or words.endswith(":") else ""
            self._is_column_first |= bool(labels.COLUMN_FIRST.search(words))
            if (found := labels.SIZE.search(words)) and 1 <= (size := int(found[1])) <= MAX_SIZE:
                return [Row("heading", draft=Draft((), "title", size)), row]
        elif row.look in ("pair", "square", "names") and labels.FORBIDS.search(self._title):
            cause = f'what {quoted(self._title)} holds is not known. Call blocked pairs "blocks".'
            return [row if self._hints.notation else Row("damaged", [cause])]
        elif row.look in ("pair", "square") and self._is_column_first:
            return [row._replace(native=as_native(row.numbers[::-1]))]
        return [row]

    def _rows_or_damage(self, line: str) -> Iterator[Row]:
        try:
            yield from self._rows(line)
        except Unreadable as fault:
            number = self._lines.number
            is_of_a_list_above = any(one.line == fault.line < number for one in self.brackets.open)
            self.brackets.open.clear()
            yield Row("damaged", [str(fault)], line=fault.line)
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
        if instances.starts_an_object(text, self._lines.ahead()):
            return self._objects()
        if self.brackets.open:
            return self.brackets.feed(labels.in_plain_dialect(text), self._lines.number)
        if len(text) > 10 * MAX_GRID_SIZE and (numbers := native.plain_numbers(text)):
            return [Row("numbers", native=numbers)]
        for layout in LAYOUTS:
            if texts := layout(text, self._lines.ahead()):
                self._lines.rewrite(texts)
                return self._rows(texts[0])
        plain = labels.in_plain_dialect(line)
        if rows := tables.rows_under(self._header, plain, self._marks) if self._header else []:
            return _in_language("R's console", rows) if labels.R_INDEX.match(text) else rows
        self._beside = self._above, next(self._lines.ahead(), "").strip()
        rows = self._in_style(text) or self._unworded(line, text) or self._statements(text)
        return rows or self._worded(plain, plain.strip())

    def _in_style(self, text: str) -> list[Row]:
        may_start = self._look_above != "marks" and self._hints.notation in _OF_GRIDS
        if not self._style and may_start:
            self._style = find_style(text, self._lines.ahead(), self._hints)
        return self._style.rows_in(text) if self._style else []

    def _unworded(self, line: str, text: str) -> list[Row]:
        """A line of marks. `1000` and `-----` are rows of a grid only beside a line like them."""
        outline = re.sub(r"[^\s|]", ".", text)
        alike = [one for one in self._beside if re.sub(r"[^\s|]", ".", one) == outline]
        if re.fullmatch("[01]{3,}", text) and len(text) <= MAX_GRID_SIZE:
            is_row = any(one.isdigit() if text[0] == "0" else not one.strip("01") for one in alike)
            return [Row("marks", text, as_native(map(int, text)))] * is_row
        if _ORNAMENT.fullmatch(text) and text not in (self._queen, self._hints.blocked):
            is_foreign = self._style and {*text} - {" ", self._style.queen, self._style.empty}
            may_be_blocked = "*" in text and not self._hints.is_answer
            if not (alike and text[1:]) or (is_foreign and not may_be_blocked):
                return [BLANK if text[1:] else WORDS]
        if _TITLE.fullmatch(text) and not (alike and re.fullmatch("[-_]*1[-_]*", text)):
            return [WORDS]
        is_plain = not text.isdigit() and (self._marks | {*"|,;\t"}).issuperset(line)
        rows = rows_in(line, self._marks) if is_plain else []
        return rows if rows and rows[0].look in ("marks", "gap") else []

    def _statements(self, text: str) -> list[Row]:
        """An exact format, which takes as many lines as it needs."""
        if text.startswith("p cnf"):
            board = dimacs.read_formula(text, self._lines, self._hints.rules)
            draft = Draft((), "dimacs", board.size, queens=board.queens, blocked=board.blocked)
            return [Row("exact", language="DIMACS", draft=draft._replace(rules=rules_of(board)))]
        is_among_facts = text.startswith("queen(") and self._above.startswith("queen(")
        if is_among_facts or not (taken := instances.lines_of_one(text, self._lines.coming())):
            return []
        first = self._lines.number
        self._lines.number += len(taken) - 1
        return self._exact(*instances.fields_in("\n".join(taken), first))

    def _objects(self) -> Iterator[Row]:
        """JSON's objects, alone or in a list."""
        first, taken = self._lines.number, [*instances.lines_of_an_object(self._lines.coming())]
        self._lines.number += len(taken) - 1
        for before, fields in instances.objects_in("\n".join(taken), first):
            yield from self.brackets.feed(before + "[]" * (fields is not None), first)
            for one in instances.answers_in(fields) if fields is not None else ():
                yield from self._row_of(one) if isinstance(one, str) else self._exact(one, "JSON")

    def _exact(self, fields: dict[str, object], language: str) -> list[Row]:
        draft, answers = instances.read(fields, language, self._hints)
        rows = [Row("label", [f"total: {fields[k]}"]) for k in fields.keys() & {"count", "total"}]
        if answers is None:
            return [*rows, Row("exact", language=language, draft=draft)]
        rows += [Row("heading", draft=draft), *chain.from_iterable(map(self._row_of, answers))]
        return [*_in_language(language, rows), Row("heading", draft=Draft((), "title"))]

    def _row_of(self, value: str) -> list[Row]:
        """The rows of a value that must be boards, or a solver's word that there are none."""
        if value == "UNSATISFIABLE":
            return [Row("label", [value])]
        rows = Brackets(self._hints).feed(value, self._lines.number) if opens_list(value) else []
        if (rows := rows or rows_in(value, self._marks))[0].look == "words":
            raise Unreadable(f"{quoted(value)} is no board.")
        return rows

    def _worded(self, line: str, text: str) -> list[Row]:
        """A line that is more than a grid's marks."""
        if labels.SOLVERS_COMMENT.match(text) and not re.fullmatch(r"c(?: [0-9]+){4,}", text):
            return [KNOWN]
        if re.match(labels.COMMENT, text[:HEAD]):
            return [Row("label", [text])]
        if "matrix(c(" in text or re.match(r"\(array\(", text):
            raise Unreadable("this is code for a matrix. Print the matrix, or save it as CSV.")
        if rows := self._listed(text) or pairs.spelt(text):
            return rows
        if header := tables.find_header(line, self._lines.ahead(), self._marks):
            self._header = header
            return [KNOWN if header.kept else Row("damaged", [tables.UNKNOWN_TABLE])]
        rows = self._labelled(line)
        if rows[0].look == "names" and algebraic.is_title(rows[0], self._hints):
            return [WORDS]
        is_matlab = line.startswith("  ") and re.fullmatch(r"\w+ =", self._above)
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
        return rows if any(row.look not in ("label", "end") for row in rows) else []

    def _labelled(self, line: str) -> list[Row]:
        """A line is a board, or a label and a board, or words. A remark may follow a list."""
        text, remark = labels.split_remark(line.strip())
        cuts = [*labels.cuts(text)]
        ways = chain(
            ((label, self._in_style(rest)) for label, rest in cuts),
            [("", whole := rows_in(text if remark else line, self._marks))],
            ((label, self._after(label, rest)) for label, rest in cuts),
        )
        for label, rows in ways:
            if rows and rows[0].look != "words":
                keyed = [row._replace(key=row.key or label) for row in rows]
                return [*labels.label_of(f"{label} {remark}", rows), *keyed]
        return whole

    def _after(self, label: str, rest: str) -> list[Row]:
        """The rows that follow a label, if they are surely a board or a part of one."""
        first, *more = rows = [WORDS] if _TITLE.fullmatch(rest) else rows_in(rest, self._marks)
        length, is_r = len(first.cells or first.numbers), bool(labels.R_INDEX.search(label))
        is_announced = label.endswith((":", "!")) or bool(labels.COUNTER.fullmatch(label))
        if first.look in ("pair", "numbers"):
            first = first._replace(look="numbers", language="R's console" * is_r)
            return [first, *more] * (length > 3 or is_r)
        is_of_a_row = pairs.is_about_squares(label) or QUEEN_MARKS & {*first.cells} or first.native
        is_digits = first.look == "number"
        is_board = {
            "number": is_digits and labels.names_a_board(label) and common_length(rows),
            "marks": length > 3 and self._marks.issuperset(first.cells) and is_of_a_row,
            "names": length > 3 or (length > 1 and is_announced),
            "square": len(more) > 3 or is_announced,
            "entry": len(more) > 2 or is_announced,
        }.get(first.look, first.look in ("fen", "literals", "end"))
        return rows if is_board else []


def _with_usual_queen(line: str, queen: str) -> str:
    """The line with Q for the user's mark, if it is a row of a plain grid."""
    is_plain = {*line.strip()} <= {queen, *'.x", []'} and not {*line.strip()}.isdisjoint('. "')
    return line.replace(queen, "Q") if is_plain else line


def _in_language(language: str, rows: Iterable[Row]) -> list[Row]:
    return [row._replace(language=language) for row in rows]
