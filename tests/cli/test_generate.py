import json
import re
import runpy
import sys
from io import StringIO
from itertools import count, islice
from pathlib import Path

import pytest

from queenly import __version__, read
from queenly.cli import progress
from queenly.search import generate
from queenly.search.generating import puzzles


@pytest.mark.parametrize(
    ("family", "size", "options"),
    [
        ("completion", 1, {"amount": 1}),
        ("completion", 8, {"amount": 0}),
        ("completion", 8, {"amount": 1}),
        ("completion", 70, {"amount": 0}),
        ("completion", 70, {"amount": 9}),
        *(("blocked", 4, {"amount": amount}) for amount in (1, 4, 8, 15)),
        ("blocked", 4, {"amount": 16}),
        ("blocked", 70, {"amount": 70}),
        ("diagonals", 21, {"amount": 30}),
        ("puzzle", 6, {"level": "easy"}),
        ("regions", 6, {"level": "easy"}),
    ],
)
@pytest.mark.filterwarnings("ignore::queenly.QueenlyWarning")
def test_what_is_printed_reads_back(run, tmp_path, family, size, options):
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    done = run("generate", family, "--size", size, *flags, "--limit", 5, "--seed", 1)
    path = tmp_path / "boards.txt"
    path.write_text(done.stdout, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert list(read(path)) == list(islice(generate(family, size, seed=1, **options), 5))


def test_a_worksheet_and_its_puzzles(run, tmp_path):
    done = run("generate", "puzzle", "--seed", 1, "-o", "sheet.pdf", "--format", "grid")
    assert done.stdout == run("generate", "puzzle", "--seed", 1, "--limit", 6).stdout
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("name", ["sheet.pdf", "play.html"])
def test_a_drawn_seed_is_told_and_makes_the_same_file_again(run, tmp_path, name):
    command = "generate", "regions", "--size", 5, "--limit", 2, "-o", name
    seed = re.fullmatch(r"Note: seed (\d+)\n", run(*command).stderr)[1]
    first = (tmp_path / name).read_bytes()
    assert run(*command, "--seed", seed).stderr == ""
    assert (tmp_path / name).read_bytes() == first
    assert name.endswith("pdf") or f"queenly {__version__}, seed {seed}".encode() in first


def test_too_few_puzzles(run, tmp_path, monkeypatch):
    monkeypatch.setattr(puzzles, "PATIENCE", 50)
    few = "generate", "puzzle", "--size", 4, "--level", "easy", "--clues", "queens", "--limit", 2
    done = run(*few, "--format", "json")
    assert (done.returncode, len(json.loads(done.stdout))) == (2, 1)
    assert "too few easy puzzles of size 4" in done.stderr
    assert "--clues any" in done.stderr
    assert run(*few, "-o", "sheet.pdf").returncode == 2
    assert not (tmp_path / "sheet.pdf").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("blocked", "--amount"),
        ("blocked --amount 3 -o sheet.pdf", "worksheet of puzzles"),
        ("regions --size 4", "from 5 to 15"),
        ("regions --clues queens", "takes no --clues"),
        ("regions -o play.html --paper a4", "not for a page"),
        ("regions -o play.html --limit 999", "a page holds at most"),
        ("puzzle --paper letter", "-o FILE.pdf"),
        ("puzzle -o sheet.png", "must end in .pdf"),
        ("puzzle -o sheet.pdf --limit 201", "at most 200"),
    ],
)
def test_bad_input(run, arguments, message):
    done = run("generate", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_the_example_finds_the_phase_transition(tmp_path, monkeypatch, capsys):
    script = Path(__file__).resolve().parents[2] / "examples" / "phase_transition.py"
    picture = tmp_path / "phase.png"
    arguments = "--size", "10", "--runs", "5", "-o", str(picture)
    monkeypatch.setattr(sys, "argv", [str(script), *arguments])
    runpy.run_path(str(script), run_name="__main__")
    rows = [line.split(",") for line in capsys.readouterr().out.splitlines()[1:]]
    for family in ("completion", "blocked", "diagonals"):
        shares = [float(row[2]) for row in rows if row[0] == family]
        assert shares[0] == 1
        assert min(shares) < 0.5
    assert picture.stat().st_size > 10_000


def test_a_long_batch_shows_its_progress(run, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", count(step=40).__next__)
    done = run("generate", "blocked", "--amount", 5, "--limit", 4, "--format", "json")
    assert "Generating: 25.0% done" in done.stderr
    assert len(list(read(StringIO(done.stdout)))) == 4
