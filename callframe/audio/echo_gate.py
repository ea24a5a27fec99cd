"""Knows the line's own voice when it comes back, as from a speakerphone, on any kind of line."""

from collections import deque
from math import inf

import numpy as np
from numpy.typing import NDArray

from callframe.audio.echo_path import PARTITIONS, EchoPath
from callframe.audio.samples import Samples, level_of, to_samples
from callframe.audio.vad import FRAME_SECONDS, VadFrame

MAX_DELAY_SECONDS = 0.8  # there and back
WINDOW_FRAMES = 8
# The correlation that makes a frame echo. Two voices can be alike by chance, but not twice at one delay.
AT_KNOWN_DELAY = 0.24
AT_NEW_DELAY = 0.35
AT_NEW_DELAY_IN_SPEECH = 0.65  # a hole in a caller's words costs more than a little echo
SAME_DELAY_SECONDS = 0.002
NEAR_DELAY_SECONDS = 0.07  # by which it shifts from one reply to the next
EARLY_SECONDS = 0.004  # of an echo, that may come before its strongest part
MAX_GAIN = 2
CANCELLED = 0.7  # of its level, below which an echo has been cancelled at all
PLAINLY_CANCELLED = 0.3
LEVEL_FRAMES = 24  # of echo, whose levels are kept
TYPICAL = 0.9  # the quantile of those that stands for them
# A caller has begun once a few frames, after cancelling, are above both of these.
OVER_RESIDUE, OVER_ECHO = 2, 0.6
STANDING_FRAMES = 2
MIN_SPEECH = 0.2  # a frame that is less likely to be speech is not worth the work
_BAND_HERTZ = (250, 3400)  # what a telephone passes
_SMOOTHING_HERTZ = 40
_FLOOR = 1e-3  # of the strongest part of a spectrum, or of the played sound: anything weaker is noise


