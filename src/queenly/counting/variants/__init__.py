"""Counts of every puzzle but the classic one: other rules, fewer queens, rectangles and levels.

One native counter serves them all. It knows no rule of attack: it is given the board's lines, and
counts the ways to put so many queens on the open squares with at most one on any line.

- A *layout* is a board's squares and lines, numbered for that counter.
- A *case* is a part of a count, with a weight. Symmetry divides an empty board into a few hundred,
  and the counter divides those into thousands, which threads take in turn.
"""
