import errno
import os
import subprocess
import sys

import pytest

from queenly.cli.frame import _arguments


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(("closing", "output"), [(">&-", ""), ("2>&-", "2\n")])
def test_a_closed_stream_is_no_failure(closing, output):
    command = "sh", "-c", f'"$0" -m queenly count "2 7" --base 1 {closing}', sys.executable
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, output)
    assert "Traceback" not in done.stderr


def test_a_file_gets_utf_8_whatever_the_code_page(cli):
    done = cli("list", 4, "--queen", "♛", env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert done.stdout.count("♛") == 8


@pytest.mark.parametrize(
    ("platform", "filename", "status"),
    [("win32", None, 141), ("win32", "a?b", 2), ("linux", None, 2)],
)
def test_windows_says_einval_of_a_closed_pipe(run, monkeypatch, platform, filename, status):
    def write_to_a_closed_pipe():
        raise OSError(errno.EINVAL, "Invalid argument", filename)

    monkeypatch.setattr("queenly.cli.frame._run", write_to_a_closed_pipe)
    monkeypatch.setattr(sys, "platform", platform)
    done = run()
    assert (done.returncode, bool(done.stderr)) == (status, status == 2)


@pytest.mark.parametrize(
    ("given", "taken"),
    [
        ("check *.txt", "check a.txt b.txt"),
        ("check --all ?.txt", "check --all a.txt b.txt"),
        ("check [1]*", "check [1].out"),
        ("check *.csv [ab].txt", "check *.csv [ab].txt"),
        ("list 4 --queen * --blocked ?", "list 4 --queen * --blocked ?"),
        ("count *.txt --blocked *", "count a.txt b.txt --blocked *"),
        ("draw 4 --title * --caption a*", "draw 4 --title * --caption a*"),
    ],
)
def test_windows_expands_wildcards_in_names_alone(given, taken, tmp_path, monkeypatch):
    for name in ("a.txt", "b.txt", "[1].out", "1"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["queenly", *given.split()])
        patch.setattr(sys, "platform", "win32")
        words = _arguments()
    assert words == taken.split()


def test_garbage_is_collected_while_a_subcommand_runs():
    program = (
        "import gc, queenly.cli, queenly.cli.commands.info as info;"
        "info.command.callback = lambda **_: print(gc.isenabled()); queenly.cli.main()"
    )
    assert subprocess.check_output([sys.executable, "-c", program, "info"]).strip() == b"True"
