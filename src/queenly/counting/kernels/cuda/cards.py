"""The cards, through CuPy, which compiles source/ when it is first needed and keeps it on disk."""

import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, cached_property, partial
from importlib.resources import files
from itertools import cycle, product
from math import prod
from time import monotonic
from typing import Any, NamedTuple

import cupy  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np

from queenly._native.counting import Stop, Stopped
from queenly.errors import QueenlyError, note
from queenly.threads import run_tasks

LEAST_CAPABILITY = (7, 5)
# An older CuPy's sort gives wrong data, and no error, if its workspace does not fit on the card.
LEAST_CUPY = "14.1.0"
NVRTC_OPTIONS = ("-std=c++17",)
COMPILING_SECONDS = 1  # Loading every module from CuPy's cache takes less.

# A watchdog ends all of a process's work on every card if one launch takes a few seconds (two, on
# Windows). So on such a card a launch gets this many cycles of each multiprocessor: a tenth of a
# second at 1 GHz, which leaves room for an estimate of a block's cycles that is ten times too low.
WATCHED_LAUNCH_CYCLES = 10**8

Array = Any  # An array in the card's memory.
Grid = tuple[int, ...]


class Module(NamedTuple):
    """One file of source/, with the values of its macros."""

    file: str
    options: tuple[tuple[str, object], ...] = ()

    @property
    def source(self) -> str:
        folder = files(__package__) / "source"
        defines = "".join(f"#define {name} {value}\n" for name, value in self.options)
        parts = ("common.cuh", f"{self.file}.cu")
        return defines + "".join((folder / part).read_text(encoding="utf-8") for part in parts)


class Card:
    """One GPU. Use its arrays and its launches only within `held`."""

    xp = cupy
    threads = 512  # The threads of one thread block of a join.

    def __init__(self, number: int) -> None:
        self.number = number
        properties, device = cupy.cuda.runtime.getDeviceProperties(number), cupy.cuda.Device(number)
        self.name: str = properties["name"].decode()
        self.capability: tuple[int, int] = properties["major"], properties["minor"]
        self.total_bytes: int = properties["totalGlobalMem"]
        attributes = device.attributes
        self.shared_bytes: int = attributes["MaxSharedMemoryPerBlockOptin"]
        self.has_watchdog = bool(attributes["KernelExecTimeout"])
        self._multiprocessors: int = attributes["MultiProcessorCount"]
        self._queued_cycles = 0.0  # Of each multiprocessor, since the card was last waited for.
        # Unlike its number, this is the same whichever cards a process may see.
        self.label = f"{self.name} at {device.pci_bus_id} on {socket.gethostname()}"
        self.lock = threading.RLock()
        self._modules: dict[Module, Any] = {}
        self._functions: dict[tuple[Module, str], Any] = {}

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other threads off the card, and make it this thread's current one."""
        with self.lock:
            self._select()
            yield

    def free_bytes(self) -> int:
        """The card's free memory, once CuPy's pool has given back what it does not use."""
        self.free_unused()
        free, _ = cupy.cuda.runtime.memGetInfo()
        return int(free)

    def free_unused(self) -> None:
        cupy.get_default_memory_pool().free_all_blocks()

    def upload(self, array: np.ndarray) -> Array:
        return cupy.asarray(np.ascontiguousarray(array))

    def next_stream(self) -> AbstractContextManager[object]:
        return next(self._streams)

    def synchronize(self) -> None:
        cupy.cuda.runtime.deviceSynchronize()
        self._queued_cycles = 0

    def launch(
        self,
        module: Module,
        name: str,
        grid: Grid,
        threads: int,
        arguments: Iterable[object],
        *,
        cycles: float,
        shared: int = 0,
    ) -> None:
        """Run a kernel. `cycles` is a generous estimate of one thread block's time.

        Among the arguments, an int is a C int, an array or None is a pointer, and a tuple is a
        struct whose fields are all pointers or u64. The kernel gets a `GridPlace` before them.
        """
        function, values = self._function(module, name), list(map(_argument, arguments))
        most = prod(grid)
        if self.has_watchdog:
            most = self._multiprocessors * max(1, int(WATCHED_LAUNCH_CYCLES / cycles))
        for corner, sides in _boxes((*grid, 1, 1)[:3], most):
            # Windows may submit queued launches together, and its watchdog then times them as one.
            more = cycles * prod(sides) / self._multiprocessors
            if self.has_watchdog and self._queued_cycles + more > WATCHED_LAUNCH_CYCLES:
                self.synchronize()
            self._queued_cycles += more
            function(sides, (threads,), (_argument(corner), *values), shared_mem=shared)

    def compile(self, modules: Iterable[Module], cores: int, stop: Stop) -> None:
        """Compile these modules side by side: each takes a second or so, and releases the GIL."""
        tasks = [partial(self._compile, module) for module in dict.fromkeys(modules)]
        say_at: float | None = monotonic() + COMPILING_SECONDS

        def tick(ended: int) -> None:
            nonlocal say_at
            if stop.is_set():
                raise Stopped
            if say_at is not None and monotonic() > say_at and ended < len(tasks):
                say_at = None
                note(
                    f"compiling {len(tasks)} kernels for the {self.name}, side by side. "
                    "Later runs find them on disk."
                )

        run_tasks(tasks, cores, threading.Event(), tick)

    def _compile(self, module: Module, _: threading.Event) -> None:
        self._select()
        self._module(module).compile()

    def _select(self) -> None:
        """Make it the thread's current card, and leave it so. `with Device(...)` would go back to
        card 0 at its end, which opens that card, and fails if it is full."""
        cupy.cuda.Device(self.number).use()

    @cached_property
    def _streams(self) -> Iterator[AbstractContextManager[object]]:
        return cycle([cupy.cuda.Stream(non_blocking=True) for _ in range(4)])

    def _module(self, module: Module) -> Any:
        if module not in self._modules:
            self._modules[module] = cupy.RawModule(code=module.source, options=NVRTC_OPTIONS)
        return self._modules[module]

    def _function(self, module: Module, name: str) -> Any:
        if (module, name) not in self._functions:
            function = self._module(module).get_function(name)
            if name == "join":
                spare = self.shared_bytes - function.shared_size_bytes
                function.max_dynamic_shared_size_bytes = spare
            self._functions[module, name] = function
        return self._functions[module, name]


