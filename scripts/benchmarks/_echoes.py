"""A caller's word over a reply that echoes back down the line, on a simulated clock."""

from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks._simulated_call import Observed, SimulatedCall
from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.audio import mulaw
from callframe.audio.files import read_audio
from callframe.audio.playback import PACKET_SECONDS
from callframe.audio.samples import Samples, resample, to_samples

RATE = 8000
PACKET = round(RATE * PACKET_SECONDS)
REPLY = (
    "There are nine flights from Boston to Denver. The first leaves at six, with no stop, and lands at ten."
)
NOISE_LEVEL = 15
AFTER_SECONDS = 1.2  # the word's end, within which it must have been taken


@dataclass(frozen=True)
class Echo:
    decibels: float  # against the caller, who speaks as loudly as the line does
    delay: float  # seconds, there and back
    in_room: bool  # through a speaker that distorts, with a third of the energy in reverberation


def read_word(path: Path) -> Samples:
    """With a tenth of a second on each side."""
    samples, step = resample(*read_audio(path), RATE), RATE // 100
    levels = samples[: len(samples) // step * step].astype(float).reshape(-1, step).std(axis=1)
    first, *_, last = np.flatnonzero(levels > 0.06 * levels.max())
    return samples[max(0, first - 10) * step : (last + 10) * step]


def call_over_echo(
    agent: Agent, recogniser: Recogniser, reply: Samples, path: Echo, word: Samples | None, at: float = 0
) -> Observed:
    """`reply` is the greeting's sound, and the word starts `at` seconds into it. With none, it plays out."""
    seconds = len(reply) / RATE + path.delay + 0.5 if word is None else at + len(word) / RATE + AFTER_SECONDS
    caller = np.random.default_rng(0).normal(0, NOISE_LEVEL, round(seconds * RATE) // PACKET * PACKET)
    if word is not None:
        caller[round(at * RATE) :][: len(word)] += word * (_active_level(reply) / _active_level(word))
    response, delay = _response(path.in_room) * 10 ** (path.decibels / 20), round(path.delay * RATE)
    with closing(SimulatedCall(agent, recogniser, RATE, lambda _: reply)) as call:
        for start in range(0, len(caller), PACKET):
            end = start + PACKET - delay
            sound = call.played.take(range(end - PACKET - len(response) + 1, end)).astype(float)
            echo = np.convolve(np.tanh(sound / 20000) * 20000 if path.in_room else sound, response, "valid")
            call.hear(mulaw.decode(mulaw.encode(to_samples(caller[start : start + PACKET] + echo))))
    return call.seen


@cache
def _response(in_room: bool) -> np.ndarray:
    """Of unit energy. A telephone's own circuits ring for only a few milliseconds."""
    length = RATE // 4 if in_room else RATE // 250
    response = np.random.default_rng(0).normal(size=length) * np.exp(-6 * np.arange(length) / length)
    response *= 0.7 / np.linalg.norm(response)
    response[0] = 1
    return response / np.linalg.norm(response)


def _active_level(samples: Samples) -> float:
    powers = np.square(samples[: len(samples) // PACKET * PACKET].astype(float)).reshape(-1, PACKET).mean(1)
    return float(np.sqrt(powers[powers > powers.max() / 100].mean()))
