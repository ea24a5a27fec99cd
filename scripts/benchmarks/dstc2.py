"""Real callers' n-best lists, replayed through the restaurants domain after training on other callers.

`nce` is over the concepts that a turn's record judges: those that it keeps, and those of the best
hypothesis that it rejects, since Raymond et al. measure before rejection. `nce_kept` has only the former.
"""

import json
import statistics
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from corpora import dstc2, read_lines
from corpora.dstc2 import Item
from corpora.replay import after_reply, believed

from benchmarks._confidence import concept_error, f1, nce, plot_errors, plot_reliability
from callframe.agent import Agent, open_lexicon
from callframe.dialog.context.state import Context
from callframe.learn.data.labelled import read_labelled
from callframe.learn.training.train import train_folder
from callframe.nbest import from_scores
from callframe.settings import Settings
from callframe.slu.confidence.claims import ConceptClaim
from callframe.slu.confidence.default import default_confidence
from callframe.slu.confidence.interpretations import InterpretedLattice
from callframe.slu.confidence.model import ConfidenceModel
from callframe.slu.confidence.strategy import StrategyDecision
from callframe.slu.understanding import CONFIDENCE

DOCS = Path(__file__).parents[2] / "docs" / "images"
HELD_OUT_EVERY = 4  # callers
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
    stages: dict[str, Scores]  # what less than the whole strategy makes of the turn
    listed: list[Scores]  # every reading of the lattice


def run(test: Path | None) -> dict[str, Any]:
    training = read_lines(dstc2.FOLDER / "calls.train.jsonl.gz")
    if test:
        calls = read_lines(test)
    else:
        held_out = set(sorted({call["caller"] for call in training})[::HELD_OUT_EVERY])
        calls = [call for call in training if call["caller"] in held_out]
        training = [call for call in training if call["caller"] not in held_out]
    with tempfile.TemporaryDirectory() as scratch:
        agent, model = _trained(training, Path(scratch))
        default = default_confidence(agent.parser)
        inputs = [[(turn["system_acts"], turn["nbest"]) for turn in call["turns"]] for call in calls]
        replayed = [result for call in inputs for result in _replay(agent, model, default, call)]
        agent.close()
    return _figures(replayed, [turn for call in calls for turn in call["turns"]], plot=test is None)


def _trained(calls: list[Call], folder: Path) -> tuple[Agent, ConfidenceModel]:
    dstc2.load_database(dstc2.FOLDER / "restaurants.json", folder / "restaurants.sqlite")
    settings = Settings(domain="restaurants", db=str(folder / "restaurants.sqlite"))
    lines = (json.dumps(line) for call in calls for line in dstc2.labelled_turns(call))
    (folder / "calls.jsonl").write_text("\n".join(lines), encoding="utf-8")
    train_folder(open_lexicon(settings), read_labelled(folder / "calls.jsonl"), folder / "trained")
    agent = Agent(replace(settings, trained=folder / "trained"))
    return agent, ConfidenceModel.load(folder / "trained" / CONFIDENCE)


def _replay(
    agent: Agent, model: ConfidenceModel, default: ConfidenceModel, turns: list[Any]
) -> Iterator[Replayed]:
    """It is given what the line said and what the recogniser heard, and no truth."""
    context = Context()
    for system_acts, nbest in turns:
        before = after_reply(context, dstc2.said(system_acts))
        started = time.perf_counter()
        hypotheses = from_scores(nbest)
        context, turn = agent.respond(before, hypotheses, TODAY)
        milliseconds = 1000 * (time.perf_counter() - started)
        reading = turn.readings[0] if turn.readings else {"frames": [], "rejected": []}
        lattice = InterpretedLattice(agent.parser, hypotheses, agent.manager.dialog_state(before, TODAY))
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
            _stages(lattice, model, default),
            [_claimed(item.claims, lattice.posteriors) for item in lattice.interpretations],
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


def _figures(replayed: list[Replayed], turns: list[dict[str, Any]], plot: bool) -> dict[str, Any]:
    truths = [set(dstc2.items(turn["semantics"])) for turn in turns]
    pairs = list(zip(replayed, truths, strict=True))
    scores = {name: f1((set(one.stages[name]), truth) for one, truth in pairs) for name in replayed[0].stages}
    scores["both_units"] = f1((set(one.kept), truth) for one, truth in pairs)
    scores["oracle"] = f1(
        (min(map(set, one.listed), key=lambda own: len(own ^ truth)), truth) for one, truth in pairs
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

    judged = [(one.rejected | one.kept, one.stages["one_best"], truth) for one, truth in pairs]
    # The curves are of the best hypothesis's concepts, which neither score had a part in choosing.
    curves = {
        "calibrated confidence": [(own[item], item in truth) for own, best, truth in judged for item in best],
        "recogniser's posterior": [(best[item], item in truth) for _, best, truth in judged for item in best],
    }
    if plot:
        plot_reliability(curves, DOCS / "reliability.svg")
        plot_errors(curves, DOCS / "false-accepts.svg")
    figures = {
        "concept_f1": scores.pop("both_units"),
        "joint_goal": statistics.fmean(
            one.goal == turn["goal"] for one, turn in zip(replayed, turns, strict=True)
        ),
        "nce": nce([(own[item], item in truth) for own, _, truth in judged for item in own]),
        "nce_kept": nce([(score, item in truth) for one, truth in pairs for item, score in one.kept.items()]),
        "nce_posterior": nce(curves["recogniser's posterior"]),
        "sure_coverage": states["state 1"][0],
        "sure_error_ratio": states["state 1"][1] / overall if overall else 0.0,
        **{f"{name}_f1": score for name, score in scores.items()},
        "median_ms": statistics.median(one.milliseconds for one in replayed),
    }
    return {"turns": len(turns)} | {name: round(value, 4) for name, value in figures.items()}
