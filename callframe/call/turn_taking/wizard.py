"""Handlers for a wizard's commands. One that cannot be carried out as it was meant goes back to them."""

from callframe.call.screen import Activity, TurnAnswered
from callframe.call.turn_taking import playback, turns
from callframe.call.turn_taking.actions import ReturnCommand, SayAside
from callframe.call.turn_taking.data import CallData
from callframe.call.turn_taking.events import CallSignal, ParaphraseRejected
from callframe.call.turn_taking.states import State
from callframe.call.wizard.session import WizardChanged, WizardCommand


def on_change(call: CallData, change: WizardChanged) -> None:
    call.wizard.change(change.mode)
    _restart_hold(call)


def on_command(call: CallData, command: WizardCommand) -> State | None:
    held = call.history.held
    if command.news not in (None, call.wizard.news) and command.kind != "aside":
        call.do(ReturnCommand(command, "overtaken"))
        return None
    if held and command.kind == "aside":
        meanwhile = call.history.add_aside(command)
        call.do(TurnAnswered(call.history.number, meanwhile), Activity.SPEAKING)
        call.do(SayAside(command.text, meanwhile.slow))
        _restart_hold(call)
        return None
    if not held:
        if command.kind == "suggestion":
            return None
        turns.interrupt(call)
        call.timers.caller_stopped(call.at)
        playback.note_heard(call)
    call.ask_agent(command)
    return State.ANSWERING


def on_rejected(call: CallData, rejected: ParaphraseRejected) -> State:
    _restart_hold(call)
    call.do(ReturnCommand(rejected.command, "unusable", rejected.reply))
    return call.resting_state


def on_aside_end(call: CallData, _: CallSignal) -> None:
    call.do(Activity.WAITING)


def _restart_hold(call: CallData) -> None:
    if held := call.history.held:
        turns.offer_to_wizard(call, held)
