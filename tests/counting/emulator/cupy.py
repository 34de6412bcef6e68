"""Pretended cards: as much of CuPy as queenly calls, over NumPy and emulation.h.

The real `.cu` source runs, one thread block at a time. That shows results, never speed or races.
It is as strict as a card about which device is current, where an array lives, what a launch may
ask for and which streams must be waited for. It fails as CuPy 14 and CUDA do when a card is full,
when a sort has no room, and when a watchdog stops a launch. With this folder on PYTHONPATH, a
whole process has one such card.
"""

import ctypes
import hashlib
import math
import os
import re
import subprocess
import tempfile
import threading
import weakref
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np

__version__ = "14.1.0"

FLAGS = "-std=c++17 -O1 -shared -fPIC -fvisibility=hidden -fno-strict-aliasing -fcf-protection=none"


@dataclass
class PretendedCard:
    memory: int = 80 * 10**9
    shared_bytes: int = 99 * 1024
    capability: tuple = (8, 9)
    largest_array: float = float("inf")  # As when another program takes memory after we looked.
    largest_sort: float = float("inf")  # The most bytes that a sort's workspace finds.
    is_full: bool = False  # Another program leaves no room even to open it.
    watchdog: int = 0  # If it drives a display: the thread blocks after which a launch is stopped.
    # Called after each launch, with the kernel's name, options and arguments.
    meddle: object = None
    launches: list = field(default_factory=list)
    is_open: bool = False
    has_timed_out: bool = False
    used: int = 0
    refusals: int = 0
    busy: set = field(default_factory=set)  # The kinds of stream that have not been waited for.


CARDS = [PretendedCard()]
_current, _one_launch = threading.local(), threading.Lock()


class CUDARuntimeError(RuntimeError):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


class OutOfMemoryError(MemoryError):
    pass


def _set_device(number):
    """Since CUDA 12, this opens the card."""
    if CARDS[number].is_full:
        raise CUDARuntimeError(2, "cudaErrorMemoryAllocation: out of memory")
    CARDS[number].is_open, _current.number = True, number


def _card():
    if any(card.has_timed_out for card in CARDS):  # That is the end of the whole process's work.
        raise CUDARuntimeError(
            702, "cudaErrorLaunchTimeout: the launch timed out and was terminated"
        )
    return CARDS[_current.number]  # With no card selected this fails, where CuPy takes card 0.


def _queue_work():
    """A non-blocking stream and the default one don't wait for each other."""
    card, kind = _card(), getattr(_current, "stream", "default")
    card.busy.add(kind)
    assert card.busy == {kind}, "this may run before what another stream was given"


def _synchronize():
    _card().busy.clear()


class ndarray(np.ndarray):
    def __array_finalize__(self, source):
        self.card = getattr(source, "card", None)

    @property
    def data(self):
        assert self.card is _card(), "the array is on another card"
        return SimpleNamespace(ptr=self.ctypes.data)

    def sort(self):
        """Its workspace is as large as itself. Before 14.1, a lack of one spoilt the data."""
        card = _card()
        if self.nbytes <= min(card.memory - card.used, card.largest_sort):
            return super().sort()
        card.refusals += 1
        if np.lib.NumpyVersion(__version__) >= "14.1.0":
            raise MemoryError("std::bad_alloc")
        self[:] = self[0]  # Any wrong data will do.


def _allocate(values):
    card = _card()
    if values.nbytes > min(card.memory - card.used, card.largest_array):
        card.refusals += 1
        raise OutOfMemoryError(f"Out of memory allocating {values.nbytes:,} bytes")
    card.used += values.nbytes
    weakref.finalize(values, lambda size=values.nbytes: setattr(card, "used", card.used - size))
    array = values.view(ndarray)
    array.card = card
    return array


def asarray(values):
    _queue_work()
    return _allocate(np.array(values))


def full(shape, value, dtype):
    return asarray(np.full(shape, value, dtype))


def zeros(shape, dtype):
    return full(shape, 0, dtype)


def empty(shape, dtype):
    return _allocate(np.full(shape, 0xABCD, dtype))


cumsum, count_nonzero = np.cumsum, np.count_nonzero


def get_default_memory_pool():
    return SimpleNamespace(free_all_blocks=_card)


