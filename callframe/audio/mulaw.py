"""G.711 mu-law, the telephone's one byte a sample."""

import numpy as np

from callframe.audio.samples import Samples

_BIAS = 0x84
_CLIP = 32635


def encode(samples: Samples) -> bytes:
    wide = samples.astype(np.int32)
    magnitude = np.minimum(np.abs(wide), _CLIP) + _BIAS
    segment = np.frexp(magnitude)[1] - 8
    step = (magnitude >> (segment + 3)) & 0x0F
    sign = np.where(wide < 0, 0x80, 0)
    return bytes((~(sign | segment << 4 | step)).astype(np.uint8))


def decode(data: bytes) -> Samples:
    codes = (~np.frombuffer(data, np.uint8)).astype(np.int32)
    magnitude = ((((codes & 0x0F) << 3) + _BIAS) << ((codes >> 4) & 0x07)) - _BIAS
    samples: Samples = np.where(codes & 0x80, -magnitude, magnitude).astype(np.int16)
    return samples
