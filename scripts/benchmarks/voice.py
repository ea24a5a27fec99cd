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
        sentences = [sentence for reply in replies for sentence in _sentences(reply)]
        first = sum(len(_sentences(reply)) for reply in replies[:FIRST_CALLS])
        for name, say in (("spliced", _as_in_a_call), ("whole", _whole)):
            sounds, seconds = [], []
            for sentence in sentences:
                began = time.thread_time()
                sounds.append(say(voice, sentence))
                seconds.append(time.thread_time() - began)
            figures[f"{name}_cpu_ms"] = round(1000 * sum(seconds[:first]) / len(replies[:FIRST_CALLS]))
            figures[f"{name}_word_error"] = _word_error(agent, list(map(_text, sentences)), sounds)
    return figures | {"gap": round(figures["spliced_word_error"] - figures["whole_word_error"], 4)}


def _sentences(reply: str) -> list[list[str]]:
    """Each as the passages that a call plays. Given a whole reply, Whisper may stop after a sentence."""
    first, *rest = (passage.text for passage in split_passages(reply))
    opening = [first, rest.pop(0)] if first.endswith(",") and rest else [first]
    return [opening, *([text] for text in rest)]


def _text(passages: list[str]) -> str:
    return " ".join(text.removesuffix(",") for text in passages)


def _as_in_a_call(voice: Voice, passages: list[str]) -> tuple[Samples, int]:
    return np.concatenate([sound for text in passages for sound in voice.phrases(text, RATE)]), RATE


def _whole(voice: Voice, passages: list[str]) -> tuple[Samples, int]:
    return voice.speak(_text(passages))


def _word_error(agent: Agent, texts: list[str], sounds: list[tuple[Samples, int]]) -> float:
    whisper, language = whisper_for(agent.lexicon.folder), agent.lexicon.folder.language
    heard = [whisper.encode(*sound, language).transcribe()[0].text for sound in sounds]
    said, heard = (
        [" ".join(without_breaks(agent.lexicon.words(text))) for text in own] for own in (texts, heard)
    )
    found = jiwer.process_words(said, heard)
    missed = found.substitutions + found.deletions  # and no insertions, since one loop of Whisper's makes 100
    return round(missed / (missed + found.hits), 4)
