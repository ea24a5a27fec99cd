"""Trains the decision units on labelled calls, which simulated ones make up to the number needed.

The second unit must learn how far to trust the first on callers that it has not seen, so the first is also
trained with each part of the callers left out.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from callframe.slu.confidence.claims import LEFTOVER, ConceptClaim
from callframe.slu.confidence.dialog_prior import EVERY_PROMPT, TURNS, DialogPrior, prompt_of, trigrams
from callframe.slu.confidence.features import ConfidenceFeatures
from callframe.slu.confidence.fitting import fit_ensemble, fit_logistic, fit_validators
from callframe.slu.confidence.interpretations import InterpretedLattice
from callframe.slu.confidence.model import ConfidenceModel
from callframe.slu.confidence.simulation import LabelledCall, Simulator
from callframe.slu.confidence.strategy import StrategyDecision
from callframe.slu.confidence.validators import Validators, lattice_ngrams
from callframe.slu.parser import Parser
from callframe.slu.semantics.dialog_state import Beliefs

MIN_TURNS = 1000
MIN_REAL_TURNS = 100  # fewer cannot show how a recogniser errs, and only add noise
SIMULATED_WEIGHT = 1 / 3  # beside 1 for a real turn
FOLDS = 3
MIN_CALLERS = 10  # with fewer, turns are held out in place of callers
MIN_EXAMPLES = 15  # of a label, for the first unit to learn it
MAX_CLAIMS = 40  # of one reading; each day of a long span is a claim, and they would outweigh all other turns
VOTER_F1 = 0.7
CALIBRATED_READINGS = 2
UNCALIBRATED = np.array([0.0, 1.0])  # a reading is as likely as its claims together


@dataclass(frozen=True)
class Sample:
    lattice: InterpretedLattice
    ngrams: dict[str, float]
    truth: frozenset[ConceptClaim]
    labels: frozenset[str]
    trigrams: list[str]
    caller: str
    real: bool

    @property
    def weight(self) -> float:
        return 1.0 if self.real else SIMULATED_WEIGHT


def train_confidence(parser: Parser, calls: Sequence[LabelledCall] = ()) -> ConfidenceModel:
    return train_on_samples(parser, read_samples(parser, calls))


def train_on_samples(parser: Parser, real: Sequence[Sample]) -> ConfidenceModel:
    simulator = Simulator(parser)
    missing = max(MIN_TURNS - sum(bool(sample.truth) for sample in real), 0)
    simulated = read_samples(parser, list(simulator.calls(missing)), real=False)
    samples, folds = [*real, *simulated], [*_folds(real), *_folds(simulated)]
    usual = {gram for example in simulator.examples[::2] for gram in word_trigrams(parser, example.text)}
    counts = Counter(label for sample in samples for label in sample.labels)
    labels = sorted(label for label, count in counts.items() if count >= MIN_EXAMPLES)
    proposals = _proposals(samples, labels) if not missing else {}

    held_out: list[tuple[Sample, ConfidenceFeatures]] = []
    for fold in range(FOLDS):
        first_unit = _first_unit(list(compress(samples, np.not_equal(folds, fold))), labels, usual)
        own = compress(samples, np.equal(folds, fold))
        held_out += [
            (sample, ConfidenceFeatures(sample.lattice, *first_unit, list(proposals)))
            for sample in own
            if all(len(item.claims) <= MAX_CLAIMS for item in sample.lattice.interpretations)
        ]
    table = np.vstack([features.table for _, features in held_out if features.claims])
    if not missing:
        # With real calls, what describes the whole turn tells callers and recognisers apart, and not claims.
        table[:, -len(held_out[0][1].whole_turn) :] = 0
    ensemble = fit_ensemble(
        table,
        np.array([claim in sample.truth for sample, features in held_out for claim in features.claims]),
        np.array([sample.weight for sample, features in held_out for _ in features.claims]),
    )
    model = ConfidenceModel(
        *_first_unit(samples, labels, usual), ensemble, _voters(held_out, labels), proposals, UNCALIBRATED
    )
    return _calibrated(model, held_out)


def read_samples(parser: Parser, calls: Sequence[LabelledCall], real: bool = True) -> list[Sample]:
    """Parses every turn's hypotheses, which is most of the work of training."""
    samples: list[Sample] = []
    for call in calls:
        beliefs: Beliefs = {}
        for turn in call.turns:
            lattice = InterpretedLattice(parser, turn.hypotheses, replace(turn.dialog_state, beliefs=beliefs))
            beliefs = lattice.beliefs()
            claims = turn.truth - {LEFTOVER}
            # Which values are common, and what they are mistaken for, only real callers can show.
            labels = frozenset([*map(lattice.tag, claims), *(claim.label for claim in claims if real)])
            said = word_trigrams(parser, turn.text) if real else []
            samples.append(
                Sample(lattice, lattice_ngrams(lattice), turn.truth, labels, said, call.caller, real)
            )
    return samples


