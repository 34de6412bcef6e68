"""Step 4. Settle the size, the base and the rules that the readers' drafts leave open."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from queenly._native import notation as native
from queenly.board import MAX_SIZE, Board, Squares, as_native, as_numbers, trusted, with_rules
from queenly.errors import argument
from queenly.notation.drafts import GAP, SIZE, Draft, Group, Unreadable
from queenly.notation.formats import columns
from queenly.notation.hints import Hints
from queenly.notation.naming import a_board, file_name
from queenly.notation.records import Broken, Reading

CHESSBOARD = 8
_LEAST_WHOLE = 4
_VOTERS = 16  # The first boards settle the base between them, since one may be wrong.
_EXACT = ("grid", "diagram", "fen", "dimacs")
# Other programs print the same, so a 0 or a given base shows that the language was mistaken.
_LIKELY_FROM_ONE = ("R's console", "MATLAB", "Prolog", "MiniZinc")
_off_board = partial(Unreadable, is_off_board=True)


class Extent:
    """The least and the greatest of a draft's numbers, and how many are gaps."""

    def __init__(self, draft: Draft) -> None:
        numbers = draft.columns or as_native(chain(*draft.queens, *draft.blocked))
        self.least, self.greatest, self.gaps = native.extent(numbers)
        self.rows = len(as_numbers(draft.columns))

    def fits(self, size: int, base: int | None) -> bool:
        bases = (0, 1) if base is None else (base,)
        is_on = any(base <= self.least and self.greatest < size + base for base in bases)
        return self.rows <= size and is_on


