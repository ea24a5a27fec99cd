"""Finds how far a speech model's scores can be trusted, from words that the voice says to it.

Each of the words is as likely as any other, so the gaps between their scores come from the sound alone.
The fitted factor is the one that makes those gaps the true log odds.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

import numpy as np

from callframe.asr.engine import AsrEngine, RecognitionSession
from callframe.audio.degrading import as_call
from callframe.audio.samples import Samples
from callframe.errors import CallframeError

Speak = Callable[[str], tuple[Samples, int]]
Trial = tuple[str, dict[str, float]]  # the word that was said, and the score of each that it might have been

CALLS = ((25, 0.8), (15, 1.0), (12, 1.12))  # each word is heard clean, and at each noise level and speed
FACTORS = np.arange(20, 201, 2) / 100
IN_SENTENCES = 1.15  # a word said alone is the harder case, and sentences are heard better with more trust
FIRST_WORDS, LEAST_HEARD = 10, 3  # with fewer of the first words heard, the voice is no measure of the model


def calibrate(engine: AsrEngine, words: Sequence[str], speak: Speak) -> float:
    """What the model's acoustic scores are to be multiplied by."""
    trials: list[Trial] = []
    heard = 0
    for number, word in enumerate(words, 1):
        own = [(word, scores) for scores in _scores(engine, words, *speak(word))]
        heard += any(max(scores, key=scores.__getitem__) == word for _, scores in own if scores)
        trials += own
        if number == min(FIRST_WORDS, len(words)) and heard < LEAST_HEARD:
            raise CallframeError(f"it heard {heard} of the first {number} words that the voice said")
    return round(IN_SENTENCES * fitted_factor(trials), 2)


def fitted_factor(trials: Sequence[Trial]) -> float:
    """By maximum likelihood. A word that the search lost counts as no better than the worst that it kept."""
    loss = np.zeros(len(FACTORS))
    for word, scores in trials:
        if scores:
            scores = {word: min(scores.values()), **scores}
            gaps = np.array(list(scores.values())) - scores[word]
            loss += np.logaddexp.reduce(np.outer(FACTORS, gaps), axis=1)
    return float(FACTORS[loss.argmin()])


def _scores(
    engine: AsrEngine, words: Sequence[str], samples: Samples, rate: int
) -> Iterator[dict[str, float]]:
    for sound, own_rate in [(samples, rate), *(as_call(samples, rate, *call) for call in CALLS)]:
        with closing(RecognitionSession(engine, own_rate, words)) as session:
            session.feed(sound)
            yield {one.text: one.score for one in session.finish() if one.text in words}