class EchoGate:
    """Silences frames that are a delayed copy of what was played, and subtracts the copy from a caller's.

    A copy is found at any delay, so silencing needs no time to learn, and survives jitter. Subtracting takes
    a second or two of echo, and until then only a caller who is louder gets through.
    """

    def __init__(self, rate: int, lead: float) -> None:
        """`lead` is the most by which what is played can run ahead of what has been heard."""
        self._rate = rate
        self._lead = round(lead * rate)
        self._heard = deque([np.zeros(round(FRAME_SECONDS * rate), np.int16)] * WINDOW_FRAMES, WINDOW_FRAMES)
        kept_seconds = lead + MAX_DELAY_SECONDS + WINDOW_FRAMES * FRAME_SECONDS
        self._played: Samples = np.zeros(round(kept_seconds * rate), np.int16)
        self._ahead = 0  # samples played whose time has not yet come
        self._idle = 0  # samples of silence that follow `_played`, added only when it is needed
        self._delay: float | None = None  # of the last echo
        self._path = EchoPath(len(self._heard[0]))
        self._levels: deque[tuple[float, float]] = deque(maxlen=LEVEL_FRAMES)  # before and after cancelling
        self._standing_out = 0  # frames in a row
        self._echo_level = 0.0  # once the line is known to echo
        self._frames = 0  # since the reply started

    def played(self, samples: Samples) -> None:
        self._played = _shifted(self._caught_up(), samples)
        self._ahead = min(self._ahead + len(samples), self._lead + len(samples))

    def restart(self) -> None:
        """A reply starts or goes on. The line has dropped what it held, and the delay may shift a little."""
        kept = self._caught_up()[: len(self._played) - self._ahead]
        self._played, self._ahead, self._frames = np.pad(kept, (self._ahead, 0)), 0, 0

    def filter(self, frame: VadFrame, caller_speaking: bool) -> VadFrame:
        self._heard.append(frame.samples)
        self._idle += max(0, len(frame.samples) - self._ahead)
        self._ahead = max(0, self._ahead - len(frame.samples))
        self._frames += 1
        source = self._source(len(frame.samples) * (PARTITIONS + 1))
        rest = frame if source is None else self._cancelled(frame, source)
        if frame.speech < MIN_SPEECH:
            self._standing_out = 0
            return rest
        is_cancelled = rest.level < CANCELLED * frame.level
        if rest.level < PLAINLY_CANCELLED * frame.level or self._is_copy(caller_speaking, is_cancelled):
            return self._beneath_echo(frame, rest, caller_speaking)
        return _silenced(frame) if not caller_speaking and self._may_be_first_echo(frame) else rest

    def _may_be_first_echo(self, frame: VadFrame) -> bool:
        """On a line that is known to echo, a reply's first sounds come back too soon to be matched."""
        if self._delay is None or frame.level > MAX_GAIN * self._echo_level:
            return False
        late = self._frames * FRAME_SECONDS - self._delay
        return -NEAR_DELAY_SECONDS <= late <= WINDOW_FRAMES * FRAME_SECONDS

    def _beneath_echo(self, frame: VadFrame, rest: VadFrame, caller_speaking: bool) -> VadFrame:
        """What cancelling leaves of an echo is known by its level. Anything well above that is the caller."""
        echo, residue = np.quantile(self._levels or [(0, 0)], TYPICAL, axis=0, method="higher")
        if is_known := len(self._levels) >= WINDOW_FRAMES:
            self._echo_level = echo
        has_learnt = is_known and residue < CANCELLED * echo
        is_more = has_learnt and rest.level > OVER_RESIDUE * residue
        # When subtracting does not help, the delay may have changed.
        stands_out = is_more and rest is not frame and rest.level > OVER_ECHO * max(echo, frame.level)
        self._standing_out = self._standing_out + 1 if stands_out else 0
        if self._standing_out >= STANDING_FRAMES or (is_more and caller_speaking):
            return rest
        if not caller_speaking:
            self._levels.append((frame.level, rest.level))
        if not has_learnt:
            return _silenced(frame)
        # It is no speech, but it may prove to be the soft start of a word, as the "s" of "stop" is.
        return VadFrame(self._path.suppress(rest.samples, OVER_RESIDUE * residue / echo), 0.0, 0.0)

    def _source(self, length: int) -> Samples | None:
        """What was played, up to what this frame would echo. None if that is nothing."""
        if self._delay is None or self._idle >= len(self._played):
            return None
        back = max(0, self._ahead + round((self._delay - EARLY_SECONDS) * self._rate))
        source = self._caught_up()[: max(0, len(self._played) - back)][-length:]
        return np.pad(source, (length - len(source), 0)) if source.any() else None

    def _cancelled(self, frame: VadFrame, source: Samples) -> VadFrame:
        """It is left as it is if that is quieter, as when the line has dropped what it was given."""
        samples = to_samples(self._path.subtract(frame.samples, source))
        level = level_of(samples)
        return VadFrame(samples, frame.speech, level) if level < frame.level else frame

    def _is_copy(self, caller_speaking: bool, is_cancelled: bool) -> bool:
        """Whether the last frames are mostly echo. It also follows the delay."""
        if self._idle >= len(self._played):
            return False
        heard = np.concatenate(self._heard)
        if int(heard.max()) >= MAX_GAIN * int(self._caught_up().max()):
            return False
        likeness, delay = self._best_match(heard)
        shift = inf if self._delay is None else abs(delay - self._delay)
        known, expected = shift <= SAME_DELAY_SECONDS, self._echo_level and shift <= NEAR_DELAY_SECONDS
        is_doubted = caller_speaking and not expected
        least = AT_KNOWN_DELAY if known else AT_NEW_DELAY_IN_SPEECH if is_doubted else AT_NEW_DELAY
        if likeness >= least and not (known or is_cancelled):
            self._delay = delay
            self._levels.clear()
            if (source := self._source(len(heard))) is not None:
                self._path.doubt(min(MAX_GAIN, level_of(heard) / level_of(source)) ** 2)
        return likeness >= least

    def _caught_up(self) -> Samples:
        silence, self._idle = np.zeros(min(self._idle, len(self._played)), np.int16), 0
        self._played = _shifted(self._played, silence)
        return self._played

    def _best_match(self, samples: Samples) -> tuple[float, float]:
        """The best correlation and its delay, once the spectrum is flattened so that no pitch rules it."""
        window = len(samples)
        size = 1 << (len(self._played) + window).bit_length()
        spectra = (np.fft.rfft(part.astype(np.float32), size) for part in (samples, self._played))
        heard, played = (self._flattened(spectrum, size) for spectrum in spectra)
        products = np.fft.irfft(played * heard.conj())[: len(self._played) - window]
        energy = np.cumsum(np.square(np.fft.irfft(played), dtype=np.float64))
        energies = (energy[window:] - energy[:-window])[: len(products)]
        scale = np.sqrt((energies + _FLOOR * energies.max()) * np.square(np.fft.irfft(heard)).sum())
        likeness = np.abs(products) / (scale + 1e-12)
        best = int(np.argmax(likeness))
        return float(likeness[best]), (len(products) - best - self._ahead) / self._rate

    def _flattened(self, spectrum: NDArray[np.complexfloating], size: int) -> NDArray[np.complexfloating]:
        low, high, width = (round(hertz * size / self._rate) for hertz in (*_BAND_HERTZ, _SMOOTHING_HERTZ))
        power = np.convolve(np.square(np.abs(spectrum[low:high])), np.ones(width, np.float32), "same")
        flat = np.zeros_like(spectrum)
        flat[low:high] = spectrum[low:high] / np.sqrt(power + _FLOOR * power.max() + 1e-12)
        return flat


def _silenced(frame: VadFrame) -> VadFrame:
    return VadFrame(np.zeros_like(frame.samples), 0.0, 0.0)


def _shifted(kept: Samples, new: Samples) -> Samples:
    return np.concatenate([kept, new])[len(new) :]
