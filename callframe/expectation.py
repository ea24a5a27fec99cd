"""What the line has just asked for, as a recogniser needs to know it."""

from dataclasses import dataclass, field
from typing import Literal

AnswerKind = Literal[
    "yes_no", "digits", "code", "phone", "postcode", "email", "name",
    "date", "time", "number", "value", "text",
]  # fmt: skip


@dataclass(frozen=True)
class Expectation:
    """It makes some words likelier, and none impossible. It never rests on a caller's record."""

    kind: AnswerKind  # a `code` may have letters, the data names a `value`, and `text` is any words
    answers: tuple[str, ...] = ()  # the concepts that such an answer is made of, where a grammar lists them
    length: int | None = None  # how many digits
    commands: tuple[str, ...] = field(default=(), repr=False)  # concepts that may be said in its place
