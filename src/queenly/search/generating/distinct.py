"""A batch of puzzles with no two alike, which ends with an error and never hangs."""

from collections.abc import Callable, Hashable, Iterator

from queenly.board import Board
from queenly.errors import QueenlyError


def distinct(
    attempt: Callable[[], Board | None],
    key: Callable[[Board], Hashable],
    patience: int,
    what: str,
    more_advice: str = "",
) -> Iterator[Board]:
    """The puzzles that `attempt` makes, one for each `key`.

    After `patience` tries in a row with no new one, an error says that there are too few of `what`.
    """
    seen: set[Hashable] = set()
    failures = 0
    while failures < patience:
        failures += 1
        if (puzzle := attempt()) and (its_key := key(puzzle)) not in seen:
            seen.add(its_key)
            failures = 0
            yield puzzle
    found = f"only {len(seen):,}, not counting mirror images" if seen else "none"
    advice = "Try fewer, a larger size" if seen else "Try a larger size"
    raise QueenlyError(
        f"there are too few {what}: the search found {found}. {advice} or another level"
        + more_advice
        + "."
    )
