"""The cores and the memory that this process is allowed: affinity, containers and ulimits."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from queenly.errors import QueenlyError, integer, shown

if sys.platform != "win32":
    import resource  # Here, because a process that has run out of memory can't load it.

MAX_THREADS = 4096

_PROC = "/proc"
# For cgroups 2 and 1: the limit, the use, and the part of the use that is only cached files.
_MEMORY_FILES = (
    ("memory.max", "memory.current", "{}_file"),
    ("memory.high", "memory.current", "{}_file"),  # Past it, the group is all but stopped.
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_{}_file"),
)


def checked_threads(threads: object) -> int:
    number = integer(threads, "threads")
    if not 1 <= number <= MAX_THREADS:
        raise QueenlyError(f"threads are from 1 to {MAX_THREADS:,}, not {shown(number)}.")
    return number


def cores() -> int:
    limits = [len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1]
    for folder in _cgroups("cpu"):
        words = _read(folder, "cpu.max").split() or [
            _read(folder, "cpu.cfs_quota_us"),
            _read(folder, "cpu.cfs_period_us"),
        ]
        if all(word.isdigit() for word in words):  # No limit is "max", or -1.
            limits.append(math.ceil(int(words[0]) / int(words[1])))
    return min(limits)


def spare_memory() -> float:
    """The bytes left on the machine and under every container's limit."""
    spare = [_physical_memory()]
    for folder in _cgroups("memory"):
        for limit_file, use_file, cache_key in _MEMORY_FILES:
            if (limit := _read(folder, limit_file)).isdigit():
                stat = _numbers(folder, "memory.stat")
                cached = sum(stat.get(cache_key.format(age), 0) for age in ("active", "inactive"))
                spare.append(int(limit) - max(int(_read(folder, use_file) or 0) - cached, 0))
    return min(spare)


def spare_addresses() -> float:
    """The bytes left under `ulimit -v` and `ulimit -d`."""
    spare = [math.inf]
    for key, limit in _ulimits().items():
        spare.append(limit - 1024 * _numbers(_PROC, "self/status").get(key, 0))
    return min(spare)


def address_limit() -> float:
    """The bytes that `ulimit -v` and `ulimit -d` allow in all."""
    return min(_ulimits().values(), default=math.inf)


def _ulimits() -> dict[str, int]:
    """The limits that are set, each under the name that /proc/self/status gives to its use."""
    if sys.platform == "win32":
        return {}
    kinds = {"VmSize": resource.RLIMIT_AS, "VmData": resource.RLIMIT_DATA}
    limits = {key: resource.getrlimit(kind)[0] for key, kind in kinds.items()}
    return {key: limit for key, limit in limits.items() if limit != resource.RLIM_INFINITY}


def _physical_memory() -> float:
    if (available := _numbers(_PROC, "meminfo").get("MemAvailable")) is not None:
        return 1024 * available
    if sys.platform != "win32":
        with suppress(OSError, ValueError):
            return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return math.inf


def _cgroups(controller: str) -> Iterator[str]:
    """The folders of this process's control groups and of their parents, whose limits bind too."""
    paths = {}
    for line in _read(_PROC, "self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if controller in controllers.split(",") or not controllers:
            paths["cgroup" if controllers else "cgroup2"] = path
    for line in _read(_PROC, "self/mountinfo").splitlines():
        words = line.split(" ")
        root, folder, kind, options = words[3], words[4], words[-3], words[-1]
        if kind in paths and (kind == "cgroup2" or controller in options.split(",")):
            yield folder
            # A container sees its own group mounted as the top, under the host's name for it.
            for part in filter(None, paths[kind].removeprefix(root).split("/")):
                folder = f"{folder}/{part}"
                yield folder


def _read(folder: str, name: str) -> str:
    try:
        with open(f"{folder}/{name}", encoding="utf-8", errors="surrogateescape") as file:
            return file.read().strip()
    except OSError:
        return ""


def _numbers(folder: str, name: str) -> dict[str, int]:
    """The lines of a file that look like "KEY 123" or "KEY: 123 kB"."""
    lines = (line.split() for line in _read(folder, name).splitlines())
    return {w[0].rstrip(":"): int(w[1]) for w in lines if len(w) > 1 and w[1].isdecimal()}
