"""What a user chooses when opening a domain."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from pathlib import Path

OFFICIAL_MODELS_URL = "https://alphacephei.com/vosk/models"


class Answerer(StrEnum):
    """Who deals with a caller's first request."""

    SYSTEM = "system"
    WIZARD = "wizard"  # it waits a while for one
    GHOST = "ghost"  # nobody: it is noted, and the call is handed over


class Engine(StrEnum):
    """What listens to callers."""

    AUTO = "auto"  # Vosk, and Whisper when Vosk is unsure; with no Vosk model, Whisper alone
    VOSK = "vosk"
    WHISPER = "whisper"


@dataclass(frozen=True)
class Settings:
    domain: str = "flights"
    language: str = "en"
    db: str | None = None  # a file or an SQLAlchemy URL; None is the domain's own data
    today: date | None = None
    trained: Path | None = None  # a folder written by `callframe train`
    model: Path | None = None  # None is the official small model for the language
    models_url: str = OFFICIAL_MODELS_URL
    voice: str | None = None  # a Piper voice, by name or file; None is the language's default
    store: str | None = None  # a file or an SQLAlchemy URL; None is a file in the user's data folder
    greeting: str | None = None  # in place of the domain's
    notice: str | None = None  # said before the greeting
    timezone: str | None = None  # an IANA name; None is the machine's
    agent_hours: str | None = None  # when a person can take a call, such as "Mon-Fri 09:00-17:00"
    transfer_to: str | None = None  # where a phone line sends such a call
    pronounce: str | None = None  # such as "Spokane=Spo can; Nguyen=Win"
    booking_hook: str | None = None  # package.module:function
    notify: str | None = None  # the webhook's URL; None is the one in line.yaml, if any
    record: bool = False  # keep the audio of calls, and tell callers so
    keep_days: int | None = None  # after which a call is deleted; None keeps it
    answer: Answerer = Answerer.SYSTEM
    engine: Engine = Engine.AUTO
