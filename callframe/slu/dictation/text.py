"""A turn's words as the caller gave them, with the case, accents and hyphens that normalising takes away."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span, Value
from callframe.domain.text.tokeniser import fold, without_breaks
from callframe.nbest import UNKNOWN_WORD
from callframe.slu.dictation.vocabulary import phrase_at
from callframe.slu.semantics.frames import UNKNOWN

PERSON = "person"  # the concept of a name that the recogniser knows

# Of a text's shape. The first form is an elision as recognisers write it: "d' artois".
_WORD = re.compile(r"(?<!')a' (?=aa)a+|[a0]+(?:['-][a0]+)*|['-]")
_LETTER_BY_LETTER = re.compile(r"a(?:['-]a)*-a(?:['-]a)*")
_PAUSE = re.compile(r"[,.;:!?(…]")


@dataclass(frozen=True)
class WrittenWord:
    text: str
    key: str  # in lower case and without accents
    start: int
    end: int
    after_pause: bool  # punctuation comes before it
    normalised: tuple[str, ...]
    meanings: Mapping[str, Value]  # of the word by itself

    @property
    def is_alphabetic(self) -> bool:
        return self.text[0].isalpha() and all(_shape(char) in "a'-" for char in self.text)

    @property
    def is_letter(self) -> bool:
        return len(self.text) == 1 and self.text.lower() != self.text.upper()

    @property
    def is_hesitation(self) -> bool:
        return self.is_alphabetic and not self.normalised


class WrittenText:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.written = unicodedata.normalize("NFC", text)
        self.words = list(_words(self.written, lexicon))
        self.keys = [word.key for word in self.words]
        self._owners = [place for place, word in enumerate(self.words) for _ in word.normalised]
        found = lexicon.spans([part for word in self.words for part in word.normalised])
        self.spans = [
            span if span.meanings else Span(span.start, span.words, {UNKNOWN: ""}) for span in found
        ]
        # Of a word that two concepts share, as in "au nom d'Arnaud", the later one counts.
        covering = {place: span for span in found for place in self.places(span)}
        self._phrases = {place: span for place, span in covering.items() if len(self.places(span)) > 1}

    def __len__(self) -> int:
        return len(self.words)

    def places(self, span: Span) -> range:
        return range(self._owners[span.start], self._owners[span.end - 1] + 1)

    def phrase(self, place: int) -> Span | None:
        """The concept of several words that this one is a part of."""
        return self._phrases.get(place)

    def after(self, phrases: re.Pattern[str], place: int) -> int | None:
        """Where the longest of these phrases ends, if one begins here."""
        found = phrase_at(phrases, self.keys, place)
        return found[0] if found else None

    def steps(self, place: int, *kinds: re.Pattern[str]) -> list[int]:
        """This place, and the one after each hesitation or phrase of these kinds that follows."""
        places = [place]
        while (place := places[-1]) < len(self):
            ends = [self.after(phrases, place) or 0 for phrases in kinds]
            if not (end := max([0 if self.words[place].normalised else place + 1, *ends])):
                break
            places.append(end)
        return places

    def skip(self, place: int, *kinds: re.Pattern[str]) -> int:
        return self.steps(place, *kinds)[-1]

    def before(self, place: int) -> str:
        """The spaces and punctuation before a word."""
        start = self.words[place - 1].end if place else 0
        return self.written[start : self.words[place].start if place < len(self) else None]

    def between(self, first: int, last: int) -> str:
        return self.written[self.words[first].start : self.words[last - 1].end] if first < last else ""


def _words(text: str, lexicon: Lexicon) -> Iterator[WrittenWord]:
    before = 0
    for start, end in _extents(text):
        written = "".join(_plain(char) for char in text[start:end]).replace(" ", "")
        normalised = without_breaks(lexicon.words(written))
        spans = lexicon.spans(normalised)
        meanings = spans[0].meanings if len(spans) == 1 else {}
        is_double_name = len(spans) > 1 and "-" in written and any(PERSON in span.meanings for span in spans)
        if is_double_name or not all(span.meanings for span in spans):
            meanings = {UNKNOWN: written}
        paused = bool(_PAUSE.search(text, before, start))
        stem = written.rpartition("'")[0]  # a recogniser may write "garcia's"
        yield WrittenWord(
            stem if normalised == (fold(stem),) else written,
            fold(written),
            start,
            end,
            paused,
            normalised,
            meanings,
        )
        before = end


def _extents(text: str) -> Iterator[tuple[int, int]]:
    shape = "".join(map(_shape, text.replace(UNKNOWN_WORD, "0" * len(UNKNOWN_WORD))))
    for found in _WORD.finditer(shape):
        if _LETTER_BY_LETTER.fullmatch(found[0]):  # "K-I-M"
            yield from ((at, at + 1) for at in range(*found.span()) if shape[at] != "-")
        else:
            yield found.span()


def _plain(char: str) -> str:
    return fold(char) if fold(char) in ("'", "-") else char


def _shape(char: str) -> str:
    if _plain(char) in "'- ":
        return _plain(char)
    return {"L": "a", "M": "a", "N": "0"}.get(unicodedata.category(char)[0], ".")
