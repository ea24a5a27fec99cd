"""Handlers for the life of a turn: answered, shown, committed and acted on."""

from dataclasses import replace

from callframe.call.screen import Activity, CallProblem, PartialResult, TurnAnswered
from callframe.call.turn_taking import playback
from callframe.call.turn_taking.actions import Control, RunTransaction, StoreTurn
from callframe.call.turn_taking.data import CallData
from callframe.call.turn_taking.events import Answered, CallSignal
from callframe.call.turn_taking.history import PendingTurn
from callframe.call.turn_taking.states import State
from callframe.call.turn_taking.timers import Timeout
from callframe.slu.masking import masked
from callframe.turn import Turn


def speak_first(call: CallData, why: CallSignal | Timeout) -> State:
    """To greet, to prompt, or to say that a transfer failed."""
    if why is Timeout.NO_INPUT:
        playback.note_heard(call)
    call.ask_agent(why)
    return State.ANSWERING


def on_answer(call: CallData, answer: Answered) -> State:
    return go_ahead(call, draft_of(call, answer))


def on_play_due(call: CallData, _: Timeout) -> State:
    _reveal(call)
    if call.reply.text:
        call.do(Activity.SPEAKING)
    call.reply.started = True
    call.echo.restart()
    call.do(Control.PLAY)
    return State.SPEAKING


def transact_or_commit(call: CallData, _: object = None) -> State | None:
    """The open turn can no longer be taken back. This is the only place that starts a transaction."""
    if call.history.open and call.history.has_transaction and not call.is_ending:
        call.do(RunTransaction(call.history.open))
        return State.TRANSACTING
    commit(call)
    return None


def on_transacted(call: CallData, answer: Answered) -> State:
    begin(call, draft_of(call, answer))
    commit(call)
    return call.resting_state


def on_hang_up_due(call: CallData, timeout: Timeout) -> State:
    if call.history.is_transferring:
        call.do(Control.TRANSFER)
        return State.TRANSFERRING
    state = close(call, timeout)
    call.do(Control.HANG_UP)
    return state


def on_end_requested(call: CallData, _: CallSignal) -> None:
    call.is_ending = True
    call.reply.pause(call.now)
    playback.check_notice(call, call.reply.heard(call.now))
    call.do(Control.STOP)


def close(call: CallData, _: object) -> State:
    call.queue.clear()
    commit(call)
    return State.ENDED


def draft_of(call: CallData, answer: Answered) -> PendingTurn:
    return answer.draft or apology(call, CallProblem.AGENT)


def apology(call: CallData, problem: CallProblem) -> PendingTurn:
    call.do(problem)
    return call.history.apology(call.settings.apology)


def go_ahead(call: CallData, draft: PendingTurn) -> State:
    if draft.early and not call.reply.ended and call.reply.text == draft.turn.reply and not call.history.open:
        call.history.begin(draft)  # its reply, begun again, would never end for a caller who keeps agreeing
        commit(call)
        return call.resting_state
    begin(call, draft)
    offer_to_wizard(call, draft)
    is_final = call.history.has_transaction and draft.silence is None
    return (transact_or_commit(call) if is_final else None) or call.resting_state


def begin(call: CallData, draft: PendingTurn) -> None:
    """Opens a turn in place of any that was open, and has its reply made ready."""
    playback.check_notice(call, call.reply.heard(call.now))
    turn, notice = draft.turn, call.notice
    if not turn.reply.startswith(notice):
        written = turn.written and f"{notice} {turn.written}"
        draft.turn = replace(turn, reply=f"{notice} {turn.reply}", written=written)
    call.history.begin(draft)
    playback.prepare(call, draft.turn, call.now if draft.asked_at is None else draft.asked_at, draft.silence)
    if draft.doubt and draft.asked_at is not None:
        call.timers.await_second_opinion(draft.asked_at)


def offer_to_wizard(call: CallData, draft: PendingTurn) -> None:
    """Holds the open turn's reply, for as long as a wizard is to have from now."""
    seconds = call.wizard.seconds(draft, call.history.context, call.now)
    draft.held = seconds > 0
    call.timers.hold_until(call.now + seconds if draft.held else 0)
    if draft.held:
        show_partial(call, draft.turn.said)
        call.do(call.wizard.view(call.history.number, draft.turn, call.now + seconds))


def interrupt(call: CallData) -> None:
    """Keys, typing and a wizard end a spoken turn, and withdraw a yes that has not yet been acted on."""
    playback.pause(call)
    if call.history.open:
        commit(call)


def commit(call: CallData) -> None:
    """Without running any transaction. A reply that is still held is never said."""
    if call.history.held:
        playback.prepare(call, Turn("", ""), call.now, None)
        call.history.leave_unanswered()
    _reveal(call)
    if turn := call.history.commit():
        call.do(StoreTurn(turn))
    call.timers.committed()
    call.endpointer.close_turn()


def show_partial(call: CallData, words: str) -> None:
    """With none, the screen keeps those of a turn that waits for a wizard."""
    if not words and (held := call.history.held):
        words = held.turn.said
    if words != call.partial:
        call.partial = words
        hidden = masked(words, call.settings.lexicon) if call.settings.masks_cards else None
        call.do(PartialResult(call.history.number, hidden or words))


def _reveal(call: CallData) -> None:
    """Apart from opening a turn, because the reply to words that dangle is usually never given."""
    draft, number = call.history.open, call.history.number
    if draft and draft.asked_at is not None:
        draft.held = False
        call.wizard.release(draft.turn)
    if draft and not draft.shown and not draft.is_blank:
        draft.shown, call.partial, call.shown_at = True, "", call.now
        call.do(TurnAnswered(number, draft.turn), call.wizard.view(number, draft.turn))
