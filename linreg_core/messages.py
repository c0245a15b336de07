"""Sentences for students. Each keeps its template, so that an interface can translate it."""

from typing import Self


class Message(str):
    """English text that remembers the template and values it was made from."""

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, template.format(**values))
        message.template, message.values = template, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values


class DataError(ValueError):
    """Input that cannot be used. The message names the cause."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.message = template if isinstance(template, Message) else Message(template, **values)
        super().__init__(self.message)
