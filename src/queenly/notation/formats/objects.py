"""JSON's objects: an instance, an answer with its size, variables, or clingo's report."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from queenly.notation.drafts import Unreadable
from queenly.notation.formats import pairs
from queenly.notation.spelling import quoted

_START = re.compile(r'[\s\[,]*+\{\s*+("|$)')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')


def starts(text: str, ahead: Iterator[str]) -> bool:
    """Whether an object starts this line, or is the first thing in the list that starts it."""
    found = _START.match(text)
    return bool(found and (found[1] or next(ahead, "").lstrip().startswith('"')))


def lines_of_one(lines: Iterator[str]) -> list[str]:
    """The first lines, up to that on which the braces close."""
    taken, depth = [], 0
    for line in lines:
        taken.append(line)
        bare = _STRING.sub("", line)
        if (depth := depth + bare.count("{") - bare.count("}")) <= 0:
            break
    return taken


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
        twice = Counter(key for key, _ in items).most_common(1)[0][0]
        raise Unreadable(f"the key {quoted(twice)} comes twice.")
    return fields


def answers_in(fields: dict[str, Any]) -> list[str | dict[str, Any]]:
    """What the object holds: text in another notation, or else its own keys and values."""
    if {"Solver", "Call", "Result"} <= fields.keys():
        found = re.findall(r'"Value": \[([^][]*)\]', json.dumps(fields["Call"]))
        return [re.sub('",? ?', " ", atoms).strip() for atoms in found] or [str(fields["Result"])]
    are_numbers = all(type(value) is int for value in fields.values())
    text = ", ".join(f"{key}: {value}" for key, value in fields.items()) if are_numbers else ""
    return [text if pairs.spelt(text) else fields]
