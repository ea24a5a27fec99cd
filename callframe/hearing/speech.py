"""A turn's audio, and what the first recogniser made of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from callframe.audio.samples import Samples
from callframe.nbest import Hypothesis


@dataclass(frozen=True)
class Speech:
    samples: Samples
    rate: int
    hypotheses: Sequence[Hypothesis]
