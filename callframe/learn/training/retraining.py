"""Makes a version from a store's labels: a trial to score on held-out calls, then one from them all."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.check.dialogs import run_dialogs
from callframe.db.store.calls.recordings import CALLER, Recordings
from callframe.db.store.core import Store
from callframe.db.store.labels.utterances import Utterances
from callframe.db.store.versions.model_cache import TRAINED, TRIAL, ModelCache, packed
from callframe.db.store.versions.training import TrainingResult, Trainings
from callframe.db.store.versions.versions import Version, Versions, VersionState
from callframe.domain.folder import find_folder
from callframe.domain.language import read_language
from callframe.domain.spans import words_of
from callframe.errors import CallframeError
from callframe.learn.data.alignment import join_clitics
from callframe.learn.data.samples import IntentNames, intent_samples
from callframe.learn.data.stored import TrainingItem, is_held_out, read_items, read_pool
from callframe.learn.evaluation.comparison import MAX_SHOWN, changed, compared, objections, shown
from callframe.learn.evaluation.judging import JudgedReading
from callframe.learn.evaluation.measuring import Clip, Measurement, Measurer
from callframe.learn.semi_supervised import confident_samples
from callframe.learn.training.train import train_parts
from callframe.learn.training.trained_folder import TrainedPart, write_folder
from callframe.settings import Settings
from callframe.slu.intents.training import Sample, tokens_of
from callframe.slu.models import rules_key
from callframe.slu.paraphrases import Paraphrase
from callframe.slu.understanding import CONFIDENCE
from callframe.tts.voice import Voice

MAX_CLIPS = 100  # recorded turns that are decoded again, the newest
MAX_PARAPHRASES_SHOWN = 4 * MAX_SHOWN
_TESTED = "tested"


def retrain(settings: Settings, version: Version) -> None:
    """Finishes a version that has been taken up. It is heavy work, for a process of its own."""
    folder = find_folder(settings.domain, settings.language)
    with closing(Store(settings.store)) as store, ExitStack() as stack:
        versions = Versions(store, folder.root.name, folder.language)
        Trainings(versions).finish(version, _Retraining(settings, versions, version, stack).run())


class _Retraining:
    def __init__(self, settings: Settings, versions: Versions, version: Version, stack: ExitStack) -> None:
        self._settings, self._versions, self._version, self._stack = settings, versions, version, stack
        self._model_cache, self._progress = ModelCache(versions), 0.0
        self._report("Reading the labels", 0.02)
        utterances = Utterances(versions.store, versions.domain, versions.language)
        only = versions.calls_of(version.replaces) if version.replaces else None
        self._items = {item.line.where: item for item in read_items(utterances, only)}
        if not self._items:
            raise CallframeError("there are no labels to learn from")
        self._pool = read_pool(utterances, only)
        self._call_ids = {item.place[0] for item in self._items.values() if item.place}
        self._untrained = self._open(None)
        self._lexicon = self._untrained.lexicon

    def run(self) -> TrainingResult:
        items, live = list(self._items.values()), self._versions.live()
        held_out = [item for item in items if is_held_out(item.key)]
        rules, models = rules_key(self._lexicon.folder), self._model_cache.new(self._version)
        baseline, before, before_trial = self._baseline(live)
        measures: dict[str, Any] = {}
        trials: tuple[list[JudgedReading], list[JudgedReading]] = [], []
        if held_out:
            trial, _, _ = self._train(
                [item for item in items if not is_held_out(item.key)], models / TRIAL, 0.05
            )
            self._report("Scoring the held-out calls", 0.35)
            (old, old_figures), (new, new_figures) = (
                self._score(agent, held_out) for agent in (before_trial, trial)
            )
            measures, trials = compared(old_figures, new_figures), changed(old, new)
        after, parts, pseudo_labelled = self._train(items, models / TRAINED, 0.5)

        self._report("Checking every label, and the domain's dialog tests", 0.75)
        reads = [Measurer(agent).read([item.line for item in items]) for agent in (before, after)]
        fixed, broken = changed(*reads)
        unlearned = [read for read in reads[1] if not read.is_understood]
        # Dialog tests make up their hypotheses, so they say nothing of a confidence that real ones taught.
        write_folder(
            self._lexicon, {name: parts[name] for name in parts if name != CONFIDENCE}, models / _TESTED
        )
        scripts, failures = self._new_failures(before, self._open(models / _TESTED))
        self._report("Compiling the language model", 0.85)
        self._recogniser(after).close()

        paraphrases = after.parser.models.paraphrases.known
        figures: dict[str, Any] = {
            "baseline": baseline,
            "rules": rules,
            "guessed": pseudo_labelled,
            "paraphrases": len(paraphrases),
            "unlearned": len(unlearned),
            "measures": measures,
            "held_out": _counts(held_out, *trials),
            "all": _counts(items, fixed, broken),
            "dialogs": {"count": scripts, "broken": len(failures)},
        }
        figures["objections"] = objections(figures)
        lists = {
            "held_out_fixed": trials[0],
            "held_out_broken": trials[1],
            "fixed": fixed,
            "unlearned": unlearned,
        }
        findings: dict[str, Any] = {name: shown(found, self._items) for name, found in lists.items()}
        findings |= {
            "dialogs": failures,
            "paraphrases": list(map(_written, paraphrases[:MAX_PARAPHRASES_SHOWN])),
        }
        self._report("Storing the version", 0.97)
        return TrainingResult(
            packed(models),
            figures,
            findings,
            self._call_ids,
            live.id if live else None,
            not figures["objections"],
        )

    def _baseline(self, live: Version | None) -> tuple[int | None, Agent, Agent]:
        """The live version's number, itself and its trial. If it is of no use, the untrained line."""
        if live and live.state == VersionState.READY:
            with suppress(CallframeError):
                return (
                    live.number,
                    self._open(self._model_cache.trained(live)),
                    self._open(self._model_cache.trial(live)),
                )
        return None, self._untrained, self._untrained

    def _train(
        self, items: Sequence[TrainingItem], out: Path, progress: float
    ) -> tuple[Agent, dict[str, TrainedPart], int]:
        """Also gives its parts, and the number of unlabelled turns that it used."""
        suffix = ", without the held-out calls" if out.name == TRIAL else ""

        @contextmanager
        def working(stage: str) -> Iterator[None]:
            self._report(stage + suffix, max(self._progress, progress) + 0.04)
            yield

        lines = [item.line for item in items]
        with working("Picking unlabelled turns to learn from"):
            samples = intent_samples(self._lexicon, lines, IntentNames(self._lexicon))
            pseudo_labelled = self._pseudo_labelled(samples)
        parts = train_parts(self._lexicon, lines, pseudo_labelled, working)
        write_folder(self._lexicon, parts, out)
        return self._open(out), parts, len(pseudo_labelled)

    def _pseudo_labelled(self, labelled: Sequence[Sample]) -> list[Sample]:
        pseudo_labelled = confident_samples(self._lexicon, labelled, [words for _, words in self._pool])
        for sample in pseudo_labelled:
            self._call_ids.add(self._last_said[words_of(sample.tokens)])
        return pseudo_labelled

    @cached_property
    def _last_said(self) -> dict[tuple[str, ...], str]:
        """For each sentence of the pool, the newest call that has it."""
        calls = {words: call for call, words in reversed(self._pool)}
        return {words_of(tokens_of(self._lexicon, words)): call for words, call in calls.items()}

    def _score(
        self, agent: Agent, items: Sequence[TrainingItem]
    ) -> tuple[list[JudgedReading], dict[str, Measurement]]:
        measurer = Measurer(agent)
        reads = measurer.read([item.line for item in items])
        figures = measurer.figures(reads)
        if self._lexicon.examples(1):
            figures["perplexity"] = measurer.perplexity([join_clitics(item.line.text) for item in items])
        if self._clips:
            self._report("Hearing the held-out recordings again", self._progress + 0.04)
            with closing(self._recogniser(agent)) as recogniser:
                figures["word_error"] = measurer.word_error(self._clips, recogniser.transcribe)
        return reads, figures

    @cached_property
    def _clips(self) -> list[Clip]:
        recordings, clips = Recordings(self._versions.store), list[Clip]()
        for item in reversed(self._items.values()):
            if len(clips) < MAX_CLIPS and item.place and item.times and is_held_out(item.key):
                found = recordings.read(item.place[0], *item.times)
                if found and len(found[0]) and self._lexicon.words(item.line.text):
                    clips.append((item.line.text, found[0][:, CALLER].copy(), found[1]))
        return clips

    def _new_failures(self, before: Agent, after: Agent) -> tuple[int, list[str]]:
        """The number of dialog tests, and the failures of those that passed before."""
        report = run_dialogs(after)
        earlier = run_dialogs(before).failures if report.failures else []
        old, new = (
            [str(item).removeprefix(f"{self._lexicon.folder.root}/") for item in found]
            for found in (earlier, report.failures)
        )
        places = {failure.partition(": ")[0] for failure in old}
        return report.scripts, [failure for failure in new if failure.partition(": ")[0] not in places]

    def _open(self, trained: Path | None) -> Agent:
        return self._stack.enter_context(closing(Agent(replace(self._settings, trained=trained))))

    def _recogniser(self, agent: Agent) -> Recogniser:
        return Recogniser(
            agent.settings, agent.lexicon, Voice(agent.settings, read_language(agent.lexicon.folder)).speak
        )

    def _report(self, stage: str, progress: float) -> None:
        self._progress = progress
        Trainings(self._versions).report(self._version.id, stage, progress)


def _counts(
    items: Sequence[TrainingItem], fixed: Sequence[JudgedReading], broken: Sequence[JudgedReading]
) -> dict[str, int]:
    return {
        "turns": len(items),
        "calls": len({item.key for item in items}),
        "fixed": len(fixed),
        "broken": len(broken),
    }


def _written(item: Paraphrase) -> list[str | None]:
    means = item.means and " ".join(item.said[part] if isinstance(part, int) else part for part in item.means)
    return [" ".join(item.said), means or None]
