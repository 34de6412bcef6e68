"""The costs of moves as a table of plain text, with each number in its square's place."""

from collections.abc import Iterable, Mapping

from queenly.board import Board, Square

COSTS_KEY = "A number is the conflicts after moving there, and * marks the least."


def square_rows(size: int, origin: str) -> list[list[Square]]:
    """List the squares of each row, in the order in which the rows are printed."""
    rows = [[(row, column) for column in range(size)] for row in range(size)]
    return rows[::-1] if origin == "lower" else rows


def cost_table(
    board: Board, costs: Mapping[Square, int], rows: Iterable[Iterable[Square]], queen: str
) -> str:
    """Lay out these rows of squares. A square that has no cost shows what stands on it."""
    least = min(costs.values(), default=0)
    width = len(str(max(costs.values(), default=0)))

    def cell(square: Square) -> str:
        if square in costs:
            return f"{costs[square]:>{width}}{'*' if costs[square] == least else ' '}"
        mark = queen if square in board.queens else "."
        return f"{'x' if square in board.blocked else mark:>{width}} "

    return "\n".join(" ".join(map(cell, row)).rstrip() for row in rows)
