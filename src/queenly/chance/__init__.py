"""Solutions drawn with equal chances, and estimates of their number.

- A *census* is the exact list of a board's solutions, where a search finds them all quickly.
- The *open board* is what given queens and blocked squares leave: the free rows and columns.
- A *hole* is an empty row or column. A queen *slides* into one along her column or row.
- A *climb* fills a board one queen at a time. Its *value* is, on average, the number of solutions.
- Its *effort* is how long it shuffles the queens on the way, and the *spread* of climbs is the
  variance of their values over the square of their mean.
- A *witness* is a solution found by a search, from which a *descent* runs a climb backwards.
- A *walk* goes from solution to solution. Each *trip* takes a queen off and ends on a full board.
- A board is *roomy* if few squares of any line are closed, and else it is *tight*.

Every climb and walk has a number, which with the seed decides all that it does. Every choice is
made from work done and never from the clock. So threads and machines change no result.
"""

from queenly.chance.estimating import Estimate, estimate
from queenly.chance.sampling import sample
from queenly.chance.shares import densities

__all__ = ["Estimate", "densities", "estimate", "sample"]
