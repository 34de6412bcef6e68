"""Squares and conflicts by name, in the terms in which their board was written."""

from string import ascii_lowercase

from queenly.board import Square, shared_line
from queenly.notation.records import Reading


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def a_board(size: int) -> str:
    """`a 4×4 board`, `an 8×8 board`."""
    shown = f"{size:,}"
    article = "an" if shown[0] == "8" or shown.split(",")[0] in ("11", "18") else "a"
    return f"{article} {shown}×{shown} board"


def file_name(column: int) -> str:
    """`a` to `z`, then `aa`, `ab`."""
    earlier, last = divmod(column, 26)
    return (file_name(earlier - 1) if earlier else "") + ascii_lowercase[last]


def file_column(name: str) -> int:
    """The column that `file_name` names so."""
    return 26 * (file_column(name[:-1]) + 1) + int(name[-1], 36) - 10 if name else -1


def chess_name(size: int, square: Square) -> str:
    row, column = square
    return f"{file_name(column)}{size - row}"


def uses_chess_names(reading: Reading) -> bool:
    return reading.notation in ("algebraic", "fen", "diagram")


def square_name(reading: Reading, square: Square) -> str:
    """`c5`, or `(3, 2)` in the reading's base."""
    if uses_chess_names(reading):
        return chess_name(reading.board.size, square)
    row, column = square
    return f"({row + reading.base}, {column + reading.base})"


def row_name(reading: Reading, row: int) -> str:
    return str(reading.board.size - row if uses_chess_names(reading) else row + reading.base)


def column_name(reading: Reading, column: int) -> str:
    return file_name(column) if uses_chess_names(reading) else str(column + reading.base)


def line_words(reading: Reading) -> tuple[str, str]:
    return ("rank", "file") if uses_chess_names(reading) else ("row", "column")


def describe_conflict(reading: Reading, one: Square, other: Square) -> str:
    """`c5 and f2 attack each other along a diagonal`."""
    row_word, column_word = line_words(reading)
    if one[0] == other[0]:
        line = f"along {row_word} {row_name(reading, one[0])}"
    elif one[1] == other[1]:
        line = f"along {column_word} {column_name(reading, one[1])}"
    else:
        line = shared.words if (shared := shared_line(reading.board, one, other)) else ""
    pair = f"{square_name(reading, one)} and {square_name(reading, other)}"
    return f"{pair} attack each other {line}"
