"""`callframe evaluate`: scores understanding on a labelled file."""

import json
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

from callframe.cli.options import DOMAIN, option, with_settings
from callframe.cli.train import LabelledFile
from callframe.errors import CallframeError
from callframe.settings import Settings

if TYPE_CHECKING:
    from callframe.learn.evaluation.labelled_file import Evaluation
    from callframe.learn.evaluation.scoring import Score


@with_settings(*DOMAIN)
def evaluate(
    settings: Settings,
    file: LabelledFile,
    errors: Annotated[
        int, option("errors", "How many of the worst errors to show.", min=0, metavar="N")
    ] = 10,
    as_json: Annotated[bool, option("json", "Print the figures as JSON.")] = False,
) -> None:
    """Score understanding on a labelled file."""
    from callframe.agent import Agent
    from callframe.learn.evaluation.labelled_file import evaluate_lines
    from callframe.learn.exchange.importing import read_for_training
    from callframe.util.progress import note, working

    lines = read_for_training(file)
    with closing(Agent(settings)) as agent, working(f"Scoring {len(lines):,} sentences"):
        figures = _figures(evaluate_lines(agent, lines), errors)
    if "slots" not in figures and any(line.tags for line in lines):
        note("Tags are not scored: that needs --trained, with a folder trained on tags.")
    if not figures:
        raise CallframeError(f"{file} has no intents to score")
    print(json.dumps(figures) if as_json else "\n".join(_report(figures)).strip())


def _figures(result: "Evaluation", errors: int) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    if result.slots and result.slots.sentences:
        overall = result.slots.overall
        figures |= {"slot_precision": overall.precision, "slot_recall": overall.recall, "slot_f1": overall.f1}
        figures["slots"] = _by_label(result.slots)
    if result.understood.sentences:
        figures |= {
            "sentences": result.understood.sentences,
            "intent_accuracy": result.understood.accuracy,
            "classifier_accuracy": result.classified.accuracy,
            "intents": _by_label(result.understood),
            "error_count": len(result.mistakes),
            "errors": [
                vars(mistake) | {"line": mistake.line.where, "text": mistake.line.text}
                for mistake in result.mistakes[:errors]
            ],
        }
    return figures


def _by_label(score: "Score") -> dict[str, dict[str, float]]:
    return {
        label: {
            "count": counts.wanted,
            "precision": counts.precision,
            "recall": counts.recall,
            "f1": counts.f1,
        }
        for label, counts in score.by_label().items()
    }


def _report(figures: dict[str, Any]) -> list[str]:
    lines = []
    if "intents" in figures:
        headline = "Intent accuracy {intent_accuracy:.3f} on {sentences:,} sentences"
        lines += [(headline + " (the classifier alone: {classifier_accuracy:.3f})").format_map(figures)]
        lines += _table("intent", figures["intents"])
    if "slots" in figures:
        headline = "Slot F1 {slot_f1:.3f} (precision {slot_precision:.3f}, recall {slot_recall:.3f})"
        lines += [headline.format_map(figures), *_table("slot", figures["slots"])]
    if figures.get("errors"):
        lines.append(f"Worst errors, {len(figures['errors'])} of {figures['error_count']:,}")
        for error in figures["errors"]:
            wanted, found = (" + ".join(error[key]) for key in ("wanted", "found"))
            lines.append(f"  {error['line']}: {error['text']!r}")
            lines.append(
                f"    labelled {wanted}, understood {found}; {error['act']}, {error['confidence']:.2f}"
            )
    return lines


def _table(heading: str, rows: dict[str, dict[str, float]]) -> list[str]:
    width = max(map(len, [heading, *rows]))
    cells = "{count:7,} {precision:10.3f} {recall:7.3f} {f1:6.3f}"
    body = [f"  {label:{width}} {cells.format_map(row)}" for label, row in rows.items()]
    return ["", f"  {heading:{width}}   count  precision  recall     F1", *body, ""]
