"""Every legal move of a call. For each state: the events that it takes, their handlers, and where they lead.

A handler gives the next state, or None to stay. A timeout runs only in the states that list it, so nothing
is played, committed or prompted while the caller speaks or keys.
"""

from collections.abc import Callable
from typing import Any

from callframe.audio.endpointer import SpeechAudio, SpeechEnded, SpeechStarted
from callframe.audio.vad import VadFrame
from callframe.call.line import DtmfInput, MicrophoneState, TextInput
from callframe.call.turn_taking import keys, playback, speech, turns, wizard
from callframe.call.turn_taking.data import CallData
from callframe.call.turn_taking.events import (
    Answered,
    AudioHeard,
    CallSignal,
    KeysEntered,
    ParaphraseRejected,
    PartlyRecognised,
    PlaybackProgress,
    PlaybackStarted,
    Recognised,
)
from callframe.call.turn_taking.states import State
from callframe.call.turn_taking.timers import Timeout
from callframe.call.wizard.session import WizardChanged, WizardCommand


class Transition:
    def __init__(self, handler: Callable[[CallData, Any], State | None], *targets: State) -> None:
        self.handler, self.targets = handler, targets


Moves = dict[object, Transition]  # by an event's class, or by the event itself if it is an enum's member

RESTING = (State.WAITING, State.READY, State.COLLECTING_DTMF)
IGNORE = Transition(lambda call, event: None)

# These are given at once, even while a job is in hand.
IN_ANY_STATE: Moves = {
    PlaybackProgress: Transition(playback.on_progress),
    CallSignal.END_REQUESTED: Transition(turns.on_end_requested),
    CallSignal.CLOSED: Transition(turns.close, State.ENDED),
}
_WITH_NO_JOB: Moves = {
    MicrophoneState: Transition(speech.on_microphone),
    WizardChanged: Transition(wizard.on_change),
    CallSignal.INPUT_ENDED: IGNORE,
}
_HEARING: Moves = _WITH_NO_JOB | {
    AudioHeard: Transition(speech.on_audio),
    VadFrame: Transition(speech.on_frame),
    PlaybackStarted: Transition(playback.on_start),
    CallSignal.PLAYBACK_ENDED: Transition(playback.on_end),
    CallSignal.ASIDE_ENDED: Transition(wizard.on_aside_end),
}
_BETWEEN_TURNS: Moves = _HEARING | {
    SpeechStarted: Transition(speech.on_start, State.DECODING, State.TRANSACTING),
    DtmfInput: Transition(keys.on_key, State.COLLECTING_DTMF),
    TextInput: Transition(keys.on_text, State.ANSWERING),
    WizardCommand: Transition(wizard.on_command, State.ANSWERING),
}

# fmt: off
_MOVES: dict[State, Moves] = {
    State.NEW: {
        CallSignal.START: Transition(turns.speak_first, State.ANSWERING),
        CallSignal.TRANSFER_FAILED: Transition(turns.speak_first, State.ANSWERING),
    },
    State.WAITING: _BETWEEN_TURNS | {
        Timeout.COMMIT: Transition(turns.transact_or_commit, State.TRANSACTING),
        Timeout.HANG_UP: Transition(turns.on_hang_up_due, State.TRANSFERRING, State.ENDED),
        Timeout.NO_INPUT: Transition(turns.speak_first, State.ANSWERING),
    },
    State.READY: _BETWEEN_TURNS | {
        Timeout.SECOND_OPINION: Transition(speech.seek_second_opinion, State.RECONSIDERING),
        Timeout.PLAY: Transition(turns.on_play_due, State.SPEAKING),
        Timeout.COMMIT: Transition(turns.transact_or_commit, State.TRANSACTING),
        CallSignal.PLAYBACK_ENDED: Transition(playback.on_end, State.WAITING),
    },
    State.SPEAKING: _BETWEEN_TURNS | {
        Timeout.COMMIT: Transition(turns.transact_or_commit, State.TRANSACTING),
        CallSignal.PLAYBACK_ENDED: Transition(playback.on_end, State.WAITING),
    },
    State.COLLECTING_DTMF: _BETWEEN_TURNS | {
        KeysEntered: Transition(keys.on_keys_entered, State.ANSWERING),
        Timeout.INTER_DIGIT: Transition(keys.on_keys_entered, State.ANSWERING),
    },
    State.LISTENING: _HEARING | {
        SpeechAudio: Transition(speech.on_piece, State.DECODING),
        SpeechEnded: Transition(speech.on_end, State.RECOGNISING),
        Timeout.NO_AUDIO: Transition(speech.cut_off),
        CallSignal.INPUT_ENDED: Transition(speech.cut_off),
        DtmfInput: Transition(speech.cut_off_before),
        TextInput: Transition(speech.cut_off_before),
        WizardCommand: Transition(speech.cut_off_before),
    },
    State.DECODING: {
        PartlyRecognised: Transition(speech.on_partial, State.LISTENING),
    },
    State.RECOGNISING: {
        Recognised: Transition(speech.on_recognised, State.UNDERSTANDING, State.RECOGNISING_ALONE, *RESTING),
    },
    State.RECOGNISING_ALONE: {
        Recognised: Transition(speech.on_recognised_alone, State.UNDERSTANDING, *RESTING),
    },
    State.UNDERSTANDING: {
        Answered: Transition(speech.on_understood, State.CHECKING_BACKCHANNEL, State.TRANSACTING, *RESTING),
    },
    State.CHECKING_BACKCHANNEL: {
        Recognised: Transition(speech.on_sound_recognised, *RESTING),
        Answered: Transition(speech.on_sound_understood, State.TRANSACTING, *RESTING),
    },
    State.RECONSIDERING: {
        Answered: Transition(speech.on_second_opinion, State.TRANSACTING, *RESTING),
    },
    State.ANSWERING: {
        Answered: Transition(turns.on_answer, State.TRANSACTING, *RESTING),
        ParaphraseRejected: Transition(wizard.on_rejected, *RESTING),
    },
    State.TRANSACTING: {
        Answered: Transition(turns.on_transacted, State.READY, State.COLLECTING_DTMF),
    },
    State.TRANSFERRING: _WITH_NO_JOB | {
        CallSignal.TRANSFER_FAILED: Transition(turns.speak_first, State.ANSWERING),
    },
}
# fmt: on

TRANSITIONS = {state: moves | IN_ANY_STATE for state, moves in _MOVES.items()}
TRANSITIONS[State.ENDED] = dict.fromkeys(_BETWEEN_TURNS | IN_ANY_STATE, IGNORE)
