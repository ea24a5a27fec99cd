"""Turn-taking on a simulated clock: when replies start, and whether "stop" is heard over their echo.

The real VAD, state machine, recognisers and agent run, and each job is charged a fixed time. Every third
clip is `held_out`: nothing was tuned on it. Of the synthetic questions, that is two whole voices of six.
Half of the clips go through the telephone's codec. `--test` takes a manifest of questions or of orders.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import cycle, product
from pathlib import Path
from typing import Any

import numpy as np
from corpora import ATIS_DATABASE, CORPORA, TEST_MODEL, read_lines
from corpora.atis import questions_for

from benchmarks import _coffee, _echoes
from benchmarks._echoes import Echo, call_over_echo
from benchmarks._marks import mark, share, shares_right
from benchmarks._turn_ends import Asked, ask, figures, last_sound
from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.audio import mulaw
from callframe.audio.files import read_audio
from callframe.audio.samples import Samples, resample
from callframe.domain.language import read_language
from callframe.settings import Settings
from callframe.tts.voice import Voice

QUESTIONS = CORPORA / "speech" / "atis" / "manifest.jsonl"
WORDS = CORPORA / "speech" / "human" / "manifest.jsonl"
ECHO_DECIBELS = (-90, -18, -6)  # the first is none
ECHO_DELAYS = (0.06, 0.25, 0.6)
WORD_CLIPS = 16  # of each
WORD_STARTS = (1.6, 1.8, 2.0, 2.2, 2.4, 2.6, 2.8)  # seconds into the reply
ROOM_SECONDS = 0.2  # at an order's end, which are repeated while the caller waits

Figures = dict[str, Any]


def run(test: Path | None) -> Figures:
    found: Figures = {"model": TEST_MODEL.name}
    has_orders = test is not None and "slots" in read_lines(test)[0]
    if not has_orders:
        with _line(Settings(db=str(ATIS_DATABASE), model=TEST_MODEL)) as (agent, recogniser, voice):
            found["questions"] = _questions(agent, recogniser, test or QUESTIONS)
            if test is None:
                found["echo"] = _echo(agent, recogniser, voice)
    if has_orders or test is None:
        with _line(Settings(domain=str(_coffee.LINE), model=TEST_MODEL)) as (agent, recogniser, _):
            found["orders"] = _orders(agent, recogniser, test or _coffee.MANIFEST)
    return found


@contextmanager
def _line(settings: Settings) -> Iterator[tuple[Agent, Recogniser, Voice]]:
    with closing(Agent(settings)) as agent:
        voice = Voice(settings, read_language(agent.lexicon.folder))
        with closing(Recogniser(settings, agent.lexicon, voice.speak)) as recogniser:
            yield agent, recogniser, voice


def _questions(agent: Agent, recogniser: Recogniser, manifest: Path) -> Figures:
    questions, results, right = questions_for(manifest), [], []
    for number, line in enumerate(read_lines(manifest)):
        samples, rate = _on_its_line(number, *read_audio(manifest.parent / line["audio"]))
        results.append(ask(agent, recogniser, samples, rate, line["speech_end_s"], np.zeros(1, np.int16)))
        turns = [draft.turn for draft in results[-1].seen.drafts[-1:]]
        marks = [mark(questions[line["id"]], turn.act, turn.rows) for turn in turns]
        right.append(bool(marks and shares_right(marks)["accuracy"]))
    return _by_part(results, right)


def _orders(agent: Agent, recogniser: Recogniser, manifest: Path) -> Figures:
    results, right = [], []
    for order in _coffee.read_orders(manifest):
        recorded = _coffee.quiet(order)
        samples, rate = _on_its_line(order.number, *recorded)
        room = samples[-round(ROOM_SECONDS * rate) :]
        results.append(ask(agent, recogniser, samples, rate, last_sound(*recorded), room))
        right.append(
            any(_coffee.slots_taken(one.context) == order.slots for one in results[-1].seen.drafts[-1:])
        )
    return _by_part(results, right)


def _on_its_line(number: int, samples: Samples, rate: int) -> tuple[Samples, int]:
    if number // 6 % 2:
        return mulaw.decode(mulaw.encode(resample(samples, rate, 8000))), 8000
    return resample(samples, rate, 16_000), 16_000


def _by_part(results: Sequence[Asked], right: Sequence[bool]) -> Figures:
    held_out = {"accuracy": share(right[2::3])} | figures(results[2::3]) if len(results) > 2 else None
    found = {"accuracy": share(right)} | figures(results) | {"held_out": held_out}
    print(found, flush=True)
    return found


def _echo(agent: Agent, recogniser: Recogniser, voice: Voice) -> Figures:
    """The share of each word that stops the reply, which "yes" must not. The clips take the paths in turn."""
    reply = resample(*voice.speak(_echoes.REPLY), _echoes.RATE)
    words: dict[str, list[Samples]] = {"stop": [], "no": [], "yes": []}
    for line in read_lines(WORDS):
        if line["text"] in words and len(words[line["text"]]) < WORD_CLIPS:
            words[line["text"]].append(_echoes.read_word(WORDS.parent / line["audio"]))
    over, found = partial(call_over_echo, agent, recogniser, reply), {}
    for decibels in ECHO_DECIBELS:
        echoes = [Echo(decibels, delay, in_room) for in_room, delay in product((False, True), ECHO_DELAYS)]
        stopped = {
            text: share(
                [len(call.replies) > 1 for call in map(over, cycle(echoes), clips, cycle(WORD_STARTS))]
            )
            for text, clips in words.items()
        }
        paused = share([bool(over(echo, None).pauses) for echo in echoes])
        found[f"{decibels}_db"] = stopped | {"paused_by_echo_alone": paused}
        print(decibels, found[f"{decibels}_db"], flush=True)
    return found
