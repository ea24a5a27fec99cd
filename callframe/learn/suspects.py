"""Finds labels that are likely to be mistakes, by how far a classifier that never saw them diverges."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from callframe.domain.lexicon import Lexicon
from callframe.learn.data.pool import pattern_of
from callframe.slu.intents.classifier import ALSO_ABOVE, calibration_inputs, sigmoid
from callframe.slu.intents.training import NEVER_HELD_OUT, Sample, training_set

FOLDS = 5
FLAG_ABOVE = 4.0  # nats


@dataclass(frozen=True)
class Suspect:
    index: int  # into the labelled samples
    divergence: float  # Kullback-Leibler, in nats
    suggested: tuple[str, ...]  # the likeliest first
    flagged: bool  # worth a second look


def suspects(lexicon: Lexicon, labelled: Sequence[Sample]) -> list[Suspect]:
    """One for each sample, the worst first."""
    if not labelled:
        return []
    training, own = training_set(lexicon, labelled), slice(len(labelled))
    folds = training.folds(FOLDS)
    # Dealt out like cards, so that a label is judged with the help of the others of its intent and wording.
    order = sorted(
        range(len(labelled)), key=lambda n: (sorted(labelled[n].intents), pattern_of(labelled[n].tokens))
    )
    folds[order] = np.arange(len(order)) % FOLDS
    margins = training.held_out_margins(folds)
    log_odds = calibration_inputs(margins[own]) @ training.calibration(margins, folds != NEVER_HELD_OUT)
    # A label's probability is 0 or 1, so each intent adds -log q if it was given, and -log(1 - q) if not.
    divergences = np.logaddexp(0, np.where(training.truth[own], -log_odds, log_odds)).sum(axis=1)
    found = []
    for index in np.argsort(-divergences, kind="stable").tolist():
        scores, divergence = sigmoid(log_odds[index]), float(divergences[index])
        likeliest = np.argsort(-scores, kind="stable")[: max(1, (scores > ALSO_ABOVE).sum())]
        suggested = tuple(training.intents[intent] for intent in likeliest)
        flagged = divergence > FLAG_ABOVE and set(suggested) != labelled[index].intents
        found.append(Suspect(index, divergence, suggested, flagged))
    return found
