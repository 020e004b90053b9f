"""Translations. The English sentence stays where it is used, and is the key."""

from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "中文"}

language: ContextVar[str] = ContextVar("language", default="en")


class Message(str):
    """An English sentence that can be translated later, by whoever shows it.

    Models outlive a language switch, so their notes and errors are these.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Message":
        message = super().__new__(cls, template.format(**values))
        message.template, message.values = template, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values


def _(sentence: str, /, **values: object) -> str:
    """The sentence in the current language, with its {placeholders} filled."""
    if isinstance(sentence, Message):
        values, sentence = sentence.values, sentence.template
    values = {name: _(v) if isinstance(v, Message) else v for name, v in values.items()}
    return _catalogue(language.get()).get(sentence, sentence).format(**values)


@cache
def _catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    from babel.messages.pofile import read_po

    # Reading the .po file itself leaves no compiled copy to go stale.
    with (Path(__file__).parent / f"{code}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.string}
