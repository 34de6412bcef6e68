"""What every picture needs: a figure, a title, coordinates, and the bytes of a file."""

import io
import textwrap
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from queenly.drawing import colours
from queenly.errors import QueenlyError, shown
from queenly.notation.naming import file_name

MAX_TITLE = 200
MAX_TITLE_LINES = 5

# Otherwise matplotlib reads what lies between two dollar signs as mathematics.
PLAIN_TEXT: dict[str, Any] = {"parse_math": False, "usetex": False}


class Picture(Figure):
    """A figure that pyplot doesn't know of: it needs no display, and never has to be closed."""

    def _repr_png_(self) -> bytes:
        # A notebook can show a plain Figure only after pyplot has drawn something.
        return render(self, "png", dpi=self.dpi)


def axes_for(ax: Axes | None, width: float, height: float) -> Axes:
    """The user's axes, or else those of a new figure of this many inches."""
    if ax is None:
        figure = Picture(figsize=(width, height), dpi=100, layout="compressed")
        FigureCanvasAgg(figure)
        figure.get_layout_engine().set(w_pad=0.15, h_pad=0.15)  # type: ignore[union-attr, call-arg]
        return figure.add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {shown(ax)}.")
    return ax


def figure_of(ax: Axes) -> Figure:
    """The whole figure that these axes are in."""
    figure = ax.figure.figure  # The second step leads out of a subfigure.
    assert isinstance(figure, Figure)
    return figure


def points_per_unit(ax: Axes) -> float:
    """The scale of the axes, by which text and lines are sized to suit any figure."""
    box, view = ax.bbox, ax.viewLim
    pixels = min(box.width / abs(view.width), box.height / abs(view.height))
    return float(pixels * 72 / ax.figure.dpi)


def check_title(title: object, what: str = "title") -> None:
    """Refuse a title, or other `what`, that is not a short string or `None`."""
    if title is not None and not isinstance(title, str):
        raise TypeError(f"a {what} must be a string, not {shown(title)}.")
    if title and len(title) > MAX_TITLE:
        raise QueenlyError(f"a {what} has at most {MAX_TITLE} characters, not {len(title):,}.")
    if title and len(title.splitlines()) > MAX_TITLE_LINES:
        raise QueenlyError(f"a {what} has at most {MAX_TITLE_LINES} lines.")


def set_title(ax: Axes, title: str) -> None:
    """Write the title as it is, shrunk and then wrapped to the width of the picture."""
    width = points_per_unit(ax) * abs(ax.viewLim.width)
    lines = [printable(line) for line in title.splitlines()]
    largest = min(max(width / 19, 8), 22)
    letter = letter_width(title)
    fitting = width / letter / max([1, *map(len, lines)])
    font = min(largest, max(fitting, 0.7 * largest))
    room = max(round(width / letter / font), 10)
    text = "\n".join(textwrap.fill(line, room) for line in lines)
    ax.set_title(text, fontsize=font, pad=0.7 * font, **PLAIN_TEXT)


def add_small_print(figure: Figure, text: str) -> None:
    """Write a line in the bottom right corner of the picture."""
    figure.text(0.99, 0.008, text, ha="right", va="bottom", fontsize=7, alpha=0.65, **PLAIN_TEXT)


def letter_width(text: str) -> float:
    """The mean width of a letter, in font sizes: 0.6, or 1 for capitals and East Asian letters."""
    return 0.6 + 0.4 * sum(c.isupper() or c > "\u2e7f" for c in text) / max(len(text), 1)


def printable(line: str) -> str:
    """The line with control characters and stray bytes replaced: no font or SVG can hold them."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in line)


def set_coordinates(
    ax: Axes, size: int, base: int, origin: str, coordinates: str = "numbers"
) -> None:
    """Frame a board on which square (row, column) is at x = column, y = row."""
    edges = (-0.5, size - 0.5)
    ax.set(xlim=edges, ylim=edges if origin == "lower" else edges[::-1], aspect="equal")
    width = points_per_unit(ax) * size
    font = min(max(width / (28 if size <= 12 else 36), 6), 14)
    room = max(int(width / font / (0.8 * len(f"{size:,}") + 0.2)), 2)
    is_chess = coordinates == "chess"
    base = 1 if is_chess else base
    numbers = list(range(base, min(size, room) + base))
    if size > room:
        rounds = MaxNLocator(min(room, 10), integer=True, steps=[1, 2, 5, 10]).tick_values(0, size)
        numbers = [base, *(int(number) for number in rounds if base < number < size + base)]
    places, labels = [n - base for n in numbers], [f"{n:,}" for n in numbers]
    ax.set_xticks(places, list(map(file_name, places)) if is_chess else labels)
    ax.set_yticks([size - n for n in numbers] if is_chess else places, labels)
    for axis, name in ((ax.xaxis, "column"), (ax.yaxis, "row")):
        axis.set_label_text("" if is_chess else name, fontsize=font, alpha=0.65, **PLAIN_TEXT)
    ax.tick_params(length=3 if size > room else 0, pad=0.45 * font, labelsize=font)
    ax.grid(False)
    ax.spines[:].set(color=colours.FRAME, linewidth=width / 250, visible=True)


def render(figure: Figure, extension: str, dpi: float = 200) -> bytes:
    """The picture as a file's bytes, with no date or random name: the same each time."""
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(extension)
    file = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "queenly"}):
        figure.savefig(file, format=extension, dpi=dpi, metadata=undated)
    return file.getvalue()
