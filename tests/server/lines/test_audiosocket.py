import asyncio

import numpy as np
import pytest
from callers import dial
from hypothesis import given
from hypothesis import strategies as st

from callframe.call.line import AudioInput, DtmfInput, EndReason
from callframe.server.lines.audiosocket import HANG_UP, FrameDecoder, read_frame, write_frame


async def frames_in(data):
    reader, frames = asyncio.StreamReader(), []
    reader.feed_data(data)
    reader.feed_eof()
    while (frame := await read_frame(reader))[0] != HANG_UP:
        frames.append(frame)
    return frames


def test_lengths_are_big_endian_and_samples_little_endian():
    assert write_frame(0x10, bytes(320))[:3] == b"\x10\x01\x40"
    assert write_frame(HANG_UP) == bytes(3)
    assert FrameDecoder().decode(0x10, b"\x01\x02\xff\xff\x07").samples.tolist() == [0x0201, -1]


@pytest.mark.parametrize(("kind", "rate"), [(0x12, 16000), (0x15, 44100)])
def test_other_rates_are_resampled(kind, rate):
    tone = (8000 * np.sin(2 * np.pi * 440 * np.arange(rate // 2) / rate)).astype("<i2")
    samples = FrameDecoder().decode(kind, tone.tobytes()).samples
    assert np.abs(np.fft.rfft(samples, 8000)).argmax() == 440


@given(st.lists(st.tuples(st.integers(1, 255), st.binary(max_size=40))), st.binary(max_size=60))
async def test_any_bytes_are_read_without_a_fault(frames, junk):
    read = await frames_in(b"".join(write_frame(*frame) for frame in frames) + junk)
    assert read[: len(frames)] == frames
    assert all(isinstance(FrameDecoder().decode(*frame), AudioInput | DtmfInput | None) for frame in read)


async def test_odd_frames_are_passed_over_and_silence_is_sent_meanwhile(open_line, tap):
    async with dial("audiosocket", await open_line("audiosocket", tap)) as caller:
        for frame in [
            (0x10, b""),
            (0x10, b"\x01"),
            (0x03, b"A"),
            (0x03, b""),
            (0xFF, b"\x01"),
            (0x77, bytes(65535)),
        ]:
            caller.write_frame(*frame)
        await caller.press("7")
        await caller.until(lambda: tap.line and tap.keys == "7" and len(caller.received) > 5)
        assert {len(packet.samples) for packet in caller.received} == {160}
        caller.write_frame(HANG_UP, b"")
        assert await caller.until(lambda: tap.ending) is EndReason.HUNG_UP


async def test_a_connection_that_is_not_asterisk_s_is_closed(open_line, tap):
    reader, writer = await asyncio.open_connection(*(await open_line("audiosocket", tap)).split(":"))
    writer.write(write_frame(0x10, bytes(320)))
    assert await reader.read() == b""
    writer.close()
    assert tap.line is None
