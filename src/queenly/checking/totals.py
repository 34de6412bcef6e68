"""The numbers that stand outside the boards, and whether each is explained.

A number is explained if it is the size, the right total, a board's serial number, or a known
measure of effort. Words that are not known here can only lead to doubt.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from queenly.notation.records import Aside
from queenly.notation.spelling import FIGURE, THOUSANDS

_NUMBER = rf"({THOUSANDS}(?![0-9])|[0-9]{{1,60}})(?:\.0+\b)?"
_AMOUNT = r"(?<![0-9])[0-9]++(?:[.,][0-9]++)*+"
_MEASURE = (
    r"(?:nodes?|steps?|(?:recursive )?calls?|backtracks?|iterations?|tries|attempts?|checks"
    r"|comparisons|moves|restarts?|generations?|conflicts?|(?:milli|micro|nano)?seconds?|minutes?)"
)
# The long patterns are left for `re` to compile at their first use, which most commands never make.
_EFFORT = rf"""(?x)
         {_AMOUNT}\ ?(?:{_MEASURE.replace(" ", "[ ]")}|[mμun]?s|secs?|min|[km]i?b)\b(?!['-])
       | exit\ code\ 0\b | \b(?:tried|visited|explored|checked|examined|took)[\s:=]{{1,9}}{_AMOUNT}
       | \b(?:{_MEASURE.replace(" ", "[ ]")}|(?:run)?time|elapsed|fitness|seed)
         (?:\ (?!solution|found)[a-z()]{{1,15}}){{0,2}} [\s:=]{{1,20}} {_AMOUNT} (?!\ ?[^\W\d])
"""
_NO_COUNT = re.compile(rf"({THOUSANDS}(?!\.?[0-9]))|{FIGURE}|\b0[.,][0-9]+")
_SIZE = re.compile(
    r"(?<![0-9])([0-9]{1,9})(?: ?[x×*] ?\1\b|[- ]?queens?\b)"
    r"|(?:\b(?:n|size(?: of)?|for)\b *[=:]? *|(?<=\w)\()([0-9]{1,9})(?![\w-]| ?[x×*]| queen)"
)

# The words around a total must all be known: "Homework 3 solutions" states none.
_KIND = r"(?:unique|distinct|fundamental|different|valid|possible|total)"
_THING = r"(?:solution|way|model)"
_LEAD = r"(?:found|are|is|was|were|has|have|(?<![0-9]\ )of|total|all|exactly|only|got|printed|and)"
_FILLER = (
    rf"(?:{_KIND}|{_THING}s?|number|num|no|count|of|found|for|to|on|in|with|an?|the|is|are|was"
    r"|board|chessboard|problem|puzzle|n-queens)"
)
_TOTAL = rf"""(?x)
    # Found 92 distinct solutions
    (?:^|[^\w\ .,#/-]|[.,]\ |\b{_LEAD}\ )\ *{_NUMBER}\ +(?:{_KIND}\ +)*{_THING}(?:s|\(s\))?
      (?!\w|\W*[0-9]+\W*$|\ (?:tried|checked|tested|examined|explored))
    # The number of solutions found is 92
    | (?:^|[,;.!?]\ |(?:\bn|size|queens):\ )\W*(?:{_FILLER}\W+){{0,4}}
      (?:{_THING}(?:s|\(s\))|total|count)(?:\W+{_FILLER}){{0,8}}\W+{_NUMBER}
      (?=[^\w+]*$|\ *[,;(]|\.\ |\ in\b)
"""
_OF_CLASSES = re.compile(r"unique|distinct|fundamental|different|symmetr|rotation")
_LONGEST_PHRASE = 500
_SMALL = 20  # A title may hold a number below this by chance, as in "Homework 4".


class Number(NamedTuple):
    """A number in a line's words, which is not a size by its own wording, nor an effort."""

    value: int
    aside: Aside
    boards: int  # So many came before it.
    label: str  # The words right beside it.
    wording: tuple[str, int]  # Its line without the digits, and its place among the line's numbers.
    is_total: bool  # A known phrase says so.
    sizes: frozenset[int]  # Those that its line names.


def numbers_in(aside: Aside, boards: int) -> Iterator[Number]:
    text = re.sub(_EFFORT, ";", aside.words.lower().replace("_", " "))
    text = _NO_COUNT.sub(lambda found: found[1] or " ", text)
    sizes = frozenset(int(one or other) for one, other in _SIZE.findall(text))
    text = " ".join(_SIZE.sub(" ", text).split())
    totals = {"".join(found) for found in re.findall(_TOTAL, text[:_LONGEST_PHRASE])}
    parts = re.split(_NUMBER, text)
    wording = "0".join(parts[::2])
    for at in range(1, len(parts), 2):
        label = re.split("[:?>=] ", parts[at - 1])[-1] + "0" + parts[at + 1]
        value, is_total = int(re.sub("[.,]", "", parts[at])), parts[at] in totals
        label = re.sub(r"s\b", "", label)  # 1 solution, 2 solutions.
        yield Number(value, aside, boards, label, (wording, at), is_total, sizes)


class Totals(NamedTuple):
    """What an output's numbers come to, beside the true total."""

    is_stated: bool
    wrong: list[Number]  # In known phrases.
    unexplained: list[Number]


def judge_totals(
    numbers: Sequence[Number], boards: int, size: int, total: int, other_total: int | None
) -> Totals:
    """`other_total` is of all solutions if `total` is of classes, and the other way round."""
    values = defaultdict(set)
    for number in numbers:
        values[number.wording].add(number.value)
    last = {number.wording: number for number in numbers}
    with_size = {number.aside.line for number in numbers if number.value == size}
    right, wrong, unexplained = list[Number](), list[Number](), list[Number]()
    for number in _without_serials(numbers, boards):
        # Of a running count only the last is a total, and of a table only the row of this size.
        is_beside_size = number.aside.line in with_size and number.value != size
        is_chosen = size in number.sizes or is_beside_size
        is_last = number.is_total and last[number.wording] is number
        is_alone = is_last or values[number.wording] <= {number.value, size}
        is_meant = is_chosen or (is_alone and not number.sizes)
        is_fair = other_total and (other_total > total or _OF_CLASSES.search(number.wording[0]))
        if is_fair and total != number.value == other_total:
            continue
        if is_meant and number.value == total:
            right.append(number)
        elif is_meant and number.is_total:
            may_be_a_title = number.value == size and not number.boards
            (unexplained if may_be_a_title else wrong).append(number)
        elif number.value != size or number.boards == boards > 0:  # There it may be a total.
            unexplained.append(number)
    if right:
        others = (one for one in unexplained if one.value not in (size, total))
        unexplained = [] if right[-1].is_total else [n for n in others if _is_rival(n, right[-1])]
    return Totals(bool(right), wrong, unexplained)


def _is_rival(number: Number, right: Number) -> bool:
    """Whether it may be the real total, as in "expected 92, got 88" and after "Homework 4"."""
    if number.aside.line == right.aside.line:
        return right.value / 2 <= number.value <= 2 * right.value
    may_be_a_title = right.value < _SMALL and not right.boards
    return may_be_a_title and number.aside.line > right.aside.line and number.value < 5 * _SMALL


def _without_serials(numbers: Sequence[Number], boards: int) -> Iterator[Number]:
    """A serial number keeps step with the boards, from 0 or from 1, in the same words each time."""
    in_step = defaultdict(set)
    for number in numbers:
        in_step[number.label, number.value - number.boards].add(number.value)
    for number in numbers:
        fellows = in_step[number.label, number.value - number.boards]
        is_label = boards == 1 or number.aside.words != number.aside.text  # Or on a board's line.
        is_in_step = number.value - number.boards in (0, 1) and not number.is_total
        is_counted = len(fellows) > 1 or (is_label and is_in_step)
        is_last_total = number.is_total and number.boards == boards
        if not is_counted or is_last_total or number.value >= boards + (0 not in fellows):
            yield number
