"""`plot_comparison`: the records of `compare`, as steps, share solved and time against size."""

import math
from collections.abc import Callable, Iterable
from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter

from queenly.drawing import figures
from queenly.errors import QueenlyError
from queenly.lessons.algorithms import ALGORITHMS
from queenly.lessons.comparing import Record
from queenly.lessons.settings import assignments

# Each search has a marker of its own, so the plot also works in grey.
INKS = "#16233a #0072b2 #56b4e9 #009e73 #b58900 #e69f00 #6a3d9a #8c510a #d55e00 #cc79a7 #7f7f7f"
LOOKS = dict(zip(ALGORITHMS, zip(INKS.split(), "osD^v<Xp>P*", strict=True), strict=True))
DASHES = ("--", ":", "-.", (0, (8, 2)), (0, (3, 1, 1, 1, 1, 1)))  # For a search's several settings.
LEGEND_LETTERS = 150  # About so many fit across the figure.

PANELS: dict[str, Callable[[Record], float]] = {
    "Steps to a solution": lambda record: math.nan if record["steps"] is None else record["steps"],
    "Share solved": lambda record: record["solved"] / record["runs"],
    "Seconds a run": lambda record: record["seconds"] or math.nan,
}


def plot_comparison(records: Iterable[Record]) -> Figure:
    """Plot the records of `compare` in three panels: steps, share solved and time.

    Each search has a line, and one more for each other choice of its settings. A ring marks where
    runs were cut off, and a search that was not run has no point.
    """
    table = [record for record in records if record["runs"]]
    if not table:
        raise QueenlyError("there is no record to plot.")
    is_by_size = len({(record["size"], _label(record)) for record in table}) == len(table)

    def across(record: Record) -> int:
        return record["size"] if is_by_size else record["board"] + 1

    table.sort(key=across)
    places = sorted(set(map(across, table)))
    figure = figures.Picture(figsize=(12, 4.4), dpi=100, layout="constrained")
    ring = {"marker": "o", "markersize": 13, "fillstyle": "none", "color": "black", "ls": ""}
    steps, share, seconds = axes = figure.subplots(1, 3, sharex=True)
    for ax, (title, measure) in zip(axes, PANELS.items(), strict=True):
        for name, (ink, marker) in LOOKS.items():
            labels = dict.fromkeys(_label(r) for r in table if r["algorithm"] == name)
            for label, dashes in zip(labels, cycle(DASHES)):
                own = [record for record in table if _label(record) == label]
                style = dashes if ALGORITHMS[name].is_local else "-"
                points = list(map(across, own)), list(map(measure, own))
                ax.plot(*points, color=ink, marker=marker, linestyle=style, label=label)
        cut = [record for record in table if record["cut_off"]]
        ax.plot(list(map(across, cut)), list(map(measure, cut)), **ring)
        ax.set(title=title, xlabel="size" if is_by_size else "board")
        if places[-1] > 20 * places[0] and is_by_size:
            ax.set_xscale("log")
        if len(places) <= 10:
            ax.set_xticks(places, [f"{place:,}" for place in places])
            ax.xaxis.set_minor_locator(NullLocator())
        elif ax.get_xscale() == "linear":
            ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        ax.grid(alpha=0.25)
        ax.spines[["top", "right"]].set_visible(False)
    steps.set_yscale("symlog", linthresh=1)  # A greedy start may need no step at all.
    steps.set_ylim(0, 2 * max(record["steps"] or 1 for record in table))
    share.set_ylim(-0.06, 1.06)
    share.yaxis.set_major_formatter(PercentFormatter(1))
    if any(record["seconds"] for record in table):
        seconds.set_yscale("log")
    keys = steps.get_legend_handles_labels()[0]
    if cut:
        keys.append(Line2D([], [], label="cut off", **ring))  # type: ignore[arg-type]
    longest = max(len(_label(record)) for record in table)
    columns = min(max(LEGEND_LETTERS // (longest + 8), 1), 6)
    figure.legend(handles=keys, loc="outside lower center", ncols=columns, frameon=False)
    return figure


def _label(record: Record) -> str:
    changes = ", ".join(assignments(record.get("settings", {})))
    return f"{record['algorithm']} ({changes})" if changes else record["algorithm"]
