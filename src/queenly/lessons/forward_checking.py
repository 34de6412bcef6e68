"""Forward checking: a queen strikes out the squares that she attacks, and is taken back if that
leaves a later row with none."""

from queenly.board import Square
from queenly.lessons.events import Left, Narrowing, Steps, step


def search(left: Left) -> Steps:
    if not left:
        yield step("solution")
        return
    row = min(left)
    for column in left[row]:
        queen = row, column
        yield step("place", queen)
        rest = yield from strike(left, queen)
        if all(rest.values()):
            yield from search(rest)
        yield step("take back", queen)


def strike(left: Left, queen: Square) -> Narrowing:
    """Return the squares that the queen leaves to the other rows."""
    rest, struck = {}, []
    for row in sorted(left.keys() - {queen[0]}):
        hit = attacked_columns(queen, row)
        rest[row] = [c for c in left[row] if c not in hit]
        struck += [(row, c) for c in left[row] if c in hit]
    yield step("strike", queen, struck=struck)
    if bare := [row for row in rest if not rest[row]]:
        yield step("dead end", line=bare[0])
    return rest


def attacked_columns(queen: Square, row: int) -> set[int]:
    her_row, column = queen
    distance = row - her_row
    return {column - distance, column, column + distance}
