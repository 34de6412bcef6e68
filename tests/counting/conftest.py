import platform
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

EMULATOR = Path(__file__).with_name("emulator")


@pytest.fixture(scope="session")
def yardstick(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    program = tmp_path_factory.mktemp("yardstick") / "yardstick"
    source = Path(__file__).parents[2] / "benchmarks" / "yardstick.c"
    subprocess.run(["cc", "-O2", source, "-o", program], check=True)
    return lambda *words: int(subprocess.check_output([program, *map(str, words)]).split()[0])


@pytest.fixture
def pretend(monkeypatch):
    """`pretend({...}, {...})` gives this process cards with these fields of `PretendedCard`."""
    if sys.platform != "linux" or platform.machine() != "x86_64" or not shutil.which("g++"):
        pytest.skip("the emulator needs g++ on x86-64 Linux")
    from counting.emulator import cupy

    monkeypatch.setitem(sys.modules, "cupy", cupy)
    from queenly.counting.kernels.cuda import cards

    monkeypatch.setattr(cards, "cupy", cupy)
    monkeypatch.setattr(cards.Card, "xp", cupy)
    monkeypatch.setattr(cards.Card, "threads", 64)  # Eight times quicker to emulate.

    def pretend(*fields):
        monkeypatch.setattr(cupy, "CARDS", [cupy.PretendedCard(**each) for each in fields])
        monkeypatch.setattr(cupy, "_current", threading.local())
        cards.visible_cards.cache_clear()
        return cupy.CARDS

    pretend({})
    yield pretend
    cards.visible_cards.cache_clear()


@pytest.fixture
def cuda(pretend):
    """The package, which can't be imported until there is a CuPy."""
    from queenly.counting.kernels import cuda

    return cuda


@pytest.fixture
def proved(cuda, monkeypatch):
    """Spares a test the time of each card's proof."""
    monkeypatch.setattr(cuda.counter, "PROOF_PIECES", 0)


@pytest.fixture
def slow_card(cuda, monkeypatch):
    """The card seems so slow that each of its calls has a single member."""
    monkeypatch.setattr(cuda.counter, "TURN_SECONDS", 0)
    monkeypatch.setattr(cuda.counter, "LONGEST_TURN_SECONDS", 0)


@pytest.fixture
def always_repaid(monkeypatch):
    """Even the shortest count takes a card."""
    monkeypatch.setattr("queenly.counting.kernels.GPU_REPAYS_SECONDS", 0)
