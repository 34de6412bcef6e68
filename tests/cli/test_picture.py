"""The small board that `check` draws on a terminal, under other rules."""

from unittest.mock import Mock

import click
import pytest


@pytest.mark.parametrize(
    "arguments, rows",
    [
        (
            ["a5 d3", "--size", 5, "--rules", "toroidal"],
            ["5 (Q) . . . .", "4 . . . . /", "3 . . . (Q) ."],
        ),
        (
            ["a1 b3", "--size", 3, "--rules", "superqueens"],
            ["3 . (Q) .", "2 . . .", "1 (Q) . ."],
        ),
        (
            ["1 2 4 3", "--against", "AABB\nCBBB\nCCDD\nCDDD"],
            ["1 (Q) a b b", "2 c (Q) b b", "3 c c d (Q)", "4 c d (Q) d"],
        ),
    ],
)
def test_attacks_follow_the_rules(run, monkeypatch, arguments, rows):
    monkeypatch.setattr("queenly.cli.picture.sys", Mock())  # Its output passes for a terminal.
    shown = click.unstyle(run("check", *arguments).stdout)
    assert "\n".join(rows) in "\n".join(" ".join(line.split()) for line in shown.splitlines())
