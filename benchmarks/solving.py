"""Solving: `python benchmarks/solving.py [commands] [structured] [first] [rival]`.

`structured` and `rival` need the data in ../shared. `rival` needs python-sat too.
"""

import argparse
import csv
import multiprocessing
import random
import runpy
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations, product
from multiprocessing.connection import Connection
from pathlib import Path

from harness import HERE, QUEENLY, b16, hardware, print_table, run, yardstick

import queenly
from queenly import Board

DATA = HERE.parents[1] / "shared" / "data"
CSPLIB = DATA / "csplib"
ENCODINGS = ("pairwise", "sequential")
CAP_SECONDS = 8
HARDEST = [("Blocked, n ≥ 48", "blocked", 48), ("Excluded diagonals, n = 21", "diagonals", 21)]


def commands() -> None:
    """Whole commands, from the start of Python to the last byte written."""
    chance = random.Random(1)
    million, gapped = queenly.solve(10**6, seed=2), queenly.solve(2550, seed=2)
    inputs = {
        "one-queen": Board(18, [(0, 5)]).format(),
        "blocked": Board(18, [], chance.sample(list(product(range(18), repeat=2)), 20)).format(),
        "million": Board(10**6, chance.sample(million.queens, 1000)).format("columns"),
        "gapped": Board(2550, chance.sample(gapped.queens, 2540)).format("columns"),
    }
    jobs = {
        "`count`, 18×18 with one queen": "count {one-queen} --threads 1",
        "`count`, 18×18 with 20 squares blocked": "count {blocked} --threads 1",
        "`solve 10000000`": "solve 10000000",
        "`solve 1000000 --seed 1`": "solve 1000000 --seed 1",
        "`solve 10000000 --seed 1`": "solve 10000000 --seed 1",
        "`solve`, a million rows with 1,000 queens given": "solve {million} --base 0",
        "`solve`, size 2,550 with 10 queens removed": "solve {gapped} --base 0",
        "`count 1000 --limit 1000000`": "count 1000 --limit 1000000",
        "100 hard puzzles of size 8": "generate puzzle --level hard --limit 100 --seed 1",
        "`list 15 --format columns`": "list 15 --format columns",
    }
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, name) for name in inputs}
        for name, text in inputs.items():
            paths[name].write_text(text + "\n")

        def row(job: str, line: str) -> tuple[str, ...]:
            words = [word.format_map(paths) for word in line.split()]
            runs = [run(QUEENLY, *words, to=Path(folder, "output")) for _ in range(3)]
            best = min(runs, key=lambda one: one.seconds)
            ratio = f"{best.seconds / b16():.3f} × B16"
            if words[0] == "list":
                ratio = f"{best.seconds / yardstick('backtrack', 15):.2f} × `backtrack 15`"
            return job, f"{best.seconds:.2f}", ratio, f"{best.megabytes:.0f}"

        print_table(["Job", "Seconds", "Ratio", "MB"], (row(*job) for job in jobs.items()))


def structured() -> None:
    """The slowest whole command on each family: two sizes, each also transposed and mirrored."""
    if not DATA.is_dir():
        print("Skipped the structured boards: they need structured.py in ../shared.\n")
        return
    script = runpy.run_path(str(DATA / "structured.py"))

    def row(verb: str, family: str, path: Path) -> tuple[str, ...]:
        make, usual = script["FAMILIES"][family]
        sizes, slowest = [usual, usual + 6], 0.0
        for size in sizes:
            squares = make(size, random.Random(size))
            mirrored = {(row, size - 1 - column) for row, column in squares}
            for blocked in (
                squares,
                mirrored,
                *({s[::-1] for s in one} for one in (squares, mirrored)),
            ):
                path.write_text(script["essence"](size, blocked), encoding="utf-8")
                is_impossible = family in ("pigeonhole", "diagonal", "blocked-row")
                done = run(QUEENLY, verb, path, "--json", statuses=[int(is_impossible)])
                slowest = max(slowest, done.seconds)
        return (
            f"`{verb}`",
            family,
            ", ".join(map(str, sizes)),
            f"{slowest:.2f}",
            f"{slowest / b16():.3f}",
        )

    jobs = [*product(["solve"], script["FAMILIES"]), ("count", "unique")]
    with tempfile.TemporaryDirectory() as folder:
        rows = (row(verb, family, Path(folder, "board.param")) for verb, family in jobs)
        seconds = run(QUEENLY, "count", 30, "--limit", 2).seconds
        limited = "`count --limit 2`", "empty", 30, f"{seconds:.2f}", f"{seconds / b16():.3f}"
        print_table(["Command", "Family", "Sizes", "Slowest, s", "× B16"], chain(rows, [limited]))


