"""The states of a call."""

from enum import Enum


class State(Enum):
    NEW = "The call has been picked up"
    WAITING = "The line has nothing to say, and waits for the caller"
    READY = "A reply waits to start or to go on: for enough silence, or for a wizard"
    SPEAKING = "A reply is playing"
    COLLECTING_DTMF = "The caller has pressed some of the keys of an answer"
    LISTENING = "The caller is speaking"
    DECODING = "The recogniser is taking a piece of that speech"
    RECOGNISING = "The speech has ended, and the recogniser is making its n-best list"
    RECOGNISING_ALONE = "The latest speech is a turn of its own, so it is decoded without the turn before"
    UNDERSTANDING = "The agent is answering speech"
    CHECKING_BACKCHANNEL = "A short sound over a reply is being decoded and understood by itself"
    RECONSIDERING = "The agent is answering unsure speech again, with a second opinion on its audio"
    ANSWERING = "The agent is greeting, prompting, or answering keys, text or a wizard"
    TRANSACTING = "A booking is being made, found, changed or cancelled"
    TRANSFERRING = "The line is putting the caller through"
    ENDED = "The call is over"
