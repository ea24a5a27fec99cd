"""What splicing saves in a new server, and what it costs in words that a listener misses.

docs/design/benchmarks.md has the method. FILE has the format of the ATIS questions.
"""

import time
from contextlib import closing
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

import jiwer
import numpy as np
from corpora import ATIS_DATABASE, CORPORA, read_lines

from callframe.agent import Agent
from callframe.asr.whisper.model import whisper_for
from callframe.audio.samples import Samples
from callframe.call.rehearsal import rehearsal_of, rehearse
from callframe.dialog.context.state import Context
from callframe.domain.language import read_language
from callframe.domain.text.tokeniser import without_breaks
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tts.phrasing import split_passages
from callframe.tts.voice import Voice

REPLIES, FIRST_CALLS = 50, 30
RATE = 16000


def run(test: Path | None) -> dict[str, Any]:
    settings = Settings(db=str(ATIS_DATABASE))
    began = time.process_time()
    rehearse(settings)
    print(f"Rehearsed in {time.process_time() - began:.0f} CPU s", flush=True)
    with closing(Agent(settings)) as agent:
        questions = read_lines(test or CORPORA / "atis" / "questions.dev.jsonl.gz")[::-1]
        turns = (
            agent.respond(Context(), [Hypothesis(one["text"])], date.fromisoformat(one["today"]))[1]
            for one in questions
        )
        replies = list(islice((turn.reply for turn in turns if turn.act == "answer"), REPLIES))
        voice = Voice(settings, read_language(agent.lexicon.folder))
        voice.fix(agent.fixed_phrases())
        rehearsal_of(agent, voice).catch_up(voice.load())
        figures: dict[str, Any] = {"replies": len(replies)}
        for name, say in (("spliced", _as_in_a_call), ("whole", Voice.speak)):
            sounds, seconds = [], []
            for reply in replies:
                began = time.thread_time()
                sounds.append(say(voice, reply))
                seconds.append(time.thread_time() - began)
            figures[f"{name}_cpu_ms"] = round(1000 * np.mean(seconds[:FIRST_CALLS]))
            figures[f"{name}_word_error"] = _word_error(agent, replies, sounds)
    return figures | {"gap": round(figures["spliced_word_error"] - figures["whole_word_error"], 4)}


def _as_in_a_call(voice: Voice, reply: str) -> tuple[Samples, int]:
    sounds = [sound for passage in split_passages(reply) for sound in voice.phrases(passage.text, RATE)]
    return np.concatenate(sounds), RATE


def _word_error(agent: Agent, replies: list[str], sounds: list[tuple[Samples, int]]) -> float:
    whisper, language = whisper_for(agent.lexicon.folder), agent.lexicon.folder.language
    heard = [whisper.encode(*sound, language).transcribe()[0].text for sound in sounds]
    said, heard = (
        [" ".join(without_breaks(agent.lexicon.words(text))) for text in own] for own in (replies, heard)
    )
    return round(jiwer.wer(said, heard), 4)
