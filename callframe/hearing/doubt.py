"""When the first recogniser is not to be taken at its word."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import chain

from callframe.audio.noise import signal_to_noise
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Words
from callframe.expectation import Expectation
from callframe.hearing.combination import WHISPER
from callframe.hearing.speech import Speech
from callframe.nbest import UNKNOWN_WORD, Hypothesis
from callframe.slu.masking import masked
from callframe.turn import Turn

UNSURE, LOOK_ALIKE = "unsure", "look_alike"
SURE = 0.825  # below this, the usual costs have the line confirm
NOISY_DECIBELS = 18  # below this, the truth may be missing from a list that looks sure
FAINT_UNKNOWN = 1e-3  # a posterior; a wide beam keeps the unknown word beside many a name that was said
DICTATED = ("name", "text", "email", "postcode", "code", "digits", "phone")
STEERING = {"command", "answer"}


def doubt_of(turn: Turn, speech: Speech, expected: Expectation | None, lexicon: Lexicon) -> str | None:
    """Why the turn that this speech gave needs a second opinion. Silence and a whole card never do."""
    if not (hypotheses := speech.hypotheses):
        return None
    if turn.hides_card:  # an answer with one digit too many looks like a part of one
        is_asked = expected and expected.kind in ("digits", "phone")
        return "dictation" if is_asked and not masked(hypotheses[0].text, lexicon) else None
    only_steers = bool(turn.slots) and turn.slots.keys() <= STEERING
    if expected and expected.kind in DICTATED and not only_steers:
        return "dictation"
    if not only_steers and signal_to_noise(speech.samples, speech.rate) < NOISY_DECIBELS:
        return "noise"
    if turn.confidence < SURE or turn.act == "reject":
        return UNSURE
    is_odd = _has_clipped_name(hypotheses[0].text, lexicon) or _has_look_alike(hypotheses, lexicon)
    return LOOK_ALIKE if is_odd else None


def unvouched_if_clipped(hypothesis: Hypothesis, lexicon: Lexicon) -> Hypothesis:
    """Whisper's writing the same is then no proof."""
    if WHISPER in hypothesis.heard_by and _has_clipped_name(hypothesis.text, lexicon):
        return replace(hypothesis, heard_by=tuple({*hypothesis.heard_by} - {WHISPER}))
    return hypothesis


def _has_clipped_name(text: str, lexicon: Lexicon) -> bool:
    """Danvers is heard as "Denver's", which is the known name only once its ending is dropped."""
    for word in text.split():
        normal = lexicon.words(word)
        is_clipped = len(normal) == 1 and word != normal[0] and word.startswith(normal[0])
        if is_clipped and normal[0] in _last_words(lexicon):
            return True
    return False


def _last_words(lexicon: Lexicon) -> Iterator[str]:
    """Of the data's names. A day is an entity too, and "tomorrow's" is no look-alike."""
    return (name.spoken.casefold().rpartition(" ")[2] for name in chain(*lexicon.names.values()))


def _places_of_names(words: Words, lexicon: Lexicon) -> set[int]:
    names = (span for span in lexicon.spans(words) if not span.meanings.keys().isdisjoint(lexicon.entities))
    return {place for span in names for place in range(span.start, span.end)}


def _has_look_alike(hypotheses: Sequence[Hypothesis], lexicon: Lexicon) -> bool:
    """The language model so favours a name that a strange word which rivals it must fit the sound better."""
    best = lexicon.words(hypotheses[0].text)
    likely = (one for one in hypotheses[1:] if UNKNOWN_WORD not in one.text or one.posterior >= FAINT_UNKNOWN)
    rivals = (lexicon.words(one.text) for one in likely)
    named = _places_of_names(best, lexicon)
    for rival in rivals if named else ():
        for kind, start, end, first, last in SequenceMatcher(None, best, rival).get_opcodes():
            if kind == "replace" and not named.isdisjoint(range(start, end)):
                spans = lexicon.spans(rival)
                if any(not span.meanings and span.start < last and span.end > first for span in spans):
                    return True
    return False
