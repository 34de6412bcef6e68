"""The steps by which a person strikes squares and places queens, from the easiest.

Each is a function of a position that yields every step of its kind. None knows the rules: it sees
only lines that need a queen, and the squares that a queen attacks.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from queenly.search.reasoning.matching import full_groups
from queenly.search.reasoning.positions import Position, members, union


class Deduction(NamedTuple):
    """A step that places a `queen` or strikes squares, because of what is open on `lines`."""

    kind: str
    lines: Sequence[int]
    queen: int = 0
    struck: int = 0
    within: Sequence[int] = ()  # The lines that hold all the open squares of `lines`.
    consequences: Sequence["Deduction"] = ()  # Of a queen on the struck square, in a look ahead.


def after(position: Position, step: Deduction) -> Position:
    return position.with_queen(step.queen) if step.queen else position.without(step.struck)


def forced(position: Position) -> Iterator[Deduction]:
    """A line has one open square, so a queen goes there."""
    for family in position.families:
        for line in family:
            if (squares := line & position.open).bit_count() == 1:
                yield Deduction("forced", [line], queen=squares)


def confined(position: Position) -> Iterator[Deduction]:
    """The open squares of a line lie within another line, whose other squares are struck."""
    for family, others in permutations(position.families, 2):
        for line in family:
            squares = line & position.open
            for other in others:
                if shared := other & squares:
                    if shared == squares and (rest := other & position.open & ~line):
                        yield Deduction("confined", [line], struck=rest, within=[other])
                    break


def crowding(position: Position) -> Iterator[Deduction]:
    """Squares are struck on which a queen would attack every open square of a line."""
    attacks = position.attacks
    for family in position.families:
        for line in family:
            attackers = position.open
            for square in members(line & position.open):
                if not (attackers := attackers & attacks[square]):
                    break
            else:
                yield Deduction("crowding", [line], struck=attackers)


def groups(position: Position) -> Iterator[Deduction]:
    """The open squares of k lines lie within k other lines, whose other squares are struck."""
    for family, others in permutations(position.families, 2):
        for lines, within in full_groups(family, others, position.open):
            if rest := union(within) & position.open & ~union(lines):
                yield Deduction("group", lines, struck=rest, within=within)
