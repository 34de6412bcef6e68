"""The search tree, with a small board at each node. A local search's is one path, set in rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from math import isqrt

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D

from queenly.board import Board, Square
from queenly.drawing import colours, figures
from queenly.drawing.painter import Painter
from queenly.errors import note
from queenly.lessons.lesson import Lesson, Playback
from queenly.lessons.sentences import fault
from queenly.notation.naming import counted

MAX_SIZE = 20
MAX_NODES = 200  # Enough for all of 6×6, and for 8×8 as far as its first solution.
MAX_STEPS = 500_000

# A board is one unit wide.
PITCH_ACROSS, PITCH_DOWN = 1.22, 1.62
TIGHT_PITCH_DOWN = 1.35  # For rows of boards with nothing written under them.
LEAST_ACROSS = 8  # The boards in a row of a local search's path.
SOLVED = "#00795c"
FATES = {"✗ dead end": colours.CONFLICT, "✓ solution": SOLVED, "… goes on": colours.FRAME}
DEAD_END, SOLUTION, GOES_ON = FATES
RESTART = "↻ restart"


@dataclass
class Node:
    """One small board of the tree. Its `fate` is written under it."""

    board: Board
    caption: str = ""
    struck: list[Square] = field(default_factory=list)
    fate: str = ""
    children: list["Node"] = field(default_factory=list)
    x: float = 0  # At first, from its parent's.
    y: float = 0

    def family(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.family()


def tree(lesson: Lesson) -> Figure:
    """Draw the tree. If it is cut short, both the picture and a note say so."""
    playback = lesson.limited("a tree", MAX_SIZE, MAX_STEPS, MAX_STEPS)
    is_local = lesson.algorithm.is_local
    nodes, is_full = _path(playback) if is_local else _branches(playback)
    remark = ", ".join(playback.totals())
    if why := fault(lesson):
        remark = f"No search is needed: {why}"
    elif is_full:
        remark = f"Cut short at {MAX_NODES} boards: the search goes on"
        note(f"the tree is cut short at {MAX_NODES} boards: it holds no more.")
    elif playback.is_cut:
        remark = f"Cut short after {counted(playback.kinds.total(), 'step')}: {remark}"
        playback.note_cut("the tree")
    return _drawn(lesson, nodes, remark)


def _branches(playback: Playback) -> tuple[list[Node], bool]:
    """Return the nodes in their places, and whether the tree ran out of room."""
    lesson = playback.lesson
    root = Node(lesson.board)
    path, is_full = [root], False
    for step in playback:
        if step.kind == "place":
            if is_full := playback.kinds["place"] == MAX_NODES:
                break
            child = Node(step.board, lesson.name(step.square), playback.struck(step.board))
            path[-1].children.append(child)
            path.append(child)
        elif step.kind == "take back":
            path.pop()
        elif step.struck:
            path[-1].struck = playback.struck(step.board)
        elif step.kind in ("solution", "dead end"):
            path[-1].fate = SOLUTION if step.kind == "solution" else DEAD_END
    is_unfinished = is_full or playback.is_cut
    if is_unfinished and not (path[-1].fate or path[-1].children):
        path[-1].fate = GOES_ON
    _pack(root)
    nodes = list(root.family())
    for node in nodes:
        node.fate = node.fate or DEAD_END * (not node.children)
        for child in node.children:
            child.x, child.y = child.x + node.x, node.y + PITCH_DOWN
    return nodes, is_full


def _pack(node: Node) -> list[tuple[float, float]]:
    """Set the children as close as their subtrees allow. Returns each level's two ends."""
    levels: list[tuple[float, float]] = []
    for child in node.children:
        own = _pack(child)
        clashes = (right - left for (_, right), (left, _) in zip(levels, own, strict=False))
        child.x = max(clashes, default=0) + PITCH_ACROSS
        moved = [(left + child.x, right + child.x) for left, right in own]
        levels = [((old or new)[0], (new or old)[1]) for old, new in zip_longest(levels, moved)]
    middle = sum(levels[0]) / 2 if levels else 0
    for child in node.children:
        child.x -= middle
    return [(0, 0), *((left - middle, right - middle) for left, right in levels)]


