"""How well one version of a line does on labelled turns, each in its place in its call."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from callframe.agent import Agent
from callframe.asr.language_model.model import (
    GENERAL_WORDS,
    SENTENCES,
    LanguageModel,
    as_example,
    class_token,
)
from callframe.asr.language_model.transcripts import load_transcripts
from callframe.asr.language_model.trigram import END, START, NgramHistory
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.audio.samples import Samples
from callframe.learn.data.labelled import LabelledLine
from callframe.learn.evaluation.judging import Judge, JudgedReading, Judgement, values_of
from callframe.learn.evaluation.scoring import MatchCounts
from callframe.nbest import UNKNOWN_WORD, Hypothesis, from_scores
from callframe.slu.confidence.claims import LEFTOVER
from callframe.slu.understanding import Understander

Clip = tuple[str, Samples, int]  # what was said, and its audio with the rate


@dataclass(frozen=True)
class Measurement:
    value: float
    count: int  # the turns that it is taken over


class Measurer:
    def __init__(self, agent: Agent) -> None:
        self.agent, self._judge = agent, Judge(agent.parser)

    def read(self, lines: Sequence[LabelledLine]) -> list[JudgedReading]:
        """Each transcript, as if it had been typed."""
        paraphrases = self.agent.parser.models.paraphrases
        return [self._judge.read(case, paraphrases.read(case.words)) for case in self._judge.cases(lines)]

    def figures(self, reads: Sequence[JudgedReading]) -> dict[str, Measurement]:
        """Without those that none of the turns bears on."""
        servable = [read for read in reads if not read.case.unservable]
        labelled = [read for read in reads if read.case.line.intents is not None]
        shares: dict[str, Sequence[float]] = {
            "understood": [read.is_understood for read in reads],
            "intents": [self._judge.has_intents(read.case, read.frames) for read in labelled],
            "rejected": [read.outcome == Judgement.QUERIED or bool(read.unknown_names) for read in servable],
            "answered": [read.outcome == Judgement.MISREAD for read in reads if read.case.unservable],
            "brier": self._squared_errors(reads),
        }
        figures = {name: Measurement(fmean(values), len(values)) for name, values in shares.items() if values}
        return figures | self._slot_f1(servable)

    def perplexity(self, texts: Sequence[str]) -> Measurement:
        """Of the class trigram, as a speech model that has all its words would take it."""
        lexicon = self.agent.lexicon
        said = load_transcripts(lexicon, self.agent.settings.trained).texts
        examples = [*lexicon.examples(SENTENCES), *(as_example(lexicon, text) for text in (*said, *texts))]
        words = {word for example in examples for piece in example.pieces for word in piece.words}
        vocabulary = AsrVocabulary({word: label for label, word in enumerate(sorted(words), 1)}, {})
        trigram, costs = LanguageModel(lexicon, vocabulary, {}, said).class_trigram({}), []
        for example in examples[-len(texts) :]:
            history: NgramHistory = (START,)
            tokens = [
                class_token(piece.entity) if piece.entity else piece.words[0] for piece in example.pieces
            ]
            for token in (*tokens, END):
                known, share = (token, 1) if token in trigram.following[()] else (UNKNOWN_WORD, GENERAL_WORDS)
                costs.append(-math.log(trigram.probability(history, known) / share))
                history = (history[-1], known)
        return Measurement(math.exp(fmean(costs)), len(texts))

    def word_error(
        self, clips: Sequence[Clip], hear: Callable[[Samples, int], Sequence[Hypothesis]]
    ) -> Measurement:
        import jiwer

        best = ("".join(item.text for item in hear(samples, rate)[:1]) for _, samples, rate in clips)
        said, heard = (
            [" ".join(self.agent.lexicon.words(text)) for text in texts]
            for texts in ((clip[0] for clip in clips), best)
        )
        return Measurement(jiwer.wer(said, heard), len(clips))

    def _slot_f1(self, reads: Sequence[JudgedReading]) -> dict[str, Measurement]:
        """Of the values that the whole line finds, in the slots that the tags ever use."""
        tagged = [read for read in reads if read.case.values is not None and not read.case.meant]
        used = {value.slot for read in tagged for value in read.case.values or ()}
        right = wanted = found = 0
        for read in tagged:
            labelled = self._judge.wanted_values(read.case, read.frames)
            values = [value for value in values_of(read.frames) if value.slot in used]
            missed = len(self._judge.misplaced(read.case, read.frames))
            right, wanted = right + len(labelled) - missed, wanted + len(labelled)
            found += len(labelled) - missed + sum(not any(map(value.matches, labelled)) for value in values)
        return {"slots": Measurement(MatchCounts(right, wanted, found).f1, len(tagged))} if wanted else {}

    def _squared_errors(self, reads: Sequence[JudgedReading]) -> list[float]:
        """A reading of what was heard is right if the transcript is understood, and comes to the same."""
        understander, errors = Understander(self.agent.parser, self.agent.settings.trained), []
        for read in reads:
            if turn := read.case.line.turn:
                hypotheses = from_scores(turn.nbest)
                reading = understander.understand(hypotheses, read.case.dialog_state).readings[0]
                heard, said = (
                    self._judge.claims(read.case, frames) for frames in (reading.frames, read.frames)
                )
                right = read.is_right and not read.case.unservable and heard - {LEFTOVER} == said
                errors.append((reading.confidence - right) ** 2)
        return errors
