"""What saving costs, how evenly shards share the work, and Dask against threads.

python benchmarks/long_counts.py [SIZE [CLUSTER_SIZE]]
"""

import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

from harness import QUEENLY, print_table, run

from queenly import count_shard
from queenly.counting import kernels
from queenly.counting.kernels import counters

REPEATS = 3
# One piece that takes a few seconds. Its steps are short, so it is a hard case for saving them.
STEPPED_SIZE, STEPPED_SHARD = 26, (379, 10**6)
# Left to itself, Dask listens on every interface, and probes an outside address to find its own.
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def checkpoint_cost(size: int, folder: Path) -> tuple[str, str, str]:
    plain, saving = [], []
    for repeat in range(REPEATS):
        plain.append(run(QUEENLY, "count", size).seconds)
        saving.append(run(QUEENLY, "count", size, "--checkpoint", folder / f"{repeat}.db").seconds)
    return compare(f"With a checkpoint over without, n = {size}", min(saving), min(plain))


def parts_cost(folder: Path) -> tuple[str, str, str]:
    """A count that saves its steps, against one that makes whole joins and saves only pieces."""

    def seconds(name: str) -> float:
        start, kernel = time.perf_counter(), kernels.choose().name
        count_shard(STEPPED_SIZE, STEPPED_SHARD, folder / name, threads=1, kernel=kernel)
        return time.perf_counter() - start

    whole, saving = [], []
    for repeat in range(REPEATS):
        with patch.multiple(counters, REPORT_SECONDS=math.inf, SINGLE_STEPS_FROM=math.inf):
            whole.append(seconds(f"whole-{repeat}.db"))
        saving.append(seconds(f"parts-{repeat}.db"))
    name = f"Saving parts over not, one piece of n = {STEPPED_SIZE}"
    return compare(name, min(saving), min(whole))


def shard_balance(size: int, shards: int, folder: Path) -> tuple[str, str, str]:
    """By the command's own clock, since Python's start would flatter short shards."""

    def seconds(shard: int, repeat: int) -> float:
        path = folder / f"{shard}-{shards}-{repeat}.db"
        words = f"count {size} --shard {shard}/{shards} --threads 1 --json --checkpoint".split()
        line = subprocess.run([QUEENLY, *words, path], capture_output=True, check=True).stdout
        return json.loads(line)["seconds"]

    # In rounds, so that a slow spell of the machine doesn't fall on every run of one shard.
    rounds = [[seconds(shard, repeat) for shard in range(shards)] for repeat in range(REPEATS)]
    times = [min(runs) for runs in zip(*rounds, strict=True)]
    name = f"Slowest of {shards} shards over their mean, n = {size}"
    return compare(name, max(times), statistics.mean(times))


def cluster_speed(size: int, folder: Path) -> tuple[str, str, str]:
    threads = run(QUEENLY, "count", size, "--threads", 2)
    with two_workers(folder) as address:
        workers = run(QUEENLY, "count", size, "--scheduler", address)
    assert workers.output == threads.output
    return compare(
        f"Two threads over two Dask workers, n = {size}", threads.seconds, workers.seconds
    )


@contextmanager
def two_workers(folder: Path) -> Iterator[str]:
    from distributed import Client

    contact = str(folder / "scheduler.json")
    worker = "worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(folder)
    with ExitStack() as stack:
        for role, *options in (("scheduler", "--port", "0"), worker, worker):
            command = sys.executable, "-m", f"distributed.cli.dask_{role}", *options, *LOOPBACK
            process = subprocess.Popen(
                [*command, "--scheduler-file", contact], stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
        with Client(scheduler_file=contact) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address


def compare(name: str, one: float, other: float) -> tuple[str, str, str]:
    return name, f"{one:.2f} s over {other:.2f} s", f"{one / other:.2f}"


def rows(size: int, cluster_size: int, folder: Path) -> Iterator[tuple[str, str, str]]:
    yield checkpoint_cost(size, folder)
    yield parts_cost(folder)
    for shards in (7, 8, 16):
        yield shard_balance(size, shards, folder)
    if find_spec("distributed"):
        yield cluster_speed(cluster_size, folder)


def main(size: int = 20, cluster_size: int = 21) -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(("Long counts", "Times", "Ratio"), rows(size, cluster_size, Path(folder)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
