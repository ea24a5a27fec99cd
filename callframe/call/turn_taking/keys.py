"""Handlers for DTMF keys and typed text."""

from callframe.call.line import DtmfInput, TextInput
from callframe.call.turn_taking import playback, turns
from callframe.call.turn_taking.data import CallData
from callframe.call.turn_taking.events import KeysEntered
from callframe.call.turn_taking.states import State


def on_key(call: CallData, key: DtmfInput) -> State | None:
    if call.dtmf.ignores(key.digit):
        return None
    turns.interrupt(call)
    call.timers.key_pressed(call.at)
    if call.dtmf.press(key.digit, call.history.keys_wanted):
        call.then(KeysEntered(call.dtmf.keys))
    return State.COLLECTING_DTMF


def on_keys_entered(call: CallData, _: object) -> State:
    call.timers.caller_stopped(call.at)
    playback.note_heard(call)
    if call.settings.has_screen and call.at > call.shown_at:  # not the second of a double click
        playback.note_read(call)
    call.ask_agent(KeysEntered(call.dtmf.take()), call.at)
    return State.ANSWERING


def on_text(call: CallData, text: TextInput) -> State:
    turns.interrupt(call)
    call.dtmf.take()
    call.timers.caller_stopped(call.at)
    playback.note_read(call)  # who can type can read
    call.ask_agent(text, call.at)
    return State.ANSWERING
