"""Builds phrases from speech that the voice has already made, which costs far less than making more.

This is unit selection. A phrase is a row of units. Each unit that has been said is kept as several segments,
and a Viterbi search chooses those that join most smoothly. Neighbours from one recording join exactly.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from callframe.audio.samples import FloatSamples

MAX_BYTES = 96_000_000  # about 36 minutes of speech
MAX_SEGMENTS = 24  # of one unit
MAX_MISMATCH = 0.6  # at a join; a rougher one is never made
SEMITONE = 0.1  # as a mismatch
# What the search weighs against mismatches.
JOIN_COST = 0.8
PLACE_COST = 0.3  # of a segment from the other end of a phrase, since a voice falls as it goes
FRESH_COST = 10.0  # of a unit that must be said anew

FADE_SECONDS = 0.01  # on each side of a join
SHIFT_SECONDS = 0.005  # either way, to bring the periods of the voice into step
_SPECTRUM_SECONDS = 0.04
_BAND_HERTZ = np.concatenate([np.arange(75, 1000, 25), np.geomspace(1000, 7000, 20)])
_PITCH_SECONDS = 0.1  # long enough to reach a vowel from within a consonant
_PITCH_HERTZ = (70, 400)
_HARMONICS_HERTZ = 1000
_SOUNDS, _INDEX = "sounds.npy", "index.npz"

PhonemeUnit = tuple[int, ...]  # the network's tokens


@dataclass(frozen=True)
class SpeechSegment:
    sound: NDArray[np.float16]  # with a margin at each end
    edges: FloatSamples  # how it sounds where it starts and ends
    place: float  # in its phrase, from 0 to 1
    is_saved: bool = False


class Splicer:
    """Thread-safe."""

    def __init__(self, rate: int) -> None:
        self._fade, self._shift = round(FADE_SECONDS * rate), round(SHIFT_SECONDS * rate)
        self._margin = self._fade + self._shift
        self._rate = rate
        self._bands = np.rint(_BAND_HERTZ[rate / 2 > _BAND_HERTZ] * _SPECTRUM_SECONDS).astype(int)
        self._segments: LRUCache[PhonemeUnit, tuple[SpeechSegment, ...]] = LRUCache(
            MAX_BYTES,
            getsizeof=lambda segments: sum(
                segment.sound.nbytes + segment.edges.nbytes for segment in segments
            ),
        )
        self._lock = threading.Lock()

    def learn(
        self, units: Sequence[PhonemeUnit], sound: FloatSamples, cuts: Sequence[int], said: Sequence[int]
    ) -> None:
        """Keeps the units whose numbers are in `said`. Unit n is `sound[cuts[n] : cuts[n + 1]]`."""
        marks, padded = self._describe(sound, cuts), np.pad(sound, self._margin)
        for number in said:
            piece = padded[cuts[number] : cuts[number + 1] + 2 * self._margin]
            segment = SpeechSegment(
                piece.astype(np.float16), marks[number : number + 2].copy(), number / len(units)
            )
            self._keep(units[number], segment)

    def choose(self, units: Sequence[PhonemeUnit]) -> list[SpeechSegment | None]:
        """None for each unit that has no segment, or none that joins its neighbours smoothly."""
        with self._lock:
            choices = [self._segments.get(unit, ()) for unit in units]
        costs, ends, steps = np.zeros(1), np.zeros((0, len(self._bands)), np.float32), []
        for number, segments in enumerate(choices):
            edges = np.array([segment.edges for segment in segments]).reshape(len(segments), 2, ends.shape[1])
            mismatch = np.linalg.norm(ends[:, None] - edges[:, 0], axis=2)
            paths = np.zeros((len(costs), len(segments) + 1))  # the last of each side is "none"
            paths[:-1, :-1] = np.where(mismatch > MAX_MISMATCH, np.inf, mismatch + JOIN_COST * (mismatch > 0))
            paths += costs[:, None]
            own = [
                *(PLACE_COST * abs(segment.place - number / len(units)) for segment in segments),
                FRESH_COST,
            ]
            costs, ends = paths.min(axis=0) + own, edges[:, 1]
            steps.append(paths.argmin(axis=0))
        chosen, best = [], int(costs.argmin())
        for segments, step in zip(reversed(choices), reversed(steps), strict=True):
            chosen.append((*segments, None)[best])
            best = int(step[best])
        return chosen[::-1]

    def lacking(self, units: Sequence[PhonemeUnit]) -> list[PhonemeUnit]:
        return [unit for unit, segment in zip(units, self.choose(units), strict=True) if segment is None]

    def join(self, segments: Sequence[SpeechSegment]) -> FloatSamples:
        rising = np.linspace(0, 1, 2 * self._fade, dtype=np.float32)
        parts, tail = [], np.zeros_like(rising)
        for segment in segments:
            sound = segment.sound.astype(np.float32)
            head = sound[: 2 * self._margin]
            energy = np.convolve(np.square(head), np.ones_like(rising), "valid")
            start = int(np.argmax(np.correlate(head, tail) / np.sqrt(energy + 1e-9)))
            sound = sound[start : -self._shift]
            parts += [tail + (sound[: len(rising)] - tail) * rising, sound[len(rising) : -len(rising)]]
            tail = sound[-len(rising) :]
        return np.concatenate([*parts, tail])

    @property
    def unsaved_seconds(self) -> float:
        return sum(len(segment.sound) for _, segment in self._unsaved()) / self._rate

    def save(self, folder: Path) -> None:
        """The segments that did not come from `restore`."""
        kept = self._unsaved()
        sounds = np.concatenate([np.zeros(0, np.float16), *(segment.sound for _, segment in kept)])
        np.save(folder / _SOUNDS, sounds)
        np.savez(
            folder / _INDEX,
            ends=np.cumsum(
                [(len(unit), len(segment.sound)) for unit, segment in kept], axis=0, dtype=int
            ).reshape(-1, 2),
            tokens=[token for unit, _ in kept for token in unit],
            edges=[segment.edges for _, segment in kept],
            places=[segment.place for _, segment in kept],
        )

    def restore(self, folder: Path) -> None:
        """The sound is mapped and not read, so all workers share one copy."""
        mapped = np.asarray(np.load(folder / _SOUNDS, mmap_mode="r", allow_pickle=False))
        with np.load(folder / _INDEX, allow_pickle=False) as saved:
            units = np.split(saved["tokens"], saved["ends"][:, 0])[:-1]
            sounds = np.split(mapped, saved["ends"][:, 1])[:-1]
            for unit, sound, edges, place in zip(units, sounds, saved["edges"], saved["places"], strict=True):
                self._keep(tuple(unit.tolist()), SpeechSegment(sound, edges, float(place), is_saved=True))

    def drop_unsaved(self) -> None:
        with self._lock:
            for unit, segments in list(self._segments.items()):
                self._segments[unit] = tuple(segment for segment in segments if segment.is_saved)

    def _unsaved(self) -> list[tuple[PhonemeUnit, SpeechSegment]]:
        with self._lock:
            return [
                (unit, one)
                for unit, segments in self._segments.items()
                for one in segments
                if not one.is_saved
            ]

    def _keep(self, unit: PhonemeUnit, segment: SpeechSegment) -> None:
        with self._lock:
            self._segments[unit] = (*self._segments.get(unit, ())[1 - MAX_SEGMENTS :], segment)

    def _describe(self, sound: FloatSamples, cuts: Sequence[int]) -> FloatSamples:
        """The spectrum and the pitch at each cut, scaled so that a distance is a mismatch."""
        bands = np.add.reduceat(self._power(sound, cuts, _SPECTRUM_SECONDS), self._bands, axis=1)[:, :-1]
        voiced = self._power(sound, cuts, _PITCH_SECONDS)
        voiced[:, round(_HARMONICS_HERTZ * _PITCH_SECONDS) :] = 0
        longest, shortest = (self._rate // hertz for hertz in _PITCH_HERTZ)
        periods = shortest + np.fft.irfft(voiced**0.5)[:, shortest:longest].argmax(axis=1)
        return np.column_stack([bands**0.2, SEMITONE * 12 * np.log2(periods)]).astype(np.float32)

    def _power(self, sound: FloatSamples, cuts: Sequence[int], seconds: float) -> FloatSamples:
        half = round(seconds * self._rate / 2)
        frames = np.pad(sound, half)[np.add.outer(cuts, np.arange(2 * half))] * np.hanning(2 * half)
        return np.asarray(np.square(np.abs(np.fft.rfft(frames)) / half))
