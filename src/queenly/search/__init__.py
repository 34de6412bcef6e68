"""Finding solutions (all in order, some, or any one), and making instances and puzzles.

The words used here:

- A *free* row or column has no given queen.
- An *open* square is neither blocked nor attacked.
- A *scarce* row or column is at least 15/16 blocked.
- A *clue* is a given queen or a blocked square.
- A *beat* is a callback that a search calls after every few milliseconds of work. It may end the
  search by raising, which is how timeouts work.
"""

import lazy_loader

# The names are listed in `__init__.pyi`, and each loads on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
