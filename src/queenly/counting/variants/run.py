"""One count of any puzzle but the classic one, from start to end."""

from collections.abc import Iterator, Sequence
from itertools import product

from queenly.board import checked_place, is_empty
from queenly.counting.published import mismatch, published_variant_count
from queenly.counting.running.meter import Progress, rising
from queenly.counting.running.run import Outcome
from queenly.counting.variants.layout import Case, Layout, is_torus, layout_of, open_layout
from queenly.counting.variants.nearby import count_nearby
from queenly.counting.variants.request import VariantRequest, too_many_squares
from queenly.counting.variants.summing import MAX_CORE_SECONDS, CaseSum, too_long
from queenly.counting.variants.symmetry import middle_first, reduced, symmetries, unmoved
from queenly.counting.variants.torus import full_torus_cases
from queenly.errors import MachineError
from queenly.search.general import LineSearch
from queenly.search.solving import deadline

# On a larger board few squares lie on an axis, and to divide their cases again costs too much.
MAX_SQUARES_DIVIDED_AGAIN = 32 * 32
FEW = 1000  # The search visits so many solutions of a level in a few milliseconds.


def run_variant(request: VariantRequest, progress: Progress | None = None) -> Outcome:
    report = rising(progress)
    check_time = deadline(request.timeout, "the number of solutions is unknown")

    def tick(share: float) -> None:
        report(share)
        check_time()

    report(0.0)
    total, method = (0, "lines") if request.is_plainly_impossible else _count(request, tick)
    report(1.0)
    threads = request.threads if method == "lines" else 1
    return Outcome(min(total, request.limit or total), method, threads)


def _count(request: VariantRequest, progress: Progress) -> tuple[int, str]:
    """The count, or at least its limit, and the name of the method that found it."""
    board, enough = request.board, request.limit and request.limit * (8 if request.unique else 1)
    if enough and (total := count_nearby(request, enough, progress)) is not None:
        return total, "lines"
    if board.regions and (total := _count_few(request, progress)) is not None:
        return total, "search"
    if is_empty(board) and request.fits_the_counter:
        return _count_empty(request, progress), "lines"
    if layout := None if is_empty(board) else open_layout(board):
        whole = Case(layout.everything, request.queens - len(board.queens))
        return _sum(request, layout, [whole], request.limit, progress), "lines"
    # Too many squares are open for the counter, so only a limit can end a search.
    search = LineSearch(board, checked_place(board, request.queens))
    if enough is None and request.queens > len(board.queens):
        raise too_many_squares(request)
    total = search.count(enough, lambda share: progress(min(share, 0.999)))
    if request.unique and total != enough:
        raise too_many_squares(request)
    return total, "search"


def _count_few(request: VariantRequest, progress: Progress) -> int | None:
    """A level's count up to its limit, or `None` if it has too many solutions to visit each.

    The search sees dead ends in a large level that the counter would take hours to walk.
    """
    search = LineSearch(request.board, checked_place(request.board, request.queens))
    total = search.count(min(request.limit or FEW, FEW), lambda _: progress(0.0))
    return total if total < FEW or total == request.limit else None


def _count_empty(request: VariantRequest, progress: Progress) -> int:
    height, width, queens = request.height, request.width, request.queens
    layout = layout_of(request.rules, height, width, list(product(range(height), range(width))))
    group = symmetries(height, width)
    # A class under symmetry has at most as many placements as there are symmetries.
    enough = request.limit and request.limit * (len(group) if request.unique else 1)
    total = _count_by_symmetry(request, layout, enough, progress)
    if enough is not None and total >= enough:
        return enough
    published = published_variant_count(request.rules.name, height, width, queens)
    if problem := mismatch(total, published):
        raise MachineError(problem)
    if not request.unique:
        return total
    # Burnside's lemma: the classes are the mean number of placements that a symmetry leaves alone.
    for symmetry in group[1:]:
        total += _sum(request, *unmoved(layout, queens, symmetry), None, lambda _: progress(0.0))
    return _exact_share(total, len(group))


def _count_by_symmetry(
    request: VariantRequest, layout: Layout, enough: int | None, progress: Progress
) -> int:
    found, times_each = _symmetric_cases(request, layout)
    cases = []
    for case in found:
        cases.append(case)
        progress(0.0)  # It raises if the time is up.
    total = _sum(request, layout, cases, enough and enough * times_each, progress)
    return enough if enough and total >= enough * times_each else _exact_share(total, times_each)


def _symmetric_cases(request: VariantRequest, layout: Layout) -> tuple[Iterator[Case], int]:
    """The cases of an empty board, and how many times their sum counts each placement."""
    height, width, queens = request.height, request.width, request.queens
    slides = is_torus(request.rules) and queens > 0
    if slides and height == width == queens >= 5 and queens % 2:
        return full_torus_cases(layout, queens), 1
    whole, times_each = Case(layout.everything, queens), 1
    if slides:
        # A torus slides onto itself, so every square is used by equally many placements. To add
        # those up over the squares counts each placement once for each of its queens.
        spared = layout.everything & ~layout.attacked_from(0)
        whole, times_each = Case(spared, queens - 1, weight=height * width), queens
    group = symmetries(height, width, about_corner=slides)
    order = middle_first(height, width, about_corner=slides)
    is_small = height * width <= MAX_SQUARES_DIVIDED_AGAIN
    return reduced(layout, whole, group, order, divides_again=is_small), times_each


def _sum(
    request: VariantRequest,
    layout: Layout,
    cases: Sequence[Case],
    enough: int | None,
    progress: Progress,
) -> int:
    work = CaseSum(layout, cases)
    if request.limit is None and work.core_seconds() > MAX_CORE_SECONDS:
        raise too_long(f"this {request.height:,}×{request.width:,} board")
    return work.total(request.threads, enough, progress)


def _exact_share(total: int, divisor: int) -> int:
    if total % divisor:
        raise MachineError(
            f"WRONG TOTAL: the work adds up to {total}, but symmetry makes it a multiple of "
            f"{divisor}. Trust none of it until the fault is found."
        )
    return total // divisor
