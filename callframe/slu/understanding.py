"""From the recogniser's hypotheses to readings: what the caller may have meant, likeliest first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from callframe.nbest import Hypothesis
from callframe.slu.frames import Reading
from callframe.slu.moment import Beliefs, Moment
from callframe.slu.parser import Parser

MAX_HYPOTHESES = 10
LEFTOVER_PENALTY = 0.6  # for each stretch of words that fits no slot
RELIABILITY_BOUNDS = (0.9, 0.7, 0.4)


@dataclass(frozen=True)
class Understanding:
    readings: list[Reading]  # never empty
    beliefs: Beliefs


class Understander:
    def __init__(self, parser: Parser, trained: Path | None) -> None:
        self._parser = parser

    def understand(self, hypotheses: Sequence[Hypothesis], moment: Moment) -> Understanding:
        return Understanding(_readings(self._parser, hypotheses, moment), moment.beliefs)


def _readings(parser: Parser, hypotheses: Sequence[Hypothesis], moment: Moment) -> list[Reading]:
    """Hypotheses that come to the same frames are one reading, with their posteriors summed."""
    readings: list[Reading] = []
    for hypothesis in hypotheses[:MAX_HYPOTHESES] or [Hypothesis("")]:
        frames = parser.parse(parser.lexicon.words(hypothesis.text), moment).frames
        same = next((index for index, reading in enumerate(readings) if reading.frames == frames), None)
        if same is None:
            readings.append(Reading(hypothesis.text, frames, hypothesis.posterior))
        else:
            readings[same] = replace(
                readings[same], posterior=readings[same].posterior + hypothesis.posterior
            )
    total = sum(reading.posterior for reading in readings)
    return [_judged(reading, total) for reading in sorted(readings, key=lambda reading: -reading.posterior)]


def _judged(reading: Reading, total: float) -> Reading:
    leftovers = sum(len(frame.leftovers) for frame in reading.frames)
    confidence = reading.posterior / total * LEFTOVER_PENALTY**leftovers
    return replace(
        reading,
        confidence=confidence,
        reliability=1 + sum(confidence < bound for bound in RELIABILITY_BOUNDS),
    )