def _folds(samples: Sequence[Sample]) -> list[int]:
    callers = {caller: number for number, caller in enumerate(dict.fromkeys(one.caller for one in samples))}
    numbers = [callers[one.caller] for one in samples] if len(callers) >= MIN_CALLERS else range(len(samples))
    return [number % FOLDS for number in numbers]


def word_trigrams(parser: Parser, text: str) -> list[str]:
    lexicon = parser.lexicon
    return trigrams(lexicon.tokens(lexicon.spans(parser.words(text))))


def _first_unit(
    samples: Sequence[Sample], labels: list[str], usual: set[str]
) -> tuple[Validators, DialogPrior]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sample in samples:
        for prompt in (EVERY_PROMPT, prompt_of(sample.lattice.state)):
            counts[prompt].update([TURNS, *sample.labels])
    heard: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for sample in (sample for sample in samples if sample.real):
        for claim, share in sample.lattice.flat_posteriors.items():
            heard[claim.label][0] += share
            heard[claim.label][1] += share * (claim in sample.truth)
    said = (gram for sample in samples for gram in sample.trigrams)
    truth = np.array([[label in sample.labels for label in labels] for sample in samples], np.float32)
    return (
        fit_validators([sample.ngrams for sample in samples], truth, labels),
        DialogPrior(
            frozenset(usual.union(said)), {prompt: dict(own) for prompt, own in counts.items()}, dict(heard)
        ),
    )


def _proposals(samples: Sequence[Sample], labels: Sequence[str]) -> dict[ConceptClaim, str]:
    """Plain values that the first unit has learned, and that the grammar has found too."""
    learned = set(labels)
    return {
        claim: fill.kind
        for sample in samples
        for claim, fill in sample.lattice.fills.items()
        if claim.label in learned and claim.frame == 0 and isinstance(fill.plain, str)
    }


def _voters(
    held_out: Sequence[tuple[Sample, ConfidenceFeatures]], labels: Sequence[str]
) -> dict[str, list[int]]:
    tags = {sample.lattice.tag(claim) for sample, _ in held_out for claim in sample.truth}
    voters = {}
    for tag in sorted(tags.intersection(labels)):
        truth = np.array([[tag in sample.labels] for sample, _ in held_out])
        votes = np.array([features.margins[tag] for _, features in held_out]) > 0
        f1 = 2 * (votes & truth).sum(axis=0) / (votes.sum(axis=0) + truth.sum())
        voters[tag] = np.flatnonzero(f1 >= VOTER_F1).tolist()
    return voters


def _calibrated(
    model: ConfidenceModel, held_out: Sequence[tuple[Sample, ConfidenceFeatures]]
) -> ConfidenceModel:
    """A reading is right if it has the true claims, of a request that can be served whole."""
    rows, right, weights = [], [], []
    for sample, features in held_out:
        decision = StrategyDecision(features, model)
        for item in decision.interpretations()[:CALIBRATED_READINGS]:
            rows.append(decision.calibration_inputs(item))
            right.append(item.claims - {LEFTOVER} == sample.truth)
            weights.append(sample.weight)
    fitted = fit_logistic(np.array(rows), np.array(right), np.array(weights))
    return replace(model, calibration=np.roll(fitted, 1))
