"""Sets a new version beside the live one, and says whether it is worse."""

from collections.abc import Mapping, Sequence
from typing import Any

from callframe.learn.data.stored import TrainingItem
from callframe.learn.evaluation.judging import JudgedReading
from callframe.learn.evaluation.measures import MEASURES, MIN_TURNS
from callframe.learn.evaluation.measuring import Measurement
from callframe.slu.semantics.frames import by_slot, fills_of

MAX_SHOWN = 50  # turns in each list


def compared(
    before: Mapping[str, Measurement], after: Mapping[str, Measurement]
) -> dict[str, dict[str, Any]]:
    """A figure of a few turns is shown, but never held against a version."""
    rows = {}
    for name, measure in MEASURES.items():
        if name in before and name in after:
            old, new, count = before[name].value, after[name].value, after[name].count
            gain = (new - old if measure.more_is_better else old - new) / (old if name == "perplexity" else 1)
            worse = gain < -measure.margin - 1e-9 and count >= MIN_TURNS
            rows[name] = {"before": old, "after": new, "count": count, "gain": gain, "worse": worse}
    return rows


def changed(
    before: Sequence[JudgedReading], after: Sequence[JudgedReading]
) -> tuple[list[JudgedReading], list[JudgedReading]]:
    """The turns that were fixed, and those that were broken, as they are now read."""
    earlier = {read.case.line.where: read.is_understood for read in before}
    differing = [
        read for read in after if earlier.get(read.case.line.where, read.is_understood) != read.is_understood
    ]
    return [read for read in differing if read.is_understood], [
        read for read in differing if not read.is_understood
    ]


def shown(reads: Sequence[JudgedReading], items: Mapping[str, TrainingItem]) -> list[dict[str, Any]]:
    """The newest first."""
    return [
        {
            "id": read.case.line.where,
            "place": items[read.case.line.where].place,
            "text": read.case.line.text,
            "label": ", ".join(read.case.line.intents or ()) or read.case.line.paraphrase,
            "read_as": [frame.intent for frame in read.frames if frame.intent]
            + list(by_slot(fills_of(read.frames))),
            "leftovers": [words for frame in read.frames for words in frame.leftovers],
            "unknown": read.unknown_names,
        }
        for read in reads[::-1][:MAX_SHOWN]
    ]


def objections(figures: Mapping[str, Any]) -> list[str]:
    """Why a version with these figures is worse than the one before. None means that it may go live."""
    found = [
        f"{MEASURES[name].title} got worse."
        for name, row in figures["measures"].items()
        if row["worse"] and name != "understood"
    ]
    for name, turns in (("held_out", "held-out turns"), ("all", "labelled turns")):
        broken, fixed = figures[name]["broken"], figures[name]["fixed"]
        if broken - fixed > MEASURES["understood"].margin * figures[name]["turns"]:
            found.append(f"It breaks more {turns} than it fixes: {broken} against {fixed}.")
    if broken := figures["dialogs"]["broken"]:
        found.append(f"It fails {broken} of the domain's dialog tests that passed before.")
    return found
