"""The one exception that a user can put right."""

from explorer.locales import Message


class InputError(ValueError):
    """Bad input. The message names the cause and the cure."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
