"""`play_page`: one offline web page on which to play puzzles."""

import html
import json
from collections.abc import Iterable
from importlib.resources import files
from itertools import islice
from string import Template

from queenly.board import Board
from queenly.drawing import shapes
from queenly.drawing.figures import check_title, printable
from queenly.drawing.play.contents import contents
from queenly.errors import QueenlyError, shown

MAX_PUZZLES = 300

STYLES = ("page.css", "board.css")
SCRIPTS = ("game.js", "hints.js", "board.js", "page.js", "input.js")


def play_page(
    puzzles: Board | Iterable[Board], *, title: str | None = None, footer: str | None = None
) -> str:
    """The HTML of one offline page on which to play these levels or puzzles, with hints.

    Each needs at least one solution. Its queens and blocked squares are clues, which the player
    can't change. `footer` is small print, such as a credit. Save the page as UTF-8.
    """
    check_title(title)
    check_title(footer, "footer")
    if isinstance(puzzles, str) or not isinstance(puzzles, Board | Iterable):
        raise TypeError(f"play_page takes a Board or several, not {shown(puzzles)}.")
    boards = [puzzles] if isinstance(puzzles, Board) else list(islice(puzzles, MAX_PUZZLES + 1))
    if not 1 <= len(boards) <= MAX_PUZZLES:
        raise QueenlyError(f"a page holds from 1 to {MAX_PUZZLES} puzzles.")
    data = json.dumps(contents(boards), separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        title=_as_text("Queens" if title is None else title),
        footer=_as_text(footer or ""),
        queen=shapes.as_svg(shapes.QUEEN),
        style="\n".join(map(_asset, STYLES)),
        data=data.replace("<", "\\u003c"),
        script="\n".join(map(_asset, SCRIPTS)),
    )


def _as_text(words: str) -> str:
    return html.escape("\n".join(map(printable, words.splitlines())))


def _asset(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")
