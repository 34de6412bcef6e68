"""What the steps of reading hand to each other: rows, groups and drafts."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from queenly.board import Native, Rules, Square, as_numbers
from queenly.errors import QueenlyError, argument

QUEEN_MARKS = frozenset("Qq♔♕♖♗♘♙♚♛♜♝♞♟👑👸")
EMPTY_MARKS = frozenset(" ._-0oO+~=·•∙⋅‧・。◦○□■▢▪▫☐◻◼◽◾⬜⬛🔲🔳🟫🟨🟩🟦░▒▓█")
MARKS = QUEEN_MARKS | EMPTY_MARKS | {*"#*1Xx"}  # The grid shows what these last ones are.
Marks = frozenset[str]

GAP = -1  # In a list of columns, an empty row.
WORD = re.compile(r"[^\W\d_]{2}")
SIZE = argument("size")

Look = Literal[
    "marks",  # A row of a grid. One of digits has numbers too.
    "numbers", "names", "fen", "square",
    "number",  # Alone: a board's number, a total, or digits run together.
    "pair",  # A square, unless it stands alone.
    "entry",  # A variable's indices and its value, as in `q[1] = 2` and `x_0_1 = true`.
    "heading",  # Its draft has the size of the boards below, as `n = 8` gives it.
    "exact",  # Its draft is a whole board, from an instance or a formula.
    "literals",  # Of a SAT solver's model.
    "damaged",  # Its cell says how.
    "words",  # A whole line.
    "label",  # Its cell is the words on a board's line, or a comment.
    "gap",  # A blank line or a rule.
    "end",  # Of a list of lists.
    "nothing",  # What stands before the first row and after the last.
]  # fmt: skip
NO_BOARDS = ("heading", "words", "number", "nothing", "end")


class Row(NamedTuple):
    """A part of a line: a row of a grid, a list, a square, or the words beside those."""

    look: Look
    cells: Sequence[str] = ()
    native: Native = b""
    key: str = ""  # Its label.
    language: str = ""
    indent: int = 0  # The blank cells before its first number.
    parts: Sequence["Row"] = ()  # The rows of grids that stand side by side.
    line: int = 0
    text: str = ""  # The whole line.
    follows_gap: bool = False  # A blank line, or a frame's rule, is above it.
    style: str = ""  # The marks of a queen and of an empty square, if it is in the file's style.
    draft: "Draft | None" = None

    @property
    def numbers(self) -> Sequence[int]:
        return as_numbers(self.native)


BLANK, WORDS, END, NOTHING = Row("gap"), Row("words"), Row("end"), Row("nothing")
KNOWN = Row("label", [""])  # A line that is surely no board, whatever it looks like.


class Group(NamedTuple):
    """Rows of one family that stand together."""

    family: str
    rows: list[Row]
    others: list[Row]  # The words among them.
    before: Row  # The last row above that was neither words nor a lone number.
    after: Row  # The next row that is not blank.


class Unreadable(QueenlyError):
    """Why something is no board. Without a line, it is that of the row or the board at hand."""

    def __init__(self, cause: str, line: int = 0, *, is_off_board: bool = False) -> None:
        super().__init__(cause)
        self.line, self.is_off_board = line, is_off_board


class Draft(NamedTuple):
    """One board as a reader sees it, in the numbers that were written."""

    rows: Sequence[Row]
    notation: str
    size: int | None = None  # Where the text states it, as for the base.
    base: int | None = None
    columns: Native = b""
    queens: Sequence[Square] = ()
    blocked: Sequence[Square] = ()
    notes: Sequence[str] = ()  # On each choice that was made.
    mark: str = "Q"
    fault: Unreadable | None = None
    rules: Rules | None = None


def broken(rows: Sequence[Row], cause: str) -> Draft:
    return Draft(rows, "", fault=Unreadable(cause))


def attempt(read: Callable[..., Draft], rows: Sequence[Row], *more: object) -> Draft:
    """The draft of one board, which is a broken one if `read` refuses its rows."""
    try:
        return read(rows, *more)
    except Unreadable as fault:
        return Draft(rows, "", fault=fault)


def is_order(numbers: Sequence[int]) -> bool:
    """Whether they are all of 0 to n - 1, or of 1 to n, as a solution's columns are."""
    return sorted(numbers) in ([*range(len(numbers))], [*range(1, len(numbers) + 1)])


def is_whole(numbers: Sequence[int]) -> bool:
    """Whether they could be all the columns of a board, right or wrong."""
    return max(4, *numbers) <= len(numbers) if numbers else False


def counts_up(numbers: Sequence[int]) -> bool:
    return bool(numbers) and list(numbers) == [*range(numbers[0], numbers[0] + len(numbers))]
