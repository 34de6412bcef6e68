"""`queenly sample` and `queenly estimate`."""

import json
from itertools import count, islice
from unittest.mock import Mock

import pytest

from queenly.chance import estimate, sample


@pytest.mark.parametrize("size", [8, 70])
def test_sample_prints_the_first_draws(run, size):
    done = run("sample", size, "--limit", 5, "--seed", 1, "--format", "json", "--threads", 2)
    expected = [board.columns() for board in islice(sample(size, seed=1), 5)]
    assert (done.returncode, json.loads(done.stdout)) == (0, expected)


def test_sample_draws_one_by_default(run):
    assert run("sample", 8).stdout.count("Q") == 8
    assert len(run("sample", 70).stdout.splitlines()) == 1


def test_the_draws_before_a_timeout_are_a_whole_document(run, monkeypatch):
    monkeypatch.setattr("queenly.search.solving.time", Mock(monotonic=count().__next__))
    done = run("sample", 8, "--limit", 10**9, "--seed", 1, "--timeout", 4, "--format", "json")
    drawn = json.loads(done.stdout)
    assert (done.returncode, "the sample is incomplete" in done.stderr) == (3, True)
    assert drawn == [board.columns() for board in islice(sample(8, seed=1), max(len(drawn), 1))]


def test_estimate(run):
    expected = estimate(20, error=0.1, seed=1)
    assert run("estimate", 20, "--error", "10%", "--seed", 1).stdout == f"{expected}\n"
    record = json.loads(run("estimate", 20, "--error", 0.1, "--json").stdout)
    again = estimate(20, error=0.1, seed=record["seed"])
    assert (record["size"], record["log10"], record["error"]) == (20, again.log10, again.error)
    assert record["seconds"] > 0


def test_an_impossible_board_says_why(run):
    drawn, estimated = run("sample", "a1 b2"), run("estimate", "a1 b2", "--json")
    assert (drawn.returncode, drawn.stdout) == (1, "")
    record = json.loads(estimated.stdout)
    assert (estimated.returncode, record["exact"], record["log10"]) == (0, 0, None)
    assert "attack each other" in drawn.stderr
    assert "attack each other" in estimated.stderr


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        (["estimate", 8, "--error", "some"], 2, "0.05 or 5%"),
        (["estimate", 8, "--error", 5], 2, "0.05 for 5%"),
        (["estimate", 10**6], 3, "at most 100,000"),
        (["estimate", 20_000, "--timeout", 0.01], 3, "unknown"),
        (["sample", 10**7], 3, "up to 1,000,000"),
        (["sample", 8, "--limit", 0], 2, "--limit"),
        (["sample", 10**6, "--timeout", 0.01], 3, "no answer within 0.01 s"),
        (["sample", 8, "--timeout", -1], 2, "-1"),
        (["sample", 10**6, "--format", "grid", "--timeout", 0.01], 2, "grid"),
        (["sample", 7, "--rules", "toroidal"], 2, "a sample is only for the classic rules"),
        (["sample", 8, "--place", 5], 2, "not for --place 5"),
        (["estimate", 8, "--place", 5], 2, "not for --place 5"),
        (["estimate", 3, "--rules", "superqueens"], 2, "an estimate is only for the classic"),
        (["estimate", "AABB\nAABB\nCCDD\nCCDD"], 2, "not for a region level"),
    ],
)
def test_refusals(run, arguments, status, words):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr
