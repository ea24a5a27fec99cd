import io

import numpy as np
import soundfile

from callframe.audio.mulaw import decode, encode

EVERY_SAMPLE = np.arange(-32768, 32768).astype(np.int16)
EVERY_CODE = bytes(range(256))


def test_decoding_agrees_with_libsndfile():
    details = {"format": "RAW", "subtype": "ULAW", "samplerate": 8000, "channels": 1, "dtype": "int16"}
    assert decode(EVERY_CODE).tolist() == soundfile.read(io.BytesIO(EVERY_CODE), **details)[0].tolist()


def test_silence_and_the_extremes():
    assert encode(np.array([0, 32767, -32768], np.int16)) == b"\xff\x80\x00"


def test_every_level_codes_as_itself_but_negative_zero():
    assert encode(decode(EVERY_CODE)) == EVERY_CODE.replace(b"\x7f", b"\xff")


def test_the_error_is_in_proportion_to_the_sample():
    wide = EVERY_SAMPLE.astype(int)
    assert (np.abs(decode(encode(EVERY_SAMPLE)) - wide) <= np.abs(wide) / 32 + 5).all()
