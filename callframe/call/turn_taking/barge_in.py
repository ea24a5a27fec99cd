"""Decides, once a sound has been decoded, what the caller meant by it."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import takewhile
from math import log

from callframe.call.end_of_turn import SIGNALS
from callframe.domain.lexicon import Lexicon
from callframe.domain.text.tokeniser import without_breaks
from callframe.nbest import UNKNOWN_WORD, Hypothesis, with_posteriors
from callframe.turn import Turn

YES, NO, STOP, HOLD_ON = "yes", "no", "stop", "hold_on"  # cues of the common grammar
INTERRUPTION_ODDS = {STOP: 30, HOLD_ON: 4, NO: 3}  # "uh-huh" is like "hang on", and "oh" like "no"
MIN_POSTERIOR = 0.001
BACKCHANNEL_SECONDS = 0.8
BACKCHANNEL_CONFIDENCE = 0.65
NO_CONFIDENCE = 0.45
SURE_CONFIDENCE = 0.85
ENDING_CONFIDENCE = 0.92
CLEAR_POSTERIOR = 0.9
MAX_LETTERS_A_SECOND = 17  # in a word or two said alone, which people do not hurry


class LineActivity(Enum):
    """What the line was doing when the sound began."""

    SILENCE = auto()
    TELLING = auto()
    ASKING = auto()  # the question that closes a reply


class SoundKind(Enum):
    NOTHING = auto()  # a cough, an "uh", or an "mm-hm" that only shows that the caller is listening
    WORDS = auto()
    REACTION = auto()  # to the reply, and so no part of the turn that the reply answers


def favour_interruptions(
    hypotheses: Sequence[Hypothesis], before: Sequence[Hypothesis], lexicon: Lexicon
) -> Sequence[Hypothesis]:
    """For a short sound over a reply, which is far likelier to be "stop" than the language model knows."""
    known_before = _known(_best_words(before), lexicon)

    def odds(hypothesis: Hypothesis) -> float:
        cues = _added_cues(_known(hypothesis.text.split(), lexicon), known_before, lexicon)
        return max((INTERRUPTION_ODDS.get(cue, 1) for cue in cues), default=1)

    likely = [(one, odds(one)) for one in hypotheses if one.posterior >= MIN_POSTERIOR]
    if all(times == 1 for _, times in likely):
        return hypotheses
    return with_posteriors(replace(one, score=log(one.posterior * times)) for one, times in likely)


def classify_sound(
    hypotheses: Sequence[Hypothesis], before: Sequence[Hypothesis], lexicon: Lexicon, over: LineActivity
) -> SoundKind:
    """`before` is what the earlier parts of the same turn were heard as.

    A cough often decodes as an unknown word, so that alone is not worth losing a reply for.
    """
    heard, earlier = _best_words(hypotheses), _best_words(before)
    known, known_before = _known(heard, lexicon), _known(earlier, lexicon)
    if known in ((), known_before):
        unknown = heard.count(UNKNOWN_WORD) > earlier.count(UNKNOWN_WORD)
        return SoundKind.WORDS if unknown and over is LineActivity.SILENCE else SoundKind.NOTHING
    cues = _added_cues(known, known_before, lexicon)
    if over is LineActivity.TELLING and YES in cues:
        return SoundKind.NOTHING
    reacts = cues & {STOP, HOLD_ON} or (over is LineActivity.ASKING and cues & {YES, NO})
    return SoundKind.REACTION if earlier and reacts and over is not LineActivity.SILENCE else SoundKind.WORDS


def is_backchannel(alone: Turn, lexicon: Lexicon) -> bool:
    """For a short sound over a reply, understood on its own. A hum is heard as any words, but unsurely.

    Even an unsure "stop" is obeyed, since talking on over a real one is the worse mistake.
    """
    if alone.slots == {"answer": YES}:
        return True
    spans = lexicon.spans(_known(_best_words(alone.hypotheses), lexicon))
    if spans and all({STOP, HOLD_ON} & span.meanings.keys() for span in spans):
        return False
    if alone.slots == {"answer": NO}:
        return alone.confidence < NO_CONFIDENCE
    if alone.ends_call:  # "mm-hm" is like "I'm done", and a call that has ended cannot be mended
        likely = (one for one in alone.hypotheses if one.posterior >= MIN_POSTERIOR)
        kinds = (classify_sound([one], (), lexicon, LineActivity.TELLING) for one in likely)
        return alone.confidence < ENDING_CONFIDENCE or SoundKind.NOTHING in kinds
    begins_something = alone.unfinished and alone.hypotheses[0].posterior >= CLEAR_POSTERIOR
    is_refused = alone.act == "reject" and not alone.masked  # a card number is refused, but is no hum
    is_doubtful = alone.confidence < BACKCHANNEL_CONFIDENCE or is_refused
    return is_doubtful and not begins_something


def is_too_fast(alone: Turn, seconds: float) -> bool:
    """A hum can be heard, and surely, as a name that takes longer to say: "mm-hm" as "and Memphis"."""
    if alone.slots.keys() <= SIGNALS:
        return False
    words = alone.hypotheses[0].text.split()
    return len(words) <= 2 and sum(map(len, words)) > MAX_LETTERS_A_SECOND * seconds


def adds_meaning(longer: Turn, shorter: Turn) -> bool:
    """The end of a name makes no sense on its own either, but it does with what came before."""
    return longer.slots != shorter.slots and longer.confidence >= SURE_CONFIDENCE


def _added_cues(known: tuple[str, ...], known_before: tuple[str, ...], lexicon: Lexicon) -> set[str]:
    """The meanings that all the new words share."""
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(known, known_before, strict=False))))
    added = lexicon.spans(known[same:])
    return set.intersection(*(set(span.meanings) for span in added)) if added else set()


def _best_words(hypotheses: Sequence[Hypothesis]) -> list[str]:
    return hypotheses[0].text.split() if hypotheses else []


def _known(words: list[str], lexicon: Lexicon) -> tuple[str, ...]:
    """Without fillers."""
    normal = lexicon.words(" ".join(word for word in words if word != UNKNOWN_WORD))
    return without_breaks(normal)
