"""What a user chooses when opening a domain."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

OFFICIAL_MODELS_URL = "https://alphacephei.com/vosk/models"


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
