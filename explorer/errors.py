"""The exception for bad input, which the user can fix."""

from explorer.locales import Message


class InputError(ValueError):
    """Bad input. The message names the cause and the fix."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def not_a_choice(option: str, value: object, choices: tuple[object, ...]) -> InputError:
    """Make the error for an option whose value is not one of its choices."""
    return InputError(
        Message(
            "{option} cannot be {value}. Choose from: {choices}.",
            option=option,
            value=repr(value),
            choices=", ".join(map(repr, choices)),
        )
    )
