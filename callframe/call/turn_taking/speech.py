"""Handlers for a caller's speech: from audio to a turn, or to a sound that is passed over."""

from collections.abc import Sequence

import numpy as np

from callframe.audio.endpointer import SpeechAudio, SpeechEnded, SpeechStarted
from callframe.audio.vad import VadFrame
from callframe.call.end_of_turn import BREATH_SECONDS, HESITANT_SECONDS
from callframe.call.line import DtmfInput, MicrophoneState, TextInput
from callframe.call.screen import Activity, CallProblem
from callframe.call.turn_taking import barge_in, playback, turns
from callframe.call.turn_taking.actions import Decode, Mark, MarkSpeechStart, Recognise, RecordAudio
from callframe.call.turn_taking.barge_in import LineActivity, SoundKind
from callframe.call.turn_taking.data import CallData, FinishedSpeech
from callframe.call.turn_taking.events import Answered, AudioHeard, PartlyRecognised, Recognised
from callframe.call.turn_taking.history import PendingTurn
from callframe.call.turn_taking.resumption import resume
from callframe.call.turn_taking.states import State
from callframe.call.turn_taking.timers import Timeout
from callframe.call.wizard.session import WizardCommand
from callframe.nbest import Hypothesis


def on_microphone(call: CallData, microphone: MicrophoneState) -> None:
    call.timers.expect_speech(microphone.in_use, call.at)


def on_audio(call: CallData, audio: AudioHeard) -> None:
    call.audio_at = call.at
    call.timers.audio_arrived(call.at)
    in_turn = call.endpointer.speaking or call.endpointer.earlier or call.history.open
    call.do(RecordAudio(audio.samples, call.at, bool(in_turn)))
    after = call.unframed = call.unframed + len(audio.samples) - sum(len(one.samples) for one in audio.frames)
    for frame in reversed(audio.frames):
        call.then(frame, seconds_ago=after / call.settings.rate)
        after += len(frame.samples)


def on_frame(call: CallData, frame: VadFrame) -> None:
    frame = call.onset.feed(frame, has_reply=not call.reply.ended)
    call.then(*call.endpointer.feed(call.echo.filter(frame, call.endpointer.speaking)))


def on_start(call: CallData, started: SpeechStarted) -> State:
    """Unless this commits the open turn, the new speech is more of that turn.

    One whose reply is held stays open, since the sound may be only a cough.
    """
    playback.pause(call)
    draft = call.history.open
    is_over = draft and (draft.silence is None or call.timers.is_due(Timeout.COMMIT, call.at))
    if is_over and not call.history.held and (state := turns.transact_or_commit(call)):
        call.then(started)
        return state
    earlier = call.endpointer.earlier
    # The recogniser listens for a whole answer to a question, such as all the digits of a code.
    in_parts = call.settings.streams and not call.history.context.expected
    call.resumption = resume(call.history.heard_before if in_parts else (), call.settings.lexicon)
    again = [np.concatenate(earlier)[round(call.resumption.start * call.settings.rate) :]] if earlier else []
    call.do(MarkSpeechStart(bool(earlier), call.audio_at - call.at), Activity.HEARING, Decode(again))
    return State.DECODING


def on_piece(call: CallData, piece: SpeechAudio) -> State:
    call.do(Decode([piece.samples]))
    return State.DECODING


def on_partial(call: CallData, partial: PartlyRecognised) -> State:
    turns.show_partial(call, call.resumption.join_partial(partial.text))
    return State.LISTENING


def cut_off(call: CallData, _: object) -> None:
    """Ends the speech here, to be answered as far as it got."""
    call.then(*call.endpointer.stop())


def cut_off_before(call: CallData, event: DtmfInput | TextInput | WizardCommand) -> None:
    if not (isinstance(event, DtmfInput) and call.dtmf.ignores(event.digit)):
        call.then(*call.endpointer.stop(), event)


def on_end(call: CallData, end: SpeechEnded) -> State:
    call.speech = FinishedSpeech(end, min(call.at, call.audio_at) - end.silence, _line_activity(call))
    if not call.dtmf.keys:
        call.timers.caller_stopped(call.speech.at)
    call.do(Mark.SPEECH_ENDED, Activity.WAITING, Recognise())
    return State.RECOGNISING


