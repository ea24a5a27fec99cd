"""The shipped size of clausifier, trained and scored on Switchboard. See docs/design/benchmarks.md."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from corpora import switchboard

from callframe.errors import CallframeError
from callframe.slu.clauses import LabelledSpeech, Role, clauses_of, train_clausifier
from callframe.util.progress import note, working

LONG_CLAUSE_WORDS = 4
EDITS = {Role.FILLED_PAUSE, Role.DISCOURSE_MARKER, Role.EDITING_TERM, Role.REPAIRED}

# Tables 4 to 7 of Gupta and Bangalore (2002), as percentages: recall and precision, or an error rate.
PAPER = {
    "boundaries": {
        "no action": (97.37, 96.04),
        "segment": (77.57, 84.07),
        "sentence level": (56.22, 60.83),
        "total error": 5.63,
        "baseline error": 15.05,
    },
    "edits": {
        "no action": (99.09, 97.23),
        "edit 1": (76.12, 88.50),
        "edit 2": (62.57, 84.13),
        "edit 3": (9.60, 48.00),
        "edit 4": (1.72, 100.0),
        "sentence level": (81.58, 80.34),
        "total error": 3.48,
        "baseline error": 9.02,
    },
    "conjunctions": {
        "no action": (99.70, 99.66),
        "conjunction 1": (91.69, 92.94),
        "conjunction 2": (88.43, 84.25),
        "sentence level": (95.13, 94.46),
        "total error": 0.64,
        "baseline error": 4.10,
    },
    "end to end": {"sentence level": (53.87, 55.85)},
}

Pairs = list[tuple[LabelledSpeech, LabelledSpeech]]  # the truth about a side, and what was predicted


def run(test: Path | None) -> dict:
    sides = [side for side in switchboard.read_sides(test or switchboard.DEVELOPMENT) if side.tokens]
    if not sides:
        raise CallframeError(f"{test} holds no speech to score")
    started = time.process_time()
    with working("Training on Switchboard"):
        training = [
            side for side in switchboard.read_sides(switchboard.TRAIN) if switchboard.has_edit_labels(side)
        ]
        clausifier = train_clausifier(training)
    training_seconds = round(time.process_time() - started)
    pairs = [(side, clausifier.label(side.tokens, side.turn_ends)) for side in sides]
    measures = paper_measures(pairs)
    _show(measures)
    return figures(pairs) | {"training_cpu_s": training_seconds, "paper_measures": measures, "paper": PAPER}


def figures(pairs: Pairs) -> dict:
    by_turns = [(truth, replace(truth, sentence_ends=truth.turn_ends)) for truth, _ in pairs]
    labelled = [pair for pair in pairs if switchboard.has_edit_labels(pair[0])]
    return {
        "boundary_f1": _f1(pairs, _boundaries),
        "edit_f1": _f1(pairs, _repaired),
        "clause_f1": _f1(pairs, _clauses),
        "boundary_f1_within_turns": _f1(pairs, lambda side: side.sentence_ends - side.turn_ends),
        "boundary_f1_of_turn_ends_alone": _f1(by_turns, _boundaries),
        "edit_f1_where_labelled": _f1(labelled, _repaired),
        "long_clause_f1": _f1(pairs, lambda side: {c for c in _clauses(side) if len(c) >= LONG_CLAUSE_WORDS}),
        "sides": len(pairs),
        "sides_without_edit_labels": len(pairs) - len(labelled),
        "words": sum(len(truth.tokens) for truth, _ in pairs),
    }


def paper_measures(pairs: Pairs) -> dict:
    """For a stage's sentence level, the other stages' labels are the true ones."""
    only_boundaries = [(truth, replace(truth, sentence_ends=found.sentence_ends)) for truth, found in pairs]
    return {
        "boundaries": _tag_table(pairs, _segment_tags, "boundaries")
        | {"sentence level": _percentages(only_boundaries, _sentences)},
        "edits": _span_table(pairs, EDITS, "edit"),
        "conjunctions": _span_table(pairs, {Role.CONJUNCTION}, "conjunction"),
        "end to end": {"sentence level": _percentages(pairs, _clauses)},
    }


def _boundaries(side: LabelledSpeech) -> frozenset[int]:
    return side.sentence_ends - {len(side.tokens) - 1}


def _repaired(side: LabelledSpeech) -> set[int]:
    return {index for index, role in enumerate(side.roles) if role is Role.REPAIRED}


def _clauses(side: LabelledSpeech) -> set[tuple[int, ...]]:
    return {tuple(token.start for token in clause.tokens) for clause in clauses_of(side)}


def _sentences(side: LabelledSpeech) -> set[tuple[int, ...]]:
    return _clauses(replace(side, roles=[Role.WORD] * len(side.roles)))


def _segment_tags(side: LabelledSpeech) -> list[str]:
    return [
        "segment" if index in side.sentence_ends else "no action" for index in range(len(side.tokens) - 1)
    ]


def _span_table(pairs: Pairs, roles: set[Role], name: str) -> dict:
    def tags(side: LabelledSpeech) -> list[str]:
        """The paper's encoding: a span's last word carries its length."""
        found = []
        for role, run in groupby(side.roles):
            length = len(list(run))
            found += ["no action"] * (length - 1) + [f"{name} {length}" if role in roles else "no action"]
        return found

    def this_stage_only(truth: LabelledSpeech, found: LabelledSpeech) -> LabelledSpeech:
        both = zip(truth.roles, found.roles, strict=True)
        mixed = [guess if guess in roles else Role.WORD if true in roles else true for true, guess in both]
        return replace(truth, roles=mixed)

    mixed = [(truth, this_stage_only(truth, found)) for truth, found in pairs]
    return _tag_table(pairs, tags, f"{name}s") | {"sentence level": _percentages(mixed, _clauses)}


def _tag_table(pairs: Pairs, tags: Callable[[LabelledSpeech], list[str]], stage: str) -> dict:
    outcomes = [outcome for truth, found in pairs for outcome in zip(tags(truth), tags(found), strict=True)]
    true, guessed = Counter(true for true, _ in outcomes), Counter(guess for _, guess in outcomes)
    right = Counter(true for true, guess in outcomes if true == guess)
    table = {
        tag: (_percent(right[tag], true[tag]), _percent(right[tag], guessed[tag]))
        for tag in PAPER[stage]
        if tag in true
    }
    return table | {
        "total error": _percent(len(outcomes) - right.total(), len(outcomes)),
        "baseline error": _percent(len(outcomes) - max(true.values(), default=0), len(outcomes)),
    }


def _counts(pairs: Pairs, items: Callable) -> tuple[int, int, int]:
    """Right, true and predicted."""
    sets = [(items(truth), items(found)) for truth, found in pairs]
    return sum(len(a & b) for a, b in sets), sum(len(a) for a, _ in sets), sum(len(b) for _, b in sets)


def _f1(pairs: Pairs, items: Callable) -> float:
    right, true, predicted = _counts(pairs, items)
    return round(2 * right / max(true + predicted, 1), 4)


def _percentages(pairs: Pairs, items: Callable) -> tuple[float, float]:
    right, true, predicted = _counts(pairs, items)
    return _percent(right, true), _percent(right, predicted)


def _percent(part: int, whole: int) -> float:
    return round(100 * part / max(whole, 1), 2)


def _show(measures: dict) -> None:
    note(f"{'percent (recall, precision)':32}{'callframe':>18}{'paper':>18}")
    for stage, table in measures.items():
        for name, figure in table.items():
            note(f"{f'{stage}: {name}':32}{figure!s:>18}{PAPER[stage][name]!s:>18}")
