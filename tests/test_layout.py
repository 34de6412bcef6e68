"""The rules that hold the package's parts apart."""

import ast
import re
from pathlib import Path

import pytest
from importlinter.cli import lint_imports

import queenly

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "src" / "queenly"
PACKING = {"ITEM_BYTES", "packed_columns", "packed_rows", "pack_array", "unpack_array"}
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]+")


@pytest.fixture(scope="module")
def modules():
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    return {name: ast.parse(path.read_bytes()) for name, path in paths.items()}


def offences(modules, find, allowed_in):
    return [
        f"{name}:{node.lineno}"
        for name, tree in modules.items()
        if not name.startswith(allowed_in)
        for node in find(tree)
    ]


def is_call(node, *names):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in names


def packing(tree):
    for node in ast.walk(tree):
        named = {getattr(node, field, None) for field in ("id", "attr")}
        if named & PACKING or (is_call(node, "Squares") and node.args):
            yield node


def flags(tree):
    """Strings that name a flag, other than docstrings and what `worded` keeps for commands."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Constant):
            if not isinstance(tree, ast.Expr) and FLAG.search(str(node.value)):
                yield node
        elif is_call(node, "worded"):
            yield from flags(ast.List(node.args[:1]))
        else:
            yield from flags(node)


def lost_flags(tree):
    """An f-string keeps only the library's wording of an argument."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FormattedValue) and is_call(node.value, "argument", "worded"):
            yield node


def test_imports_point_one_way():
    assert lint_imports(str(ROOT / ".importlinter"), no_cache=True) == 0


def test_only_board_knows_how_squares_are_packed(modules):
    assert offences(modules, packing, "board/") == []


def test_no_library_message_names_a_flag(modules):
    assert offences(modules, flags, "cli/") == []
    assert offences(modules, lost_flags, ()) == []


@pytest.mark.parametrize(
    ("find", "code"),
    [
        (packing, "len(board.queens.packed_rows)"),
        (packing, "Squares(data)"),
        (flags, 'note(f"{line}: give --size.")'),
        (flags, 'worded("--all", "--all")'),
        (lost_flags, "f'give {argument(name)}'"),
    ],
)
def test_a_broken_rule_is_found(find, code):
    assert len(list(find(ast.parse(code)))) == 1


def test_every_public_name_loads():
    assert all(getattr(queenly, name).__name__ == name for name in queenly.__all__)