def on_recognised(call: CallData, result: Recognised) -> State:
    """The latest speech is taken as more of the open turn, unless it proves to be none."""
    speech, before = call.speech, call.history.heard_before
    follows_typing = call.history.held and not before
    if result.hypotheses is None and follows_typing:  # it still waits, and that sound may have been nothing
        call.do(CallProblem.RECOGNISER)
        return call.resting_state
    if result.hypotheses is None:
        return on_words(call, result)
    whole = _as_likely_now(call, call.resumption.join(result.hypotheses))
    sound = barge_in.classify_sound(whole, before, call.settings.lexicon, speech.over)
    if sound is SoundKind.NOTHING:
        return _pass_over(call)
    if sound is SoundKind.WORDS and not follows_typing:
        return on_words(call, Recognised(whole, result.seconds))
    latest, speech.decoding_seconds = call.endpointer.earlier[-1:], result.seconds
    turns.commit(call)
    call.endpointer.reopen(latest)
    seconds_ago = call.audio_at - speech.at + speech.end.seconds
    call.do(MarkSpeechStart(goes_on=False, seconds_ago=seconds_ago), Mark.SPEECH_ENDED, Recognise(latest))
    return State.RECOGNISING_ALONE


def on_recognised_alone(call: CallData, result: Recognised) -> State:
    if result.hypotheses:
        result = result._replace(hypotheses=_as_likely_now(call, result.hypotheses))
    return on_words(call, result)


def on_words(call: CallData, result: Recognised) -> State:
    if result.hypotheses is None:
        turns.begin(call, turns.apology(call, CallProblem.RECOGNISER))
        return call.resting_state
    if not result.hypotheses or call.history.is_transferring:
        return _pass_over(call)
    playback.note_heard(call)
    call.ask_agent(
        Recognised(result.hypotheses, call.speech.decoding_seconds + result.seconds), call.speech.at
    )
    return State.UNDERSTANDING


def on_understood(call: CallData, answer: Answered) -> State:
    draft, speech, earlier = turns.draft_of(call, answer), call.speech, call.history.open
    if not speech.is_short_over_reply:
        return _accept(call, draft)
    if not (earlier and earlier.speech):
        is_hum = barge_in.is_backchannel(draft.turn, call.settings.lexicon)
        is_hum = is_hum or barge_in.is_too_fast(draft.turn, speech.end.seconds)
        return _pass_over(call) if is_hum else _accept(call, draft)
    if barge_in.adds_meaning(draft.turn, earlier.turn):  # the end of a sentence may well be hurried
        return _accept(call, draft)
    speech.draft = draft
    call.do(Recognise(call.endpointer.earlier[-1:]))
    return State.CHECKING_BACKCHANNEL


def on_sound_recognised(call: CallData, alone: Recognised) -> State | None:
    if not alone.hypotheses:
        return _pass_over(call)
    call.ask_agent(alone)
    return None


def on_sound_understood(call: CallData, answer: Answered) -> State:
    assert call.speech.draft
    alone = turns.draft_of(call, answer).turn
    is_hum = barge_in.is_backchannel(alone, call.settings.lexicon)
    return _pass_over(call) if is_hum else _accept(call, call.speech.draft)


def seek_second_opinion(call: CallData, _: Timeout) -> State:
    draft = call.history.open
    assert draft
    heard = Recognised(draft.speech, draft.turn.timings["asr"] / 1000)
    call.ask_agent(heard, draft.asked_at, draft.doubt)
    return State.RECONSIDERING


def on_second_opinion(call: CallData, answer: Answered) -> State:
    """If it fails, the first answer stands."""
    first = call.history.open
    assert first
    draft = answer.draft or first
    draft.doubt, draft.speech = None, first.speech  # more speech is compared with the recogniser's words
    if first.silence is None:  # the turn was cut off, and cannot go on
        draft.silence = None
    _allow_for_pauses(call, draft)
    return turns.go_ahead(call, draft)


def _as_likely_now(call: CallData, hypotheses: Sequence[Hypothesis]) -> Sequence[Hypothesis]:
    if not call.speech.is_short_over_reply:
        return hypotheses
    return barge_in.favour_interruptions(hypotheses, call.history.heard_before, call.settings.lexicon)


def _line_activity(call: CallData) -> LineActivity:
    """Before a booking, any sound that may be a word has to count."""
    reply = call.reply
    if not reply.started or reply.ended or call.history.has_transaction:
        return LineActivity.SILENCE
    asks = "?" in reply.text or call.history.awaits_yes_or_no
    return LineActivity.ASKING if asks and reply.is_closing(call.now) else LineActivity.TELLING


def _accept(call: CallData, draft: PendingTurn) -> State:
    if call.speech.end.too_long:
        call.do(CallProblem.TURN_TOO_LONG)
        draft.silence = None
    _allow_for_pauses(call, draft)
    call.onset.note_words()
    call.dtmf.take()
    call.timers.caller_stopped(call.speech.at)
    call.timers.expect_speech(True, call.now)
    return turns.go_ahead(call, draft)


def _allow_for_pauses(call: CallData, draft: PendingTurn) -> None:
    if draft.silence is not None and call.endpointer.longest_pause > BREATH_SECONDS:
        draft.silence = max(draft.silence, HESITANT_SECONDS)


def _pass_over(call: CallData) -> State:
    turns.show_partial(call, "")
    call.endpointer.doubt_last()
    call.onset.note_false_alarm()
    return call.resting_state
