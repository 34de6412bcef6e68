"""What every benchmark shares: the yardstick, timing a whole command, and printing a table."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
QUEENLY = Path(sys.executable).with_name("queenly")


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def run(*command: object, to: Path | None = None, statuses: Sequence[int] = (0,)) -> Run:
    """Wall time and peak memory of a whole command. Its output is kept, or written `to` a file."""
    words = [str(word) for word in command]
    with open(to or os.devnull, "wb") as file:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdout=file if to else subprocess.PIPE, text=True)
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise subprocess.CalledProcessError(process.returncode, words)
    return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output)


@cache
def yardstick_program(name: str = "yardstick") -> Path:
    """The baseline in this folder's NAME.c, compiled for this CPU."""
    program = HERE.parent / "build" / name
    program.parent.mkdir(exist_ok=True)
    compiler = os.environ.get("CC", "cc")
    run(compiler, "-O3", "-march=native", HERE / f"{name}.c", "-o", program)
    return program


@cache
def yardstick(*arguments: object) -> float:
    """The seconds that the yardstick reports: scaled up, if it only took a sample."""
    return float(run(yardstick_program(), *arguments).output.split()[1])


def b16() -> float:
    """The unit of time: textbook backtracking on 16×16."""
    return yardstick("backtrack", 16)


def hardware() -> str:
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().splitlines() if cpu_info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, each row printed as soon as it is measured."""
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * len(header), flush=True)
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
