"""Real callers' n-best lists, replayed through the restaurants domain after training on other callers.

Each third of the callers is held out in turn. With a test file, all are trained on.

`nce` is over the concepts that a turn's record judges: those that it keeps, and those of the best
hypothesis that it rejects, since Raymond et al. measure before rejection. `nce_kept` has only the former.
"""

import json
import multiprocessing
import os
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import jiwer
from corpora import dstc2, read_lines
from corpora.dstc2 import Item
from corpora.replay import after_reply, believed

from benchmarks._confidence import concept_error, f1, nce, plot_errors, plot_reliability
from callframe.agent import Agent, open_lexicon
from callframe.dialog.context.state import Context
from callframe.errors import CallframeError
from callframe.learn.data.calls import labelled_calls, recorded_turn
from callframe.learn.training.trained_folder import write_folder
from callframe.nbest import from_scores
from callframe.settings import Settings
from callframe.slu.confidence.claims import ConceptClaim
from callframe.slu.confidence.default import default_confidence
from callframe.slu.confidence.interpretations import InterpretedLattice
from callframe.slu.confidence.model import ConfidenceModel
from callframe.slu.confidence.strategy import StrategyDecision
from callframe.slu.confidence.training import MIN_EXAMPLES, Sample, read_samples, train_on_samples
from callframe.slu.frames.rules import FrameRules
from callframe.slu.models import Models
from callframe.slu.parser import Parser
from callframe.slu.understanding import CONFIDENCE
from callframe.util.progress import working

DOCS = Path(__file__).parents[2] / "docs" / "images"
FOLDS = 3
TODAY = datetime(2013, 4, 1)

Call = dict[str, Any]
Scores = dict[Item, float]


@dataclass(frozen=True)
class Replayed:
    kept: Scores
    rejected: Scores
    goal: dict[str, str]
    state: int
    milliseconds: float


@dataclass(frozen=True)
class ScoredTurn:
    replayed: Replayed
    stages: dict[str, Scores]  # what less than the whole strategy makes of the turn
    listed: list[Scores]  # every reading of the lattice
    truth: set[Item]
    goal: dict[str, str]
    rare: set[Item]  # the values, true or understood, that training held too seldom to learn
    word_error: float  # of its call


@dataclass(frozen=True)
class ParsedCall:
    call: Call
    samples: list[Sample]


@dataclass(frozen=True)
class Fold:
    settings: Settings
    parser: Parser
    training: list[ParsedCall]
    held_out: list[ParsedCall]


_folds: list[Fold] = []  # forked workers inherit them, since a parser cannot be pickled


def run(test: Path | None) -> dict[str, Any]:
    tested = [call for call in read_lines(test) if call["turns"]] if test else []
    if test and not tested:
        raise CallframeError(f"{test} holds no turns to score")
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch, "restaurants.sqlite")
        dstc2.load_database(dstc2.FOLDER / "restaurants.json", database)
        settings = Settings(domain="restaurants", db=str(database))
        lexicon = open_lexicon(settings)
        rules = FrameRules(lexicon.folder, (*lexicon.entities, *lexicon.cues))
        parser = Parser(lexicon, rules, Models(lexicon))
        with working("Parsing the calls"):
            shared = [_parsed(parser, call) for call in read_lines(dstc2.FOLDER / "calls.train.jsonl.gz")]
            splits = [(shared, [_parsed(parser, call) for call in tested])] if test else _by_caller(shared)
        _folds[:] = (
            Fold(replace(settings, trained=Path(scratch, str(number))), parser, *split)
            for number, split in enumerate(splits)
        )
        workers = min(len(_folds), os.cpu_count() or 1)
        with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
            folds = list(pool.map(_scored, range(len(_folds))))
    by_fold = {} if test else {"folds": [_headline(turns) for turns in folds]}
    return _figures([turn for turns in folds for turn in turns], plot=not test) | by_fold


def _parsed(parser: Parser, call: Call) -> ParsedCall:
    turns = [(call["id"], recorded_turn(line)) for line in dstc2.labelled_turns(call)]
    return ParsedCall(call, read_samples(parser, labelled_calls(parser, turns)))


def _by_caller(calls: list[ParsedCall]) -> Iterator[tuple[list[ParsedCall], list[ParsedCall]]]:
    callers = sorted({one.call["caller"] for one in calls})
    for fold in range(FOLDS):
        held_out = set(callers[fold::FOLDS])
        yield (
            [one for one in calls if one.call["caller"] not in held_out],
            [one for one in calls if one.call["caller"] in held_out],
        )


def _scored(number: int) -> list[ScoredTurn]:
    fold = _folds[number]
    model = train_on_samples(fold.parser, [sample for one in fold.training for sample in one.samples])
    write_folder(fold.parser.lexicon, {CONFIDENCE: model}, fold.settings.trained)
    said = Counter(
        item for one in fold.training for turn in one.call["turns"] for item in dstc2.items(turn["semantics"])
    )
    agent, default, scored = Agent(fold.settings), default_confidence(fold.parser), []
    for one in fold.held_out:
        turns = one.call["turns"]
        word_error = jiwer.wer(
            *(
                " ".join(texts)
                for texts in zip(*((t["transcript"], t["nbest"][0][0]) for t in turns), strict=True)
            )
        )
        replay = _replay(agent, [(turn["system_acts"], turn["nbest"]) for turn in turns])
        for turn, sample, replayed in zip(turns, one.samples, replay, strict=True):
            lattice, truth = sample.lattice, set(dstc2.items(turn["semantics"]))
            listed = [_claimed(item.claims, lattice.posteriors) for item in lattice.interpretations]
            rare = {
                item for item in (*truth, *replayed.kept) if item[0] == "inform" and said[item] < MIN_EXAMPLES
            }
            stages = _stages(lattice, model, default)
            scored.append(ScoredTurn(replayed, stages, listed, truth, turn["goal"], rare, word_error))
    agent.close()
    return scored


