"""What a program printed besides boards: a crash, addresses in place of boards, its totals."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from queenly.notation.naming import counted
from queenly.notation.records import Aside, Broken, Item, Reading, Readings
from queenly.notation.spelling import quoted

_LONGEST_LINE = 500  # Of each line, only so much is looked at.
_MOST_WORDINGS = 10_000
_DIGITS = re.compile("[0-9]+")

_TRACEBACK = "Traceback (most recent call last)"
_CRASH = re.compile(
    r"""^(?:[\w$]+\.)*\w+(?:Error|Exception|Interrupt|Iteration)(?::|$)  # Python, JavaScript
    | Exception\ in\ thread | Unhandled\ [Ee]xception                    # Java, C#
    | Segmentation\ fault | core\ dumped | terminate\ called | stack\ smashing | Sanitizer:
    | ^(?:Killed|Aborted|Abort\ trap|Bus\ error|Floating\ point\ exception)\W*[0-9]*$  # Shells
    | ^panic: | \ panicked\ at\                                          # Go, Rust
    """,
    re.VERBOSE,
)
_ADDRESSES = {
    r"\[+(?:[BCDFIJSZ]|L[\w.$]+;)@[0-9a-f]{1,8}\b": (
        "is how Java prints an array's address, and not what it holds. "
        "Use Arrays.toString, or Arrays.deepToString for a grid."
    ),
    r"\b[A-Z][\w$]*@[0-9a-f]{6,8}\b(?!\.)": (
        "is how Java prints an object's address, and not what it holds. Give its class a toString."
    ),
    r"<[^<>]+ at 0x[0-9A-Fa-f]+>": "is how Python prints an object's address, not what it holds.",
    r"\bSystem\.\w+\[,?\]": "is how C# prints an array's type, and not what it holds.",
    r"^0x[0-9a-f]{8,16}$": "is a pointer's address, and not what it points to.",
}
_ADDRESS = re.compile("|".join(f"({pattern})" for pattern in _ADDRESSES))

# A total is sought in lower case, once the numbers that give the size are gone. The words around
# it must all be known ones: to take "Homework 3 solutions" for a total would fail a right listing.
_NUMBER = r"(?<![\w.#/-])([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,60})(?:\.0)?(?![.,:/-]?\w|\+)"
_SIZE = re.compile(
    r"[0-9]+(?: ?[x×*] ?[0-9]+|[- ]?queens?\b)|\([0-9]+\)"
    r"|\b(?:n|size(?: of)?|for) *[=:]? *[0-9]+(?![\w-]| ?[x×*]| queen)"
)
_KIND = r"(?:unique|distinct|fundamental|different|valid|possible|total)"
_THING = r"(?:solution|arrangement|way|model)"
_PLURAL = r"(?:s|\(s\))"
_LEAD = r"(?:found|are|is|was|were|has|have|of|total|all|exactly|only|got|printed|generated|and)"
_FILLER = (
    rf"(?:{_KIND}|{_THING}s?|number|num|no|count|of|found|for|to|on|in|with|an?|the|is|are|was"
    r"|board|chessboard|problem|puzzle|n-queens)"
)
_TOTAL = re.compile(
    rf"""
    # Found 92 distinct solutions
    (?:^|[^\w\ ]|\b{_LEAD}\ )\ *{_NUMBER}\ +(?:{_KIND}\ +)*{_THING}{_PLURAL}?(?!\w|\W*[0-9]+\W*$)
    # The number of solutions found is 92
    | (?:^|[,;.!]\ )\W*(?:{_FILLER}\W+){{0,4}}(?:{_THING}{_PLURAL}|total|count)
      (?:\W+{_FILLER}){{0,8}}\W+{_NUMBER}(?=\W*$|\ *[,;(]|\.\ |\ in\b)
    """,
    re.VERBOSE,
)
_MAY_HOLD_A_TOTAL = re.compile(rf"{_THING}{_PLURAL}|total|count|\b1 ")
_ALONE = re.compile(_NUMBER)
_OF_CLASSES = re.compile(r"unique|distinct|fundamental|different|symmetr|rotation")
_NONE = re.compile(
    r"\bno (?:\w+ )?solutions?\b|solution does ?n.t exist"
    r"|\bunsat(?:isfiable)?\b(?!\W*[0-9])"  # With a number it is a statistic, as in clingo's times.
)


class Total(NamedTuple):
    """A number of solutions that a line states."""

    number: int
    aside: Aside
    may_be_of_classes: bool = False


class Asides:
    """Is shown each line that is no board, and keeps what is worth a remark."""

    def __init__(self) -> None:
        self._count = 0
        self.first: Aside | None = None
        self._first_number: Aside | None = None  # Alone on its line.
        self._latest_number: Aside | None = None
        self.denial: Aside | None = None  # It says that there is no solution.
        self._traceback: Aside | None = None
        self._crash: Aside | None = None
        self._address: tuple[int, str] | None = None
        self._address_count = 0
        self._totals: dict[str, list[Total]] = {}  # By their wording.
        self._dull: set[str] = set()  # Wordings not worth another look, such as "Solution 0:".

    def boards_among(self, items: Iterable[Item]) -> Iterator[Reading | Readings | Broken]:
        """The other lines are seen. One that may hold a wrong board must not pass for a title."""
        for _, on_one_line in groupby(items, _first_line):
            suspect, has_board = None, False
            for item in on_one_line:
                if isinstance(item, Aside):
                    self.see(item)
                    suspect = item if item.is_suspect else suspect
                else:
                    has_board = True
                    yield item
            if suspect and not has_board:
                cause = f"{quoted(suspect.text)} looks like a board, but is not written as one."
                yield Broken(suspect.line, cause)

    def see(self, aside: Aside) -> None:
        text = aside.text[:_LONGEST_LINE]
        self._count += 1
        self.first = self.first or aside
        if (wording := _DIGITS.sub("0", text)) == "0":
            self._first_number, self._latest_number = self._first_number or aside, aside
        if wording in self._dull:
            return
        if _TRACEBACK in text:
            self._traceback = self._traceback or aside
        elif _CRASH.search(text):
            self._crash = aside if self._traceback else self._crash or aside
        elif address := _ADDRESS.search(text):
            advice = list(_ADDRESSES.values())[(address.lastindex or 1) - 1]
            self._address = self._address or (aside.line, f"{quoted(address[0])} {advice}")
            self._address_count += 1
        elif _NONE.search(text := text.lower()):
            self.denial = self.denial or aside
        elif totals := _totals_in(text, aside):
            self._keep(wording, totals)
        elif len(self._dull) < _MOST_WORDINGS:
            self._dull.add(wording)

    @property
    def totals(self) -> list[Total]:
        return [total for totals in self._totals.values() for total in totals]

    @property
    def is_a_count(self) -> bool:
        """Whether there is only one line, which states a total."""
        return self._count == len(self.totals) == 1

    def closing_total(self, first_board: int, last_board: int) -> list[Total]:
        """Where numbers stand above the boards, one below them all is a total."""
        first, latest = self._first_number, self._latest_number
        if first and latest and first.line < first_board and last_board < latest.line:
            return _totals_in(latest.text, latest)
        return []

    def accidents(self) -> Iterator[tuple[int, str]]:
        """The line and the remark for each sign that the program went wrong."""
        if self._address:
            line, sentence = self._address
            more = self._address_count - 1
            yield line, sentence + f" The same is on {counted(more, 'more line')}." * bool(more)
        if start := self._traceback or self._crash:
            seen = "a traceback shows that the program" if self._traceback else "the program"
            cause = f": {quoted(self._crash.text, 120)}" if self._crash else ""
            yield start.line, f"{seen} crashed{cause}."

    def _keep(self, wording: str, totals: list[Total]) -> None:
        """A wording that comes again with other numbers is a running count, and no total."""
        key = re.sub(r"s\b|,0", "", wording)  # 1 solution, 2 solutions, 1,000 solutions.
        earlier = self._totals.setdefault(key, totals)
        if [one.number for one in earlier] != [one.number for one in totals]:
            self._totals[key] = []
            self._dull.add(wording)


def _first_line(item: Item) -> int:
    return item.lines[0] if isinstance(item, Readings) else item.line


def is_a_number(aside: Aside) -> bool:
    return bool(_ALONE.fullmatch(aside.text))


def _totals_in(text: str, aside: Aside) -> list[Total]:
    if alone := _ALONE.fullmatch(text):
        numbers = [alone[1]]
    elif _MAY_HOLD_A_TOTAL.search(text):
        words = " ".join(_SIZE.sub(" ", text.replace("_", " ")).split())
        numbers = [before or after for before, after in _TOTAL.findall(words)]
    else:
        return []
    of_classes = bool(_OF_CLASSES.search(text))
    return [Total(int(number.replace(",", "")), aside, of_classes) for number in numbers]
