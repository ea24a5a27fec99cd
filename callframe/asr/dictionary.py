"""The words of the dictionary in pocketsphinx's wheel, which is at hand with no download."""

from functools import cache
from pathlib import Path

import pocketsphinx

from callframe.asr.sphinx_engine import SPHINX_LANGUAGE


@cache
def dictionary_words(language: str) -> frozenset[str]:
    """Empty for a language that it does not hold."""
    if language != SPHINX_LANGUAGE:
        return frozenset()
    lines = Path(pocketsphinx.Config()["dict"]).read_text(encoding="utf-8").splitlines()
    return frozenset(line.partition(" ")[0].partition("(")[0] for line in lines)
