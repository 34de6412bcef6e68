"""One count of any puzzle but the classic one, from start to end."""

from collections.abc import Iterator
from itertools import product

from queenly.board import is_empty
from queenly.counting.published import mismatch, published_variant_count
from queenly.counting.running.meter import Progress, rising
from queenly.counting.running.run import Outcome
from queenly.counting.variants.layout import Case, Layout, is_torus, layout_of
from queenly.counting.variants.request import VariantRequest
from queenly.counting.variants.summing import sum_of
from queenly.counting.variants.symmetry import middle_first, reduced, symmetries, unmoved
from queenly.errors import MachineError
from queenly.search.solving import deadline

# On a larger board few squares lie on an axis, and to divide their cases again costs too much.
MAX_SQUARES_DIVIDED_AGAIN = 32 * 32


def run_variant(request: VariantRequest, progress: Progress | None = None) -> Outcome:
    report = rising(progress)
    check_time = deadline(request.timeout, "the number of solutions is unknown")

    def tick(share: float) -> None:
        report(share)
        check_time()

    tick(0.0)
    if request.is_plainly_impossible:
        total = 0
    elif is_empty(request.board):
        total = _count_empty(request, tick)
    else:
        total = _count_constrained(request, tick)
    report(1.0)
    return Outcome(min(total, request.limit or total), "lines", request.threads)


def _count_constrained(request: VariantRequest, progress: Progress) -> int:
    board = request.board
    if board.conflict_count() or any(queen in board.blocked for queen in board.queens):
        return 0
    closed = {*board.blocked, *board.queens, *(board.attacked() if board.queens else ())}
    squares = [each for each in product(range(board.size), repeat=2) if each not in closed]
    layout = layout_of(request.rules, board.size, board.size, squares)
    whole = Case(layout.everything, request.queens - len(board.queens))
    return sum_of(layout, [whole], request.threads, request.limit, progress)


def _count_empty(request: VariantRequest, progress: Progress) -> int:
    height, width, queens = request.height, request.width, request.queens
    layout = layout_of(request.rules, height, width, list(product(range(height), range(width))))
    group = symmetries(height, width)
    # A class under symmetry has at most as many placements as there are symmetries.
    enough = request.limit and request.limit * (len(group) if request.unique else 1)
    total = _count_all(request, layout, enough, progress)
    if enough is not None and total >= enough:
        return enough
    published = published_variant_count(request.rules.name, height, width, queens)
    if problem := mismatch(total, published):
        raise MachineError(problem)
    if not request.unique:
        return total
    # Burnside's lemma: the classes are the mean number of placements that a symmetry leaves alone.
    for symmetry in group[1:]:
        folded, cases = unmoved(layout, queens, symmetry)
        total += sum_of(folded, cases, request.threads, None, lambda _: progress(0.0))
    return _exact_share(total, len(group))


def _count_all(
    request: VariantRequest, layout: Layout, enough: int | None, progress: Progress
) -> int:
    height, width, queens = request.height, request.width, request.queens
    slides = is_torus(request.rules) and queens > 0
    whole, times_each = Case(layout.everything, queens), 1
    if slides:
        # A torus slides onto itself, so every square is used by equally many placements. To add
        # those up over the squares counts each placement once for each of its queens.
        spared = layout.everything & ~layout.attacked_from(0)
        whole, times_each = Case(spared, queens - 1, weight=height * width), queens

    def cases() -> Iterator[Case]:
        group = symmetries(height, width, about_corner=slides)
        order = middle_first(height, width, about_corner=slides)
        is_small = height * width <= MAX_SQUARES_DIVIDED_AGAIN
        for case in reduced(layout, whole, group, order, divides_again=is_small):
            progress(0.0)  # It tells the time.
            yield case

    total = sum_of(layout, list(cases()), request.threads, enough and enough * times_each, progress)
    return enough if enough and total >= enough * times_each else _exact_share(total, times_each)


def _exact_share(total: int, divisor: int) -> int:
    if total % divisor:
        raise MachineError(
            f"WRONG TOTAL: the work adds up to {total}, but symmetry makes it a multiple of "
            f"{divisor}. Trust none of it until the fault is found."
        )
    return total // divisor
