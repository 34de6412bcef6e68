"""`queenly compare`: the taught searches side by side, as a table or a plot."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from queenly.board import Board, is_empty
from queenly.cli import exits
from queenly.cli.digits import note_if_like_a_board
from queenly.cli.options import Options, reading_options, refused_place_option
from queenly.cli.saving import check_destination, save
from queenly.cli.seeds import seed_for_file
from queenly.cli.settings import SETTINGS_HELP, settings_option
from queenly.cli.targets import all_boards, is_file
from queenly.errors import QueenlyError
from queenly.lessons.algorithms import ALGORITHMS, check_rules
from queenly.lessons.comparing import TIMEOUT, Record, records
from queenly.lessons.settings import assignments
from queenly.notation.naming import counted

MAX_SIZES = 1000
_RANGE = re.compile(r"\s*([0-9]{1,9})\s*\.\.\s*([0-9]{1,9})\s*")
_NUMBERS = re.compile(r"[0-9]+(?:[ ,]+[0-9]+)+")


@click.command("compare", epilog=SETTINGS_HELP)
@click.argument("targets", nargs=-1, required=True)
@click.option(
    "--algorithm",
    "algorithms",
    type=click.Choice(list(ALGORITHMS), case_sensitive=False),
    multiple=True,
    metavar="NAME",
    help=f"Only this search; give it again for more: {', '.join(ALGORITHMS)}.",
)
@settings_option
@click.option(
    "--runs", type=click.IntRange(min=1), default=1, metavar="K", help="Runs of each search."
)
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same runs.")
@click.option(
    "--timeout",
    type=float,
    default=TIMEOUT,
    metavar="SECONDS",
    help=f"Cut off a run after so long. The default is {TIMEOUT:g}.",
)
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Also plot the table: .png, .svg or .pdf.",
)
@refused_place_option
@reading_options
def command(
    targets: tuple[str, ...],
    algorithms: tuple[str, ...],
    settings: dict[str, float],
    runs: int,
    seed: int | None,
    timeout: float,
    as_json: bool,
    output: Path | None,
    place: int | None,
    options: Options,
) -> None:
    """Compare the searches that courses teach.

    Each of TARGETS is a size, a range of sizes such as 8..16, a board, or a file of boards. The
    table has the share of runs solved, their mean steps to a first solution, and the mean time of
    a run. Where runs can fail, it also has the mean steps of those that did. A step is a queen
    placed or moved; for `genetic`, a board bred.

    \b
      queenly compare 8 16 --runs 20 --seed 1
      queenly compare 8 --algorithm sideways --set sideways=10 --runs 1000
      queenly compare 4..16 --algorithm backtracking --algorithm min-conflicts -o steps.png
    """
    extension = output and check_destination(output, ("png", "svg", "pdf"))
    boards = [board for target in targets for board in _boards(target, options)]
    for board in boards:
        check_rules(board, place)
    has_local = any(ALGORITHMS[name].is_local for name in algorithms or ALGORITHMS)
    if output and has_local:
        seed = seed_for_file(seed)
    measured = records(boards, algorithms or None, runs, seed, timeout, settings)
    columns = _columns(boards, has_local)
    if not as_json:
        print(_line(columns, {name: name for name in columns}))
    table = []
    for record in measured:
        table.append(record)
        line = json.dumps(record) if as_json else _line(columns, _cells(record), _remarks(record))
        print(line, flush=True)
    if output and extension:
        from queenly.drawing.comparison import plot_comparison
        from queenly.drawing.figures import render

        save(output, render(plot_comparison(table), extension, dpi=130))


def _boards(target: str, options: Options) -> Iterator[Board]:
    if ends := _RANGE.fullmatch(target):
        sizes = range(int(ends[1]), int(ends[2]) + 1)
        if not 1 <= len(sizes) <= MAX_SIZES:
            raise QueenlyError(f"a range goes upwards, over at most {MAX_SIZES:,} sizes: {target}.")
        return (Board(size, rules=options.rules) for size in sizes)
    note_if_like_a_board(target, "compare")
    if _NUMBERS.fullmatch(target) and not is_file(target):
        exits.say_note(f'"{target}" is read as one board. Sizes go apart: `compare 8 16`.')
    hints = replace(options, is_start=True, may_conflict=True)
    return (reading.board for reading in all_boards(target, hints))


def _columns(boards: list[Board], has_local: bool) -> dict[str, str]:
    """Choose the columns, and the format of each, before any run: rows print as they come."""
    has_marks = not all(map(is_empty, boards))
    digits = max(len(f"{board.size:,}") for board in boards)
    columns = {"board": ">5"} if has_marks and len(boards) > 1 else {}
    columns |= {"size": f">{max(digits, 6)}", "algorithm": "<16"}
    columns |= {"solved": ">6", "steps": ">10", "seconds": ">8"}
    if has_local or has_marks or any(board.size in (2, 3) for board in boards):  # A run can fail.
        columns["failed_steps"] = ">12"
    return columns


def _cells(record: Record) -> dict[str, str]:
    runs, seconds = record["runs"], record["seconds"]
    return {
        "board": str(record["board"] + 1),
        "size": f"{record['size']:,}",
        "algorithm": record["algorithm"],
        "solved": _share(record["solved"], runs) if runs else "-",
        "steps": _mean(record["steps"]),
        "seconds": "-" if seconds is None else f"{seconds:.4f}",
        "failed_steps": _mean(record["failed_steps"]),
    }


def _share(solved: int, runs: int) -> str:
    """Write a percentage that reads as 0% or 100% only if it is exactly that."""
    share = 100 * solved / runs
    if share.is_integer():
        return f"{share:.0f}%"
    return "<0.1%" if share < 0.1 else ">99.9%" if share > 99.9 else f"{share:.1f}%"


def _mean(mean: float | None) -> str:
    return "-" if mean is None else f"{mean:,.1f}".removesuffix(".0")


def _remarks(record: Record) -> str:
    runs, cut_off = record["runs"], record["cut_off"]
    if not runs:
        return f"not run: its largest size is {ALGORITHMS[record['algorithm']].max_size:,}"
    remarks = assignments(record.get("settings", {}))
    if record["restarts"] is not None:
        mean = _mean(record["restarts"])
        remarks.append(f"{mean} restart{'' if mean == '1' else 's'}")
    if cut_off:
        remarks.append("cut off" if cut_off == runs else f"{counted(cut_off, 'run')} cut off")
    return ", ".join(remarks)


def _line(columns: dict[str, str], cells: dict[str, str], remarks: str = "") -> str:
    aligned = (format(cells[name], alignment) for name, alignment in columns.items())
    return "  ".join([*aligned, remarks]).rstrip()
