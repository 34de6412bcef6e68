"""Groups of lines that have only just enough room, or too little.

Each line of one family shares its queen with a line of another family, so the two are matched one
to one. Hall's theorem says what follows: k lines whose open squares meet only k others use those
up, and k lines that meet fewer have no solution. A matching finds both without trying every group.
"""

from collections.abc import Iterator, Sequence

from queenly.search.reasoning.positions import members

Group = tuple[list[int], list[int]]  # Some lines, and the other lines that their open squares meet.


def full_groups(lines: Sequence[int], others: Sequence[int], open: int) -> Iterator[Group]:
    """For each of `others`, the smallest group of `lines` that uses it up."""
    matching = _Matching(lines, others, open)
    for reached in dict.fromkeys(matching.reach(1 << other) for other in matching.owners):
        yield matching.group(reached)


def short_groups(lines: Sequence[int], others: Sequence[int], open: int) -> Iterator[Group]:
    """Groups of `lines` that meet one line too few of `others`."""
    matching = _Matching(lines, others, open)
    for index in matching.unmatched:
        group, within = matching.group(matching.reach(matching.meets[index]))
        yield [lines[index], *group], within


class _Matching:
    """Lines go by their indices here, and a set of the other lines has a bit for each."""

    def __init__(self, lines: Sequence[int], others: Sequence[int], open: int) -> None:
        self._lines, self._others = lines, others
        numbered = [(1 << index, other & open) for index, other in enumerate(others)]
        self.meets = [sum([bit for bit, other in numbered if other & line]) for line in lines]
        self.owners: dict[int, int] = {}
        self.unmatched = [index for index in range(len(lines)) if not self._match(index, set())]

    def _match(self, line: int, tried: set[int]) -> bool:
        for other in members(self.meets[line]):
            if other not in self.owners:
                self.owners[other] = line
                return True
        for other in members(self.meets[line]):
            if other not in tried:
                tried.add(other)
                if self._match(self.owners[other], tried):
                    self.owners[other] = line
                    return True
        return False

    def reach(self, others: int) -> int:
        """These other lines, those that their owners meet, and so on."""
        done = 0
        while left := others & ~done:
            other = left.bit_length() - 1
            done |= 1 << other
            others |= self.meets[self.owners[other]]
        return others

    def group(self, others: int) -> Group:
        indices = list(members(others))
        return [self._lines[self.owners[i]] for i in indices], [self._others[i] for i in indices]