class Settler:
    """Makes the boards of one input. The first settles what the others leave open."""

    def __init__(self, hints: Hints, note: Callable[[str, int], None]) -> None:
        self._hints, self._line = hints, 0
        self._note: Callable[[str], None] = lambda message: note(message, self._line)
        self._heading = Draft((), "title")  # The last line such as `n = 8`.
        self._base, self._base_line = hints.base, 0
        self._above = 0  # The size of the last board,
        self._whole = ""  # and its notation, if it took that size from its own length.
        self._are_starts = hints.is_start  # Of 8×8 boards.
        self._are_numbered: bool | None = None
        self._families: set[str] = set()  # Of the boards so far.

    def settle(self, group: Group, drafts: list[Draft]) -> Iterator[Reading | Broken]:
        if group.family == "heading":
            self._heading = group.rows[0].draft or self._heading
        if group.family == "numbers" and drafts and drafts[0].rows[0].language in ("", "MATLAB"):
            drafts = self._unnumbered(drafts)
        for draft in drafts:
            self._line = draft.rows[0].line
            try:
                yield self._reading(draft, drafts)
                self._families.add(group.family)
            except Unreadable as fault:
                row = next((row for row in draft.rows if row.line == fault.line), draft.rows[0])
                is_wrong = self._is_wrong(draft, group.family, fault.is_off_board)
                yield Broken(row.line, str(fault), row.text, fault.is_off_board, is_wrong)

    def _unnumbered(self, drafts: list[Draft]) -> list[Draft]:
        """The first plain lists show whether each starts with its own number."""
        if self._are_numbered is None and self._hints.notation != "sized":
            size = self._hints.size or self._hints.likely_size
            self._are_numbered = columns.are_numbered(drafts, size)
            if self._are_numbered and not size:
                note = "the first number of each row is read as its label. If not, give "
                self._line = drafts[0].rows[0].line
                self._note(note + SIZE + ".")
        rests = (one._replace(columns=as_native(as_numbers(one.columns)[1:])) for one in drafts)
        return [*rests] if self._are_numbered else drafts

    def _is_wrong(self, draft: Draft, family: str, is_off_board: bool) -> bool:
        """Whether a broken draft is surely meant as a board, being most of one like the others."""
        size = self._hints.size or self._hints.likely_size or self._above
        length = len(as_numbers(draft.columns)) or len(draft.queens)
        if family == "marks":
            is_in_style = all(row.style for row in draft.rows)
            length = size if (draft.size or 0) > 3 else len(draft.rows) * is_in_style
        if family in self._families:
            return length >= size - 1 > 0
        is_first = not self._families and family != "square"  # Pairs may be a table of counts.
        return is_off_board and length == (size or length) > 3 and is_first

    def _reading(self, draft: Draft, fellows: list[Draft]) -> Reading:
        if draft.fault:
            raise draft.fault
        for note in draft.notes:
            self._note(note)
        if draft.notation == "columns" and self._hints.notation == "rows":
            draft = draft._replace(notation="rows")
        extent = Extent(draft)
        base = self._known_base(draft, extent)
        size = draft.size or self._size(draft, extent, base, fellows)
        if not 1 <= size <= MAX_SIZE:
            raise Unreadable(f"a board's size is from 1 to {MAX_SIZE:,}, not {size:,}.")
        if self._hints.size not in (None, size):
            raise _off_board(f"this is {a_board(size)}, but " + SIZE + f" says {self._hints.size}.")
        if draft.notation in _EXACT:
            board = trusted(size, Squares.of(draft.queens), Squares.of(draft.blocked))
            base = self._base or 0
        elif draft.notation == "algebraic":
            board, base = _named_board(draft, size), self._base or 0
        else:
            base = self._voted_base(extent, size, fellows) if base is None else base
            self._check(draft, extent, size, base)
            board = _board(draft, size, base, is_full=not extent.gaps)
        self._above = size
        if rules := draft.rules or self._heading.rules:
            board = trusted(size, board.queens, board.blocked, rules)
        if not (self._hints.has_instance and self._hints.rules == "regions"):
            board = with_rules(board, self._hints.rules)
        return Reading(
            board, base, draft.notation, self._line, draft.mark, draft.rows[0].text[:500]
        )

    def _size(self, draft: Draft, extent: Extent, base: int | None, fellows: list[Draft]) -> int:
        """The size of a board that is a list of columns or squares, and so does not state it."""
        hints, headed, above = self._hints, self._heading.size, self._above
        count, likely = extent.rows or len(draft.queens), hints.likely_size
        if headed and self._heading.notation == "instance":
            return headed
        if hints.size or (headed and draft.notation == "pairs"):
            return hints.size or headed or 0
        is_whole = count >= _LEAST_WHOLE and extent.fits(count, base)
        is_like_above = extent.rows and self._whole == draft.notation
        if is_like_above and count == above:
            return above
        if is_like_above and not is_whole and headed in (None, above):
            raise Unreadable(f"this list has {count:,} columns, but the one above has {above:,}.")
        if likely and (count == likely or extent.fits(likely, base)):
            return likely
        if self._are_starts and count not in (CHESSBOARD, headed) and extent.fits(CHESSBOARD, base):
            # Gaps show that every row was written, unless they only skip to a later queen.
            is_row = len(fellows) > 1 or draft.rows[0].language == "tabled"
            is_whole &= bool(extent.gaps) and (is_row or as_numbers(draft.columns)[-1] == GAP)
        are_alike = len({len(one.columns) for one in fellows[:3]}) == 1 < len(fellows)
        if not is_whole and hints.is_output and are_alike and extent.rows >= _LEAST_WHOLE:
            is_whole = True  # A program's first board may have a value off the board.
        elif is_whole and (expected := headed or above or count) != count:
            self._note(f"the size of the boards changes from {expected:,} to {count:,}.")
        size = count if is_whole else headed or self._chessboard(extent, base, count)
        self._whole = draft.notation if is_whole else ""
        return size

    def _chessboard(self, extent: Extent, base: int | None, count: int) -> int:
        """The size of a list that is no whole board, and that nothing gives a size."""
        if not extent.fits(CHESSBOARD, base):
            if extent.greatest <= (size := max(count, CHESSBOARD)):
                return size  # The base is at fault, which is the better thing to report.
            cause = f"{_shown(extent.greatest)} does not fit {a_board(size)}."
            raise _off_board(cause + " Give its size with " + SIZE + ".")
        if self._whole and self._above not in (0, CHESSBOARD):
            raise Unreadable(f"these {count} queens are no whole board, as those above are.")
        self._are_starts |= not (self._above or self._hints.is_output)
        self._note("read as part of an 8×8 board. Give another size with " + SIZE + ".")
        return CHESSBOARD

    def _known_base(self, draft: Draft, extent: Extent) -> int | None:
        language = draft.rows[0].language
        if draft.base is not None or self._heading.base is not None:
            return self._heading.base if draft.base is None else draft.base
        if language not in _LIKELY_FROM_ONE or self._base_line or draft.notation in _EXACT:
            return self._base
        size = self._hints.size or (extent.rows if extent.rows >= _LEAST_WHOLE else CHESSBOARD)
        if extent.least > 0 and (self._base is None or extent.greatest == size):
            return 1
        return self._base

    def _voted_base(self, extent: Extent, size: int, fellows: Sequence[Draft]) -> int:
        if extent.least == 0 and extent.greatest == size >= extent.rows:
            both = f"0 means base 0, but {size} means base 1 on {a_board(size)}. "
            raise _off_board(both + "If the board is larger, give its size with " + SIZE + ".")
        extents = [extent] if len(fellows) == 1 else map(Extent, fellows[:_VOTERS])
        votes = Counter(e.least > 0 for e in extents if (e.least == 0) != (e.greatest == size))
        if not votes and 0 < extent.least <= extent.greatest < size:
            self._note("counted from 0. To count from 1, give " + argument("base", 1) + ".")
        return int(max(votes, key=votes.__getitem__, default=0))

    def _check(self, draft: Draft, extent: Extent, size: int, base: int) -> None:
        """The first list that fits its board fixes the base."""
        if extent.rows > size:
            raise _off_board(f"{extent.rows:,} columns are too many for {a_board(size)}.")
        if not extent.fits(size, base):
            number = _shown(extent.least if extent.least < base else extent.greatest)
            span = f"whose rows and columns run from {base} to {size - 1 + base:,}"
            if draft.base is not None:
                span += f", as {draft.rows[-1].language or 'its notation'} has it"
            elif self._base_line and self._hints.base is None:
                span += f", as on line {self._base_line}"
            raise _off_board(f"{number} is not on {a_board(size)}, {span}.")
        if not self._base_line and extent.greatest >= 0 and size > 1:
            self._base, self._base_line = base, self._line


