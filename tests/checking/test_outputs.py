"""What a class's programs print: no wrong output passes, and no right one fails."""

import json
import runpy
from collections import Counter

import pytest

from queenly import Board, QueenlyError, check, grade, solutions

pytestmark = pytest.mark.filterwarnings("ignore::queenly.QueenlyWarning")

# None of these words is known to the reader.
FOREIGN = {
    "prompts": ("Größe eingeben: ", "n> ", "请输入皇后个数：", "Quante regine? ", "N = "),
    "titles": ("Das {n}-Damen-Problem", "=== {n} reinas ===", "{n}皇后问题", "Board {n} by {n}"),
    "labels": (
        *("Lösung {i}:", "Solución nº {i}", "第{i}种解法：", "({i})", "--- {i} ---", "{i})"),
        *("Вариант {i}", "#{i}:", "<{i}>", "Sol {i} =", "{i}번째 해:", "=== Way {i} ==="),
    ),
    "totals": ("Anzahl: {t}", "Hay {t} soluciones", "共{t}种解法", "{t}", "n={n} -> {t}"),
    "efforts": ("Dauer: {x} ms", "Llamadas: {x}", "用时0.{x}秒", "Temps : 0,{x} s"),
    "rules": ("", "", "~~~~~~", "* * *", "#########", "+-+-+-+", "......", "=-=-=-=-"),
    "marks": ("D.", "@-", "Wo", "#_", "♕□", "Q#", "X0", "K*", "TF", "x.", "●○", "QE", "20", "👑⬜"),
    "gaps": ("", " ", "  ", "\t", ",", " | ", ";"),
}
SIX = [board.columns() for board in solutions(6)]
LISTS = [f"{columns}\n" for columns in SIX]
GRIDS = [f"{board}\n\n" for board in solutions(6)]
LISTING = "".join(LISTS)


@pytest.mark.parametrize(("habits", "most_unclear"), [({}, 0.02), (FOREIGN, 0.15)])
def test_a_class(shared, habits, most_unclear):
    outputs = runpy.run_path(str(shared / "data/outputs.py"))
    right = Counter()
    for size, fault, text in outputs["outputs"](300, 1, outputs["Habits"](**habits)):
        if size < 7:  # The larger ones take far longer.
            verdict = grade(text.encode(), size).verdict
            assert verdict != ("incorrect" if fault == "none" else "correct"), text
            right[verdict] += fault == "none"
    assert right["unclear"] <= most_unclear * right.total() and right["correct"] > 50


