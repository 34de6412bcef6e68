"""DIMACS: a board as a formula, and a SAT solver's model. Variable = row × n + column + 1."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import comb, isqrt

from queenly.board import MAX_LEVEL_SIZE, Board, as_native, checked_place, lines, lines_through
from queenly.errors import argument
from queenly.notation.drafts import SIZE, Draft, Group, Row, Unreadable, attempt, counts_up
from queenly.notation.hints import Hints
from queenly.notation.spelling import quoted
from queenly.notation.style import cannot_hold

MAX_SIZE = 200  # The clauses grow as n³, and are 13 million here.
_LITERALS = re.compile(r"(v\s++)?((?:-?[0-9]{1,9}(?:[\s,]++|$))++)")
_CLAUSE = re.compile(r"(?:-?[1-9][0-9]{0,8} )++0")

Clause = Sequence[int]


def write(board: Board, place: int | None = None) -> Iterator[str]:
    """A formula that has one model for each solution, of `place` queens if that is given.

    No line has two queens, each exact line has one, and each given or blocked square has a clause.
    """
    size, place = board.size, checked_place(board, place)
    if size > MAX_SIZE:
        what = f"a board past size {MAX_SIZE}"
        raise cannot_hold("dimacs", what, "json")
    # Lines go by their first square, but regions last, so that their order keeps their letters.
    by_square = sorted(lines(board, place), key=lambda line: line.squares[0])
    ordered = sorted(by_square, key=lambda line: line.number if line.kind.name == "region" else -1)
    groups = [([r * size + c + 1 for r, c in line.squares], line.is_exact) for line in ordered]
    others: list[Clause] = [[r * size + c + 1] for r, c in board.queens]
    others += [[-(r * size + c + 1)] for r, c in board.blocked]
    if place is not None:
        others += _exactly(place, size)
    variables = max([size * size, *(abs(literal) for clause in others for literal in clause)])
    if variables > size * size and isqrt(variables) ** 2 == variables:
        variables += 1  # Or a model would look like that of a larger board.
        others.append([-variables])
    count = len(others) + sum(is_exact + comb(len(group), 2) for group, is_exact in groups)
    rules = "" if board.rules == "queens" else f", rules {board.rules}"
    what = f"{size} queens" if place is None else f"{place} queens on {size}x{size}"
    yield f"c {what}{rules}: variable = row * {size} + column + 1\np cnf {variables} {count}"
    yield "".join(map(_written, others))
    for group, is_exact in groups:
        if is_exact:  # A lone literal would read back as a given queen.
            yield _written(group * 2 if len(group) == 1 else group)
        ends = ["", *(f"-{variable} 0" for variable in group)]
        yield "".join(f"\n-{v} ".join(["", *ends[at:]]) for at, v in enumerate(group, 2))


def _written(clause: Clause) -> str:
    return f"\n{' '.join(map(str, clause))} 0"


def _exactly(queens: int, size: int) -> list[Clause]:
    """Clauses by which so many rows have a queen: a sequential counter, after the squares.

    The squares settle every one of its variables, so it adds no models.
    """
    if queens > size:
        return [[1], [-1]]
    true = size * size + 1
    clauses: list[Clause] = [[true]]
    # `at_least[k]` says that the rows so far have k queens or more.
    at_least, last = [true] + [-true] * (queens + 1), true
    for row in range(size):
        squares, used = range(row * size + 1, (row + 1) * size + 1), last + 1
        clauses += [[-used, *squares], *([used, -square] for square in squares)]
        before, last = at_least, used + queens + 1
        at_least = [true, *range(used + 1, last + 1)]
        for now, already, one_short in zip(at_least[1:], before[1:], before, strict=False):
            clauses += [[now, -already], [now, -one_short, -used]]
            clauses += [[-now, already, one_short], [-now, already, used]]
    return [*clauses, [at_least[queens]], [-at_least[queens + 1]]]


def read_formula(header: str, text: Iterable[str], rules: str | None = None) -> Board:
    """The board whose given and blocked squares are a formula's unit clauses.

    Every other clause must be one of the named rules. Only the formula's own lines are consumed.
    """
    found = re.fullmatch(r"p cnf\s+([0-9]{1,9})\s+([0-9]{1,12})", header)
    variables, count = map(int, found.groups()) if found else (0, 0)
    size = isqrt(variables)
    clauses = _clauses(text, count)
    try:
        if not variables or size * size != variables:
            raise Unreadable(f"{quoted(header)} lacks a board's square number of variables.")
        return _board_of(size, clauses, rules)
    finally:
        deque(clauses, maxlen=0)  # The rest of a refused formula is no other board.


def _clauses(text: Iterable[str], count: int) -> Iterator[str]:
    """The next so many lines that are not comments, each with single spaces between its words."""
    for line in islice((line for line in text if line.strip()[:1] not in ("", "c")), count):
        count -= 1
        yield " ".join(line.replace(",", " ").split()) or line
    if count:
        raise Unreadable(f"this formula is no board: {count:,} clauses are missing.")


def _board_of(size: int, clauses: Iterable[str], rules: str | None) -> Board:
    regions = None
    if rules == "regions" and size <= MAX_LEVEL_SIZE:
        clauses = list(clauses)
        regions = _regions_of(size, clauses)
    empty = Board(size, rules=rules, regions=regions)

    def square(literal: int) -> tuple[int, int]:
        if abs(literal) > size * size:
            raise Unreadable(f"a clause of this formula has a variable past {size * size:,}.")
        return divmod(abs(literal) - 1, size)

    @cache
    def lines_of(literal: int) -> frozenset[tuple[int, int]]:
        """Each line through a square, as a key that is quick to compare."""
        return frozenset((id(x.kind), x.number) for x in lines_through(empty, square(literal)))

    def is_rule(literals: Clause) -> bool:
        if len(literals) == 2 and literals[0] < 0 and literals[1] < 0:
            return not lines_of(literals[0]).isdisjoint(lines_of(literals[1]))
        squares = sorted(set(map(square, literals)))
        exact = (line for line in lines_through(empty, squares[0]) if line.is_exact)
        return min(literals) > 0 and any(line.squares == squares for line in exact)

    queens, blocked = set[tuple[int, int]](), set[tuple[int, int]]()
    for clause in clauses:
        literals = _literals(clause)
        if len(literals) == 1:
            (queens if literals[0] > 0 else blocked).add(square(literals[0]))
        elif not literals or not is_rule(literals):
            advice = " If it has other rules, name them with " + argument("rules") + "."
            cause = f"this formula is no board: {quoted(clause)} is no rule of the puzzle."
            raise Unreadable(cause + (advice if literals and not rules else ""))
    return Board(size, queens, blocked, rules=rules, regions=regions)


def _literals(clause: str) -> Clause:
    """A clause's literals, or none if it is not a clause."""
    return [*map(int, clause.split()[:-1])] if _CLAUSE.fullmatch(clause) else []


def _regions_of(size: int, clauses: Iterable[str]) -> list[list[int]]:
    """A level's regions are the clauses that ask for a queen, but those of rows and columns."""
    variables = range(1, size * size + 1)
    groups = [set(each) for each in map(_literals, clauses) if len(each) > 1 and min(each) > 0]
    for i in range(size):
        for line in set(variables[i * size : (i + 1) * size]), set(variables[i::size]):
            if line in groups:
                groups.remove(line)
    region_of = {variable: number for number, group in enumerate(groups) for variable in group}
    if region_of.keys() != set(variables) or sum(map(len, groups)) != len(variables):
        raise Unreadable("this formula is no level: it does not give each square one region.")
    return [[region_of[v] for v in variables[i * size : (i + 1) * size]] for i in range(size)]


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


def read_models(group: Group, hints: Hints) -> list[Draft]:
    ends = [at + 1 for at, row in enumerate(group.rows[:-1]) if row.numbers[-1] == 0]
    spans = zip([0, *ends], [*ends, None], strict=True)
    return [attempt(_model, group.rows[start:stop], hints) for start, stop in spans]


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
