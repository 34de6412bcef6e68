"""Instances for other solvers: a size, and lists of given queens, blocked squares or diagonals.

Essence, MiniZinc, ASP and JSON all come down to keys and values, which are read exactly: an unknown
key, a value of the wrong kind and a statement that is cut short are errors. Essence follows CSPLib,
whose `init` counts from 0 and whose `blocks` counts from 1.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from queenly.board import MAX_SIZE, Board, Square, checked_rules, is_classic, require_classic
from queenly.errors import QueenlyError, argument
from queenly.notation.drafts import SIZE, Draft, Unreadable
from queenly.notation.formats import pairs
from queenly.notation.hints import Hints
from queenly.notation.naming import a_board
from queenly.notation.spelling import quoted
from queenly.notation.style import Style

MAX_EXCLUDED_SQUARES = 10**6

_KEYS = {
    **{key: key for key in ("base", "rules", "numdiags", "diags")},
    "size": "n size board_size",
    "queens": "queens init",
    "blocked": "blocked blocks blocked_squares",
    "answer": "solution solutions board boards columns cols positions fen q qs",
    "report": "count total id name target line status reason method place seconds time nodes",
}
_MEANINGS = {key: meaning for meaning, keys in _KEYS.items() for key in keys.split()}
_ATOMS = {"queen": "queens", "q": "queens", "block": "blocks", "blocked": "blocks"}
_ATOMS |= dict.fromkeys(("num", "n", "size", "dim", "row", "col", "column"), "n")

_PARTS = r"(?:numdiags|diags|init|blocks|blocked\w*)\s*="
_START = re.compile(rf"letting\s|#const\s|(?:int:\s*)?n\s*=|{_PARTS}|(?:num|block(?:ed)?|queen)\(")
_SIGN = re.compile(rf"letting\s|#const\s|\bn\s*=\s*\w+;\s*\w|\b{_PARTS}|\b(?:num|block(?:ed)?)\(")
_SIZE = re.compile(r"(?:letting\s+|#const\s+|int:\s*)?n\s*(?:=|be\b)|num\(1[.)]")
_IGNORED = re.compile(r"[%$].*|^\s*language\s.*|;\s*int\([0-9., ]*\)")
_STATEMENT = r"""(?x)
        (?:letting\s+|\#const\s+|int:\s*)? (?P<key>\w+) \s*(?:=|\bbe\b)\s*
            (?P<value> [\[{][][(){}|0-9\s,.-]*+ | [^\s;]+ ) ;? \s*
      | (?P<atom>[a-z]\w*) \( (?P<arguments>[^()]*) \) \s* \.? \s*
"""
_OBJECT = re.compile(r'[\s\[,]*+\{\s*+("|$)')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_LINES_TO_TELL = 200
# What stands before, between and after the two lists; a queen, a blocked square, and their joint.
_ESSENCE = "language ESSENCE' 1.0\nletting n = {}\nletting init = ["
_JSON = '{{"size": {}, "base": {}, {}"queens": ['
_SPELLINGS = {
    "json": (_JSON, '], "blocked": [', "]}", "[{}, {}]", "[{}, {}]", ", "),
    "essence": (_ESSENCE, "]\nletting blocks = [", "]", "[{}, {}]", "[{}, {}]", ", "),
    "asp": ("num(1..{}).", "", "", "\nqueen({},{}).", "\nblock({},{}).", ""),
    "minizinc": ("n = {};\ninit = [|", " |];\nblocks = [|", " |];", " {}, {}", " {}, {}", " |"),
}


def write(board: Board, style: Style) -> Iterator[str]:
    """The board as a JSON object, or as the data of Essence, ASP or MiniZinc, in parts."""
    start, middle, end, queen, block, between = _SPELLINGS[style.notation]
    bases = (style.base, style.base) if style.notation == "json" else (int(start != _ESSENCE), 1)
    if style.notation != "json":
        require_classic(board, f"the {style.notation} format")
    rules = "" if is_classic(board) else f'"rules": "{board.rules}", '
    yield start.format(board.size, style.base, rules)
    yield from _listed(board.queens, queen, bases[0], between)
    yield middle
    yield from _listed(board.blocked, block, bases[1], between)
    yield end


def _listed(squares: Iterable[Square], spelling: str, base: int, between: str) -> Iterator[str]:
    for at, (row, column) in enumerate(squares):
        yield between * bool(at) + spelling.format(row + base, column + base)


def lines_of_one(text: str, lines: Iterator[str]) -> list[str]:
    """The lines of the instance that starts with `text`, without their comments, or none.

    Statements start in lower case, so another line ends the instance. So does a second size.
    """
    taken: list[str] = []
    depth, has_size, is_open = 0, False, False
    for line in lines if _START.match(text) else ():
        bare = _IGNORED.sub("", line).strip()
        is_size = bool(_SIZE.match(bare))
        is_statement = re.match("[a-z]|#const|$", bare) and not (is_size and has_size)
        if not (is_open or is_statement):
            break
        if len(taken) == _LINES_TO_TELL and not _SIGN.search("\n".join(taken)):
            return []
        taken.append(bare)
        has_size |= is_size
        depth += sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
        is_open = depth > 0 or bare.endswith(("=", " be")) or (is_open and not bare)
    return taken if _SIGN.search("\n".join(taken[:_LINES_TO_TELL])) else []


def fields_in(text: str, line: int) -> tuple[dict[str, Any], str]:
    """The keys and values of the statements that start on this line, and their language."""
    fields: dict[str, Any] = {}
    at, language = 0, "Essence" if "letting" in text else "MiniZinc" if ";" in text else "data"
    while at < len(text):
        found = re.compile(_STATEMENT).match(text, at)
        try:
            if not found:
                raise Unreadable(f"{quoted(text[at:])} is no statement: is the file cut short?")
            if found["atom"]:
                language = "ASP"
                _add_atom(fields, found["atom"], found["arguments"])
            elif found["key"] in fields:
                raise Unreadable(f"{quoted(found['key'])} is stated twice.")
            else:
                fields[found["key"]] = _value(found["key"], found["value"])
        except Unreadable as fault:
            raise Unreadable(str(fault), line + text.count("\n", 0, at)) from None
        at = found.end()
    return fields, language


def _add_atom(fields: dict[str, Any], name: str, arguments: str) -> None:
    key = _ATOMS.get(name, name)
    if key != "n":
        fields.setdefault(key, []).append(_value(name, f"[{arguments}]"))
    elif arguments != "1..n" or "n" not in fields:
        last = _whole("n", _value(name, arguments.removeprefix("1..")))
        fields["n"] = max(last, _whole("n", fields.get("n", 0)))


def _value(key: str, text: str) -> Any:
    """A number, or a list in any of the languages' brackets. A word stays as it is."""
    plain = text.strip().removesuffix(".").translate(str.maketrans("({)}", "[[]]"))
    if plain.startswith("[|"):
        plain = "[]" if not plain.strip("[|] \n") else re.sub(r"^\[\|", "[[", plain)
        plain = re.sub(r"\|\s*\]$", "]]", plain).replace("|", "], [")
    try:
        return json.loads(re.sub(r",(?=\s*\])", "", plain))
    except (ValueError, RecursionError):
        if plain[:1] != "[":
            return plain
        raise Unreadable(f"the list of {quoted(key)} is cut short, or damaged.") from None


def read(fields: dict[str, Any], language: str, hints: Hints) -> tuple[Draft, list[str] | None]:
    """An instance and `None`, or else the size and the base of some answers, and their texts."""
    keys: dict[str, str] = {}  # The key that has each meaning.
    for key, value in fields.items():
        if not (meaning := _MEANINGS.get(key.lower())):
            known = "The keys of a board are size, base, rules, queens and blocked."
            raise Unreadable(f"what {quoted(key)} holds is not known. {known}")
        are_pairs = isinstance(value, list) and all(type(one) is list for one in value[:1])
        if key == "queens" and not are_pairs and isinstance(value, list | str):
            meaning = "answer"
        if meaning == "report" and isinstance(value, list | dict):
            raise Unreadable(f"{quoted(key)} must be a number or a string, not {_shown(value)}.")
        if meaning != "report" and meaning in keys:
            raise Unreadable(f"{quoted(keys[meaning])} and {quoted(key)} mean the same: give one.")
        keys[meaning] = key
    draft = _heading({meaning: fields[key] for meaning, key in keys.items()})
    parts = keys.keys() & {"queens", "blocked", "diags", "numdiags"}
    if parts and "answer" in keys:
        raise Unreadable(f"beside {quoted(keys[min(parts)])}, queens must be a list of pairs.")
    if "answer" in keys and (answer := fields[keys["answer"]]) not in (None, []):
        return draft, [answer if isinstance(answer, str) else json.dumps(answer)]
    if not parts and keys.keys() & {"answer", "report"}:
        return draft, []
    return _instance(fields, keys, draft, language, hints), None


def _heading(values: dict[str, Any]) -> Draft:
    size, base = (_whole(key, values[key]) if key in values else None for key in ("size", "base"))
    if size is not None and not 1 <= size <= MAX_SIZE:
        raise Unreadable(f"a board's size is from 1 to {MAX_SIZE:,}, not {_shown(size)}.")
    if base not in (None, 0, 1):
        raise Unreadable(f"base must be 0 or 1, not {_shown(base)}.")
    try:
        return Draft((), "instance", size, base, rules=checked_rules(values.get("rules")))
    except (QueenlyError, TypeError) as error:
        raise Unreadable(str(error)) from None


def _instance(
    fields: dict[str, Any], keys: dict[str, str], draft: Draft, language: str, hints: Hints
) -> Draft:
    if not (size := draft.size or hints.size):
        raise Unreadable("this instance does not state its size, n. Give it with " + SIZE + ".")
    if "place" in fields and "status" not in fields:
        raise Unreadable('an instance can\'t state "place". Give ' + argument("place") + ".")
    names = [name for name in ("blocked", "queens", "diags") if name in keys]
    parts = {name: _pairs(keys[name], fields[keys[name]]) for name in names}
    diagonals = parts.get("diags", [])
    if _whole("numdiags", fields.get("numdiags", len(diagonals))) != len(diagonals):
        stated = _shown(fields["numdiags"])
        raise Unreadable(f"numdiags is {stated}, but {len(diagonals)} diagonals are listed.")
    if "diags" in parts and (hints.diagonals or 0) > len(diagonals):
        listed = f" is {hints.diagonals}, but only {len(diagonals)} are listed."
        raise Unreadable(argument("diagonals") + listed)
    parts["diags"] = [*_squares_on(diagonals[: hints.diagonals], size)]
    bases = {name: _base(keys[name], language, draft.base) for name in names if parts[name]}
    base = next((own for own in bases.values() if own is not None), None)
    for name, own in bases.items():
        if off := [pair for pair in parts[name] if max(pair) > size or min(pair) < (own or 0)]:
            since = f", as {keys[name]} counts from 1" * (min(off[0]) == 0)
            raise Unreadable(f"{_shown(off[0])} is not on {a_board(size)}{since}.")
        if base is not None and own not in (None, base):
            parts[name] = [(r + (base or -1), c + (base or -1)) for r, c in parts[name]]
    blocked = parts.get("blocked", []) + parts["diags"]
    return draft._replace(size=size, base=base, queens=parts.get("queens", []), blocked=blocked)


def _base(key: str, language: str, stated: int | None) -> int | None:
    """Where a list's numbers start, if that is stated or its language has a custom."""
    if key == "diags" or stated is not None:
        return 0 if key == "diags" else stated
    if language in ("ASP", "MiniZinc"):
        return 1
    return {"init": 0, "blocks": int(language != "JSON")}.get(key)


def _pairs(key: str, value: Any) -> list[Square]:
    for pair in value if isinstance(value, list) else [value]:
        if not isinstance(pair, list) or len(pair) != 2:
            raise Unreadable(f"{key} must hold pairs of numbers, not {_shown(pair)}.")
    return [(_whole(key, row), _whole(key, column)) for row, column in value]


def _whole(key: str, value: Any) -> int:
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise Unreadable(f"{key} takes a whole number, not {_shown(value)}.")


def _shown(value: object) -> str:
    return quoted(json.dumps(value))[1:-1]


def _squares_on(diagonals: list[Square], size: int) -> Iterator[Square]:
    """`[k, 1]` is row + column = k, and `[k, 0]` is row - column = k - (size - 1)."""
    for k, is_sum in diagonals:
        if not 0 <= k <= 2 * size - 2 or is_sum not in (0, 1):
            raise Unreadable(f"{_shown([k, is_sum])} is no diagonal of {a_board(size)}.")
    if sum(size - abs(size - 1 - k) for k, _ in diagonals) > MAX_EXCLUDED_SQUARES:
        raise Unreadable(f"the diagonals cover more than {MAX_EXCLUDED_SQUARES:,} squares.")
    for k, is_sum in diagonals:
        for row in range(max(0, k - size + 1), min(size, k + 1)):
            yield row, k - row if is_sum else row - k + size - 1


def starts_an_object(text: str, ahead: Iterator[str]) -> bool:
    """Whether an object starts this line, or is the first thing in the list that starts it."""
    found = _OBJECT.match(text)
    return bool(found and (found[1] or next(ahead, "").lstrip().startswith('"')))


def lines_of_an_object(lines: Iterator[str], depth: int = 0) -> Iterator[str]:
    """The first lines, up to that on which the braces close."""
    for line in lines:
        yield line
        bare = _STRING.sub("", line)
        if (depth := depth + bare.count("{") - bare.count("}")) <= 0:
            break


def objects_in(text: str, line: int) -> Iterator[tuple[str, dict[str, Any] | None]]:
    """Each object with the text before it, and then the text after the last, with `None`."""
    decoder, at = json.JSONDecoder(object_pairs_hook=_each_key_once), 0
    while (start := text.find("{", at)) >= 0:
        try:
            fields, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            is_cut = not text[error.pos :].strip()
            cause = "it is cut short" if is_cut else f"see {quoted(text[error.pos :], 20)}"
            raise Unreadable(f"this is not JSON: {cause}.", line + error.lineno - 1) from None
        except (ValueError, RecursionError):
            raise Unreadable("this JSON has too long a number, or nests too deep.", line) from None
        yield text[at:start], fields
        at = end
    yield text[at:], None


def _each_key_once(items: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(items)) < len(items):
        raise Unreadable("an object in this JSON has the same key twice.")
    return fields


def answers_in(fields: dict[str, Any]) -> list[str | dict[str, Any]]:
    """What the object holds: text in another notation, or else its own keys and values."""
    if {"Solver", "Call", "Result"} <= fields.keys():
        found = re.findall(r'"Value": \[([^][]*)\]', json.dumps(fields["Call"]))
        return [re.sub('",? ?', " ", atoms).strip() for atoms in found] or [str(fields["Result"])]
    are_numbers = all(type(value) is int for value in fields.values())
    text = ", ".join(f"{key}: {value}" for key, value in fields.items()) if are_numbers else ""
    return [text if pairs.spelt(text) else fields]
