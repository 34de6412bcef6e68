import json
import re
from collections import Counter
from functools import cache
from itertools import combinations, permutations, product
from random import Random

import pytest
from plain_rules import attack, random_board

from queenly import Board, QueenlyError, generate, hint, hints
from queenly.search.reasoning import level_of

ROWS = ["AABBB", "AACCC", "AACCC", "DEDDC", "DDDDC"]
SOLUTION = [(0, 2), (1, 0), (2, 4), (3, 1), (4, 3)]
KINDS = ["forced", "confined", "crowding", "group", "lookahead", "trial"]


class Player:
    """Somebody with a pencil, who knows the rules and nothing of how hints are found."""

    def __init__(self, board):
        self.board, self.queens = board, []
        every = list(product(range(board.size), repeat=2))
        self.open = set(every) - set(board.blocked)
        names = {"row": lambda r, c: str(r + 1), "column": lambda r, c: str(c + 1)}
        if board.regions:
            names["region"] = lambda r, c: board.regions[r][c]
        self.lines = {kind: {} for kind in names}
        for kind, square in product(names, every):
            self.lines[kind].setdefault(names[kind](*square), set()).add(square)
        for queen in board.queens:
            self.place(queen)

    def after(self, queen, squares):
        return {each for each in squares - {queen} if not attack(self.board, queen, each)}

    def place(self, queen):
        self.open = self.after(queen, self.open)
        self.queens.append(queen)

    def take(self, step):
        self.open -= set(step.struck)
        if step.queen:
            self.place(step.queen)

    def named(self, words):
        """The squares of "regions B and E", and how many lines those are."""
        kind, *names = re.findall(r"\w+", words.replace(" and ", " "))
        lines = self.lines[kind.lower().removesuffix("s")]
        return set().union(*(lines[name] for name in names)), len(names)

    def free(self, kind):
        return [line & self.open for line in self.lines[kind].values() if line & self.open]

    def has_group(self, count):
        for kind, other in permutations(self.lines, 2):
            for group in combinations(self.free(kind), count):
                squares = set().union(*group)
                met = [line for line in self.free(other) if line & squares]
                if len(met) == count and set().union(*met) != squares:
                    return True
        return False

    def easiest_kind(self):
        lines = [line for kind in self.lines for line in self.free(kind)]
        if any(len(line) == 1 for line in lines):
            return "forced"
        if self.has_group(1):
            return "confined"
        if any(not self.after(square, line) for line in lines for square in self.open - line):
            return "crowding"
        return "group" if any(map(self.has_group, range(2, self.board.size))) else None

    def verify(self, step):
        """Check what the sentence itself says, word by word."""
        lines = r"((?:[Rr]ow|[Cc]olumn|[Rr]egion)s? \w\d?(?:, \w\d?\b)*(?: and \w\d?\b)?)"
        if found := re.fullmatch(f"{lines} has only one open square, .* goes (.*)", str(step)):
            assert self.named(found[1])[0] & self.open == squares_in(found[2]) == {step.queen}
        elif found := re.match(f"(The open squares of )?{lines} lies? within {lines},", str(step)):
            (inner, count), (outer, other_count) = self.named(found[2]), self.named(found[3])
            assert (inner & self.open if found[1] else inner) <= outer
            assert count == other_count
            assert set(step.struck) == (outer - inner) & self.open
        else:
            start = r"A queen (.*?), would (?:force (.*), and so )?leave "
            end = f"{lines} with (?:no open square|open squares only in {lines})\\."
            where, forced, inner, outer = re.fullmatch(start + end, str(step)).groups()
            assert squares_in(where) == set(step.struck)
            for square in step.struck:
                left = self.after(square, self.open)
                for line, place in re.findall(
                    f"{lines}'s (?:queen )?to (.*?\\d)(?:, then|$)", forced or ""
                ):
                    (queen,) = self.named(line)[0] & left
                    assert place in f"row {queen[0] + 1}, column {queen[1] + 1}"
                    left = self.after(queen, left)
                room, count = self.named(outer) if outer else (set(), 0)
                assert self.named(inner)[0] & left <= room
                assert count < self.named(inner)[1]


def squares_in(words):
    rows = re.findall(r"row (\d+), column (\d+(?:(?:,| or| and) \d+)*)", words)
    return {(int(r) - 1, int(c) - 1) for r, rest in rows for c in re.findall(r"\d+", rest)}


def plain_solutions(board, queens=()):
    if len(queens) == board.size:
        yield queens
        return
    for square in product([len(queens)], range(board.size)):
        if not any(attack(board, square, queen) for queen in queens):
            yield from plain_solutions(board, (*queens, square))


