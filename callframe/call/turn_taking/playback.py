"""Handlers for a reply's playback, and for what the caller has heard of it."""

from callframe.call.screen import Activity, TurnTimed
from callframe.call.turn_taking.actions import Control, Mark, MarkReplyStart, PrepareReply
from callframe.call.turn_taking.data import CallData
from callframe.call.turn_taking.events import CallSignal, PlaybackProgress, PlaybackStarted
from callframe.call.turn_taking.position import ReplyPosition
from callframe.call.turn_taking.states import State
from callframe.turn import Turn


def on_start(call: CallData, started: PlaybackStarted) -> None:
    if draft := call.history.open:
        call.timers.reply_started(call.at, spoken_turn=draft.silence is not None)
        draft.time("tts", started.synthesis_seconds)
        if draft.asked_at is not None:
            draft.time("delay", call.at - draft.asked_at)
        call.do(MarkReplyStart(call.at), TurnTimed(call.history.number, draft.turn.timings))


def on_progress(call: CallData, progress: PlaybackProgress) -> None:
    call.echo.played(progress.samples)
    call.reply.advance(progress, call.at)


def on_end(call: CallData, _: CallSignal) -> State | None:
    """The caller may have begun just before it."""
    call.reply.ended = True
    check_notice(call, call.reply.heard(call.now))
    call.timers.reply_ended(call.at, ends_call=call.reply.ends_call)
    if draft := call.history.open:
        call.timers.commit_after_reply(call.at, binding=draft.turn.needs_store)
    call.do(Activity.WAITING)
    return None if call.state is State.LISTENING else call.resting_state


def prepare(call: CallData, turn: Turn, turn_ended: float, silence: float | None) -> None:
    call.reply = ReplyPosition(turn.reply, turn.ends_call)
    call.timers.reply_ready(turn_ended, silence)
    call.do(PrepareReply(turn.reply, turn.slow))


def pause(call: CallData) -> None:
    if call.state is State.SPEAKING:
        call.reply.pause(call.now)
        call.timers.reply_paused(call.at)
        call.do(Control.PAUSE)


def note_heard(call: CallData) -> None:
    reply = call.reply
    call.history.reply_was_heard(reply.text, reply.noticed(call.now), reply.is_closing(call.now))


def note_read(call: CallData) -> None:
    check_notice(call, call.reply.text)
    call.history.reply_was_heard(call.reply.text, len(call.reply.text), to_its_close=True)


def check_notice(call: CallData, heard: str) -> None:
    if call.notice and heard.startswith(call.notice):
        call.notice = ""
        call.do(Mark.NOTICE_HEARD)
