"""The labels that picking saves, and the wrong labels that the divergence test finds, on the ATIS tags."""

import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np
from corpora import ATIS_DATABASE, CORPORA

from benchmarks._learning_clusters import cluster_figures
from benchmarks._learning_curves import Curves, labels_needed, plot
from benchmarks._learning_mistakes import MISTAKES, corrupted
from callframe.agent import open_lexicon
from callframe.domain.lexicon import Lexicon
from callframe.learn.data.alignment import join_clitics
from callframe.learn.data.labelled import read_labelled
from callframe.learn.data.samples import IntentNames, intent_samples
from callframe.learn.picking import pick
from callframe.learn.semi_supervised import confident_samples
from callframe.learn.suspects import suspects
from callframe.settings import Settings
from callframe.slu.intents.training import Sample, train_intents

SEEDS = range(5)
WITHIN = 0.01
BARE, SHIPPED = "without_prior", "with_prior"
# The labels held after each round. With the domain's examples, training is slower and the rounds are fewer.
PICKED = {
    BARE: (*range(20, 600, 20), 650, 750, 900, 1200),
    SHIPPED: (20, 45, 80, 130, 200, 300, 375, 450, 525, 600, 700, 800, 1000, 1200),
}
RANDOM = {
    BARE: (20, 50, 100, 200, 400, 600, 800, 1000, 1250, 1500, 1750, 2000, 2300, 2600, 3000, 3400, 3900),
    SHIPPED: (80, 300, 700, 1000, 1300, 1800, 2400),
}
SELF_LABELLING_AT = {BARE: 100, SHIPPED: 80}
PICTURE = Path(__file__).resolve().parents[2] / "docs" / "images" / "learning.svg"


def run(test: Path | None) -> dict:
    started = time.process_time()
    lexicon = _remembering(open_lexicon(Settings(db=str(ATIS_DATABASE))))
    names = IntentNames(lexicon)
    lines = read_labelled(CORPORA / "atis" / "tags.train.jsonl")
    texts, truth = [join_clitics(line.text) for line in lines], intent_samples(lexicon, lines, names)
    questions = intent_samples(lexicon, read_labelled(test or CORPORA / "atis" / "tags.dev.jsonl"), names)
    with tempfile.TemporaryDirectory() as scratch:
        prior = shutil.ignore_patterns("intents.yaml", "examples.jsgf")
        folder = shutil.copytree(lexicon.folder.root, Path(scratch, "flights"), ignore=prior)
        bare = _remembering(open_lexicon(Settings(domain=str(folder), db=str(ATIS_DATABASE))))
        trials = [
            _Trial(BARE, bare, texts, truth, questions),
            _Trial(SHIPPED, lexicon, texts, truth, questions),
        ]
        figures = {trial.name: trial.saving() | trial.errors() for trial in trials}
    if test is None:
        plot({trial.name: trial.curves for trial in trials}, WITHIN, PICTURE)
    return {
        # The rules were written from these very sentences, so with them most of the labels come free.
        "label_saving": figures[BARE]["label_saving"],
        "errors_found_in_tenth": min(
            own["errors_found_in_tenth"][kind]
            for own in figures.values()
            for kind in ("uniform", "by_frequency")
        ),
        **figures,
        **cluster_figures(lexicon, texts, truth, SEEDS),
        "sentences": len(questions),
        "cpu_s": round(time.process_time() - started),
    }


def _remembering(lexicon: Lexicon) -> Lexicon:
    """Every round reads the same sentences again."""
    for name in ("words", "spans", "examples"):
        setattr(lexicon, name, cache(getattr(lexicon, name)))
    return lexicon


class _Trial:
    def __init__(
        self, name: str, lexicon: Lexicon, texts: list[str], truth: list[Sample], questions: list[Sample]
    ) -> None:
        self.name, self._lexicon = name, lexicon
        self._texts, self._truth, self._questions = texts, truth, questions
        self.curves = Curves(len(truth), self._accuracy(truth))

    def saving(self) -> dict:
        # With neither labels nor rules there is no classifier, and so no right answer.
        start = self._accuracy([]) if self.name == SHIPPED else 0.0
        gains = []
        for seed in SEEDS:
            order = Random(seed).sample(range(len(self._truth)), len(self._truth))
            drawn = [self._truth[index] for index in order]
            self.curves.random.append(
                {0: start} | {count: self._accuracy(drawn[:count]) for count in RANDOM[self.name]}
            )
            if self.name == BARE or not gains:  # with the prior, a seed only breaks ties
                accuracies, gain = self._picking(order)
                self.curves.picked.append({0: start} | accuracies)
                gains.append(gain)
            print(f"Learning curves {self.name}: seed {seed} done", flush=True)
        target = self.curves.full - WITHIN
        random, picked = (labels_needed(runs, target) for runs in (self.curves.random, self.curves.picked))
        # Fewer labels than a round has are never counted, and needing none is no saving.
        saving = round(random / max(picked, PICKED[self.name][0]), 2) if random and picked else None
        return {
            "label_saving": saving,
            "labels_random": None if random is None else round(random),
            "labels_picked": None if picked is None else round(picked),
            "last_round_random": RANDOM[self.name][-1],
            "last_round_picked": PICKED[self.name][-1],
            "accuracy_full": round(self.curves.full, 4),
            "accuracy_no_labels": round(start, 4),
            "self_labelling_gain": round(mean(gains), 4),
        }

    def _picking(self, waiting: list[int]) -> tuple[dict[int, float], float]:
        """Accuracy after each round, and what machine labels add to it after one of them."""
        labelled: list[Sample] = []
        accuracies, gain = {}, 0.0
        for count in PICKED[self.name]:
            chosen = pick(self._lexicon, labelled, self._texts_of(waiting), count - len(labelled))
            labelled += [self._truth[waiting[place]] for place in chosen]
            waiting = np.delete(waiting, chosen).tolist()
            accuracies[count] = self._accuracy(labelled)
            if count == SELF_LABELLING_AT[self.name]:
                guessed = confident_samples(self._lexicon, labelled, self._texts_of(waiting))
                gain = self._accuracy(labelled + guessed) - accuracies[count]
        return accuracies, gain

    def errors(self) -> dict:
        in_tenth, flags = {}, Counter()
        for kind in MISTAKES:
            found = []
            for seed in SEEDS:
                labelled, wrong = corrupted(self._truth, kind, Random(seed))
                ranked = suspects(self._lexicon, labelled)
                found.append(np.cumsum([0, *(suspect.index in wrong for suspect in ranked)]) / len(wrong))
                flags.update((suspect.flagged, suspect.index in wrong) for suspect in ranked)
            self.curves.found[kind] = np.mean(found, axis=0)
            in_tenth[kind] = round(float(self.curves.found[kind][len(self._truth) // 10]), 4)
        caught = flags[True, True]
        return {
            "errors_found_in_tenth": in_tenth,
            "flags_on_errors": round(caught / (caught + flags[True, False]), 4),
            "errors_flagged": round(caught / (caught + flags[False, True]), 4),
        }

    def _texts_of(self, indexes: Sequence[int]) -> list[str]:
        return [self._texts[index] for index in indexes]

    def _accuracy(self, labelled: Sequence[Sample]) -> float:
        classifier = train_intents(self._lexicon, labelled)
        return mean(set(classifier.predict(asked.tokens)) == asked.intents for asked in self._questions)
