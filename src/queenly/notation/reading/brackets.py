"""Lists in brackets, in any language, a line at a time.

Each innermost list is read like a line of text, and the close of a list of lists ends a board.
So a matrix in brackets and a grid in lines become the same rows. All other text is their label.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from queenly._native import notation as native
from queenly.board import as_numbers
from queenly.notation.drafts import END, Row, Unreadable, is_whole
from queenly.notation.formats import pairs
from queenly.notation.hints import Hints
from queenly.notation.reading import labels
from queenly.notation.reading.cells import rows_in
from queenly.notation.reading.labels import HEAD
from queenly.notation.spelling import quoted

MAX_DEPTH = 32

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_BRACKET = re.compile(r"[][(){}]")
_QUEEN_ATOM = re.compile(r"(?<![\w.])(?:q|queens?(?:_?at)?|has_?queen|at|pos|placed?)$")
_STRAY = re.compile(r"""[0-9][\s,]++[0-9]|=>|["']\s*:""")
_MOSTLY_NUMBERS = re.compile(r"^(?=(?:[^,]*,){3})(?:\D*+[0-9]++\b){3}")
_FOUR_PAIRS = re.compile(r"(?:[(\[] ?[0-9]+, ?[0-9]+ ?[)\]][^(\[]{0,9}){4}")
_LIST_START = r"""(?x)
    [\[({] \s*+ (?: $ | [\[({|"']                           # Another list, or a string
          | (?:-?[0-9][0-9.L]*+|[^\w\s()\]]++|_) \s*+ (?:$|[^\sA-Za-z]|\w\b)  # A number or a mark
          | [.Q]++[\s,\]] | [A-Za-z_]{1,9}[0-9][0-9_]*+[\s,:=\])]  # .Q.., a1 or q1
          | [^][(){}]{1,9} (?:[\s,;]++[0-9]++){3}                # A list whose start is damaged
          | (?i:none|null|nil|nan?|true|false|row|col|[xyrcq])\b )
"""


def opens_list(text: str) -> bool:
    """Whether a bracket on the line may hold data, and not just a remark."""
    return any(opener in text for opener in _CLOSERS) and bool(re.search(_LIST_START, text))


@dataclass
class _List:
    opener: str
    line: int
    label: str  # The words before the outermost list around it.
    functor: str  # What stands just before it, as in `queen(1, 2)`.
    language: str
    has_lists: bool = False
    holds_pairs: bool | None = None
    text: list[str] = field(default_factory=list)


