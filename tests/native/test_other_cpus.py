"""Kernels that this CPU may not run, and the package on CPUs that lack the kernels."""

import json
import os
import platform
import shutil
import subprocess
import sys
from functools import cache
from itertools import chain
from pathlib import Path

import pytest
from counting import definition
from counting.long_counts import members_of

from queenly import Board
from queenly._native import counting as native
from queenly.counting import kernels
from queenly.counting.division.halves import Halves
from queenly.counting.division.necklaces import halves_by_rank
from queenly.counting.division.row_sets import joined
from queenly.counting.published import published_count

HERE = Path(__file__).parent
BUILDS = {
    "neon": ("aarch64-linux-gnu-g++", "-static", "-DDRIVE_NEON"),
    "avx512 in SIMDe": ("g++", "-DDRIVE_AVX512", "-Wno-psabi"),
    "avx2": ("g++", "-DDRIVE_AVX2"),
    "portable in plain loops": ("g++",),
}


def need(is_there, what):
    if not is_there:
        (pytest.fail if os.environ.get("QUEENLY_REQUIRE_ALL") else pytest.skip)(f"needs {what}")


@cache
def requests():
    """Lines for the driver, with each row set's multiplier and its count by the plain method."""
    boards = [Board(size) for size in (*range(1, 13), 15, 16)]
    boards.append(Board(13, [(2, 5)], [(0, 0), (7, 7), (12, 4)]))
    found = []
    for board in boards:
        division = Halves(board)
        puzzle, weighted = division.open_squares, division.is_symmetric
        for index in range(len(division)) if board.size < 15 else (0, len(division) // 2):
            evens, [(odd, multipliers)] = members_of(division, index)
            wanted = {even: m for even, m in zip(evens, multipliers, strict=True) if m}
            if wanted:
                numbers = board.size, weighted, *puzzle[:2], *puzzle.allowed, odd, len(wanted)
                line = " ".join(str(int(number)) for number in (*numbers, *wanted))
                counts = [
                    native.count_plainly(native.Puzzle(*puzzle), weighted, even, odd, native.Stop())
                    for even in wanted
                ]
                found.append((board, line, wanted.values(), counts))
    return found


@cache
def necklace_terms():
    """For each line for the driver, its necklaces' terms by the definition."""
    terms = {}
    for size, queens in (8, 2), (10, 2), (12, 2), (12, 3):
        ranks = halves_by_rank(size // 2, queens)
        for first, (odd, *_) in enumerate(ranks):
            evens = list(chain(*ranks[first:]))
            terms[" ".join(map(str, (size, odd, len(evens), *evens)))] = [
                definition.term(size, definition.necklace(size, joined(even, odd)))
                for even in evens
            ]
    return terms


@pytest.mark.parametrize("build", BUILDS)
def test_counts_and_guards(build, tmp_path):
    compiler, *flags = BUILDS[build]
    need(shutil.which(compiler), compiler)
    emulator = ["qemu-aarch64"] if build == "neon" else []
    need(all(map(shutil.which, emulator)), "qemu-user")
    if "SIMDe" in build:
        need(Path("/usr/include/simde").is_dir(), "SIMDe")
    if build == "avx2" and "avx2" not in kernels.available():
        pytest.skip("needs AVX2")
    program = tmp_path / "driver"
    common = "-std=c++20", "-O1", "-Wall", "-Wextra", "-Wshadow", f"-I{HERE.parents[1] / 'native'}"
    strict = ["-Werror"] if build == "neon" else []  # No other build sees that kernel.
    subprocess.run(
        [compiler, *common, *strict, *flags, HERE / "driver.cpp", "-o", program], check=True
    )

    def drive(*words, text=""):
        command = [*emulator, program, *words]
        return subprocess.check_output(command, input=text, text=True).splitlines()

    totals = dict.fromkeys(map(Board, range(1, 13)), 0)
    answers = drive("blocks", text="\n".join(line for _, line, _, _ in requests()))
    for (board, line, multipliers, expected), answer in zip(requests(), answers, strict=True):
        counts = [int(word) for word in answer.split()]
        assert counts == expected, line
        if board in totals:
            totals[board] += sum(m * count for m, count in zip(multipliers, counts, strict=True))
    assert totals == {board: published_count(board.size) for board in totals}

    answers = drive("necklaces", text="\n".join(necklace_terms()))
    assert [list(map(int, line.split())) for line in answers] == list(necklace_terms().values())

    stuck = "a cell of a tally passed 16 bits"
    weights = [str(16383 * 4), str(16384 * 4), str(8192 * 8), str(65534 * 32 * 4), stuck, stuck]
    for size in "30", "32":
        assert drive("guards", size) == [
            *weights,  # In a dense probe,
            *weights,  # and in a sparse one.
            "20000 40000 60000 65535 ",  # A heavy cell meets one to five light ones.
            str(0xFEFF),
            "the count of a row set passed 64 bits",
            "a list passed 2^28 placements",
        ]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 build")
def test_the_package_runs_on_a_cpu_with_no_avx():
    need(shutil.which("qemu-x86_64"), "qemu-user")

    def on_nehalem(*words):
        command = "qemu-x86_64", "-cpu", "Nehalem", sys.executable, "-m", "queenly", *words
        return subprocess.run(command, capture_output=True, text=True, timeout=120)

    assert json.loads(on_nehalem("info", "--json").stdout)["kernels"] == ["portable"]
    assert on_nehalem("count", "13", "--unique").stdout == "9233\n"
    solved = on_nehalem("solve", "b7 a5 f1", "--format", "columns").stdout
    assert on_nehalem("check", solved).returncode == 0
    refused = on_nehalem("count", "8", "--kernel", "avx2")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "this CPU lacks" in refused.stderr
