"""Measures and plots of concepts and their confidence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.calibration import calibration_curve
from sklearn.metrics import log_loss, roc_curve

Turns = Iterable[tuple[set[Any], set[Any]]]  # what was understood, and the truth
Judged = Sequence[tuple[float, bool]]  # a confidence, and whether the concept was right

LEAST_DOUBT = 1e-3


def f1(turns: Turns) -> float:
    right, both = np.sum([(len(own & truth), len(own) + len(truth)) for own, truth in turns], axis=0)
    return float(2 * right / max(both, 1))


def concept_error(turns: Turns) -> float:
    """Substitutions, insertions and deletions, for each true concept."""
    counts = [(max(len(own - truth), len(truth - own)), len(truth)) for own, truth in turns]
    return sum(errors for errors, _ in counts) / max(sum(total for _, total in counts), 1)


def nce(judged: Judged) -> float:
    """Normalised cross entropy: the share of the doubt about right and wrong that the confidence removes."""
    scores, right = _columns(judged)
    blind = log_loss(right, np.full(len(right), right.mean()), labels=[False, True])
    return float(1 - log_loss(right, scores, labels=[False, True]) / blind)


def plot_reliability(curves: Mapping[str, Judged], target: Path) -> None:
    with _figure(target, "Confidence", "Share of concepts that are right") as axes:
        axes.plot([0, 1], [0, 1], color="0.6", linestyle=":")
        for name, judged in curves.items():
            scores, right = _columns(judged)
            shares, means = calibration_curve(right, scores, n_bins=10)
            axes.plot(means, shares, marker="o", label=name)


def plot_errors(curves: Mapping[str, Judged], target: Path) -> None:
    with _figure(target, "Wrong concepts accepted (%)", "Right concepts rejected (%)") as axes:
        for name, judged in curves.items():
            scores, right = _columns(judged)
            accepted, kept, _ = roc_curve(right, scores)
            axes.plot(100 * accepted, 100 * (1 - kept), label=name)
        axes.set(xlim=(0, 60), ylim=(0, 60))


def _columns(judged: Judged) -> tuple[Any, Any]:
    scores, right = np.array(judged).T
    return np.clip(scores, LEAST_DOUBT, 1 - LEAST_DOUBT), right > 0


@contextmanager
def _figure(target: Path, across: str, up: str) -> Iterator[Any]:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.6, 4.2), layout="constrained")
    axes = figure.add_subplot(xlabel=across, ylabel=up, title="DSTC2, unseen callers")
    axes.grid(alpha=0.3)
    yield axes
    axes.legend()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "callframe"}):
        figure.savefig(target, metadata={"Date": None})
