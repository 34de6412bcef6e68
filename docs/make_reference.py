"""Write reference.md from the public names' docstrings: `python docs/make_reference.py`."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any

import queenly

PAGE = Path(__file__).with_name("reference.md")

INTRODUCTION = """\
# Reference

Every public name of `queenly`. A `target` is a size or a `Board`, and a square is `(row, column)`,
from 0. `python docs/make_reference.py` writes this page from the docstrings."""

TOPICS = {
    "Boards": "Board read",
    "Listing and solving": "solutions solve decide Decision",
    "Puzzles": "generate hint hints Hint worksheet play_page",
    "Counting": "count count_shard merge Merged audit Audit info",
    "Samples and estimates": "sample densities estimate Estimate",
    "Checking and grading": "check Report Verdict grade Grade",
    "Lessons": "steps Step explain compare",
    "Pictures": "draw heatmap plot_comparison",
    "Errors": "QueenlyError MachineError QueenlyWarning",
}


def reference() -> str:
    contents = "| Topic | Names |\n|---|---|"
    sections = []
    for topic, names in TOPICS.items():
        links = ", ".join(f"[`{name}`](#{name.lower()}{_twin(name)})" for name in names.split())
        contents += f"\n| {topic} | {links} |"
        sections.append(f"## {topic}")
        for name in names.split():
            sections += _entry(name, getattr(queenly, name))
    return "\n\n".join([INTRODUCTION, contents, *filter(None, sections)]) + "\n"


def _twin(name: str) -> str:
    """What GitHub adds to the anchor of `Audit`, as `audit` has taken the plain one."""
    return "-1" * (name.istitle() and name.lower() in queenly.__all__)


def _entry(name: str, thing: Any) -> Iterator[str]:
    yield f"### `{name}`"
    if inspect.isfunction(thing) or thing is queenly.Board:  # Users make no other class's values.
        call = textwrap.fill(_call(name, thing), 96, subsequent_indent="    ")
        yield f"```text\n{call}\n```"
    yield _docstring(thing)
    if inspect.isclass(thing):
        yield from _members(thing)


def _members(kind: type) -> Iterator[str]:
    if issubclass(kind, Exception):
        yield f"It is a `{kind.__base__.__name__}`."
    attributes = [*getattr(kind, "_fields", ()), *inspect.get_annotations(kind)]
    rows = []
    for name, member in vars(kind).items():
        if name.startswith("_"):
            continue
        if isinstance(member, property | cached_property):
            if member.__doc__:
                rows.append((name, member.__doc__))
            else:
                attributes.append(name)
        elif isinstance(member, FunctionType | classmethod) and member.__doc__:
            owner = f"{kind.__name__}." * isinstance(member, classmethod)
            rows.append((_call(owner + name, getattr(kind, name)), member.__doc__))
    if attributes:
        names = ", ".join(f"`{name}`" for name in dict.fromkeys(attributes))
        yield textwrap.fill(f"Attributes: {names}.", 100)
    if rows:
        lines = (f"| `{_cell(call)}` | {_cell(said)} |" for call, said in rows)
        yield "\n".join(["| Member | Gives |", "|---|---|", *lines])


def _definition(thing: Any) -> Any:
    """As written: Python's own wording of types and of missing docstrings varies by version."""
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def _docstring(thing: Any) -> str:
    return ast.get_docstring(_definition(thing)) or ""


def _call(name: str, thing: Any) -> str:
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(thing).parameters.values()
        if parameter.name != "self"
    ]
    returns = getattr(_definition(thing), "returns", None)
    result = " -> " + ast.unparse(returns).strip("'") if returns else ""
    call = f"{name}{inspect.Signature(parameters)}{result}".replace("'", '"')
    return re.sub(r"<function .*? at 0x\w+>", "...", call)


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
