"""A SIP call as a line. The library paces RTP, decodes it and holds the jitter buffer."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from time import monotonic

import numpy as np
from baresip import BaresipError, Call, CallState, Event, StackEvent

from callframe.audio.samples import Resampler, Samples
from callframe.audio.vad import FRAME_SECONDS
from callframe.call.line import AudioInput, DtmfInput, EndReason, Line, LineError, LineInput, MicrophoneState
from callframe.call.options import CallOptions
from callframe.domain.departments import Department
from callframe.server.lines.caller_id import caller_id
from callframe.server.lines.telephone import KEY_BURST, KEYS, NARROW_RATE, Throttle

# The library does not say when audio has come. A few calls are polled often, and many once in a frame.
MIN_POLL_SECONDS, POLL_SECONDS_A_CALL = 0.008, 0.002
ANSWER_SECONDS = 32  # as long as SIP repeats an answer that is not acknowledged
TRANSFER_SECONDS = 60
DRAIN_SECONDS = 0.3
MAX_READ_BYTES = 32_000
NO_AUDIO_SECONDS = 0.6  # with no audio, from a phone that sends it all the time
QUIET_SECONDS = 10  # the same, from one that has shown that it sends none in silence

_log = logging.getLogger("callframe.server")


class _Converter:
    """Between the call's rate and the codec's, which a re-INVITE may change."""

    def __init__(self) -> None:
        self._rates: tuple[int, int] | None = None

    def convert(self, samples: Samples, from_rate: int, to_rate: int) -> Samples:
        if self._rates != (from_rate, to_rate):
            self._rates, self._resampler = (from_rate, to_rate), Resampler(from_rate, to_rate)
        return self._resampler.feed(samples)


class SipLine(Line):
    kind = "sip"
    rate = NARROW_RATE  # until the codec is known
    lead = 0.6  # so that a busy loop leaves no hole; what is queued can be flushed at once

    def __init__(self, call: Call, can_transfer: bool, count_calls: Callable[[], int]) -> None:
        self._call, self._count_calls = call, count_calls
        self.options = CallOptions(caller=caller_id(call.peer))
        self.can_transfer = can_transfer
        self._pending: deque[LineInput] = deque(maxlen=KEY_BURST)
        self._inbound, self._outbound = _Converter(), _Converter()
        self._answered = False
        self._no_transfer = asyncio.Event()  # clear while a transfer's outcome is awaited
        self._no_transfer.set()
        self._transferred = False
        self._heard_at: float | None = None  # None until the first audio, and after a hold
        self._deferred_until = 0.0
        call.on(self._on_event)

    async def pick_up(self) -> None:
        try:
            await self._call.answer(video=True)  # without it, the library follows with a needless re-INVITE
            self._answered = True
            await self._call.wait_established(ANSWER_SECONDS)
        except BaresipError as error:
            raise LineError(EndReason.HUNG_UP) from error
        with suppress(BaresipError):  # a call that begins on hold has no audio yet
            self.rate = self._call.audio.info().tx_sample_rate or self.rate

    async def inputs(self) -> AsyncIterator[LineInput]:
        throttle = Throttle(self.rate)
        watching = asyncio.create_task(self._reset_jammed_jitter_buffer())
        try:
            while self._call.state is not CallState.CLOSED:
                event = self._pending.popleft() if self._pending else self._read()
                if event:
                    await throttle.admit(event)
                    yield event
                if not self._pending:
                    await self._until_next_poll()
        finally:
            watching.cancel()
        await self._no_transfer.wait()
        if self._transferred:
            raise LineError(EndReason.TRANSFERRED)

    def defer_inputs(self, until: float) -> None:
        self._deferred_until = until

    def play(self, samples: Samples) -> None:
        with suppress(BaresipError):  # on hold, between codecs, or over
            if rate := self._call.audio.info().tx_sample_rate:
                self._call.audio.write(self._outbound.convert(samples, self.rate, rate).tobytes())

    def stop_playing(self) -> None:
        with suppress(BaresipError):
            self._call.audio.flush_tx()

    async def transfer(self, department: Department) -> bool:
        if not department.to:
            return False
        self._no_transfer.clear()
        try:
            await self._call.transfer(department.to, timeout=TRANSFER_SECONDS)
            self._transferred = True
        except BaresipError as error:
            _log.warning("a transfer failed: %s", getattr(error, "status", None) or "no answer")
        finally:
            self._no_transfer.set()
        return self._transferred

    async def hang_up(self, ending: EndReason) -> None:
        if ending is EndReason.GOODBYE:
            await asyncio.sleep(DRAIN_SECONDS)  # the last word is still in the phone's jitter buffer
        with suppress(BaresipError):  # the caller hung up first
            await (self._call.hangup() if self._answered else self._call.reject())

    async def _until_next_poll(self) -> None:
        """In step with the other calls, so that one wake serves them all."""
        period = min(max(MIN_POLL_SECONDS, POLL_SECONDS_A_CALL * self._count_calls()), FRAME_SECONDS)
        await asyncio.sleep(0)  # the call hears what has come, and says whether more can wait
        await asyncio.sleep(max(-monotonic() % period, self._deferred_until - monotonic()))

    def _read(self) -> AudioInput | None:
        with suppress(BaresipError):
            rate = self._call.audio.info().rx_sample_rate
            if rate and (data := self._call.audio.read(MAX_READ_BYTES)):
                self._heard_at = monotonic()
                return AudioInput(self._inbound.convert(np.frombuffer(data, np.int16), rate, self.rate))
        return None

    async def _reset_jammed_jitter_buffer(self) -> None:
        """One packet with a wild sequence number or timestamp jams the library's jitter buffer for good.

        The only way that it offers to empty the buffer is to hold the call, so that is done for an instant.
        """
        timeout = NO_AUDIO_SECONDS
        while self._call.state is not CallState.CLOSED:
            await asyncio.sleep(NO_AUDIO_SECONDS / 3)
            held = self._call.remote_on_hold or not self._no_transfer.is_set()
            if held or self._heard_at is None or monotonic() - self._heard_at < timeout:
                continue
            with suppress(BaresipError):
                await self._call.hold()
            while self._call.is_on_hold and self._call.state is CallState.ESTABLISHED:
                await self._until_next_poll()
                with suppress(BaresipError):  # until the hold has been answered
                    await self._call.resume()
            tried = self._heard_at = monotonic()
            await asyncio.sleep(NO_AUDIO_SECONDS / 3)
            timeout = QUIET_SECONDS if self._heard_at == tried else NO_AUDIO_SECONDS

    def _on_event(self, event: StackEvent) -> None:
        """A key counts as it goes down, which is sooner, and holds even if its last packets are lost."""
        if event.event is Event.CALL_DTMF_START and event.text in KEYS:
            self._pending.append(DtmfInput(event.text))
        elif event.event in (Event.CALL_HOLD, Event.CALL_RESUME):
            self._heard_at = None
            self._pending.append(MicrophoneState(in_use=event.event is Event.CALL_RESUME))
