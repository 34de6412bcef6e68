"""Instances for other solvers: a size, and lists of given queens, blocked squares or diagonals.

Essence follows CSPLib, whose `init` counts from 0 and whose `blocks` counts from 1.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from queenly._native import notation as native
from queenly.board import MAX_SIZE, Board, Square, as_numbers, is_classic
from queenly.errors import argument
from queenly.notation.drafts import (
    GAP,
    SIZE,
    Block,
    Draft,
    Row,
    Unreadable,
    attempt,
    broken,
    from_notation,
    is_order,
)
from queenly.notation.hints import Hints
from queenly.notation.naming import a_board
from queenly.notation.spelling import quoted

MAX_EXCLUDED_SQUARES = 10**6
PARTS = {"init": "init", "diags": "diags"} | dict.fromkeys(
    ("blocks", "blocked", "block", "blocked_squares"), "blocks"
)
FORBIDS = re.compile(
    r"(?i)block|forbid|exclu|obstacle|\bholes?\b|\bwalls?\b|ban+ed|reserved|avoid|diags"
)
_QUEEN_KEY = re.compile(
    r"(?i)(?:[\W\d_]++|n?queens?|sol(?:ution|n)?s?|boards?|pos(?:ition)?s?|place(?:d|ments?)?|results?"
    r"|answers?|best|final|first|all|state|coord(?:inate)?s?|locations?|found|output|data|values?"
    r"|given|initial|start|pairs|col(?:umn)?s?|rows?|default|json|my|the|ans|res|out|\b\w\b|qs)++"
)


def write_essence(board: Board) -> Iterator[str]:
    yield f"language ESSENCE' 1.0\nletting n = {board.size}\nletting init = ["
    yield from _listed(board.queens, "[{}, {}]", 0, ", ")
    yield "]\nletting blocks = ["
    yield from _listed(board.blocked, "[{}, {}]", 1, ", ")
    yield "]"


def write_asp(board: Board) -> Iterator[str]:
    yield f"num(1..{board.size})."
    yield from _listed(board.queens, "\nqueen({},{}).", 1, "")
    yield from _listed(board.blocked, "\nblock({},{}).", 1, "")


def write_minizinc(board: Board) -> Iterator[str]:
    yield f"n = {board.size};\ninit = [|"
    yield from _listed(board.queens, " {}, {}", 1, " |")
    yield " |];\nblocks = [|"
    yield from _listed(board.blocked, " {}, {}", 1, " |")
    yield " |];"


def write_json(board: Board, base: int) -> Iterator[str]:
    rules = "" if is_classic(board) else f'"rules": "{board.rules}", '
    yield f'{{"size": {board.size}, "base": {base}, {rules}"queens": ['
    yield from _listed(board.queens, "[{}, {}]", base, ", ")
    yield '], "blocked": ['
    yield from _listed(board.blocked, "[{}, {}]", base, ", ")
    yield "]}"


def _listed(squares: Iterable[Square], spelling: str, base: int, between: str) -> Iterator[str]:
    for at, (row, column) in enumerate(squares):
        yield between * bool(at) + spelling.format(row + base, column + base)


def atom(name: str, body: str, line: str) -> list[Row] | None:
    """The rows of an atom of ASP. `None` if `name(body)` is a call or a value, and no atom."""
    numbers = native.plain_numbers(body)
    count = len(as_numbers(numbers))
    if re.fullmatch("num|n|size|dim|row|col|column", name):
        last = re.fullmatch(r"(1\s*\.\.)?\s*0*([1-9][0-9]{0,30})\s*", body)
        return (
            [Row("setting", [last[2]], key=f"{name}({last[1] or last[2]})", language="ASP")]
            if last
            else []
        )
    if not re.fullmatch(r"q|queens?(?:_?at)?|has_?queen|at|pos|placed?|block(?:ed)?", name):
        is_fact = count == 2 and name.islower() and name != "c" and f"{name}({body})." in line
        return [Row("square", native=numbers, key=name, language="ASP")] if is_fact else None
    if count == 2:
        return [
            Row("square", native=numbers, key=name if name in PARTS else "queens", language="ASP")
        ]
    is_rule = re.search("[A-Za-z]", body) and (".." in body or not re.search("[0-9]", body))
    if name not in PARTS and (is_rule or (name, count) == ("queens", 1)):
        return []
    raise Unreadable(f"{quoted(f'{name}({body})')} must have a row and a column.")


def said_once(row: Row) -> str:
    """What an instance says only once, so that to say it again starts another."""
    if row.shape == "part":
        return PARTS.get(row.key, row.key)
    is_size = row.language != "ASP" and row.key not in ("numdiags", "base")
    return "" if row.shape != "setting" else "n" if is_size else row.key


def holds_one(block: Block) -> bool:
    """Whether the block is an instance. A size alone is one where no board goes with it."""
    rows = block.rows
    if any(row.key in PARTS or row.key == "numdiags" or row.shape == "part" for row in rows):
        return True
    if {row.shape for row in rows} != {"setting"}:
        return False
    is_first = block.before.shape == "nothing" or rows[0].language in ("ASP", "declared")
    return bool(rows[0].language) and is_first and block.after.shape in ("nothing", "setting")


def heading(rows: Sequence[Row], *, is_instance: bool = False) -> Draft:
    """What settings say about the boards that follow. In a data file, the size is firm."""
    size, base = None, None
    for row in rows:
        text = row.cells[0].removesuffix(".0")
        if not (text.isascii() and text.isdigit()):
            raise Unreadable(f"{row.key} must be a whole number, not {quoted(text)}.", row.line)
        if row.key == "base" and int(text) > 1:
            raise Unreadable(f"base must be 0 or 1, not {quoted(text)}.", row.line)
        if row.key == "base":
            base = int(text)
        elif row.key != "numdiags" and 1 <= int(text) <= MAX_SIZE:
            size = max(int(text), size or 0)  # ASP has a fact for each row.
        elif row.key != "numdiags" and (row.language or is_instance):
            raise Unreadable(
                f"a board's size is from 1 to {MAX_SIZE:,}, not {quoted(text)}.", row.line
            )
    return Draft(rows, "data" if any(row.language for row in rows) else "heading", size, base)


def refusal(block: Block) -> list[Draft]:
    """Squares under a key that is not known are neither ignored nor taken for queens."""
    has_size = any(row.shape == "setting" for row in block.rows)
    for row in block.rows:
        if row.key and _has_unknown_key(row, has_size):
            notation = {"names": "algebraic", "numbers": "columns"}.get(row.shape, "pairs")
            cause = f"what {quoted(row.key)} holds is not known. Name pairs that are blocked "
            cause += '"blocks". If these are queens, give ' + from_notation(notation) + "."
            return [broken(block.rows, cause, row.line)]
    return []


def _has_unknown_key(row: Row, has_size: bool) -> bool:
    is_read = row.key in PARTS and row.shape in ("part", "pair", "square")
    if is_read or row.shape in ("setting", "marks", "number"):
        return False
    is_data = row.language in ("JSON", "Essence", "ASP") or (has_size and row.key.isidentifier())
    are_squares = row.shape in ("pair", "square") or (row.shape == "names" and len(row.cells) < 4)
    is_no_answer = row.language == "Essence" and not is_order(row.numbers)
    is_doubtful = is_data and (are_squares or is_no_answer) and not _QUEEN_KEY.fullmatch(row.key)
    return is_doubtful or bool(FORBIDS.search(row.key))


def read(block: Block, hints: Hints) -> list[Draft]:
    return [attempt(_instance, block.rows, hints)]


def _instance(rows: Sequence[Row], hints: Hints) -> Draft:
    stated = heading([row for row in rows if row.shape == "setting"], is_instance=True)
    if not (size := stated.size or hints.size):
        raise Unreadable("this instance does not state its size, n. Give it with " + SIZE + ".")
    parts: dict[str, list[Square]] = {"blocks": [], "init": [], "queens": [], "diags": []}
    bases: dict[str, int | None] = dict.fromkeys(parts)
    for row in filter(attrgetter("native"), rows):
        name, (first, *rest) = PARTS.get(row.key, "queens"), row.numbers
        if len(rest) != 1 or GAP in (first, *rest):
            raise Unreadable(f"in an instance, {row.key} must hold pairs of numbers.", row.line)
        if max(first, *rest) > size and name != "diags":
            raise Unreadable(f"{(first, *rest)} is not on {a_board(size)}.", row.line)
        if not parts[name]:
            bases[name] = _base(row) if stated.base is None else stated.base
        parts[name].append((first, rest[0]))
    parts["diags"] = [*_squares_on(_diagonals(rows, parts["diags"], hints.diagonals), size)]
    base = next((own for own in bases.values() if own is not None), None)
    for name, own in bases.items():
        if base is not None and own not in (None, base):
            shift = base or -1
            parts[name] = [(row + shift, column + shift) for row, column in parts[name]]
    queens, blocked = parts["init"] + parts["queens"], parts["blocks"] + parts["diags"]
    return Draft(rows, "instance", size, base, queens=queens, blocked=blocked)


def _base(row: Row) -> int | None:
    """That of the list in which the row stands, where its language has a custom."""
    if row.language in ("ASP", "MiniZinc") and row.key != "diags":
        return 1
    return {"init": 0, "diags": 0, "blocks": int(row.language != "JSON")}.get(row.key)


def _diagonals(rows: Sequence[Row], listed: list[Square], wanted: int | None) -> list[Square]:
    for row in rows:
        if row.key == "numdiags" and int(float(row.cells[0])) != len(listed):
            raise Unreadable(f"numdiags is {row.cells[0]}, but {len(listed)} diagonals are listed.")
    if wanted and wanted > len(listed) and any(row.key == "diags" for row in rows):
        raise Unreadable(
            argument("diagonals") + f" is {wanted}, but only {len(listed)} are listed."
        )
    return listed[:wanted]


def _squares_on(diagonals: list[Square], size: int) -> Iterator[Square]:
    """`[k, 1]` is row + column = k, and `[k, 0]` is row - column = k - (size - 1)."""
    for k, is_sum in diagonals:
        if k > 2 * size - 2 or is_sum > 1:
            raise Unreadable(f"[{k}, {is_sum}] is no diagonal of {a_board(size)}.")
    if sum(size - abs(size - 1 - k) for k, _ in diagonals) > MAX_EXCLUDED_SQUARES:
        raise Unreadable(f"the diagonals cover more than {MAX_EXCLUDED_SQUARES:,} squares.")
    for k, is_sum in diagonals:
        for row in range(max(0, k - size + 1), min(size, k + 1)):
            yield row, k - row if is_sum else row - k + size - 1
