"""Every token ends somewhere: the boards change with it, or a message says so."""

import os
import random
import re

import pytest
from notation.kinds import KINDS
from notation.test_kinds import outcome

from queenly import Board, grade, solutions

pytestmark = pytest.mark.filterwarnings("ignore::queenly.QueenlyWarning")
TRIES = 2 * int(os.environ.get("QUEENLY_FUZZ", "1"))
RIGHT = list(solutions(6))
WRONG = [Board.from_columns([(c + 1) % 6 for c in board.columns()]) for board in RIGHT]


# One more number is a time after "time:", and a serial number before a FEN.
@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"labels with a time", "fen"}))
def test_a_token_cut_from_a_board_or_put_in_it(kind):
    chance, text, other = random.Random(kind), KINDS[kind](RIGHT), KINDS[kind](WRONG)
    tokens = (re.finditer(r"[0-9]+|[Tt]rue|[Ff]alse|\S", one) for one in (text, other))
    own = [token for token, moved in zip(*tokens, strict=False) if token[0] != moved[0]]
    own = [token for token in own if token[0] not in "+-|:/\\#v"]  # Those are syntax.
    usual = outcome(text)
    for token in chance.sample(own, TRIES if len(own) > TRIES else len(own)):
        start, end = token.span()
        for put in ("", f"{token[0]} {token[0]}", f"{token[0]} 5"):
            spoilt = text[:start] + put + text[end:]
            is_told = outcome(spoilt) != usual or not grade(spoilt.encode(), 6)
            assert is_told, spoilt[max(0, start - 30) : end + 30]


@pytest.mark.parametrize("kind", KINDS)
def test_a_listing_with_anything_more_does_not_pass(kind):
    """A wrong board in any notation, on lines of its own or run into another, or a number."""
    chance, lines = random.Random(kind), KINDS[kind](RIGHT).split("\n")
    assert grade("\n".join(lines).encode(), 6)
    for _ in range(TRIES):
        more = KINDS[chance.choice([kind, chance.choice([*KINDS])])]([chance.choice(WRONG)])
        has_remarks = "remark" in lines[0]  # Which may hold any number.
        more = chance.choice([more, more, *["Anzahl: 57"] * (not has_remarks)]).strip("\n")
        at, joint = chance.randrange(len(lines)), chance.choice(["\n", "\n", "  "])
        spoilt = "\n".join([*lines[:at], more + joint + lines[at], *lines[at + 1 :]])
        assert not grade(spoilt.encode(), 6), (more, joint, lines[at])
