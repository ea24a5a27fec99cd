"""Learning curves: where they reach an accuracy, and their picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from sklearn.isotonic import isotonic_regression

Run = Mapping[int, float]  # accuracy by the number of labels, for one seed


@dataclass
class Curves:
    labels: int
    full: float  # accuracy with them all
    random: list[Run] = field(default_factory=list)
    picked: list[Run] = field(default_factory=list)
    found: dict[str, np.ndarray] = field(default_factory=dict)  # share of the errors, by labels read


def _table(runs: Sequence[Run]) -> tuple[np.ndarray, np.ndarray]:
    counts = sorted(runs[0])
    return np.array(counts), np.array([[run[count] for count in counts] for run in runs])


def labels_needed(runs: Sequence[Run], target: float) -> float | None:
    """Where the mean curve reaches the target, between two rounds that were run. None if no round does.

    The curve is made to rise, so a lucky round decides nothing.
    """
    counts, accuracies = _table(runs)
    means = accuracies.mean(axis=0)
    if means[0] >= target:
        return 0.0
    rising = isotonic_regression(means)
    if rising[-1] < target:
        return None
    after = int(np.argmax(rising >= target))
    return float(np.interp(target, rising[after - 1 : after + 1], counts[after - 1 : after + 1]))


def plot(trials: Mapping[str, Curves], within: float, target: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 4), layout="constrained")
    figure.suptitle("ATIS intents: the mean and the range of five seeds")
    *panels, errors = figure.subplots(1, len(trials) + 1)
    for axes, style, (name, curves) in zip(panels, ("-", "--"), trials.items(), strict=True):
        title = name.replace("_", " the domain's ")
        _plot_learning(axes, curves, curves.full - within)
        axes.set(title=f"Learning {title}", xlabel="labels", ylabel="intent accuracy (%)")
        for colour, (kind, found) in zip(("C2", "C3"), curves.found.items(), strict=True):
            read = np.linspace(0, 100, len(found))
            errors.plot(read, 100 * found, style, color=colour, label=f"{kind}, {name}".replace("_", " "))
    errors.plot([0, 100], [0, 100], color="grey", label="reading at random")
    errors.axvline(10, color="black", linestyle=":", linewidth=1)
    errors.set(title="Finding the 5% of wrong labels", xlim=(0, 20), ylim=(0, 102), xticks=range(0, 21, 5))
    errors.set(xlabel="labels read, worst first (%)", ylabel="wrong labels found (%)")
    for axes in (*panels, errors):
        axes.grid(alpha=0.3)
        axes.legend(loc="center right" if axes is errors else "lower right", fontsize="small", framealpha=1)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "callframe"}):
        figure.savefig(target, metadata={"Date": None})


def _plot_learning(axes, curves: Curves, goal: float) -> None:
    for name, runs in (("picked", curves.picked), ("random", curves.random)):
        counts, accuracies = _table(runs)
        counts, percent = counts[1:], 100 * accuracies[:, 1:]  # a logarithmic axis has no place for none
        needed = labels_needed(runs, goal)
        labels = f"over {counts[-1]:,}" if needed is None else f"{needed:,.0f}"
        (line,) = axes.plot(counts, percent.mean(axis=0), ".-", label=f"{name}: {labels} labels")
        axes.fill_between(counts, percent.min(axis=0), percent.max(axis=0), alpha=0.15)
        if needed is not None:
            axes.plot([needed], [100 * goal], "o", color=line.get_color(), markeredgecolor="black")
    axes.axhline(100 * goal, color="black", linestyle=":", linewidth=1, label="one point below all labels")
    axes.set(xscale="log", xlim=(18, curves.labels * 1.1), ylim=(85, 100))
    axes.xaxis.set_major_formatter("{x:,.0f}")
