"""The searches that courses teach, one readable file each; their steps; and how they compare.

Rows are the variables. A *complete* search places queens and takes them back, until it has found
every solution. A *local* search has a queen in every row and moves them, until it finds one or
gives up. A search yields *events*, and each is replayed on a board to make a `Step`. To *strike
out* a square is to drop it from those *left* to its row. A *setting* is a constant of a search
that a user may change. A *lesson* is one search from one board, to be shown.
"""

from queenly.lessons.comparing import compare
from queenly.lessons.replay import Step, steps

__all__ = ["Step", "compare", "steps"]
