"""Translations. The English sentence stays where it is used, and is the key."""

from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "中文"}

language: ContextVar[str] = ContextVar("language", default="en")


class Message(str):
    """A message is an English sentence that can be translated later, by whoever shows it.

    Models outlive a language switch, so their notes and errors are these.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Message":
        message = super().__new__(cls, template.format(**values))
        message.template = template
        message.values = values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values


def _(sentence: str, /, **values: object) -> str:
    """Translate a sentence into the current language, and fill its {placeholders}."""
    if isinstance(sentence, Message):
        values = sentence.values
        sentence = sentence.template
    values = {
        name: _(value) if isinstance(value, Message) else value for name, value in values.items()
    }
    translation = _catalogue(language.get()).get(sentence, sentence)
    return translation.format(**values)


def translated(text: str) -> str:
    """Translate a Message, and leave a user's own text as it is."""
    return _(text) if isinstance(text, Message) else text


@cache
def _catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    from babel.messages.pofile import read_po

    # Reading the .po file itself leaves no compiled copy to go stale.
    path = Path(__file__).parent / f"{code}.po"
    with path.open("rb") as file:
        entries = read_po(file)
    return {str(entry.id): str(entry.string) for entry in entries if entry.string}