class Device:
    def __init__(self, number):
        self._number, card = number, CARDS[number]
        self.pci_bus_id = f"0000:0{number}:00.0"
        self.attributes = {
            "MaxSharedMemoryPerBlockOptin": card.shared_bytes,
            "KernelExecTimeout": int(card.watchdog > 0),
            "MultiProcessorCount": 2,
        }

    def use(self):
        _set_device(self._number)

    def __enter__(self):
        self._before = getattr(_current, "number", 0)
        self.use()

    def __exit__(self, *_):
        _set_device(self._before)


class Stream(AbstractContextManager):
    def __init__(self, non_blocking):
        self._card = _card()

    def __enter__(self):
        assert self._card is _card(), "the stream is of another card"
        _current.stream = "non-blocking"

    def __exit__(self, *_):
        del _current.stream


def _device_count():
    if not CARDS:
        raise CUDARuntimeError(100, "cudaErrorNoDevice: no CUDA-capable device is detected")
    return len(CARDS)


def _properties(number):
    major, minor = CARDS[number].capability
    memory = CARDS[number].memory
    return {"name": b"Pretended card", "major": major, "minor": minor, "totalGlobalMem": memory}


cuda = SimpleNamespace(
    Device=Device,
    Stream=Stream,
    runtime=SimpleNamespace(
        getDeviceCount=_device_count,
        getDeviceProperties=_properties,
        deviceSynchronize=_synchronize,
        memGetInfo=lambda: (_card().memory - _card().used, _card().memory),
    ),
)


class RawModule:
    def __init__(self, *, code, options):
        self.code, self.options = code, dict(re.findall(r"#define (\w+) (\w+)\n", code))

    def compile(self):
        _card()

    def get_function(self, name):
        return RawKernel(self, name)


class RawKernel:
    def __init__(self, module, name):
        self._module, self._name, self._card = module, name, _card()
        self.shared_size_bytes = 4096 * int(module.options["WORDS"]) if name == "join" else 0
        self.max_dynamic_shared_size_bytes = 48 * 1024 - self.shared_size_bytes

    def __call__(self, grid, block, arguments, *, shared_mem):
        card, shape = _card(), (*grid, 1, 1)[:3]
        assert card is self._card, "the kernel's limit on shared memory was set on another card"
        is_allowed = (
            shared_mem <= self.max_dynamic_shared_size_bytes
            and shared_mem + self.shared_size_bytes <= card.shared_bytes
            and min(shape) >= 1
            and max(shape[1:]) <= 0xFFFF
        )
        if not is_allowed:
            raise CUDARuntimeError(1, "CUDA_ERROR_INVALID_VALUE: invalid argument")
        _queue_work()
        if 0 < card.watchdog < math.prod(shape):
            card.has_timed_out = True  # Launches don't wait, so it is the next call that fails.
            return
        values = list(map(_by_value, arguments))
        pointers = (ctypes.c_void_p * len(values))(*(each.ctypes.data for each in values))
        with _one_launch:
            launch = getattr(_library(self._module.code), f"launch_{self._name}")
            launch((ctypes.c_int * 5)(*shape, *block, shared_mem), pointers)
        card.launches.append((self._name, self._module.options))
        if card.meddle:
            card.meddle(self._name, self._module.options, arguments)


def _by_value(argument):
    if isinstance(argument, ndarray):
        return np.array([argument.data.ptr], np.uint64)
    assert isinstance(argument, np.generic | np.ndarray) and argument.size == 1, "not on the card"
    return np.array(argument)


@cache
def _library(code):
    """Compiled only when launched, and kept on disk: most modules of a count never are."""
    source = Path(__file__).with_name("emulation.h").read_text(encoding="utf-8") + code
    for name in re.findall(r"__global__ void(?: __launch_bounds__\(.*\))?\s+(\w+)\(", code):
        source += f"EXPORT({name})\n"
    folder = Path(tempfile.gettempdir()) / f"queenly-emulator-{os.getuid()}"
    folder.mkdir(0o700, exist_ok=True)
    path = folder / f"{hashlib.sha256((FLAGS + source).encode()).hexdigest()[:16]}.so"
    if not path.exists():
        draft = path.with_suffix(f".{os.getpid()}")
        command = ["g++", *FLAGS.split(), "-x", "c++", "-", "-o", draft]
        subprocess.run(command, input=source.encode(), check=True)
        draft.replace(path)
    return ctypes.CDLL(str(path))
