"""Lists in brackets, in any language, a line at a time.

Each innermost list is read like a line of text, and the close of a list of lists ends a board.
So a matrix in brackets and a grid in lines become the same rows.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from queenly._native import notation as native
from queenly.notation.drafts import END, WORDS, Marks, Row, Unreadable, damaged, is_whole
from queenly.notation.formats import instances, pairs
from queenly.notation.formats.instances import PARTS
from queenly.notation.reading.cells import rows_in
from queenly.notation.reading.dress import HEAD, is_statistic, names_a_board, settings
from queenly.notation.spelling import quoted

MAX_DEPTH = 32

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_BRACKET = re.compile(r"[][(){}]")
_KEY = re.compile(
    r"""(letting\s+)? (?: (["'])([^\W\d][^"']*)\2 | ([^\W\d][\w.]*) )
        (\s*(?:[=:]|<-|\bbe\b)\s*(?:(?:function|relation|set|sequence|array[12]?d?)\s*)?)?$
    """,
    re.VERBOSE,
)
_STRAY_NUMBERS = re.compile(r"[\s,]*+[0-9]++[\s,]++[0-9]++(?:[\s,]|$)")
_LIST_START = re.compile(
    r"""[\[({] \s*+ (?: $ | [\[({|"']                           # Another list, or a string
          | (?:-?[0-9][0-9.L]*+|[^\w\s()\]]++|_) \s*+ (?:$|[^\sA-Za-z]|\w\b)  # A number or a mark
          | [.Q]++[\s,\]] | [A-Za-z_]{1,9}[0-9][0-9_]*+[\s,:=\])]  # .Q.., a1 or q1
          | [^][(){}]{1,9} (?:[\s,;]++[0-9]++){3}                # A list whose start is damaged
          | (?i:none|null|nil|nan?|true|false|row|col|[xyrcq])\b )
      | (?:[=:]|\bbe) \s*+ [\[{] \s*+ [\]}]
      | \b(?:block(?:ed)?|queen)\(
    """,
    re.VERBOSE,
)


def opens_list(text: str) -> bool:
    """Whether a bracket on the line holds data, and not a remark or a label of a plain row."""
    if not any(opener in text for opener in _CLOSERS) or re.match(r"\([0-9]+\)\s+[0-9.Q]", text):
        return False
    return not re.match(r"(?:[0-9.Q]++[\s,]++){4}", text) and bool(_LIST_START.search(text))


@dataclass
class _List:
    opener: str
    line: int
    words: str  # What stands before it on its line.
    key: str = ""  # Its own name, or else that of the nearest list around it.
    language: str = ""
    is_named: bool = False
    functor: str = ""  # As in `queen(1, 2)`.
    holds_figures: bool = False
    has_lists: bool = False
    holds_pairs: bool | None = None
    text: list[str] = field(default_factory=list)


class Brackets:
    """The lists that are open."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self.open: list[_List] = []

    def cut_short(self) -> Row:
        last = self.open[-1]
        return damaged(f'the list is cut short: its "{last.opener}" never closes.', last.line)

    def feed(self, text: str, line: int, name: str = "") -> Iterator[Row]:
        """`name` is the line above, if it ended in the name of a list that was yet to come."""
        if self.open and (pair := re.fullmatch(r"\[([0-9]{1,8}, ?[0-9]{1,8})\],", text)):
            around = self.open[-1]  # A short cut, since an instance has thousands of these.
            around.has_lists = True
            yield Row("square", (), native.plain_numbers(pair[1]), around.key, around.language)
            return
        at, words = 0, name
        closed: list[_List] = []
        for match in _BRACKET.finditer(text):
            between, at = text[at : match.start()], match.end()
            if self.open:
                self.open[-1].text.append(between)
            if match[0] in _CLOSERS:
                if self.open:
                    between, self.open[-1].text = "".join(self.open[-1].text), []
                    self.open[-1].has_lists = True
                else:
                    between, name, words = name + between, "", (words + between)[-HEAD:]
                yield from self._between_lists(between)
                yield from self._begin(_List(match[0], line, words), between, text, at, closed)
            elif self.open:
                closed += self.open[-1:] * (len(self.open) == 1)
                yield from self._finish(match[0], text)
        if self.open:
            self.open[-1].text += text[at:], "\n"
        else:
            yield from self._between_lists(text[at:])
            if len(closed) > 1 and not text.endswith((",", ".", ";")):
                yield END

    def _begin(self, new: _List, before: str, text: str, at: int, closed: list[_List]) -> list[Row]:
        if len(self.open) == MAX_DEPTH:
            raise Unreadable(f"lists are nested more than {MAX_DEPTH} deep.")
        is_bare = not before.strip(", \n")
        if kin := self.open or (closed if is_bare else []):
            new.key, new.language = kin[-1].key, kin[-1].language
            new.holds_figures = kin[-1].holds_figures
        self.open.append(new)
        if is_bare or new.key in PARTS or not (named := _KEY.search(before[-80:])):
            return []
        letting, quote, quoted_name, name, sign = named.groups("")
        if not sign:
            new.functor = name if new.opener == "(" else ""
            return []
        new.key, new.is_named, new.holds_figures = quoted_name or name, True, is_statistic(before)
        is_assigned = "=" in sign and new.opener == "["
        if letting or quote:
            new.language = "Essence" if letting else "JSON"
        elif is_assigned and name[0].isupper() and text.endswith(("]", ";", ".")):
            new.language = "Prolog"
        elif is_assigned and (text.endswith("];") or text.startswith("|", at)):
            new.language = "MiniZinc"
        return [Row("part", key=new.key, language=new.language)] * (new.key in PARTS)

    def _between_lists(self, text: str) -> list[Row]:
        """What stands between lists may label them, but must not be the remains of one."""
        if not text.strip(", \n"):
            return []
        if not self.open:
            is_stray = bool(re.fullmatch(r"[\s,]*+(?:[0-9]++(?:[\s,]++|$)){4,}", text))
        else:
            is_stray = bool(_STRAY_NUMBERS.match(text)) or bool(
                self.open[-1].key in PARTS and text.strip(",; \n")
            )
        if is_stray:
            line = self.open[-1].line if self.open and self.open[-1].key not in PARTS else 0
            raise Unreadable(f"{quoted(text)} stands outside its list: is a bracket missing?", line)
        return settings(text) + (self._fields(text) if self.open else [])

    def _finish(self, closer: str, text: str) -> Iterator[Row]:
        done = self.open[-1]
        body, done.text = "".join(done.text), []
        if closer != _CLOSERS[done.opener]:
            raise Unreadable(f'the "{done.opener}" of line {done.line} closes with "{closer}".')
        rows = self._between_lists(body) if done.has_lists else []
        self.open.pop()
        is_part = done.key in PARTS or (done.key == "queens" and done.is_named)
        if done.has_lists:
            yield from rows if is_part else [*rows, END]
        elif done.holds_figures:
            yield WORDS
        elif not body.strip("| \n"):
            yield from [Row("part", key=done.key)] * (done.key == "queens")
        elif done.functor and (atom := instances.atom(done.functor, body, text)) is not None:
            yield from atom
        else:
            language = "R" if done.functor == "c" else done.language
            for row in self._innermost(done, _rows_apart(body) if "\n" in body else body, text):
                if not (is_part and row.shape == "end"):
                    yield row._replace(key=row.key or done.key, language=row.language or language)

    def _innermost(self, done: _List, body: str, text: str) -> list[Row]:
        if done.opener == "(":
            body = re.sub(r"^\s*([0-9]+) \. ([0-9]+)\s*$", r"\1 \2", body)
        if done.opener == "{" and re.match(r"""\s*["'][^"']*["']\s*:""", body):
            return pairs.spelt(re.sub("[\"']", "", body).strip()) or [
                *settings(body),
                *self._fields(body),
            ]
        rows = rows_in(body, self._marks, is_list=True)
        first = rows[0]
        if done.key in PARTS and any(row.shape not in ("pair", "square", "end") for row in rows):
            raise Unreadable(f"{done.key} must hold pairs of numbers, not {quoted(body)}.")
        if first.shape == "words":
            is_among_lists = self.open and self.open[-1].opener == "[" and not done.is_named
            return [
                damaged(f"{quoted(body)} is neither a board nor a part of one.")
                if is_among_lists
                else first
            ]
        if first.shape == "marks" and len(first.cells) == 1:
            return [END, first, END]
        if len(rows) > 1:
            is_matlab = ";" in body and done.opener == "["
            return [row._replace(language="MATLAB") for row in rows] if is_matlab else rows
        if self.open and (not done.is_named or done.opener == "("):
            around, is_pair = self.open[-1], first.shape in ("pair", "square")
            if around.holds_pairs not in (None, is_pair):
                raise Unreadable("in a list of squares, each must be two numbers.")
            around.holds_pairs = is_pair
            return [first._replace(shape="square") if is_pair else first]
        is_short = first.shape != "fen" and len(first.cells or first.numbers) < 4
        return [_short_list(done, first, text) if is_short and not self.open else first]

    def _fields(self, text: str) -> list[Row]:
        """The strings of an object, of which one may be a board."""
        fields = re.findall(r"""["']([^"']*)["']\s*:\s*(["'])((?:(?!\2).){4,})\2""", text)
        return [
            row._replace(key=key, language="JSON")
            for key, _, value in fields
            if not is_statistic(key)
            for row in rows_in(value, self._marks)
            if row.shape != "words"
        ]


def _short_list(done: _List, row: Row, text: str) -> Row:
    """In a sentence, a short list is a board only if the words say so."""
    if done.key in PARTS:
        return row
    if done.language or done.functor == "c":
        return row._replace(shape="numbers") if row.shape in ("pair", "number") else row
    if pairs.is_about_squares(done.words) or instances.FORBIDS.search(done.key):
        is_square = row.shape == "pair" and done.opener == "(" and re.search("[a-z]", done.words)
        return row._replace(shape="square") if is_square else row
    has_fellows = re.search(r"[0-9]\s*[)\]][\s,;]*[(\[]\s*[0-9]", text[:HEAD])
    is_list = done.opener == "[" or has_fellows or row.shape == "names"
    return row if is_list and names_a_board(done.words) else WORDS


def _rows_apart(body: str) -> str:
    """In a list of several lines, each is a row of a matrix if it fits its own length."""
    lines = [line for text in body.split("\n") if (line := text.strip(" \t;"))]
    first, second = (Row("numbers", native=native.plain_numbers(line)) for line in [*lines, ""][:2])
    fits = is_whole(first.numbers) and max(second.numbers, default=0) <= len(first.numbers)
    return ";".join(lines) if fits and not lines[0].endswith(",") else body.replace("\n", " ")
