import ast
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import explorer
from explorer.locales import LANGUAGES, Message, _, language
from explorer.models.markov.samples import chains
from explorer.tables.samples import catalogue

PACKAGE = Path(explorer.__file__).parent


def sentences():
    return {
        node.args[0].value
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "Message")
        if isinstance(node.args[0], ast.Constant)
    }


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("code", sorted(set(LANGUAGES) - {"en"}))
def test_every_sentence_is_translated(code):
    with (PACKAGE / "locales" / f"{code}.po").open("rb") as file:
        translated = {m.id: m.string for m in read_po(file) if m.id and m.string}
    assert set(translated) == sentences(), "run `make messages`, and translate what it adds"
    assert [s for s, t in translated.items() if placeholders(s) != placeholders(t)] == []


def test_every_sample_is_translated():
    for sample in [*catalogue().values(), *chains().values()]:
        assert set(sample.title) == set(sample.credit) == set(LANGUAGES)


def test_a_message_is_translated_when_shown_and_braces_in_it_stay_text():
    message = Message("There is already a column “{name}”. Pick another name.", name="{x}")
    language.set("zh")
    assert _(message) == "已经有名为“{x}”的列，请换一个名称。"


def test_every_message_is_given_the_values_that_it_names():
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match call:
                case ast.Call(ast.Name("_" | "Message"), [ast.Constant(str(text))], keywords):
                    named = placeholders(text)
                    given = {keyword.arg for keyword in keywords}
                    assert None in given or named <= given, (path.name, text)
