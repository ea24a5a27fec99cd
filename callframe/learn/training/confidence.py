"""Adapts the confidence model to labelled calls."""

from collections.abc import Sequence
from dataclasses import replace

from callframe.slu.confidence.default import default_confidence
from callframe.slu.confidence.model import ConfidenceModel
from callframe.slu.confidence.simulation import LabelledCall
from callframe.slu.confidence.training import MIN_REAL_TURNS, train_confidence, word_trigrams
from callframe.slu.parser import Parser


def adapted_confidence(parser: Parser, calls: Sequence[LabelledCall]) -> ConfidenceModel:
    """From a few turns, the default model learns only that their word orders are familiar."""
    turns = [turn for call in calls for turn in call.turns]
    if len(turns) >= MIN_REAL_TURNS:
        return train_confidence(parser, calls)
    model = default_confidence(parser)
    familiar = model.dialog_prior.trigrams.union(*(word_trigrams(parser, turn.text) for turn in turns))
    return replace(model, dialog_prior=replace(model.dialog_prior, trigrams=familiar))
