"""What the grammars find in a string of words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from callframe.domain.text.tokeniser import without_breaks

Words = tuple[str, ...]
Value = Any  # a number, a string, or a dictionary of values: whatever a grammar's tags built


class Name(NamedTuple):
    """One way to say something that the database holds."""

    spoken: str
    value: str | int


@dataclass(frozen=True)
class Span:
    """A longest match, with every concept that matches exactly these words. One unmatched word has none."""

    start: int
    words: tuple[str, ...]
    meanings: Mapping[str, Value]

    @property
    def end(self) -> int:
        return self.start + len(self.words)

    @property
    def text(self) -> str:
        """As it was said, without the breaks that typing put in."""
        return " ".join(without_breaks(self.words))


@dataclass(frozen=True)
class Token:
    """What classifiers see: a word, or a whole entity as its class, such as `$city`."""

    text: str
    start: int
    words: tuple[str, ...]


@dataclass(frozen=True)
class ExamplePiece:
    """Part of a generated sentence: a plain word, or the words of one entity."""

    words: tuple[str, ...]
    entity: str | None = None


def words_of(parts: Iterable[Span | Token | ExamplePiece]) -> tuple[str, ...]:
    return tuple([word for part in parts for word in part.words])


@dataclass(frozen=True)
class Example:
    intent: str
    pieces: tuple[ExamplePiece, ...]

    @property
    def text(self) -> str:
        return " ".join(words_of(self.pieces))
