from collections.abc import Sequence

class Stopped(Exception): ...

class Stop:
    def __init__(self) -> None: ...
    def set(self) -> None: ...
    def is_set(self) -> bool: ...

class Puzzle:
    def __init__(self, rows: int, columns: int, allowed: Sequence[int], /) -> None: ...

class Allowance:
    def __init__(
        self,
        *,
        list_bytes: float = ...,
        table_bytes: float = ...,
        longest_list: float = ...,
        sparse: bool | None = None,
        tail: int | None = None,
        shares_rows: bool | None = None,
    ) -> None: ...

class Plan:
    sparse: bool
    tail: int
    shares_rows: bool

class Rehearsal:
    seconds: float
    checksum: int

class Round:
    def count(self, first_step: int, end_step: int, stop: Stop, /) -> list[int]: ...

class Block:
    def __init__(
        self,
        puzzle: Puzzle,
        weighted: bool,
        even_halves: Sequence[int],
        kernel: str,
        /,
        allowance: Allowance | None = None,
    ) -> None: ...
    def plan(self) -> Plan: ...
    def rehearse(self, odd_half: int, members: Sequence[int], stop: Stop, /) -> Rehearsal: ...
    def round(self, odd_half: int, members: Sequence[int], /) -> Round: ...
    def free_idle_workspaces(self) -> int: ...

class Necklaces:
    def __init__(
        self,
        size: int,
        light_queens: int,
        weighted: bool,
        kernel: str,
        /,
        allowance: Allowance | None = None,
    ) -> None: ...
    def plan(self) -> Plan: ...
    def rehearse(self, odd_half: int, even_halves: Sequence[int], stop: Stop, /) -> Rehearsal: ...
    def round(
        self, odd_half: int, even_halves: Sequence[int], /, part: int = 0, parts: int = 1
    ) -> Round: ...
    def free_idle_workspaces(self) -> int: ...

def kernels() -> list[str]: ...
def count_plainly(
    puzzle: Puzzle, weighted: bool, even_half: int, odd_half: int, stop: Stop, /
) -> int: ...
def count_half_turn(size: int, stop: Stop, /) -> int: ...
def count_quarter_turn(size: int, stop: Stop, /) -> int: ...
