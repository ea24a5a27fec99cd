"""Spoken ATIS questions through each engine, fed as a call feeds them, beside the same questions typed.

`stock` is the Vosk model's own folder, with its general language model and settings, in the same worker.
`noisy` is telephone audio with white noise 10 dB below the speech, pauses not counted.
"""

import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import jiwer
import numpy as np
from corpora import ATIS_DATABASE, CORPORA, TEST_MODEL, read_lines
from corpora.atis import is_right, questions_for

from callframe.agent import Agent
from callframe.asr.engine import Engine, Listener
from callframe.asr.sphinx_engine import start_sphinx
from callframe.asr.vosk_engine import start_on_folder, start_vosk
from callframe.asr.vosk_model import find_model
from callframe.audio import mulaw
from callframe.audio.files import read_audio
from callframe.audio.samples import Samples, resample
from callframe.dialog.context import Context
from callframe.domain.language import read_language
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tts.voice import Voice

PIECES_A_SECOND = 10
NOISE_DB = 10
FRAME = 160
PAUSE_BELOW = 1e-3  # of the loudest frame's power

Audio = tuple[Samples, int]
NBest = tuple[Hypothesis, ...]


def _telephone(samples: Samples, rate: int) -> Audio:
    return mulaw.decode(mulaw.encode(resample(samples, rate, 8000))), 8000


def _noisy(samples: Samples, rate: int) -> Audio:
    speech = resample(samples, rate, 8000).astype(float)
    powers = np.square(np.pad(speech, (0, -len(speech) % FRAME))).reshape(-1, FRAME).mean(axis=1)
    power = powers[powers >= PAUSE_BELOW * powers.max()].mean() / 10 ** (NOISE_DB / 10)
    noise = np.random.default_rng(len(speech)).normal(0, np.sqrt(power), len(speech))
    return _telephone(np.clip(speech + noise, -32768, 32767).astype(np.int16), 8000)


CONDITIONS: dict[str, Callable[[Samples, int], Audio]] = {
    "wideband": lambda samples, rate: (samples, rate),
    "mulaw": _telephone,
    "noisy": _noisy,
}
SKIPPED = {("stock", "noisy")}  # to save time


@dataclass(frozen=True)
class Clip:
    audio: Audio
    text: str
    question: dict[str, Any]


@dataclass(frozen=True)
class Heard:
    lists: list[NBest]
    real_time_factor: float  # the worker's CPU seconds for a second of audio
    finish_ms: float


def run(test: Path | None) -> dict[str, Any]:
    clips = _read_clips(test or CORPORA / "speech" / "atis" / "manifest.jsonl")
    settings = Settings(db=str(ATIS_DATABASE))
    agent = Agent(settings)
    model = find_model(TEST_MODEL)
    voice = Voice(settings, read_language(agent.lexicon.folder))
    engines = {
        "pocketsphinx": start_sphinx(agent.lexicon),
        "stock": start_on_folder(model, model.folder, {}),
        "vosk": start_vosk(model, agent.lexicon, voice.speak),
    }
    with ThreadPoolExecutor(2) as pool:
        heard = dict(zip(engines, pool.map(lambda one: _hear_all(*one, clips), engines.items()), strict=True))

    servable = [right for right, _ in _outcomes(agent, clips, [(Hypothesis(clip.text),) for clip in clips])]
    typed = round(statistics.fmean(servable), 4)
    figures: dict[str, Any] = {"clips": len(clips), "model": model.folder.name, "typed_accuracy": typed}
    print(
        f"{'':<24}{'word error':>12}{'accuracy':>10}{'of typed':>10}{'CPU':>8}{'finish ms':>11}"
        f"{'wrong answers':>15}{'trusting':>10}{'confirmed':>11}"
    )
    for engine, conditions in heard.items():
        for condition, result in conditions.items():
            error = _word_error(agent, clips, result.lists)
            outcomes = _outcomes(agent, clips, result.lists)
            accuracy = round(statistics.fmean(right for right, _ in outcomes), 4)
            wrong = _wrong_answers(outcomes, servable)
            # One hypothesis with no word times is taken as typed, and so is never doubted.
            firsts = [tuple(Hypothesis(best.text) for best in one[:1]) for one in result.lists]
            trusting = _wrong_answers(_outcomes(agent, clips, firsts), servable)
            confirmed = round(
                statistics.fmean([act in ("confirm", "reject") for right, act in outcomes if right] or [0]), 4
            )
            of_typed = round(accuracy / typed, 4) if typed else 0.0
            print(
                f"{f'{engine}, {condition}':<24}{error:>12.1%}{accuracy:>10.3f}{of_typed:>10.3f}"
                f"{result.real_time_factor:>8.3f}{result.finish_ms:>11.0f}"
                f"{wrong:>15}{trusting:>10}{confirmed:>11.1%}"
            )
            figures |= {
                f"{engine}_{condition}_word_error": error,
                f"{engine}_{condition}_accuracy": accuracy,
                f"{engine}_{condition}_accuracy_of_typed": of_typed,
                f"{engine}_{condition}_real_time_factor": result.real_time_factor,
                f"{engine}_{condition}_finish_ms": result.finish_ms,
                f"{engine}_{condition}_wrong_answers": wrong,
                f"{engine}_{condition}_wrong_answers_trusting": trusting,
                f"{engine}_{condition}_right_confirmed": confirmed,
            }
    return figures


