"""The line of the computer's own microphone and speaker."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable

import numpy as np

from callframe.audio.devices import DeviceStream
from callframe.audio.echo_canceller import EchoCanceller
from callframe.audio.samples import Samples
from callframe.call.line import AudioInput, EndReason, Line, LineError, LineInput
from callframe.call.screen import ScreenEvent

RATE = 16_000
MAX_WAITING_BLOCKS = 500  # ten seconds; a microphone cannot be asked to wait, so later ones are dropped
_BLOCK = RATE // 50  # the echo canceller needs a multiple of 10 ms
_HEAD_START_BLOCKS = 3  # of silence, so that the speaker does not run dry while the microphone is read
_CLOSING_SECONDS = 2


class MicrophoneLine(Line):
    """Plays a block for each that it records, so the echo canceller knows just what the room is hearing."""

    kind = "microphone"
    rate = RATE
    lead = 0.2

    def __init__(
        self,
        microphone: DeviceStream,
        speaker: DeviceStream,
        screen: Callable[[ScreenEvent], None],
        *,
        headphones: bool,
    ) -> None:
        """With no echo to learn from, the canceller stays wary, and muffles a caller who interrupts."""
        self._headphones = headphones
        self.latest: Samples = np.zeros(_BLOCK, np.int16)  # for a level meter
        self.failure: OSError | None = None
        self._microphone = microphone
        self._speaker = speaker
        self._screen = screen
        self._loop = asyncio.get_running_loop()
        self._recorded: asyncio.Queue[Samples | None] = asyncio.Queue()
        self._unplayed: Samples = np.zeros(0, np.int16)
        self._unplayed_lock = threading.Lock()
        self._hung_up = threading.Event()
        self._thread = threading.Thread(target=self._run, name="microphone", daemon=True)
        self._thread.start()

    async def inputs(self) -> AsyncIterator[LineInput]:
        while (samples := await self._recorded.get()) is not None:
            yield AudioInput(samples)
        raise LineError(EndReason.FAILED)

    def play(self, samples: Samples) -> None:
        with self._unplayed_lock:
            self._unplayed = np.concatenate([self._unplayed, samples])

    def stop_playing(self) -> None:
        with self._unplayed_lock:
            self._unplayed = self._unplayed[:0]

    def show(self, screen_event: ScreenEvent) -> None:
        self._screen(screen_event)

    async def hang_up(self, ending: EndReason) -> None:
        self._hung_up.set()
        await asyncio.to_thread(self._thread.join, _CLOSING_SECONDS)

    def _run(self) -> None:
        try:
            self._exchange()
        except OSError as error:
            self.failure = error
        finally:
            self._deliver(None)

    def _exchange(self) -> None:
        echo = EchoCanceller(RATE)
        self._speaker.start()
        self._microphone.start()
        self._speaker.write(np.zeros(_HEAD_START_BLOCKS * _BLOCK, np.int16))
        recorded: Samples = np.zeros(0, np.int16)
        while not self._hung_up.is_set():
            recorded = np.concatenate([recorded, self._microphone.read()])
            while len(recorded) >= _BLOCK:
                self.latest, recorded = recorded[:_BLOCK], recorded[_BLOCK:]
                played = self._next_to_play()
                self._speaker.write(played)
                cleaned = self.latest if self._headphones else echo.clean(self.latest, played)
                if self._recorded.qsize() < MAX_WAITING_BLOCKS:
                    self._deliver(cleaned)

    def _next_to_play(self) -> Samples:
        with self._unplayed_lock:
            block, self._unplayed = self._unplayed[:_BLOCK], self._unplayed[_BLOCK:]
        return np.pad(block, (0, _BLOCK - len(block)))

    def _deliver(self, samples: Samples | None) -> None:
        if not self._hung_up.is_set():
            self._loop.call_soon_threadsafe(self._recorded.put_nowait, samples)
