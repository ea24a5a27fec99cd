"""Reads speech that is labelled in the style of the Switchboard disfluency annotation."""

import re
from collections.abc import Callable, Sequence

from callframe.domain.spans import Token
from callframe.errors import CallframeError
from callframe.slu.clauses.labels import LabelledSpeech, Role

MAX_DEPTH = 32

_BRACES = {
    "{F": Role.FILLED_PAUSE,
    "{D": Role.DISCOURSE_MARKER,
    "{E": Role.EDITING_TERM,
    "{C": Role.CONJUNCTION,
    "{A": Role.WORD,  # an aside still means something
}
_NOISE = re.compile(r"<<?[^<>\n]*>>?")
# A slash between digits is part of a date.
_MARK = re.compile(r"(\{\w*|[}\[\]+\n]|(?<!\d)/|/(?!\d))")
_WORD = re.compile(r"\w+(?:['-]\w+)*")


def bare_words(text: str) -> Sequence[str]:
    """Without case or punctuation, so not even a hyphen shows that a word was cut short."""
    return _WORD.findall(text.lower())


def read_markup(
    text: str, words: Callable[[str], Sequence[str]] = bare_words, *, strict: bool = True
) -> LabelledSpeech:
    """One token per word; each line is a turn. `words` reads the text between marks.

    Marks that do not pair up are an error. With `strict` off they lapse at the end of their sentence.
    """
    reader = _Reader(strict)
    for index, part in enumerate(_MARK.split(_NOISE.sub(" ", text))):
        if index % 2:
            reader.mark(part)
        elif part.strip(" -"):
            reader.add(words(part))
    return reader.finish()


class _Reader:
    def __init__(self, strict: bool) -> None:
        self._strict = strict
        self._tokens: list[Token] = []
        self._roles: list[Role] = []
        self._sentence_ends: set[int] = set()
        self._turn_ends: set[int] = set()
        self._braces: list[Role] = []
        self._repairs: list[tuple[int, bool]] = []  # where each open one starts, and whether it has its `+`

    def add(self, words: Sequence[str]) -> None:
        for word in words:
            self._tokens.append(Token(word, len(self._tokens), (word,)))
            self._roles.append(self._braces[-1] if self._braces else Role.WORD)

    def mark(self, mark: str) -> None:
        if mark == "\n":
            self._turn_ends.add(len(self._tokens) - 1)
        elif mark == "/":
            self._end_sentence()
        elif mark == "[":
            self._repairs.append((len(self._tokens), False))
        elif mark in _BRACES:
            self._braces.append(_BRACES[mark])
        elif mark == "}" and self._braces:
            self._braces.pop()
        elif mark == "+" and self._repairs:
            self._interrupt()
        elif mark == "]" and self._repairs:
            if not self._repairs.pop()[1]:
                self._complain("a repair has no `+`")
        elif mark.startswith("{"):
            self._complain(f"`{mark[:20]}` is none of {', '.join(_BRACES)}")
        else:
            self._complain(f"`{mark}` has no opening bracket")
        if len(self._braces) + len(self._repairs) > MAX_DEPTH:
            raise CallframeError(f"markup: brackets are nested over the limit of {MAX_DEPTH} deep")

    def finish(self) -> LabelledSpeech:
        if self._braces or self._repairs:
            self._complain("a bracket is never closed")
        last = {len(self._tokens) - 1}
        sentence_ends, turn_ends = ((ends | last) - {-1} for ends in (self._sentence_ends, self._turn_ends))
        return LabelledSpeech(self._tokens, self._roles, frozenset(sentence_ends), frozenset(turn_ends))

    def _interrupt(self) -> None:
        for index in range(self._repairs[-1][0], len(self._tokens)):
            if self._roles[index] in (Role.WORD, Role.CONJUNCTION):
                self._roles[index] = Role.REPAIRED
        self._repairs[-1] = (len(self._tokens), True)

    def _end_sentence(self) -> None:
        self._sentence_ends.add(len(self._tokens) - 1)
        if not self._strict:
            self._braces.clear()
            self._repairs.clear()

    def _complain(self, problem: str) -> None:
        if self._strict:
            raise CallframeError(f"markup, after word {len(self._tokens)}: {problem}")
