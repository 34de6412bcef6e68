import inspect
import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
from matplotlib.image import imread

from queenly.recursion import complete, is_safe

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples"

# Runs a script where queenly can't be imported, and reports what `show` would have shown.
WATCHER = """
import json, runpy, sys
sys.modules["queenly"] = None
import pylab
pylab.show = lambda: print(json.dumps([
    [ax.get_title(), ax.lines[0].get_xydata().tolist(), ax.images[0].get_array().tolist()]
    for ax in pylab.gcf().axes
]))
runpy.run_path(sys.argv[1])
"""


def test_the_tweet_is_short_and_draws_all_92():
    tweet = EXAMPLES / "tweet.py"
    assert len(tweet.read_text()) <= 280
    environment = {**os.environ, "MPLBACKEND": "agg"}
    report = subprocess.check_output([sys.executable, "-c", WATCHER, tweet], env=environment)
    chequer = [[(row + column) % 2 for column in range(8)] for row in range(8)]
    assert json.loads(report) == [
        [str(number), [[column, row] for row, column in enumerate(columns)], chequer]
        for number, columns in enumerate(complete(8), 1)
    ]


def test_the_same_in_three_lines(tmp_path, monkeypatch):
    script = EXAMPLES / "sheet.py"
    assert len([line for line in script.read_text().splitlines() if line]) == 3
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(script))
    assert imread(tmp_path / "all.png").shape[1] > 1000


def test_the_tour_runs_and_shows_each_picture_once(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("MPLBACKEND", raising=False)
    tour = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    # The tour ends by using pyplot, after which a notebook shows figures in another way.
    tour.cells += map(nbformat.v4.new_code_cell, ["queenly.heatmap(4)", "queenly.solve(4)"])
    nbclient.execute(tour, cwd=tmp_path, timeout=120)
    for cell in tour.cells:
        if cell.cell_type == "code":
            (output,) = cell.outputs
            if ".gif()" in cell.source:
                assert "data:image/gif" in output.data["text/html"]
            elif "queenly.explain" in cell.source:
                assert output.data["text/html"].startswith("<iframe")
            else:
                assert ("image/png" in output.data) == ("queenly.count" not in cell.source)


def test_the_tutorial_quotes_the_lesson():
    tutorial = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    for function in (is_safe, complete):
        assert inspect.getsource(function) in tutorial
