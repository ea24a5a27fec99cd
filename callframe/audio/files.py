"""Reads a recording of one question."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from callframe.audio import mp3
from callframe.audio.samples import FULL_SCALE, FloatSamples, Samples, check_rate, to_samples
from callframe.errors import CallframeError

MAX_SECONDS = 300
MAX_VALUES = 120_000_000  # over all channels: five minutes of stereo at 192 kHz
SILENT_PEAK = 3 / FULL_SCALE  # dither alone reaches one or two steps
QUIET_PEAK = 0.25  # anything quieter is raised to this

_CUT_SHORT = "the audio is truncated or damaged"
_LARGEST_VALUE = 2.0**32  # some programs write floats on the scale of integers
_UNKNOWN_WAV_LENGTH = 0x7FFF0000  # programs that write to a pipe put this or more
_UNKNOWN_FLAC_LENGTH = 2**62
_OGG_LONGEST_PAGE = 65_307
_OGG_LAST_PAGE = 0x04


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """soundfile otherwise seeks after each read, which fails on FLAC that was written to a pipe."""
        return False


def read_audio(path: Path) -> tuple[Samples, int]:
    """One channel at a level fit for recognition, and its rate. WAV, FLAC, MP3 and Ogg are read."""
    try:
        with path.open("rb") as file:
            channels, rate = _decode(file)
        return _levelled(_mono(channels)), rate
    except OSError as error:
        raise CallframeError(f"cannot read {path}: {error.strerror or error}") from error
    except CallframeError as error:
        raise CallframeError(f"{path}: {error}") from error


def _decode(file: BinaryIO) -> tuple[FloatSamples, int]:
    size = file.seek(0, 2)
    if size == 0:
        raise CallframeError("the file is empty")
    file.seek(0)
    magic = file.read(4)
    # libsndfile reads what there is and says nothing, and half a question is another question.
    checks = ((b"RIFF", _wav_is_cut), (b"OggS", _ogg_is_cut))
    whole = mp3.whole_mp3(file, size) if magic.startswith(mp3.STARTS) else file
    if whole is None or any(magic.startswith(start) and is_cut(file, size) for start, is_cut in checks):
        raise CallframeError(_CUT_SHORT)
    whole.seek(0)
    try:
        with _Stream(whole) as sound:
            check_rate(sound.samplerate)
            return _read_all(sound), sound.samplerate
    except soundfile.SoundFileError as error:
        if magic.startswith((b"fLaC", b"OggS", *mp3.STARTS)):
            raise CallframeError(_CUT_SHORT) from error
        raise CallframeError("this is not audio in WAV, FLAC, MP3 or Ogg format") from error


def _read_all(sound: soundfile.SoundFile) -> FloatSamples:
    limit = min(MAX_SECONDS * sound.samplerate, MAX_VALUES // sound.channels)
    channels: FloatSamples = sound.read(min(sound.frames, limit + 1), dtype="float32", always_2d=True)
    if len(channels) > limit:
        raise CallframeError(f"the audio is over the limit of {limit // sound.samplerate} seconds")
    if sound.format == "FLAC" and len(channels) < sound.frames < _UNKNOWN_FLAC_LENGTH:
        raise CallframeError(_CUT_SHORT)
    if not len(channels):
        raise CallframeError("the audio is empty")
    return channels


def _wav_is_cut(file: BinaryIO, size: int) -> bool:
    position = 12
    for _ in range(1000):
        file.seek(position)
        header = file.read(8)
        if len(header) < 8:
            return True
        length = int.from_bytes(header[4:], "little")
        if header.startswith(b"data"):
            return size < position + 8 + length and length < _UNKNOWN_WAV_LENGTH
        position += 8 + length + length % 2
    return False


def _ogg_is_cut(file: BinaryIO, size: int) -> bool:
    """A whole stream ends with a whole page that is marked as the last."""
    file.seek(max(0, size - _OGG_LONGEST_PAGE))
    page = b"OggS\0" + file.read().rpartition(b"OggS\0")[2]
    if len(page) < 27:
        return True
    body = 27 + page[26]
    return not page[5] & _OGG_LAST_PAGE or len(page) < body + sum(page[27:body])


def _mono(channels: FloatSamples) -> FloatSamples:
    if not np.abs(channels).max() <= _LARGEST_VALUE:
        raise CallframeError("the audio is damaged: some samples are not numbers in range")
    channels -= channels.mean(axis=0, dtype=np.float64)
    loudest = channels[:, channels.std(axis=0, dtype=np.float64).argmax()]
    # A channel wired the wrong way round would cancel the others.
    signs = np.where(loudest @ channels < 0, -1, 1).astype(np.float32)
    return np.asarray(channels @ (signs / len(signs)), np.float32)


def _levelled(mono: FloatSamples) -> Samples:
    peak = float(np.abs(mono).max())
    if peak < SILENT_PEAK:
        raise CallframeError("the audio is silent")
    return to_samples(mono * (FULL_SCALE * min(max(peak, QUIET_PEAK), 1.0) / peak))
