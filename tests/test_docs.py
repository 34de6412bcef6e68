"""The manual's links lead somewhere, and its lists of names, pages and folders are whole."""

import re
import runpy
from collections import Counter
from pathlib import Path

import pytest

import queenly
from queenly.cli.frame import group

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/*.md"))
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"')


def text_of(page):
    return page.read_text(encoding="utf-8")


def links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", text_of(page)))
    found = (inline or in_html for inline, in_html in LINK.findall(prose))
    return [link for link in found if not link.startswith(("https://", "http://"))]


def anchors(page):
    """As GitHub makes them from headings. A second one of a name ends in -1."""
    headings = re.findall(r"(?m)^#+ (.*)", FENCED.sub("", text_of(page)))
    names = Counter(re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-") for words in headings)
    return {f"{name}-{k}" if k else name for name in names for k in range(names[name])}


def broken_links(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize(
    "page", [README, ROOT / "CHANGELOG.md", *MANUAL], ids=lambda page: page.name
)
def test_links_and_anchors_resolve(page):
    assert list(broken_links(page)) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## `One`, two\n## One two\n```sh\n# Three\n```\n`[code](is.md)`\n"
        "[a](#one-two) [b](page.md#one-two-1) [c](#one-two-2) [d](#three) [`e`](lost.md)\n"
        '<img src="lost.png">'
    )
    assert list(broken_links(page)) == ["#one-two-2", "#three", "lost.md", "lost.png"]


def test_the_readme_has_every_page_and_command():
    assert {f"docs/{page.name}" for page in MANUAL} <= set(links(README))
    commands = re.findall(r"(?m)^\| `(?!queenly)(\w+)", text_of(README))
    assert sorted(commands) == group.list_commands(None)


def test_every_picture_is_shown():
    shown = {(page.parent / link).resolve() for page in [README, *MANUAL] for link in links(page)}
    assert set(ROOT.glob("docs/images/*")) <= shown


def test_the_reference_is_current_and_whole():
    script = runpy.run_path(str(ROOT / "docs/make_reference.py"))
    assert sorted(" ".join(script["TOPICS"].values()).split()) == sorted(queenly.__all__)
    assert text_of(script["PAGE"]) == script["reference"](), "run: python docs/make_reference.py"


def test_the_architecture_has_the_layout_as_it_is():
    listed, path = set(), []
    tree = FENCED.search(text_of(ROOT / "docs/architecture.md"))[0]
    for indent, name in re.findall(r"(?m)^( *)([\w./]+)", tree):
        path[len(indent) // 2 :] = [name]
        listed.add(ROOT.joinpath(*path))
    assert [path for path in listed if not path.exists()] == []
    folders = [*ROOT.glob("src/queenly/*/__init__.py"), *ROOT.glob("native/*/bindings.cpp")]
    assert {*ROOT.glob("src/queenly/[a-z]*.py"), *(file.parent for file in folders)} <= listed
