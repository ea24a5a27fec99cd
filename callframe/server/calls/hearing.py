"""A caller's speech: from audio to a turn, or to a sound that is passed over."""

from collections.abc import Iterable
from time import monotonic

from callframe.audio.barge_in import (
    MURMUR_SECONDS,
    Over,
    Sound,
    adds_meaning,
    is_murmur,
    is_squeezed,
    judge_sound,
)
from callframe.audio.endpointer import Began, Ended, Endpointer, Piece, Speech
from callframe.audio.keypad import Keypad
from callframe.audio.onset import OnsetWatch
from callframe.audio.patience import HESITANT_SECONDS
from callframe.audio.samples import Samples
from callframe.audio.voice_detector import VoiceDetector
from callframe.server.calls.conversation import Asked, Draft
from callframe.server.calls.ear import Ear
from callframe.server.calls.replies import Replies
from callframe.server.screen import Activity, Problem


class Hearing:
    def __init__(self, ear: Ear, endpointer: Endpointer, keypad: Keypad, replies: Replies) -> None:
        self.audio_at = 0.0  # when the latest audio arrived
        self._ear, self._endpointer, self._keypad, self._replies = ear, endpointer, keypad, replies
        self._agent, self._line, self._witness = replies.agent, replies.line, replies.witness
        self._floor, self._conversation = replies.floor, replies.conversation
        self._detector = VoiceDetector(self._line.rate)
        self._onset = OnsetWatch()

    async def feed(self, samples: Samples, at: float) -> None:
        self.audio_at = at
        in_turn = self._endpointer.speaking or self._endpointer.earlier or self._conversation.open
        self._witness.heard(samples, at, bool(in_turn))
        for detected in self._detector.feed(samples):
            frame = self._onset.hasten(detected, self._floor.has_reply)
            clean = self._replies.speaker.echo.filter(frame, self._endpointer.speaking)
            await self._hear(self._endpointer.feed(clean))

    async def stop(self) -> None:
        """Ends any speech here, and answers it as far as it got."""
        await self._hear(self._endpointer.stop())

    def close(self) -> None:
        self._ear.close()

    async def _hear(self, speech: Iterable[Speech]) -> None:
        for event in speech:
            match event:
                case Began():
                    await self._replies.act(self._floor.caller_began(self.audio_at, self._replies.is_held))
                    self._witness.speech_began(goes_on=bool(self._endpointer.earlier))
                    self._line.show(Activity.HEARING)
                    self._conversation.overhear(await self._ear.feed(self._endpointer.earlier))
                case Piece(samples):
                    self._conversation.overhear(await self._ear.feed([samples]))
                case Ended():
                    self._witness.speech_ended()
                    self._line.show(Activity.WAITING)
                    if not self._keypad.deadline:
                        self._floor.caller_stopped(self.audio_at - event.silence)
                    await self._answer(event)

    async def _answer(self, ended: Ended) -> None:
        started, over, replies = monotonic(), self._over(), self._replies
        hypotheses = await self._ear.finish()
        sound = judge_sound(hypotheses or (), self._conversation.heard_before, self._agent.lexicon, over)
        follows_typing = replies.is_held and not self._conversation.heard_before
        if sound is Sound.REACTION or (follows_typing and sound is not Sound.NOTHING):
            stretch = self._endpointer.earlier[-1]
            replies.commit()
            self._witness.speech_began(goes_on=False, seconds_ago=ended.seconds + ended.silence)
            self._witness.speech_ended()
            hypotheses = await self._ear.hear(stretch)
        if hypotheses is None:
            self._line.show(Problem.RECOGNISER)
            if follows_typing and replies.is_held:  # it still waits, and that sound may have been nothing
                return None
            return replies.prepare(self._conversation.apology())
        if sound is Sound.NOTHING or not hypotheses or replies.is_transferring:
            return self._carry_on()
        replies.note_what_was_heard()
        asked = Asked(self.audio_at - ended.silence, hypotheses, monotonic() - started)
        draft = await replies.consider(lambda context: self._agent.respond(context, hypotheses), asked)
        if over is Over.TELLING and await self._is_murmur(draft, ended.seconds):
            return self._carry_on()
        if ended.too_long:
            self._line.show(Problem.TURN_TOO_LONG)
            draft.patience = None
        elif draft.patience is not None:
            draft.patience = max(draft.patience, min(self._endpointer.longest_pause, HESITANT_SECONDS))
        self._onset.false_alarms = 0
        self._keypad.take()
        self._floor.caller_stopped(asked.at)
        self._floor.expect_speech(True, started)
        return await replies.go_ahead(draft)

    def _over(self) -> Over:
        """Before a booking, any sound that may be a word has to count."""
        if not self._floor.reply_under_way or self._conversation.has_errand:
            return Over.SILENCE
        reply = self._replies.speaker.reply
        asks = "?" in reply.text or self._conversation.awaits_yes_or_no
        return Over.ASKING if asks and reply.closing else Over.TELLING

    async def _is_murmur(self, draft: Draft, seconds: float) -> bool:
        agent, consider = self._agent, self._replies.consider
        if seconds >= MURMUR_SECONDS:
            return False
        if not self._conversation.heard_before or not (earlier := self._conversation.open):
            return is_murmur(draft.turn, agent.lexicon) or is_squeezed(draft.turn, seconds)
        if adds_meaning(draft.turn, earlier.turn):  # the end of a sentence may well be hurried
            return False
        heard = await self._ear.hear(self._endpointer.earlier[-1])
        alone = (await consider(lambda context: agent.respond(context, heard))).turn if heard else None
        return is_murmur(alone, agent.lexicon)

    def _carry_on(self) -> None:
        self._conversation.overhear("")
        self._endpointer.doubt_last()
        self._onset.false_alarms += 1
