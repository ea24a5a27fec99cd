"""`language.yaml`: what the recogniser, the voice and the sentence encoder need to know of a language."""

import re

from pydantic import Field

from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import Folder


class Language(Spec):
    vosk_model: str | None = None  # the official small model's name; with none, Whisper listens alone
    whisper_model: str = "openai/whisper-base"  # a repository on Hugging Face, or a folder
    whisper_writes: dict[re.Pattern[str], str] = {}  # its own ways of writing, and what they stand for
    whisper_examples: int = Field(3, ge=0, le=10)  # how many of the examples are in its prompt
    voice: str  # a Piper voice's name
    sentence_encoder: str | None = None  # a repository on Hugging Face, or a folder within the domain's
    pronounce: dict[re.Pattern[str], str] = {}  # regular expressions, and what the voice says in their place
    sounds_like: dict[str, str] = {}  # a word that models may lack, and words they have that sound the same
    find_sounds_like: bool = False  # for names that have no entry there, one is worked out
    calibration: str = ""  # words that are easily confused, on which a speech model is calibrated


def read_language(folder: Folder) -> Language:
    return read_spec(folder.spoken_files("language.yaml"), Language)
