"""From the recogniser's hypotheses to readings: what the caller may have meant, likeliest first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from callframe.domain.trained import trained_parts
from callframe.nbest import Hypothesis, is_typed
from callframe.slu.agreement import judged
from callframe.slu.confidence.claims import fill_claim
from callframe.slu.confidence.default import default_confidence
from callframe.slu.confidence.interpretations import InterpretedLattice
from callframe.slu.confidence.model import ConfidenceModel
from callframe.slu.confidence.strategy import StrategyDecision
from callframe.slu.parser import Parser
from callframe.slu.respelling import respelled
from callframe.slu.semantics.dialog_state import Beliefs, DialogState
from callframe.slu.semantics.frames import OVERHEARD, Frame, Reading

CONFIDENCE = "confidence"  # its part of a trained folder
LEFTOVER_PENALTY = 0.6  # for each stretch of typed words that fits no slot


@dataclass(frozen=True)
class Understanding:
    readings: list[Reading]  # the one to act on, then the alternatives
    beliefs: Beliefs


class Understander:
    def __init__(self, parser: Parser, trained: Path | None) -> None:
        self._parser = parser
        self._model: ConfidenceModel | None = None
        if trained and CONFIDENCE in trained_parts(parser.lexicon, trained):
            self._model = ConfidenceModel.load(trained / CONFIDENCE)

    def confidence_model(self) -> ConfidenceModel:
        """The default one takes seconds to train, and typed words do without it."""
        self._model = self._model or default_confidence(self._parser)
        return self._model

    def understand(self, hypotheses: Sequence[Hypothesis], state: DialogState) -> Understanding:
        if not any(hypothesis.text.strip() for hypothesis in hypotheses):
            return Understanding([Reading("", (), confidence=0.0, reliability=4)], state.beliefs)
        if is_typed(hypotheses):
            return self._typed(hypotheses[0].text, state)
        lattice, model = InterpretedLattice(self._parser, hypotheses, state), self.confidence_model()
        readings = StrategyDecision(model.features(lattice), model).readings()
        readings = judged(readings, hypotheses, self._parser, state)
        return Understanding([_doubted(reading) for reading in readings], lattice.beliefs())

    @cached_property
    def _name_words(self) -> list[str]:
        kinds = self._parser.rules.spec.respell
        return sorted({word for kind in kinds for word in self._parser.lexicon.words_in_names(kind)})

    def _typed(self, text: str, state: DialogState) -> Understanding:
        """Typed words cannot have been misheard. Only those that fit nowhere leave a doubt."""
        words = self._parser.words(text)
        frames, doubts = self._parser.parse(words, state, text).frames, 0
        if _unplaced(frames) and self._name_words:
            other = self._parser.parse(respelled(words, self._parser.lexicon, self._name_words), state).frames
            frames, doubts = (other, 1) if _unplaced(other) < _unplaced(frames) else (frames, 0)
        leftovers = doubts + sum(len(frame.leftovers) for frame in frames)
        reading = Reading(text, frames, 1.0, LEFTOVER_PENALTY**leftovers, 3 if leftovers else 1)
        slots = self._parser.rules.slots
        certain = {
            fill.slot: {fill_claim(fill).value: 1.0}
            for fill in reading.fills
            if not slots[fill.slot].is_signal
        }
        return Understanding([_doubted(reading)], {**state.beliefs, **certain})


def _unplaced(frames: Sequence[Frame]) -> int:
    return sum(len(frame.leftovers) + len(frame.problems) for frame in frames)


def _doubted(reading: Reading) -> Reading:
    """A value that was only mentioned in passing is confirmed, however well it was heard."""
    if not any(OVERHEARD in frame.talk for frame in reading.frames):
        return reading
    confidence = min(reading.confidence, LEFTOVER_PENALTY)
    return replace(reading, confidence=confidence, reliability=max(reading.reliability, 3))