@cache
def visible_cards() -> list[Card]:
    """The cards that CUDA shows to this process. Listing them opens none."""
    if np.lib.NumpyVersion(cupy.__version__) < LEAST_CUPY:
        raise QueenlyError(
            f"a GPU needs CuPy {LEAST_CUPY} or later, but {cupy.__version__} is installed, which "
            "can sort wrongly when a card's memory is short. Upgrade it: in queenly's source "
            'folder, run pip install ".[cuda]" (or ".[cuda12]", where nvidia-smi shows CUDA 12).'
        )
    return [Card(number) for number in range(cupy.cuda.runtime.getDeviceCount())]


def is_out_of_memory(error: Exception) -> bool:
    """Whether an error means that the card is full. CuPy's pool raises `MemoryError`, and the
    runtime and the driver both give the status 2."""
    return isinstance(error, MemoryError) or getattr(error, "status", None) == 2


def _boxes(grid: Grid, most: int) -> Iterator[tuple[Grid, Grid]]:
    """Cut a grid into boxes of at most so many blocks, and give each one's corner and sides."""
    spans = []
    for side in grid:
        step = min(side, most)
        spans.append([(first, min(step, side - first)) for first in range(0, side, step)])
        most //= step
    for box in product(*spans):
        corner, sides = zip(*box, strict=True)
        yield corner, sides


def _argument(value: object) -> object:
    if isinstance(value, tuple):  # CuPy passes a NumPy array of one element by value.
        fields = [each if isinstance(each, int) else each.data.ptr for each in value]
        return np.array(fields, np.uint64).view([("fields", np.uint64, len(value))])
    if isinstance(value, int):
        return np.int32(value)
    return np.uint64(0) if value is None else value
