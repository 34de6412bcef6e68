"""`explain`: one search, to be shown in any of four ways."""

import warnings
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape

from matplotlib.figure import Figure

from queenly.board import Board, as_board, checked_base
from queenly.drawing import figures
from queenly.drawing.animation import animation
from queenly.drawing.page import page
from queenly.drawing.tree import tree
from queenly.errors import QueenlyError, QueenlyWarning
from queenly.lessons.lesson import Lesson, make_lesson
from queenly.lessons.tracing import trace
from queenly.notation.records import Reading

TREE_DPI = 130
FRAME_STYLE = "width: 100%; height: 540px; border: 1px solid #8884; box-sizing: border-box"


class Gif(bytes):
    """The bytes of a GIF file, which a notebook shows as the animation."""

    def __repr__(self) -> str:
        return f"<GIF of {len(self):,} bytes>"

    def _repr_html_(self) -> str:
        address = f"data:image/gif;base64,{b64encode(self).decode()}"
        return f'<img src="{address}" alt="A search, step by step">'


@dataclass(frozen=True)
class Explanation:
    """One search, which a notebook shows as the page that plays it.

    Each method runs the same search again, and warns if it must cut it short.
    """

    lesson: Lesson

    def __repr__(self) -> str:
        return f"<{self.lesson.title}: show it with trace(), page(), tree() or gif()>"

    def _repr_html_(self) -> str:
        """Put the page in a frame, whose styles, keys and script can reach nothing outside it."""
        try:
            # The page itself says when it is cut short.
            with warnings.catch_warnings(action="ignore", category=QueenlyWarning):
                html = self.page()
        except QueenlyError as error:
            return f"<p>{escape(f'{self.lesson.title}: {error} Use trace() instead.')}</p>"
        return (
            f'<iframe title="{escape(self.lesson.title)}" sandbox="allow-scripts" '
            f'style="{FRAME_STYLE}" srcdoc="{escape(html)}"></iframe>'
        )

    def trace(self) -> Iterator[str]:
        """Yield the lines of the trace, lazily."""
        for text in trace(self.lesson):
            yield from text.split("\n")

    def page(self) -> str:
        """Return the HTML of a page that plays the search."""
        return page(self.lesson)

    def tree(self) -> Figure:
        """Draw the search tree, with a small board at each node."""
        return tree(self.lesson)

    def gif(self) -> Gif:
        """Return the bytes of an animation, one frame a step. A notebook plays it."""
        return Gif(animation(self.lesson))


def explain(
    target: int | Board,
    *,
    algorithm: str = "backtracking",
    seed: int | None = None,
    settings: Mapping[str, float] | None = None,
    by: str | None = None,
    limit: int | None = None,
    first: bool = False,
    base: int = 0,
    origin: str = "upper",
    chess: bool = False,
) -> Explanation:
    """Show the search that `steps` gives, for `limit` steps or as far as its `first` solution.

    The result shows it in four ways: `trace()` gives lines of text, `page()` the HTML of a page
    that plays it, `tree()` a matplotlib `Figure`, and `gif()` the bytes of an animation. Squares
    are numbered from `base`, or named as in `chess`. `origin="lower"` puts row 0 at the bottom.

    In a notebook, the result shows itself as the page, and that of `gif()` as the animation.
    """
    reading = Reading(as_board(target), checked_base(base), "algebraic" if chess else "columns")
    lesson = make_lesson(
        reading,
        algorithm,
        by=by,
        seed=seed,
        settings=settings,
        limit=limit,
        first=first,
        origin=origin,
    )
    return Explanation(lesson)


def as_file(lesson: Lesson, extension: str) -> bytes:
    """Make the page, the animation or the tree, whichever goes in a file of this kind."""
    if extension in ("html", "htm"):
        return page(lesson).encode()
    if extension == "gif":
        return animation(lesson)
    return figures.render(tree(lesson), extension, TREE_DPI)