class Brackets:
    """The lists that are open."""

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self.open: list[_List] = []
        self._words: list[str] = []  # What is no part of a board, on the line at hand.

    def feed(self, text: str, line: int) -> list[Row]:
        """The rows of the lists that close on this line, after that of its other words."""
        self._words = []
        rows = [*self._lists(text, line)]
        return [*labels.label_of(" ".join(self._words), rows), *rows]

    def _lists(self, text: str, line: int) -> Iterator[Row]:
        at, closed, label = 0, 0, ""
        for bracket in _BRACKET.finditer(text):
            between, at = text[at : bracket.start()], bracket.end()
            if self.open:
                self.open[-1].text.append(between)
            if bracket[0] in _CLOSERS:
                if self.open:
                    self.open[-1].has_lists = True
                    between = self._between_lists()
                elif between.strip(" ,"):
                    self._words.append(between.strip())
                    label = (label + between)[-HEAD:].strip()
                self._begin(bracket[0], line, label, between, text)
            elif self.open:
                closed += len(self.open) == 1
                yield from self._finish(bracket[0], text, not text[at : at + 9].strip(".;,"))
            elif closed:
                raise Unreadable(f'this "{bracket[0]}" closes no list: is a bracket missing?')
            else:
                self._words.append(label := label + between + bracket[0])
        (self.open[-1].text if self.open else self._words).extend([text[at:], "\n"])
        yield from [END] * (closed > 1 and not self.open and not text.endswith((",", ".", ";")))

    def _begin(self, opener: str, line: int, label: str, before: str, text: str) -> None:
        if len(self.open) == MAX_DEPTH:
            raise Unreadable(f"lists are nested more than {MAX_DEPTH} deep.")
        functor = re.split(r"[^\w.]", before[-30:])[-1] if opener == "(" else ""
        language = "R" * (functor == "c")
        if self.open:
            label, language = self.open[-1].label, language or self.open[-1].language
        elif opener == "[" and (name := re.search(r"([^\W\d]\w*)\s*=$", label)):
            is_prolog = name[1][0].isupper() and text.endswith(("]", ";", "."))
            language = "Prolog" if is_prolog else "MiniZinc" * text.endswith("];")
        self.open.append(_List(opener, line, label, functor, language))

    def _between_lists(self) -> str:
        """What stands between lists may label them, but must not be the remains of one."""
        around = self.open[-1]
        text, around.text = "".join(around.text), []
        if words := text.strip(",; \n"):
            if _STRAY.search(words) or (around.opener == "[" and words[0].isdigit()):
                cause = f"{quoted(words)} stands outside a list: is a bracket missing?"
                raise Unreadable(cause, around.line)
            self._words.append(words)
        return text

    def _finish(self, closer: str, text: str, is_last: bool) -> Iterator[Row]:
        done = self.open[-1]
        if closer != _CLOSERS[done.opener]:
            raise Unreadable(f'the "{done.opener}" of line {done.line} closes with "{closer}".')
        body = self._between_lists() if done.has_lists else "".join(done.text)
        self.open.pop()
        yield from [END] * done.has_lists
        if not done.has_lists and body.strip("| \n"):
            rows = self._innermost(done, body)
            is_short = len(rows) == 1 and len(rows[0].cells or rows[0].numbers) < 4
            is_within = self.open and self.open[-1].opener != "(" and not done.functor
            if is_short and not self.open and rows[0].look not in ("fen", "square"):
                rows = self._short_list(done, rows[0], text, is_last)
            if rows[0].look == "words" and (is_within or _MOSTLY_NUMBERS.search(body, 0, HEAD)):
                yield Row("damaged", [f"{quoted(body)} is neither a board nor a part of one."])
            elif rows[0].look == "words":
                self._words.append(done.opener + body + closer)
            else:
                usual = "JSON" if done.opener + done.label == "[" else "list"
                language = rows[0].language or done.language or usual
                yield from (r._replace(key=done.label, language=language) for r in rows)

    def _innermost(self, done: _List, body: str) -> list[Row]:
        if _QUEEN_ATOM.search(done.functor) and not re.search("[=:]", body):
            if len(as_numbers(square := native.plain_numbers(body))) == 2:
                return [Row("square", native=square, language="ASP")]
            if "," in body and not body.strip()[-1].isupper():
                raise Unreadable(f"{quoted(f'{done.functor}({body})')} needs a row and a column.")
        first_line = as_numbers(native.plain_numbers(body.strip().partition("\n")[0]))
        if "\n" in body.strip() and is_whole(first_line) and "," not in body:  # MATLAB's matrix.
            body = re.sub(r"[\s;]*\n", ";", body.strip())
        body = re.sub(r"^\s*([0-9]+) \. ([0-9]+)\s*$", r"\1 \2", body.replace("\n", " "))  # Lisp
        if done.label.endswith("=") and not self.open:  # Prolog's and MiniZinc's unknowns.
            body = re.sub(r"\b_\w*", "NA", body)
        first, *more = rows = rows_in(body, self._hints.marks, is_list=True)
        if first.look == "marks" and len(first.cells) == 1 and not done.label:
            return [END, first, END]
        if more or not self.open or first.look == "words":
            return rows
        around, is_pair = self.open[-1], first.look in ("pair", "square")
        if around.holds_pairs not in (None, is_pair):
            raise Unreadable("in a list of squares, each must be two numbers.")
        around.holds_pairs = is_pair
        return [first._replace(look="square") if is_pair else first]

    def _short_list(self, done: _List, row: Row, text: str, is_last: bool) -> list[Row]:
        """A list of fewer than four is a board, or a square, only if the words around it agree."""
        label = done.label
        if done.language and row.look in ("pair", "number", "numbers"):
            return [row._replace(look="numbers")]
        if row.look == "pair" and pairs.is_about_squares(label):
            is_named = done.opener == "(" and re.search("[a-z]", label)
            return [row._replace(look="square") if is_named else row]
        is_announced = labels.names_a_board(label) or not re.search(r"[^\W\d_]", label)
        if row.look == "pair" and _FOUR_PAIRS.search(text, 0, 2 * HEAD):
            is_board = is_announced or self._hints.is_answer or bool(re.search("[0-9]", label))
        else:
            is_list = done.opener == "[" or row.look == "names" or not label
            is_board = is_announced and is_list and (is_last or row.look != "number")
        return [row if is_board else Row("words")]
