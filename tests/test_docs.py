import re
from fractions import Fraction

import pytest

from docs.write_guide import anchor
from explorer.bundled import ROOT
from explorer.storage import lessons


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_the_readmes_code_runs(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    [code], names = blocks(name, "python"), {}
    exec(code, names)
    assert names["answer"].posterior["0"] == Fraction(6, 7)


def test_the_formats_example_opens():
    [example] = blocks("docs/reference/format.md", "json")
    assert len(lessons.from_file(example.encode()).lesson.data.table) == 9


MANUAL = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def is_there(page, link):
    name, _hash, fragment = link.partition("#")
    target = page.parent / name if name else page
    if not fragment or not target.exists():
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
    return fragment in map(anchor, headings)


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_every_link_and_picture_in_the_manual_is_there(page):
    links = re.findall(r"\]\((?!http)([^) ]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not is_there(page, link)] == []
