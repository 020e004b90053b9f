"""Streamlit's undocumented names stay in ui/runtime/, where an upgrade is checked."""

import re
from pathlib import Path

import pytest

import explorer
from explorer.ui.runtime import assets
from explorer.ui.runtime.custom_selectors import SELECTORS, expand

PACKAGE = Path(explorer.__file__).parent
SOURCES = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".css", ".js")]
# The class `st-key-NAME` and the theme's `--st-…` properties are documented, so they are allowed.
UNDOCUMENTED = re.compile(
    r"data-(test|baseweb|stale|collapsed|rac\b)|dataset\.(test|baseweb|stale)|st-emotion"
    r"|\bst[A-Z]\w+|\b(st|streamlit)\._|\bstreamlit\.(runtime|elements|proto)\b"
    r"|from streamlit import .*\b(runtime|elements|proto)\b"
)


def text_of(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "line",
    [
        '[data-testid="column"] { gap: 0; }',
        '[data-baseweb="select"] { gap: 0; }',
        'document.querySelector(".stApp")',
        "app.dataset.testScriptState",
        "from streamlit.runtime.scriptrunner import get_script_run_ctx",
        "from streamlit import runtime",
        "st._main",
    ],
)
def test_an_undocumented_name_is_recognised(line):
    assert UNDOCUMENTED.search(line)


def test_only_the_runtime_package_uses_undocumented_names():
    found = [
        f"{path.relative_to(PACKAGE)}: {match[0]}"
        for path in SOURCES
        if path.parent != PACKAGE / "ui" / "runtime"
        for match in UNDOCUMENTED.finditer(text_of(path))
    ]
    assert found == []


def test_a_custom_selector_is_expanded_and_a_custom_property_is_not():
    css = "a:has(:--main-content) { top: var(--main); }"
    assert expand(css) == 'a:has([data-testid="stMainBlockContainer"]) { top: var(--main); }'


def test_the_style_sheets_use_exactly_the_custom_selectors_that_are_defined():
    css = "".join(text_of(path) for path in SOURCES if path.suffix == ".css")
    assert set(re.findall(r":--([\w-]+)", css)) == set(SELECTORS)


def test_a_script_includes_each_direct_or_indirect_dependency_once():
    assert assets.script("autosave.js").count("const streamlit =") == 1  # through trail.js
    assert assets.script("pictures.js").count("const streamlit =") == 1  # by two ways
