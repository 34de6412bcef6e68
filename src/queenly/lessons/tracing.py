"""A lesson as an indented trace, in plain text."""

from collections.abc import Iterator
from textwrap import indent

from queenly.board import Board
from queenly.lessons.cost_table import COSTS_KEY, cost_table, square_rows
from queenly.lessons.lesson import Lesson, Playback
from queenly.lessons.replay import Step
from queenly.lessons.sentences import fault, sentence

INDENT = "    "
MAX_GRID = 64
MAX_TABLE = 32  # The largest board whose costs and population are written out.
WIDTH = 96

KEYS = {
    "hill-climbing": COSTS_KEY,
    "sideways": COSTS_KEY,
    "random-restart": COSTS_KEY,
    "min-conflicts": "A number is a square's attackers, and * marks the least.",
    "genetic": "Each board has its conflicts in brackets.",
}


def trace(lesson: Lesson) -> Iterator[str]:
    """Yield the trace, lazily. A grid or a table comes as one string of several lines."""
    algorithm = lesson.algorithm
    playback = Playback(lesson, lesson.limit)
    if why := fault(lesson):
        yield f"No search is needed: {why}."
    elif heading := " ".join(_heading(lesson)):
        key = KEYS.get(algorithm.name) if lesson.board.size <= MAX_TABLE else None
        yield f"{heading}\n{key}\n" if key else f"{heading}\n"
    margin = ""
    for step in playback:
        if step.kind == "take back":
            margin = margin.removesuffix(INDENT)
        yield margin + _told(playback, step).replace("\n", "\n" + margin)
        if step.kind == "place":
            margin += INDENT
    yield "\nCut " + playback.cut_short + ". So far:" if playback.is_cut else ""
    outcome = ["Solved" if playback.kinds["solution"] else "Not solved"] * algorithm.is_local
    yield ": ".join([*outcome, ", ".join(playback.totals())]) + "."


def _heading(lesson: Lesson) -> Iterator[str]:
    if lesson.algorithm.name != "backtracking":
        yield f"{lesson.title}."
    if not lesson.is_chess:
        yield f"A square is (row, column), from {lesson.reading.base}."
    if not (lesson.is_chess or lesson.algorithm.is_local):
        yield "Each indent is one call deeper."


def _told(playback: Playback, step: Step) -> str:
    lesson = playback.lesson
    deed, why = sentence(playback, step)
    if step.kind == "solution":
        if lesson.algorithm.name != "backtracking" and not lesson.algorithm.is_local:
            deed += f", after {playback.totals()[1]}"
        return f"{deed}:\n{_grid(lesson, step.board)}"
    if step.kind == "strike":
        why = f"{lesson.name(step.square)} attacks {' '.join(map(lesson.name, step.struck))}"
    line = f"{deed}: {why}" if why else deed
    shown = lesson.algorithm.is_local and _illustration(lesson, step)
    return f"{line}\n{indent(shown, INDENT)}" if shown else line


def _illustration(lesson: Lesson, step: Step) -> str:
    if lesson.board.size > MAX_TABLE:
        return ""
    if step.population:
        return _population(lesson, step.population)
    if step.kind in ("start", "restart"):
        return _grid(lesson, step.board)
    return _costs(lesson, step) if step.kind in ("weigh", "pick", "greedy") else ""


def _grid(lesson: Lesson, board: Board) -> str:
    notation = "grid" if board.size <= MAX_GRID else "columns"
    base, queen = lesson.reading.base, lesson.reading.queen
    return board.format(notation, base=base, queen=queen, origin=lesson.origin).rstrip()


def _costs(lesson: Lesson, step: Step) -> str:
    """Lay out the costs: the whole board for a climb, and one line of it for min-conflicts."""
    if step.square:
        line = step.square[lesson.axis]
        rows = [[(i, line) if lesson.axis else (line, i) for i in range(step.board.size)]]
    else:
        rows = square_rows(step.board.size, lesson.origin)
    return cost_table(step.board, step.costs, rows, lesson.reading.queen)


def _population(lesson: Lesson, boards: tuple[Board, ...]) -> str:
    """Lay out each individual, with its conflicts in brackets."""
    cells = [f"{lesson.listed(board)} [{board.conflict_count()}]" for board in boards]
    width = max(map(len, cells)) + 3
    across = max(WIDTH // width, 1)
    rows = (cells[start : start + across] for start in range(0, len(cells), across))
    return "\n".join("".join(cell.ljust(width) for cell in row).rstrip() for row in rows)