def _path(playback: Playback) -> tuple[list[Node], bool]:
    """Return a node for each board of a local search, and whether the picture ran out of room."""
    nodes: list[Node] = []
    is_full = False
    for step in playback:
        if step.kind in ("start", "restart", "move", "generation"):
            if is_full := len(nodes) == MAX_NODES:
                break
            number = playback.kinds["move"] + playback.kinds["generation"]
            caption = f"{number}: {counted(step.board.conflict_count(), 'conflict')}"
            nodes.append(Node(step.board, caption, fate=RESTART * (step.kind == "restart")))
        elif step.kind in ("solution", "stuck", "give up"):
            nodes[-1].fate = SOLUTION if step.kind == "solution" else DEAD_END
    nodes = nodes or [Node(playback.lesson.board)]
    nodes[-1].fate = nodes[-1].fate or (GOES_ON if is_full or playback.is_cut else DEAD_END)
    across = max(LEAST_ACROSS, isqrt(2 * len(nodes)))  # About the shape of a slide.
    down = PITCH_DOWN if playback.kinds["restart"] else TIGHT_PITCH_DOWN
    for number, node in enumerate(nodes):
        node.x, node.y = number % across * PITCH_ACROSS, number // across * down
    return nodes, is_full


def _drawn(lesson: Lesson, nodes: list[Node], remark: str) -> Figure:
    left, right = min(node.x for node in nodes), max(node.x for node in nodes)
    width = max(right - left + 1.4, 6.5, len(remark) / 11, len(lesson.title) / 6.5)
    heading = max(width / 60, 0.25)  # The height of its letters, which a wide tree needs larger.
    top, bottom = -0.85 - 3.2 * heading, max(node.y for node in nodes) + 0.9
    middle, inches = (left + right) / 2, max(0.8, lesson.board.size / 14)
    figure = figures.Picture(figsize=(width * inches, (bottom - top) * inches), dpi=100)
    ax = figure.add_axes((0, 0, 1, 1))
    ax.set(xlim=(middle - width / 2, middle + width / 2), ylim=(bottom, top))
    ax.set_axis_off()
    points = 72 * inches
    ax.text(middle, top + 1.6 * heading, lesson.title, ha="center", fontsize=heading * points)
    small = {"fontsize": 0.62 * heading * points, "color": colours.FRAME}
    ax.text(middle, top + 2.7 * heading, remark, ha="center", **small)  # type: ignore[arg-type]
    edges = [[(n.x, n.y + 0.5), (c.x, c.y - 0.72)] for n in nodes for c in n.children]
    ax.add_collection(LineCollection(edges, colors=colours.FRAME, linewidths=points / 60))
    for node in nodes:
        _draw_node(ax, node, lesson.origin, points)
    return figure


def _draw_node(ax: Axes, node: Node, origin: str, points: float) -> None:
    size = node.board.size
    placement = Affine2D().translate(0.5 - size / 2, 0.5 - size / 2).scale(1 / size)
    placement.scale(1, -1 if origin == "lower" else 1).translate(node.x, node.y)
    Painter(ax, node.board, placement).paint()
    crosses = [
        placement.transform([(column - 0.22, row - slope), (column + 0.22, row + slope)])
        for row, column in node.struck
        for slope in (0.22, -0.22)
    ]
    if crosses:
        ax.add_collection(
            LineCollection(crosses, colors=colours.CONFLICT, linewidths=points / size / 10),
            autolim=False,
        )
    ink = FATES.get(node.fate, colours.FRAME)
    frame = Rectangle((node.x - 0.5, node.y - 0.5), 1, 1, fill=False, color=ink, zorder=3)
    ax.add_artist(frame).set(linewidth=points / (30 if node.fate in (DEAD_END, SOLUTION) else 90))
    ax.text(node.x, node.y - 0.56, node.caption, ha="center", fontsize=0.135 * points)
    if node.fate:
        label = ax.text(node.x, node.y + 0.7, node.fate, color=ink, fontsize=0.15 * points)
        label.set(ha="center", weight="bold")
