"""An MP3's true length. Where the file does not state it, libsndfile guesses, and stops at its guess."""

import re
from io import BytesIO
from typing import BinaryIO

_SYNCS = (b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3", b"\xff\xe2")  # of layer III
STARTS = (b"ID3", *_SYNCS)
MAX_FRAMES = 20_000  # more than the longest recording that is taken

_MPEG1 = 3
_RATES = (44_100, 48_000, 32_000)
_RATE_DIVISORS = {_MPEG1: 1, 2: 2, 0: 4}
_MPEG1_KILOBITS = (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG2_KILOBITS = (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)
_XING = re.compile(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f].{4}(.{4})", re.DOTALL)


def whole_mp3(file: BinaryIO, size: int) -> BinaryIO | None:
    """The stream, with a Xing header that states its length. None if it is cut short."""
    file.seek(0)
    tag, start = file.read(10), 0
    if tag.startswith(b"ID3"):
        start = 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(tag[6:])))
    file.seek(start)
    first = file.read(64)
    if stated := _XING.search(first):
        return file if size >= int.from_bytes(stated[1]) else None
    end, frames, header = start, 0, first[:4]
    while frames < MAX_FRAMES and (length := _frame_bytes(header)):
        frames, end = frames + 1, file.seek(end + length)
        header = file.read(4)
    if len(first) < 64 or end > size or (len(header) < 4 and header.startswith(b"\xff")):
        return None
    if not frames:
        return file
    file.seek(start)
    return BytesIO(_xing_frame(first, frames) + file.read(end - start if frames == MAX_FRAMES else -1))


def _frame_bytes(header: bytes) -> int:
    """Nothing for what is no frame, such as a closing tag."""
    if len(header) < 4 or header[:2] not in _SYNCS:
        return 0
    version, bit_rate, rate, padding = (
        header[1] >> 3 & 3,
        header[2] >> 4,
        header[2] >> 2 & 3,
        header[2] >> 1 & 1,
    )
    if not 0 < bit_rate < 15 or rate == 3:
        return 0
    samples, kilobits = (1152, _MPEG1_KILOBITS) if version == _MPEG1 else (576, _MPEG2_KILOBITS)
    return samples * 125 * kilobits[bit_rate - 1] // (_RATES[rate] // _RATE_DIVISORS[version]) + padding


def _xing_frame(like: bytes, frames: int) -> bytes:
    """With no checksum, and at the top bit rate so that there is room."""
    header = bytes([like[0], like[1] | 1, like[2] & 0x0C | 0xE0, like[3]])
    mono, stereo = (17, 32) if like[1] >> 3 & 3 == _MPEG1 else (9, 17)
    side_information = bytes(mono if like[3] >> 6 == 3 else stereo)
    frame = header + side_information + b"Xing\0\0\0\x01" + frames.to_bytes(4)
    return frame.ljust(_frame_bytes(header), b"\0")
