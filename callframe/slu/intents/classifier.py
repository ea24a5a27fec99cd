"""Scores intents. Boosted stumps and linear models alike come down to one table of weights."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from callframe.domain.spans import Token
from callframe.slu.intents.features import sentence_features
from callframe.slu.intents.prior import RulePrior
from callframe.util.model_files import Floats, save_model, saved_model

STEM = "intents"
REJECT_BELOW = 0.2  # for the best intent
ALSO_ABOVE = 0.5  # for any further one


def sigmoid(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(values / 2)


def calibration_inputs(margins: Floats) -> Floats:
    """For each intent, what calibration weighs: its margin, that of its best rival, and a constant."""
    ranked = np.sort(margins, axis=-1)
    best, second = ranked[..., -1:], ranked[..., -2:-1]
    return np.stack([margins, np.where(margins == best, second, best), np.ones_like(margins)], axis=-1)


@dataclass(frozen=True, eq=False)
class IntentClassifier:
    intents: list[str]
    no_task: list[str]
    prior: RulePrior
    features: dict[str, int]
    weights: Floats  # feature by intent
    bias: Floats
    calibration: Floats

    def scores(self, tokens: Sequence[Token]) -> dict[str, float]:
        """The probability of each intent, task or not. Several may be likely, so they need not sum to one."""
        found = sentence_features(tokens, self.prior)
        rows = sorted(self.features[feature] for feature in found if feature in self.features)
        margins = self.weights[rows].sum(axis=0) + self.bias
        return dict(
            zip(self.intents, sigmoid(calibration_inputs(margins) @ self.calibration).tolist(), strict=True)
        )

    def predict(self, tokens: Sequence[Token]) -> list[str]:
        """The tasks asked for, likeliest first. None means that the sentence is rejected."""
        scores = self.scores(tokens)
        best, *others = sorted(scores, key=lambda intent: -scores[intent])
        if not tokens or best in self.no_task or scores[best] < REJECT_BELOW:
            return []
        return [
            best,
            *(other for other in others if scores[other] > ALSO_ABOVE and other not in self.no_task),
        ]

    def save(self, folder: Path) -> None:
        record = {
            "intents": self.intents,
            "no_task": self.no_task,
            "prior": asdict(self.prior),
            "features": list(self.features),
        }
        arrays = {"weights": self.weights, "bias": self.bias, "calibration": self.calibration}
        save_model(folder / STEM, record, arrays)

    @classmethod
    def load(cls, folder: Path) -> "IntentClassifier":
        with saved_model(folder / STEM) as (record, arrays):
            intents, features = record["intents"], record["features"]
            return cls(
                intents,
                record["no_task"],
                RulePrior.from_json(record["prior"]),
                {feature: number for number, feature in enumerate(features)},
                arrays["weights"].reshape(len(features), len(intents)),
                arrays["bias"].reshape(len(intents)),
                arrays["calibration"],
            )
