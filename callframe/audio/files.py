"""Reads a recording of one question."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
from numpy.typing import NDArray

from callframe.audio.samples import FULL_SCALE, Samples, check_rate, to_samples
from callframe.errors import CallframeError

MAX_SECONDS = 300
MAX_VALUES = 120_000_000  # over all channels: five minutes of stereo at 192 kHz
SILENT_PEAK = 3 / FULL_SCALE  # dither alone reaches one or two steps
QUIET_PEAK = 0.25  # anything quieter is raised to this

_BLOCK_FRAMES = 16_384
_UNKNOWN_WAV_LENGTH = 0x7FFF0000  # programs that write to a pipe put this or more, or zero
_OGG_LONGEST_PAGE = 65_307
_OGG_LAST_PAGE = 0x04

Floats = NDArray[np.float32]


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


def _decode(file: BinaryIO) -> tuple[Floats, int]:
    size = file.seek(0, 2)
    if size == 0:
        raise CallframeError("the file is empty")
    cut_short = CallframeError("the audio is truncated or damaged")
    file.seek(0)
    magic = file.read(4)
    if (magic == b"RIFF" and _wav_is_cut(file, size)) or (magic == b"OggS" and _ogg_is_cut(file, size)):
        raise cut_short
    file.seek(0)
    try:
        with soundfile.SoundFile(file) as sound:
            check_rate(sound.samplerate)
            return _read_all(sound), sound.samplerate
    except soundfile.SoundFileError as error:
        if magic.startswith((b"fLaC", b"OggS", b"ID3", b"\xff\xf3", b"\xff\xfb")):
            raise cut_short from error
        raise CallframeError("this is not audio in WAV, FLAC, MP3 or Ogg format") from error


def _read_all(sound: soundfile.SoundFile) -> Floats:
    """By blocks, since the length in a header is only a claim."""
    limit = min(MAX_SECONDS * sound.samplerate, MAX_VALUES // sound.channels)
    blocks, frames = [], 0
    while len(block := sound.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)):
        blocks.append(block)
        frames += len(block)
        if frames > limit:
            raise CallframeError(f"the audio is over the limit of {limit // sound.samplerate} seconds")
    if not blocks:
        raise CallframeError("the audio is empty")
    return np.concatenate(blocks)


def _wav_is_cut(file: BinaryIO, size: int) -> bool:
    """libsndfile reads what there is and says nothing, and half a question is another question."""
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


def _mono(channels: Floats) -> Floats:
    if not np.isfinite(channels).all():
        raise CallframeError("the audio is damaged: some samples are not numbers")
    channels -= channels.mean(axis=0, dtype=np.float64)
    loudest = channels[:, channels.std(axis=0, dtype=np.float64).argmax()]
    # A channel wired the wrong way round would cancel the others.
    signs = np.where(loudest @ channels < 0, -1, 1).astype(np.float32)
    mono: Floats = channels @ (signs / len(signs))
    return mono


def _levelled(mono: Floats) -> Samples:
    peak = float(np.abs(mono).max())
    if peak < SILENT_PEAK:
        raise CallframeError("the audio is silent")
    return to_samples(mono * (FULL_SCALE * min(max(peak, QUIET_PEAK), 1.0) / peak))
