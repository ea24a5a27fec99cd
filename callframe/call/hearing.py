"""A caller's speech: from audio to a turn, or to a sound that is passed over."""

from collections.abc import Iterable
from time import monotonic

from callframe.audio.endpointer import Endpointer, EndpointerEvent, SpeechAudio, SpeechEnded, SpeechStarted
from callframe.audio.onset import OnsetDetector
from callframe.audio.samples import Samples
from callframe.audio.vad import VoiceActivityDetector
from callframe.call.asr_stream import AsrStream
from callframe.call.barge_in import (
    MURMUR_SECONDS,
    LineActivity,
    SoundKind,
    adds_meaning,
    is_murmur,
    is_squeezed,
    judge_sound,
)
from callframe.call.conversation import PendingTurn, TurnTiming
from callframe.call.dtmf import DtmfCollector
from callframe.call.end_of_turn import HESITANT_SECONDS
from callframe.call.replies import Replies
from callframe.call.screen import Activity, CallProblem


class SpeechInput:
    def __init__(
        self, asr_stream: AsrStream, endpointer: Endpointer, keypad: DtmfCollector, replies: Replies
    ) -> None:
        self.audio_at = 0.0  # when the latest audio arrived
        self._asr_stream, self._endpointer, self._keypad, self._replies = (
            asr_stream,
            endpointer,
            keypad,
            replies,
        )
        self._agent, self._line, self._observer = replies.agent, replies.line, replies.observer
        self._floor, self._conversation = replies.floor, replies.conversation
        self._detector = VoiceActivityDetector(self._line.rate)
        self._onset = OnsetDetector()

    async def feed(self, samples: Samples, at: float) -> None:
        self.audio_at = at
        in_turn = self._endpointer.speaking or self._endpointer.earlier or self._conversation.open
        self._observer.heard(samples, at, bool(in_turn))
        for detected in self._detector.feed(samples):
            frame = self._onset.hasten(detected, self._floor.has_reply)
            clean = self._replies.speaker.echo.filter(frame, self._endpointer.speaking)
            await self._hear(self._endpointer.feed(clean))

    async def stop(self) -> None:
        """Ends any speech here, and answers it as far as it got."""
        await self._hear(self._endpointer.stop())

    def close(self) -> None:
        self._asr_stream.close()

    async def _hear(self, speech: Iterable[EndpointerEvent]) -> None:
        for event in speech:
            match event:
                case SpeechStarted():
                    await self._replies.act(self._floor.caller_began(self.audio_at, self._replies.is_held))
                    self._observer.speech_began(goes_on=bool(self._endpointer.earlier))
                    self._line.show(Activity.HEARING)
                    self._conversation.overhear(await self._asr_stream.feed(self._endpointer.earlier))
                case SpeechAudio(samples):
                    self._conversation.overhear(await self._asr_stream.feed([samples]))
                case SpeechEnded():
                    self._observer.speech_ended()
                    self._line.show(Activity.WAITING)
                    if not self._keypad.deadline:
                        self._floor.caller_stopped(self.audio_at - event.silence)
                    await self._answer(event)

    async def _answer(self, ended: SpeechEnded) -> None:
        started, over, replies = monotonic(), self._over(), self._replies
        hypotheses = await self._asr_stream.finish()
        sound = judge_sound(hypotheses or (), self._conversation.heard_before, self._agent.lexicon, over)
        follows_typing = replies.is_held and not self._conversation.heard_before
        if sound is SoundKind.REACTION or (follows_typing and sound is not SoundKind.NOTHING):
            stretch = self._endpointer.earlier[-1]
            replies.commit()
            self._observer.speech_began(goes_on=False, seconds_ago=ended.seconds + ended.silence)
            self._observer.speech_ended()
            hypotheses = await self._asr_stream.hear(stretch)
        if hypotheses is None:
            self._line.show(CallProblem.RECOGNISER)
            if follows_typing and replies.is_held:  # it still waits, and that sound may have been nothing
                return None
            return replies.prepare(self._conversation.apology())
        if sound is SoundKind.NOTHING or not hypotheses or replies.is_transferring:
            return self._carry_on()
        replies.note_what_was_heard()
        asked = TurnTiming(self.audio_at - ended.silence, hypotheses, monotonic() - started)
        draft = await replies.consider(lambda context: self._agent.respond(context, hypotheses), asked)
        if over is LineActivity.TELLING and await self._is_murmur(draft, ended.seconds):
            return self._carry_on()
        if ended.too_long:
            self._line.show(CallProblem.TURN_TOO_LONG)
            draft.patience = None
        elif draft.patience is not None:
            draft.patience = max(draft.patience, min(self._endpointer.longest_pause, HESITANT_SECONDS))
        self._onset.false_alarms = 0
        self._keypad.take()
        self._floor.caller_stopped(asked.at)
        self._floor.expect_speech(True, started)
        return await replies.go_ahead(draft)

    def _over(self) -> LineActivity:
        """Before a booking, any sound that may be a word has to count."""
        if not self._floor.reply_under_way or self._conversation.has_transaction:
            return LineActivity.SILENCE
        reply = self._replies.speaker.reply
        asks = "?" in reply.text or self._conversation.awaits_yes_or_no
        return LineActivity.ASKING if asks and reply.closing else LineActivity.TELLING

    async def _is_murmur(self, draft: PendingTurn, seconds: float) -> bool:
        agent, consider = self._agent, self._replies.consider
        if seconds >= MURMUR_SECONDS:
            return False
        if not self._conversation.heard_before or not (earlier := self._conversation.open):
            return is_murmur(draft.turn, agent.lexicon) or is_squeezed(draft.turn, seconds)
        if adds_meaning(draft.turn, earlier.turn):  # the end of a sentence may well be hurried
            return False
        heard = await self._asr_stream.hear(self._endpointer.earlier[-1])
        alone = (await consider(lambda context: agent.respond(context, heard))).turn if heard else None
        return is_murmur(alone, agent.lexicon)

    def _carry_on(self) -> None:
        self._conversation.overhear("")
        self._endpointer.doubt_last()
        self._onset.false_alarms += 1
