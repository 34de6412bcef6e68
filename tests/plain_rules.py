"""Each set of rules spelt out plainly, and brute force over it: the oracle for other rules."""

from itertools import product

from queenly import Board

LEVEL = ["AABB", "ACCB", "DCCB", "DDDB"]


def attack(board, one, other):
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    if down == 0 or across == 0:
        return one != other
    if board.rules == "regions":
        regions = board.regions
        return down == across == 1 or regions[one[0]][one[1]] == regions[other[0]][other[1]]
    if board.rules == "toroidal":
        return down in (across, board.size - across)
    return down == across or (board.rules == "superqueens" and down * across == 2)


def brute_force(board, place=None):
    """The queens of every solution, each a tuple of squares in row order, in sorted order."""
    wanted = board.size if place is None else place
    squares = [x for x in product(range(board.size), repeat=2) if x not in board.blocked]

    def extend(queens, candidates):
        if len(queens) == wanted:
            yield queens
        elif len({row for row, _ in candidates}) >= wanted - len(queens):
            for index, square in enumerate(candidates):
                safe = [x for x in candidates[index + 1 :] if not attack(board, square, x)]
                yield from extend((*queens, square), safe)

    return [queens for queens in extend((), squares) if set(board.queens) <= set(queens)]


def random_board(chance, rules, size, queens=0, blocked=0):
    """A board whose given queens may well attack each other."""
    squares, regions = list(product(range(size), repeat=2)), None
    if rules == "regions":
        symbols = [*range(size), *chance.choices(range(size), k=size * size - size)]
        chance.shuffle(symbols)
        regions = [symbols[row * size : (row + 1) * size] for row in range(size)]
    given, struck = (chance.sample(squares, min(count, size * size)) for count in (queens, blocked))
    return Board(size, given, struck, rules=rules, regions=regions)
