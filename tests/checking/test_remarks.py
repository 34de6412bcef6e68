import pytest

from queenly.checking.remarks import Asides
from queenly.notation.records import Aside


def seen(*lines):
    asides = Asides()
    for number, line in enumerate(lines, 1):
        assert not list(asides.boards_among([Aside(number, line, line)], False))
    return asides


def totals(line):
    return [number.value for number in seen(line).numbers if number.is_total]


@pytest.mark.parametrize(
    "line",
    [
        "Total: 91",
        "total = 91",
        "count=91",
        "Total solutions: 91",
        "TOTAL SOLUTIONS FOUND: 91",
        "Total number of solutions = 91.",
        "The total number of solutions is 91",
        "No. of solutions: 91",
        "# solutions: 91",
        "Solution count: 91",
        "solution_count = 91",
        "Solutions found: 91 (0.02 s)",
        "Total solutions for N = 8: 91",
        "Total solutions for 8-Queens: 91",
        "Number of solutions for the 8 queens problem is 91",
        "Number of solutions on an 8x8 board: 91",
        "n=8, solutions=91, time=12ms",
        "N = 8: 91 solutions",
        "8 queens: 91 solutions",
        "Found 91 solutions",
        "Found 91 solution(s).",
        "Found 91 solutions in 3 ms",
        "Found 91 solutions for n = 8",
        "Found 91 solutions for 8",
        "Done! Total: 91",
        "We found a total of 91 solutions!",
        "There are 91 ways to place 8 queens",
        "There are 91 possible solutions:",
        "=== 91 Solutions ===",
        "Models       : 91",
    ],
)
def test_a_total(line):
    assert totals(line) == [91]


@pytest.mark.parametrize(
    "line",
    [
        "Solution 3",
        "Solution #3:",
        "Solution 3 of 92",
        "Solution 1 found",
        "Solution number: 3",
        "Answer: 1",
        "1 Solution 1",
        "8 queens solutions",
        "8-Queens solutions:",
        "Solutions for n = 8:",
        "Solutions for 8:",
        "Solutions of the 8 queens problem",
        "Solutions for board size 8",
        "N=8 solutions:",
        "All 8x8 solutions",
        "First 3 solutions:",
        "Homework 3 solutions",
        "Lab 4 Solution",
        "CS 101 solutions",
        "Total time: 12",
        "Total: 12 ms",
        "Total: 0.25",
        "Total nodes visited: 2057",
        "Node count: 2057",
        "Backtrack count = 1965",
        "Total placements: 2056",
        "Total possible arrangements: 40320",
        "Found 88 of 92 solutions",
        "Tried 15720 placements",
        "Explored 2057 configurations",
        "Solutions per second: 1000",
        "Enter n: 8",
        "Models       : 1+",
        "2024-03-01",
    ],
)
def test_no_total(line):
    assert totals(line) == []


def test_thousands_and_several_totals():
    assert totals("Found 14,200 solutions (1,787 unique solutions)") == [14200, 1787]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("[[I@6d06d69c", "Arrays.deepToString"),
        ("Solution 1: [I@1b6d3586", '"[I@1b6d3586" is how Java'),
        ("[[Ljava.lang.String;@7852e922", "Java prints an array"),
        ("Board@4e25154f", "toString"),
        ("<__main__.Board object at 0x7f3a2c1d>", "Python"),
        ("<generator object solve at 0x000001F3A2C1D>", "Python"),
        ("System.Int32[]", "C#"),
        ("0x7ffd5e8c1a40", "pointer"),
        ("Segmentation fault (core dumped)", 'crashed: "Segmentation fault'),
        ('Exception in thread "main" java.lang.StackOverflowError', "StackOverflowError"),
        ("RangeError: Maximum call stack size exceeded", "call stack size exceeded"),
        ("thread 'main' panicked at src/main.rs:4:5:", "crashed"),
        ("Killed", 'crashed: "Killed"'),
        ("Abort trap: 6", "crashed"),
        ("Bus error", "crashed"),
        ("Traceback (most recent call last):", "traceback"),
    ],
)
def test_an_accident(line, words):
    [(number, remark)] = seen("N-Queens", line).accidents()
    assert number == 2
    assert words in remark


@pytest.mark.parametrize(
    "line", ["Ann@decade.edu", "No errors", "Error rate: 0", "Q @ a1", "Aborted branches: 7"]
)
def test_no_accident(line):
    assert not list(seen(line).accidents())
