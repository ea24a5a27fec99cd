"""How eSpeak would say a word, and which sounds pass for each other."""

# ruff: noqa: RUF001

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

OTHER_COST, WEAK_COST = 1.0, 0.5

_UNSOUNDED = re.compile(r"[\s.,?!\u02b0-\u02ff-]")  # with the marks of stress and length
_AT_ONCE = 100
_ACCENTS = {"en": "en-us"}
_SYLLABIC = re.compile("(.)\u0329")

VOWELS = "aeiouyæøœɐɑɒɔəɘɚɛɜɝɨɪʉʊʌᵻ"
_WEAK = "əɐɪᵻɚhʔ\u0303"  # the last marks a nasal vowel
# Sounds that pass for each other, and at what cost.
_ALIKE = {
    0.15: ("əɐʌ", "ɪᵻ", "əᵻ", "ɚɜɝ", "ɾt", "ɾd", "ʔt", "ɑɒ", "æa", "oɔ", "ɹr", "lɬ", "kx"),
    0.3: ("əɐʌɪᵻ", "iɪᵻ", "uʊ", "ɑɒɔ", "æɛ", "ɛe", "əøœ", "ɹʁ", "ɛɪ", "ɑʌa", "ɐæ", "əɛ", "sz"),
    0.5: ("pb", "td", "kɡ", "fv", "θð", "θf", "ʃʒ", "mnŋ", "ɚɹ", "ji", "wu"),
    0.7: (VOWELS, "ptk", "bdɡ", "bv"),
}


class Pronouncer:
    """Thread-safe. It asks as a voice would, since eSpeak crashes if it is started twice in a process."""

    def __init__(self, language: str) -> None:
        from piper import PhonemeType, PiperConfig, PiperVoice  # slow to import

        no_network: Any = None
        config = PiperConfig(0, 0, 0, _ACCENTS.get(language, language), {}, PhonemeType.ESPEAK)
        self._sentences = PiperVoice(no_network, config).phonemize

    def sounds(self, word: str) -> str:
        """In the phonetic alphabet, a character for each."""
        return _bare(chain.from_iterable(self._sentences(word)))

    def each(self, words: Sequence[str]) -> Iterator[str]:
        """The same for many, which is quicker as sentences of one text."""
        for start in range(0, len(words), _AT_ONCE):
            some = words[start : start + _AT_ONCE]
            sentences = self._sentences("!\n".join(some))
            yield from map(_bare, sentences) if len(sentences) == len(some) else map(self.sounds, some)


@cache
def distance(one: str, other: str) -> float:
    alike = (cost for cost, groups in _ALIKE.items() if any(one in own and other in own for own in groups))
    return 0 if one == other else next(alike, OTHER_COST)


def gap(sound: str) -> float:
    """The cost of its being added or left out."""
    return WEAK_COST if sound in _WEAK else OTHER_COST


def _bare(sounds: Iterable[str]) -> str:
    return _SYLLABIC.sub(r"ə\1", _UNSOUNDED.sub("", "".join(sounds)))
