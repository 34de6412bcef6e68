"""Every solution of a board, in order."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, count
from typing import NoReturn

from queenly._native import search as native
from queenly.board import (
    Board,
    Boards,
    as_board,
    checked_place,
    is_classic,
    is_empty,
    require_classic,
)
from queenly.errors import QueenlyError, one_of
from queenly.search import general
from queenly.search.bounds import blocked_queen as blocked_queen
from queenly.search.bounds import is_hopeless as is_hopeless
from queenly.search.bounds import is_ruled_out
from queenly.search.general import LineSearch, ManyBoards
from queenly.search.limited import count_up_to
from queenly.search.shortage import find_shortage, is_heavily_blocked
from queenly.search.solving import deadline

MAX_LISTED_ROWS = 1024
ALWAYS_COUNTED_SIZE = 32  # `count` takes any board up to this size, however long that lasts.
ALWAYS_COUNTED_ROWS = 20
MAX_COUNTED_ROWS = 64
ALWAYS_TALLIED_SIZE = 17
MAX_QUICK_EMPTY_SIZE = 41  # The largest whose first solution was seen to come in seconds.

# A larger search may take a moment or an age, so it gets a trial. That is measured in beats of work
# and not in time, so that every machine refuses the same boards. A pace is the share of the search
# done in the trial's second half.
TRIAL_BEATS = 50  # Under half a second on an open board.
COUNT_PACE = 5e-5  # Ends within hours.
TALLY_PACE = 2e-3  # Ends within a minute or two.
SLOW_BEATS = 300  # A few seconds.
FEW_SOLUTIONS = 200_000  # An open board shows that it has more within the trial.


def solutions(
    target: int | Board,
    *,
    unique: bool = False,
    by: str = "row",
    place: int | None = None,
    timeout: float | None = None,
) -> Iterator[Board]:
    """Every solution of a size or a board, lazily, in lexicographic order of their columns.

    `by="column"` fills column by column instead. `unique` keeps the first solution of each class
    under rotation and reflection, and needs an empty board. With `place`, a solution has that many
    queens, the given ones included, and an empty row sorts after every column. Once `timeout`
    seconds have passed since this call, the iterator raises `TimeoutError` and searches no more.
    """
    found = any_batches(as_board(target), unique, by, place=place, timeout=timeout)
    return chain.from_iterable(found)


def quick_solutions(
    board: Board, unique: bool, by: str, place: int | None = None
) -> Iterator[Board]:
    """Every solution in order, but with a `TimeoutError` as soon as they prove slow to find."""

    def give_up() -> NoReturn:
        raise TimeoutError("the first solutions in order are out of reach")

    _check_order(board, unique, by)
    if not is_classic(board, place):
        if board.size > general.MAX_SIZE and not is_ruled_out(board, checked_place(board, place)):
            give_up()
    elif _free_rows(board) > (MAX_QUICK_EMPTY_SIZE if is_empty(board) else MAX_LISTED_ROWS):
        give_up()
    return chain.from_iterable(any_batches(board, unique, by, give_up, place))


def any_batches(
    board: Board,
    unique: bool = False,
    by: str = "row",
    when_slow: Callable[[], object] = lambda: None,
    place: int | None = None,
    timeout: float | None = None,
) -> Iterator[ManyBoards]:
    """Every solution in order, under any rules, many at a time.

    `when_slow` is called once, when the waits between batches add up to some seconds of work.
    """
    place, beats = checked_place(board, place), count(1)
    check_time = deadline(timeout, "there may be solutions that were not listed")

    def beat() -> None:
        check_time()
        if next(beats) == SLOW_BEATS:
            when_slow()

    def in_time(found: Iterator[ManyBoards]) -> Iterator[ManyBoards]:
        for batch in found:
            yield batch
            check_time()  # A batch that comes quickly has no beat.

    if is_classic(board, place):
        return in_time(batches(board, unique, by, beat))
    _check_order(board, unique, by)
    return in_time(LineSearch(board, place).batches(unique, by, lambda _share_done: beat()))


def batches(
    board: Board,
    unique: bool = False,
    by: str = "row",
    beat: Callable[[], object] = lambda: None,
) -> Iterator[Boards]:
    """Every solution of a classic board in order, many at a time. Other rules are refused."""
    _check_order(board, unique, by)
    position = _legal_position(board, MAX_LISTED_ROWS, "list")
    if position is None:
        return iter(())
    return _drain(native.Listing(position, bool(unique), by == "column"), board.size, beat)


def count_by_search(
    board: Board, progress: Callable[[float], object] | None = None, place: int | None = None
) -> int:
    """The number of solutions, found by visiting each. Refuses a board with too many free rows."""
    if is_classic(board, place):
        total = _count_classic(board, progress)
    else:
        total = LineSearch(board, checked_place(board, place)).count(beat=progress)
    if progress:
        progress(1.0)
    return total


def tally(board: Board, place: int | None = None) -> bytes:
    """How many solutions use each square, row after row, as 64-bit numbers."""
    if is_classic(board, place):
        return _tally_classic(board)
    refusal = QueenlyError(
        "a heat map would take too long: it visits every solution, so it needs a smaller board, "
        "or fewer open squares."
    )
    return LineSearch(board, checked_place(board, place)).tally(_trial(TALLY_PACE, refusal))


def _count_classic(board: Board, progress: Callable[[float], object] | None) -> int:
    is_on_trial = board.size > ALWAYS_COUNTED_SIZE and _free_rows(board) > ALWAYS_COUNTED_ROWS
    reason = (
        f"past {ALWAYS_COUNTED_ROWS}, the search can count only boards that leave few squares open"
    )
    trial = _trial(COUNT_PACE if is_on_trial else None, _refusal(board, reason))

    def beat(share_done: float) -> None:
        trial(share_done)
        if progress:
            progress(share_done)

    if _free_rows(board) > MAX_COUNTED_ROWS:
        return _count_if_few(board)
    position = _legal_position(board, MAX_COUNTED_ROWS, "count")
    return 0 if position is None else native.Listing(position, False, False).count(beat)


def _tally_classic(board: Board) -> bytes:
    position = _legal_position(board, MAX_LISTED_ROWS, "visit")
    if position is None:
        return bytes(8 * board.size**2)
    reason = (
        "a heat map would take too long: it visits every solution, so it needs a size of at most "
        f"{ALWAYS_TALLIED_SIZE}, or fewer open squares"
    )
    pace = TALLY_PACE if board.size > ALWAYS_TALLIED_SIZE else None
    return native.Listing(position, False, False).tally(_trial(pace, _refusal(board, reason)))


def _check_order(board: Board, unique: bool, by: str) -> None:
    one_of(by, ("row", "column"), "by")
    if unique and not is_empty(board):
        raise QueenlyError(
            "unique needs an empty board: "
            + ("a level's regions" if board.regions else "queens and blocked squares")
            + " break symmetry."
        )


def _count_if_few(board: Board) -> int:
    """The count of a large board that structure or scarcity leaves few solutions, or a refusal."""
    beats = count(1)
    refusal = _refusal(
        board,
        f"past {MAX_COUNTED_ROWS}, the search can count only boards whose few solutions it finds "
        "within seconds",
    )

    def beat(_found: int) -> None:
        if next(beats) == SLOW_BEATS:
            raise refusal

    with suppress(TimeoutError):
        if (total := count_up_to(board, FEW_SOLUTIONS, beat=beat)) < FEW_SOLUTIONS:
            return total
    raise refusal


def _drain(listing: native.Listing, size: int, beat: Callable[[], object]) -> Iterator[Boards]:
    # As a generator this can't be entered by two threads at once, nor again after Ctrl-C.
    while batch := listing.next_batch(beat):
        yield Boards(size, batch)


def _trial(pace: float | None, refusal: QueenlyError) -> Callable[[float], None]:
    """A beat that raises `refusal` if the search falls short of this pace."""
    shares: list[float] = []

    def beat(share_done: float) -> None:
        if pace and len(shares) < TRIAL_BEATS:
            shares.append(share_done)
            if len(shares) == TRIAL_BEATS and share_done - shares[TRIAL_BEATS // 2] < pace:
                raise refusal

    return beat


def _legal_position(board: Board, max_rows: int, verb: str) -> native.Position | None:
    """The native form of a classic board, or a refusal if it has over `max_rows` free rows.

    It is `None`, however many are free, if the given queens or a matching rule out a solution.
    """
    require_classic(board, "the search by rows")
    is_in_reach = _free_rows(board) <= max_rows
    if is_in_reach or is_heavily_blocked(board):
        position = native.Position(board, lambda: None)
        if not position.is_legal:
            return None
        if is_heavily_blocked(board) and find_shortage(position):
            return None
        if is_in_reach:
            return position
    elif is_hopeless(board):
        return None
    raise _refusal(board, f"the search can {verb} solutions for at most {max_rows:,}")


def _free_rows(board: Board) -> int:
    return board.size - len(board.queens)


def _refusal(board: Board, reason: str) -> QueenlyError:
    return QueenlyError(
        f"this board of size {board.size:,} has {_free_rows(board):,} free rows, and {reason}."
    )