def _read_clips(manifest: Path) -> list[Clip]:
    questions = questions_for(manifest)
    clips = []
    for line in read_lines(manifest):
        if line["id"] not in questions:
            raise CallframeError(
                f"no question {line['id']!r}: put its questions.*.jsonl.gz beside {manifest}"
            )
        clips.append(Clip(read_audio(manifest.parent / line["audio"]), line["text"], questions[line["id"]]))
    return clips


def _hear_all(label: str, engine: Engine, clips: list[Clip]) -> dict[str, Heard]:
    with closing(engine):
        return {
            name: _hear(engine, [condition(*clip.audio) for clip in clips])
            for name, condition in CONDITIONS.items()
            if (label, name) not in SKIPPED
        }


def _hear(engine: Engine, recordings: list[Audio]) -> Heard:
    lists, waits = [], []
    cpu_before = _cpu_seconds(engine.worker.pid)
    for samples, rate in recordings:
        with closing(Listener(engine, rate)) as listener:
            piece = rate // PIECES_A_SECOND
            for start in range(0, len(samples), piece):
                listener.feed(samples[start : start + piece])
            started = time.perf_counter()
            lists.append(listener.finish())
            waits.append(1000 * (time.perf_counter() - started))
    seconds = sum(len(samples) / rate for samples, rate in recordings)
    cpu = _cpu_seconds(engine.worker.pid) - cpu_before
    return Heard(lists, round(cpu / seconds, 4), round(statistics.median(waits), 1))


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _word_error(agent: Agent, clips: list[Clip], lists: list[NBest]) -> float:
    said = [" ".join(agent.lexicon.words(clip.text)) for clip in clips]
    heard = [" ".join(agent.lexicon.words(best[0].text)) if best else "" for best in lists]
    return round(jiwer.wer(said, heard), 4)


def _outcomes(agent: Agent, clips: list[Clip], lists: list[NBest]) -> list[tuple[bool, str]]:
    """For each question, whether the rows are right, and the act."""
    outcomes = []
    for clip, hypotheses in zip(clips, lists, strict=True):
        _, turn = agent.respond(Context(), hypotheses, date.fromisoformat(clip.question["today"]))
        outcomes.append((is_right(clip.question, turn.rows), turn.act))
    return outcomes


def _wrong_answers(outcomes: list[tuple[bool, str]], servable: list[bool]) -> int:
    """Those given without confirming, where the typed question gets the right rows."""
    return sum(
        typed and outcome == (False, "answer") for outcome, typed in zip(outcomes, servable, strict=True)
    )