def test_commands_that_once_went_wrong(shared, run):
    for case in json.loads((shared / "data/verdicts.json").read_bytes()):
        done = run(*case["args"], input=case["stdin"])
        assert done.returncode in case["exit"], (case, done)
        assert done.returncode or done.stdout == case.get("stdout", done.stdout), (case, done)
        assert all(part in done.stdout for part in case.get("stdout_has", ())), (case, done)
        assert not any(part in done.stdout for part in case.get("stdout_lacks", ())), (case, done)


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        (LISTING + "Anzahl: 4\nDauer: 312\n", "correct"),
        (LISTING + "Nodes visited: 153\nTook 12 ms\n", "correct"),
        (LISTING + "Anzahl: 3\n", "unclear"),
        (LISTING + "Backtracking found 9 placements in 3 steps\n", "unclear"),
        ("Anzahl: 0\n" + LISTING, "unclear"),
        ("Aufgabe 4\n" + LISTING + "Anzahl: 11\n", "unclear"),
        (LISTING + "No solution exists\n", "unclear"),
        (LISTING + "No more solutions\n", "correct"),
        (LISTING + "Total solutions: 6\n", "incorrect"),
        ("Initial state: [0, 0, 0, 0, 0, 0]\n" + LISTING, "unclear"),
        (f"{Board(6)}\n\n" + "".join(GRIDS), "unclear"),
        (LISTING + "".join(GRIDS), "unclear"),
        (LISTING + GRIDS[-1], "incorrect"),
        (GRIDS[0] + LISTING, "incorrect"),
        ("".join(map(str.__add__, LISTS, GRIDS)).removesuffix(GRIDS[-1]), "unclear"),
        ("".join("".join("bdface"[c] for c in columns) + "\n" for columns in SIX), "unclear"),
        (LISTING + "111111\nTotal: 4\n", "unclear"),
        (LISTING + "Total: 4\nDauer: 2031\nProcess finished with exit code 0\n", "correct"),
        ("".join(GRIDS) + ". . . . . .\n", "unclear"),
        ("".join(GRIDS).replace(".", " ").replace("Q", "#"), "unclear"),
        ("".join(GRIDS).replace("\n\n", "\nxxxxx\n").removesuffix("xxxxx\n"), "correct"),
        ("4\n", "incorrect"),
        ("6\n" + LISTING + "4\n", "correct"),
        (LISTING + "Anzahl: 6\n", "unclear"),
        (LISTING + "Expected 4, got 5\n", "unclear"),
        (LISTING + "Total possible arrangements: 720\nTotal: 4\n", "correct"),
        ("f6 f5 f4 f3 f2 f1\n" + LISTING, "unclear"),
        ("Solution a1 a2 a3 a4 a5 a6\nSolutions:\n" + LISTING, "unclear"),
        (LISTING + "QQQQQQ/6/6/6/6/6, too\n", "unclear"),
        (GRIDS[0][:-1] + "111111\n" + "".join(GRIDS[1:]), "unclear"),
        ("-.-.-.-\n".join(LISTS), "correct"),
        ("-.-.-.\n".join(GRIDS).replace(" ", ""), "correct"),
        ("".join(f"{at}/ {' '.join(map(str, one))}\n" for at, one in enumerate(SIX, 1)), "correct"),
        ("00000\n".join(LISTS), "unclear"),
        (
            "? "
            + "".join(map(str.__add__, LISTS, GRIDS)).translate(str.maketrans("", "", "()[],")),
            "unclear",
        ),
        ("1 1\n2 0\n3 0\n4 2\n5 10\n6 4\n", "unclear"),
    ],
)
def test_three_verdicts(output, verdict):
    result = grade(output, 6)
    assert (result.verdict, result.as_dict()["verdict"]) == (verdict, verdict)
    assert result.correct == (verdict == "correct")
    assert verdict != "unclear" or "boards_only=True" in result.feedback


@pytest.mark.parametrize("label", ["{}\n", "{:03}\n", "{} -\n", "【{}】\n"])
@pytest.mark.parametrize("boards", [LISTS, [grid[:-1] for grid in GRIDS]])
def test_any_counted_label_is_a_label(label, boards):
    assert grade("".join(label.format(at) + one for at, one in enumerate(boards, 1)), 6)


def test_the_lists_beside_grids_are_all_columns_or_all_rows():
    first, second = solutions(4)
    assert not grade(f"1 3 0 2\n{first}\n\n1 3 0 2\n{second}\n", 4)


@pytest.mark.parametrize("line", ["Start: [0, 0, 0, 0, 0, 0]", "[1, 3,", "a1 b1 c1 d1 e1 f1"])
def test_unclear_quotes_the_line(line):
    assert f'Line 5: "{line}"' in grade(LISTING + line + "\n", 6).feedback


def test_boards_only_leaves_numbers_alone_and_nothing_else():
    assert grade(LISTING + "Anzahl: 3\nTotal: 5\n", 6, boards_only=True)
    assert not grade(LISTING + "[0, 1, 2, 3, 4, 5]\n", 6, boards_only=True)
    assert not grade(LISTING + "Segmentation fault\n", 6, boards_only=True)


