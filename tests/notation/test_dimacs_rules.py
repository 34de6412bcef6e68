"""Formulas under every set of rules, against a real SAT solver."""

import random
from math import isqrt

import pytest
from plain_rules import brute_force, random_board
from pysat.formula import CNF
from pysat.solvers import Solver

from queenly import Board, QueenlyError
from queenly.board import RULE_NAMES
from queenly.notation.formats import dimacs


def formula(board, place=None):
    return "".join(dimacs.write(board, place))


def read_back(text, rules=None):
    _comment, header, *clauses = text.splitlines()
    return dimacs.read_formula(header, iter(clauses), rules)


def models(text, size):
    """The queens of every model, with no model left out for having the same queens."""
    cnf, header = CNF(from_string=text), text.splitlines()[1]
    assert header == f"p cnf {cnf.nv} {len(cnf.clauses)}"
    assert cnf.nv == size * size or isqrt(cnf.nv) ** 2 != cnf.nv
    with Solver(bootstrap_with=cnf) as solver:
        return sorted(
            tuple(divmod(one - 1, size) for one in model if 0 < one <= size * size)
            for model in solver.enum_models()
        )


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_a_solver_finds_just_the_solutions(rules):
    chance, found = random.Random(rules), 0
    for _ in range(60):
        size = chance.choice([1, 2, 3, 4, 5, 5, 6])
        board = random_board(chance, rules, size, chance.choice([0, 0, 1]), chance.randint(0, size))
        place = chance.choice([None, chance.randint(0, size + 1)])
        expected = brute_force(board, place)
        assert models(formula(board, place), size) == expected
        assert read_back(formula(board), rules) == board
        found += len(expected)
    assert found > 100


@pytest.mark.parametrize(
    ("rules", "size", "count"), [("toroidal", 11, 88), ("superqueens", 11, 44)]
)
def test_a_solver_finds_the_published_count(rules, size, count):
    assert len(models(formula(Board(size, rules=rules)), size)) == count


@pytest.mark.parametrize("rules", RULE_NAMES[1:])
def test_other_rules_are_never_read_as_the_classic_ones(rules):
    with pytest.raises(QueenlyError, match="name them with rules="):
        read_back(formula(random_board(random.Random(0), rules, 5)))


def test_a_formula_for_fewer_queens_is_no_board():
    with pytest.raises(QueenlyError, match="square number of variables"):
        read_back(formula(Board(5), place=3))
