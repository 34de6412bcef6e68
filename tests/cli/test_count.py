import json
import os
import signal
import subprocess
import sys

import pytest
from counting.long_counts import QUEENLY, assert_refused, needs_posix, started

import queenly
from queenly import machine
from queenly.counting import kernels


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        (["8"], "92\n"),
        (["3"], "0\n"),
        (["8", "--unique"], "12\n"),
        (["4..7"], "4 2\n5 10\n6 4\n7 40\n"),
        (["5..6", "--unique"], "5 2\n6 1\n"),
        (["32..33", "--limit", "2"], "32 2\n33 2\n"),
        (["8..8"], "8 92\n"),
        (["2 7", "--base", "1", "--size", "8"], "2\n"),
        (["12", "--chunk", "108"], "48\n"),
    ],
)
def test_it_prints_the_number_alone(cli, arguments, output):
    result = cli("count", *arguments)
    assert (result.returncode, result.stdout, result.stderr) == (0, output, "")


def test_queens_that_attack_each_other_count_0_and_are_named(cli):
    result = cli("count", "a1 c3", "--size", 8)
    assert (result.returncode, result.stdout) == (0, "0\n")
    assert "a1" in result.stderr and "c3" in result.stderr


def test_json(cli):
    result = cli("count", "7..8", "--json", "--threads", 3, "--kernel", "portable")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [type(line.pop("seconds")) for line in lines] == [float, float]
    assert lines == [
        {"size": 7, "count": "40", "kernel": "portable", "threads": 3, "scheme": "halves-1"},
        {"size": 8, "count": "92", "kernel": "portable", "threads": 3, "scheme": "halves-1"},
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("0", "0"),
        ("-1", "-1"),
        ("33", "1 to 32"),
        ("8.5", "8.5"),
        ("eight", "eight"),
        ("8..4", "upwards"),
        ("0..4", "1 to 32"),
        ("4..33", "1 to 32"),
        ("4..5 --size 5", "--size"),
        ("4..5 --checkpoint a.db", "one count"),
        ("8 --threads 0", "threads"),
        ("8 --threads 2 --scheduler tcp://127.0.0.1:1", "its own workers"),
        ("8 --kernel abacus", "abacus"),
        ("13 --chunk 4096", "4096"),
        ("13 --chunk -1", "-1"),
        ("13 --chunk 1 --unique", "whole count"),
        ("a1 --size 8 --chunk 1", "empty board"),
        ("8 --checkpoint folder/", "the name of a file"),
        ("8 --shard 0/2", "--checkpoint"),
        ("8 --shard 2/2 --checkpoint a.db", "from 0"),
        ("8 --shard 1 --checkpoint a.db", "I/K"),
        ("8 --shard 0/2 --unique --checkpoint a.db", "whole count"),
    ],
)
def test_bad_input_gets_one_line(cli, tmp_path, arguments, cause):
    result = cli("count", *arguments.split(), cwd=tmp_path)
    assert_refused(result, cause)
    assert result.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


def test_a_small_count_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "queenly", "count", "8"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "queenly.counting.running" in imported
    assert imported.isdisjoint({"numpy", "matplotlib", "rich", "sqlite3", "dask", "distributed"})


@needs_posix
def test_a_hopeless_count_names_the_checkpoint_option_and_stops_on_ctrl_c():
    if machine.spare_memory() < 2 * 2 * 10**9:
        pytest.skip("needs the memory for size 32")
    with started(*QUEENLY, "count", 32, "--threads", 1) as process:
        assert "--checkpoint" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == 130


@needs_posix
def test_a_terminal_gets_a_bar_and_its_cursor_back():
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    with started(*QUEENLY, "count", 25, "--threads", 1, stderr=theirs, env=environment) as process:
        os.close(theirs)
        screen = b""
        while b"so far" not in screen:
            screen += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        while b"\x1b[?25h" not in screen:
            screen += os.read(ours, 4096)
        assert (process.wait(), process.stdout.read()) == (130, "")
    os.close(ours)


def test_info(cli):
    facts = json.loads(cli("info", "--json").stdout)
    if facts["gpus"]:
        pytest.skip("needs a machine with no GPU")
    assert facts.pop("no_gpu") in (text := cli("info").stdout)
    assert facts == {
        "gpus": [],
        "version": queenly.__version__,
        "kernels": kernels.available(),
        "kernel": kernels.available()[0],
        "threads": machine.cores(),
    }
    assert f"kernel: {facts['kernel']}\n" in text


def test_a_file_of_several_puzzles_gets_a_count_a_line(cli, tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text(".Q..\n....\n....\n....\n\nQ...\n.Q..\n....\n....\n\nQ....\n" + ".....\n" * 4)
    result = cli("count", path)
    assert (result.returncode, result.stdout) == (0, "1\n0\n2\n")
    assert result.stderr.startswith("Note: board 2: ")
    refused = cli("count", path, "--checkpoint", tmp_path / "a.db")
    assert refused.returncode == 2 and "holds one count" in refused.stderr


def test_a_timeout_exits_3(cli):
    assert_refused(cli("count", 24, "--timeout", 0.01), "is unknown", status=3)
