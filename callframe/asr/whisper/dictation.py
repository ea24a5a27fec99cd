"""Whisper, allowed to write only digits, or only letters. Left free, it writes "A61257" for 861257."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from callframe.asr.signs import Ballot
from callframe.asr.whisper.guards import believed
from callframe.asr.whisper.model import Encoding, Transcript
from callframe.audio.samples import Samples
from callframe.expectation import Expectation

ALTERNATIVES = 6
LEAST_SIGNS = 3
# How much less likely than Whisper's free text the signs may be. Any further word costs them 2 or more.
MARGIN, MARGIN_AT_LENGTH = 0.0, 1.5
SURE = 0.9  # else digits are heard once more, a little changed, since Whisper's mistakes in them vary
SHIFT_SECONDS, NOISE_SHARE = 0.15, 1 / 30


@dataclass(frozen=True)
class _Alphabet:
    prompt: str  # which shows how to write them
    others: str  # a pattern for every other token
    edit_cost: float


_DIGITS = _Alphabet("8 2 6 5 4 0 7 1 9 3", r"^(?! \d\d?$)", 4.0)
_LETTERS = _Alphabet("K T E R B M A S L O", r"^(?! [A-Z]$)", 2.5)
_ALPHABETS = {"digits": _DIGITS, "phone": _DIGITS, "name": _LETTERS}


def dictated(
    encoding: Encoding, free: Transcript, expected: Expectation, encode_again: Callable[[], Encoding]
) -> tuple[Ballot, ...]:
    """Nothing unless signs were asked for, and the caller said only those. `free` is Whisper's own best."""
    alphabet = _ALPHABETS.get(expected.kind)
    if not (alphabet and encoding.can_score):
        return ()
    written = _written(encoding, alphabet)
    if not written or len(_signs(written[0])) < LEAST_SIGNS or not believed(written[0], ""):
        return ()
    ballot = _ballot(written, alphabet)
    margin = MARGIN_AT_LENGTH if any(len(one) == expected.length for one in ballot.shares) else MARGIN
    if sum(encoding.score(written[0].text, alphabet.prompt)) < free.log_probability - margin:
        return ()
    best, share = next(iter(ballot.shares.items()))
    if alphabet is _LETTERS or (share >= SURE and expected.length in (None, len(best))):
        return (ballot,)
    return ballot, _ballot(_written(encode_again(), alphabet), alphabet)


def perturbed(samples: Samples, rate: int) -> Samples:
    noise = np.random.default_rng(0).normal(0, NOISE_SHARE * samples.std(), len(samples))
    return np.pad(np.clip(samples + noise, -32768, 32767).astype(np.int16), (int(SHIFT_SECONDS * rate), 0))


def _written(encoding: Encoding, alphabet: _Alphabet) -> list[Transcript]:
    found = encoding.transcribe(alphabet.prompt, count=ALTERNATIVES, suppress=alphabet.others)
    return [one for one in found if one.ended and one.text]


def _ballot(written: list[Transcript], alphabet: _Alphabet) -> Ballot:
    return Ballot.of(((_signs(one), one.log_probability) for one in written), alphabet.edit_cost)


def _signs(transcript: Transcript) -> str:
    return transcript.text.replace(" ", "").lower()
