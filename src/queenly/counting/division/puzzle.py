"""The old names of open_squares.py, until the kernels have moved."""

from queenly.counting.division.open_squares import OpenSquares as Puzzle
from queenly.counting.division.open_squares import open_squares_of as puzzle_of
from queenly.counting.division.open_squares import split

__all__ = ["Puzzle", "puzzle_of", "split"]
