"""When replies start, for recorded turns on a simulated clock."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks._latency_calls import NO_REPLY_SECONDS
from benchmarks._marks import share
from benchmarks._simulated_call import LINE_SECONDS, Observed, SimulatedCall
from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.audio.samples import Samples

GREETING_SECONDS = 0.4
STEP_SECONDS = 0.1
LAST_SOUND_BELOW = 0.03  # of the loudest 10 ms, in amplitude


@dataclass(frozen=True)
class Asked:
    delay: float
    early: list[float]  # seconds into the clip at which a reply started, before the turn had ended
    spoken_seconds: float  # the audio that the turn kept, which has to be decoded once
    seen: Observed


def last_sound(samples: Samples, rate: int) -> float:
    """Of a clip recorded in quiet, in seconds."""
    size = rate // 100
    levels = samples[: len(samples) // size * size].astype(float).reshape(-1, size).std(axis=1)
    sustained = np.convolve(levels > LAST_SOUND_BELOW * levels.max(), np.ones(3), "valid") == 3  # no click
    return float(np.flatnonzero(sustained)[-1] + 3) / 100


def ask(
    agent: Agent, recogniser: Recogniser, samples: Samples, rate: int, end: float, room: Samples
) -> Asked:
    """`end` is the time of the last sound. `room` is what the line carries before and after, in a loop."""

    def voice(text: str) -> Samples:
        return np.zeros(rate * 5 if greeted else 1, np.int16)

    greeted = False
    with closing(SimulatedCall(agent, recogniser, rate, voice)) as call:
        greeted, before = True, np.resize(room, round(GREETING_SECONDS * rate))
        audio = np.concatenate([before, samples, np.resize(room, round(NO_REPLY_SECONDS * rate))])
        step, ended = round(STEP_SECONDS * rate), GREETING_SECONDS + end
        for start in range(0, len(audio), step):
            call.hear(audio[start : start + step])
            if call.seen.plays and call.seen.plays[-1] > ended:
                break
    times = [time - GREETING_SECONDS for time in call.seen.plays[1:]]
    delay = next((time - end + LINE_SECONDS for time in times if time > end), NO_REPLY_SECONDS)
    return Asked(delay, [time for time in times if time <= end], call.kept_seconds, call.seen)


def figures(results: Sequence[Asked]) -> dict[str, Any]:
    median, slow = np.percentile([1000 * result.delay for result in results], [50, 95])
    decoded = sum(result.seen.decoded_seconds for result in results)
    return {
        "turns": len(results),
        "median_ms": round(median),
        "p95_ms": round(slow),
        "replied_early_anywhere": share([bool(result.early) for result in results]),
        "decoded_again": round(decoded / sum(result.spoken_seconds for result in results) - 1, 3),
        "answers_per_turn": round(fmean(len(result.seen.drafts) for result in results), 2),
        "second_opinions_per_turn": round(fmean(result.seen.opinions for result in results), 2),
    }
