"""What the search panel tells the user, and the value that the user types into it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from midp.errors import InputError

_MAX_TYPED = 200  # characters


class Prompt(NamedTuple):
    """A question, and what to do with the answer. `accept` raises InputError to ask again."""

    question: str
    accept: Callable[[str], None]


class Dialog:
    """A note for the user and, while a value is being typed, the prompt and the text so far."""

    def __init__(self) -> None:
        self.note, self.is_error = "", False
        self.prompt: Prompt | None = None
        self.typed = ""

    def say(self, note: str, is_error: bool = False) -> None:
        self.note, self.is_error = note, is_error

    @contextmanager
    def errors_as_notes(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.say(str(error), is_error=True)

    def ask(self, prompt: Prompt) -> None:
        self.prompt, self.typed = prompt, ""
        self.say("")

    def type(self, text: str) -> None:
        self.typed = (self.typed + text)[:_MAX_TYPED]

    def erase(self) -> None:
        self.typed = self.typed[:-1]

    def submit(self) -> None:
        if self.prompt and self.typed.strip():
            with self.errors_as_notes():
                self.prompt.accept(self.typed.strip())
                self.prompt = None
