"""Spoken ATIS questions through each engine, fed as a call feeds them, beside the same questions typed.

`both` is the default: Vosk, with a second opinion where it is in doubt. `vosk` is Vosk alone.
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
from functools import partial
from pathlib import Path
from typing import Any

import jiwer
import numpy as np
from corpora import ATIS_DATABASE, CORPORA, TEST_MODEL, read_lines
from corpora.atis import questions_for

from benchmarks._marks import Mark, mark, share, shares_right
from callframe.agent import Agent, Step
from callframe.asr.engine import AsrEngine, RecognitionSession
from callframe.asr.recogniser import Recogniser
from callframe.asr.vosk.engine import start_on_folder, start_vosk
from callframe.asr.vosk.model import find_model
from callframe.audio import mulaw
from callframe.audio.files import read_audio
from callframe.audio.samples import Samples, resample
from callframe.dialog.context.state import Context
from callframe.domain.language import read_language
from callframe.errors import CallframeError
from callframe.hearing.listener import Listener
from callframe.hearing.speech import Speech
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tts.voice import Voice

PIECES_A_SECOND = 10
NOISE_DB = 10
HELD_OUT = slice(2, None, 3)  # the second opinion was tuned on the other clips
FRAME = 160
PAUSE_BELOW = 1e-3  # of the loudest frame's power

Audio = tuple[Samples, int]
Respond = Callable[[Speech, date], Step]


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

    @property
    def today(self) -> date:
        return date.fromisoformat(self.question["today"])


@dataclass(frozen=True)
class Heard:
    speeches: list[Speech]
    cpu_ms: float  # the worker's, for a question
    real_time_factor: float  # the worker's CPU seconds for a second of audio
    finish_ms: float


def run(test: Path | None) -> dict[str, Any]:
    clips = _read_clips(test or CORPORA / "speech" / "atis" / "manifest.jsonl")
    settings = Settings(db=str(ATIS_DATABASE), model=TEST_MODEL)
    agent = Agent(settings)
    agent.prepare_for_speech()
    model = find_model(TEST_MODEL)
    voice = Voice(settings, read_language(agent.lexicon.folder))
    engines = {
        "stock": start_on_folder(model, model.folder, {}),
        "vosk": start_vosk(model, agent.lexicon, voice.speak),
    }
    with ThreadPoolExecutor(2) as pool:
        heard = dict(zip(engines, pool.map(lambda one: _hear_all(*one, clips), engines.items()), strict=True))

    typed = _typed(agent, clips, [clip.text for clip in clips])
    figures: dict[str, Any] = {"clips": len(clips), "model": model.folder.name}
    figures |= {f"typed_{name}": figure for name, figure in shares_right(typed).items()}
    figures["typed_wrong_answers"] = sum(one.wrong_answer for one in typed)

    def alone(speech: Speech, today: date) -> Step:
        return agent.respond(Context(), speech.hypotheses, today)

    with closing(Recogniser(settings, agent.lexicon, voice.speak)) as recogniser:
        recogniser.load()
        both = partial(Listener(agent, recogniser).respond, Context())
        ways = {"stock": ("stock", alone), "vosk": ("vosk", alone), "both": ("vosk", both)}
        for way, (engine, respond) in ways.items():
            for condition, result in heard[engine].items():
                own = _figures(agent, clips, result, respond, typed)
                print(f"{way}, {condition}:", ", ".join(f"{name} {figure}" for name, figure in own.items()))
                figures |= {f"{way}_{condition}_{name}": figure for name, figure in own.items()}
    return figures


def _figures(
    agent: Agent, clips: list[Clip], heard: Heard, respond: Respond, typed: list[Mark]
) -> dict[str, Any]:
    turns, spent = [], []
    for clip, speech in zip(clips, heard.speeches, strict=True):
        started = time.process_time()
        turns.append(respond(speech, clip.today)[1])
        spent.append(1000 * (time.process_time() - started))
    marks = [mark(clip.question, turn.act, turn.rows) for clip, turn in zip(clips, turns, strict=True)]
    texts = [turn.said for turn in turns]
    return {
        "word_error": _word_error(agent, clips, texts),
        **answer_figures(marks, _typed(agent, clips, texts), typed),
        "accuracy_held_out": shares_right(marks[HELD_OUT])["accuracy"],
        "second_opinions": share([turn.opinion is not None for turn in turns]),
        "cpu_ms": round(heard.cpu_ms + statistics.fmean(spent), 1),
        "answer_ms_median": round(statistics.median(spent), 1),
        "real_time_factor": heard.real_time_factor,
        "finish_ms": heard.finish_ms,
    }


def answer_figures(spoken: list[Mark], trusting: list[Mark], typed: list[Mark]) -> dict[str, Any]:
    """A wrong answer counts whatever its cause. It is misheard if, typed, the rows are right."""
    right, right_typed = (sum(one.right_rows for one in marks) for marks in (spoken, typed))
    return shares_right(spoken) | {
        "accuracy_of_typed": round(right / right_typed, 4) if right_typed else 0.0,
        "wrong_answers": sum(one.wrong_answer for one in spoken),
        "wrong_answers_trusting": sum(one.wrong_answer for one in trusting),
        "wrong_answers_misheard": sum(
            one.wrong_answer and other.right_rows for one, other in zip(spoken, typed, strict=True)
        ),
        "right_confirmed": share([one.act in ("confirm", "reject") for one in spoken if one.right_rows])
        or 0.0,
    }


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


def _hear_all(label: str, engine: AsrEngine, clips: list[Clip]) -> dict[str, Heard]:
    with closing(engine):
        return {
            name: _hear(engine, [condition(*clip.audio) for clip in clips])
            for name, condition in CONDITIONS.items()
            if (label, name) not in SKIPPED
        }


def _hear(engine: AsrEngine, recordings: list[Audio]) -> Heard:
    speeches, waits = [], []
    cpu_before = _cpu_seconds(engine.worker.pid)
    for samples, rate in recordings:
        with closing(RecognitionSession(engine, rate)) as session:
            piece = rate // PIECES_A_SECOND
            for start in range(0, len(samples), piece):
                session.feed(samples[start : start + piece])
            started = time.perf_counter()
            speeches.append(Speech(samples, rate, session.finish()))
            waits.append(1000 * (time.perf_counter() - started))
    seconds = sum(len(samples) / rate for samples, rate in recordings)
    cpu = _cpu_seconds(engine.worker.pid) - cpu_before
    return Heard(
        speeches, 1000 * cpu / len(speeches), round(cpu / seconds, 4), round(statistics.median(waits), 1)
    )


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _word_error(agent: Agent, clips: list[Clip], texts: list[str]) -> float:
    said = [" ".join(agent.lexicon.words(clip.text)) for clip in clips]
    return round(jiwer.wer(said, [" ".join(agent.lexicon.words(text)) for text in texts]), 4)


def _typed(agent: Agent, clips: list[Clip], texts: list[str]) -> list[Mark]:
    """Typed words are never doubted."""
    marks = []
    for clip, text in zip(clips, texts, strict=True):
        _, turn = agent.respond(Context(), [Hypothesis(text)], clip.today)
        marks.append(mark(clip.question, turn.act, turn.rows))
    return marks
