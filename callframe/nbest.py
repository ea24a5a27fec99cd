"""What the recogniser thinks was said."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

UNKNOWN_WORD = "[unk]"
MAX_HYPOTHESES = 1000  # in a list that a file gives


@dataclass(frozen=True)
class TimedWord:
    text: str
    start: float  # seconds into the utterance
    end: float


@dataclass(frozen=True)
class Hypothesis:
    text: str
    score: float = 0.0  # a natural log, on the recogniser's own scale
    posterior: float = 1.0
    words: tuple[TimedWord, ...] = ()
    heard_by: tuple[str, ...] = ()  # after a second opinion, the recognisers that vouch for it


def is_typed(hypotheses: Sequence[Hypothesis]) -> bool:
    return len(hypotheses) == 1 and not hypotheses[0].words and not hypotheses[0].heard_by


def with_posteriors(hypotheses: Iterable[Hypothesis], scale: float = 1.0) -> tuple[Hypothesis, ...]:
    """Best first, with repeats merged and posteriors that sum to one."""
    ranked = sorted(hypotheses, key=lambda hypothesis: -hypothesis.score)
    first: dict[str, Hypothesis] = {}
    mass: dict[str, float] = {}
    for hypothesis in ranked:
        first.setdefault(hypothesis.text, hypothesis)
        weight = math.exp(scale * (hypothesis.score - ranked[0].score))
        mass[hypothesis.text] = mass.get(hypothesis.text, 0.0) + weight
    total = sum(mass.values())
    merged = (replace(hypothesis, posterior=mass[text] / total) for text, hypothesis in first.items())
    return tuple(sorted(merged, key=lambda hypothesis: -hypothesis.posterior))


def from_scores(nbest: Iterable[tuple[str, float]]) -> tuple[Hypothesis, ...]:
    """From texts with their log scores, as files hold them."""
    return with_posteriors(Hypothesis(text, score) for text, score in nbest)
