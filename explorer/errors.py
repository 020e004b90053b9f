"""The one exception that a user can put right."""

from explorer.locales import Message


class InputError(ValueError):
    """Bad input. The message names the cause and the cure."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def not_a_choice(option: str, value: object, choices: tuple[object, ...]) -> InputError:
    return InputError(
        Message(
            "{option} cannot be {value}. Choose from: {choices}.",
            option=option,
            value=repr(value),
            choices=", ".join(map(repr, choices)),
        )
    )
