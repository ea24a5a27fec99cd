"""The words of the dictionary in pocketsphinx's wheel, which is at hand with no download."""

import re
from functools import cache
from importlib.resources import files

_FILES = {"en": "model/en-us/cmudict-en-us.dict"}


@cache
def dictionary_words(language: str) -> frozenset[str]:
    """Empty for a language that it does not hold."""
    if language not in _FILES:
        return frozenset()
    text = files("pocketsphinx").joinpath(_FILES[language]).read_text(encoding="utf-8")
    return frozenset(re.findall(r"(?m)^[^ (]+", text))


def is_real(phrase: str, language: str) -> bool:
    """Tells an inflection from what a rule has made up. With no dictionary, all pass."""
    words = dictionary_words(language)
    return not words or words.issuperset(phrase.replace("-", " ").split())
