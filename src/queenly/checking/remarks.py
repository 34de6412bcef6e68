"""What a program printed besides boards: a crash, addresses in place of boards, its numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from queenly.checking.totals import Number, numbers_in
from queenly.errors import argument
from queenly.notation.naming import counted
from queenly.notation.records import Aside, Item, Readings
from queenly.notation.spelling import quoted

_LONGEST_LINE = 500  # Only so much of a line is searched for the signs of an accident.
_TRACEBACK = "Traceback (most recent call last)"
_CRASH = r"""(?x)
    ^(?:[\w$]+\.)*\w+(?:Error|Exception|Interrupt|Iteration)(?::|$)  # Python, JavaScript
    | Exception\ in\ thread | Unhandled\ [Ee]xception                    # Java, C#
    | Segmentation\ fault | core\ dumped | terminate\ called | stack\ smashing | Sanitizer:
    | ^(?:Killed|Aborted|Abort\ trap|Bus\ error|Floating\ point\ exception)\W*[0-9]*$  # Shells
    | ^panic: | \ panicked\ at\                                          # Go, Rust
"""
_ADDRESSES = {
    r"\[+(?:[BCDFIJSZ]|L[\w.$]+;)@[0-9a-f]{1,8}\b": "is how Java prints an array's address, and "
    "not what it holds. Use Arrays.toString, or Arrays.deepToString for a grid.",
    r"\b[A-Z][\w$]*@[0-9a-f]{6,8}\b(?!\.)": "is how Java prints an object that has no toString.",
    r"<[^<>]+ at 0x[0-9A-Fa-f]+>": "is how Python prints an object's address, not what it holds.",
    r"\bSystem\.\w+\[,?\]": "is how C# prints an array's type, and not what it holds.",
    r"^0x[0-9a-f]{8,16}$": "is a pointer's address, and not what it points to.",
}
_ADDRESS = "|".join(f"({pattern})" for pattern in _ADDRESSES)
_NONE = re.compile(
    r"(?i)\bno (?!more|other|further)(?:\w+ )?solutions?\b|solution does ?n.t exist"
    r"|\bunsat(?:isfiable)?\b(?!\W*[0-9])"  # With a number it is a statistic, as in clingo's times.
)
_OPTIONS = argument("notation", flag="from") + " with " + argument("boards_only", True)
SETTLE = " To judge only the boards of one notation, name it: give " + _OPTIONS + "."


class Asides:
    """Is shown each line that is no board, and keeps what is worth a remark."""

    def __init__(self) -> None:
        self.boards = 0  # So far, the broken ones included.
        self.first: Aside | None = None
        self.latest: Aside | None = None
        self.denial: Aside | None = None  # It says that there is no solution.
        self.numbers: list[Number] = []
        self.lengths: Counter[int] = Counter()  # Of the lines, with one digit for each number.
        self._traceback: Aside | None = None
        self._crash: Aside | None = None
        self._addresses: list[tuple[int, str]] = []

    def boards_among(self, items: Iterable[Item], skips_doubts: bool) -> Iterator[Item]:
        """The boards, and the lines in doubt: those that may hold a board, and were not read."""
        for item in items:
            if not isinstance(item, Aside):
                self.boards += len(item.lines) if isinstance(item, Readings) else 1
                yield item
            elif not self._is_accident(item) and item.is_suspect and not skips_doubts:
                yield item

    def _is_accident(self, aside: Aside) -> bool:
        text = aside.text[:_LONGEST_LINE]
        self.first, self.latest = self.first or aside, aside
        if _TRACEBACK in text:
            self._traceback = self._traceback or aside
        elif re.search(_CRASH, text):
            self._crash = aside if self._traceback else self._crash or aside
        elif address := re.search(_ADDRESS, text):
            advice = list(_ADDRESSES.values())[(address.lastindex or 1) - 1]
            self._addresses.append((aside.line, f"{quoted(address[0])} {advice}"))
        else:
            self.denial = self.denial or (aside if _NONE.search(aside.words or text) else None)
            self.lengths[len(re.sub("[0-9]+", "0", text))] += 1
            self.numbers += numbers_in(aside, self.boards)
            return False
        return True

    def no_board(self, if_numbers: str) -> str:
        """What an output without boards has, and advice for one that has numbers."""
        start = f"It starts with {quoted(self.first.text)}." if self.first else "It is empty."
        return f"holds no board. {start}" + (if_numbers if self.numbers else "")

    def accidents(self) -> Iterator[tuple[int, str]]:
        """The line and the remark for each sign that the program went wrong."""
        if self._addresses:
            (line, sentence), more = self._addresses[0], len(self._addresses) - 1
            yield line, sentence + f" The same is on {counted(more, 'more line')}." * bool(more)
        if start := self._traceback or self._crash:
            seen = "a traceback shows that the program" if self._traceback else "the program"
            cause = f": {quoted(self._crash.text, 120)}" if self._crash else ""
            yield start.line, f"{seen} crashed{cause}."
