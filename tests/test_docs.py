import re
from fractions import Fraction

import pytest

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
    [example] = blocks("docs/format.md", "json")
    assert len(lessons.from_file(example.encode()).lesson.data.table) == 9
