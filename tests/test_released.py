"""The program and the commands that were written against each release, run as they are."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from queenly import Board

RELEASED = Path(__file__).resolve().parents[2] / "shared" / "released"
RELEASES = sorted(program.parent.name for program in RELEASED.glob("*/program.py"))


@pytest.fixture(params=RELEASES or [None])
def released(request):
    if request.param is None:
        pytest.skip("needs ../shared/released")
    return RELEASED / request.param


def test_the_program(released, tmp_path):
    command = [sys.executable, released / "program.py"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=300)
    assert (done.returncode, done.stdout) == (0, "ok\n"), done.stderr


def test_the_commands(released, run, tmp_path):
    for entry in json.loads((released / "commands.json").read_bytes()):
        done = run(*entry["arguments"], input=entry.get("stdin", ""))
        assert done.returncode == entry["exit"], (entry, done)
        assert done.stdout == entry.get("stdout", done.stdout), entry
        assert all(part in done.stdout for part in entry.get("contains", ())), (entry, done)
        if "json" in entry:
            for line, wanted in zip(done.stdout.splitlines(), entry["json"], strict=True):
                record = json.loads(line)
                assert set(wanted["keys"]) <= set(record), (entry, record)
                assert wanted["values"].items() <= record.items(), (entry, record)
        if "solution" in entry:
            board = Board.from_columns(map(int, done.stdout.split()))
            assert (board.size, board.is_solution) == (entry["solution"], True), entry
        for name, mark in entry.get("writes", {}).items():
            assert mark.encode() in (tmp_path / name).read_bytes()[:200], entry
