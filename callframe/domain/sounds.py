"""How eSpeak would say a word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

_UNSOUNDED = re.compile(r"[\s.,?!\u02b0-\u02ff-]")  # with the marks of stress and length
_AT_ONCE = 100
_ACCENTS = {"en": "en-us"}
_SYLLABIC = re.compile("(.)\u0329")


class Pronouncer:
    def __init__(self, language: str) -> None:
        from piper.phonemize_espeak import EspeakPhonemizer  # slow to import

        self._phonemizer, self._accent = EspeakPhonemizer(), _ACCENTS.get(language, language)

    def sounds(self, word: str) -> str:
        """In the phonetic alphabet, a character for each."""
        return _bare(chain.from_iterable(self._phonemizer.phonemize(self._accent, word)))

    def each(self, words: Sequence[str]) -> Iterator[str]:
        """The same for many, which is quicker as sentences of one text."""
        for start in range(0, len(words), _AT_ONCE):
            some = words[start : start + _AT_ONCE]
            sentences = self._phonemizer.phonemize(self._accent, "!\n".join(some))
            yield from map(_bare, sentences) if len(sentences) == len(some) else map(self.sounds, some)


def _bare(sounds: Iterable[str]) -> str:
    return _SYLLABIC.sub(r"ə\1", _UNSOUNDED.sub("", "".join(sounds)))
