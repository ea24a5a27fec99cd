import io
from contextlib import suppress

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from callframe.audio.files import MAX_SECONDS, read_audio
from callframe.errors import CallframeError

FORMATS = [
    ("WAV", "PCM_16"),
    ("WAV", "PCM_24"),
    ("WAV", "FLOAT"),
    ("WAV", "ULAW"),
    ("FLAC", "PCM_16"),
    ("MP3", "MPEG_LAYER_III"),
    ("OGG", "VORBIS"),
    ("OGG", "OPUS"),
]


def sweep(rate, seconds=2):
    time = np.arange(seconds * rate) / rate
    return 0.5 * np.sin(2 * np.pi * (200 + 300 * time) * time)


def coded(sound, rate=16000, kind="WAV", subtype="FLOAT"):
    file = io.BytesIO()
    soundfile.write(file, sound, rate, format=kind, subtype=subtype)
    return file.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("audio") / "question"

    def read(content):
        path.write_bytes(content)
        return read_audio(path)

    return read


def assert_is_sweep(found, rate):
    samples, found_rate = found
    assert (found_rate, samples.dtype, samples.shape) == (rate, np.int16, (2 * rate,))
    assert abs(np.corrcoef(samples, sweep(rate))[0, 1]) > 0.98
    assert samples.std() > 4000


@pytest.mark.parametrize(("kind", "subtype"), FORMATS)
@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (48000, 2)])
def test_every_format_gives_the_same_sound(read, kind, subtype, rate, channels):
    assert_is_sweep(read(coded(np.tile(sweep(rate)[:, None], channels), rate, kind, subtype)), rate)


@pytest.mark.parametrize(
    "gains", [(1, 0), (0, 1), (1, -1), (0.001, 0.001), (30_000, 30_000), (0, 0, 0.01, 0)]
)
def test_levels_and_wiring_do_not_matter(read, gains):
    assert_is_sweep(read(coded(np.outer(sweep(16000), gains) + 0.1)), 16000)


@pytest.mark.parametrize("length", [b"\xff\xff\xff\xff", b"\x00\xf0\xff\x7f"])
def test_a_wav_written_to_a_pipe_is_not_truncated(read, length):
    content = coded(sweep(16000), subtype="PCM_16")
    assert_is_sweep(read(content[:40] + length + content[44:]), 16000)


def test_a_flac_written_to_a_pipe_is_not_truncated(read):
    content = coded(sweep(16000), 16000, "FLAC", "PCM_16")
    assert_is_sweep(read(content[:22] + bytes(4) + content[26:]), 16000)


@pytest.mark.parametrize(("kind", "subtype"), FORMATS)
@pytest.mark.parametrize("share", [0.005, 0.5, 0.9])
def test_a_truncated_file_is_refused_in_one_line(read, capfd, kind, subtype, share):
    content = coded(sweep(16000), 16000, kind, subtype)
    with pytest.raises(CallframeError, match="truncated"):
        read(content[: int(share * len(content))])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (coded(np.zeros(0)), "the audio is empty"),
        (coded(np.zeros(8000)), "silent"),
        (coded(np.full(8000, 0.3)), "silent"),
        (coded(np.array([0.1, np.nan, 0.2])), "not numbers"),
        (b"flights to the moon\n" * 20, "not audio"),
        (coded(sweep(100), 100), "sample rate of 100 Hz"),
        (coded(sweep(2000, MAX_SECONDS + 1), 2000), "over the limit of 300 seconds"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(read, content, cause):
    with pytest.raises(CallframeError, match=f"^.*question: .*{cause}.*$"):
        read(content)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(CallframeError, match="No such file"):
        read_audio(tmp_path / "absent.wav")
    with pytest.raises(CallframeError, match="Is a directory"):
        read_audio(tmp_path)


@pytest.mark.parametrize(("kind", "subtype"), FORMATS)
def test_damaged_headers_are_read_or_refused(read, kind, subtype):
    whole = coded(sweep(8000, 1), 8000, kind, subtype)

    @given(st.dictionaries(st.integers(0, 120), st.integers(0, 255), max_size=6))
    def check(changes):
        with suppress(CallframeError):
            assert read(bytes(changes.get(place, byte) for place, byte in enumerate(whole)))[0].ndim == 1

    check()


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (22050, 2), (44100, 1), (48000, 2)])
def test_an_mp3_that_does_not_state_its_length_is_read_whole_or_refused_if_cut(tmp_path, rate, channels):
    whole = coded(np.tile(sweep(rate), (channels, 1)).T, rate, "MP3", "MPEG_LAYER_III")
    whole = whole.replace(b"Xing", bytes(4), 1)
    assert b"Info" not in whole[:64]
    path = tmp_path / "question.mp3"
    for data in (whole, whole + b"TAG" + bytes(125)):
        path.write_bytes(data)
        assert 2 <= len(read_audio(path)[0]) / rate < 2.3
    path.write_bytes(whole[:-11])
    with pytest.raises(CallframeError, match="truncated"):
        read_audio(path)
