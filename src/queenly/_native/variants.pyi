from collections.abc import Sequence

class Stop:
    def set(self) -> None: ...

# A call whose `stop` is set raises an error.
class Cases:
    # `through` and `families` are those of `Lines` in native/variants/lines.h. Each of the `given`
    # cases is its open squares, as little-endian bits, and the number of queens to put on them.
    # They are divided into about `wanted` smaller ones.
    def __init__(
        self,
        through: Sequence[Sequence[int]],
        families: int,
        given: Sequence[tuple[bytes, int]],
        wanted: int,
        /,
    ) -> None: ...
    # About how many steps of work the count is, or any number past `most`.
    def estimate_steps(self, most: float, /) -> float: ...
    # For each smaller case, the number of the given one that it came from.
    def origins(self) -> list[int]: ...
    # A case's count, or if that is at least `enough`, any number that is too.
    def count(self, number: int, enough: int, stop: Stop, /) -> int: ...
