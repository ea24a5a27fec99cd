"""G.711 mu-law, the telephone's one byte a sample."""

import numpy as np
from numpy.typing import NDArray

from callframe.audio.samples import Samples

_BIAS = 0x84
_CLIP = 32635


def _codes_of_levels() -> NDArray[np.uint8]:
    wide = np.arange(2**16, dtype=np.uint16).view(np.int16).astype(np.int32)
    magnitude = np.abs(wide).clip(max=_CLIP) + _BIAS
    segment = np.frexp(magnitude)[1] - 8
    step = (magnitude >> (segment + 3)) & 0x0F
    sign = np.where(wide < 0, 0x80, 0)
    return np.asarray(~(sign | segment << 4 | step)).astype(np.uint8)


def _levels_of_codes() -> Samples:
    codes = 255 - np.arange(256)
    magnitude = ((((codes & 0x0F) << 3) + _BIAS) << ((codes >> 4) & 0x07)) - _BIAS
    samples: Samples = np.where(codes & 0x80, -magnitude, magnitude).astype(np.int16)
    return samples


_CODES, _LEVELS = _codes_of_levels(), _levels_of_codes()


def encode(samples: Samples) -> bytes:
    return _CODES.take(samples).tobytes()  # a negative sample counts from the end, which is where it lies


def decode(data: bytes) -> Samples:
    return _LEVELS.take(np.frombuffer(data, np.uint8))
