"""One self-contained web page that replays a search. The script only shows what `steps` found."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from importlib.resources import files
from statistics import fmean
from string import Template
from typing import Any

from queenly.board import QUEENS, Square, Straight
from queenly.drawing import shapes
from queenly.drawing.page.source import has_gaps, lines_of, source
from queenly.lessons import Step
from queenly.lessons.lesson import MAX_POPULATION, Lesson, Playback
from queenly.lessons.sentences import fault, percentage, sentence
from queenly.notation.naming import column_name, row_name

MAX_SIZE = 64
USUAL_STEPS = 100_000  # Enough for all of the backtracking on 9×9.
MAX_STEPS = 500_000  # And on 10×10.
MAX_NUMBERS = 2_000_000  # In all its tables of costs and its populations: some megabytes.

STYLES = ("page.css", "board.css", "layout.css")
SCRIPTS = (
    "search.js",
    "board.js",
    "legend.js",
    "charts.js",
    "story.js",
    "panels.js",
    "shelf.js",
    "page.js",
)


def page(lesson: Lesson) -> str:
    """Return the page's HTML. If the search is cut short, both the page and a note say so."""
    playback = lesson.limited("a page", MAX_SIZE, USUAL_STEPS, MAX_STEPS)
    size, lines = lesson.board.size, source(lesson).splitlines()
    recording = _packed(_recorded(playback, lines))
    data = {
        "size": size,
        "algorithm": lesson.algorithm.name,
        "isLocal": lesson.algorithm.is_local,
        "by": lesson.by,
        "origin": lesson.origin,
        "isChess": lesson.is_chess,
        "lineWord": lesson.line_word,
        "rowNames": [row_name(lesson.reading, row) for row in range(size)],
        "columnNames": [column_name(lesson.reading, column) for column in range(size)],
        "given": _numbered(lesson.board.queens, size),
        "blocked": _numbered(lesson.board.blocked, size),
        "fault": fault(lesson),
        "cut": playback.is_cut,
        "stopsAtFirst": lesson.first,
        "hasGaps": has_gaps(lesson),
        "alsoCounts": lesson.algorithm.also_counts,
        "children": lesson.children,
        "attackLines": [k.weights(size) for k in QUEENS.kinds if isinstance(k, Straight)],
        "source": lines,
        **recording,
    }
    playback.note_cut("the page")
    return Template(_asset("page.html")).substitute(
        title=escape(lesson.title),
        queen=shapes.as_svg(shapes.QUEEN),
        style="\n".join(map(_asset, STYLES)),
        data=json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c"),
        script="\n".join(map(_asset, SCRIPTS)),
    )


def _packed(steps: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Write each distinct step once, and each distinct value of a field once.

    A step is then the numbers of its values, with 0 for none. That makes a page small, since a
    search does the same few things again and again.
    """
    fields: defaultdict[str, dict[Any, int]] = defaultdict(lambda: {None: 0})
    distinct: dict[tuple[int, ...], int] = {}
    order = []
    for step in steps:
        numbers = [
            fields[name].setdefault(None if value == () else value, len(fields[name]))
            for name, value in step.items()
        ]
        while not numbers[-1]:
            numbers.pop()
        order.append(distinct.setdefault(tuple(numbers), len(distinct)))
    values = [(name, list(numbered)) for name, numbered in fields.items()]
    return {"fields": values, "steps": list(distinct), "order": order}


def _recorded(playback: Playback, lines: list[str]) -> Iterator[dict[str, Any]]:
    """Yield what the script needs of each step. The steps of one search have the same fields."""
    lesson, at, numbers = playback.lesson, 0, 0
    candidates = cache(lambda kind: lines_of(kind, lesson, lines))
    for step in playback:
        # Of two lines that take the same kind of step, the search has come to the next one down.
        at = next((line for line in candidates(step.kind) if line >= at), candidates(step.kind)[0])
        deed, why = sentence(playback, step)
        yield {"kind": step.kind, "deed": deed, "why": why, "at": at, **_marks(lesson, step)}
        numbers += len(step.costs) + len(step.population[:MAX_POPULATION]) * lesson.board.size
        if numbers > MAX_NUMBERS:
            playback.stop()


def _marks(lesson: Lesson, step: Step) -> dict[str, Any]:
    size = lesson.board.size
    squares = {"square": step.square, "attacker": step.attacker, "origin": step.origin}
    marks: dict[str, Any] = {name: s and s[0] * size + s[1] for name, s in squares.items()}
    if not lesson.algorithm.is_local:
        lines = step.arc or (() if step.line is None else (step.line,))
        return {**marks, "struck": _numbered(step.struck, size), "lines": lines}
    fitness = [board.conflict_count() for board in step.population]
    return {
        **marks,
        "conflicts": step.board.conflict_count(),
        "temperature": step.temperature and round(step.temperature, 3),
        "chance": None if step.chance is None else percentage(step.chance),
        "queens": _numbered(step.board.queens, size) if step.square is None else None,
        "weighed": _numbered(step.costs, size),
        "costs": tuple(step.costs.values()),
        "population": tuple(
            _numbered(board.queens, size) for board in step.population[:MAX_POPULATION]
        ),
        "fitness": tuple(fitness[:MAX_POPULATION]),
        "mean": round(fmean(fitness), 1) if fitness else None,
    }


def _numbered(squares: Iterable[Square], size: int) -> tuple[int, ...]:
    return tuple(row * size + column for row, column in squares)


def _asset(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")
