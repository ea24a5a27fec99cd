"""Keeps out what Whisper makes up: words in silence, noise or music, loops, and echoes of its prompt."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_low

from callframe.asr.whisper.model import Transcript

SURE_NO_SPEECH = 0.8
LIKELY_NO_SPEECH, DOUBTFUL_TOKEN = 0.4, -1.0  # together, these mean no speech too
POSSIBLY_NO_SPEECH = 0.2  # then a sentence of the prompt is an echo
# One common word and a full stop is what it makes of a note or a knock, but it is sure of a spoken one.
ONE_WORD_TOKENS, DOUBTFUL_WORD, ANY_NO_SPEECH = 3, -2.3, 0.07
PROMPTED_WORD_DOUBT = 0.2  # the product of the two, which a prompt lowers for real speech
STUB_SHARE = 0.7
ECHOED_NAMES = 3  # in the prompt's order, which a caller would not hit on
REPEATED_WORDS = 4  # fewer may well be said twice

_WORD = re.compile(r"\w+")
_SIGN = re.compile(r"\d|\b\w\W+\w\b")


def believed(transcript: Transcript, prompt: str) -> Transcript | None:
    """None if it is made up. What it says over and over is kept once."""
    text, (names, *sentences) = _once(transcript.text, transcript.ended), prompt.split("\n")
    if not _WORD.search(text) or _is_no_speech(transcript) or _echoes(text, names):
        return None
    doubt = -transcript.log_probability * transcript.no_speech
    if prompt and transcript.tokens <= ONE_WORD_TOKENS and doubt > PROMPTED_WORD_DOUBT:
        return None
    if transcript.no_speech > POSSIBLY_NO_SPEECH and _bare(text) in map(_bare, sentences):
        return None
    return replace(transcript, text=text)


def without_stubs(transcripts: Sequence[Transcript]) -> tuple[Transcript, ...]:
    """In noise, to stop after a word costs Whisper less than to go on."""
    usual = median_low(one.tokens for one in transcripts)
    return tuple(one for one in transcripts if one.tokens >= STUB_SHARE * usual)


def _is_no_speech(transcript: Transcript) -> bool:
    if transcript.tokens <= ONE_WORD_TOKENS and transcript.log_probability < DOUBTFUL_WORD:
        return transcript.no_speech > ANY_NO_SPEECH
    is_doubtful = transcript.log_probability / transcript.tokens < DOUBTFUL_TOKEN
    return transcript.no_speech > (LIKELY_NO_SPEECH if is_doubtful else SURE_NO_SPEECH)


def _once(text: str, ended: bool) -> str:
    """A text that never ended is only as good as the loop that explains it. Digits and letters do repeat."""
    found = list(_WORD.finditer(text))
    words = [word[0].casefold() for word in found][: None if ended else -1]  # the last may be cut short
    for length in range(1, len(words) // 2 + 1):
        if words[length:] == words[:-length]:
            once, rest = text[: found[length - 1].end()], text[found[length - 1].end() :]
            is_sentence = length >= REPEATED_WORDS and rest.lstrip()[0] in ".?!" and not _SIGN.search(once)
            return once if is_sentence or not ended else text
    return text if ended else ""


def _echoes(text: str, prompt: str) -> bool:
    names, said = [_bare(name) for name in prompt.split(",")], f" {_bare(text)} "
    runs = (names[start : start + ECHOED_NAMES] for start in range(len(names) - ECHOED_NAMES + 1))
    return any(f" {' '.join(run)} " in said for run in runs)


def _bare(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))