def _replay(agent: Agent, turns: list[Any]) -> Iterator[Replayed]:
    """It is given what the line said and what the recogniser heard, and no truth."""
    context = Context()
    for system_acts, nbest in turns:
        before = after_reply(context, dstc2.said(system_acts))
        started = time.process_time()
        context, turn = agent.respond(before, from_scores(nbest), TODAY)
        milliseconds = 1000 * (time.process_time() - started)
        reading = turn.readings[0] if turn.readings else {"frames": [], "rejected": []}
        yield Replayed(
            _recorded([value for frame in reading["frames"] for value in frame["values"]]),
            _recorded(reading["rejected"]),
            {
                dstc2.GOAL_SLOTS[fill.slot]: dstc2.theirs(fill.value)
                for fill in believed(context)
                if fill.slot in dstc2.GOAL_SLOTS and not fill.negated
            },
            turn.reliability,
            milliseconds,
        )


def _stages(
    lattice: InterpretedLattice, model: ConfidenceModel, default: ConfidenceModel
) -> dict[str, Scores]:
    features = model.features(lattice)
    decision, untrained = (
        StrategyDecision(features, model),
        StrategyDecision(default.features(lattice), default),
    )
    agreed = min(lattice.interpretations, key=lambda item: decision.disagreements(item.claims))
    readings = {
        "one_best": features.views[0],
        "lattice": features.views[1],
        "dialog_prior": features.views[-1],
        "first_unit": agreed,
    }
    stages = {name: _claimed(item.claims, lattice.posteriors) for name, item in readings.items()}
    return stages | {"untrained": _claimed(untrained.interpretations()[0].claims, untrained.probability)}


def _recorded(values: list[dict[str, Any]]) -> Scores:
    scores = {dstc2.item(value["slot"], value["value"]): value["confidence"] for value in values}
    return {item: score for item, score in scores.items() if item}


def _claimed(claims: Iterable[ConceptClaim], scores: dict[ConceptClaim, float]) -> Scores:
    return _recorded(
        [
            {"slot": claim.slot, "value": json.loads(claim.value), "confidence": scores[claim]}
            for claim in claims
            if claim.is_value
        ]
    )


def _headline(turns: Sequence[ScoredTurn]) -> dict[str, float]:
    return {
        "concept_f1": round(f1((set(one.replayed.kept), one.truth) for one in turns), 4),
        "joint_goal": round(statistics.fmean(one.replayed.goal == one.goal for one in turns), 4),
    }


def _figures(turns: list[ScoredTurn], plot: bool) -> dict[str, Any]:
    pairs = [(one.replayed, one.truth) for one in turns]
    scores = {name: f1((set(one.stages[name]), one.truth) for one in turns) for name in turns[0].stages}
    scores["oracle"] = f1(
        (min(map(set, one.listed), key=lambda own: len(own ^ one.truth)), one.truth) for one in turns
    )
    print(f"{'reading chosen by':<20}{'concept F1':>12}")
    for name, score in scores.items():
        print(f"{name:<20}{score:>12.4f}")

    overall = concept_error((set(one.kept), truth) for one, truth in pairs)
    groups = {"first unit agrees": (1, 2), "second unit agrees": (1, 3)} | {
        f"state {n}": (n,) for n in range(1, 5)
    }
    states = {}
    print(f"\n{'turns':<20}{'coverage':>12}{'concept error':>16}\n{'all':<20}{1:>12.3f}{overall:>16.4f}")
    for name, members in groups.items():
        own = [(set(one.kept), truth) for one, truth in pairs if one.state in members]
        states[name] = len(own) / len(pairs), concept_error(own)
        print(f"{name:<20}{states[name][0]:>12.3f}{states[name][1]:>16.4f}")

    judged = [(one.replayed.rejected | one.replayed.kept, one.stages["one_best"], one.truth) for one in turns]
    judged = [(own, {item: best[item] for item in best if item in own}, truth) for own, best, truth in judged]
    # The curves are of the best hypothesis's concepts, which neither score had a part in choosing.
    curves = {
        "calibrated confidence": [(own[item], item in truth) for own, best, truth in judged for item in best],
        "recogniser's posterior": [(best[item], item in truth) for _, best, truth in judged for item in best],
    }
    if plot:
        plot_reliability(curves, DOCS / "reliability.svg")
        plot_errors(curves, DOCS / "false-accepts.svg")
    worst_half = sorted(turns, key=lambda one: one.word_error)[len(turns) // 2 :]
    figures = {
        **_headline(turns),
        **{f"worst_half_{name}": figure for name, figure in _headline(worst_half).items()},
        "rare_value_f1": f1((one.rare & one.replayed.kept.keys(), one.rare & one.truth) for one in turns),
        "nce": nce([(own[item], item in truth) for own, _, truth in judged for item in own]),
        "nce_kept": nce([(score, item in truth) for one, truth in pairs for item, score in one.kept.items()]),
        "nce_posterior": nce(curves["recogniser's posterior"]),
        "sure_coverage": states["state 1"][0],
        "sure_error_ratio": states["state 1"][1] / overall if overall else 0.0,
        **{f"{name}_f1": score for name, score in scores.items()},
        "median_ms": statistics.median(one.replayed.milliseconds for one in turns),
    }
    return {"turns": len(turns)} | {name: round(value, 4) for name, value in figures.items()}