@pytest.mark.parametrize(
    ("output", "size", "verdict"),
    [
        ("Anzahl der Lösungen: 92", 8, "correct"),
        ("n = 8: 92 in 15 ms", 8, "correct"),
        ("n,count\n6,4\n7,40\n8,92", 8, "correct"),
        ("n=7: 40 solutions\nn=8: 92 solutions", 8, "correct"),
        ("n=7: 92 solutions\nn=8: 40 solutions", 8, "incorrect"),
        ("Total: 2,279,184", 15, "correct"),
        ("Anzahl: 14.200", 12, "correct"),
        (LISTING + "Found 4 solutions", 6, "correct"),
        (LISTING, 6, "incorrect"),
        ("1", 1, "correct"),
        ("No solutions", 3, "correct"),
        ("Anzahl: 91", 8, "incorrect"),
        ("92 steps", 8, "incorrect"),
        ("8\n92", 8, "correct"),
        ("Expected 92, got 88", 8, "unclear"),
        ("Found 88 of 92 solutions", 8, "unclear"),
        ("\n".join(map(str, range(80, 100))), 8, "unclear"),
    ],
)
def test_a_count(output, size, verdict):
    assert grade(output + "\n", size, count=True).verdict == verdict


def test_a_class_gets_a_line_each_and_a_tally(run, tmp_path):
    for name, output in {"a": LISTING, "b": LISTS[0], "c": LISTING + "Anzahl: 5\n"}.items():
        (tmp_path / name).write_text(output)
    done = run("check", "--all", "--size", 6, *"abc")
    *lines, tally = done.stdout.splitlines()
    assert [line.split(": ")[1] for line in lines] == ["correct", "incorrect", "unclear"]
    assert '"Anzahl: 5"' in lines[2] and "--boards-only" in lines[2]
    assert (tally, done.returncode) == ("1 correct, 1 incorrect, 1 unclear.", 3)
    assert run("check", "--all", "--size", 6, "--boards-only", *"ac").returncode == 0
    assert run("check", "first: 1 1 1 1  second: 2 4 1 3").returncode == 1


LEVEL = Board(5, regions=["AABBB", "ACCBB", "ACDDB", "CCDEE", "DDDEE"])


@pytest.mark.parametrize("notation", ["columns", "algebraic", "fen", "grid", "json"])
def test_an_answer_takes_its_levels_regions(notation):
    answers = list(solutions(LEVEL))
    plain = "\n\n".join(Board(5, board.queens).format(notation) for board in answers) + "\n"
    for rules in None, "regions":
        assert check(plain, against=LEVEL, rules=rules) and grade(plain, LEVEL, rules=rules)
    assert "within region" in check("0 2 4 1 3", against=LEVEL).feedback
    with pytest.raises(QueenlyError, match="regions, so it can't have"):
        grade(plain, LEVEL, rules="toroidal")


@pytest.mark.parametrize(("rules", "size", "place"), [("toroidal", 7, None), ("superqueens", 4, 2)])
@pytest.mark.parametrize("unique", [False, True])
def test_other_rules(rules, size, place, unique):
    boards = solutions(Board(size, rules=rules), place=place, unique=unique)
    lines = [board.format("fen") + "\n" for board in boards]
    asked = {"rules": rules, "place": place, "unique": unique}
    assert grade("".join(lines), size, **asked)
    assert grade(str(len(lines)), size, count=True, **asked)
    spoilt = grade("".join([*lines[1:], lines[-1]]), size, **asked)
    assert (spoilt.repeated, spoilt.missing) == (1, 1) and spoilt.missing_example


def test_a_line_in_doubt_is_not_numbered_as_a_board():
    assert "Board 2, line 3" in check("2 4 1 3\nI also found 0 1 2 3 here\n1 1 1 1\n").feedback


def test_a_grade_names_its_rules():
    said = grade("No solution\n", 8, rules="toroidal").feedback
    assert said == "Correct: an 8×8 board under the toroidal rules has no solutions."
    said = grade("Total: 7\n", 4, place=2).feedback
    assert "a 4×4 board with 2 queens has 44 solutions" in said


def test_too_few_queens_or_too_many():
    assert "2 queens in place of 3" in check("a1 b3", size=5, place=3).feedback
    assert check("a1 b3", size=5, place=3, partial=True) and check("a1 b3", size=5, place=2)
    assert not check("a1 b3", size=5, place=1, partial=True)
