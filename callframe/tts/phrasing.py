"""Cuts a reply into phrases, so that the first can be heard while the next is made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

LONG_SENTENCE_CHARS = 50  # a longer one is cut at its commas
MIN_CLAUSE_CHARS = 15  # a shorter one sounds clipped on its own
MAX_PHRASE_CHARS = 200  # the network's time and memory grow faster than its input
MIN_OPENING_CHARS = 12
MAX_LINKING_CHARS = 5  # of a word such as "from"
SENTENCE_PAUSE_SECONDS = 0.3
CLAUSE_PAUSE_SECONDS = 0.12

_SENTENCE_ENDS = (".", "!", "?", "…")
_CLAUSE_ENDS = (",", ":", ";")
_INITIALS = re.compile(r"(?:\w\.)+")
_TITLE = re.compile(r"\b([A-Z][b-df-hj-np-tv-xz]{1,2})\.(?= [A-Z])")  # eSpeak would pause at the dot of "St."
# Piper would take what is in double brackets as phonemes, and eSpeak takes control characters as commands.
_UNSPOKEN = re.compile(r"[\[\]\x00-\x1f\ud800-\udfff]")


@dataclass(frozen=True)
class Passage:
    text: str
    start: int  # in the reply's characters
    closing: bool  # it is of the last sentence, or the reply has come to its question


def split_passages(reply: str) -> list[Passage]:
    """The sentences, with a short opening cut from the first so that it is soon made."""
    sentences = list(_sentences(reply.split()))
    passages, start, closing = [], 0, False
    for number, words in enumerate(sentences, start=1):
        closing = closing or number == len(sentences) or words[-1].endswith("?")
        cut = _opening(words) if number == 1 else 0
        for part, mark in ((words[:cut], ","), (words[cut:], "")):
            if part:
                passages.append(Passage(" ".join(part) + mark, start, closing))
                start += len(" ".join(part)) + 1
    return passages


def split_phrases(text: str) -> list[str]:
    words = _TITLE.sub(r"\1", _UNSPOKEN.sub(" ", text)).split()
    return [
        part
        for sentence in _sentences(words)
        for clause in _clauses(sentence)
        for part in _within_limit(clause)
        if any(character.isalnum() for character in part)
    ]


def pause_after(phrase: str) -> float:
    """In seconds."""
    return SENTENCE_PAUSE_SECONDS if phrase.endswith(_SENTENCE_ENDS) else CLAUSE_PAUSE_SECONDS


def _sentences(words: list[str]) -> Iterator[list[str]]:
    start = 0
    for end, word in enumerate(words, start=1):
        abbreviated = _INITIALS.fullmatch(word) or _TITLE.match(" ".join(words[end - 1 : end + 1]))
        stops = word.endswith(_SENTENCE_ENDS) and not abbreviated
        if end == len(words) or (stops and not words[end][0].islower()):
            yield words[start:end]
            start = end


def _opening(words: list[str]) -> int:
    """How many words come before the first short one that leads to a name, as in "from Boston"."""
    for at in range(1, len(words) - 1):
        before, word, after = words[at - 1 : at + 2]
        if before.endswith(_CLAUSE_ENDS):
            break
        links = before.islower() and word.islower() and word.isalpha() and len(word) <= MAX_LINKING_CHARS
        if links and after[0].isupper() and len(" ".join(words[:at])) >= MIN_OPENING_CHARS:
            return at - (len(before) <= 2)  # "on the Boeing" stays together
    return 0


def _clauses(words: list[str]) -> Iterator[str]:
    sentence = " ".join(words)
    start = end = 0
    if len(sentence) > LONG_SENTENCE_CHARS:
        for word in words:
            end += len(word) + 1
            if word.endswith(_CLAUSE_ENDS) and min(end - start, len(sentence) - end) > MIN_CLAUSE_CHARS:
                yield sentence[start : end - 1]
                start = end
    yield sentence[start:]


def _within_limit(clause: str) -> Iterator[str]:
    for part in re.finditer(rf"\S.{{0,{MAX_PHRASE_CHARS - 1}}}(?= |$)|\S{{{MAX_PHRASE_CHARS}}}", clause):
        yield part[0]
