"""What sums pieces: the table of kernels, and the choice among them."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from queenly._native import counting as native
from queenly._native.counting import Stop, Stopped
from queenly.counting.kernels.base import Counter, DeviceFailure, Kernel
from queenly.counting.kernels.cpu import NativeKernel, PlainKernel
from queenly.errors import QueenlyError, note

if TYPE_CHECKING:
    from queenly.counting.kernels.cuda.cards import Card

__all__ = ["Counter", "DeviceFailure", "Kernel", "Stop", "Stopped"]

NEEDS = {
    "avx512": "AVX-512 with VL, BW, VBMI, VNNI and BITALG",
    "avx2": "AVX2 and BMI2",
    "neon": "64-bit Arm",
    "portable": "nothing",
}
"""Every kernel for CPUs, and what it needs."""

PLAIN = PlainKernel()
CUDA = "cuda"

# A card takes a few seconds to start, and on its first run to compile.
GPU_REPAYS_SECONDS = 10


def available() -> list[str]:
    """The kernels that this CPU runs, best first."""
    return native.kernels()


def choose(name: str | None = None) -> Kernel:
    """The named kernel, if this machine runs it; with no name, the CPU's best."""
    usable = available()
    if name is None or name in usable:
        return NativeKernel(name or usable[0])
    if name == CUDA:
        return _cuda()
    problem = (
        f"the {name} kernel needs {NEEDS[name]}, which this CPU lacks"
        if name in NEEDS
        else f'there is no kernel named "{name}"'
    )
    raise QueenlyError(f"{problem}. This CPU runs: {', '.join(usable)}. A GPU runs {CUDA}.")


def best_for(cpu_seconds: float) -> Kernel:
    """The kernel for work that would take the CPU so long."""
    if cpu_seconds >= GPU_REPAYS_SECONDS and find_spec("cupy"):
        try:
            return _cuda()
        except QueenlyError as reason:
            note(f"{reason} The CPU counts instead.")
    return choose()


def cards() -> "list[Card]":
    """The usable GPUs. If there is none, `QueenlyError` says why."""
    if not find_spec("cupy"):
        raise QueenlyError(
            "a GPU needs CuPy, which is queenly's extra \"cuda\". In queenly's source folder, run: "
            'pip install ".[cuda]" (or ".[cuda12]", where nvidia-smi shows CUDA 12).'
        )
    try:
        from queenly.counting.kernels.cuda.cards import LEAST_CAPABILITY, visible_cards

        visible = visible_cards()
    except Exception as error:  # CuPy has many kinds, for a missing driver or library.
        cause = " ".join(str(error).replace("==", "").split())
        raise QueenlyError(
            f"CuPy finds no GPU ({cause}). It needs an NVIDIA "
            'card, and a driver for CUDA 13, or for CUDA 12 with the extra "cuda12".'
        ) from None
    if usable := [card for card in visible if card.capability >= LEAST_CAPABILITY]:
        return usable
    least = "{}.{}".format(*LEAST_CAPABILITY)
    names = ", ".join(card.name for card in visible) or "none"
    raise QueenlyError(f"a GPU needs compute capability {least} or more. CuPy finds: {names}.")


def _cuda() -> Kernel:
    usable = cards()
    from queenly.counting.kernels.cuda import CudaKernel

    return CudaKernel(usable, choose())


def another(*than: str) -> Kernel:
    """The best way to count on this CPU that is none of the named ones."""
    return next((NativeKernel(name) for name in available() if name not in than), PLAIN)
