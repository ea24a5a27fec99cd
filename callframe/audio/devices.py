"""The computer's own microphones and speakers, through PortAudio."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from callframe.audio.samples import Resampler, Samples
from callframe.errors import CallframeError

Direction = Literal["input", "output"]
_NAMES = {"input": "microphone", "output": "speaker"}
_BLOCK_SECONDS = 0.02

MISSING_EXTRA = (
    "talk needs the microphone extra: install PortAudio (apt install portaudio19-dev, or brew install "
    "portaudio), then run pip install '.[microphone]' in callframe's folder"
)


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    direction: Direction
    rate: int  # its own
    is_default: bool


@contextmanager
def _quietly() -> Iterator[None]:
    """ALSA and JACK write to standard error about every device they try."""
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class DeviceStream:
    """One direction of one device, at `rate` whatever the device's own. Reads and writes block."""

    def __init__(self, stream: Any, device_rate: int, rate: int) -> None:
        self._stream = stream
        self._block = round(device_rate * _BLOCK_SECONDS)
        self._from_device = Resampler(device_rate, rate)
        self._to_device = Resampler(rate, device_rate)

    def start(self) -> None:
        self._stream.start_stream()

    def read(self) -> Samples:
        data = self._stream.read(self._block, exception_on_overflow=False)
        return self._from_device.feed(np.frombuffer(data, np.int16))

    def write(self, samples: Samples) -> None:
        self._stream.write(self._to_device.feed(samples).tobytes())


class AudioDevices:
    def __init__(self) -> None:
        try:
            import pyaudio
            import pywebrtc_audio  # noqa: F401  (the rest of the extra, missed now rather than in mid-call)
        except ImportError as error:
            raise CallframeError(MISSING_EXTRA) from error
        self._format = pyaudio.paInt16
        with _quietly():
            self._portaudio = pyaudio.PyAudio()

    def close(self) -> None:
        with _quietly():
            self._portaudio.terminate()

    def devices(self, direction: Direction) -> list[Device]:
        infos = map(self._portaudio.get_device_info_by_index, range(self._portaudio.get_device_count()))
        default = self._portaudio.get_default_host_api_info()[f"default{direction.title()}Device"]
        return [
            Device(
                info["index"],
                info["name"],
                direction,
                int(info["defaultSampleRate"]),
                info["index"] == default,
            )
            for info in infos
            if info[f"max{direction.title()}Channels"]
        ]

    def find(self, direction: Direction, choice: str | None) -> Device:
        """By number, name or part of a name. With no choice, the system's default."""
        devices, kind = self.devices(direction), _NAMES[direction]
        if not devices:
            raise CallframeError(f"no {kind} was found: connect one, or type instead with `callframe chat`")
        if choice is None:
            return max(devices, key=lambda device: device.is_default)
        exact = [device for device in devices if choice in (str(device.number), device.name)]
        partial = [device for device in devices if choice.lower() in device.name.lower()]
        found = exact or ([] if choice.isdigit() else partial)
        if len(found) != 1:
            how_many = "more than one" if found else "no"
            raise CallframeError(f"{how_many} {kind} matches {choice!r}: see `callframe talk --list-devices`")
        return found[0]

    def open(self, device: Device, rate: int) -> DeviceStream:
        """Sound servers take any rate. Bare hardware may take only its own."""
        for device_rate in (rate, device.rate):
            try:
                with _quietly():
                    stream = self._portaudio.open(
                        rate=device_rate,
                        channels=1,
                        format=self._format,
                        frames_per_buffer=round(device_rate * _BLOCK_SECONDS),
                        start=False,
                        **{device.direction: True, f"{device.direction}_device_index": device.number},
                    )
                return DeviceStream(stream, device_rate, rate)
            except OSError as error:
                refusal = error
        raise CallframeError(
            f"cannot open the {_NAMES[device.direction]} {device.name!r}: {refusal.strerror}"
        )
