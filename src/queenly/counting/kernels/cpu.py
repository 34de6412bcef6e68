"""The kernels that run on the CPU: the native joins, and a second opinion on them."""

from queenly.counting.division import Division
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.kernels.base import Counter, Kernel
from queenly.counting.kernels.budget import Budget, least_bytes
from queenly.counting.kernels.counters import JoinedHalves, JoinedNecklaces
from queenly.counting.kernels.plain import PlainHalves, PlainNecklaces


class NativeKernel(Kernel):
    """The filtered join, in one instruction set."""

    def __init__(self, name: str) -> None:
        self.name = name

    def counters(
        self, division: Division, threads: int, processes: int = 1
    ) -> list[Counter[Division]]:
        budget = Budget.of(division, threads, processes)
        if isinstance(division, Necklaces):
            return [JoinedNecklaces(division, self.name, budget)] * threads
        assert isinstance(division, Halves)
        return [JoinedHalves(division, self.name, budget)] * threads

    def memory(self, division: Division) -> int:
        return least_bytes(division)


class PlainKernel(Kernel):
    """A second opinion where the CPU runs only one kernel."""

    name = "plain"

    def counters(
        self, division: Division, threads: int, processes: int = 1
    ) -> list[Counter[Division]]:
        if isinstance(division, Necklaces):
            return [PlainNecklaces(division, self.name)] * threads
        assert isinstance(division, Halves)
        return [PlainHalves(division, self.name)] * threads

    def memory(self, division: Division) -> int:
        return least_bytes(division)
