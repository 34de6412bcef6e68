"""Each step of reasoning as a sentence that a player can check."""

from collections.abc import Sequence

from queenly.board import Line, Square
from queenly.hinting.names import Names
from queenly.search.reasoning.positions import as_squares, lines_named, union
from queenly.search.reasoning.steps import Deduction


def sentence(step: Deduction, names: Names) -> str:
    words = _SENTENCES[step.kind](step, names)
    return f"{words[0].upper()}{words[1:]}."


def _forced(step: Deduction, names: Names) -> str:
    line, where = names.lines(_lines(step.lines, names)), names.on(_squares(step.queen, names))
    return f"{line} has only one open square, so its queen goes {where}"


def _within(step: Deduction, names: Names) -> str:
    lines, within = _lines(step.lines, names), _lines(step.within, names)
    is_one = len(lines) == 1
    if union(step.lines) & ~union(step.within):
        cause = f"the open squares of {names.lines(lines)} lie within {names.lines(within)}"
    else:
        cause = f"{names.lines(lines)} {'lies' if is_one else 'lie'} within {names.lines(within)}"
    if names.kind(within[0]) == "region":
        return f"{cause}, so the rest of {'that region' if is_one else 'those regions'} is struck"
    return f"{cause}, so no other {names.kind(lines[0])}'s queen can stand there"


def _crowding(step: Deduction, names: Names) -> str:
    return f"a queen {_subject(step, names)} would leave {_dead_end(step, names)}"


def _lookahead(step: Deduction, names: Names) -> str:
    if not step.consequences:
        return _crowding(step, names)
    queens = ", then ".join(
        f"{names.lines(_lines(each.lines, names))}'s to {_place(each, names)}"
        for each in step.consequences
    ).replace("'s to", "'s queen to", 1)
    start = f"a queen {_subject(step, names)} would force {queens}"
    return f"{start}, and so leave {_dead_end(step, names)}"


def _trial(step: Deduction, names: Names) -> str:
    line, where = names.lines(_lines(step.lines, names)), names.on(_squares(step.queen, names))
    return f"only trial and error is left. It shows that the queen of {line} goes {where}"


def _subject(step: Deduction, names: Names) -> str:
    return names.mid_sentence(_squares(step.struck, names), "or")


def _place(step: Deduction, names: Names) -> str:
    """The square of a forced queen. One in a row needs only her column, and the other way round."""
    name = names.square(_squares(step.queen, names)[0])
    row, _, column = name.partition(", ")
    return {"row": column, "column": row}.get(names.kind(_lines(step.lines, names)[0]), name)


def _dead_end(step: Deduction, names: Names) -> str:
    lines = names.lines(_lines(step.lines, names))
    if not step.within:
        return f"{lines} with no open square"
    return f"{lines} with open squares only in {names.lines(_lines(step.within, names))}"


def _lines(sets: Sequence[int], names: Names) -> list[Line]:
    return lines_named(names.board, sets)


def _squares(squares: int, names: Names) -> tuple[Square, ...]:
    return as_squares(names.board.size, squares)


_SENTENCES = {
    "forced": _forced,
    "confined": _within,
    "crowding": _crowding,
    "group": _within,
    "lookahead": _lookahead,
    "trial": _trial,
}
