"""Decides, once a sound has been decoded, what the caller meant by it."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import takewhile

from callframe.nbest import UNKNOWN_WORD, Hypothesis
from callframe.slu.lexicon import Lexicon
from callframe.slu.normalise import BREAK

YES, NO, STOP = "yes", "no", "stop"  # cues of the common grammar


class Over(Enum):
    """What the line was doing when the sound began."""

    SILENCE = auto()
    TELLING = auto()
    ASKING = auto()  # the question that closes a reply


class Sound(Enum):
    NOTHING = auto()  # a cough, an "uh", or an "mm-hm" that only shows that the caller is listening
    WORDS = auto()
    REACTION = auto()  # to the reply, and so no part of the turn that the reply answers


def judge_sound(
    hypotheses: Sequence[Hypothesis], before: Sequence[Hypothesis], lexicon: Lexicon, over: Over
) -> Sound:
    """`before` is what the earlier parts of the same turn were heard as.

    A cough often decodes as an unknown word, so that alone is not worth losing a reply for.
    """
    heard, earlier = _best_words(hypotheses), _best_words(before)
    known, known_before = _known(heard, lexicon), _known(earlier, lexicon)
    if known in ((), known_before):
        unknown = heard.count(UNKNOWN_WORD) > earlier.count(UNKNOWN_WORD)
        return Sound.WORDS if unknown and over is Over.SILENCE else Sound.NOTHING
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(known, known_before, strict=False))))
    added = lexicon.spans(known[same:])
    cues = set.intersection(*(set(span.meanings) for span in added)) if added else set()
    if over is Over.TELLING and YES in cues:
        return Sound.NOTHING
    reactions = {Over.SILENCE: set(), Over.TELLING: {STOP}, Over.ASKING: {STOP, YES, NO}}[over]
    return Sound.REACTION if earlier and cues & reactions else Sound.WORDS


def _best_words(hypotheses: Sequence[Hypothesis]) -> list[str]:
    return hypotheses[0].text.split() if hypotheses else []


def _known(words: list[str], lexicon: Lexicon) -> tuple[str, ...]:
    """Without fillers."""
    normal = lexicon.words(" ".join(word for word in words if word != UNKNOWN_WORD))
    return tuple(word for word in normal if word != BREAK)