def first() -> None:
    """The first solution in order, given up after 2 × B16."""
    cap = 2 * b16()
    seconds = {size: capped(cap, time_first, size) for size in range(4, 46)}
    seconds = {"4 to 31": max(seconds.pop(size) for size in range(4, 32)), **seconds}
    rows = [(size, f"{s:.2f}", f"{s / b16():.2f}") for size, s in seconds.items() if s < cap]
    print_table(["Size", "Seconds", "× B16"], rows)
    print("Over 2 × B16:", *(size for size, s in seconds.items() if s >= cap), "\n")


def rival() -> None:
    """Solving time alone, on every fourth instance. CaDiCaL gets its better encoding of each."""
    if not CSPLIB.is_dir():
        print("Skipped the comparison with CaDiCaL: it needs the instances in ../shared.\n")
        return
    header = ["Instances", "Number", "queenly, s", "CaDiCaL, s", "Stopped at the cap", "Ratio"]
    print_table(header, (compare(*family) for family in HARDEST))


def time_ours(board: Board, solvable: bool) -> float:
    start = time.process_time()
    solution = queenly.solve(board)
    seconds = time.process_time() - start
    assert (solution is not None) == solvable
    return seconds


def compare(title: str, family: str, least_size: int) -> tuple[object, ...]:
    ours, theirs = [], []
    for board, solvable in list(instances(family, least_size))[::4]:
        ours.append(time_ours(board, solvable))
        best = CAP_SECONDS
        for encoding in ENCODINGS:
            best = capped(best, time_cadical, board, encoding, solvable)
        theirs.append(best)
    stopped = theirs.count(CAP_SECONDS)
    ratio = f"{'over ' if stopped else ''}{sum(theirs) / sum(ours):.0f}×"
    return title, len(ours), f"{sum(ours):.2f}", f"{sum(theirs):.1f}", stopped, ratio


def instances(family: str, least_size: int) -> Iterator[tuple[Board, bool]]:
    with open(CSPLIB / family / "answers.csv") as file:
        for answer in csv.DictReader(file):
            diagonals = int(answer["diagonals"]) if "diagonals" in answer else None
            (board,) = queenly.read(CSPLIB / family / answer["file"], diagonals=diagonals)
            if board.size >= least_size:
                yield board, answer["solvable"] == "true"


def capped(cap: float, job, *arguments: object) -> float:
    """The seconds that a job reports, or `cap`. It runs in a process, which can be stopped."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=job, args=(sender, *arguments))
    process.start()
    sender.close()
    receiver.recv()
    seconds = receiver.recv() if receiver.poll(cap) else cap
    process.kill()
    process.join()
    return min(seconds, cap)


def time_first(pipe: Connection, size: int) -> None:
    pipe.send("ready")
    start = time.perf_counter()
    solution = next(queenly.solutions(size))
    seconds = time.perf_counter() - start
    assert solution.is_solution
    pipe.send(seconds)


def time_cadical(pipe: Connection, board: Board, encoding: str, solvable: bool) -> None:
    from pysat.solvers import Cadical195

    solver = Cadical195(bootstrap_with=clauses(board, encoding))
    pipe.send("ready")
    start = time.process_time()
    assert solver.solve() == solvable
    pipe.send(time.process_time() - start)


def clauses(board: Board, encoding: str) -> Iterator[list[int]]:
    """A variable for each open square: at least one in a row or column, at most one on any line."""
    from pysat.card import CardEnc, EncType

    squares = sorted(set(product(range(board.size), repeat=2)) - set(board.blocked))
    lines = defaultdict(list)
    for variable, (row, column) in enumerate(squares, start=1):
        for line in enumerate((row, column, row + column, row - column)):
            lines[line].append(variable)
    yield from (lines[line] for line in product((0, 1), range(board.size)))
    top = len(squares)
    for variables in lines.values():
        if encoding == "pairwise" or len(variables) < 3:
            yield from ([-one, -other] for one, other in combinations(variables, 2))
        else:
            formula = CardEnc.atmost(variables, top_id=top, encoding=EncType.seqcounter)
            top = max(top, formula.nv)
            yield from formula.clauses


TABLES = {"commands": commands, "structured": structured, "first": first, "rival": rival}


def main(names: list[str] | None = None) -> None:
    print(f"{hardware()}; B16 = {b16():.2f} s\n")
    for name in names or TABLES:
        TABLES[name]()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", choices=[[], *TABLES], metavar="TABLE")
    main(parser.parse_args().tables)
