import gc
import io
import subprocess
import sys
import warnings
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import HealthCheck, settings

from queenly.cli.frame import run_and_exit

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_collection_finish():
    """Spare the garbage collector from walking every module and test again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def shared():
    """The reference data, which lives beside the checkout and may be absent."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the reference data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def cli():
    """Run the real command: `cli("count", 8, input="...")` gives a CompletedProcess of text."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "queenly", *map(str, arguments)]
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 120, **options}
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        return subprocess.run(command, **options)

    return run


@pytest.fixture
def run(tmp_path, monkeypatch):
    """As `cli`, but a hundred times cheaper: in this process, with `tmp_path` as its folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, input=""):
        given = input.encode() if isinstance(input, str) else input
        streams = [
            io.TextIOWrapper(io.BytesIO(data), "ascii", newline="\n") for data in (given, b"", b"")
        ]
        words = [str(argument) for argument in arguments]
        with (
            monkeypatch.context() as patch,
            warnings.catch_warnings(),
            pytest.raises(SystemExit) as end,
        ):
            for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
                patch.setattr(sys, name, stream)
            patch.setattr(sys, "argv", ["queenly", *words])
            patch.setattr("queenly.cli.frame.signal", Mock())
            patch.setattr("queenly.cli.frame.gc", Mock())
            run_and_exit()
        output = (stream.detach().getvalue().decode() for stream in streams[1:])
        return subprocess.CompletedProcess(words, end.value.code, *output)

    return run
