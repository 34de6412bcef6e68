"""What SAT solvers print: a model, in which a square's variable is row × n + column + 1."""

import re
from collections.abc import Iterable, Sequence
from math import isqrt

from queenly.board import as_native, rules_of
from queenly.errors import QueenlyError
from queenly.notation.drafts import SIZE, Block, Draft, Row, Unreadable, attempt, counts_up
from queenly.notation.formats import dimacs
from queenly.notation.hints import Hints

_LITERALS = re.compile(r"(v\s++)?((?:-?[0-9]{1,9}(?:[\s,]++|$))++)")


def formula(header: str, lines: Iterable[str], hints: Hints) -> Row:
    """The board of a whole formula, which is taken from the coming lines."""
    try:
        board = dimacs.read_formula(header, lines, hints.rules)
    except QueenlyError as error:
        raise Unreadable(str(error)) from None
    draft = Draft((), "dimacs", board.size, queens=board.queens, blocked=board.blocked)
    return Row("exact", language="DIMACS", draft=draft._replace(rules=rules_of(board)))


def spelt(text: str) -> list[Row]:
    """A `v` line, or every variable in order, as MiniSat and PySAT give them."""
    if not (found := ("-" in text or text[:1] == "v") and _LITERALS.fullmatch(text)):
        return []
    literals = [*map(int, found[2].replace(",", " ").split())]
    variables = [abs(literal) for literal in literals if literal]
    is_mostly_false = 2 * sum(literal < 0 for literal in literals) > len(variables) > 3
    if not found[1] and not (is_mostly_false and counts_up(variables)):
        return []
    is_whole = not found[1] and literals[-1] and variables[0] == 1
    return [Row("literals", native=as_native(literals + [0] * bool(is_whole)))]


def read(block: Block, hints: Hints) -> list[Draft]:
    ends = [at + 1 for at, row in enumerate(block.rows[:-1]) if row.numbers[-1] == 0]
    spans = zip([0, *ends], [*ends, None], strict=True)
    return [attempt(_model, block.rows[start:stop], hints) for start, stop in spans]


def _model(rows: Sequence[Row], hints: Hints) -> Draft:
    *literals, last = (literal for row in rows for literal in row.numbers)
    if last or not all(literals) or not literals:
        raise Unreadable("this model is cut short, or damaged: it must end in its only 0.")
    true, variables = [one for one in literals if one > 0], max(map(abs, literals))
    lists_all = len(true) < len(literals)
    if lists_all and sorted(map(abs, literals)) != [*range(1, len(literals) + 1)]:
        raise Unreadable("this model does not give each of its variables once.")
    size = hints.size or hints.likely_size
    if not size or (lists_all and variables < size * size):
        size = isqrt(variables) if lists_all else len(true)
        if variables > size * size:
            raise Unreadable(f"{variables:,} variables make no square. Give " + SIZE + ".")
    notes = [f"the variables past {size * size:,} are taken for the encoding's own."]
    queens = [divmod(one - 1, size) for one in true if one <= size * size]
    return Draft(rows, "dimacs", size, queens=queens, notes=notes * (variables > size * size))
