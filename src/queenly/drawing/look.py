"""The choices that every picture of a board shares, and the words that follow from them."""

from dataclasses import dataclass

from queenly.board import Board, checked_base, is_classic
from queenly.drawing import figures
from queenly.drawing.painter import NO_MARKS, Marks
from queenly.errors import one_of
from queenly.notation.naming import chess_name, counted

MAX_NAMED = 20  # A title lists the columns of at most so many rows, or so many chess names.


@dataclass(frozen=True)
class Look:
    """How boards are titled, numbered and marked. `place` is how many queens a solution has."""

    title: str | None = None
    base: int = 0
    origin: str = "upper"
    coordinates: str = "numbers"
    marks: Marks = NO_MARKS
    captions: tuple[str, ...] | None = None
    place: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "base", checked_base(self.base))
        one_of(self.origin, ("upper", "lower"), "origin")
        one_of(self.coordinates, ("numbers", "chess"), "coordinates")
        figures.check_title(self.title)
        for caption in self.captions or ():
            figures.check_title(caption, "caption")

    def title_of(self, board: Board) -> str:
        """The title of one board: the given one, or else its queens or contents, and its rules."""
        if self.title is not None:
            return self.title
        size, queens = board.size, self.queens_of(board)
        title = f"Queens {queens}" if queens else f"{contents(board)} on {size:,}×{size:,}"
        return title + under_rules(board)

    def queens_of(self, board: Board) -> str | None:
        """The queens' chess names or columns, if those are few and say where each stands."""
        size, queens = board.size, board.queens
        if self.coordinates == "chess" and 0 < len(queens) <= MAX_NAMED:
            by_file = sorted(queens, key=lambda queen: (queen[1], -queen[0]))
            return " ".join(chess_name(size, queen) for queen in by_file)
        if queens and size <= MAX_NAMED and len(set(queens.rows)) == len(queens):
            return " ".join("·" if one is None else str(one) for one in board.columns(self.base))
        return None


def contents(board: Board) -> str:
    """What a board holds, in a few words: `3 queens`, `12 blocked squares` or `8 regions`."""
    if board.regions and not board.queens:
        return counted(board.size, "region")
    if board.blocked and not board.queens:
        return counted(len(board.blocked), "blocked square")
    return counted(len(board.queens), "queen")


def under_rules(board: Board) -> str:
    """The end of a title, which names any rules that the picture itself doesn't show."""
    return "" if is_classic(board) or board.regions else f", {board.rules} rules"
