"""The filtered join on NVIDIA cards. Nothing imports this until a count may want a card.

docs/counting.md explains the method and its words. These files add a few of their own:

card    one GPU. Only cards.py touches CuPy.
member  one even half of a block
call    some members that are counted together, beside one odd half
role    one colour's part in a section's joins: its queens, and whether it tallies or probes
plan    how a role is joined: a mode and a depth
family  the members that share the rows of their prefixes, and so their filters
bundle  the members of a family that one thread block walks past its tile
module  one file of source/, compiled with one choice of options
"""

from queenly.counting.division import Division
from queenly.counting.division.chunks import Chunk
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import Necklaces
from queenly.counting.kernels.base import Counter, Kernel
from queenly.counting.kernels.cuda.cards import Card
from queenly.counting.kernels.cuda.counter import CardCounter
from queenly.counting.kernels.cuda.halves import HalvesCounter
from queenly.counting.kernels.cuda.necklaces import NecklacesCounter

COUNTERS: dict[type[Division], type[CardCounter]] = {
    Halves: HalvesCounter,
    Chunk: HalvesCounter,
    Necklaces: NecklacesCounter,
}
"""A card's counter for each kind of division."""


class CudaKernel(Kernel):
    """The kernel "cuda", which has one counter for each card."""

    name = "cuda"
    necklaces_from = 24  # Below that, much of a card's time is outside the joins already.

    def __init__(self, cards: list[Card], cpu: Kernel) -> None:
        self.cards, self._cpu = cards, cpu

    def counters(
        self, division: Division, threads: int, processes: int = 1
    ) -> list[Counter[Division]]:
        return [COUNTERS[type(division)](division, card, self._cpu, threads) for card in self.cards]

    def memory(self, division: Division) -> int:
        return self._cpu.memory(division)  # For what a card hands over, and for checking it.