@cache
def boards(rules):
    """Boards and their solutions. Squares are struck until one, two or three are left."""
    chance, found = Random(rules), []
    size = {"queens": 8, "regions": 7, "toroidal": 7, "superqueens": 10}[rules]
    for number in range(9):
        if rules == "regions" or not number:
            empty = random_board(chance, rules, size)
            every = list(plain_solutions(empty))
        left, struck = every, set()
        while len(left) > 1 + number % 3:
            kept, lost = chance.sample(left, 2)
            struck.add(chance.choice(sorted({*lost} - {*kept})))
            left = [each for each in left if struck.isdisjoint(each)]
        if left:
            found.append((Board(size, (), struck, rules=rules, regions=empty.regions), left))
    return found


@pytest.mark.parametrize("rules", ["queens", "regions", "toroidal", "superqueens"])
def test_no_step_strikes_a_square_of_any_solution(rules):
    kinds = set()
    for board, solutions in boards(rules):
        player, chain = Player(board), hints(board)
        for step in chain:
            assert set(step.struck) <= player.open
            assert all(set(step.struck).isdisjoint(each) for each in solutions)
            assert step.queen is None or all(step.queen in each for each in solutions)
            player.take(step)
            kinds.add(step.kind)
        if len(solutions) == 1:
            assert tuple(sorted(player.queens)) == solutions[0]
        else:
            assert str(chain[-1]) == "Only trial and error is left: there are several solutions."
        assert hint(board) == chain[0]
    assert {"forced", "lookahead", "trial"} <= kinds


def test_each_step_is_the_easiest_and_its_sentence_is_true():
    puzzles = [next(generate("regions", 7, level="hard", seed=seed)) for seed in (1, 2)]
    puzzles += [board for rules in ("queens", "regions") for board, _ in boards(rules)[:4]]
    seen = set()
    for puzzle in puzzles:
        player = Player(puzzle)
        for step in hints(puzzle):
            assert player.easiest_kind() == (step.kind if step.kind in KINDS[:4] else None)
            if step.kind != "trial":
                player.verify(step)
            player.take(step)
            seen.add(step.kind)
    assert seen == set(KINDS)


@pytest.mark.parametrize("family", ["puzzle", "regions"])
@pytest.mark.parametrize(
    ("level", "hardest"), [("easy", KINDS[:2]), ("medium", ["crowding"]), ("hard", KINDS[3:])]
)
def test_a_level_is_the_hardest_kind_of_step(family, level, hardest):
    puzzle = next(generate(family, 7, level=level, seed=3))
    assert level_of(puzzle) == level
    assert max((step.kind for step in hints(puzzle)), key=KINDS.index) in hardest


@pytest.mark.parametrize(
    ("queens", "struck", "blamed", "words"),
    [
        ([(0, 2), (1, 1)], [], [(0, 2), (1, 1)], "attack each other by touching at a corner"),
        ([(0, 0), (2, 1)], [], [(0, 0), (2, 1)], "attack each other within region A"),
        ([(0, 2)], [(0, 2)], [(0, 2)], "stands on a struck square"),
        ([(0, 2), (4, 4)], [], [(4, 4)], "in row 5, column 5, leads to no solution"),
        ([(0, 2), (4, 4)], [(1, 0)], [(4, 4)], "leads to no solution"),
        ([(0, 2)], [(0, 0), (1, 0)], [(1, 0)], "needed in row 2, column 1, but that square is"),
    ],
)
def test_a_mistake_comes_first(queens, struck, blamed, words):
    (step,) = hints(Board(5, queens, struck, regions=ROWS))
    assert (step.kind, list(step.squares)) == ("mistake", blamed)
    assert words in step.sentence


def test_queens_that_are_wrong_only_together():
    step = hint(Board(8, [(0, 0), (1, 2)]), chess=True)
    assert step.sentence.startswith("The queens on a8 and c7 together lead to no solution.")


def test_boards_that_need_no_step_or_take_none():
    assert hint(Board(5, SOLUTION, regions=ROWS)) is None
    assert (hint(3).kind, hint(3).sentence) == ("impossible", "This puzzle has no solution.")
    assert hint(1, base=0).sentence.endswith("goes in row 0, column 0.")
    with pytest.raises(QueenlyError, match="up to 32"):
        hint(33)


def test_the_public_levels_are_reasoned_out(shared):
    levels = json.loads((shared / "data" / "region-levels.json").read_text())
    seen = Counter()
    for level in levels[::4]:
        if level["solutions"] == 1:
            board = Board(len(level["rows"]), regions=level["rows"])
            player = Player(board)
            for step in hints(board):
                if step.kind != "trial":
                    player.verify(step)
                player.take(step)
                seen[step.kind] += 1
            assert len(player.queens) == board.size
    assert min(seen["group"], seen["lookahead"]) > seen["trial"]
