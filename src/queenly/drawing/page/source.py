"""The source that the page shows, and which of its lines each step comes from."""

import ast
import inspect
import re

from queenly import recursion
from queenly.lessons.lesson import Lesson

# The recursion goes on from the first rows. With queens elsewhere, it must look for an empty one.
RECURSION_WITH_GAPS = """\
def complete(size, columns):
    if None not in columns:
        yield columns
        return
    row = columns.index(None)
    for column in range(size):
        if is_safe(columns, row, column):
            yield from complete(size, placed(columns, row, column))
"""

# The recursion names no steps. Every other search has each kind of step in quotes.
_RECURSION_LINES = {
    "place": "yield from ",
    "reject": "if is_safe",
    "take back": "for ",
    "solution": r"yield \w+s$",
}

_OTHER_AXIS = {"row": "column", "column": "row"}
_AXIS = re.compile(f"(?<![A-Za-z])(?:{'|'.join(_OTHER_AXIS)})")  # Not the one in "narrow".


def has_gaps(lesson: Lesson) -> bool:
    """Tell whether an empty line comes before some given queen's."""
    filled = {queen[lesson.axis] for queen in lesson.board.queens}
    return filled != set(range(len(filled)))


def source(lesson: Lesson) -> str:
    """Return the search's settings and functions, turned about if it goes by columns."""
    if lesson.algorithm.name == "backtracking":
        text = _recursion(0 if lesson.is_chess else lesson.reading.base, has_gaps(lesson))
    else:
        settings = "".join(f"{name} = {value:.9g}\n" for name, value in lesson.settings.items())
        functions = (_without_types(inspect.getsource(f)) for f in lesson.algorithm.source)
        text = "\n".join(filter(None, [settings, *functions]))
    if lesson.by == "column":
        text = _AXIS.sub(lambda word: _OTHER_AXIS[word[0]], text)
    return text


def lines_of(kind: str, lesson: Lesson, lines: list[str]) -> list[int]:
    """List the numbers of the lines that can take a step of this kind."""
    is_recursion = lesson.algorithm.name == "backtracking"
    pattern = _RECURSION_LINES[kind] if is_recursion else f'yield .*"{kind}"'
    return [number for number, line in enumerate(lines) if re.search(pattern, line)]


def _without_types(function: str) -> str:
    """Drop the annotations of a function and of those within it, which would crowd a panel."""

    def plain(signature: re.Match[str]) -> str:
        definition = ast.parse(f"{signature[0]} ...").body[0]
        assert isinstance(definition, ast.FunctionDef)
        return f"def {definition.name}({', '.join(each.arg for each in definition.args.args)}):"

    return re.sub(r"(?ms)\bdef \w+\(.*?:$", plain, function)


def _recursion(base: int, has_gaps: bool) -> str:
    """Return `recursion.complete` without its types and docstring, numbering from `base`."""
    body = re.sub(r'(?s)^.*"""\n', "", inspect.getsource(recursion.complete))
    text = RECURSION_WITH_GAPS if has_gaps else f"def complete(size, columns):\n{body}"
    if base:
        text = text.replace("range(size)", "range(1, size + 1)")
        text = text.replace("index(None)", "index(None) + 1")
    return text
