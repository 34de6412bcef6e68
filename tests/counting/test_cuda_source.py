"""NVIDIA's own compiler takes the kernels, for each generation of card. It needs no card."""

import ctypes
import re
from importlib import metadata

import pytest


@pytest.fixture(scope="module")
def nvrtc():
    try:
        files = metadata.files("nvidia-cuda-nvrtc")
    except metadata.PackageNotFoundError:
        pytest.skip("needs the package nvidia-cuda-nvrtc")
    paths = sorted(str(file.locate()) for file in files if ".so" in file.name)
    _builtins, library = (ctypes.CDLL(path) for path in paths)

    def build(source, *options):
        """The compiler's log, if it makes machine code."""
        program, size = ctypes.c_void_p(), ctypes.c_size_t()
        library.nvrtcCreateProgram(ctypes.byref(program), source.encode(), None, 0, None, None)
        words = (ctypes.c_char_p * len(options))(*map(str.encode, options))
        status = library.nvrtcCompileProgram(program, len(options), words)
        library.nvrtcGetProgramLogSize(program, ctypes.byref(size))
        log = ctypes.create_string_buffer(size.value)
        library.nvrtcGetProgramLog(program, log)
        library.nvrtcGetCUBINSize(program, ctypes.byref(size))
        library.nvrtcDestroyProgram(ctypes.byref(program))
        assert status == 0 and size.value, log.value.decode()
        return log.value.decode()

    return build


@pytest.mark.parametrize("capability", [75, 80, 89, 90, 120])
def test_every_kernel_compiles(nvrtc, pretend, monkeypatch, capability):
    from queenly.counting.kernels import cuda
    from queenly.counting.kernels.cuda import cards, plans

    monkeypatch.setattr(cards.Card, "threads", 512)
    [card], lane_words = cards.visible_cards(), 2 if capability == 75 else 4
    role = plans.Role(24, 6, 6, is_tally=False)
    modules = {module for way in cuda.COUNTERS.values() for module in way.modules}
    modules |= {plans.Plan(mode, 2, lane_words).module(card, role) for mode in plans.Mode}
    wide = role._replace(cell_bits=32)
    probes = plans.Mode.PROBE, plans.Mode.SPARSE
    modules |= {plans.Plan(mode, 2, lane_words).module(card, wide) for mode in probes}
    for module in modules:
        options = *cards.NVRTC_OPTIONS, f"-arch=sm_{capability}", "--ptxas-options=-v"
        if capability != 89:  # Every card gets machine code, but one is enough to optimise for.
            options += "--minimal", "--Ofast-compile=max"
        log = nvrtc(module.source, *options)
        if module.file == "join":  # What the planner sets aside, beside the tile.
            assert max(map(int, re.findall(r"(\d+) bytes smem", log))) == 4096 * lane_words
