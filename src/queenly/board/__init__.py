"""`Board`, the rules as data, and the only code that knows how its squares are packed.

Other packages import from here, and not from the modules below. What passes to or from a compiled
module is a `Native`, which they hand on and never look into.

- A full board comes from `from_native(columns)`, and many from `Boards(size, columns)`.
- `Boards` and `Squares` each go back as `.native`, and to NumPy as `.array()`.
- Any other numbers go as `as_native(numbers)`, and come back through `as_numbers(native)`.
- `trusted` makes a board of `Squares` that are known to lie on it.
"""

from queenly.board.batches import Boards, from_native
from queenly.board.board_lines import (
    Line,
    checked_place,
    first_conflicts,
    lines,
    lines_through,
    peers,
    shared_line,
)
from queenly.board.position import (
    MAX_GRID_SIZE,
    MAX_SIZE,
    Board,
    as_board,
    checked_base,
    checked_size,
    is_classic,
    is_empty,
    is_full,
    moves_by,
    require_classic,
    rules_of,
    trusted,
    with_rules,
    with_squares,
)
from queenly.board.regions import MAX_LEVEL_SIZE
from queenly.board.rules import (
    QUEENS,
    RULE_NAMES,
    Kind,
    Leap,
    Regions,
    Rules,
    Straight,
    checked_rules,
    level_rules,
)
from queenly.board.squares import Native, Square, Squares, as_native, as_numbers

__all__ = [
    "MAX_GRID_SIZE",
    "MAX_LEVEL_SIZE",
    "MAX_SIZE",
    "QUEENS",
    "RULE_NAMES",
    "Board",
    "Boards",
    "Kind",
    "Leap",
    "Line",
    "Native",
    "Regions",
    "Rules",
    "Square",
    "Squares",
    "Straight",
    "as_board",
    "as_native",
    "as_numbers",
    "checked_base",
    "checked_place",
    "checked_rules",
    "checked_size",
    "first_conflicts",
    "from_native",
    "is_classic",
    "is_empty",
    "is_full",
    "level_rules",
    "lines",
    "lines_through",
    "moves_by",
    "peers",
    "require_classic",
    "rules_of",
    "shared_line",
    "trusted",
    "with_rules",
    "with_squares",
]
