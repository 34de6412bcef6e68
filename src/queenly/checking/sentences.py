"""A board's faults in words, in the terms in which it was written."""

from collections.abc import Iterable, Iterator, Sequence

from queenly.board import Board
from queenly.checking.faults import SHOWN, Faults
from queenly.errors import with_flags, worded
from queenly.notation import naming
from queenly.notation.naming import counted
from queenly.notation.records import Reading

LONGEST_LIST = 64


def board_and_rules(board: Board, place: int | None = None) -> str:
    """`an 8×8 board`, or `an 8×8 board with 5 queens under the toroidal rules`."""
    queens = "" if place in (None, board.size) else " with " + counted(place or 0, "queen")
    usual = f" under the {board.rules} rules"
    rules = {"queens": "", "regions": " with regions"}.get(board.rules, usual)
    return naming.a_board(board.size) + queens + rules


def praise(reading: Reading, is_solution: bool) -> str:
    board = reading.board
    queens = f"{counted(len(board.queens), 'queen')} on {board_and_rules(board)}"
    if is_solution:
        return f"a solution: {queens}, no two attacking."
    return f"no conflicts so far: {queens}."


def complaint(reading: Reading, faults: Faults, partial: bool = False) -> str:
    """`not a solution: 2 conflicts, 1 empty row.`"""
    counts = {
        "conflict": faults.conflict_count,
        f"empty {naming.line_words(reading)[0]}": 0 if partial else faults.empty_row_count,
        "blocked square": len(faults.on_blocked),
        "given queen": len(faults.not_kept),
    }
    endings = {"blocked square": " used", "given queen": " left out"}
    parts = [counted(n, noun) + endings.get(noun, "") for noun, n in counts.items() if n]
    if faults.surplus > 0 or (faults.surplus and not partial):
        queens = len(reading.board.queens)
        parts.append(f"{counted(queens, 'queen')} in place of {queens - faults.surplus:,}")
    return f"not {'a part of ' * partial}a solution: {faults.mismatch or ', '.join(parts)}."


def reasons(reading: Reading, faults: Faults, partial: bool = False) -> Iterator[str]:
    for one, other in faults.conflicts:
        yield naming.describe_conflict(reading, one, other) + "."
    if more := faults.conflict_count - len(faults.conflicts):
        yield f"... and {counted(more, 'more conflict')}."
    if faults.empty_rows and not partial:
        rows = [naming.row_name(reading, row) for row in faults.empty_rows]
        word = naming.line_words(reading)[0].capitalize()
        yield _sentence(rows, faults.empty_row_count, word + "{s} {names} {are} empty.")
    for squares, sentence in (
        (faults.on_blocked, "The queen{s} on {names} {are} on {a}blocked square{s}."),
        (faults.not_kept, "The given queen{s} on {names} {are} missing."),
    ):
        names = [naming.square_name(reading, square) for square in squares[:SHOWN]]
        yield from [_sentence(names, len(squares), sentence)] if squares else []


def _sentence(names: Sequence[str], count: int, sentence: str) -> str:
    *others, last = [*names, f"{count - len(names):,} more"] if count > len(names) else names
    if others:
        return sentence.format(names=f"{', '.join(others)} and {last}", s="s", are="are", a="")
    return sentence.format(names=last, s="", are="is", a="a ")


def one_line(board: Board, like: Reading) -> str:
    """A solution, written as nearly like another board as one line allows."""
    if board.size > LONGEST_LIST:
        start = " ".join(str(column + like.base) for column in board.queens.columns[:10])
        return f"{start} ... and {board.size - 10:,} more columns"
    notation = like.notation if like.notation in ("algebraic", "fen", "rows") else "columns"
    plain = Board(board.size, board.queens)
    return plain.format(notation if board.queens else "json", base=like.base)


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}".rstrip() for line in lines]


def capitalised(sentence: str) -> str:
    return worded(*(text[:1].upper() + text[1:] for text in (sentence, with_flags(sentence))))


def joined(lines: Sequence[str], separator: str = "\n") -> str:
    return worded(separator.join(lines), separator.join(map(with_flags, lines)))