def _board(draft: Draft, size: int, base: int, *, is_full: bool) -> Board:
    if draft.columns and is_full and draft.notation != "rows":
        lowered = native.lowered(draft.columns) if base else draft.columns
        return trusted(size, Squares.from_native(as_native(()), lowered))
    if len(set(draft.queens)) < len(draft.queens):
        twice = Counter(draft.queens).most_common(1)[0][0]
        raise Unreadable(f"two queens can't stand on one square, {twice}.")
    queens = [(row - base, column - base) for row, column in draft.queens]
    blocked = [(row - base, column - base) for row, column in draft.blocked]
    listed = [(at, n - base) for at, n in enumerate(as_numbers(draft.columns)) if n != GAP]
    queens += [(row, column) for column, row in listed] if draft.notation == "rows" else listed
    return trusted(size, Squares.of(queens), Squares.of(blocked))


def _named_board(draft: Draft, size: int) -> Board:
    for (file, rank), count in Counter(draft.queens).items():
        if max(file, rank) > size or rank < 1:
            raise _off_board(f'"{file_name(file - 1)}{rank}" is not on {a_board(size)}.')
        if count > 1:
            raise Unreadable(f"two queens can't stand on one square, {file_name(file - 1)}{rank}.")
    return trusted(size, Squares.of((size - rank, file - 1) for file, rank in draft.queens))


def _shown(number: int) -> str:
    return f"{number:,}" if number <= MAX_SIZE else f"a number past {MAX_SIZE:,}"
